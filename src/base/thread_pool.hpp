#pragma once

#include <functional>
#include <memory>
#include <thread>
#include <vector>

namespace tz::inline base {

/// Runs jobs in submission order on threads that it starts on demand. Thread-safe.
class ThreadPool {
public:
    explicit ThreadPool(std::size_t max_thread_count);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    /// Discards the queued jobs and waits for the running ones. May be called by one of the pool's own jobs.
    ~ThreadPool();

    void submit(std::function<void()> job);

private:
    struct Queue;

    std::size_t max_thread_count_;
    std::shared_ptr<Queue> queue_;
    std::vector<std::thread> threads_; ///< Guarded by the queue's mutex.
};

} // namespace tz::inline base
