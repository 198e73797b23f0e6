#pragma once

#include "base/simd_target.hpp"
#include "raster/primitive.hpp"
#include "raster/vram.hpp"

namespace judder {

/// Primitives in drawing order, laid out so that one vector instruction sets up many.
struct alignas(64) PrimitiveGroup {
    static constexpr int capacity = 16;

    struct Corner {
        Word position[capacity], color[capacity], uv[capacity];
    };
    std::array<Corner, 3> corners{};
    std::array<Style, capacity> styles;
    Rect area;
    int count = 0;

    void push(const Primitive& primitive) {
        const int slot = count++;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            corners[i].position[slot] = std::bit_cast<Word>(primitive.vertices[i].position);
            corners[i].color[slot] = std::bit_cast<Word>(primitive.vertices[i].color);
            corners[i].uv[slot] = primitive.vertices[i].uv.encode();
        }
        styles[slot] = primitive.style;
    }
    Vertex vertex(int slot, std::size_t corner) const {
        return {std::bit_cast<Point>(corners[corner].position[slot]), std::bit_cast<Color>(corners[corner].color[slot]),
                TexCoord::decode(corners[corner].uv[slot])};
    }
    Primitive primitive(int slot) const { return {{vertex(slot, 0), vertex(slot, 1), vertex(slot, 2)}, styles[slot]}; }
};

/// One instruction set's build of the pixel loops.
struct RasterKernels {
    /// Draws the part of a group that lies in `clip`, a rectangle inside VRAM. No primitive may wrap, on screen or in
    /// its texture page, or sample what it draws.
    void (*draw_group)(const PrimitiveGroup& group, const Rect& clip, Vram& vram);
    /// Writes rows of pixels, which need no alignment, to a rectangle inside VRAM, from the top down.
    void (*write_block)(const void* pixels, int source_pitch, const Rect& destination, SetMask mask, Vram& vram);
};

RasterKernels raster_kernels(SimdTarget target);

}  // namespace judder
