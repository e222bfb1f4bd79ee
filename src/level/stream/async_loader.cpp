#include "level/stream/async_loader.hpp"

namespace tz::level {

void AsyncLoader::submit(Executor::Job job) {
    if (executor_.is_default()) {
        const Executor& configured = store->options.load.executor;
        executor_ = configured.is_default() ? Executor::make_thread_pool(1) : configured;
    }
    executor_.submit(std::move(job));
}

void AsyncLoader::poll_files_if_due() {
    if (!store->watched_files || (poll_ && !poll_->is_ready()))
        return;
    if (poll_)
        std::exchange(poll_, {})->take();
    const auto now = std::chrono::steady_clock::now();
    if (now < next_poll_time_)
        return;
    next_poll_time_ = now + store->options.watch_interval;
    poll_ = start([](AssetStore& assets, TaskControl&) {
        assets.poll_files();
        return Success{};
    });
}

} // namespace tz::level
