#pragma once

#include "render/lights.hpp"

namespace judder {

/// A chunk's vertices on their way to the screen, and after them those made by splitting and clipping.
/// Positions are from the camera, and normals are in world space.
struct LiveVertices : BakedVertices {
    std::size_t count = 0;

    std::array<std::vector<float>, 3> projected;  ///< See Lens::rows.
    std::vector<std::int32_t> outside;
    std::vector<float> x, y;                  ///< On screen, for those that need no clipping.
    std::vector<float> snapped_x, snapped_y;  ///< Where they are drawn.
    std::vector<std::int32_t> sxy;            ///< The same as a GP0 word, if snapping is to whole pixels.

    std::array<std::vector<std::int32_t>, 2> shaded;  ///< The colour of the front and of the back.
    std::vector<std::int32_t> fog;                    ///< 0..1000h.
    std::array<std::vector<std::int32_t>, 6> gte_inputs;

    /// Makes room for this many, and a vector more.
    void reserve(std::size_t wanted) {
        if (wanted + gte::batch_padding > x.size()) [[unlikely]]
            grow(wanted);
    }
    vec3 projection_of(std::size_t i) const { return {projected[0][i], projected[1][i], projected[2][i]}; }

  private:
    void grow(std::size_t wanted);
};

/// How a mesh stands in the frame.
struct Placement {
    Affine to_camera;
    std::optional<mat3> normals;  ///< None if positions only shift and normals are already unit vectors.
    bool mirrored = false;
    float scale = 1;
};

/// What shading a chunk needs to know.
struct ShadingInputs {
    const Paint& paint;
    const Lens& lens;
    const Lights& lights;
    std::span<const Lamp* const> lamps;
    bool backs;                        ///< Some triangle is seen from behind.
    std::optional<Color> fade_toward;  ///< Where the depth cue takes colours, if it is used.
};

struct VertexKernels {
    gte::Batch gte;
    /// Replaces the live vertices with a chunk's.
    void (*load)(const BakedVertices& baked, const Chunk& chunk, const Placement& placement, vec2 uv_shift,
                 LiveVertices& live);
    /// Finds the screen positions of the vertices from `first` on.
    void (*project)(const gte::Batch& gte, const Lens& lens, std::size_t first, LiveVertices& live);
    /// Lights and fogs all of them.
    void (*shade)(const gte::Batch& gte, const ShadingInputs& inputs, LiveVertices& live);
};

VertexKernels vertex_kernels(SimdTarget target);

}  // namespace judder
