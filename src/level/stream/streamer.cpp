#include "level/stream/streamer.hpp"

#include "base/text.hpp"
#include "level/level_load.hpp"
#include "level/merge/stable_hash.hpp"

#include <format>

namespace tz::level {
namespace {

using detail::LevelState;

/// Few enough that loads follow a moving focus, and enough to keep the workers busy.
constexpr std::size_t max_concurrent_loads = 8;
constexpr int unloads_between_trims = 32;

/// Does all the work of adding a map to a world that needs no main thread.
Result<Level> load_world_level(const std::string& path, const DeferredDelta& deferred_delta,
                               AssetStore& store, TaskControl& control) {
    return store.load_map(path, control).and_then([&](LoadedMap loaded) {
        Level level = make_level(std::move(loaded), store.options);
        LevelState& state = LevelState::from(level);
        const auto finish = [&] {
            state.prepare_caches();
            state.prepare_small_map();
            return std::move(level);
        };
        if (!deferred_delta.valid() || !deferred_delta.get())
            return Result<Level>(finish());
        return prepare_restore(*deferred_delta.get(), *state.shared_map, store, Conflicts::Defer)
            .transform([&](RestoredState restored) {
                state.assign(std::move(restored));
                return finish();
            });
    });
}

IntRect compute_chunk_extent(const Map& map) {
    IntRect extent;
    for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle&) {
        if (layer.tiles())
            extent = united(extent, layer.tiles()->extent());
    });
    return extent;
}

} // namespace

Streamer::Streamer(World initial_world, std::shared_ptr<AsyncLoader> loader, const StreamOptions& streaming)
    : world(std::move(initial_world)), paths(CollisionSpace(), loader->store->options.paths),
      loader_(std::move(loader)), streaming_(streaming) {
    assert(streaming.changes_per_update > 0 && streaming.load_margin >= 0 && streaming.unload_margin >= 0);
    index_world();
    rebuild_views();
}

void Streamer::query(const Rect& area, std::vector<Rect>& rectangles) const {
    const auto is_covered_by_loaded_map = [&](const Rect& unloaded) {
        return std::ranges::any_of(levels, [&](const WorldLevel& loaded) {
            const Rect& loaded_area = index().get_area(loaded.map);
            return loaded_area.contains(area.center()) && loaded_area.overlaps(unloaded);
        });
    };
    index().for_each_near(area, 0, [&](MapIndex map) {
        // A map that failed may never load, so it must not block a loaded map that it overlaps.
        const Rect& map_area = index().get_area(map);
        if (!loaded_.contains(map) && map_area.width > 0 &&
            !(retries_.has_failed(map) && is_covered_by_loaded_map(map_area)))
            rectangles.push_back(map_area);
    });
    if (areas_.is_uncertain(area))
        rectangles.push_back(area.grown(1));
}

double Streamer::compute_distance(MapIndex map) const {
    double distance = std::numeric_limits<double>::infinity();
    for (const Rect& area : focus)
        distance = std::min(distance, compute_gap(area, index().get_area(map)));
    return distance;
}

bool Streamer::is_far(MapIndex map) const {
    return compute_distance(map) > streaming_.load_margin + streaming_.unload_margin;
}

/// Nearest first.
std::vector<MapIndex> Streamer::list_missing_maps() const {
    std::vector<MapIndex> maps;
    const auto add_if_missing = [&](MapIndex map) {
        if (!loaded_.contains(map) && !std::ranges::contains(loads_, map, &Load::map) &&
            !retries_.is_waiting(map))
            maps.push_back(map);
    };
    for (const Rect& area : focus)
        index().for_each_near(area, streaming_.load_margin, add_if_missing);
    // The area of a map that failed before it was measured is unknown, so it may be near.
    retries_.for_each([&](MapIndex map) {
        if (index().get_area(map).width == 0)
            add_if_missing(map);
    });
    std::ranges::sort(maps, {}, [&](MapIndex map) { return std::pair(compute_distance(map), map); });
    maps.erase(std::ranges::unique(maps).begin(), maps.end());
    return maps;
}

bool Streamer::is_loading() const {
    const auto is_spawning = [](const WorldLevel& loaded) {
        return LevelState::from(*loaded.level).entities.has_queued_factories();
    };
    return !loads_.empty() || !list_missing_maps().empty() || areas_.is_measuring(focus) ||
           std::ranges::any_of(levels, is_spawning);
}

void Streamer::update_areas(Waiting waiting) {
    for (const auto& [map, error] : areas_.update(world, focus, *loader_, waiting)) {
        if (error)
            report_failure(map, *error);
        else
            unwatch_if_unused(map);
    }
}

void Streamer::start_loads() {
    const auto has_left_range = [&](MapIndex map) { return index().get_area(map).width > 0 && is_far(map); };
    for (Load& load : loads_)
        if (has_left_range(load.map))
            load.task.cancel();
    retries_.expire_if(has_left_range);
    const std::size_t max_load_count =
        std::max<std::size_t>(max_concurrent_loads, streaming_.changes_per_update);
    if (loads_.size() >= max_load_count)
        return;
    for (const MapIndex map : list_missing_maps()) {
        if (loads_.size() == max_load_count)
            break;
        const auto work = [path = world.maps[map].path,
                           delta = deltas_.find(keys_[map])](AssetStore& store, TaskControl& control) {
            return load_world_level(path, delta, store, control);
        };
        loads_.push_back({map, loader_->store->get_change_count(), loader_->start(work)});
    }
}

void Streamer::report_failure(MapIndex map, const Diagnostic& error) {
    if (!retries_.record_failure(map, error.message))
        return;
    EventQueue problems;
    problems.report(error);
    events_.forward(problems.deliver(), map);
}

void Streamer::finish_load(std::vector<Load>::iterator position, Deadline deadline) {
    Load load = std::move(*position);
    loads_.erase(position);
    const MapIndex map = load.map;
    std::optional<Result<Level>> loaded;
    call_guarded([&] { loaded = load.task.take(); });
    if (load.task.is_cancelled())
        return unwatch_if_unused(map);
    if (!loaded) {
        retries_.record_failure(map, {});
    } else if (!*loaded) {
        report_failure(map, loaded->error());
        // The file may have been saved while it was being read.
        retries_.expire_if([&](MapIndex other) {
            return other == map && load.change_count != loader_->store->get_change_count();
        });
    } else {
        retries_.record_success(map);
        LevelState::from(**loaded).events.report_all(loaded->warnings());
        add_level(map, std::move(**loaded), deadline);
    }
}

void Streamer::add_level(MapIndex map, Level level, Deadline deadline) {
    LevelState& state = LevelState::from(level);
    const bool is_infinite = level.map().layout.infinite;
    areas_.set_extent(map, world.maps[map],
                      {is_infinite ? compute_anchor_box(level.map()) : state.baseline->bounds, is_infinite});
    if (is_far(map))
        return unwatch_if_unused(map);
    state.loader = loader_;
    state.is_in_world = true;
    state.space = space.shifted(to_vec2(world.maps[map].area.position()));
    level.scene().set_time(time);
    deltas_.erase(keys_[map]);
    if (!missing_layer_names_ || !missing_layer_names_->empty()) {
        const std::vector<std::string> names = list_missing_layer_names(level.map(), options());
        missing_layer_names_ = missing_layer_names_.value_or(names);
        std::erase_if(*missing_layer_names_,
                      [&](const std::string& name) { return !std::ranges::contains(names, name); });
    }

    const IntRect chunk_extent = compute_chunk_extent(level.map());
    Level& added =
        loaded_
            .emplace(map, LoadedLevel{std::move(level), hash_values(keys_[map].path, keys_[map].occurrence),
                                      chunk_extent})
            .first->second.level;
    rebuild_views();
    state.events.add(LevelEvent::Kind::MapLoaded);
    if (const std::shared_ptr<Spawner> spawner = spawner_.lock())
        state.spawn(added, *spawner, deadline);
    forward_events(map, added);
}

void Streamer::unload(MapIndex map) {
    Level& level = loaded_.at(map).level;
    LevelState& state = LevelState::from(level);
    state.entities.despawn();
    state.events.add(LevelEvent::Kind::MapUnloaded);
    forward_events(map, level);
    auto node = loaded_.extract(map);
    rebuild_views();
    unwatch_if_unused(map);
    call_guarded([&] {
        deltas_.retire_level(keys_[map], std::move(node.mapped().level), *loader_);
        if (++unload_count_ % unloads_between_trims == 0)
            trim_caches();
    });
}

void Streamer::trim_caches() {
    if (trim_ && !trim_->is_ready())
        return;
    std::vector<std::shared_ptr<const Baseline>> maps_in_use;
    maps_in_use.reserve(levels.size());
    for (const WorldLevel& loaded : levels)
        maps_in_use.push_back(LevelState::from(*loaded.level).baseline);
    trim_ = loader_->start([maps = std::move(maps_in_use)](AssetStore& store, TaskControl&) {
        store.trim_caches(maps);
        return Success{};
    });
}

void Streamer::unwatch_if_unused(MapIndex map) {
    const std::string& path = world.maps[map].path;
    const auto has_path = [&](MapIndex other) { return world.maps[other].path == path; };
    if (loader_->store->watched_files && std::ranges::none_of(levels, has_path, &WorldLevel::map) &&
        std::ranges::none_of(loads_, has_path, &Load::map))
        loader_->store->watched_files->unwatch(path);
}

void Streamer::rebuild_views() {
    levels.clear();
    scenes.clear();
    colliders.clear();
    for (auto& [map, loaded] : loaded_) {
        const Vec2 offset = to_vec2(world.maps[map].area.position());
        levels.push_back({&loaded.level, map, offset});
        scenes.push_back({&loaded.level.scene(), offset});
        colliders.push_back({&loaded.level.colliders(), offset, loaded.id});
    }
    bodies.set_space(CollisionSpace(colliders).with_blocked_areas(this));
    paths.set_space(bodies.space());
}

void Streamer::forward_events(MapIndex map, Level& level) {
    LevelState& state = LevelState::from(level);
    events_.forward(state.events.deliver(), map);
    call_guarded([&] { state.entities.rethrow_exception(); });
}

void Streamer::update_level(MapIndex map, LoadedLevel& loaded, std::chrono::duration<double> elapsed,
                            Deadline deadline) {
    Level& level = loaded.level;
    LevelState& state = LevelState::from(level);
    const Baseline* old_baseline = state.baseline.get();
    level.scene().set_time(time);
    call_guarded([&] { state.update(level, elapsed, deadline); });
    for (Diagnostic& warning : level.scene().take_warnings())
        if (reported_scene_warnings_.insert(warning.message).second)
            state.events.report(std::move(warning));
    forward_events(map, level);

    const bool is_infinite = level.map().layout.infinite;
    const IntRect chunk_extent = is_infinite ? compute_chunk_extent(level.map()) : loaded.chunk_extent;
    if (std::exchange(loaded.chunk_extent, chunk_extent) != chunk_extent ||
        state.baseline.get() != old_baseline)
        areas_.set_extent(map, world.maps[map], {compute_anchor_box(level.map()), is_infinite});
    if (!is_infinite)
        return;
    level_focus_.clear();
    for (const Rect& area : focus)
        level_focus_.push_back(
            area.grown(streaming_.load_margin).moved(-to_vec2(world.maps[map].area.position())));
    level.colliders().set_focus(level_focus_);
}

void Streamer::apply_changes(Deadline deadline) {
    for (int count = 0;
         count < streaming_.changes_per_update && (count == 0 || std::chrono::steady_clock::now() < deadline);
         ++count) {
        const auto ready =
            std::ranges::find_if(loads_, [](const Load& load) { return load.task.is_ready(); });
        const auto distant =
            std::ranges::find_if(levels, [&](MapIndex map) { return is_far(map); }, &WorldLevel::map);
        // Loads and unloads alternate, so that neither starves while the focus moves quickly.
        last_change_was_unload_ =
            distant != levels.end() && (ready == loads_.end() || !last_change_was_unload_);
        if (last_change_was_unload_)
            unload(distant->map);
        else if (ready != loads_.end())
            finish_load(ready, deadline);
        else
            break;
    }
}

/// A map may lack a layer that others have, so a name is reported only if all maps so far lack it.
void Streamer::report_missing_layers() {
    if (!missing_layer_names_ || missing_layer_names_->empty() || !loads_.empty())
        return;
    for (const std::string& name : std::exchange(*missing_layer_names_, {}))
        events_.report(make_warning(
            ErrorCode::NotFound,
            std::format("the options select the layer {}, which no map loaded so far has", quote_text(name)),
            {world.path}));
}

std::span<const LevelEvent> Streamer::update(std::chrono::duration<double> elapsed) {
    const Deadline deadline =
        std::chrono::steady_clock::now() +
        std::min<std::chrono::microseconds>(streaming_.time_budget, std::chrono::hours(1));
    if (!std::isfinite(elapsed.count()))
        elapsed = {};
    time += elapsed;
    call_guarded([&] { synchronize_with_files(); });
    call_guarded([&] { update_areas(Waiting::Poll); });
    call_guarded([&] {
        if (trim_ && trim_->is_ready())
            std::exchange(trim_, {})->take();
        deltas_.prune();
    });
    for (auto& [map, loaded] : loaded_)
        update_level(map, loaded, elapsed, deadline);
    apply_changes(deadline);
    call_guarded([&] { start_loads(); });
    report_missing_layers();
    bodies.update(elapsed);
    rethrow_exception();
    return events_.deliver();
}

void Streamer::finish_loading() {
    for (const WorldLevel& loaded : levels) {
        LevelState::from(*loaded.level).entities.flush_factories(*loaded.level);
        forward_events(loaded.map, *loaded.level);
    }
    while (areas_.is_measuring(focus))
        update_areas(Waiting::Block);
    // Each map gets one attempt, even if its retry becomes due in the meantime.
    std::set<MapIndex> attempted;
    for (start_loads(); std::ranges::any_of(
             loads_, [&](MapIndex map) { return !attempted.contains(map); }, &Load::map);
         start_loads()) {
        if (!loads_.front().task.is_cancelled())
            attempted.insert(loads_.front().map);
        finish_load(loads_.begin(), no_deadline);
    }
    rethrow_exception();
}

void Streamer::spawn(Spawner& spawner) {
    spawner_ = SpawnerAccess::get_handle(spawner);
    for (const WorldLevel& loaded : levels)
        call_guarded([&] { loaded.level->spawn(spawner); });
    rethrow_exception();
}

} // namespace tz::level
