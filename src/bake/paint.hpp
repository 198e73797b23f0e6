#pragma once

#include "scene/settings.hpp"

namespace judder {

/// Up to 256x256 texels in one page of VRAM.
struct Patch {
    TexturePage page;
    SetTextureWindow window;
    TexCoord corner;
    std::uint16_t width = 0, height = 0;
};

/// Steps from clear to thick in palette fog.
constexpr int fog_palette_count = 16;

/// A texture, or a page-sized block of one, in VRAM.
struct PlacedTexture {
    /// A tile that repeats by the texture window also has copies at half the size, down to 8x8. They are for distant
    /// triangles, across which it repeats more often than eight-bit coordinates could follow.
    std::array<Patch, 5> levels{};
    std::uint8_t level_count = 1;
    std::array<bool, 2> repeats{};
    Clut clut;
    Clut silhouette;  ///< All white but for the holes, for fog on cut-outs.
    std::array<Clut, fog_palette_count> fog_cluts{};
    bool has_holes = false;
};

/// How some triangles are drawn: a material, its settings and its place in VRAM.
struct Paint {
    int material = 0;
    bool textured = false, raw = false, lit = true, flat = false, overbright = true;
    bool double_sided = false, wireframe = false, lines = false, chrome = false, dithered = true;
    std::optional<Blend> blend;
    SetMask mask;
    Fog fog = Fog::off;
    Color glow;  ///< Added to the lit colour.
    float depth_bias = 0;

    PlacedTexture texture;
    vec2 extent{1};  ///< The whole texture's sides, in the units of the vertices' U and V.
    vec2 scroll{0};  ///< In repeats a second.
    Size flipbook{1, 1};
    float flipbook_fps = 0;

    // For the relaxed pipeline.
    int fine_texture = -1;
    Filter filter = Filter::nearest;
    bool mipmaps = false;
    float affine = 1, affine_floor = 1, alpha = 1, least_alpha = 0;
    bool true_alpha = false;

    bool moves_texture() const { return textured && (chrome || scroll != vec2(0) || flipbook.area() > 1); }
};

/// A triangle's texture coordinates as the GPU takes them.
struct Sampling {
    std::array<TexCoord, 3> uvs{};
    std::uint8_t level = 0;
};

using CornerUvs = std::array<vec2, 3>;

/// The texels that a triangle covers. One whose edge lies on a texel's border does not reach that texel.
struct TexelRange {
    vec2 first, last;

    static TexelRange of(const CornerUvs& uvs);
};

/// `range` is that of the triangle, or of the larger one that it was split from.
Sampling sample(const PlacedTexture& texture, const CornerUvs& uvs, const TexelRange& range);

}  // namespace judder
