#pragma once

#include "scene/scene.hpp"

namespace judder {

struct PathKey {
    double time = 0;
    dvec3 position{0};
    std::optional<dvec3> target;    ///< Points the node's -Z here, as a camera or a light needs.
    std::optional<dvec3> rotation;  ///< Degrees about X, then Y, then Z.
};

dquat rotation_from_degrees(const dvec3& degrees);
/// Points -Z along `direction`, keeping +Y up.
dquat rotation_toward(const dvec3& direction);

/// Adds channels that take a node smoothly through keys in order of time. A path that ends where it starts is a
/// smooth loop. With `face_ahead`, keys with no target or rotation point the node's +Z the way that it is going.
void add_path(Clip& clip, int node, const std::vector<PathKey>& keys, bool face_ahead);

}  // namespace judder
