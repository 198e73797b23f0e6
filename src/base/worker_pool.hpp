#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace judder {

constexpr unsigned max_threads = 64;

/// `wanted` within 1..max_threads, where 0 means one for each processor.
unsigned thread_count(unsigned wanted);

/// Tells the processor that this is a wait loop.
void pause_briefly();

/// Threads that help their owner with work that it also does itself, so a helper that wakes late delays nothing.
class WorkerPool {
  public:
    /// Does a piece of work as thread number 1, 2..., and says whether there was any.
    using Step = std::function<bool(unsigned thread)>;

    WorkerPool(unsigned helpers, Step step);
    ~WorkerPool();
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;

    /// Call after making work available.
    void announce();

  private:
    void help(unsigned thread);
    void await_announcement(unsigned seen);
    void wake_sleepers();
    void stop();

    Step step_;
    unsigned announced_ = 0;  ///< The owner's copy, so that it never has to fetch the shared one back.
    alignas(64) std::atomic<unsigned> announcements_{0};
    alignas(64) std::atomic<unsigned> sleepers_{0};
    std::atomic<bool> stopping_{false};
    std::mutex mutex_;
    std::condition_variable wake_;
    std::vector<std::thread> threads_;
};

/// Calls `work(0..count-1)` on several threads and returns when all is done. The first exception is passed on.
/// It starts threads, so it is for work that takes milliseconds.
void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work);

}  // namespace judder
