#include "render/scene_source.hpp"

#include <fmt/format.h>

#include "bake/extras.hpp"
#include "render/frame_commands.hpp"

namespace judder {

SceneSource::SceneSource(BakedScene scene, SimdTarget target)
    : scene_(std::move(scene)),
      camera_(scene_),
      pipeline_(target),
      emitter_(scene_.relaxed.empty() ? make_console_emitter(scene_) : make_fine_emitter(scene_)) {}

void SceneSource::set_up(DrawList& list) const {
    set_up_display(scene_.layout, list);
    for (const VramBlock& block : scene_.vram) list.add(block.upload());
}

void SceneSource::frame_for_turntable() {
    scene_.settings.turntable = true;
    camera_.emplace(scene_);
}

void SceneSource::aim(const Settings& settings) {
    scene_.settings.camera = settings.camera;
    scene_.settings.target = settings.target;
    scene_.settings.fov = settings.fov;
    scene_.settings.orthographic = settings.orthographic;
    camera_.emplace(scene_);
}

View SceneSource::view_at(const Shot& shot) {
    pose_.set(scene_.rig, scene_.playing(), shot.time);
    return shot.view ? *shot.view : camera_->at(pose_, shot.turn);
}

// The sky is a unit sphere round the camera, seen in perspective whatever the scene's own limits are.
void SceneSource::draw_sky(const Instance& sky, View view, const Shot& shot) {
    view.position = scene_.origin;
    view.ortho_height = 0;
    Lens lens = Lens::of(view, scene_, {vec3(-1), vec3(1)});
    lens.far = std::numeric_limits<float>::infinity();
    pipeline_.draw(sky, {scene_, lens, lights_, cell_turns_, shot.time, *emitter_, table_});
}

bool SceneSource::make_frame(const Shot& shot, Frame& frame) {
    const Settings& settings = scene_.settings;
    const View view = view_at(shot);
    if (const std::optional<int> rate = settings.pose_fps) {
        pose_.set(scene_.rig, scene_.playing(), std::floor(shot.time * *rate + 1e-6) / *rate);
    }
    movers_.update(scene_, pose_, view);
    Box bounds = scene_.bounds;
    bounds.add(movers_.bounds());
    const Lens lens = Lens::of(view, scene_, bounds);
    lights_.set(scene_, pose_, lens, shot);
    scene_.tree.rank(lens.orthographic ? vec4(lens.axes[2], 0) : vec4(lens.eye, 1), cell_turns_);

    table_.start(settings.table_size, ChunkPipeline::turn_count(scene_), lens.least_depth, lens.most_depth);
    emitter_->start(lens);
    const ChunkPipeline::Context context{scene_, lens, lights_, cell_turns_, shot.time, *emitter_, table_};
    pipeline_.draw({&scene_.still}, context);
    for (const Instance& instance : movers_.instances()) {
        if (instance.mesh != nullptr) instance.sky ? draw_sky(instance, view, shot) : pipeline_.draw(instance, context);
    }
    emitter_->finish(table_, shot, shot.background.value_or(background_of(settings)), frame);
    return true;
}

const OriginRange& SceneSource::range_of(Origin origin) const {
    return *(std::ranges::upper_bound(scene_.origins, origin, {}, &OriginRange::first) - 1);
}

std::string SceneSource::describe(Origin origin) const {
    if (origin == no_origin || scene_.origins.empty()) return {};
    const OriginRange& range = range_of(origin);
    return fmt::format(R"(node {} "{}", mesh {} "{}", material {} "{}", triangle {})", range.node,
                       scene_.rig.nodes[range.node].name, range.mesh, scene_.mesh_names[range.mesh], range.material,
                       scene_.material_names[range.material], origin - range.first);
}

}  // namespace judder
