#pragma once

#include <terrazzo/base/export.hpp>

#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>

namespace tz {

/// Runs all of Terrazzo's background and parallel work. Copies refer to the same threads or job system.
/// In WebAssembly without pthreads, every job runs on the thread that submits it, unless a scheduler is
/// given.
class TERRAZZO_API Executor {
public:
    using Job = std::function<void()>;
    /// Submits a job to a job system. It is called from any thread, and may run the job on any thread at any
    /// time, including before it returns.
    using Scheduler = std::function<void(Job)>;

    /// The default executor. Each operation that needs threads starts its own and joins them when it ends.
    Executor() = default;
    /// Uses the game's job system. `concurrency` is the maximum number of threads in one parallel loop,
    /// including the calling thread; 0 means the number of hardware threads.
    template <std::invocable<Job> Function>
    Executor(Function scheduler, std::size_t concurrency = 0)
        : scheduler_(std::move(scheduler)), concurrency_(concurrency) {}

    /// Starts no thread: every job runs on the thread that submits it.
    static Executor make_inline();
    /// Starts up to `thread_count` threads on demand; 0 means the number of hardware threads. Destroying the
    /// last copy discards the queued jobs and joins the threads.
    static Executor make_thread_pool(std::size_t thread_count = 0);

    bool is_default() const { return !scheduler_; }
    /// The maximum number of threads in one parallel loop, at least 1.
    std::size_t get_concurrency() const;

    /// Schedules `job`, which must not throw. The executor must not be the default one, which owns no thread.
    void submit(Job job) const;
    /// Runs the indices 0 to `count` - 1, started in ascending order, and returns when all have finished.
    /// Each participating thread calls `make_worker` once, and passes each index that it claims to the
    /// result. The calling thread participates, so the loop ends even if the scheduler runs no job. The first
    /// exception skips the unclaimed indices and is rethrown on the calling thread.
    template <class MakeWorker>
    void run_parallel(std::size_t count, const MakeWorker& make_worker) const {
        run_loop(count, [&](const ClaimIndex& claim_index) {
            auto worker = make_worker();
            for (std::size_t index = claim_index(); index < count; index = claim_index())
                worker(index);
        });
    }

private:
    class ParallelLoop;
    using ClaimIndex = std::function<std::size_t()>;
    using LoopBody = std::function<void(const ClaimIndex&)>;

    void run_loop(std::size_t count, const LoopBody& body) const;

    Scheduler scheduler_;
    std::size_t concurrency_ = 0;
};

} // namespace tz
