// Positions snap to whole pixels, so two triangles meet without a crack only if they share both ends of their edge.
#pragma once

#include "bake/soup.hpp"

namespace judder {

struct Welded {
    /// For each vertex, a number that it shares with those at the same place.
    std::vector<std::uint32_t> points;
    std::size_t point_count = 0;
    /// For each surface: whether it encloses a volume and faces outwards.
    std::vector<bool> solid;
};

/// Moves vertices that nearly coincide to one place. If `mend`, it also splits each triangle that has another's corner
/// on one of its edges. The faces must be triangles.
Welded weld(Soup& soup, bool mend);

}  // namespace judder
