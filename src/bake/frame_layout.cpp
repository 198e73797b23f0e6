#include "bake/frame_layout.hpp"

#include <cstring>

namespace judder {

namespace {

bool is_console_mode(Size size) {
    constexpr std::array widths{256, 320, 368, 384, 512, 640};
    constexpr std::array heights{240, 256, 480, 512};
    return std::ranges::count(widths, size.width) > 0 && std::ranges::count(heights, size.height) > 0;
}

}  // namespace

FrameLayout FrameLayout::of(Size size, bool pal, bool leave_room) {
    FrameLayout layout{size, 1, {}, Display::showing(size, pal)};
    if (layout.display && is_console_mode(size)) layout.pixel_aspect = layout.display->pixel_aspect();
    if (size.width > vram_size.width || size.height > vram_size.height) return layout;

    // The second buffer starts at a multiple of four, so both have the same dither pattern.
    layout.buffers.push_back(Rect::at(0, 0, size));
    const int beside = round_up(size.width, TexturePage::column_step);
    if (size.height <= TexturePage::side) {
        layout.buffers.push_back(Rect::at(0, TexturePage::side, size));
    } else if (2 * beside + (leave_room ? TexturePage::side : 0) <= vram_size.width) {
        layout.buffers.push_back(Rect::at(beside, 0, size));
    }
    return layout;
}

VramBlock VramBlock::of(int x, int y, const Grid<Pixel>& halfwords) {
    VramBlock block{Rect::at(x, y, halfwords.size()), std::vector<Word>((halfwords.values().size() + 1) / 2)};
    std::memcpy(block.words.data(), halfwords.values().data(), halfwords.values().size_bytes());
    return block;
}

}  // namespace judder
