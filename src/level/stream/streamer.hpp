#pragma once

#include "level/stream/delta_store.hpp"
#include "level/stream/retry_schedule.hpp"
#include "level/stream/world_areas.hpp"

#include <terrazzo/level/streamed_world.hpp>

#include <set>

namespace tz::level {

/// Loads and unloads the maps of a world, and blocks the areas of those that are not loaded.
class Streamer : public BlockedAreas {
public:
    World world;
    GameSpace space;
    std::vector<Rect> focus; ///< In the world's pixels.
    std::chrono::duration<double> time{};
    /// Three views of the loaded maps, in the world's order.
    std::vector<WorldLevel> levels;
    std::vector<PlacedScene> scenes;
    std::vector<PlacedColliders> colliders;
    Bodies bodies; ///< Its space is the world's `CollisionSpace`.
    Pathfinder paths;

    Streamer(World initial_world, std::shared_ptr<AsyncLoader> loader, const StreamOptions& streaming);

    const LevelOptions& options() const { return loader_->store->options; }
    const WorldIndex& index() const { return areas_.index(); }
    void query(const Rect& area, std::vector<Rect>& rectangles) const override;

    std::span<const LevelEvent> update(std::chrono::duration<double> elapsed);
    bool is_loading() const;
    void finish_loading();
    void spawn(Spawner& spawner);

    std::vector<WorldMapRecord> list_map_records() const;
    /// Unloads all maps and replaces their deltas. On an error nothing changes.
    Result<> restore_map_records(std::vector<WorldMapRecord> records, Conflicts conflicts);
    /// Throws the first exception that a callback of the game has thrown since the last call.
    void rethrow_exception() { rethrow_if_set(std::exchange(exception_, {})); }

private:
    struct Load {
        MapIndex map;
        std::uint64_t change_count; ///< Of the watched files, when the load started.
        Task<Result<Level>> task;
    };
    struct LoadedLevel {
        Level level;
        std::uint64_t id;     ///< `PlacedColliders::map_id`.
        IntRect chunk_extent; ///< Of an infinite map, when its area was last measured.
    };

    template <class Operation>
    void call_guarded(Operation operation) {
        if (const std::exception_ptr exception = capture_exception(operation); exception && !exception_)
            exception_ = exception;
    }

    void index_world();
    double compute_distance(MapIndex map) const;
    bool is_far(MapIndex map) const;
    std::vector<MapIndex> list_missing_maps() const;
    void update_areas(Waiting waiting);
    void start_loads();
    void apply_changes(Deadline deadline);
    void finish_load(std::vector<Load>::iterator position, Deadline deadline);
    void add_level(MapIndex map, Level level, Deadline deadline);
    void report_failure(MapIndex map, const Diagnostic& error);
    void unload(MapIndex map);
    void trim_caches();
    void unwatch_if_unused(MapIndex map);
    void rebuild_views();
    void forward_events(MapIndex map, Level& level);
    void update_level(MapIndex map, LoadedLevel& loaded, std::chrono::duration<double> elapsed,
                      Deadline deadline);
    void report_missing_layers();

    void synchronize_with_files();
    void replace_world(World new_world);

    Result<> validate_record(const WorldMapRecord& record, std::optional<MapIndex> map, Conflicts conflicts);

    std::shared_ptr<AsyncLoader> loader_;
    StreamOptions streaming_;
    std::vector<WorldMapKey> keys_; ///< By map index.
    WorldAreas areas_;
    RetrySchedule retries_;
    DeltaStore deltas_; ///< Also of maps that have left the world's file, in case they return.
    std::weak_ptr<Spawner> spawner_;
    EventQueue events_;
    std::map<MapIndex, LoadedLevel> loaded_;
    std::vector<Load> loads_;
    std::optional<Task<Result<World>>> world_reload_;
    std::optional<Task<Success>> trim_;
    /// The layer names in the options that no map has had so far. No value until a map has loaded.
    std::optional<std::vector<std::string>> missing_layer_names_;
    std::set<std::string> reported_scene_warnings_;
    std::vector<Rect> level_focus_;
    std::uint64_t seen_change_count_ = 0;
    int unload_count_ = 0;
    bool last_change_was_unload_ = false;
    std::exception_ptr exception_;
};

} // namespace tz::level
