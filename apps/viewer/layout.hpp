#pragma once

#include "viewer/budget_panel.hpp"
#include "viewer/command_panel.hpp"
#include "viewer/picture_panel.hpp"
#include "viewer/settings_panel.hpp"
#include "viewer/vram_panel.hpp"

namespace judder::viewer {

/// Everything under the menu bar: the picture, the tabs beside it, and the timeline and messages below.
class Layout {
  public:
    void show(Workspace& workspace);

  private:
    void show_tabs(Workspace& workspace);

    PicturePanel picture_;
    SettingsPanel settings_;
    CommandPanel commands_;
    VramPanel vram_;
    BudgetPanel budget_;
};

}  // namespace judder::viewer
