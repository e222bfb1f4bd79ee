#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/collide/bodies.hpp>
#include <terrazzo/collide/colliders.hpp>
#include <terrazzo/draw/scene.hpp>
#include <terrazzo/fwd.hpp>
#include <terrazzo/level/options.hpp>

namespace tz {

namespace detail {
struct LevelState;
} // namespace detail

/// What an entity was spawned from: an object or, if `object` is `None`, a cell of `layer`.
struct SpawnSource {
    ObjectId object = ObjectId::None;
    LayerId layer = LayerId::None;
    Point cell;

    friend bool operator==(const SpawnSource&, const SpawnSource&) = default;
};

struct LevelEvent {
    enum class Kind : std::uint8_t {
        Spawned,
        Despawned,
        Reloaded, ///< The next three follow it, for each object that differs in the new file.
        ObjectAdded,
        ObjectChanged, ///< Its entity is unchanged; `Level::respawn` creates a new one.
        ObjectRemoved,
        Problem,       ///< An error or a warning, in `problem`.
        MapLoaded,     ///< In a world.
        WorldReloaded, ///< Its own file was saved, so maps may have new indices.
        MapUnloaded,   ///< In a world.
    };

    Kind kind = Kind::Spawned;
    SpawnSource source;
    std::uint32_t map = 0; ///< In a world, the index in `World::maps`.
    Entity entity = Entity::None;
    std::shared_ptr<const Diagnostic> problem; ///< Set only for `Problem`.
};

/// The object or cell under a point. The pointers are valid until the map is next edited; the ids stay valid.
struct Pick {
    const Layer* layer = nullptr;
    const Object* object = nullptr; ///< Null on a tile layer.
    Point cell;                     ///< The one under the point.
    TileRef tile;                   ///< The cell's or the object's, if any.
    Vec2 shift;                     ///< Of the layer by offsets and parallax, in map pixels.
    LayerId layer_id = LayerId::None;
    ObjectId object_id = ObjectId::None;
};

/// Converts a view of game space to one of map space, for a `Scene` or an overlay.
TERRAZZO_API View to_map_view(const View& in_game, const Transform& map_to_game);

/// What restoring a snapshot does with entities.
enum class Entities {
    /// The game restores its own, under the numbers that they had. None is destroyed and no factory runs.
    Keep,
    /// The current ones are destroyed, and all that were not removed spawn again.
    Respawn,
};

/// What restoring a snapshot does if the map's file has changed so that saved cells or objects cannot be
/// placed.
enum class Conflicts {
    Refuse, ///< Returns an error that names the first conflict, and changes nothing.
    /// Restores all other edits and returns a warning for each conflict. Those edits are kept, in later
    /// snapshots too, and apply once they fit again.
    Defer,
};

/// A map as part of a running game. Positions are in game space. Use it, and all levels that share its map,
/// from one thread. Destroying it despawns it. An exception from a factory, a hook, a file system or a job
/// reaches the caller after the operation has left the level consistent.
class TERRAZZO_API Level {
public:
    /// `options.hot_reload` is ignored. A layer name in `options` that `map` lacks gives a `Problem` event.
    explicit Level(Map map, const LevelOptions& options = {});
    Level(Level&&) noexcept;
    Level& operator=(Level&&) noexcept;
    ~Level();

    /// Edit it in any way: drawing, colliders, paths and snapshots see an edit immediately, and entities in
    /// the next `update`. Objects and layers that the game adds get ids from 500,000,000, above the
    /// designer's.
    Map& map();
    const Map& map() const;
    /// Those of the options, for the edits that take limits.
    const Limits& limits() const;
    /// Another level on the same map, with a clock and entities of its own.
    Level instance(const Placement& placement = {}) const;
    /// Takes a private copy of the map. It shares each chunk until that is edited.
    void detach();

    /// Converts between map space and game space.
    const GameSpace& space() const;
    /// Entities are not moved.
    void place(const Placement& placement);
    /// The bounding box of the map's cells, as loaded.
    Rect bounds() const;

    /// These work in map space, and keep their addresses when the level is moved.
    Scene& scene();
    Colliders& colliders();
    Bodies& bodies();
    Pathfinder& paths();
    /// Expires when the level is destroyed or unloaded.
    std::weak_ptr<Scene> get_scene_handle();
    /// Keeps colliders only near these areas: see `Colliders::set_focus`.
    void set_focus(std::span<const Rect> areas);

    /// Call once a frame. It advances the clock, applies a reload, spawns and despawns after edits, and
    /// updates the bodies.
    /// Returns the events since the last call, which are valid until the next.
    std::span<const LevelEvent> update(std::chrono::duration<double> elapsed);

    /// The view and the sprites' positions are in game space.
    void draw(DrawList& list, const View& view, const DrawOptions& options = {});
    /// Returns a list of what `camera` shows. Its center and bounds are in game space. The list is valid
    /// until the next call.
    const DrawList& frame(const Camera& camera, const DrawOptions& options = {});
    /// Returns the current frame of a tile object, with its origin at `position`; no value for any other
    /// object.
    /// The sprite is valid as long as the tileset.
    std::optional<Sprite> sprite_of(const Object& object, Vec2 position) const;

    /// The cell may be outside the map. Layer offsets are ignored, here or in a cell's pose.
    Point cell_at(Vec2 point) const;
    Pose pose_of(Point cell) const;
    /// With the offsets of its layer and groups. The object must be one of this map's.
    Pose pose_of(const FoundObject& object) const;
    /// The topmost visible object or filled cell. Parallax applies if `eye`, the center of the view, is
    /// given.
    std::optional<Pick> pick(Vec2 point, std::optional<Vec2> eye = {}) const;

    /// Spawns everything that has a factory and is neither spawned nor removed. Every entity is created
    /// before any factory runs. From now on `update` keeps the entities consistent with the map.
    void spawn(Spawner& spawner);
    /// Destroys every entity, the map's own last. Removed objects stay removed.
    void despawn();
    /// Destroys an entity permanently, in snapshots too. Its object stays in the map, but is no longer drawn
    /// or solid in this level. Returns false if the entity is not this level's.
    bool remove(Entity entity);
    /// Destroys an object's entity, if it has one, and spawns it again, even if it was removed.
    void respawn(ObjectId object);

    /// `None` for what is not spawned.
    Entity entity_of(ObjectId object) const;
    Entity entity_of(LayerId layer, Point cell) const;
    Entity map_entity() const;
    std::optional<SpawnSource> source_of(Entity entity) const;

    /// Serializes the edits, the clock, what is spawned or removed, and `game_data`.
    std::string snapshot(std::string_view game_data = {}) const;
    /// Returns the snapshot's `game_data`. After an error, nothing has changed.
    Result<std::string> restore(std::string_view snapshot, Entities entities = Entities::Respawn,
                                Conflicts conflicts = Conflicts::Refuse);

private:
    friend struct detail::LevelState;
    explicit Level(std::unique_ptr<detail::LevelState> state);

    std::unique_ptr<detail::LevelState> state_;
};

/// Loads a map, and its images if the options have hooks for them, on this thread.
TERRAZZO_API Result<Level> load_level(const std::filesystem::path& path, const LevelOptions& options = {});

/// A level that is loading in the background. Destroying it cancels the load.
class TERRAZZO_API LevelLoad {
public:
    explicit LevelLoad(const std::filesystem::path& path, LevelOptions options = {});
    LevelLoad(LevelLoad&&) noexcept;
    LevelLoad& operator=(LevelLoad&&) noexcept;
    ~LevelLoad();

    /// From 0 to 1. It never decreases.
    double progress() const;
    bool ready() const;
    /// The work stops after the current map or image, and `take` returns an error.
    void cancel();
    /// Waits if it is not ready, or does the work itself if no thread has begun it. Call it once. Rethrows an
    /// exception from the file system or the image hooks.
    Result<Level> take();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace tz
