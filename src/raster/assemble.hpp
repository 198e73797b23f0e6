// Turns drawing commands into primitives, by applying the drawing state to them.
#pragma once

#include "draw/transfers.hpp"
#include "raster/primitive.hpp"

namespace judder {

namespace detail {

[[gnu::always_inline]] constexpr Style style_of(int bits, const Environment& environment) {
    if ((bits & Style::textured) == 0) bits &= ~Style::raw;
    bits |= (environment.mask.set ? Style::sets_mask : 0) | (environment.mask.check ? Style::checks_mask : 0);
    return {nullptr, environment.window, environment.mode.page, static_cast<std::uint16_t>(bits)};
}

[[gnu::always_inline]] constexpr Vertex placed(Vertex vertex, const Vertex& first, Options options, SetOffset offset) {
    vertex.position = Point::of(vertex.position.x + offset.x, vertex.position.y + offset.y);
    if (!options.has(Options::shaded)) vertex.color = first.color;
    return vertex;
}

}  // namespace detail

/// Triangle 0 of a polygon, or triangle 1 of a quad. The environment already has the polygon's page.
[[gnu::always_inline]] constexpr Primitive assemble(const Polygon& polygon, std::size_t half,
                                                    const Environment& environment) {
    const Options options = polygon.options;
    const bool dithers = options.has(Options::textured) ? !options.has(Options::raw) : options.has(Options::shaded);
    const auto corner = [&](std::size_t i) {
        return detail::placed(polygon.vertices[half + i], polygon.vertices[0], options, environment.offset);
    };
    return {
        {corner(0), corner(1), corner(2)},
        detail::style_of((options.bits & ~Options::quad) | (dithers && environment.mode.dither ? Style::dithered : 0),
                         environment)};
}

[[gnu::always_inline]] constexpr Primitive assemble(const Line& line, const Environment& environment) {
    const auto end = [&](std::size_t i) {
        return detail::placed(line.ends[i], line.ends[0], line.options, environment.offset);
    };
    const int bits = (line.options.bits & (Options::blended | Options::shaded)) | Style::line;
    return {{end(0), end(1), end(1)},
            detail::style_of(bits | (environment.mode.dither ? Style::dithered : 0), environment)};
}

[[gnu::always_inline]] constexpr Primitive assemble(const Rectangle& rectangle, const Environment& environment) {
    const SetDrawMode& mode = environment.mode;
    Vertex corner = detail::placed(rectangle.corner, rectangle.corner, {}, environment.offset);
    // Pixels wrap at 2048 and no rectangle is over 1023 across, so wrapping its corner is enough.
    corner.position = Point::decode(corner.position.encode());
    if (mode.flip_x) corner.uv.u |= 1;
    Vertex end = corner;
    end.position = Point::of(corner.position.x + rectangle.size.width, corner.position.y + rectangle.size.height);
    const int bits = (rectangle.options.bits & (Options::raw | Options::blended | Options::textured)) |
                     (mode.flip_x ? Style::flip_x : 0) | (mode.flip_y ? Style::flip_y : 0);
    return {{corner, end, end}, detail::style_of(bits | Style::rectangle, environment)};
}

[[gnu::always_inline]] constexpr Primitive assemble(const Fill& fill) {
    const Vertex end{Point::of(fill.area.right, fill.area.bottom), fill.color, {}};
    return {{Vertex{Point::of(fill.area.left, fill.area.top), fill.color, {}}, end, end},
            {nullptr, {}, {}, Style::fill}};
}

}  // namespace judder
