// What the GPU sends to the screen. psx-spx: "GPU Display Control Commands (GP1)".
#pragma once

#include <optional>
#include <vector>

#include "raster/vram.hpp"

namespace judder {

using Gp1Opcode = Field<24, 6>;
// clang-format off
enum : std::uint8_t {
    gp1_reset, gp1_reset_commands, gp1_acknowledge, gp1_enable, gp1_dma_direction, gp1_start, gp1_clocks, gp1_lines, gp1_mode
};
// clang-format on

/// The state that GP1(03h) and GP1(05h..08h) set, as it is after a reset.
struct Display {
    using Resolution = Field<0, 2>;
    using TallMode = Flag<2>;
    using Pal = Flag<3>;
    using TrueColor = Flag<4>;
    using Interlace = Flag<5>;
    using Resolution368 = Flag<6>;
    using Reverse = Flag<7>;

    bool enabled = false;
    int x = 0, y = 0;                                       ///< In VRAM.
    int first_clock = 0x200, end_clock = 0x200 + 256 * 10;  ///< Of a scan line.
    int first_line = 0x10, end_line = 0x10 + 240;
    Word mode = 0;

    /// A display of this many pixels, centred on the screen, if the console has a mode that fits it.
    static std::optional<Display> showing(Size size, bool pal);

    /// Applies a GP1 word, if it is one of this struct's.
    void apply(Word gp1);
    /// The GP1 words that set all of this.
    std::vector<Word> encode() const;
    /// The one that sets `x` and `y`.
    Word encode_start() const;

    bool pal() const { return Pal::get(mode); }
    bool true_color() const { return TrueColor::get(mode); }
    bool has_480_lines() const { return TallMode::get(mode) && Interlace::get(mode); }
    int clocks_per_pixel() const;
    int refresh_rate() const { return pal() ? 50 : 60; }

    /// Of the picture, in pixels. It is never empty.
    Size size() const;
    /// A pixel's width over its height on the screen.
    double pixel_aspect() const;

    /// The picture; black while the display is off.
    void scan_out(const Vram& vram, Image& picture) const;
};

/// The pixels of an area that starts in VRAM and wraps at its edges. In `true_color` a pixel takes three bytes.
void read_picture(const Vram& vram, const Rect& area, bool true_color, Image& picture);

}  // namespace judder
