#include "inspect/rewinder.hpp"

#include "gpu/saved_state.hpp"

namespace judder {

namespace {

// A state is a megabyte.
constexpr int most_states = 32, least_spacing = 1024;

}  // namespace

Rewinder::Rewinder(const DrawList& list, const Bytes& start)
    : entries_(list.entries()),
      spacing_(std::max(static_cast<int>(entries_.size()) / most_states, least_spacing)),
      states_{start} {
    restore_state(gpu_, start);
}

Gpu& Rewinder::at(int done) {
    const int nearest = std::min(done / spacing_, static_cast<int>(states_.size()) - 1);
    if (done < done_ || nearest * spacing_ > done_) {
        restore_state(gpu_, states_[nearest]);
        done_ = nearest * spacing_;
    }
    DrawList part;
    while (done_ < done) {
        const int next_state = static_cast<int>(states_.size()) * spacing_;
        part.clear();
        for (; done_ < std::min(done, next_state); ++done_)
            std::visit([&](const auto& command) { part.add(command); }, entries_[done_].command);
        gpu_.draw(part);
        if (done_ == next_state) states_.push_back(save_state(gpu_));
    }
    return gpu_;
}

}  // namespace judder
