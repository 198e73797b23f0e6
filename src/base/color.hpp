#pragma once

#include <cmath>
#include <cstdint>

#include "base/bits.hpp"

namespace judder {

/// Eight bits a channel, gamma-encoded, in the byte order of both a GP0 colour word and a PNG. The GPU ignores `a`.
struct alignas(4) Color {
    std::uint8_t r = 0, g = 0, b = 0, a = 255;

    static constexpr Color of(int red, int green, int blue, int alpha = 255) {
        return {static_cast<std::uint8_t>(red), static_cast<std::uint8_t>(green), static_cast<std::uint8_t>(blue),
                static_cast<std::uint8_t>(alpha)};
    }
    static constexpr Color from_word(Word word) { return std::bit_cast<Color>(word | 0xFF00'0000); }
    constexpr Word word() const { return std::bit_cast<Word>(*this) & 0x00FF'FFFF; }
    constexpr int operator[](int channel) const {
        return static_cast<int>(std::bit_cast<Word>(*this) >> (8 * channel) & 255);
    }
    bool operator==(const Color&) const = default;
};

/// The colour that leaves a texture unchanged when it modulates it.
constexpr Color neutral_color{128, 128, 128};

/// A VRAM halfword: five bits each of red, green and blue, and bit 15.
using Pixel = std::uint16_t;

/// In a texel it asks for blending; in a frame buffer it protects the pixel from drawing that checks the mask.
constexpr Pixel mask_bit = 0x8000;

constexpr Pixel make_pixel(int red, int green, int blue) {
    return static_cast<Pixel>(red | green << 5 | blue << 10);
}
constexpr int channel_of(Pixel pixel, int channel) {
    return pixel >> (5 * channel) & 31;
}
constexpr int widen_channel(int five_bits) {
    return five_bits << 3 | five_bits >> 2;
}
constexpr int nearest_channel(int eight_bits) {
    return (31 * eight_bits + 127) / 255;
}

/// What the GPU stores for a colour when it does not dither.
constexpr Pixel truncated_pixel(Color color) {
    return make_pixel(color.r >> 3, color.g >> 3, color.b >> 3);
}
constexpr Pixel nearest_pixel(Color color) {
    return make_pixel(nearest_channel(color.r), nearest_channel(color.g), nearest_channel(color.b));
}
constexpr Color color_of(Pixel pixel) {
    // widen_channel() on all three at once, in a form that compilers vectorise.
    const Word high = (pixel & 0x1FU) << 3 | (pixel & 0x3E0U) << 6 | (pixel & 0x7C00U) << 9;
    return Color::from_word(high | (high >> 5 & 0x07'0707));
}

// The GPU skips any texel that reads 0x0000, so solid black would leave a hole. Bit 15 would save it, but would also
// make it blend and set the mask; the darkest blue does neither and cannot be told from black.
constexpr Pixel darkest_solid_texel = make_pixel(0, 0, 1);

/// The sRGB transfer function and its inverse, on 0..1.
inline float to_gamma(float linear) {
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}
inline float to_linear(float gamma) {
    return gamma <= 0.04045F ? gamma / 12.92F : std::pow((gamma + 0.055F) / 1.055F, 2.4F);
}

}  // namespace judder
