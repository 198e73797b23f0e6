#include "raster/fine_rasterizer.hpp"

namespace judder {

void FineRasterizer::set_threads(unsigned count) {
    pool_.reset();
    scratch_.resize(thread_count(count));
    if (scratch_.size() == 1) return;
    pool_ = std::make_unique<WorkerPool>(scratch_.size() - 1, [this](unsigned thread) { return draw_a_band(thread); });
}

void FineRasterizer::draw(const FineList& list, Image& picture) {
    constexpr int pixels_in_band = 32'768;
    band_rows_ = std::clamp(pixels_in_band / list.size.width / FineBand::block_side * FineBand::block_side, 8, 32);
    const int bands = ceil_div(list.size.height, band_rows_);
    bins_.resize(bands);
    for (auto& bin : bins_) bin.clear();
    const float per_row = 1 / static_cast<float>(band_rows_);
    for (std::uint32_t i = 0; i < list.triangles.size(); ++i) {
        const auto& [a, b, c] = list.triangles[i].vertices;
        const int last = std::min(static_cast<int>(std::max({a.y, b.y, c.y}) * per_row), bands - 1);
        for (int band = std::max(static_cast<int>(std::min({a.y, b.y, c.y}) * per_row), 0); band <= last; ++band)
            bins_[band].push_back(i);
    }
    picture.resize(list.size);
    list_ = &list;
    picture_ = &picture;
    unfinished_ = bands;
    unclaimed_ = bands;
    if (pool_) pool_->announce();
    while (unfinished_ > 0) {
        if (!draw_a_band(0)) std::this_thread::yield();
    }
}

bool FineRasterizer::draw_a_band(unsigned thread) {
    int left = unclaimed_;
    while (left > 0 && !unclaimed_.compare_exchange_weak(left, left - 1)) {
    }
    if (left == 0) return false;
    const int top = (left - 1) * band_rows_;
    kernel_(*list_, bins_[left - 1], {0, top, list_->size.width, std::min(top + band_rows_, list_->size.height)},
            scratch_[thread], *picture_);
    --unfinished_;
    return true;
}

}  // namespace judder
