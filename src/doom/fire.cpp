#include "doom/fire.hpp"

#include "base/math.hpp"

namespace judder::doom {

namespace {

constexpr int hottest = 36;
// Heat lives for fewer steps than this, so a frame need not know of any before them.
constexpr int steps_remembered = 320;

}  // namespace

Palette Fire::palette() {
    Palette palette{};
    for (int heat = 1; heat <= hottest; ++heat) {
        const float share = static_cast<float>(heat) / hottest;
        palette[heat] = rounded_color(
            255.0F * vec3(std::min(2.4F * share, 0.82F + 0.18F * share), 1.3F * share - 0.27F, 4 * share - 3));
    }
    return palette;
}

void Fire::spread(int step) {
    Grid<std::uint8_t>& heat = picture_.texels;
    auto random = static_cast<std::uint64_t>(step) * 0x9E37'79B9'7F4A'7C15;
    for (int x = 0; x < size.width; ++x) {
        for (int y = 1; y < size.height; ++y) {
            random = random * 6364136223846793005 + 1442695040888963407;
            const int here = heat.at(x, y), drift = here == 0 ? 0 : 1 - static_cast<int>(random >> 62);
            heat.at((x + drift) & (size.width - 1), y - 1) =
                static_cast<std::uint8_t>(std::max(here - static_cast<int>(random >> 61 & 1), 0));
        }
    }
}

bool Fire::go_to(int step) {
    if (step == step_) return false;
    int done = step_.value_or(step + 1);
    if (done > step || done < step - steps_remembered) {
        std::ranges::fill(picture_.texels.values(), 0);
        std::ranges::fill(picture_.texels.row(size.height - 1), hottest);
        done = step - steps_remembered;
    }
    while (done < step) spread(++done);
    step_ = step;
    return true;
}

}  // namespace judder::doom
