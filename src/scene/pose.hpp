#pragma once

#include "scene/scene.hpp"

namespace judder {

/// Where every node is at one moment. Posing again reuses its memory.
class Pose {
  public:
    /// `clip` may be null. Time past its end starts it again.
    void set(const Rig& rig, const Clip* clip, double time);

    const dmat4& world(int node) const { return world_[node]; }
    const std::vector<float>& morph_weights(int node) const { return weights_[node]; }

  private:
    void apply(const Channel& channel, double time);

    std::vector<Transform> local_;
    std::vector<dmat4> world_;
    std::vector<std::vector<float>> weights_;
    std::vector<bool> animated_;
};

/// Which nodes can be somewhere else in another frame.
std::vector<bool> moving_nodes(const Rig& rig, const Clip* clip);

/// A surface's vertices after morphing and skinning.
class Deformer {
  public:
    /// The results are in the space that `to_world()` then takes to the world: the node's own unless it has a skin.
    void deform(const Surface& surface, const Rig& rig, const Pose& pose, int node);

    const dmat4& to_world() const { return to_world_; }
    std::vector<vec3> positions, normals;

  private:
    void morph(const Surface& surface, const std::vector<float>& weights);
    void skin(const Surface& surface, const Skin& skin, const Pose& pose);

    dmat4 to_world_{1};
    std::vector<glm::mat4> joints_;
};

/// The surface with vertices of its own for each triangle and no normals, so that it shades flat.
Surface faceted(const Surface& surface);

}  // namespace judder
