#include "base/worker_pool.hpp"

#include <algorithm>
#include <chrono>
#include <future>
#include <utility>

namespace judder {

namespace {

// Waking a sleeper takes about this long, and the next piece of a frame usually comes sooner.
constexpr std::chrono::microseconds linger{60};

}  // namespace

unsigned thread_count(unsigned wanted) {
    return std::clamp(wanted == 0 ? std::thread::hardware_concurrency() : wanted, 1U, max_threads);
}

void pause_briefly() {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#else
    std::this_thread::yield();
#endif
}

WorkerPool::WorkerPool(unsigned helpers, Step step) : step_(std::move(step)) {
    try {
        for (unsigned thread = 1; thread <= helpers; ++thread) threads_.emplace_back([this, thread] { help(thread); });
    } catch (...) {
        stop();
        throw;
    }
}

WorkerPool::~WorkerPool() {
    stop();
}

void WorkerPool::stop() {
    stopping_ = true;
    ++announcements_;
    wake_sleepers();
    for (std::thread& thread : threads_) thread.join();
}

// A fence here would stall the owner on every call. Without one a helper can sleep through an announcement, which
// costs only its help until the next.
void WorkerPool::announce() {
    announcements_.store(++announced_, std::memory_order_release);
    if (sleepers_.load(std::memory_order_relaxed) > 0) wake_sleepers();
}

void WorkerPool::wake_sleepers() {
    {
        const std::lock_guard lock(mutex_);
        sleepers_ = 0;
    }
    wake_.notify_all();
}

void WorkerPool::help(unsigned thread) {
    for (unsigned seen = announcements_; !stopping_; seen = announcements_) {
        if (!step_(thread)) await_announcement(seen);
    }
}

void WorkerPool::await_announcement(unsigned seen) {
    const auto deadline = std::chrono::steady_clock::now() + linger;
    while (announcements_ == seen && std::chrono::steady_clock::now() < deadline) pause_briefly();
    if (announcements_ != seen) return;
    std::unique_lock lock(mutex_);

    ++sleepers_;
    if (announcements_ == seen) wake_.wait(lock);
}

void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next{0};
    const auto take_turns = [&] {
        for (std::size_t index = next++; index < count; index = next++) work(index);
    };
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < std::min<std::size_t>(thread_count(threads), count)) {
        helpers.push_back(std::async(std::launch::async, take_turns));
    }
    take_turns();
    for (auto& helper : helpers) helper.get();
}

}  // namespace judder
