// Measurements of a baked scene that its frames rely on.
#pragma once

#include "bake/baked_scene.hpp"

namespace judder {

/// Sets the bounds and outline, from the scene as it is throughout its clip.
void measure_extent(BakedScene& scene);

/// The factor that makes physical lights, whatever their units, light the scene well.
float choose_exposure(const BakedScene& scene);

}  // namespace judder
