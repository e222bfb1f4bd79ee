#pragma once

#include "collide/query/query_context.hpp"

#include <map>

namespace tz::collide {

/// A body, an object or a tile layer that has just been translated.
struct SolidMotion {
    PartOwner owner;
    Vec2 displacement;
    Aabb bounds; ///< After the translation.
};
using MotionsByOwner = std::map<PartOwner, SolidMotion>;

ColliderRef make_collider_ref(const Collider& collider, const BodyStore& bodies);

/// Remembers the sensors that each actor overlaps, and reports the differences as events.
class TriggerTracker {
public:
    /// Records the sensors that the actor in `slot` has entered along its `Body::segments`, except those
    /// whose owner is in `motions`.
    void sweep_static_sensors(const QueryContext& context, const BodyStore& bodies, std::uint32_t slot,
                              const MotionsByOwner& motions);
    /// Records the sensors of `motion.owner` that the actor has entered, if both moved in straight lines
    /// during this frame. Returns whether the actor has entered any sensor.
    bool sweep_moving_sensors(const QueryContext& context, const BodyStore& bodies, std::uint32_t slot,
                              const SolidMotion& motion);
    /// Finds the sensors that the actor in `slot` overlaps now, and appends its exit events, a pair of
    /// events for each sensor that it has only crossed, and its enter events. Returns whether it overlaps
    /// any.
    bool update_actor(const QueryContext& context, const BodyStore& bodies, std::uint32_t slot,
                      std::vector<BodyEvent>& events);
    /// Appends an exit event for each sensor that the actor overlapped, and forgets it.
    void remove_actor(const BodyStore& bodies, std::uint32_t slot, std::vector<BodyEvent>& events);

private:
    /// The identity of a trigger. It has no pointer, chunk or revision, so it survives edits, reloads and
    /// streaming.
    struct TriggerKey {
        BodyId body = BodyId::None;
        std::uint64_t map_key = 0;
        ObjectId object_id = ObjectId::None;
        LayerId layer_id = LayerId::None;
        std::uint64_t cell_key = 0;
        Categories category = 0;
        std::string layer_name;
        std::string class_name;

        friend auto operator<=>(const TriggerKey&, const TriggerKey&) = default;
    };
    using TriggerSet = std::map<TriggerKey, ColliderRef>;

    static TriggerKey make_key(const Collider& collider, std::uint32_t map_index, TileTriggers tile_triggers);
    void sweep_sensor(const QueryContext& context, const BodyStore& bodies, std::uint32_t slot,
                      const Candidate& candidate, const MoveSegment& segment, const Aabb& area);
    void replace_triggers(const BodyStore& bodies, std::uint32_t slot, TriggerSet current,
                          std::vector<BodyEvent>& events);

    std::vector<TriggerSet> triggers_by_slot_;
    std::map<std::uint32_t, TriggerSet> crossed_by_slot_; ///< Empty between updates.
};

} // namespace tz::collide
