#include "viewer/vram_panel.hpp"

#include <fmt/format.h>

#include "inspect/vram_view.hpp"
#include "render/vram_map.hpp"
#include "viewer/widgets.hpp"

namespace judder::viewer {

namespace {

constexpr Color page_grey{128, 128, 140, 110}, palette_pink{255, 128, 224};
constexpr float greatest_zoom = 128;

}  // namespace

void VramPanel::show_marks(Playback& playback, vec2 corner) const {
    const auto mark = [&](const Rect& area, Color color, const std::string& name) {
        const vec2 from = corner + vec2(area.left, area.top) * zoom_,
                   to = corner + vec2(area.right, area.bottom) * zoom_;
        ImGui::GetWindowDrawList()->AddRect(im(from), im(to + 1.0F), im(color));
        if (name.empty() || to.x - from.x < 40 || to.y - from.y < 16) return;
        ImGui::PushClipRect(im(from), im(to), true);
        label_at(from + 1.0F, name, color);
        ImGui::PopClipRect();
    };
    for (int y = 0; y < vram_size.height; y += TexturePage::side) {
        for (int x = 0; x < vram_size.width; x += TexturePage::column_step)
            mark(Rect::at(x, y, {TexturePage::column_step, TexturePage::side}), page_grey, "");
    }
    if (playback.is_recording()) {
        const Display& display = playback.screen().gpu().display();
        mark(playback.screen().gpu().rasterizer().environment().area(), accent, "drawing area");
        return mark(Rect::at(display.x, display.y, display.size()), buffer_blue, "display");
    }
    for (const Rect& buffer : playback.loaded().input.source->layout()->buffers)
        mark(buffer, buffer_blue, "frame buffer");
    if (const doom::LevelSource* level = playback.level()) {
        for (const auto& [picture, area] : level->cache().residents()) mark(area, accent, picture->name);
        mark(doom::VramCache::palette_room, palette_pink, "palettes");
        return;
    }
    for (const TextureReport& texture : playback.scene()->scene().textures) {
        for (const Rect& patch : texture.patches) mark(patch, accent, texture.name);
        for (const Rect& palette : texture.palettes) mark(palette, palette_pink, texture.name);
    }
}

void VramPanel::show_memory(Workspace& workspace) {
    Playback& playback = workspace.playback;
    const Vram* vram = playback.inspector().vram(playback.done());
    if (vram == nullptr)
        return text("These settings go beyond the console, so there is no VRAM. Choose the ps1 look.", quiet);
    if (bits_ == 0 && playback.level() != nullptr) {
        bits_ = 8;
        clut_ = {doom::VramCache::palette_room.left, doom::VramCache::palette_room.top};
    }
    const decltype(drawn_for_) wanted{playback.revision(), bits_, clut_};
    if (std::exchange(drawn_for_, wanted) != wanted) {
        image_.set(bits_ == 0
                       ? draw_vram_map(*vram, playback.scene() != nullptr ? &playback.scene()->scene() : nullptr, false)
                       : view_vram(*vram, whole_vram, bits_, Clut::at(clut_[0], clut_[1])));
    }
    const vec2 start = vec(ImGui::GetCursorScreenPos());
    const vec2 room = glm::max(vec(ImGui::GetContentRegionAvail()) - vec2(0, ImGui::GetFrameHeight()), vec2(16));
    const float fit = std::min(room.x / vram_size.width, room.y / vram_size.height);
    zoom_ = std::max(zoom_, fit);
    ImGui::InvisibleButton("vram", im(room));
    const vec2 from_middle = vec(ImGui::GetMousePos()) - (start + room / 2.0F), pointed = centre_ + from_middle / zoom_;
    const bool hovered = ImGui::IsItemHovered();
    if (const float notches = ImGui::GetIO().MouseWheel; hovered && notches != 0) {
        const float power = notches > 0 ? std::floor(std::log2(zoom_)) + 1 : std::ceil(std::log2(zoom_)) - 1;
        zoom_ = std::clamp(std::exp2(power), fit, greatest_zoom);
        centre_ = pointed - from_middle / zoom_;
    }
    if (ImGui::IsItemActive()) centre_ -= vec(ImGui::GetIO().MouseDelta) / zoom_;
    const vec2 margin = glm::min(room / zoom_, vec(vram_size)) / 2.0F;
    centre_ = glm::clamp(centre_, margin, vec(vram_size) - margin);

    const vec2 corner = glm::floor(start + room / 2.0F - centre_ * zoom_);
    ImGui::PushClipRect(im(start), im(start + room), true);
    image_.draw(im(corner), im(corner + vec(vram_size) * zoom_));
    if (marks_) show_marks(playback, corner);
    ImGui::PopClipRect();

    std::string hint = "Drag: pan   Wheel: zoom   Right-click: use as the CLUT";
    if (const glm::ivec2 at = glm::floor(hovered ? pointed : vec2(-1)); whole_vram.contains(at.x, at.y)) {
        hint += fmt::format("   ({},{}) = {:04X}", at.x, at.y, vram->at(at.x, at.y));
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) clut_ = {Clut::at(at.x, at.y).x(), at.y};
    }
    text(hint, quiet);
}

void VramPanel::show_controls(Workspace& workspace) {
    ImGui::RadioButton("auto", &bits_, 0);
    tooltip("Each of the scene's textures in its own colours");
    for (const int bits : {4, 8, 15, 24}) {
        ImGui::SameLine();
        ImGui::RadioButton(fmt::format("{}-bit", bits).c_str(), &bits_, bits);
    }
    ImGui::SetNextItemWidth(130);
    ImGui::DragInt2("CLUT x, y", clut_.data(), 1, 0, vram_size.width - 1, "%d", ImGuiSliderFlags_AlwaysClamp);
    ImGui::SameLine(0, 24);
    ImGui::Checkbox("marks", &marks_);
    ImGui::SameLine();
    if (ImGui::Button("Show all")) zoom_ = 0;
    for (const auto& [color, name] :
         {std::pair{page_grey, "pages"}, {buffer_blue, "buffers"}, {accent, "textures"}, {palette_pink, "palettes"}}) {
        swatch(color);
        text(name, quiet);
        ImGui::SameLine(0, 16);
    }
    ImGui::NewLine();
    const SceneSource* scene = workspace.playback.scene();
    if (scene == nullptr) return;
    ImGui::Separator();
    text("Click a texture to see it through its palette.", quiet);
    ImGui::BeginChild("textures");
    for (int id = 0; const TextureReport& texture : scene->scene().textures) {
        if (texture.patches.empty()) continue;
        const std::string label =
            fmt::format("{:>3}x{:<3} {:>2}-bit {:>6} B  {}", texture.stored.width, texture.stored.height,
                        bits_of(texture.depth), texture.bytes(), texture.name);
        if (!row(id++, label, false)) continue;
        const Rect& patch = texture.patches[0];
        bits_ = bits_of(texture.depth);
        if (!texture.palettes.empty()) clut_ = {texture.palettes[0].left, texture.palettes[0].top};
        centre_ = vec2(patch.left + patch.right, patch.top + patch.bottom) / 2.0F;
        zoom_ = 4;
    }
    ImGui::EndChild();
}

}  // namespace judder::viewer
