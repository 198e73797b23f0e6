#pragma once

#include "viewer/window.hpp"
#include "viewer/workspace.hpp"

namespace judder::viewer {

/// The frame's commands, and the current one in full.
class CommandPanel {
  public:
    void show(Workspace& workspace);

  private:
    void show_list(Playback& playback);
    void show_texture(Playback& playback, int command);

    Sprite texture_;
    int texture_revision_ = -1;
    std::optional<int> scrolled_to_;
};

/// Left, Right, Home and End, whichever tab is open.
void step_by_keys(Playback& playback);

/// Every command that touched the picked pixel.
void show_pixel_history(Workspace& workspace);

}  // namespace judder::viewer
