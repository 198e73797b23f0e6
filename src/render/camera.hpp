#pragma once

#include "bake/baked_scene.hpp"
#include "render/source.hpp"
#include "scene/pose.hpp"

namespace judder {

/// Decides where a scene is seen from: the settings' camera, one of the file's, or one that frames the model.
class CameraChoice {
  public:
    /// Throws if the settings name a camera that the scene does not have.
    explicit CameraChoice(const BakedScene& scene);

    View at(const Pose& pose, double turn) const;

  private:
    View framing() const;
    View of_node(const Pose& pose) const;

    const BakedScene& scene_;
    int node_ = none;
    View fixed_;
    dvec3 pivot_{0};
};

/// The camera's motion for a turntable, on which the model seems to turn anticlockwise from above.
dmat3 turntable_rotation(double turn);

}  // namespace judder
