#pragma once

#include <cstddef>
#include <span>

#include "gpu/gpu.hpp"

namespace judder {

/// A linked-list node's first word. psx-spx: "Linked List DMA".
struct DmaHeader {
    using Next = Field<0, 24>;
    using Count = Field<24, 8>;
    static constexpr Word end_of_list = Next::mask;
    /// Any address from here on ends the list.
    static constexpr Word first_invalid_address = 0x80'0000;
};

/// Sends the linked list at `address` to GP0, as DMA channel 2 does. Addresses wrap at the size of `ram`, as the
/// console's do. If the list loops, each node is sent once and the result is false.
bool send_linked_list(Gpu& gpu, std::span<const std::byte> ram, Word address);

}  // namespace judder
