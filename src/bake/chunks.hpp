#pragma once

#include "bake/baked_scene.hpp"
#include "bake/soup.hpp"

namespace judder {

struct ChunkOptions {
    bool relaxed = false;
    bool moves = false;
    bool deforms = false;  ///< Its triangles must keep their own vertices.
};

/// Welds a soup and groups its faces into chunks.
BakedMesh make_chunks(Soup soup, std::span<const Paint> paints, const ChunkOptions& options);

}  // namespace judder
