#pragma once

#include <memory>

#include "base/worker_pool.hpp"
#include "raster/fine_kernels.hpp"

namespace judder {

/// The relaxed pixel pipeline. It draws a band of rows at a time, so that colour and depth stay in the cache.
class FineRasterizer {
  public:
    explicit FineRasterizer(SimdTarget target = default_simd_target()) : kernel_(fine_kernel(target)) {}

    /// 0 means one for each processor.
    void set_threads(unsigned count);

    void draw(const FineList& list, Image& picture);

  private:
    bool draw_a_band(unsigned thread);

    DrawFineBand kernel_;
    const FineList* list_ = nullptr;
    Image* picture_ = nullptr;
    int band_rows_ = 0;
    std::vector<std::vector<std::uint32_t>> bins_;
    std::vector<FineBand> scratch_{1};
    std::atomic<int> unclaimed_{0}, unfinished_{0};
    std::unique_ptr<WorkerPool> pool_;
};

}  // namespace judder
