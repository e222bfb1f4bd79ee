#pragma once

#include "level/scene_painter.hpp"
#include "level/shared_map.hpp"
#include "level/snapshot/snapshot.hpp"
#include "level/spawn/entity_tracker.hpp"

namespace tz::level {

/// Replaces `in_map` with the bounding boxes of `in_game` in the map space of `space`.
void convert_areas_to_map(const GameSpace& space, std::span<const Rect> in_game, std::vector<Rect>& in_map);

/// Returns the offset of `layer`, including those of its groups.
Vec2 compute_layer_offset(const Layer& layer, const Map& map);

/// Returns the layer names in `options` that `map` does not have, sorted.
std::vector<std::string> list_missing_layer_names(const Map& map, const LevelOptions& options);

/// A delta merged with a map, which has not replaced the level's state yet.
struct RestoredState {
    MergedMap merged;
    TranslatedHistory spawns;
};

/// Fails if `delta` belongs to another map or is malformed, or on a conflict unless `conflicts` is `Defer`.
/// The other conflicts are returned as warnings.
Result<RestoredState> prepare_restore(const LevelDelta& delta, const SharedMap& shared_map, AssetStore& store,
                                      Conflicts conflicts);

} // namespace tz::level

/// The state behind a `Level`. It never moves, so its parts can refer to each other.
struct tz::detail::LevelState {
    /// Null until the level reaches the main thread. Declared first, so that tasks are cancelled before it
    /// joins.
    std::shared_ptr<level::AsyncLoader> loader;
    std::shared_ptr<level::SharedMap> shared_map;
    /// The version to which the spawn records refer. It is behind the shared map's until the next update.
    std::shared_ptr<const level::Baseline> baseline;
    std::size_t seen_reused_id_count = shared_map->reused_ids.size();
    Placement placement;
    bool is_in_world = false; ///< If set, the world determines `space`.
    GameSpace space;
    Scene scene;
    std::shared_ptr<Scene> scene_handle; ///< Does not own the scene. Created on demand, for weak pointers.
    Colliders colliders;
    Bodies bodies{colliders};
    Pathfinder paths;
    level::ScenePainter painter;
    std::vector<Rect> focus;
    level::EventQueue events;
    level::EntityTracker entities{events, colliders};

    LevelState(std::shared_ptr<level::SharedMap> map, const LevelOptions& options,
               const Placement& initial_placement);
    LevelState(const LevelState&) = delete;
    LevelState& operator=(const LevelState&) = delete;
    ~LevelState();

    static Level make_level(std::shared_ptr<level::SharedMap> map, const LevelOptions& options,
                            const Placement& placement) {
        return Level(std::make_unique<LevelState>(std::move(map), options, placement));
    }
    static LevelState& from(const Level& level) { return *level.state_; }

    /// Builds what the first frame and the first query need. It calls none of the game's code.
    void prepare_caches();
    /// Builds all colliders of a small map, for which the first query would cost a large part of a frame.
    void prepare_small_map();
    /// Makes the scene ask `EntityTracker::is_spawn_managed` again.
    void invalidate_object_filter();
    /// Adapts the spawn records to a restore or a reload of the shared map, and adds the reload's events.
    void synchronize_with_baseline();
    /// These two leave exceptions of the game's callbacks to `entities.rethrow_exception`.
    void update(Level& level, std::chrono::duration<double> elapsed, level::Deadline deadline);
    void spawn(Level& level, Spawner& spawner, level::Deadline deadline);

    level::LevelDelta compute_delta(level::AssetStore& store);
    /// Replaces the map and the spawn records. It creates and destroys no entity.
    void assign(level::RestoredState restored);
};
