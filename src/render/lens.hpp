#pragma once

#include "bake/baked_scene.hpp"
#include "gte/batch.hpp"
#include "render/source.hpp"

namespace judder {

/// The sides of the view that a point is beyond.
enum Outside : std::int32_t {
    // The screen's edges. A triangle with all its corners beyond one of these, or the next two, is not drawn.
    off_left = 1,
    off_right = 2,
    off_top = 4,
    off_bottom = 8,
    too_far = 16,
    too_near = 32,
    // The guard band, which with the near plane is what triangles are clipped to.
    band_left = 64,
    band_right = 128,
    band_top = 256,
    band_bottom = 512,
    // The halves of a frame that is taller than a polygon may be.
    upper_half = 1024,
    lower_half = 2048,

    unseen = off_left | off_right | off_top | off_bottom | too_far | too_near,
    needs_clipping = too_near | band_left | band_right | band_top | band_bottom,
    both_halves = upper_half | lower_half,
};

/// A view's projection for one frame. Positions are measured from the camera.
struct Lens {
    vec3 eye{0};  ///< From the scene's origin.
    mat3 axes{1};
    /// Pixels right and down from the centre (times depth, in perspective), and depth.
    std::array<vec3, 3> rows;
    bool orthographic = false;
    vec2 centre{0}, band{0};  ///< Half the frame, and half the guard band.
    bool tall = false;
    float near = 0, far = 0;
    float least_depth = 0, most_depth = 0;  ///< Of anything in the scene, or near enough for sorting.
    float line_scale = 1;                   ///< The frame's height over 240.
    float focal = 1;                        ///< In rows.

    /// Whole-pixel vertices in perspective come from the GTE.
    std::optional<gte::Projection> gte;
    float snap = 1;
    vec2 snap_cell{1};

    static Lens of(const View& view, const BakedScene& scene, const Box& bounds);

    vec3 project(const vec3& position) const {
        return {glm::dot(rows[0], position), glm::dot(rows[1], position), glm::dot(rows[2], position)};
    }
    float divisor(float depth) const { return orthographic ? 1 : depth; }

    /// For a projected point.
    std::int32_t outside(const vec3& at) const {
        const float w = divisor(at.z);
        const auto when = [](bool beyond, Outside side) { return beyond ? side : 0; };
        const vec2 edge = (centre + margin) * w, limit = band * w;
        return when(at.x < -edge.x, off_left) | when(at.x > edge.x, off_right) | when(at.y < -edge.y, off_top) |
               when(at.y > edge.y, off_bottom) | when(at.z > far, too_far) | when(at.z < near, too_near) |
               when(at.x < -limit.x, band_left) | when(at.x > limit.x, band_right) | when(at.y < -limit.y, band_top) |
               when(at.y > limit.y, band_bottom) | when(tall && at.y < 0, upper_half) |
               when(tall && at.y > 0, lower_half);
    }
    bool sees(const Box& box) const;

    /// Snapping can bring a vertex this far onto the screen.
    vec2 margin{1};
};

}  // namespace judder
