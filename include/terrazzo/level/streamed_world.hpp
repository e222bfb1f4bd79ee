#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/level/level.hpp>

namespace tz {

/// Distances are in the world's pixels.
struct StreamOptions {
    double load_margin = 256;   ///< A map this near to a focus area is loaded,
    double unload_margin = 512; ///< and stays until it is this much further still.
    /// The maximum number of maps that one `update` adds or unloads.
    int changes_per_update = 1;
    /// Once an `update` has taken this long, it postpones further maps and the remaining factories of a new
    /// map.
    std::chrono::microseconds time_budget{2000};
};

/// One loaded map of a world.
struct WorldLevel {
    Level* level = nullptr; ///< Valid until the map is unloaded.
    std::uint32_t map = 0;  ///< The index in `World::maps`.
    Vec2 offset;            ///< Of its map space, in the world's pixels.
};

struct WorldPick : Pick {
    Level* level = nullptr;
    std::uint32_t map = 0; ///< The index in `World::maps`.
};

/// Keeps the maps of a world that are near the focus loaded, as levels that share their tilesets. Their edits
/// and removed objects persist while they are unloaded. Positions are in game space. Use it from one thread.
class TERRAZZO_API StreamedWorld {
public:
    /// The options apply to every map, except that the placement is the whole world's.
    explicit StreamedWorld(World world, const LevelOptions& options = {},
                           const StreamOptions& streaming = {});
    StreamedWorld(StreamedWorld&&) noexcept;
    StreamedWorld& operator=(StreamedWorld&&) noexcept;
    ~StreamedWorld();

    const World& world() const;
    /// Between the world's pixels and the game.
    const GameSpace& space() const;
    /// The bounding box of all maps. It grows as maps without a size, and infinite ones, are measured.
    Rect bounds() const;

    /// What the cameras see, or where the players are. Cheap to call each frame.
    void set_focus(std::span<const Rect> areas);
    void set_focus(const Rect& area) { set_focus({&area, 1}); }
    /// Spawns each map when it loads, and despawns it when it unloads.
    void spawn(Spawner& spawner);

    /// Call once a frame. It starts loads, nearest first, adds finished ones and updates every level. A map
    /// that fails to load gives a `Problem` and is retried. The events are valid until the next call.
    std::span<const LevelEvent> update(std::chrono::duration<double> elapsed);
    /// True while a map near the focus is not completely loaded and spawned.
    bool loading() const;
    /// Blocks until every map near the focus has loaded or failed. The next `update` returns the events.
    void finish_loading();

    /// In the order of the world's file. Valid until a map is loaded or unloaded.
    std::span<const WorldLevel> levels() const;
    /// The last loaded level whose area contains the point, or null.
    Level* level_at(Vec2 point) const;
    /// As `Level::pick`, over all levels.
    std::optional<WorldPick> pick(Vec2 point, std::optional<Vec2> eye = {}) const;
    /// As `Level::remove`, whichever level has the entity.
    bool remove(Entity entity);
    /// For the mover and casts, in the world's pixels. The area of a map that is not loaded is blocked, and a
    /// shape inside it does not move. Valid until a map is loaded or unloaded.
    CollisionSpace colliders() const;

    /// The bodies that move across all maps, in the world's pixels. `update` updates them.
    Bodies& bodies();
    /// Searches across the loaded maps, in the cells of `paths().grid()`. Other maps are impassable.
    Pathfinder& paths();

    /// As `Level::draw`, with y-sorting across borders.
    void draw(DrawList& list, const View& view, const DrawOptions& options = {});
    const DrawList& frame(const Camera& camera, const DrawOptions& options = {});

    /// The clock, and the edits and removed objects of every map, loaded or not.
    std::string snapshot(std::string_view game_data = {}) const;
    /// Returns the snapshot's `game_data`. All maps are unloaded, and spawn again as they load. After an
    /// error, nothing has changed. It reads each saved map on this thread, to check for conflicts.
    Result<std::string> restore(std::string_view snapshot, Conflicts conflicts = Conflicts::Refuse);

private:
    friend TERRAZZO_API Result<StreamedWorld> stream_world(const std::filesystem::path&, const LevelOptions&,
                                                           const StreamOptions&);
    class State;
    explicit StreamedWorld(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// Reads a world's file, but none of its maps. With hot reload that file is watched too.
TERRAZZO_API Result<StreamedWorld> stream_world(const std::filesystem::path& path,
                                                const LevelOptions& options = {},
                                                const StreamOptions& streaming = {});

} // namespace tz
