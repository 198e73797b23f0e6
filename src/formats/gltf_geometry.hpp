// glTF's accessors and primitives as plain arrays.
#pragma once

#include "formats/gltf_file.hpp"

namespace judder {

/// An accessor's values with `width` numbers each. Missing components are 0, but a missing fourth is 1.
std::vector<float> read_floats(GltfFile& file, int accessor, int width);

template <class Vector>
std::vector<Vector> as_vectors(const std::vector<float>& floats) {
    const ByteView bytes = std::as_bytes(std::span(floats));
    return ByteReader(bytes).read_array<Vector>(bytes.size() / sizeof(Vector));
}

/// Everything but the material, with the texture coordinates of set number `uv_set`.
Surface read_primitive(GltfFile& file, const tinygltf::Primitive& primitive, int uv_set);

}  // namespace judder
