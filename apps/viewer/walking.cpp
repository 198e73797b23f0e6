#include "viewer/walking.hpp"

#include "scene/setting_text.hpp"
#include "viewer/widgets.hpp"

namespace judder::viewer {

namespace {

constexpr double radians_per_pixel = 0.006, radians_per_second = 2.4, longest_step = 0.05;

void go_to_map(Document& document, const std::string& name) {
    for (const char* setting : {"camera", "target"}) document.edit(setting, "auto");
    document.edit("map", name);
}

void go_to_next_map(Document& document, const doom::Level& level) {
    const std::vector<std::string> maps = level.wad->map_names();
    go_to_map(document, maps[(std::ranges::find(maps, level.map.name) - maps.begin() + 1) % maps.size()]);
}

std::string text_of(const dvec3& point) {
    return setting_text::format(glm::round(point * 100.0) / 100.0 + 0.0);
}

std::string camera_of(const Document& document) {
    return find_setting("camera").get(document.layers().resolve());
}

}  // namespace

void Walking::update(Document& document, Playback& playback) {
    doom::LevelSource* source = playback.level();
    busy_ = false;
    if (source == nullptr || document.busy()) return;
    const bool on_its_own = !playback.settings().camera && source->duration() > 0;
    if (!walker_ || walked_.lock() != document.loaded() || camera_ != camera_of(document) || on_its_own)
        walker_.emplace(source->level(), source->eye_at({.time = playback.shot().time}));
    walked_ = document.loaded();
    camera_ = camera_of(document);

    const double seconds = std::min<double>(ImGui::GetIO().DeltaTime, longest_step);
    const bool arrows_walk = !playback.command();
    const dvec2 push(held(SDL_SCANCODE_D, SDL_SCANCODE_A),
                     held(SDL_SCANCODE_W, SDL_SCANCODE_S) + held(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN));
    const double drag = ImGui::IsItemActive() && (ImGui::IsMouseDragging(0, 3) || ImGui::IsMouseDragging(1, 3))
                            ? ImGui::GetIO().MouseDelta.x
                            : 0;
    const double turn = (arrows_walk ? held(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT) : 0) * radians_per_second * seconds -
                        drag * radians_per_pixel;
    const bool uses = pressed(SDL_SCANCODE_E);
    if (uses) walker_->use();
    if (push == dvec2(0) && turn == 0 && !uses && !(moved_ && walker_->busy())) return;

    walker_->no_clip = no_clip_;
    walker_->step(push, turn, seconds);
    busy_ = moved_ = walker_->busy();
    if (walker_->at_exit()) return go_to_next_map(document, source->level());
    document.edit("target", text_of(walker_->eye().target()));
    document.edit("camera", text_of(walker_->eye().position()));
    camera_ = camera_of(document);
}

void Walking::show_controls(Document& document, Playback& playback) {
    const doom::Level& level = playback.level()->level();
    const std::vector<std::string> maps = level.wad->map_names();
    ImGui::SetNextItemWidth(90);
    if (const int chosen = choose("##map", level.map.name, maps); chosen >= 0) go_to_map(document, maps[chosen]);
    ImGui::SameLine();
    if (ImGui::Button("Next map") || pressed(SDL_SCANCODE_N)) go_to_next_map(document, level);
    tooltip("N");
    ImGui::SameLine();
    ImGui::Checkbox("no-clip", &no_clip_);
    tooltip("Walk through walls");
    ImGui::SameLine();
}

}  // namespace judder::viewer
