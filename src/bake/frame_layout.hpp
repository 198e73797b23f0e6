#pragma once

#include <vector>

#include "draw/transfers.hpp"
#include "gpu/display.hpp"

namespace judder {

/// Where frames are drawn, and how they are shown.
struct FrameLayout {
    Size size;
    double pixel_aspect = 1;
    std::vector<Rect> buffers;       ///< Two if they fit. None if the size is beyond the console.
    std::optional<Display> display;  ///< If the console can show this size.

    /// `leave_room` keeps VRAM for textures, even if that costs the second buffer.
    static FrameLayout of(Size size, bool pal, bool leave_room);

    const Rect& buffer_for(int frame) const { return buffers[static_cast<std::size_t>(frame) % buffers.size()]; }
};

/// Data that is uploaded once, before the first frame.
struct VramBlock {
    Rect area;
    std::vector<Word> words;

    static VramBlock of(int x, int y, const Grid<Pixel>& halfwords);
    Upload upload() const { return {area, words}; }
};

}  // namespace judder
