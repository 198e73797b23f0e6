// A primitive's pixels one at a time, in the console's order, for the cases where that order shows and for tools
// that ask about single pixels. Ordinary drawing uses the kernels instead.
#pragma once

#include <functional>
#include <optional>

#include "raster/primitive.hpp"

namespace judder {

struct Fragment {
    int x = 0, y = 0;  ///< In VRAM.
    Color color;
    TexCoord uv;  ///< After the texture window.
};

/// Visits every pixel of `primitive` that lies in the drawing area. A fill is not clipped.
void for_each_fragment(const Primitive& primitive, const Rect& area, const std::function<void(const Fragment&)>& visit);

/// The halfword of VRAM that holds a texel.
Point texel_address(TexturePage page, TexCoord uv);

/// A 4- or 8-bit texel's place in its palette, given that halfword.
int texel_index(TexelDepth depth, TexCoord uv, Pixel halfword);

/// The texel's colour, given that halfword.
Pixel texel_color(const Style& style, TexCoord uv, Pixel halfword);

/// What the GPU stores over `behind`, if anything. `texel` is ignored unless the style is textured.
std::optional<Pixel> shade(const Style& style, const Fragment& fragment, Pixel texel, Pixel behind);

}  // namespace judder
