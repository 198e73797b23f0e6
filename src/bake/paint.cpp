#include "bake/paint.hpp"

namespace judder {

namespace {

// Faster than std::floor where the instruction set has no rounding. Coordinates are kept within an int's range.
int whole(float value) {
    const auto truncated = static_cast<int>(value);
    return truncated - (static_cast<float>(truncated) > value ? 1 : 0);
}

}  // namespace

TexelRange TexelRange::of(const CornerUvs& uvs) {
    constexpr float slack = 1.0F / 32;
    const vec2 first = glm::min(glm::min(uvs[0], uvs[1]), uvs[2]), last = glm::max(glm::max(uvs[0], uvs[1]), uvs[2]);
    const vec2 middle = (first + last) / 2.0F;
    return {glm::min(first + slack, middle), glm::max(last - slack, middle)};
}

Sampling sample(const PlacedTexture& texture, const CornerUvs& uvs, const TexelRange& range) {
    std::array<std::array<int, 3>, 2> texels{};
    for (int i = 0; i < 3; ++i) {
        const vec2 inside = glm::clamp(uvs[i], range.first, range.last);
        texels[0][i] = whole(inside.x);
        texels[1][i] = whole(inside.y);
    }
    const Patch& full = texture.levels[0];
    for (std::uint8_t level = 0;; ++level) {
        const Patch& patch = texture.levels[level];
        const bool last_chance = level + 1 == texture.level_count;
        std::array<std::array<int, 3>, 2> placed{};
        bool fits = true;
        for (int axis = 0; axis < 2; ++axis) {
            const int side = axis == 0 ? patch.width : patch.height;
            const int full_side = axis == 0 ? full.width : full.height;
            auto& [a, b, c] = placed[axis] = texels[axis];
            if (!texture.repeats[axis]) {
                const int corner = axis == 0 ? patch.corner.u : patch.corner.v;
                for (int& texel : placed[axis]) texel = corner + std::clamp(texel, 0, full_side - 1);
                continue;
            }
            const int shrink =
                std::countr_zero(static_cast<unsigned>(full_side)) - std::countr_zero(static_cast<unsigned>(side));
            const int start = std::min({a, b, c}) >> shrink & -side;
            for (int& texel : placed[axis]) texel = (texel >> shrink) - start;
            const int end = std::max({a, b, c});
            if (end < TexturePage::side) continue;
            fits = false;
            // With over thirty repeats in a few pixels, nobody can count them.
            if (last_chance) {
                for (int& texel : placed[axis]) texel = static_cast<int>(texel * 255LL / end);
            }
        }
        if (!fits && !last_chance) continue;
        const auto corner = [&](int i) { return TexCoord::of(placed[0][i], placed[1][i]); };
        return {{corner(0), corner(1), corner(2)}, level};
    }
}

}  // namespace judder
