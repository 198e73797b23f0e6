#pragma once

#include <optional>

#include "doom/picture.hpp"

namespace judder::doom {

/// Heat that rises from a burning bottom row, drifting and cooling at random.
class Fire {
  public:
    static constexpr Size size{64, 128};
    static constexpr int steps_per_second = 15;

    explicit Fire(int picture_id) : picture_{"fire", Grid<std::uint8_t>(size), 0, 0, picture_id} {}

    /// Its texels are amounts of heat. Returns whether they changed.
    bool go_to(int step);
    const Picture& picture() const { return picture_; }
    static Palette palette();

  private:
    void spread(int step);

    Picture picture_;
    std::optional<int> step_;
};

}  // namespace judder::doom
