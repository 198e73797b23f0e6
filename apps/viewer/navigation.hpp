#pragma once

#include "viewer/workspace.hpp"

namespace judder::viewer {

/// Turns mouse and keys into edits of the camera. Call it just after the picture's widget, which is `height` high.
void navigate(Workspace& workspace, float height);

/// Back to the camera that the file has.
void reset_camera(Document& document);

}  // namespace judder::viewer
