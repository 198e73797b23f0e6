#include "formats/input.hpp"

#include "bake/bake.hpp"
#include "formats/doom_input.hpp"
#include "formats/dump_source.hpp"

namespace judder {

Scene load_scene(const Path& path, SettingLayers& layers, ImportLog& log) {
    Scene scene = extension_of(path) == ".toml" ? import_scene_file(path, layers, log) : import_model(path, log);
    if (scene.triangle_count() == 0)
        throw Error("it has nothing to draw", "Check that its meshes were exported").in(path.string());
    return scene;
}

std::unique_ptr<SceneSource> prepare_scene(Scene scene, const SettingLayers& layers, ImportLog& log) {
    const Settings settings = layers.resolve();
    if (settings.triangles) simplify(scene, *settings.triangles);
    if (!settings.sky_image.empty()) scene.sky_texture = add_to(scene.textures, load_texture(settings.sky_image, log));
    return std::make_unique<SceneSource>(bake(std::move(scene), layers));
}

Input Input::open(const Path& path, SettingLayers layers) {
    Input input{path, std::move(layers)};
    input.settings = input.layers.resolve();
    blaming(path.string(), [&] {
        if (is_dump(path)) {
            input.source = std::make_unique<DumpSource>(path);
            input.log.files.push_back(path);
            input.layers.apply_edits();
        } else if (const std::optional<LevelFile> level = read_level_file(path, input.layers, input.log)) {
            input.layers.apply_edits();
            input.source = open_level(*level, input.layers, input.log);
        } else {
            Scene scene = load_scene(path, input.layers, input.log);
            input.layers.apply_edits();
            input.source = prepare_scene(std::move(scene), input.layers, input.log);
        }
    });
    input.settings = input.layers.resolve();
    return input;
}

bool Input::is_recording() const {
    return is_dump(path);
}

void Input::protect_from(const Path& output) const {
    std::error_code ignored;
    if (std::ranges::any_of(log.files,
                            [&](const Path& file) { return std::filesystem::equivalent(file, output, ignored); }))
        throw Error("it is one of the files being read", "Choose another name for the output").in(output.string());
}

}  // namespace judder
