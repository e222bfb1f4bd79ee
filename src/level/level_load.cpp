#include "level/level_load.hpp"

#include "base/text.hpp"

#include <format>

namespace tz {
namespace {

/// A misspelled name would otherwise select nothing, silently.
std::vector<Diagnostic> warn_of_missing_layers(const Map& map, const LevelOptions& options) {
    std::vector<Diagnostic> warnings;
    for (const std::string& name : level::list_missing_layer_names(map, options))
        warnings.push_back(make_warning(
            ErrorCode::NotFound,
            std::format("the options select the layer {}, which the map does not have", quote_text(name)),
            {map.path}));
    return warnings;
}

Result<Level> attach_loader(Result<Level> loaded, const std::shared_ptr<level::AsyncLoader>& loader) {
    return std::move(loaded).and_then([&](Level result) {
        detail::LevelState::from(result).loader = loader;
        std::vector<Diagnostic> warnings = warn_of_missing_layers(result.map(), loader->store->options);
        return Result<Level>(std::move(result), std::move(warnings));
    });
}

Result<Level> read_level(const std::string& path, level::AssetStore& store, level::TaskControl& control) {
    return store.load_map(path, control).transform([&](level::LoadedMap loaded) {
        return make_level(std::move(loaded), store.options);
    });
}

} // namespace

Level level::make_level(LoadedMap loaded, const LevelOptions& options) {
    return detail::LevelState::make_level(std::make_shared<SharedMap>(std::move(loaded)), options,
                                          options.placement);
}

Level::Level(Map map, const LevelOptions& options)
    : Level(level::make_level({std::make_shared<const level::Baseline>(std::move(map))}, options)) {
    LevelOptions without_reload = options;
    without_reload.hot_reload = HotReload::Off;
    state_->loader = std::make_shared<level::AsyncLoader>(std::move(without_reload));
    state_->events.report_all(warn_of_missing_layers(this->map(), options));
}

Result<Level> load_level(const std::filesystem::path& path, const LevelOptions& options) {
    const auto loader = std::make_shared<level::AsyncLoader>(options);
    level::TaskControl control;
    return attach_loader(read_level(to_path_string(path), *loader->store, control), loader);
}

/// The task is declared last, so that it is cancelled before the loader waits for its thread.
struct LevelLoad::State {
    std::shared_ptr<level::AsyncLoader> loader;
    level::Task<Result<Level>> task;

    State(const std::string& path, LevelOptions options)
        : loader(std::make_shared<level::AsyncLoader>(std::move(options))),
          task(loader->start([path](level::AssetStore& store, level::TaskControl& control) {
              Result<Level> loaded = read_level(path, store, control);
              if (loaded)
                  detail::LevelState::from(*loaded).prepare_caches();
              return loaded;
          })) {}
};

LevelLoad::LevelLoad(const std::filesystem::path& path, LevelOptions options)
    : state_(std::make_unique<State>(to_path_string(path), std::move(options))) {}
LevelLoad::LevelLoad(LevelLoad&&) noexcept = default;
LevelLoad& LevelLoad::operator=(LevelLoad&&) noexcept = default;
LevelLoad::~LevelLoad() = default;

double LevelLoad::progress() const {
    return state_->task.progress();
}

bool LevelLoad::ready() const {
    return state_->task.is_ready();
}

void LevelLoad::cancel() {
    state_->task.cancel();
}

Result<Level> LevelLoad::take() {
    Result<Level> loaded = state_->task.take();
    if (loaded && state_->task.is_cancelled())
        return level::make_cancellation_error(loaded->map().path);
    return attach_loader(std::move(loaded), state_->loader);
}

} // namespace tz
