#include "gpu/display.hpp"

#include <array>

#include "draw/environment.hpp"

namespace judder {

namespace {

using StartX = Field<0, 10>;
using StartY = Field<10, 9>;
using FirstClock = Field<0, 12>;
using EndClock = Field<12, 12>;
using FirstLine = Field<0, 10>;
using EndLine = Field<10, 10>;

struct Width {
    Word mode;
    int clocks_per_pixel, widest;
};
// From narrow to wide. The third is called 368, and also shows 384 pixels on a longer scan line.
constexpr std::array<Width, 5> resolutions{
    {{0, 10, 256}, {1, 8, 320}, {Display::Resolution368::mask, 7, 384}, {2, 5, 512}, {3, 4, 640}}};

// The 4:3 screen is this many video clocks wide and scan lines high, around these centres. A range
// that is larger still, such as the 368 mode's, is taken to fill it.
constexpr int screen_clocks = 2560, centre_clock = 0x260 + screen_clocks / 2;
constexpr int ntsc_lines = 240, pal_lines = 256, most_pal_lines = 288, ntsc_centre_line = 0x88, pal_centre_line = 0xA3;
// A whole field, blanking included. A range cannot show more.
constexpr int longest_line_clocks = 3413, most_lines = 314;

}  // namespace

std::optional<Display> Display::showing(Size size, bool pal) {
    const auto* resolution = std::find_if(resolutions.begin(), resolutions.end(),
                                          [&](const Width& candidate) { return size.width <= candidate.widest; });
    const bool tall = size.height > most_pal_lines;
    const int lines = tall ? size.height / 2 : size.height;
    if (resolution == resolutions.end() || size.width % 4 != 0 || size.height > vram_size.height ||
        (tall && size.height % 2 != 0)) {
        return std::nullopt;
    }
    pal = pal || lines > ntsc_lines;
    Display display;
    display.enabled = true;
    display.mode = resolution->mode | TallMode::put(tall) | Interlace::put(tall) | Pal::put(pal);
    display.first_clock = centre_clock - size.width * resolution->clocks_per_pixel / 2;
    display.end_clock = display.first_clock + size.width * resolution->clocks_per_pixel;
    display.first_line = (pal ? pal_centre_line : ntsc_centre_line) - lines / 2;
    display.end_line = display.first_line + lines;
    return display;
}

void Display::apply(Word gp1) {
    switch (Gp1Opcode::get(gp1)) {
        case gp1_enable: enabled = !Flag<0>::get(gp1); break;
        case gp1_start:
            x = StartX::get(gp1);
            y = StartY::get(gp1);
            break;
        case gp1_clocks:
            first_clock = FirstClock::get(gp1);
            end_clock = EndClock::get(gp1);
            break;
        case gp1_lines:
            first_line = FirstLine::get(gp1);
            end_line = EndLine::get(gp1);
            break;
        case gp1_mode: mode = gp1 & 0xFF; break;
        default: break;
    }
}

Word Display::encode_start() const {
    return Opcode::put(gp1_start) | StartX::put(x) | StartY::put(y);
}

std::vector<Word> Display::encode() const {
    return {Opcode::put(gp1_mode) | mode,
            Opcode::put(gp1_clocks) | FirstClock::put(first_clock) | EndClock::put(end_clock),
            Opcode::put(gp1_lines) | FirstLine::put(first_line) | EndLine::put(end_line), encode_start(),
            Opcode::put(gp1_enable) | Flag<0>::put(!enabled)};
}

int Display::clocks_per_pixel() const {
    const Word wanted = mode & (Resolution368::get(mode) ? Resolution368::mask : Resolution::mask);
    return std::find_if(resolutions.begin(), resolutions.end(), [&](const auto& known) { return known.mode == wanted; })
        ->clocks_per_pixel;
}

Size Display::size() const {
    const int clocks = end_clock > first_clock ? std::min(end_clock - first_clock, longest_line_clocks) : screen_clocks;
    const int lines = end_line > first_line ? std::min(end_line - first_line, most_lines) : ntsc_lines;
    return {std::max((clocks / clocks_per_pixel() + 2) & ~3, 4), lines * (has_480_lines() ? 2 : 1)};
}

double Display::pixel_aspect() const {
    const int rows = std::max((pal() ? pal_lines : ntsc_lines) * (has_480_lines() ? 2 : 1), size().height);
    const double columns = std::max<double>(1.0 * screen_clocks / clocks_per_pixel(), size().width);
    return 4 * rows / (3 * columns);
}

void Display::scan_out(const Vram& vram, Image& picture) const {
    read_picture(vram, Rect::at(x, y, size()), true_color(), picture);
    if (!enabled) std::ranges::fill(picture.values(), Color{});
}

void read_picture(const Vram& vram, const Rect& area, bool true_color, Image& picture) {
    picture.resize(area.size());
    const int x = area.left;
    const int width = area.width();
    for (int row = 0; row < area.height(); ++row) {
        const Pixel* source = &vram.at(0, area.top + row);
        Color* to = &picture.at(0, row);
        if (true_color) {
            const auto byte = [&](int index) { return source[(x + index / 2) % vram_size.width] >> (index % 2 * 8); };
            for (int i = 0; i < width; ++i) to[i] = Color::of(byte(3 * i), byte(3 * i + 1), byte(3 * i + 2));
        } else {
            const int before_wrap = std::min(width, vram_size.width - x);
            to = std::transform(source + x, source + x + before_wrap, to, [](Pixel pixel) { return color_of(pixel); });
            std::transform(source, source + (width - before_wrap), to, color_of);
        }
    }
}

}  // namespace judder
