#pragma once

#include "inspect/inspector.hpp"

namespace judder {

enum class Overlay : std::uint8_t { picture, overdraw, wireframe, order, mask };
constexpr std::array<const char*, 5> overlay_names{"picture", "overdraw", "wireframe", "order", "mask"};

/// For a pixel that is covered 0, 1, 2 and more times. The last stands for any greater count too.
constexpr std::array<Color, 8> overdraw_colors{{{0, 0, 0},
                                                {24, 48, 128},
                                                {24, 144, 160},
                                                {64, 192, 64},
                                                {240, 224, 48},
                                                {248, 136, 24},
                                                {224, 32, 32},
                                                {255, 255, 255}}};

/// The frame once its first `done` commands have run. In `order`, a pixel is lighter the later it was last covered.
Image draw_overlay(Inspector& inspector, Overlay overlay, int done);

}  // namespace judder
