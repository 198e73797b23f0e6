#pragma once

#include "base/simd_target.hpp"
#include "draw/fine_list.hpp"

namespace judder {

/// Colour and depth for a band of rows, in blocks of 4x4 pixels so that a vector covers a compact patch.
struct FineBand {
    static constexpr int block_side = 4, block_pixels = 16;
    struct alignas(64) Block {
        std::int32_t colors[block_pixels];  ///< The top byte holds the mask bit.
        float nearness[block_pixels];
    };

    std::vector<Block> blocks;
    std::vector<std::int32_t> row;  ///< Scratch for finishing the picture.
};

/// Draws the triangles with these indices into `rows` of the picture. `rows.top` is a multiple of four.
using DrawFineBand = void (*)(const FineList& list, std::span<const std::uint32_t> triangles, const Rect& rows,
                              FineBand& band, Image& picture);

DrawFineBand fine_kernel(SimdTarget target);

}  // namespace judder
