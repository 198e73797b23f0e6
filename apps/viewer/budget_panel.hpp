#pragma once

#include "viewer/playback.hpp"

namespace judder::viewer {

/// What the frame would cost a console.
class BudgetPanel {
  public:
    void show(Playback& playback);

  private:
    std::optional<Budget> budget_;
    int revision_ = -1;
};

}  // namespace judder::viewer
