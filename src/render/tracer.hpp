#pragma once

#include "draw/draw_list.hpp"
#include "gpu/display.hpp"
#include "raster/assemble.hpp"
#include "raster/fragments.hpp"

namespace judder {

/// Follows the drawing state through commands without drawing, for tools that ask what each command covers.
class Tracer {
  public:
    Tracer() = default;
    explicit Tracer(const Environment& environment) : environment_(environment) {}

    /// The primitives that the command draws: none, one or two. Their palettes are not filled in.
    std::span<const Primitive> step(const Command& command);

    const Environment& environment() const { return environment_; }
    const Display& display() const { return display_; }

  private:
    Environment environment_;
    Display display_;
    std::array<Primitive, 2> primitives_;
};

}  // namespace judder
