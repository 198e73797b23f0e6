// GP0(E1h..E6h), the commands that set the drawing state. psx-spx: "GPU Rendering Attributes".
#pragma once

#include "draw/attributes.hpp"

namespace judder {

using Opcode = Field<24, 8>;

/// GP0(E1h).
struct SetDrawMode {
    TexturePage page;
    bool dither = false;
    bool draw_to_display = false;  ///< Matters only while an interlaced picture is being scanned out.
    bool flip_x = false, flip_y = false;

    using Dither = Flag<9>;
    using DrawToDisplay = Flag<10>;
    using FlipX = Flag<12>;
    using FlipY = Flag<13>;

    static constexpr SetDrawMode decode(Word word) {
        return {TexturePage::decode(word), Dither::get(word), DrawToDisplay::get(word), FlipX::get(word),
                FlipY::get(word)};
    }
    constexpr Word encode() const {
        return Opcode::put(0xE1) | page.bits | Dither::put(dither) | DrawToDisplay::put(draw_to_display) |
               FlipX::put(flip_x) | FlipY::put(flip_y);
    }
    bool operator==(const SetDrawMode&) const = default;
};

/// GP0(E2h): repeats a power-of-two tile within the texture page. Fields count in steps of 8 texels.
struct SetTextureWindow {
    std::uint8_t mask_x = 0, mask_y = 0, offset_x = 0, offset_y = 0;

    using MaskX = Field<0, 5>;
    using MaskY = Field<5, 5>;
    using OffsetX = Field<10, 5>;
    using OffsetY = Field<15, 5>;

    /// Repeats `tile`, whose sides are powers of two from 8 to 256 and whose corner is a multiple of them.
    static constexpr SetTextureWindow repeating(const Rect& tile) {
        return decode(MaskX::put(-tile.width() / 8) | MaskY::put(-tile.height() / 8) | OffsetX::put(tile.left / 8) |
                      OffsetY::put(tile.top / 8));
    }
    static constexpr SetTextureWindow decode(Word word) {
        return {static_cast<std::uint8_t>(MaskX::get(word)), static_cast<std::uint8_t>(MaskY::get(word)),
                static_cast<std::uint8_t>(OffsetX::get(word)), static_cast<std::uint8_t>(OffsetY::get(word))};
    }
    constexpr Word encode() const {
        return Opcode::put(0xE2) | MaskX::put(mask_x) | MaskY::put(mask_y) | OffsetX::put(offset_x) |
               OffsetY::put(offset_y);
    }

    /// A texel coordinate becomes `(uv & kept()) | forced()`.
    constexpr TexCoord kept() const { return TexCoord::of(~(mask_x * 8), ~(mask_y * 8)); }
    constexpr TexCoord forced() const { return TexCoord::of((offset_x & mask_x) * 8, (offset_y & mask_y) * 8); }
    constexpr TexCoord apply(TexCoord uv) const {
        return TexCoord::decode((uv.encode() & kept().encode()) | forced().encode());
    }
    bool operator==(const SetTextureWindow&) const = default;
};
static_assert(SetTextureWindow::repeating({0, 0, 64, 64}).encode() == 0xE200'0318);

/// GP0(E3h) and GP0(E4h): the first and the last pixel of the drawing area.
template <int Code>
struct SetAreaCorner {
    int x = 0, y = 0;

    using X = Field<0, 10>;
    using Y = Field<10, 10>;

    static constexpr SetAreaCorner decode(Word word) { return {X::get(word), Y::get(word)}; }
    constexpr Word encode() const { return Opcode::put(Code) | X::put(x) | Y::put(y); }
};
using SetAreaStart = SetAreaCorner<0xE3>;
using SetAreaEnd = SetAreaCorner<0xE4>;

/// GP0(E5h): added to every vertex.
struct SetOffset {
    int x = 0, y = 0;

    using X = Field<0, 11>;
    using Y = Field<11, 11>;

    static constexpr SetOffset decode(Word word) { return {X::get_signed(word), Y::get_signed(word)}; }
    constexpr Word encode() const { return Opcode::put(0xE5) | X::put(x) | Y::put(y); }
};

/// GP0(E6h).
struct SetMask {
    bool set = false;    ///< Drawn pixels get bit 15.
    bool check = false;  ///< Pixels with bit 15 are left alone.

    static constexpr SetMask decode(Word word) { return {Flag<0>::get(word), Flag<1>::get(word)}; }
    constexpr Word encode() const { return Opcode::put(0xE6) | Flag<0>::put(set) | Flag<1>::put(check); }
    bool operator==(const SetMask&) const = default;
};

/// Everything that those commands set, as it is after a reset.
struct Environment {
    SetDrawMode mode;
    SetTextureWindow window;
    SetAreaStart area_start;
    SetAreaEnd area_end;
    SetOffset offset;
    SetMask mask;

    constexpr void set(SetDrawMode value) { mode = value; }
    constexpr void set(SetTextureWindow value) { window = value; }
    constexpr void set(SetAreaStart value) { area_start = value; }
    constexpr void set(SetAreaEnd value) { area_end = value; }
    constexpr void set(SetOffset value) { offset = value; }
    constexpr void set(SetMask value) { mask = value; }

    constexpr Rect area() const { return {area_start.x, area_start.y, area_end.x + 1, area_end.y + 1}; }
};

}  // namespace judder
