#pragma once

#include <algorithm>
#include <chrono>

namespace judder {

/// Learns from each batch of drawing whether the next is worth sharing between threads, and how much of it the
/// caller should keep. Only speed depends on this.
class WorkShare {
  public:
    using Clock = std::chrono::steady_clock;

    explicit WorkShare(unsigned threads = 1) : own_(whole * 3 / 4 / static_cast<int>(threads)) {}

    bool worthwhile() const { return worthwhile_; }
    /// The caller also decodes, so it takes fewer rows than a helper.
    int own_rows(int rows) const { return rows * own_ / whole; }

    /// `waited` is the part of `taken` that the caller spent waiting for its helpers.
    void learn(bool shared, std::size_t groups, Clock::duration taken, Clock::duration waited) {
        if (taken < too_short_to_tell) return;
        if (shared) own_ = std::clamp(own_ + (waited > taken / 8 ? 1 : -1), 0, whole * 3 / 4);
        double& cost = shared ? shared_cost_ : lone_cost_;
        const double latest = static_cast<double>(taken.count()) / static_cast<double>(groups);
        // A batch can be slowed by chance but not sped up, so good news is believed at once.
        cost = cost == 0 || latest < cost ? latest : (3 * cost + latest) / 4;
        const bool tries_other_way = ++batches_ % batches_between_trials < batches_in_trial;
        worthwhile_ =
            (lone_cost_ == 0 || shared_cost_ < lone_cost_) != tries_other_way && (shared || taken > shortest_shared);
    }

  private:
    static constexpr int whole = 48;
    static constexpr unsigned batches_between_trials = 64, batches_in_trial = 3;
    // Moving a batch's data between processors takes tens of microseconds.
    static constexpr std::chrono::microseconds shortest_shared{50}, too_short_to_tell{20};

    int own_;
    bool worthwhile_ = true;
    unsigned batches_ = batches_between_trials - 8;
    double shared_cost_ = 0, lone_cost_ = 0;
};

}  // namespace judder
