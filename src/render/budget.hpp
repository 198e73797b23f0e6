// What a frame would cost a console. docs/accuracy.md gives the model and its sources.
#pragma once

#include "render/tracer.hpp"

namespace judder {

struct Budget {
    int triangles = 0, lines = 0, rectangles = 0, fills = 0, transfers = 0, state_changes = 0;
    long long words = 0;
    long long pixels = 0;  ///< Covered by polygons, lines and rectangles.
    long long transferred_pixels = 0;
    double gpu_ms = 0, gte_ms = 0, dma_ms = 0;

    /// Counts a list's commands. `tracer` carries the drawing state from one list to the next.
    void add(const DrawList& list, Tracer& tracer);

    /// The GPU draws one frame while the processor prepares the next.
    double frame_ms() const { return std::max(gpu_ms, gte_ms + dma_ms); }
    /// A frame lasts a whole number of fields.
    double frame_rate(int refresh_rate) const {
        return refresh_rate / std::max(std::ceil(frame_ms() * refresh_rate / 1000), 1.0);
    }
};

}  // namespace judder
