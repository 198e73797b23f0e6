#pragma once

#include "render/vertex_stage.hpp"

namespace judder {

using Corners = std::array<std::uint32_t, 3>;

/// A triangle to draw: a baked one, or part of one.
struct Piece {
    Corners corners{};
    std::uint16_t triangle = 0;  ///< In its chunk.
    bool clockwise = false;      ///< On screen, before snapping.
    bool whole = false;
    std::uint32_t key = 0;  ///< Its place in the drawing order.
};

/// Splits triangles at the middles of their edges, and then clips them. Whether an edge splits, and where it is
/// clipped, depends on its two ends alone, so the triangles on both sides agree and no crack opens.
class Splitter {
  public:
    Splitter(const Settings& settings, const Lens& lens, const Lights& lights, LiveVertices& vertices,
             std::vector<Piece>& pieces);

    /// No edge that is shorter than this on screen, and needs no clipping, is split.
    float shortest_split() const { return shortest_split_; }

    /// Quickly: false only if no edge of this triangle, which needs no clipping, is split.
    bool might_split(const Corners& corners) const;

    /// Adds the visible parts of `triangle` to the pieces.
    void add(const Piece& triangle, bool split);

  private:
    using Urgencies = std::array<float, 3>;

    float urgency(std::uint32_t a, std::uint32_t b) const;
    float urgency_outside_band(std::uint32_t a, std::uint32_t b, int reasons) const;
    float urgency_for_light(std::uint32_t a, std::uint32_t b, float lines) const;
    void divide(const Corners& corners, const Urgencies& urgencies, int depth);
    void keep(const Corners& corners);
    void clip(const Corners& corners, int sides);
    float inside_by(std::uint32_t vertex, int side) const;
    std::uint32_t add_between(std::uint32_t from, std::uint32_t to, float t);

    const Lens& lens_;
    const Lights& lights_;
    LiveVertices& vertices_;
    std::vector<Piece>& pieces_;
    int reasons_;
    float lines_per_pixel_, warp_limit_, shortest_split_;
    Piece current_;
    int splits_left_ = 0;
};

}  // namespace judder
