#pragma once

#include "formats/gltf_file.hpp"

namespace judder {

/// One of our materials, and where its texture coordinates come from.
struct MaterialLayer {
    int material = none;
    int uv_set = 0;
    mat3 uv_transform{1};
};

/// Converts materials as primitives ask for them, so that unused images are never decoded.
class GltfMaterials {
  public:
    GltfMaterials(GltfFile& file, Scene& scene) : file_(file), scene_(scene) {}

    /// The surface, and then its glow if it has an emissive texture of its own.
    const std::vector<MaterialLayer>& layers_of(int index);

    std::vector<EncodedTexture> textures;

  private:
    struct TextureUse {
        int index = none, uv_set = 0;
        tinygltf::Value transform;
    };

    std::vector<MaterialLayer> convert(const tinygltf::Material& source, int index);
    int image_of(const TextureUse& use) const;
    MaterialLayer add(Material material, const TextureUse& use);

    GltfFile& file_;
    Scene& scene_;
    std::map<int, std::vector<MaterialLayer>> layers_;
    std::map<int, int> texture_of_image_;
};

}  // namespace judder
