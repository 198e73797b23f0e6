#include "viewer/navigation.hpp"

#include "scene/setting_text.hpp"
#include "viewer/widgets.hpp"

namespace judder::viewer {

namespace {

constexpr double radians_per_pixel = 0.008, steepest = 1.55, zoom_per_notch = 0.87, scene_widths_per_second = 0.25;

dvec3 turned(const dvec3& offset, const dvec2& drag) {
    const double length = glm::length(offset), yaw = std::atan2(offset.x, offset.z) - drag.x * radians_per_pixel;
    const double pitch = std::clamp(std::asin(offset.y / length) + drag.y * radians_per_pixel, -steepest, steepest);
    return length * dvec3(std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch));
}

/// Right, up and backwards.
dvec3 flight() {
    return {held(SDL_SCANCODE_D, SDL_SCANCODE_A), held(SDL_SCANCODE_E, SDL_SCANCODE_Q),
            held(SDL_SCANCODE_S, SDL_SCANCODE_W)};
}

/// With no more digits than can be seen, as people read these in scene files.
std::string text_of(const dvec3& point, double focus) {
    const double steps = std::pow(10, std::max(4 - std::floor(std::log10(focus)), 0.0));
    return setting_text::format(glm::round(point * steps) / steps + 0.0);
}

}  // namespace

void navigate(Workspace& workspace, float height) {
    SceneSource* scene = workspace.playback.scene();
    if (scene == nullptr) return workspace.walking.update(workspace.document, workspace.playback);
    const ImGuiIO& io = ImGui::GetIO();
    const auto dragging = [](ImGuiMouseButton button) {
        return ImGui::IsItemActive() && ImGui::IsMouseDragging(button, 3);
    };
    const dvec2 drag = dragging(0) || dragging(1) || dragging(2) ? vec(io.MouseDelta) : vec2(0);
    const double notches = ImGui::IsItemHovered() ? io.MouseWheel : 0;
    if (drag == dvec2(0) && notches == 0 && flight() == dvec3(0)) return;

    View view = scene->view_at({.time = workspace.playback.shot().time});
    const double scene_width = scene->scene().bounds.diagonal();
    view.focus = std::max(view.focus, scene_width * 1e-4);
    dvec3 target = view.target(), offset = view.position - target;
    if (dragging(ImGuiMouseButton_Middle) || io.KeyShift) {
        target +=
            view.axes * dvec3(-drag.x, drag.y, 0) * (2 * view.focus * std::tan(glm::radians(view.fov) / 2) / height);
    } else {
        offset = turned(offset, dragging(ImGuiMouseButton_Right) ? drag / 2.0 : drag);
        if (dragging(ImGuiMouseButton_Right)) target = view.position - offset;
    }
    offset *= std::min(std::pow(zoom_per_notch, notches), std::max(100 * scene_width / view.focus, 1.0));
    target += view.axes * flight() * (scene_width * scene_widths_per_second * std::min(io.DeltaTime, 0.1F));

    Document& document = workspace.document;
    workspace.attempt([&] {
        document.edit("fov", setting_text::format(std::round(view.fov * 100) / 100));
        document.edit("target", text_of(target, glm::length(offset)));
        document.edit("camera", text_of(target + offset, glm::length(offset)));
        if (view.ortho_height > 0) document.edit("orthographic", "on");
    });
}

void reset_camera(Document& document) {
    for (const char* name : {"camera", "target", "fov"}) document.edit(name, std::nullopt);
}

}  // namespace judder::viewer
