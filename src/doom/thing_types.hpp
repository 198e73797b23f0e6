#pragma once

#include <string_view>

namespace judder::doom {

/// How a kind of thing looks while nothing disturbs it.
struct ThingType {
    int number = 0;
    std::string_view sprite;
    std::string_view frames = "A";  ///< One in lower case is drawn at full brightness.
    int tics = 6;                   ///< For each frame.
    int hangs_by = 0;               ///< Its height, if it is fixed to the ceiling.
};

constexpr int player_start = 1, teleport_exit = 14, spectre = 58;

/// Null for what is never seen.
const ThingType* find_thing_type(int number);

}  // namespace judder::doom
