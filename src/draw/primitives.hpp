// GP0(20h..7Fh), the commands that draw. psx-spx: "GPU Render Polygon / Line / Rectangle Commands".
#pragma once

#include <array>

#include "draw/attributes.hpp"

namespace judder {

/// The option bits of a drawing opcode, kept as the GPU receives them.
struct Options {
    enum Bit : std::uint8_t {
        raw = 1,  ///< The texture is not modulated by the colour.
        blended = 2,
        textured = 4,
        quad = 8,     ///< For a line, the same bit starts a polyline.
        shaded = 16,  ///< Gouraud. For a rectangle, this bit and `quad` give the size.
    };
    std::uint8_t bits = 0;

    constexpr bool has(Bit bit) const { return (bits & bit) != 0; }
    constexpr Options with(Bit bit, bool on = true) const {
        return {static_cast<std::uint8_t>(on ? bits | bit : bits & ~bit)};
    }
};

/// A triangle, or a quad that is drawn as (0, 1, 2) then (1, 2, 3). Unless shaded, it has the first vertex's colour.
struct Polygon {
    std::array<Vertex, 4> vertices;
    Options options;
    TexturePage page;
    Clut clut;

    constexpr int corners() const { return options.has(Options::quad) ? 4 : 3; }
};

/// Both ends are drawn. A polyline is a series of these.
struct Line {
    std::array<Vertex, 2> ends;
    Options options;
};

/// Unscaled and never dithered. Its texture page and flips come from SetDrawMode.
struct Rectangle {
    Vertex corner;
    Size size;
    Options options;
    Clut clut;
};

}  // namespace judder
