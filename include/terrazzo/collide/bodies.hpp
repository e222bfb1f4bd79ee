#pragma once

/// Things that move: actors, moving platforms and triggers. Positions are in the coordinates of the
/// `CollisionSpace`.

#include <terrazzo/base/export.hpp>
#include <terrazzo/collide/mover.hpp>

#include <chrono>
#include <string>

namespace tz {

namespace detail {
class BodiesState;
}

enum class BodyKind : std::uint8_t {
    Actor,     ///< Moved by `Bodies::move`, and blocked, carried and pushed by solids.
    Kinematic, ///< Moved by its velocity or to a target, whatever is in its way.
};

/// What counts as one trigger among sensor tiles.
enum class TileTriggers : std::uint8_t {
    ByKind, ///< All tiles with the same layer name, category and class, in any cell and map: water, ladders.
    ByCell, ///< Each cell: coins.
};

/// What crushes an actor that it pins against a solid.
enum class Crushers : std::uint8_t {
    Solids,             ///< A one-way platform passes through the actor without an event.
    SolidsAndPlatforms, ///< A one-way platform reports `Crushed` once, and then passes through.
};

struct ActorOptions {
    /// Two shapes interact if the `category` of each is in the other's `collides_with`. An actor of type
    /// `Sensor` is a trigger, and neither blocks other actors nor is blocked by them.
    Surface surface;
    MoveOptions movement; ///< Its `ignored_bodies` are copied.
    TileTriggers tile_triggers = TileTriggers::ByKind;
    Entity entity = Entity::None; ///< The game's handle, which events report.
    Crushers crushers = Crushers::Solids;
};

struct KinematicOptions {
    Surface surface; ///< Its `type` makes the body a solid, a one-way platform or a trigger.
    Vec2 velocity;   ///< In pixels per second.
    Entity entity = Entity::None;
};

struct BodyState {
    BodyKind kind = BodyKind::Actor;
    BodyShape shape;
    Rect box;      ///< The bounds of `shape`.
    Vec2 velocity; ///< In pixels per second. That of an actor is measured over its last frame.
    Surface surface;
    Entity entity = Entity::None;
};

/// Identifies a body, an object or a tile by value, so that it stays meaningful after that has been removed.
struct ColliderRef {
    BodyId body = BodyId::None;
    Entity entity = Entity::None; ///< Of the body.
    std::uint64_t map_id = 0;
    LayerId layer_id = LayerId::None;
    ObjectId object_id = ObjectId::None;
    Point cell; ///< On a tile layer: the first cell that the actor overlapped.
    Categories category = 0;
    std::string class_name; ///< Of the object or the tile.

    friend bool operator==(const ColliderRef&, const ColliderRef&) = default;
};

struct BodyEvent {
    enum class Kind : std::uint8_t {
        Entered, ///< The actor has started to overlap a sensor.
        Exited,  ///< Follows each `Entered` once, with the same `other`, also if either side is removed.
        Crushed, ///< The actor is inside a solid and cannot be pushed out. Repeats while that lasts.
    };

    Kind kind = Kind::Entered;
    BodyId actor = BodyId::None;
    Entity entity = Entity::None; ///< Of the actor.
    ColliderRef other;            ///< The sensor, or the crushing solid.
};

/// The moving shapes of a level or a world. They are not part of any map or snapshot. A function that takes
/// an id changes nothing and returns false or no value if the id is stale, the body is of the wrong kind, or
/// a number is not finite.
class TERRAZZO_API Bodies {
public:
    explicit Bodies(const CollisionSpace& space = {});
    Bodies(Bodies&&) noexcept;
    Bodies& operator=(Bodies&&) noexcept;
    ~Bodies();

    /// Copies the list of maps of `space`. Their colliders and the blocked areas must stay alive while they
    /// are in use.
    void set_space(const CollisionSpace& space);
    /// Returns the maps together with these bodies, for queries. It is valid until the next `set_space`.
    CollisionSpace space() const;

    /// Return `BodyId::None` if the shape is not finite, has a negative size, or is a polygon of fewer than
    /// three points.
    BodyId add_actor(const ActorShape& shape, const ActorOptions& options = {});
    BodyId add_kinematic(const BodyShape& shape, const KinematicOptions& options = {});
    bool remove(BodyId id);
    void clear();

    std::size_t size() const;
    bool contains(BodyId id) const;
    std::optional<BodyState> find(BodyId id) const;

    /// Teleports the top-left corner of the body's bounds to `position`. Nothing is carried or pushed, and a
    /// pending `set_target` is canceled.
    bool set_position(BodyId id, Vec2 position);
    /// Replaces the shape and the position, as `set_position` does. An actor cannot be a polygon.
    bool set_shape(BodyId id, const BodyShape& shape);
    bool set_surface(BodyId id, const Surface& surface);

    /// Moves an actor as `move_shape` does, against the maps and the other bodies.
    std::optional<MoveResult> move(BodyId id, Vec2 displacement);
    /// Uses `options` in place of the actor's own for this move.
    std::optional<MoveResult> move(BodyId id, Vec2 displacement, const MoveOptions& options);

    /// Sets the velocity of a kinematic body, in pixels per second.
    bool set_velocity(BodyId id, Vec2 velocity);
    /// Makes the next `update` move the top-left corner of a kinematic body's bounds to `position`, where it
    /// stops.
    bool set_target(BodyId id, Vec2 position);

    /// Call once a frame; a `Level` or a `StreamedWorld` does so for its own. Moves the kinematic bodies,
    /// carries and pushes actors with them and with the objects and layers that have moved, and returns
    /// `events()`.
    std::span<const BodyEvent> update(std::chrono::duration<double> elapsed);
    /// The events of the last `update`. They are valid until the next one, so bodies may be changed while
    /// iterating.
    std::span<const BodyEvent> events() const;

private:
    friend class detail::BodiesState;
    std::unique_ptr<detail::BodiesState> state_;
};

} // namespace tz
