#pragma once

#include "level/baseline.hpp"
#include "level/stream/task.hpp"
#include "level/stream/watched_files.hpp"

#include <terrazzo/level/options.hpp>

#include <shared_mutex>

namespace tz::level {

struct LoadedMap {
    std::shared_ptr<const Baseline> baseline;
    std::vector<std::string> files; ///< The map's file and its dependencies, if files are watched.
    std::uint64_t change_count = 0; ///< `WatchedFiles::change_count` before the load began.
};

enum class Preloading { Images, None };

Diagnostic make_cancellation_error(const std::string& path);

/// The caches and options that the levels of one load or world share. Thread-safe.
class AssetStore {
public:
    explicit AssetStore(LevelOptions level_options);

    const LevelOptions options;                        ///< `options.load.files` is not null.
    const std::shared_ptr<WatchedFiles> watched_files; ///< Null without hot reload.

    Loader get_loader();
    std::uint64_t get_change_count() const { return watched_files ? watched_files->change_count() : 0; }
    Result<LoadedMap> load_map(const std::string& path, TaskControl& control,
                               Preloading preloading = Preloading::Images);

    /// Drops the watched files that have changed from the caches, and publishes the changes.
    void poll_files();
    /// Frees the tilesets and images that none of these maps needs.
    void trim_caches(std::span<const std::shared_ptr<const Baseline>> maps_in_use);

private:
    void invalidate_file(const std::string& path);

    const std::string project_path_;
    /// Loads hold it shared, so that none can put a stale file back into a cache that has just dropped it.
    std::shared_mutex mutex_;
    Loader loader_;
    std::optional<Diagnostic> project_error_;
};

} // namespace tz::level
