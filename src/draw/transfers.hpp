// The commands that move or fill blocks of VRAM. psx-spx: "GPU Memory Transfer Commands".
// Their areas ignore the drawing area and offset, start inside VRAM, and wrap at its edges.
#pragma once

#include <span>

#include "draw/attributes.hpp"

namespace judder {

/// GP0(02h). The left edge and the width are multiples of 16. It ignores the mask settings.
struct Fill {
    static constexpr int column_step = 16;

    Rect area;
    Color color;
};

/// GP0(80h).
struct Copy {
    Rect source;
    Point destination;
};

/// GP0(A0h), or as much of one as has arrived. The data, two pixels a word, belongs to whoever made the command.
struct Upload {
    Rect area;
    std::span<const Word> words;
    int words_before = 0;

    constexpr int total_words() const { return (area.area() + 1) / 2; }
};

/// GP0(C0h).
struct ReadBack {
    Rect area;
};

/// GP0(01h): empties the palette and texture caches.
struct ClearCaches {};

/// GP0(1Fh).
struct RequestInterrupt {};

/// A word for the other port, GP1: a reset, or a change to the display.
struct Control {
    Word word = 0;
};

}  // namespace judder
