#pragma once

#include "base/bytes.hpp"
#include "gpu/gpu.hpp"

namespace judder {

/// Everything about a GPU: VRAM, registers, both caches and any half-sent command. The size is always the same.
Bytes save_state(Gpu& gpu);

/// Throws, leaving the GPU as it was, if `state` did not come from save_state().
void restore_state(Gpu& gpu, ByteView state);

}  // namespace judder
