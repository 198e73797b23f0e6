#include "formats/gltf_materials.hpp"

#include <fmt/format.h>

namespace judder {

namespace {

template <class Vector>
Vector vector_or(const std::vector<double>& numbers, Vector vector) {
    for (int i = 0; i < std::min<int>(Vector::length(), static_cast<int>(numbers.size())); ++i)
        vector[i] = static_cast<float>(numbers[i]);
    return vector;
}

template <class Vector>
Vector vector_or(const tinygltf::Value& array, Vector vector) {
    for (int i = 0; i < std::min<int>(Vector::length(), static_cast<int>(array.ArrayLen())); ++i)
        vector[i] = static_cast<float>(number_or(array.Get(i), vector[i]));
    return vector;
}

int index_or(const tinygltf::Value& value, int fallback) {
    return value.IsInt() ? value.GetNumberAsInt() : fallback;
}

Wrap wrap_of(int mode) {
    return mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE     ? Wrap::clamp
           : mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror
                                                           : Wrap::repeat;
}

/// KHR_texture_transform: scale, then turn anticlockwise, then move.
mat3 matrix_of(const tinygltf::Value& transform) {
    const vec2 offset = vector_or(member(transform, "offset"), vec2(0)),
               scale = vector_or(member(transform, "scale"), vec2(1));
    const double angle = number_or(member(transform, "rotation"), 0);
    return {vec3(std::cos(angle), -std::sin(angle), 0) * scale.x, vec3(std::sin(angle), std::cos(angle), 0) * scale.y,
            vec3(offset, 1)};
}

}  // namespace

int GltfMaterials::image_of(const TextureUse& use) const {
    if (use.index == none) return none;
    const tinygltf::Texture& texture = entry(file_.model().textures, use.index, "a texture");
    return texture.source != none ? texture.source
                                  : index_or(member(extension(texture.extensions, "EXT_texture_webp"), "source"), none);
}

MaterialLayer GltfMaterials::add(Material material, const TextureUse& use) {
    if (const int image = image_of(use); image != none) {
        const auto [place, is_new] = texture_of_image_.try_emplace(image, static_cast<int>(textures.size()));
        if (is_new) textures.push_back(file_.image(image));
        material.texture = place->second;
        if (const int index = file_.model().textures[use.index].sampler; index != none) {
            const tinygltf::Sampler& sampler = entry(file_.model().samplers, index, "a sampler");
            material.wrap = {wrap_of(sampler.wrapS), wrap_of(sampler.wrapT)};
        }
    }
    return {add_to(scene_.materials, std::move(material)), index_or(member(use.transform, "texCoord"), use.uv_set),
            matrix_of(use.transform)};
}

std::vector<MaterialLayer> GltfMaterials::convert(const tinygltf::Material& source, int index) {
    const auto use_of = [](const tinygltf::TextureInfo& info) {
        return TextureUse{info.index, info.texCoord, extension(info.extensions, "KHR_texture_transform")};
    };
    const auto from_extension = [&](const char* name, const char* key) -> const tinygltf::Value& {
        return member(extension(source.extensions, name), key);
    };

    Material material{.name = !source.name.empty() ? source.name
                              : index == none      ? "default"
                                                   : fmt::format("material {}", index),
                      .color = vector_or(source.pbrMetallicRoughness.baseColorFactor, vec4(1)),
                      .alpha = source.alphaMode == "MASK"    ? Material::Alpha::mask
                               : source.alphaMode == "BLEND" ? Material::Alpha::blend
                                                             : Material::Alpha::opaque,
                      .alpha_cutoff = static_cast<float>(source.alphaCutoff),
                      .double_sided = source.doubleSided,
                      .unlit = source.extensions.contains("KHR_materials_unlit")};
    TextureUse base = use_of(source.pbrMetallicRoughness.baseColorTexture);
    if (const char* glossy = "KHR_materials_pbrSpecularGlossiness"; source.extensions.contains(glossy)) {
        const tinygltf::Value& diffuse = from_extension(glossy, "diffuseTexture");
        base = {index_or(member(diffuse, "index"), none), index_or(member(diffuse, "texCoord"), 0),
                member(member(diffuse, "extensions"), "KHR_texture_transform")};
        material.color = vector_or(from_extension(glossy, "diffuseFactor"), vec4(1));
        // A metal has all its colour in its reflection.
        if (largest_of(material.color) == 0)
            material.color = {vector_or(from_extension(glossy, "specularFactor"), vec3(1)), material.color.a};
    }
    if (const double transmission = number_or(from_extension("KHR_materials_transmission", "transmissionFactor"), 0);
        transmission > 0.2) {
        if (material.alpha == Material::Alpha::opaque) material.color.a = 1;
        material.alpha = Material::Alpha::blend;
        material.color.a *= static_cast<float>(1 - 0.7 * transmission);
    }

    const auto strength =
        static_cast<float>(number_or(from_extension("KHR_materials_emissive_strength", "emissiveStrength"), 1));
    const vec3 emissive =
        material.unlit ? vec3(0) : glm::min(vector_or(source.emissiveFactor, vec3(0)) * strength, 1.0F);
    const TextureUse glow = use_of(source.emissiveTexture);
    if (image_of(glow) == none || image_of(glow) == image_of(base) || emissive == vec3(0)) {
        material.emissive = emissive;
        return {add(material, base)};
    }
    Material glowing{
        .name = material.name, .color = {emissive, 1}, .double_sided = material.double_sided, .unlit = true};
    if (largest_of(material.color) == 0 && material.alpha == Material::Alpha::opaque) return {add(glowing, glow)};
    glowing.glow = true;
    return {add(material, base), add(glowing, glow)};
}

const std::vector<MaterialLayer>& GltfMaterials::layers_of(int index) {
    if (!layers_.contains(index))
        layers_[index] =
            convert(index == none ? tinygltf::Material() : entry(file_.model().materials, index, "a material"), index);
    return layers_[index];
}

}  // namespace judder
