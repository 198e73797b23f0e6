#pragma once

#include "viewer/workspace.hpp"

namespace judder::viewer {

/// A widget for every row of the settings table.
class SettingsPanel {
  public:
    void show(Workspace& workspace);

  private:
    std::string filter_;
};

}  // namespace judder::viewer
