// The part of Streamer that deals with other versions of its world: reloads of the file, and snapshots.

#include "base/paths.hpp"
#include "base/text.hpp"
#include "level/stream/streamer.hpp"

namespace tz::level {
namespace {

std::vector<WorldMapKey> list_map_keys(const World& world) {
    std::unordered_map<std::string_view, int> counts;
    std::vector<WorldMapKey> keys;
    keys.reserve(world.maps.size());
    for (const WorldMap& map : world.maps)
        keys.push_back({map.path, counts[map.path]++});
    return keys;
}

std::string_view remove_extension(std::string_view path) {
    return path.substr(0, path.size() - get_extension(path).size());
}

} // namespace

void Streamer::index_world() {
    space = GameSpace(options().placement, compute_anchor_box(world));
    keys_ = list_map_keys(world);
    areas_ = WorldAreas(world);
    retries_ = {};
}

void Streamer::synchronize_with_files() {
    AssetStore& store = *loader_->store;
    loader_->poll_files_if_due();
    if (const std::uint64_t change_count = store.get_change_count(); change_count != seen_change_count_) {
        retries_.expire_if([](MapIndex) { return true; });
        if (store.watched_files->has_changed({&world.path, 1},
                                             std::exchange(seen_change_count_, change_count)))
            world_reload_ = loader_->start([path = world.path](AssetStore& assets, TaskControl&) {
                return assets.get_loader().load_world(native_path(path));
            });
    }
    if (!world_reload_ || !world_reload_->is_ready())
        return;
    Result<World> reloaded = std::exchange(world_reload_, {})->take();
    events_.report_all(reloaded);
    if (reloaded)
        replace_world(std::move(*reloaded));
}

/// The maps whose areas are unchanged stay loaded.
void Streamer::replace_world(World new_world) {
    std::map<WorldMapKey, MapIndex> new_indices;
    for (WorldMapKey& key : list_map_keys(new_world))
        new_indices.emplace(std::move(key), static_cast<MapIndex>(new_indices.size()));
    const bool has_same_space =
        GameSpace(options().placement, compute_anchor_box(new_world)).to_game() == space.to_game();
    for (const WorldLevel& loaded : std::vector(levels)) {
        const auto found = new_indices.find(keys_[loaded.map]);
        if (!has_same_space || found == new_indices.end() ||
            new_world.maps[found->second].area != world.maps[loaded.map].area)
            unload(loaded.map);
    }
    for (auto old_levels = std::exchange(loaded_, {}); !old_levels.empty();) {
        auto node = old_levels.extract(old_levels.begin());
        node.key() = new_indices.at(keys_[node.key()]);
        loaded_.insert(std::move(node));
    }
    loads_.clear();
    world = std::move(new_world);
    index_world();
    for (auto& [map, loaded] : loaded_)
        areas_.set_extent(map, world.maps[map],
                          {compute_anchor_box(loaded.level.map()), loaded.level.map().layout.infinite});
    rebuild_views();
    events_.add(LevelEvent::Kind::WorldReloaded);
}

std::vector<WorldMapRecord> Streamer::list_map_records() const {
    std::map<WorldMapKey, WorldMapRecord> records;
    for (const auto& [key, delta] : deltas_.entries())
        if (delta.get())
            records[key] = {.key = key, .is_in_world = false, .delta = *delta.get()};
    for (const WorldLevel& loaded : levels) {
        detail::LevelState& state = detail::LevelState::from(*loaded.level);
        LevelDelta delta = state.compute_delta(*state.loader->store);
        delta.spawns.current.erase_live_records();
        if (!delta.empty())
            records[keys_[loaded.map]] = {.key = keys_[loaded.map], .delta = std::move(delta)};
    }
    for (const auto& [map, cell_bounds] : areas_.infinite_maps()) {
        WorldMapRecord& record = records[keys_[map]];
        record.key = keys_[map];
        record.cell_bounds = cell_bounds;
    }
    for (const WorldMapKey& key : keys_)
        if (const auto record = records.find(key); record != records.end())
            record->second.is_in_world = true;
    std::vector<WorldMapRecord> list;
    list.reserve(records.size());
    for (auto& [key, record] : records)
        list.push_back(std::move(record));
    return list;
}

/// A dry run of merging the record's delta with its map. An unreadable map passes, and keeps its delta.
Result<> Streamer::validate_record(const WorldMapRecord& record, std::optional<MapIndex> map,
                                   Conflicts conflicts) {
    if (!record.delta || (!map && !record.is_in_world))
        return Success{};
    if (!map) {
        Diagnostic conflict =
            make_error(ErrorCode::Conflict, "the world no longer has the map " + quote_text(record.key.path),
                       {world.path});
        if (conflicts == Conflicts::Defer || record.delta->edits.current.empty())
            return {Success{}, to_pending_edit_warnings({conflict})};
        conflict.message.insert(0, "the snapshot does not fit: ");
        return conflict;
    }
    const auto merge_with = [&](const SharedMap& shared_map) {
        return prepare_restore(*record.delta, shared_map, *loader_->store, conflicts)
            .transform([](const RestoredState&) { return Success{}; });
    };
    if (const auto loaded = loaded_.find(*map); loaded != loaded_.end())
        return merge_with(*detail::LevelState::from(loaded->second.level).shared_map);
    TaskControl control;
    Result<LoadedMap> loaded = loader_->store->load_map(world.maps[*map].path, control, Preloading::None);
    if (!loaded)
        return Success{};
    unwatch_if_unused(*map);
    return merge_with(SharedMap(std::move(*loaded)));
}

Result<> Streamer::restore_map_records(std::vector<WorldMapRecord> records, Conflicts conflicts) {
    // A map keeps its identity when it is converted to the other syntax.
    std::map<std::pair<std::string_view, int>, MapIndex> indices;
    for (MapIndex map = 0; map < keys_.size(); ++map) {
        indices[{keys_[map].path, keys_[map].occurrence}] = map;
        indices.try_emplace({remove_extension(keys_[map].path), keys_[map].occurrence}, map);
    }
    const auto find_map = [&](const WorldMapKey& key) -> std::optional<MapIndex> {
        for (const std::string_view path : {std::string_view(key.path), remove_extension(key.path)})
            if (const auto found = indices.find({path, key.occurrence}); found != indices.end())
                return found->second;
        return {};
    };
    std::vector<Diagnostic> warnings;
    for (const WorldMapRecord& record : records) {
        Result<> validated = validate_record(record, find_map(record.key), conflicts);
        if (!validated)
            return validated;
        warnings.append_range(validated.warnings());
    }

    loads_.clear();
    while (!loaded_.empty())
        unload(loaded_.begin()->first);
    retries_.expire_if([](MapIndex) { return true; });
    deltas_ = {};
    for (WorldMapRecord& record : records) {
        const std::optional<MapIndex> map = find_map(record.key);
        if (map && record.cell_bounds)
            areas_.set_extent(*map, world.maps[*map], {*record.cell_bounds, true});
        if (record.delta) {
            record.delta->spawns.current.erase_live_records();
            deltas_.set(map ? keys_[*map] : record.key, std::move(*record.delta));
        }
    }
    return {Success{}, std::move(warnings)};
}

} // namespace tz::level
