#pragma once

#include "viewer/window.hpp"
#include "viewer/workspace.hpp"

namespace judder::viewer {

/// The frame, with the tools above it.
class PicturePanel {
  public:
    void show(Workspace& workspace);

  private:
    void show_tools(Workspace& workspace);
    /// Of the picture, enlarged as far as `room` allows.
    Size refresh(Workspace& workspace, bool debugging, vec2 room);
    void show_split(Workspace& workspace, vec2 corner, vec2 size);

    Sprite picture_, before_;
    std::tuple<int, Overlay, bool, float, float> drawn_for_{-1, {}, false, 0, 0};
    Size frame_size_, shown_size_;
    bool wants_before_ = false;
    float split_ = 0.5F;
};

}  // namespace judder::viewer
