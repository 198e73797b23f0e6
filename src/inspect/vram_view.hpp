#pragma once

#include "raster/vram.hpp"

namespace judder {

/// Halfwords of VRAM as texels of 4, 8, 15 or 24 bits. The area and the palette wrap at VRAM's edges.
Image view_vram(const Vram& vram, const Rect& area, int bits, Clut clut);

}  // namespace judder
