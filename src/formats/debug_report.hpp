// What `judder debug` says of a frame.
#pragma once

#include "formats/report.hpp"
#include "inspect/overlay.hpp"

namespace judder {

struct DebugQuery {
    int frame = 0;
    std::optional<int> stop_after;  ///< A command's number.
    bool list_commands = false;
    std::optional<Point> pixel;
    Path picture, vram;  ///< PNG files to write.
    Overlay overlay = Overlay::picture;
    int vram_bits = 15;
    Point clut;
};

/// Writes the pictures that the query names, and returns its "commands" and its pixel's "history".
Report debug_frame(const Path& path, const SettingLayers& layers, const DebugQuery& query, Warnings& warnings);

/// A line for each command, and an indented line for each fact about the pixel.
std::string debug_text(const Report& report);

}  // namespace judder
