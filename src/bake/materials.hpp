#pragma once

#include <map>

#include "bake/texture_job.hpp"
#include "scene/scene.hpp"
#include "scene/settings_table.hpp"

namespace judder {

/// A material as one kind of surface uses it, before its texture has a place.
struct Finish {
    Paint paint;
    int texture_job = none;
    vec3 color{1};  ///< Linear; multiplies the vertex colours.
    vec3 gain{1};   ///< Takes that product, once gamma-encoded, to the GPU's 0..255.
    bool invisible = false;
};

/// Turns materials and settings into finishes, and collects the textures that they need.
class Finishes {
  public:
    Finishes(const Scene& scene, const SettingLayers& layers, bool relaxed);

    /// The index in `all` for a surface on a node.
    std::uint32_t find(const Surface& surface, const Node& node);

    std::vector<Finish> all;
    std::vector<TextureJob> texture_jobs;

  private:
    struct Key {
        int material;
        bool lines, backdrop;
        float depth_bias, vertex_alpha;

        auto operator<=>(const Key&) const = default;
    };

    Finish make(const Key& key);
    AlphaRule choose_blend(const Material& material, const Settings& settings, float alpha, Finish& finish);
    int request_texture(const TextureRequest& request);

    const Scene& scene_;
    const SettingLayers& layers_;
    bool relaxed_;
    std::map<Key, std::uint32_t> known_;
    std::map<int, bool> cutouts_;
};

}  // namespace judder
