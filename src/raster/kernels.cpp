#include "raster/kernels.hpp"

#include <cstring>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"
#include "raster/pixels-inl.hpp"
#include "raster/blocks-inl.hpp"
#include "raster/lines-inl.hpp"
#include "raster/triangle_setup-inl.hpp"
#include "raster/triangles-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace judder::HWY_NAMESPACE {

void draw_group(const PrimitiveGroup& group, const Rect& clip, Vram& vram) {
    if (clip.empty()) return;
    int styles = 0;
    unsigned triangles = 0;
    unsigned lines = 0;
    for (int slot = 0; slot < group.count; ++slot) {
        const Style& style = group.styles[slot];
        styles |= style.bits;
        triangles |= static_cast<unsigned>(style.is_triangle()) << slot;
        lines |= static_cast<unsigned>(style.has(Style::line)) << slot;
    }
    unsigned wanted = ((1U << group.count) - 1) & ~triangles & ~lines;
    TriangleSetup triangle_setup;
    LineSetup line_setup;
    for (int first = 0; first < group.count; first += lanes32) {
        if (triangles != 0) wanted |= triangles & set_up_triangles(group, first, clip, styles, triangle_setup);
        if (lines != 0) wanted |= lines & set_up_lines(group, first, clip, line_setup);
    }

    const TriangleContext context{group, triangle_setup, vram};
    TrianglePainter painter(context, clip);
    for (; wanted != 0; wanted &= wanted - 1) {
        const int slot = std::countr_zero(wanted);
        const Style& style = group.styles[slot];
        if (!style.is_triangle()) {
            painter.flush();
            if (style.has(Style::line)) {
                draw_line(line_setup, slot, style, clip, vram);
                continue;
            }
            const Vertex corner = group.vertex(slot, 0);
            const Point end = group.vertex(slot, 1).position;
            const Rect visible = clip.intersection({corner.position.x, corner.position.y, end.x, end.y});
            if (visible.empty()) continue;
            if (style.has(Style::fill)) {
                fill_block(visible, truncated_pixel(corner.color), vram);
                continue;
            }
            if (draw_plain_rectangle(style, corner, visible, vram)) continue;
            set_up_as_triangle(group.primitive(slot), visible, slot, triangle_setup);
        }
        painter.add(slot);
    }
    painter.flush();
}

}  // namespace judder::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace judder {

RasterKernels raster_kernels(SimdTarget target) {
    return {JUDDER_KERNEL(target, draw_group), JUDDER_KERNEL(target, write_block)};
}

}  // namespace judder
#endif
