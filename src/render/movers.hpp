#pragma once

#include "render/vertex_stage.hpp"

namespace judder {

/// A mesh as it stands in one frame.
struct Instance {
    /// Where its triangles go in the drawing order.
    enum class Sorting : std::uint8_t { by_depth, first_in_cell, backdrop };

    const BakedMesh* mesh = nullptr;
    Affine place;  ///< To the scene's origin.
    bool moves = false;
    Origin first_origin = 0;
    Sorting sorting = Sorting::by_depth;
    bool sky = false;
    float depth_bias = 0;
};

/// Puts everything that moves where it belongs for a frame: posed meshes, billboards, the sky and shadows.
class Movers {
  public:
    /// The meshes that deform are rewritten in place.
    void update(BakedScene& scene, const Pose& pose, const View& view);

    std::span<const Instance> instances() const { return instances_; }
    /// Of all of them but the sky.
    const Box& bounds() const { return bounds_; }

  private:
    Affine deform(BakedScene& scene, const Mover& mover, const Pose& pose);
    void place_shadow(const BakedScene& scene, int caster, Instance& shadow) const;

    Deformer deformer_;
    std::vector<Instance> instances_;
    std::vector<Box> subtree_bounds_;
    Box bounds_;
};

}  // namespace judder
