#include "viewer/widgets.hpp"

namespace judder::viewer {

void text(std::string_view words, Color color) {
    ImGui::PushStyleColor(ImGuiCol_Text, im(color).Value);
    ImGui::PushTextWrapPos(0);
    ImGui::TextUnformatted(std::string(words).c_str());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void tooltip(std::string_view words) {
    if (!ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(380);
    ImGui::TextUnformatted(std::string(words).c_str());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void swatch(Color color) {
    const vec2 corner = vec(ImGui::GetCursorScreenPos()), size(ImGui::GetTextLineHeight());
    ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(corner + size), im(Color{color.r, color.g, color.b}));
    ImGui::GetWindowDrawList()->AddRect(im(corner), im(corner + size), im(quiet));
    ImGui::Dummy(im(size));
    ImGui::SameLine();
}

bool row(int id, const std::string& label, bool selected) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushID(id);
    const bool clicked = ImGui::Selectable("", selected);
    ImGui::PopID();
    ImGui::GetWindowDrawList()->AddText(corner, ImGui::GetColorU32(ImGuiCol_Text), label.c_str());
    return clicked;
}

int choose(const char* label, const std::string& current, std::span<const std::string> names) {
    if (!ImGui::BeginCombo(label, current.c_str(), ImGuiComboFlags_HeightLarge)) return -1;
    int chosen = -1;
    for (int i = 0; i < std::ssize(names); ++i) {
        if (row(i, names[i], names[i] == current)) chosen = i;
    }
    ImGui::EndCombo();
    return chosen;
}

void outline(std::span<const vec2> points, vec2 corner, vec2 scale, Color color) {
    for (const auto& [shade, width] : {std::pair{Color{}, 3.0F}, {color, 1.0F}}) {
        for (std::size_t i = 0; i < points.size(); ++i) {
            ImGui::GetWindowDrawList()->AddLine(im(corner + points[i] * scale),
                                                im(corner + points[(i + 1) % points.size()] * scale), im(shade), width);
        }
    }
}

void label_at(vec2 corner, const std::string& words, Color color) {
    corner = glm::floor(corner);
    const vec2 size = vec(ImGui::CalcTextSize(words.c_str())) + vec2(4, 1);
    ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(corner + size), im(Color{0, 0, 0, 200}));
    ImGui::GetWindowDrawList()->AddText(im(corner + vec2(2, 0)), im(color), words.c_str());
}

bool keys_are_free() {
    return !ImGui::GetIO().WantTextInput && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

int held(SDL_Scancode plus, SDL_Scancode minus) {
    if (!keys_are_free() || ImGui::GetIO().KeyCtrl) return 0;
    return (ImGui::IsKeyDown(plus) ? 1 : 0) - (ImGui::IsKeyDown(minus) ? 1 : 0);
}

bool pressed(SDL_Scancode key, bool control) {
    const bool repeats = key == SDL_SCANCODE_LEFT || key == SDL_SCANCODE_RIGHT;
    return keys_are_free() && ImGui::GetIO().KeyCtrl == control && ImGui::IsKeyPressed(key, repeats);
}

}  // namespace judder::viewer
