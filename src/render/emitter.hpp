#pragma once

#include "render/ordering_table.hpp"
#include "render/splitter.hpp"

namespace judder {

/// A chunk's visible pieces, with their vertices projected and shaded.
struct ShadedChunk {
    const Paint& paint;
    std::uint32_t paint_index;
    const LiveVertices& vertices;
    std::span<const BakedTriangle> triangles;
    std::span<const Piece> pieces;
    bool mirrored;
    Origin first_origin;

    bool shows_back(const Piece& piece) const { return piece.clockwise != mirrored && !paint.lines; }

    /// The corners' colours, which flat shading makes equal.
    [[gnu::always_inline]] std::array<Color, 3> colors_of(const Piece& piece) const {
        const std::vector<std::int32_t>& shaded = vertices.shaded[shows_back(piece) ? 1 : 0];
        const auto corner = [&](int i) { return Color::from_word(shaded[piece.corners[i]]); };
        const Color a = corner(0), b = corner(1), c = corner(2);
        if (!paint.flat) return {a, b, c};
        const Color mean = Color::of((a.r + b.r + c.r) / 3, (a.g + b.g + c.g) / 3, (a.b + b.b + c.b) / 3);
        return {mean, mean, mean};
    }
    std::array<int, 3> fog_of(const Piece& piece) const {
        const int a = vertices.fog[piece.corners[0]], b = vertices.fog[piece.corners[1]],
                  c = vertices.fog[piece.corners[2]];
        const int mean = (a + b + c) / 3;
        return paint.flat ? std::array{mean, mean, mean} : std::array{a, b, c};
    }

    /// Calls `visit(from, to)` with the numbers of the corners at the ends of each line to draw.
    template <class Visit>
    void for_each_edge(const Piece& piece, const Visit& visit) const {
        for (int from = 0; from < 3; ++from) {
            const int to = (from + 1) % 3;
            // A line is stored as a triangle with two corners together, and needs drawing once.
            if (!paint.lines || from == 0 || (!piece.whole && from == 1)) visit(from, to);
        }
    }
};

/// The last stage of geometry, which differs between the two pixel pipelines.
class Emitter {
  public:
    Emitter() = default;
    Emitter(const Emitter&) = delete;
    Emitter& operator=(const Emitter&) = delete;
    virtual ~Emitter() = default;

    /// The colour that the GTE's depth cue should take a paint's vertices to, if any.
    virtual std::optional<Color> fade_toward(const Paint& paint) const = 0;

    virtual void start(const Lens& lens) = 0;
    virtual void add(const ShadedChunk& chunk, OrderingTable& table) = 0;
    virtual void finish(OrderingTable& table, const Shot& shot, Color background, Frame& frame) = 0;
};

std::unique_ptr<Emitter> make_console_emitter(const BakedScene& scene);
std::unique_ptr<Emitter> make_fine_emitter(const BakedScene& scene);

}  // namespace judder
