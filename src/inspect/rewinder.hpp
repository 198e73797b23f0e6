#pragma once

#include "base/bytes.hpp"
#include "gpu/gpu.hpp"

namespace judder {

/// A GPU that can stand at any point of a list. It keeps states along the way, so that going back is quick.
class Rewinder {
  public:
    /// The list must outlive it.
    Rewinder(const DrawList& list, const Bytes& start);

    /// With the first `done` commands run.
    Gpu& at(int done);

  private:
    std::span<const DrawList::Entry> entries_;
    int spacing_, done_ = 0;
    std::vector<Bytes> states_;
    Gpu gpu_;
};

}  // namespace judder
