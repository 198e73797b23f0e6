#pragma once

#include "doom/level.hpp"

namespace judder::doom {

/// The pictures in front of the view, narrowed from the PC's 320 pixels to the console's 256. Any may be null.
struct Hud {
    static constexpr Size bar_size{256, 40};

    const Picture* weapon = nullptr;
    const Picture* bar = nullptr;
    std::array<const Picture*, 3> faces{};
    const Picture* title = nullptr;

    /// Throws if the settings name a title picture that the WAD lacks.
    static Hud of(Art& art, const Settings& settings);
};

}  // namespace judder::doom
