#pragma once

#include "formats/files.hpp"
#include "scene/settings_table.hpp"

namespace judder {

/// Saves `input`, a model or a scene file, with the edits. A scene file keeps every character but the values that
/// change. An existing `output` is refused unless it is `input` itself.
void save_scene_file(const Path& input, const SettingEdits& edits, const Path& output);

/// A `judder render` command for a POSIX shell. Flags cannot hold a material's values.
std::string render_command(const Path& input, const SettingValues& flags);

}  // namespace judder
