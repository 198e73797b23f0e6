#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "base/bits.hpp"

namespace judder {

/// Sorts polygons by two counting passes: by their cell's turn in the sorting tree, then by slot. Equal keys keep
/// the order in which they were added.
class OrderingTable {
  public:
    using Slot = LowHalf;
    using Turn = HighHalf;

    /// Slots are spread evenly over the logarithm of depth, which a float's bits follow closely enough.
    void start(int slots, std::size_t turns, float least_depth, float most_depth) {
        keys_.clear();
        // A dividing plane's faces use slots for their layers instead.
        slot_starts_.assign(std::max(slots, 256), 0);
        turn_starts_.assign(turns, 0);
        last_slot_ = slots - 1;
        least_bits_ = std::bit_cast<std::int32_t>(least_depth);
        slots_per_bit_ =
            static_cast<float>(slots) / static_cast<float>(std::bit_cast<std::int32_t>(most_depth) - least_bits_ + 1);
    }

    /// 0 is the farthest.
    int slot_of(float depth) const {
        const auto steps = static_cast<float>(std::max(std::bit_cast<std::int32_t>(depth), least_bits_) - least_bits_);
        return last_slot_ - static_cast<int>(std::min(steps * slots_per_bit_, static_cast<float>(last_slot_)));
    }
    int last_slot() const { return last_slot_; }

    void add(Word key) {
        keys_.push_back(key);
        ++slot_starts_[Slot::get(key)];
        ++turn_starts_[Turn::get(key)];
    }
    std::size_t count_in_first_turn() const { return turn_starts_[0]; }

    /// The polygons' numbers, in drawing order. Call it once for each start().
    std::span<const std::uint32_t> sort();

  private:
    std::vector<Word> keys_;
    std::vector<std::uint32_t> slot_starts_, turn_starts_, by_slot_, order_;
    int last_slot_ = 0;
    std::int32_t least_bits_ = 0;
    float slots_per_bit_ = 0;
};

}  // namespace judder
