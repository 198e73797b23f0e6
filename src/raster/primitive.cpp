#include "raster/primitive.hpp"

#include <utility>

namespace judder {

namespace {

/// The coordinates that `first..last` can become, once they have wrapped and passed through the window.
std::pair<int, int> reach(int first, int last, int kept, int forced) {
    if (first < 0 || last > 255 || kept != 255) return {forced, (kept | forced) + 1};
    return {first, last + 1};
}

}  // namespace

Rect Primitive::texel_bounds() const {
    const auto& [a, b, c] = vertices;
    Rect range;  // The last coordinates are included.
    if (style.is_triangle()) {
        range = {std::min({a.uv.u, b.uv.u, c.uv.u}), std::min({a.uv.v, b.uv.v, c.uv.v}),
                 std::max({a.uv.u, b.uv.u, c.uv.u}), std::max({a.uv.v, b.uv.v, c.uv.v})};
    } else {
        const Size steps{bounds().width() - 1, bounds().height() - 1};
        range = Rect::at(a.uv.u - (style.has(Style::flip_x) ? steps.width : 0),
                         a.uv.v - (style.has(Style::flip_y) ? steps.height : 0), steps);
    }
    const auto [left, right] = reach(range.left, range.right, style.window.kept().u, style.window.forced().u);
    const auto [top, bottom] = reach(range.top, range.bottom, style.window.kept().v, style.window.forced().v);
    return {left, top, right, bottom};
}

Rect Primitive::texture_footprint() const {
    const Rect texels = texel_bounds();
    const int per_halfword = texels_per_halfword(style.page.depth());
    // The texture cache reads four halfwords at a time.
    const int left = texels.left / per_halfword / 4 * 4;
    const int right = round_up(ceil_div(texels.right, per_halfword), 4);
    return {style.page.x() + left, style.page.y() + texels.top, style.page.x() + right, style.page.y() + texels.bottom};
}

}  // namespace judder
