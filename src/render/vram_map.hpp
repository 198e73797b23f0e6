#pragma once

#include "bake/baked_scene.hpp"

namespace judder {

/// VRAM with each of the scene's textures in its own colours, and its frame buffers and textures outlined. It is
/// twice as wide and high as VRAM, so that an 8-bit texel is a pixel wide. `scene` may be null.
Image draw_vram_map(const Vram& vram, const BakedScene* scene, bool outlined = true);

}  // namespace judder
