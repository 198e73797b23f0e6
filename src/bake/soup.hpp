// Geometry while it is being baked: convex faces that can be cut.
#pragma once

#include <span>
#include <vector>

#include "base/math.hpp"

namespace judder {

struct SoupVertex {
    dvec3 position;
    dvec2 uv;
    vec3 normal;
    vec3 color;                ///< As the GPU takes it: 0..255.
    std::uint32_t source = 0;  ///< Its index in its surface.
    bool made_by_cut = false;
};

struct Face {
    static constexpr std::uint16_t no_cell = 0xFFFF;

    std::uint32_t first = 0, count = 0;  ///< In Soup::corners.
    std::uint32_t paint = 0;
    std::uint32_t origin = 0;
    std::uint32_t surface = 0;  ///< The same for faces from one use of one surface.
    std::uint16_t cell = no_cell;
    std::uint8_t layer = 0;
    bool loose = false;  ///< It stays out of the tree and is never cut or mended.
};

struct Soup {
    std::vector<SoupVertex> vertices;
    std::vector<std::uint32_t> corners;
    std::vector<Face> faces;
    /// How far apart two points may be and still be meant as one.
    double tolerance = 0;

    std::span<const std::uint32_t> corners_of(const Face& face) const {
        return std::span(corners).subspan(face.first, face.count);
    }
    const SoupVertex& vertex(const Face& face, std::size_t corner) const {
        return vertices[corners[face.first + corner]];
    }

    /// Along the normal, and as long as the face's area.
    dvec3 area_vector(const Face& face) const;

    /// A face like `like`, with other corners. It is not added to `faces`.
    Face with_corners(Face like, std::span<const std::uint32_t> indices);
    std::uint32_t add_vertex(const SoupVertex& vertex);
    /// The vertex that is `t` of the way from one to another.
    std::uint32_t add_between(std::uint32_t from, std::uint32_t to, double t);

    /// Cuts where the value at each corner passes zero, and gives the negative part, then the positive. Some corner
    /// must be on each side.
    std::pair<Face, Face> cut(const Face& face, std::span<const double> sides);

    /// Replaces each face by triangles.
    void triangulate();
};

}  // namespace judder
