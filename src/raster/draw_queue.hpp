#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "base/worker_pool.hpp"
#include "raster/kernels.hpp"
#include "raster/work_share.hpp"

namespace judder {

/// Has the kernels draw groups of primitives. With several threads, the drawing area is cut into one band of rows for
/// each. A band goes through the groups in order, so the pixels do not depend on who draws it.
class DrawQueue {
  public:
    DrawQueue(Vram& vram, RasterKernels kernels) : vram_(vram), kernels_(kernels) {}

    ~DrawQueue() { pool_.reset(); }
    DrawQueue(const DrawQueue&) = delete;
    DrawQueue& operator=(const DrawQueue&) = delete;

    /// The group being filled. Its area, inside VRAM, may change only when the queue is drained.
    PrimitiveGroup open;

    /// The queue must be drained.
    void set_threads(unsigned count);

    /// Draws or queues the open group, and empties it.
    void submit();
    /// Returns once everything is drawn, the open group included.
    void drain() {
        if (open.count > 0 || batch_start_) finish_work();
        sharing_ = pool_ != nullptr && share_.worthwhile();
    }

    bool sharing() const { return sharing_; }
    /// Keeps all drawing on this thread until the next drain(), for primitives that read other bands' rows.
    void stop_sharing() { sharing_ = false; }

  private:
    struct alignas(64) Band {
        std::atomic<bool> taken{false};
        std::atomic<std::size_t> groups_drawn{0};
    };

    void finish_work();
    void draw_open_group_here();
    bool open_group_is_small() const;

    void wait_for_helpers();
    bool try_band(std::size_t index);

    bool sharing_ = false;
    std::size_t queued_ = 0, drained_ = 0, batch_groups_ = 0;
    WorkShare share_;
    std::optional<WorkShare::Clock::time_point> batch_start_;
    alignas(64) std::vector<PrimitiveGroup> ring_;  ///< From here on, what helpers read.
    std::vector<Band> bands_;
    Vram& vram_;
    RasterKernels kernels_;
    std::unique_ptr<WorkerPool> pool_;
    alignas(64) std::atomic<std::size_t> published_{0};
};

}  // namespace judder
