#pragma once

#include "doom/level.hpp"
#include "scene/scene.hpp"

namespace judder::doom {

/// The level as ordinary polygons, at its first moment, with things as billboards that show their fronts.
Scene scene_of(const Level& level);

}  // namespace judder::doom
