#pragma once

#include "collide/bodies/triggers.hpp"
#include "collide/query/mover.hpp"

namespace tz::collide {

/// The implementation of `Bodies`.
class Simulation {
public:
    BodyStore& store() { return store_; }
    const BodyStore& store() const { return store_; }
    const CollisionSpace& space() const { return space_; }
    std::span<const BodyEvent> events() const { return events_; }

    void set_space(const CollisionSpace& space);
    void remove(std::uint32_t slot);
    /// Call after a body has been added, teleported or reshaped.
    void mark_body_changed(std::uint32_t slot);
    /// Carries and pushes actors with the objects and layers that have moved. Call it before an actor moves
    /// or is placed, so that no earlier motion acts on its new position.
    void apply_map_motions();
    void move_actor(std::uint32_t slot, Vec2 displacement, const MoveOptions& options, MoveResult& result);
    void update(double seconds);

    /// Returns the filter for what blocks the actor in `slot` under `options`.
    QueryFilter make_actor_filter(std::uint32_t slot, const MoveOptions& options) const;
    /// Makes `mover` record the segments on which the actor in `slot` may cross a sensor.
    void track_segments(std::uint32_t slot, const MoveOptions& options, Sweeper& sweeper, Mover& mover);
    /// Moves an actor without a sweep, and schedules the checks that this requires.
    TZ_NEVER_INLINE void displace_actor(std::uint32_t slot, Vec2 position);
    /// Queues a `Crushed` event, unless the actor has one in this frame.
    void report_crush(std::uint32_t slot, const Collider& solid);

    std::vector<std::uint32_t> kinematic_slots;

private:
    /// How far the changes of one map have been processed.
    struct MapCursor {
        Revision revision;
        std::uint64_t motion_count = 0;
        std::uint64_t frame = 0;
    };

    void mark_actor_dirty(std::uint32_t slot);
    void mark_actors_dirty(const Aabb& area);
    /// Synchronizes the maps, and returns whether one has unprocessed motions.
    bool sync_maps();
    TZ_NEVER_INLINE std::vector<SolidMotion> take_map_motions();
    void move_kinematic_bodies(double seconds, std::vector<SolidMotion>& motions);
    void mark_map_changes();
    void check_actor(std::uint32_t slot);
    void find_crossed_sensors();
    void find_actors_crossed_by(const MotionsByOwner& motions);

    BodyStore store_;
    std::vector<PlacedColliders> maps_;
    std::vector<MapCursor> cursors_; ///< By index in `maps_`.
    CollisionSpace space_;           ///< Refers to `maps_`, and has no bodies.
    TriggerTracker triggers_;
    MotionsByOwner map_motions_; ///< The totals since the last update.
    std::vector<std::uint32_t> dirty_actors_;
    std::unordered_set<BodyId> crushed_actors_; ///< In this frame.
    std::vector<BodyEvent> pending_events_;
    std::vector<BodyEvent> events_;
};

/// Carries the actors that stood on the moved solids, pushes those in their way, and reports those that are
/// crushed.
TZ_NEVER_INLINE void carry_and_push_actors(Simulation& simulation, std::span<const SolidMotion> motions);

} // namespace tz::collide

namespace tz::detail {

class BodiesState : public collide::Simulation {
public:
    static const BodiesState& get(const Bodies& bodies) { return *bodies.state_; }
};

} // namespace tz::detail
