#include "render/ordering_table.hpp"

#include <numeric>

namespace judder {

std::span<const std::uint32_t> OrderingTable::sort() {
    std::exclusive_scan(slot_starts_.begin(), slot_starts_.end(), slot_starts_.begin(), 0U);
    std::exclusive_scan(turn_starts_.begin(), turn_starts_.end(), turn_starts_.begin(), 0U);
    by_slot_.resize(keys_.size());
    order_.resize(keys_.size());
    for (std::uint32_t i = 0; i < keys_.size(); ++i) by_slot_[slot_starts_[Slot::get(keys_[i])]++] = i;
    for (const std::uint32_t i : by_slot_) order_[turn_starts_[Turn::get(keys_[i])]++] = i;
    return order_;
}

}  // namespace judder
