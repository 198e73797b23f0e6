#pragma once

#include <array>

#include "base/bytes.hpp"
#include "base/image.hpp"

namespace judder::doom {

using Palette = std::array<Color, 256>;

/// Eight-bit texels, of which 0 is a hole.
struct Picture {
    std::string name;
    Grid<std::uint8_t> texels;
    int left = 0, top = 0;  ///< Where its anchor is.
    int id = 0;             ///< Counts from 0 within a level.

    bool has_holes = false;

    int width() const { return texels.width(); }
    int height() const { return texels.height(); }
    /// Draws another picture's solid texels with its top left corner here.
    void stamp(const Picture& other, int x, int y);
};

constexpr int longest_picture_side = 4096;

/// Doom's column format. Colour 0 becomes `black`.
Picture decode_patch(ByteView bytes, std::uint8_t black);

/// Never 0.
std::uint8_t nearest_index(const Palette& palette, Color color);

/// Averages the texels under each new one, for art that was made for a screen 320 pixels wide.
Picture resized(const Picture& picture, Size size, const Palette& palette);

Image to_image(const Picture& picture, const Palette& palette);

}  // namespace judder::doom
