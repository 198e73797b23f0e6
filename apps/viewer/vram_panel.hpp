#pragma once

#include "viewer/window.hpp"
#include "viewer/workspace.hpp"

namespace judder::viewer {

/// VRAM in place of the picture, and its controls at the side.
class VramPanel {
  public:
    void show_memory(Workspace& workspace);
    void show_controls(Workspace& workspace);

  private:
    void show_marks(Playback& playback, vec2 corner) const;

    Sprite image_;
    int bits_ = 0;  ///< 0 shows each of a scene's textures in its own colours.
    std::array<int, 2> clut_{};
    bool marks_ = true;
    std::tuple<int, int, std::array<int, 2>> drawn_for_{-1, 0, {}};
    vec2 centre_{vram_size.width / 2, vram_size.height / 2};
    float zoom_ = 0;  ///< Window pixels for each halfword. 0 fits all of VRAM.
};

}  // namespace judder::viewer
