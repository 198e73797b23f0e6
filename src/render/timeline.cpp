#include "render/timeline.hpp"

#include <fmt/format.h>

#include "base/error.hpp"

namespace judder {

namespace {

constexpr double longest_loop = 3600;

}  // namespace

int Timeline::usual_fps(const Settings& settings) {
    return settings.pal || settings.size.height == 256 || settings.size.height == 512 ? 25 : 30;
}

Timeline Timeline::of(const Settings& settings, double duration, bool loop, int usual_fps) {
    Timeline timeline{
        .fps = settings.fps.value_or(usual_fps), .start = settings.time.value_or(0), .turns = settings.turntable};
    timeline.count = settings.frames.value_or(1);
    timeline.step = 1.0 / timeline.fps;
    if (loop && !settings.frames && (duration > 0 || timeline.turns)) {
        double length = duration > 0 ? duration : seconds_per_turn;
        if (timeline.turns) length *= std::ceil(seconds_per_turn / length);
        if (length > longest_loop)
            throw Error(fmt::format("its clip lasts {:.0f} seconds", length), "Say how much you want with --frames");
        timeline.count = std::max(static_cast<int>(std::lround(length * timeline.fps)), 1);
        timeline.step = length / timeline.count;
    }
    timeline.first = settings.first_frame.value_or(0);
    timeline.end = std::min(settings.last_frame.value_or(timeline.count) + 1, timeline.count);
    if (timeline.first >= timeline.end) {
        throw UsageError(fmt::format("first-frame is {}, but the last is {}", timeline.first, timeline.end - 1),
                         "Give --frames for the whole job");
    }
    return timeline;
}

}  // namespace judder
