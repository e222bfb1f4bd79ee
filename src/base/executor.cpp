#include <terrazzo/base/executor.hpp>

#include "base/exceptions.hpp"
#include "base/thread_pool.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <condition_variable>
#include <mutex>
#include <utility>

namespace tz {
namespace {

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constexpr bool has_threads = false;
#else
constexpr bool has_threads = true;
#endif

std::size_t resolve_thread_count(std::size_t requested) {
    if constexpr (!has_threads)
        return 1;
    return requested != 0 ? requested : std::max(1U, std::thread::hardware_concurrency());
}

} // namespace

/// The shared state of one `run_parallel` call. A job that starts after `finish` does nothing, so only this
/// object has to outlive the call.
class Executor::ParallelLoop {
public:
    ParallelLoop(std::size_t count, const LoopBody& body) : count_(count), body_(&body) {}

    void participate() {
        std::unique_lock lock(mutex_);
        if (next_index_ >= count_)
            return;
        ++active_thread_count_;
        lock.unlock();
        cancel_if_set(capture_exception([&] { (*body_)([&] { return next_index_++; }); }));
        lock.lock();
        --active_thread_count_;
        idle_.notify_one();
    }

    void cancel_if_set(const std::exception_ptr& exception) {
        const std::lock_guard lock(mutex_);
        if (exception && !exception_) {
            exception_ = exception;
            next_index_ = count_;
        }
    }

    /// Requires that every index is claimed or cancelled.
    void finish() {
        std::unique_lock lock(mutex_);
        idle_.wait(lock, [&] { return active_thread_count_ == 0; });
        rethrow_if_set(std::exchange(exception_, {}));
    }

private:
    std::size_t count_;
    const LoopBody* body_;
    std::atomic<std::size_t> next_index_ = 0;
    std::mutex mutex_;
    std::condition_variable idle_;
    std::size_t active_thread_count_ = 0;
    std::exception_ptr exception_;
};

Executor Executor::make_inline() {
    return {[](const Job& job) { job(); }, 1};
}

Executor Executor::make_thread_pool(std::size_t thread_count) {
    if constexpr (!has_threads)
        return make_inline();
    thread_count = resolve_thread_count(thread_count);
    return {[pool = std::make_shared<ThreadPool>(thread_count)](Job job) { pool->submit(std::move(job)); },
            thread_count};
}

std::size_t Executor::get_concurrency() const {
    return resolve_thread_count(concurrency_);
}

void Executor::submit(Job job) const {
    assert(scheduler_ && "submit requires a scheduler; use make_thread_pool or make_inline");
    scheduler_(std::move(job));
}

void Executor::run_loop(std::size_t count, const LoopBody& body) const {
    const std::size_t thread_count = count > 1 ? std::min(count, get_concurrency()) : 1;
    const Executor executor = is_default() && thread_count > 1 ? make_thread_pool(thread_count) : *this;
    const auto loop = std::make_shared<ParallelLoop>(count, body);
    loop->cancel_if_set(capture_exception([&] {
        for (std::size_t i = 1; i < thread_count; ++i)
            executor.submit([loop] { loop->participate(); });
    }));
    loop->participate();
    loop->finish();
}

} // namespace tz
