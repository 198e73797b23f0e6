#include "raster/draw_queue.hpp"

namespace judder {

namespace {

constexpr std::size_t ring_groups = 512;
constexpr std::size_t bands_per_thread = 2;
// Handing fewer pixels to another thread costs more than drawing them.
constexpr int pixels_worth_sharing = 100'000;

}  // namespace

DrawQueue::DrawQueue(Vram& vram, RasterKernels kernels)
    : vram_(vram), kernels_(kernels), ring_(1), open_(ring_.data()) {}

void DrawQueue::set_threads(unsigned count) {
    drain();
    pool_.reset();
    sharing_ = false;
    if (count <= 1) return;
    ring_.resize(ring_groups);
    open_ = ring_.data();
    open_->count = 0;
    groups_published_ = 0;
    bands_ = std::vector<Band>(count * bands_per_thread);
    pool_ = std::make_unique<WorkerPool>(count - 1, [this](unsigned thread) { return draw_some(thread); });
    sharing_ = true;
}

void DrawQueue::stop_sharing() {
    if (!sharing_) return;
    drain();
    sharing_ = false;
}

void DrawQueue::draw_open_group_here() {
    kernels_.draw_group(*open_, area_, vram_);
    open_->count = 0;
}

void DrawQueue::submit() {
    if (!sharing_) return draw_open_group_here();
    open_->area = area_;
    const std::size_t published = groups_published_.load(std::memory_order_relaxed) + 1;
    groups_published_.store(published, std::memory_order_release);
    shared_work_ = true;
    pool_->announce();
    if (++groups_in_flight_ == ring_.size()) wait_for_bands();
    open_ = &ring_[published % ring_.size()];
    open_->count = 0;
}

bool DrawQueue::open_group_is_small() const {
    int pixels = 0;
    for (int slot = 0; slot < open_->count; ++slot)
        pixels += open_->primitive(slot).bounds().intersection(area_).area();
    return pixels < pixels_worth_sharing;
}

void DrawQueue::finish_work() {
    if (!sharing_ || (!shared_work_ && open_group_is_small())) return draw_open_group_here();
    if (open_->count > 0) submit();
    wait_for_bands();
    shared_work_ = false;
}

void DrawQueue::wait_for_bands() {
    const std::size_t published = groups_published_.load(std::memory_order_relaxed);
    draining_ = true;
    pool_->announce();
    for (const Band& band : bands_) {
        for (int waits = 0; band.groups_drawn.load(std::memory_order_acquire) < published;) {
            if (draw_some(0)) continue;
            // A helper that has lost its processor needs ours to finish.
            ++waits < 1000 ? pause_briefly() : std::this_thread::yield();
        }
    }
    draining_ = false;
    groups_in_flight_ = 0;
}

// A thread keeps to its own bands, whose rows are in its cache, until the frame is being waited for.
bool DrawQueue::draw_some(unsigned thread) {
    bool drew = false;
    const std::size_t first = thread * bands_per_thread;
    for (std::size_t i = 0; i < bands_per_thread; ++i) drew = try_band(first + i) || drew;
    for (std::size_t i = 1; !drew && i + bands_per_thread <= bands_.size() && draining_; ++i) {
        drew = try_band((first + bands_.size() - i) % bands_.size());
    }
    return drew;
}

bool DrawQueue::try_band(std::size_t index) {
    Band& band = bands_[index];
    const std::size_t published = groups_published_.load(std::memory_order_acquire);
    if (band.groups_drawn.load(std::memory_order_relaxed) >= published || band.taken.load(std::memory_order_relaxed) ||
        band.taken.exchange(true, std::memory_order_acquire)) {
        return false;
    }
    std::size_t next = band.groups_drawn.load(std::memory_order_relaxed);
    for (; next < published; ++next) {
        const PrimitiveGroup& group = ring_[next % ring_.size()];
        const auto edge = [&](std::size_t band_index) {
            return group.area.top +
                   group.area.height() * static_cast<int>(band_index) / static_cast<int>(bands_.size());
        };
        kernels_.draw_group(group, {group.area.left, edge(index), group.area.right, edge(index + 1)}, vram_);
    }
    band.groups_drawn.store(next, std::memory_order_release);
    band.taken.store(false, std::memory_order_release);
    return true;
}

}  // namespace judder
