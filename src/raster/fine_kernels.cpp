#include "raster/fine_kernels.hpp"

#include <cstring>

#include "raster/primitive.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/fine_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"
#include "raster/fine_colors-inl.hpp"
#include "raster/fine_triangles-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace judder::HWY_NAMESPACE {

namespace {

// Room at both ends of the scratch row, for whole vectors and for looking at neighbours.
constexpr int row_margin = 32;

/// 1 where the picture is dark or has detail, falling to 0 where it is bright and flat.
HWY_INLINE F32 need_for_dither(const std::int32_t* at) {
    const auto brightness = [&](int offset) HWY_ATTR {
        const I32 color = load_ints(at + offset);
        return byte_at<0>(color) + byte_at<1>(color) + byte_at<2>(color);
    };
    const I32 here = brightness(0);
    const F32 detail = to_floats(hn::Abs(brightness(-2) - here) + hn::Abs(brightness(2) - here));
    const F32 darkness = (floats(3 * 150) - to_floats(here)) * floats(1.0F / (3 * 50));
    return clamp(hn::Max(detail * floats(1.0F / 12) - floats(0.5F), darkness), 0, 1);
}

/// Brings a row to the frame's colour depth.
HWY_INLINE void finish_row(const FineList& list, const std::int32_t* row, int y, std::int32_t* finished) {
    constexpr int bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    HWY_ALIGN float offsets[lanes32];
    for (int i = 0; i < lanes32; ++i)
        offsets[i] = (static_cast<float>(bayer[y % 4][i % 4]) - 7.5F) / 16 * list.dither_strength;
    const int top_level = (1 << list.color_bits) - 1;
    for (int x = 0; x < list.size.width; x += lanes32) {
        const I32 colors = load_ints(row + x);
        Spread levels = Spread::of(colors);
        if (list.bayer) {
            const F32 offset = hn::Load(f32, offsets) * (list.adaptive ? need_for_dither(row + x) : floats(1));
            const auto level = [&](I32 channel) HWY_ATTR {
                return hn::NearestInt(clamp(to_floats(channel) * floats(static_cast<float>(top_level) / 255) + offset,
                                            0, static_cast<float>(top_level)));
            };
            levels = {merge_halves(level(byte_at<0>(colors)), hn::ShiftLeft<16>(level(byte_at<2>(colors)))),
                      hn::BitCast(u16, level(byte_at<1>(colors)))};
        } else {
            levels = {hn::ShiftRightSame(levels.red_blue, 8 - list.color_bits),
                      hn::ShiftRightSame(levels.green_alpha, 8 - list.color_bits)};
        }
        const Spread shown{widen_levels(levels.red_blue, list.color_bits),
                           widen_levels(levels.green_alpha, list.color_bits)};
        const I32 opaque = shown.packed() | ints(~0xFF'FFFF);
        if (x + lanes32 <= list.size.width) {
            store_ints(opaque, finished + x);
        } else {
            HWY_ALIGN std::int32_t last[lanes32];
            store_ints(opaque, last);
            std::copy_n(last, list.size.width - x, finished + x);
        }
    }
}

void draw_fine_band(const FineList& list, std::span<const std::uint32_t> triangles, const Rect& rows, FineBand& band,
                    Image& picture) {
    const std::ptrdiff_t blocks_across = ceil_div(rows.width(), block_side);
    band.blocks.resize(blocks_across * ceil_div(rows.height(), block_side));
    band.row.resize(rows.width() + 2 * row_margin);
    for (FineBand::Block& block : band.blocks) {
        for (int i = 0; i < FineBand::block_pixels; i += lanes32) {
            hn::Store(ints(static_cast<int>(list.background.word())), i32, block.colors + i);
            hn::Store(floats(0), f32, block.nearness + i);
        }
    }
    for (const std::uint32_t index : triangles) {
        const FineTriangle& triangle = list.triangles[index];
        FinePainter painter(list, triangle, list.depth_test && index >= list.sky_count);
        list.styles[triangle.style].texture != nullptr ? painter.draw<true>(rows, band)
                                                       : painter.draw<false>(rows, band);
    }
    std::int32_t* row = band.row.data() + row_margin;
    for (int y = 0; y < rows.height(); ++y) {
        const FineBand::Block* blocks = &band.blocks[y / block_side * blocks_across];
        for (std::ptrdiff_t i = 0; i < blocks_across; ++i) {
            std::memcpy(row + i * block_side, blocks[i].colors + std::ptrdiff_t{y % block_side} * block_side,
                        block_side * sizeof *row);
        }
        row[-2] = row[-1] = row[0];
        row[rows.width() + 1] = row[rows.width()] = row[rows.width() - 1];
        finish_row(list, row, rows.top + y, reinterpret_cast<std::int32_t*>(&picture.at(0, rows.top + y)));
    }
}

}  // namespace

}  // namespace judder::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace judder {

DrawFineBand fine_kernel(SimdTarget target) {
    return JUDDER_KERNEL(target, draw_fine_band);
}

}  // namespace judder
#endif
