#include "gte/batch.hpp"

#include <cstring>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gte/batch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"
#include "gte/lanes-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace judder::HWY_NAMESPACE {

namespace {

HWY_INLINE Int3 load_three(const gte::Inputs& inputs, std::size_t at) {
    return {load_ints(inputs[0] + at), load_ints(inputs[1] + at), load_ints(inputs[2] + at)};
}

void batch_project(const gte::Projection& projection, gte::Inputs vertices, gte::Projected out, std::size_t count) {
    for (std::size_t i = 0; i < count; i += lanes32) {
        const ProjectedLanes projected = gte_project(projection, load_three(vertices, i));
        store_ints(projected.sxy, out.sxy + i);
        if (out.sz != nullptr) store_ints(projected.sz, out.sz + i);
        if (out.ir0 == nullptr) continue;
        store_ints(clamp(scale_and_offset<12>(projected.quotient, ints(projection.dqa), projection.dqb), 0, gte::unit),
                   out.ir0 + i);
    }
}

void batch_clip_normal(gte::Inputs corners, std::int32_t* mac0, std::size_t count) {
    for (std::size_t i = 0; i < count; i += lanes32) {
        const auto [a, b, c] = load_three(corners, i);
        store_ints(gte_clip_normal(a, b, c), mac0 + i);
    }
}

void batch_average_depth(std::int16_t zsf3, gte::Inputs depths, std::int32_t* otz, std::size_t count) {
    for (std::size_t i = 0; i < count; i += lanes32) {
        const auto [a, b, c] = load_three(depths, i);
        store_ints(clamp(scale_and_offset<12>(a + b + c, ints(zsf3), 0), 0, 0xFFFF), otz + i);
    }
}

void batch_light(const gte::Lighting& lighting, gte::Inputs normals, gte::Inputs background, std::int32_t* rgbc,
                 std::size_t count) {
    for (std::size_t i = 0; i < count; i += lanes32) {
        store_ints(gte_light(lighting, load_three(normals, i), load_three(background, i), load_ints(rgbc + i)),
                   rgbc + i);
    }
}

void batch_depth_cue(const gte::Vector& far_color, const std::int32_t* ir0, std::int32_t* rgbc, std::size_t count) {
    for (std::size_t i = 0; i < count; i += lanes32) {
        store_ints(gte_depth_cue(far_color, load_ints(ir0 + i), load_ints(rgbc + i)), rgbc + i);
    }
}

}  // namespace

}  // namespace judder::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace judder::gte {

Batch batch_for(SimdTarget target) {
    return {JUDDER_KERNEL(target, batch_project), JUDDER_KERNEL(target, batch_clip_normal),
            JUDDER_KERNEL(target, batch_average_depth), JUDDER_KERNEL(target, batch_light),
            JUDDER_KERNEL(target, batch_depth_cue)};
}

}  // namespace judder::gte
#endif
