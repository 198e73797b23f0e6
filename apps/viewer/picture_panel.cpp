#include "viewer/picture_panel.hpp"

#include <fmt/format.h>

#include "render/presentation.hpp"
#include "viewer/navigation.hpp"
#include "viewer/widgets.hpp"

namespace judder::viewer {

namespace {

constexpr std::array<const char*, overlay_names.size()> overlay_help{
    "The frame as it is drawn", "How many times each pixel is covered", "The visible edges of what the GPU is sent",
    "The sort order: lighter is drawn later", "White where the mask bit is set"};

Size fitted(Size frame, double pixel_aspect, vec2 room) {
    for (int scale = 16; scale > 1; --scale) {
        const Size size = shown_size(frame, pixel_aspect, scale);
        if (glm::all(glm::lessThanEqual(vec(size), room))) return size;
    }
    vec2 size = vec(frame) * vec2(pixel_aspect, 1);
    size = glm::max(glm::round(size * std::min({room.x / size.x, room.y / size.y, 1.0F})), vec2(1));
    return {static_cast<int>(size.x), static_cast<int>(size.y)};
}

void show_overdraw_key(vec2 corner) {
    for (std::size_t count = 0; count < overdraw_colors.size(); ++count) {
        const vec2 at = corner + vec2(4 + 36 * count, 4);
        ImGui::GetWindowDrawList()->AddRectFilled(im(at), im(at + vec2(14)), im(overdraw_colors[count]));
        label_at(at + vec2(14, 0), fmt::format("{}{}", count, count + 1 == overdraw_colors.size() ? "+" : ""), quiet);
    }
}

}  // namespace

void PicturePanel::show_tools(Workspace& workspace) {
    for (std::size_t i = 0; i < overlay_names.size(); ++i) {
        if (ImGui::RadioButton(overlay_names[i], workspace.overlay == static_cast<Overlay>(i)))
            workspace.overlay = static_cast<Overlay>(i);
        tooltip(overlay_help[i]);
        ImGui::SameLine();
    }
    if (workspace.playback.is_recording()) return ImGui::NewLine();
    ImGui::SameLine(0, 32);
    if (ImGui::Checkbox("before / after", &wants_before_)) workspace.document.show_before(wants_before_);
    tooltip("Left: the file as it is saved, or the look that the compare setting names. Right: with your changes.");
    ImGui::SameLine(0, 16);
    if (ImGui::Button("Reset camera") || pressed(SDL_SCANCODE_F))
        workspace.attempt([&] { reset_camera(workspace.document); });
}

Size PicturePanel::refresh(Workspace& workspace, bool debugging, vec2 room) {
    Playback& playback = workspace.playback;
    const decltype(drawn_for_) wanted{playback.revision(), workspace.overlay, debugging, room.x, room.y};
    if (std::exchange(drawn_for_, wanted) == wanted) return shown_size_;
    const Image image = debugging ? draw_overlay(playback.inspector(), workspace.overlay, playback.done())
                                  : playback.screen().picture();
    frame_size_ = image.size();
    shown_size_ = fitted(frame_size_, playback.screen().pixel_aspect(), room);
    const double crt = debugging || shown_size_.height < 2 * frame_size_.height ? 0 : playback.settings().crt;
    const auto set = [&](Sprite& sprite, const Image& frame) {
        sprite.set(crt > 0 ? through_crt(frame, shown_size_, crt) : frame);
    };
    set(picture_, image);
    if (Screen* before = playback.screen_before()) set(before_, before->picture());
    return shown_size_;
}

void PicturePanel::show_split(Workspace& workspace, vec2 corner, vec2 size) {
    const float column = std::round(split_ * size.x);
    before_.draw(im(corner), im(corner + vec2(column, size.y)), {0, 0}, {column / size.x, 1});
    outline(std::array{vec2(column, 0), vec2(column, size.y)}, corner, vec2(1), accent);
    ImGui::GetWindowDrawList()->AddCircleFilled(im(corner + vec2(column, size.y / 2)), 7, im(accent));
    const Settings& settings = workspace.playback.settings();
    label_at(corner + vec2(4), settings.compare ? find_setting("compare").get(settings) : "before", accent);
    label_at(corner + vec2(size.x - 44, 4), "after", accent);
    ImGui::SetCursorScreenPos(im(corner + vec2(column - 8, 0)));
    ImGui::InvisibleButton("split", {16, size.y});
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActive()) split_ = std::clamp((ImGui::GetMousePos().x - corner.x) / size.x, 0.0F, 1.0F);
}

void PicturePanel::show(Workspace& workspace) {
    Playback& playback = workspace.playback;
    show_tools(workspace);
    const vec2 start = vec(ImGui::GetCursorScreenPos());
    const vec2 room = glm::max(vec(ImGui::GetContentRegionAvail()) - vec2(0, ImGui::GetFrameHeight()), vec2(16));
    const bool debugging = playback.command() || workspace.overlay != Overlay::picture ||
                           workspace.tab == Tab::commands || workspace.tab == Tab::pixel;
    const vec2 size = vec(refresh(workspace, debugging, room)), scale = size / vec(frame_size_);
    const vec2 corner = glm::floor(start + (room - size) / 2.0F);
    picture_.draw(im(corner), im(corner + size));
    if (!debugging && playback.screen_before() != nullptr) show_split(workspace, corner, size);

    ImGui::SetCursorScreenPos(im(start));
    ImGui::InvisibleButton(
        "picture", im(room),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    navigate(workspace, size.y);
    const glm::ivec2 pointed = glm::floor(glm::clamp((vec(ImGui::GetMousePos()) - corner) / scale, -1.0F, 1e4F));
    const bool over_picture = ImGui::IsItemHovered() && Rect::at(0, 0, frame_size_).contains(pointed.x, pointed.y);
    if (over_picture && ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
        ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < 9) {
        playback.pick(Point::of(pointed.x, pointed.y));
        workspace.wanted_tab = Tab::pixel;
    }

    ImGui::PushClipRect(im(corner), im(corner + size), true);
    if (const auto command = playback.command())
        outline(playback.inspector().shape(*command).on_picture, corner, scale, accent);
    if (const auto pixel = playback.pixel(); pixel && workspace.tab == Tab::pixel) {
        const vec2 centre = corner + (vec2(pixel->x, pixel->y) + 0.5F) * scale;
        for (const auto& [color, width] : {std::pair{Color{}, 4.0F}, {buffer_blue, 2.0F}})
            ImGui::GetWindowDrawList()->AddCircle(im(centre), 8, im(color), 0, width);
    }
    ImGui::PopClipRect();
    if (workspace.overlay == Overlay::overdraw) show_overdraw_key(corner);
    text(fmt::format(
             "{}Click: explain a pixel{}",
             playback.scene() != nullptr   ? "Drag: orbit   Shift-drag: pan   Wheel: zoom   WASD QE, right-drag: fly   "
             : playback.level() != nullptr ? "WASD, arrows: walk   Drag: turn   E: open a door or press a switch   "
                                           : "",
             over_picture ? fmt::format("   ({},{})", pointed.x, pointed.y) : ""),
         quiet);
}

}  // namespace judder::viewer
