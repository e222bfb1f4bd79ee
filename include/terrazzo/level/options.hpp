#pragma once

#include <terrazzo/format/load.hpp>
#include <terrazzo/grid/space.hpp>
#include <terrazzo/path/pathfinder.hpp>
#include <terrazzo/surface/options.hpp>

#include <chrono>
#include <functional>

namespace tz {

/// The callbacks through which loading manages the game's images. `.images = cache` connects an `ImageCache`.
/// Each function may be empty, and is called on the loading thread.
struct ImageHooks {
    /// Takes the fraction that is done, from 0 to 1. Returns false once the load is cancelled.
    using ProgressCallback = std::function<bool(double)>;

    std::function<void(const Map&, const ProgressCallback&, const Executor&)> preload;
    std::function<void(const std::string& path)> forget; ///< Called when that file has changed.
    std::function<void()> forget_unused;

    ImageHooks() = default;
    template <class Cache>
        requires requires(const Cache& cache) { cache.forget_unused(); }
    ImageHooks(const Cache& cache)
        : preload([cache](const Map& map, const ProgressCallback& progress, const Executor& executor) {
              cache.preload(map, progress, executor);
          }),
          forget([cache](const std::string& path) { cache.forget(path); }),
          forget_unused([cache] { cache.forget_unused(); }) {}
};

enum class HotReload { Off, On };

struct LevelOptions {
    Placement placement;
    CollisionOptions collision;
    PathOptions paths;
    LoadOptions load;
    ImageHooks images;
    /// Runs all background and parallel work, in place of `load.executor`. If both are default, the level
    /// starts a thread when it first needs one.
    Executor jobs;
    /// Whether `update` reloads the map when it, or a file that it depends on, is saved.
    HotReload hot_reload = HotReload::Off;
    /// The real time between polls of those files. A file is read once two consecutive polls agree.
    std::chrono::milliseconds watch_interval{100};
};

} // namespace tz
