#pragma once

#include <string_view>
#include <vector>

namespace judder {

/// An instruction set that the kernels are compiled for. All give the same results.
enum class SimdTarget { scalar, sse4, avx2, avx512, neon };

std::string_view name_of(SimdTarget target);

/// The targets that this processor can run, slowest first.
std::vector<SimdTarget> supported_simd_targets();

/// The fastest supported target, or the supported one that the JUDDER_SIMD environment variable names.
SimdTarget default_simd_target();

}  // namespace judder

/// The address of one target's build of a function, in a file that includes hwy/foreach_target.h. Highway's own
/// dispatcher is not used, because it keeps its choice in a global of its shared library.
#define JUDDER_KERNEL(target, function)                                                      \
    (std::array<decltype(HWY_CHOOSE_FALLBACK(function)), 5>{                                 \
        HWY_CHOOSE_FALLBACK(function), HWY_CHOOSE_SSE4(function), HWY_CHOOSE_AVX2(function), \
        HWY_CHOOSE_AVX3(function), HWY_CHOOSE_NEON(function)}[static_cast<std::size_t>(target)])
