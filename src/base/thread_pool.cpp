#include "base/thread_pool.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>

namespace tz::inline base {

struct ThreadPool::Queue {
    std::mutex mutex;
    std::condition_variable changed;
    std::deque<std::function<void()>> jobs;
    std::size_t idle_thread_count = 0;
    bool stopping = false;

    /// Blocks until there is a job. Returns an empty function once the pool is stopping.
    std::function<void()> pop_job() {
        std::unique_lock lock(mutex);
        ++idle_thread_count;
        changed.wait(lock, [&] { return stopping || !jobs.empty(); });
        --idle_thread_count;
        if (stopping)
            return {};
        std::function<void()> job = std::move(jobs.front());
        jobs.pop_front();
        return job;
    }
};

ThreadPool::ThreadPool(std::size_t max_thread_count)
    : max_thread_count_(max_thread_count), queue_(std::make_shared<Queue>()) {}

ThreadPool::~ThreadPool() {
    {
        const std::lock_guard lock(queue_->mutex);
        queue_->stopping = true;
    }
    queue_->changed.notify_all();
    for (std::thread& thread : threads_) {
        if (thread.get_id() == std::this_thread::get_id())
            thread.detach();
        else
            thread.join();
    }
}

void ThreadPool::submit(std::function<void()> job) {
    const std::lock_guard lock(queue_->mutex);
    queue_->jobs.push_back(std::move(job));
    if (queue_->jobs.size() > queue_->idle_thread_count && threads_.size() < max_thread_count_)
        threads_.emplace_back([queue = queue_] {
            while (const std::function<void()> next_job = queue->pop_job())
                next_job();
        });
    queue_->changed.notify_one();
}

} // namespace tz::inline base
