// GTE operations on whole meshes. Each gives the numbers that Gte gives with sf = 1, but no flags.
// Arrays hold one value a vertex or triangle, and must have room for `count` rounded up to batch_padding.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/simd_target.hpp"

namespace judder::gte {

constexpr std::size_t batch_padding = 16;

/// 1.0 in a matrix, a normal, a light colour and IR0.
constexpr int unit = 0x1000;

using Matrix = std::array<std::array<std::int16_t, 3>, 3>;
using Vector = std::array<std::int32_t, 3>;
/// X, Y and Z, or red, green and blue.
using Inputs = std::array<const std::int32_t*, 3>;

/// The control registers that RTPS reads.
struct Projection {
    Matrix rotation{};
    Vector translation{};
    std::int32_t ofx = 0, ofy = 0;
    std::uint16_t h = 0;
    std::int16_t dqa = 0;
    std::int32_t dqb = 0;
};

struct Projected {
    std::int32_t* sxy = nullptr;
    std::int32_t* sz = nullptr;   ///< May be null.
    std::int32_t* ir0 = nullptr;  ///< May be null.
};

/// The control registers that NCCS reads, but for the background colour.
struct Lighting {
    Matrix directions{};  ///< One light a row.
    Matrix colors{};      ///< One light a column.
};

struct Batch {
    /// RTPS with lm = 0. Coordinates are 16-bit.
    void (*project)(const Projection& projection, Inputs vertices, Projected out, std::size_t count);
    /// NCLIP, from three SXY words.
    void (*clip_normal)(Inputs corners, std::int32_t* mac0, std::size_t count);
    /// AVSZ3, from three SZ values.
    void (*average_depth)(std::int16_t zsf3, Inputs depths, std::int32_t* otz, std::size_t count);
    /// NCCS with lm = 1, in place on RGBC words. Each vertex has its own background colour, as if BK were set for it.
    void (*light)(const Lighting& lighting, Inputs normals, Inputs background, std::int32_t* rgbc, std::size_t count);
    /// DPCS with lm = 0, in place on RGBC words. IR0 is 0..1000h, and the far colour 0..FFFh.
    void (*depth_cue)(const Vector& far_color, const std::int32_t* ir0, std::int32_t* rgbc, std::size_t count);
};

Batch batch_for(SimdTarget target);

}  // namespace judder::gte
