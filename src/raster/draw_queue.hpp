#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "base/worker_pool.hpp"
#include "raster/kernels.hpp"

namespace judder {

/// Collects primitives into groups and has the kernels draw them. With several threads, the drawing area is cut into
/// bands of rows. Each band goes through the groups in order, so the pixels do not depend on who draws it.
class DrawQueue {
  public:
    DrawQueue(Vram& vram, RasterKernels kernels);

    void set_threads(unsigned count);

    /// The clip rectangle of later primitives, inside VRAM. The queue must be empty.
    void set_area(const Rect& area) { area_ = area; }

    void push(const Primitive& primitive) {
        open_->push(primitive);
        if (open_->count == PrimitiveGroup::capacity) submit();
    }

    /// Keeps all drawing on this thread until the next drain(), for primitives that read other bands' rows.
    void stop_sharing();

    /// Returns once everything is drawn.
    void drain() {
        if (open_->count > 0 || shared_work_) finish_work();
        sharing_ = pool_ != nullptr;
    }

  private:
    struct alignas(64) Band {
        std::atomic<bool> taken{false};
        std::atomic<std::size_t> groups_drawn{0};
    };

    void submit();
    void finish_work();
    void draw_open_group_here();
    bool open_group_is_small() const;
    void wait_for_bands();
    bool draw_some(unsigned thread);
    bool try_band(std::size_t index);

    Vram& vram_;
    RasterKernels kernels_;
    Rect area_;
    std::vector<PrimitiveGroup> ring_;
    PrimitiveGroup* open_ = nullptr;
    bool sharing_ = false, shared_work_ = false;
    std::size_t groups_in_flight_ = 0;
    std::vector<Band> bands_;
    alignas(64) std::atomic<std::size_t> groups_published_{0};
    std::atomic<bool> draining_{false};
    std::unique_ptr<WorkerPool> pool_;
};

}  // namespace judder
