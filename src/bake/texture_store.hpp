#pragma once

#include "bake/baked_scene.hpp"
#include "bake/texture_job.hpp"

namespace judder {

struct StoredTexture {
    TextureReport report;
    std::vector<VramBlock> vram;  ///< For the console's pipeline.
    FineTexture fine;             ///< For the relaxed one.
    bool has_holes = false;
};

struct StoreOptions {
    bool relaxed = false;
    bool vram_limit = true;
    bool mask_in_use = false;
    Color fog_color;
};

/// Makes the pixels that a planned texture needs.
StoredTexture store_texture(const TextureJob& job, const StoreOptions& options);

}  // namespace judder
