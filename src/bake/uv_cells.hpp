// Between a model's texture coordinates, which go anywhere, and patches, which end at 256 texels.
#pragma once

#include "bake/soup.hpp"
#include "bake/texture_job.hpp"

namespace judder {

/// Adds a triangle to what is known of its texture's use. `scale` takes the soup's lengths to the world's.
void survey(const Soup& soup, const Face& triangle, double scale, TextureJob& job);

/// Appends the triangle to `pieces` with texel coordinates, cut wherever it would leave a patch. Each piece's paint is
/// advanced by the number of its block.
void cut_to_patches(Soup& soup, const Face& triangle, const TextureJob& job, std::vector<Face>& pieces);

/// The triangle with coordinates for the relaxed pipeline, which wraps by itself.
Face map_to_fine_texture(Soup& soup, const Face& triangle, const TextureJob& job);

}  // namespace judder
