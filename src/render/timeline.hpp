#pragma once

#include "render/source.hpp"
#include "scene/settings.hpp"

namespace judder {

/// The frames of a job, and when each is.
struct Timeline {
    static constexpr double seconds_per_turn = 4;

    int count = 1;
    int first = 0, end = 1;  ///< Those that this run writes.
    int fps = 30;
    double start = 0, step = 0;
    bool turns = false;

    /// With `loop` and no number of frames, it is one seamless loop of a clip that lasts `duration` (0 if there is
    /// none), or of the turntable.
    static Timeline of(const Settings& settings, double duration, bool loop, int usual_fps);

    /// Half the display's refresh rate.
    static int usual_fps(const Settings& settings);

    Shot shot(int frame) const { return {frame - first, start + frame * step, turns ? 1.0 * frame / count : 0}; }
};

}  // namespace judder
