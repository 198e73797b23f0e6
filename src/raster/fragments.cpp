#include "raster/fragments.hpp"

#include <cstdlib>

#include "raster/vram.hpp"

namespace judder {

namespace {

constexpr int one = 1 << attribute_fraction_bits;

using Attributes = std::array<int, 5>;  // Red, green, blue, U and V.

Attributes attributes_of(const Vertex& vertex) {
    return {vertex.color.r, vertex.color.g, vertex.color.b, vertex.uv.u, vertex.uv.v};
}

/// The attributes' fixed-point values at an origin, and their change for a step along each of two axes.
struct Planes {
    Attributes start{}, per_x{}, per_y{};

    explicit Planes(const Vertex& origin) {
        const Attributes values = attributes_of(origin);
        for (std::size_t i = 0; i < start.size(); ++i) start[i] = values[i] * one + one / 2;
    }
    int at(std::size_t i, int x, int y) const {
        return static_cast<int>((start[i] + std::int64_t{per_x[i]} * x + std::int64_t{per_y[i]} * y) >>
                                attribute_fraction_bits);
    }
};

class Walk {
  public:
    Walk(const Primitive& primitive, const Rect& area, const std::function<void(const Fragment&)>& visit)
        : primitive_(primitive), area_(area), visit_(visit) {}

    void triangle() const {
        const auto& [p, q, r] = primitive_.vertices;
        const Point to_q = Point::of(q.position.x - p.position.x, q.position.y - p.position.y);
        const Point to_r = Point::of(r.position.x - p.position.x, r.position.y - p.position.y);
        const int determinant = to_q.x * to_r.y - to_r.x * to_q.y;
        const Rect bounds = primitive_.bounds();
        if (determinant == 0 || too_large(bounds.width(), bounds.height())) return;

        const Vertex& base = leftmost();
        Planes planes(base);
        for (std::size_t i = 0; i < planes.start.size(); ++i) {
            const std::int64_t rise_q = attributes_of(q)[i] - attributes_of(p)[i];
            const std::int64_t rise_r = attributes_of(r)[i] - attributes_of(p)[i];
            planes.per_x[i] = static_cast<int>(one * (rise_q * to_r.y - rise_r * to_q.y) / determinant);
            planes.per_y[i] = static_cast<int>(one * (rise_r * to_q.x - rise_q * to_r.x) / determinant);
        }
        for (int y = base.position.y; y < bounds.bottom; ++y) triangle_row(y, planes, base.position);
        for (int y = base.position.y - 1; y >= bounds.top; --y) triangle_row(y, planes, base.position);
    }

    void line() const {
        Vertex from = primitive_.vertices[0];
        Vertex to = primitive_.vertices[1];
        const int width = std::abs(to.position.x - from.position.x);
        const int height = std::abs(to.position.y - from.position.y);
        if (too_large(width, height)) return;
        const int steps = std::max(width, height);
        if (steps > 0 && from.position.x >= to.position.x) std::swap(from, to);

        const int divisor = std::max(steps, 1);
        const int down = to.position.y < from.position.y ? -1 : 1;
        Planes planes(from);
        for (int i = 0; i < 3; ++i) planes.per_x[i] = one * (to.color[i] - from.color[i]) / divisor;
        for (int i = 0; i <= steps; ++i) {
            pixel(from.position.x + (2 * i * width + divisor - 1) / (2 * divisor),
                  from.position.y + down * ((2 * i * height + divisor) / (2 * divisor)), planes, i, 0);
        }
    }

    void rectangle() const {
        const Rect bounds = primitive_.bounds();
        Planes planes(primitive_.vertices[0]);
        planes.per_x[3] = primitive_.style.has(Style::flip_x) ? -one : one;
        planes.per_y[4] = primitive_.style.has(Style::flip_y) ? -one : one;
        for (int y = 0; y < bounds.height(); ++y) {
            if (!shows_row(bounds.top + y)) continue;
            for (int x = 0; x < bounds.width(); ++x) pixel(bounds.left + x, bounds.top + y, planes, x, y);
        }
    }

  private:
    // Screen coordinates have 11 bits.
    static constexpr int screen_mask = 2047;

    static bool too_large(int width, int height) {
        return width > largest_primitive.width || height > largest_primitive.height;
    }

    bool shows_row(int y) const { return area_.contains(area_.left, y & screen_mask); }

    const Vertex& leftmost() const {
        const auto& [p, q, r] = primitive_.vertices;
        if (q.position.x <= p.position.x) return r.position.x <= q.position.x ? r : q;
        return r.position.x < p.position.x ? r : p;
    }

    void triangle_row(int y, const Planes& planes, Point base) const {
        if (!shows_row(y)) return;
        int left = screen_mask;
        int right = -screen_mask - 1;
        for (int i = 0; i < 3; ++i) {
            Point top = primitive_.vertices[i].position;
            Point bottom = primitive_.vertices[(i + 1) % 3].position;
            if (top.y > bottom.y) std::swap(top, bottom);
            if (y < top.y || y >= bottom.y) continue;
            const int crossing = top.x + ceil_div((bottom.x - top.x) * (y - top.y), bottom.y - top.y);
            left = std::min(left, crossing);
            right = std::max(right, crossing);
        }
        for (int x = left; x < right; ++x) pixel(x, y, planes, x - base.x, y - base.y);
    }

    void pixel(int x, int y, const Planes& planes, int along, int down) const {
        if (!area_.contains(x & screen_mask, y & screen_mask)) return;
        const auto value = [&](std::size_t i) { return planes.at(i, along, down); };
        visit_({x & (vram_size.width - 1), y & (vram_size.height - 1), Color::of(value(0), value(1), value(2)),
                primitive_.style.window.apply(TexCoord::of(value(3), value(4)))});
    }

    const Primitive& primitive_;
    Rect area_;
    const std::function<void(const Fragment&)>& visit_;
};

int blend_channel(Blend mode, int behind, int front) {
    switch (mode) {
        case Blend::average: return (behind + front) >> 1;
        case Blend::add: return std::min(behind + front, 31);
        case Blend::subtract: return std::max(behind - front, 0);
        case Blend::add_quarter: break;
    }
    return std::min(behind + (front >> 2), 31);
}

}  // namespace

void for_each_fragment(const Primitive& primitive, const Rect& area,
                       const std::function<void(const Fragment&)>& visit) {
    const Walk walk(primitive, primitive.style.has(Style::fill) ? primitive.bounds() : area, visit);
    if (primitive.style.is_triangle()) {
        walk.triangle();
    } else if (primitive.style.has(Style::line)) {
        walk.line();
    } else {
        walk.rectangle();
    }
}

Point texel_address(TexturePage page, TexCoord uv) {
    return Point::of((page.x() + uv.u / texels_per_halfword(page.depth())) % vram_size.width, page.y() + uv.v);
}

int texel_index(TexelDepth depth, TexCoord uv, Pixel halfword) {
    return halfword >> (uv.u % texels_per_halfword(depth) * bits_of(depth)) & (palette_size(depth) - 1);
}

Pixel texel_color(const Style& style, TexCoord uv, Pixel halfword) {
    const TexelDepth depth = style.page.depth();
    return depth == TexelDepth::bits15 ? halfword : style.palette[texel_index(depth, uv, halfword)];
}

std::optional<Pixel> shade(const Style& style, const Fragment& fragment, Pixel texel, Pixel behind) {
    const bool textured = style.has(Style::textured);
    if ((textured && texel == 0) || (style.has(Style::checks_mask) && (behind & mask_bit) != 0)) return std::nullopt;
    const int dither = style.has(Style::dithered) ? dither_matrix[fragment.y & 3][fragment.x & 3] : 0;
    const bool blends = style.has(Style::blended) && (!textured || (texel & mask_bit) != 0);
    int result = (textured ? texel & mask_bit : 0) | style.forced_bit();
    for (int channel = 0; channel < 3; ++channel) {
        const int light = style.has(Style::raw) ? neutral_color[channel] : fragment.color[channel];
        const int wide = textured ? channel_of(texel, channel) * light >> 4 : light;
        const int front = std::clamp((wide + dither) >> 3, 0, 31);
        result |= (blends ? blend_channel(style.page.blend(), channel_of(behind, channel), front) : front)
                  << (5 * channel);
    }
    return static_cast<Pixel>(result);
}

}  // namespace judder
