#pragma once

#include "level/stream/asset_store.hpp"

namespace tz::level {

/// Schedules the background work of the levels that share it. Only the main thread may own it, because its
/// destructor joins the worker thread. Jobs hold the store, so they may outlive it.
class AsyncLoader {
public:
    explicit AsyncLoader(LevelOptions options) : store(std::make_shared<AssetStore>(std::move(options))) {}

    const std::shared_ptr<AssetStore> store;

    /// Schedules `work(AssetStore&, TaskControl&)`.
    template <class Work>
    auto start(Work work) {
        Task<std::invoke_result_t<Work&, AssetStore&, TaskControl&>> task(
            [store = store, work = std::move(work)](TaskControl& control) mutable {
                return work(*store, control);
            });
        submit(task.make_job());
        return task;
    }
    void submit(Executor::Job job);

    /// Starts a poll of the watched files if one is due. Rethrows an exception of the previous poll.
    void poll_files_if_due();

private:
    Executor executor_;
    std::optional<Task<Success>> poll_;
    std::chrono::steady_clock::time_point next_poll_time_;
};

} // namespace tz::level
