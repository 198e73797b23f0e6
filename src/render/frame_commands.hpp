// The commands that go before and after any source's drawing.
#pragma once

#include "bake/frame_layout.hpp"
#include "render/source.hpp"

namespace judder {

/// Resets the GPU and sets the display mode.
void set_up_display(const FrameLayout& layout, DrawList& list);

/// Empties the frame, points the GPU at this frame's buffer with a known state, and clears it.
void begin_frame(const FrameLayout& layout, int index, Color background, Frame& frame);

/// Shows the buffer.
void end_frame(const FrameLayout& layout, int index, Frame& frame);

/// The state that begin_frame() leaves, but for the drawing area and offset.
constexpr SetDrawMode first_draw_mode{.dither = true, .draw_to_display = true};

}  // namespace judder
