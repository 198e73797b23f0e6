#include "viewer/loader.hpp"

#include "formats/dump.hpp"

namespace judder::viewer {

namespace {

void bake_into(Input& input, const Import& import, const SettingEdits& edits) {
    input.layers = import.layers;
    input.layers.edits = edits;
    input.layers.apply_edits();
    if (import.level) {
        input.source = open_level(*import.level, input.layers, input.log);
    } else {
        input.source = prepare_scene(import.scene, input.layers, input.log);
    }
    input.settings = input.layers.resolve();
}

int count_frames(Source& recording) {
    int count = 0;
    for (Frame frame; recording.make_frame({}, frame);) count += frame.continues ? 0 : 1;
    return count;
}

void load_scene_into(Loaded& loaded) {
    LoadRequest& request = loaded.request;
    if (!request.import) {
        Import import;
        import.level = read_level_file(request.path, import.layers, loaded.input.log);
        if (!import.level) import.scene = load_scene(request.path, import.layers, loaded.input.log);
        import.log = loaded.input.log;
        request.import = std::make_shared<Import>(std::move(import));
    }
    loaded.input.log = request.import->log;
    for (const auto& [material, values] : request.import->layers.materials) {
        for (const auto& [name, text] : request.edits.scene) {
            if (request.edits_are_flags && values.contains(name)) request.edits.materials[material][name] = text;
        }
    }
    bake_into(loaded.input, *request.import, request.edits);
    if (!request.with_before && !loaded.input.settings.compare) return;

    SettingEdits edits{viewpoint_of(request.edits.scene)};
    for (const char* name : {"clip", "map", "iwad", "pwad"}) {
        if (const auto subject = request.edits.scene.find(name); subject != request.edits.scene.end())
            edits.scene.insert(*subject);
    }
    if (loaded.input.settings.compare) {
        edits = request.edits;
        edits.scene["look"] = find_setting("compare").get(loaded.input.settings);
    }
    bake_into(loaded.before.emplace(), *request.import, edits);
}

}  // namespace

Loaded load(LoadRequest request) {
    Loaded loaded{.request = std::move(request)};
    const Path& path = loaded.input.path = loaded.request.path;
    try {
        if (is_dump(path)) {
            loaded.input = Input::open(path, {.edits = loaded.request.edits});
            loaded.recorded_frames = count_frames(*loaded.input.source);
        } else {
            load_scene_into(loaded);
        }
    } catch (Error& error) {
        loaded.error = error.in(path.string()).what();
    } catch (const std::exception& error) {
        loaded.error = Error(error.what()).in(path.string()).what();
    }
    loaded.input.log.files.push_back(loaded.request.path);
    return loaded;
}

SettingValues viewpoint_of(const SettingValues& edits) {
    SettingValues viewpoint;
    for (const char* name : {"camera", "target", "fov", "orthographic", "time"}) {
        if (const auto found = edits.find(name); found != edits.end()) viewpoint.insert(*found);
    }
    return viewpoint;
}

}  // namespace judder::viewer
