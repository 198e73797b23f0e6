// Small things that several panels draw. Text never passes through a format string, as it may be the user's.
#pragma once

#include <SDL_scancode.h>
#include <imgui.h>

#include <span>
#include <string>

#include "base/color.hpp"
#include "base/math.hpp"
#include "base/rect.hpp"

namespace judder::viewer {

constexpr Color accent{255, 208, 64}, buffer_blue{64, 208, 255}, alarm{255, 120, 110}, quiet{156, 160, 172};

inline ImVec2 im(vec2 point) {
    return {point.x, point.y};
}
inline vec2 vec(ImVec2 point) {
    return {point.x, point.y};
}
inline vec2 vec(Size size) {
    return {size.width, size.height};
}
inline ImColor im(Color color) {
    return {color.r, color.g, color.b, color.a};
}

/// Wrapped at the panel's edge.
void text(std::string_view words, Color color = {255, 255, 255});
/// For the widget before it.
void tooltip(std::string_view words);
void swatch(Color color);
/// A row that can be clicked. Returns whether it was.
bool row(int id, const std::string& label, bool selected);
/// Returns the index that was chosen just now, or -1.
int choose(const char* label, const std::string& current, std::span<const std::string> names);
/// Light on dark, to show on any picture. Points are scaled and then moved to `corner`.
void outline(std::span<const vec2> points, vec2 corner, vec2 scale, Color color);
void label_at(vec2 corner, const std::string& words, Color color);

/// False while the user is typing in a field, or a dialog is open.
bool keys_are_free();
/// 1, -1 or 0, by which of two keys is down.
int held(SDL_Scancode plus, SDL_Scancode minus);
/// With Ctrl held or not, as `control` says.
bool pressed(SDL_Scancode key, bool control = false);

}  // namespace judder::viewer
