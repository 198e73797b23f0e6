#pragma once

#include "base/bytes.hpp"
#include "base/color.hpp"

namespace judder::test {

/// A game of our own. Going east from x = 0: a room, a shut door from 256 to 272, a room with a floor 16 higher, and
/// at 512 the end. Both are 256 wide. The player starts at 64,128 facing east. Palette entry N is `palette_color(N)`.
struct TestWad {
    std::vector<std::pair<std::string, Bytes>> lumps;

    /// Row N of the wall texture, ROWS, has entry 1 + N % 250, and so has column N of COLUMNS.
    explicit TestWad(int ceiling = 128, int texture_height = 72, const std::string& door_texture = "ROWS",
                     int door_flags = 0);

    Bytes& operator[](const std::string& name);
    Bytes bytes(std::string_view kind = "IWAD") const;

    static constexpr Color palette_color(int entry) { return Color::of(entry % 16 * 16, entry / 16 * 16, 128); }
    static constexpr int floor_entry = 251, sprite_entry = 240;
};

}  // namespace judder::test
