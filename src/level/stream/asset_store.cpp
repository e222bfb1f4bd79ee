#include "level/stream/asset_store.hpp"

namespace tz::level {
namespace {

LevelOptions resolve_defaults(LevelOptions options) {
    if (!options.load.files)
        options.load.files = disk_file_system();
    if (!options.jobs.is_default())
        options.load.executor = options.jobs;
    return options;
}

LoadOptions with_watched_files(LoadOptions options, const std::shared_ptr<WatchedFiles>& watched_files) {
    if (watched_files)
        options.files = watched_files;
    return options;
}

} // namespace

Diagnostic make_cancellation_error(const std::string& path) {
    return make_error(ErrorCode::Cancelled, "the load was cancelled", {path});
}

AssetStore::AssetStore(LevelOptions level_options)
    : options(resolve_defaults(std::move(level_options))),
      watched_files(options.hot_reload == HotReload::On ? std::make_shared<WatchedFiles>(options.load.files)
                                                        : nullptr),
      project_path_(options.load.project ? options.load.project->path : ""),
      loader_(with_watched_files(options.load, watched_files)) {
    if (watched_files && !project_path_.empty())
        watched_files->watch(project_path_);
}

Loader AssetStore::get_loader() {
    const std::shared_lock lock(mutex_);
    return loader_;
}

Result<LoadedMap> AssetStore::load_map(const std::string& path, TaskControl& control, Preloading preloading) {
    constexpr double progress_after_parsing = 0.25;
    const std::shared_lock lock(mutex_);
    if (control.is_cancelled)
        return make_cancellation_error(path);
    if (project_error_)
        return *project_error_;
    return loader_.load_map(native_path(path)).and_then([&](Map map) -> Result<LoadedMap> {
        const auto report_image_progress = [&](double fraction) {
            return control.report_progress(std::lerp(progress_after_parsing, 1, fraction));
        };
        if (options.images.preload && preloading == Preloading::Images && report_image_progress(0))
            options.images.preload(map, report_image_progress, options.load.executor);
        if (control.is_cancelled)
            return make_cancellation_error(path);
        std::vector<std::string> files;
        if (watched_files) {
            files = dependencies(map);
            files.insert(files.end(), {map.path, project_path_});
        }
        return LoadedMap{std::make_shared<const Baseline>(std::move(map)), std::move(files),
                         get_change_count()};
    });
}

void AssetStore::poll_files() {
    const std::vector<std::string> changed = watched_files->poll_changes();
    if (changed.empty())
        return;
    const std::unique_lock lock(mutex_);
    const std::exception_ptr exception = capture_exception([&] {
        for (const std::string& path : changed)
            loader_.forget(native_path(path));
        for (const std::string& path : changed)
            invalidate_file(path);
    });
    watched_files->publish_changes(changed);
    rethrow_if_set(exception);
}

void AssetStore::invalidate_file(const std::string& path) {
    if (options.images.forget)
        options.images.forget(path);
    if (path != project_path_)
        return;
    const auto project = loader_.load_project(native_path(path));
    project_error_ = project ? std::nullopt : std::optional(project.error());
    LoadOptions load = loader_.options();
    load.project = project ? *project : load.project;
    loader_ = Loader(std::move(load));
}

void AssetStore::trim_caches(std::span<const std::shared_ptr<const Baseline>> maps_in_use) {
    get_loader().forget_unused();
    if (!options.images.forget_unused)
        return;
    // The image cache keeps what was requested recently, and a map in the load margin has not been drawn yet.
    for (const auto& baseline : maps_in_use)
        if (options.images.preload)
            options.images.preload(baseline->map, [](double) { return true; }, Executor::make_inline());
    options.images.forget_unused();
}

} // namespace tz::level
