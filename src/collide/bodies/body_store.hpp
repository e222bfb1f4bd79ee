#pragma once

#include "collide/bodies/body_grid.hpp"
#include "collide/build/layer_source.hpp"
#include "collide/query/candidate.hpp"

#include <terrazzo/collide/bodies.hpp>

namespace tz::collide {

inline std::uint32_t get_slot(BodyId id) {
    return static_cast<std::uint32_t>(std::to_underlying(id));
}

/// Returns zero if no time has elapsed.
inline Vec2 compute_velocity(Vec2 displacement, double seconds) {
    return seconds > 0 ? displacement / seconds : Vec2{};
}

/// The state of a body that is not in its `BodyGrid::Entry`.
struct Body {
    std::uint32_t generation = 0; ///< Odd while the slot is in use.
    bool is_dirty = false;        ///< An actor whose overlaps the next update must check.
    bool is_circle = false;
    Crushers crushers = Crushers::Solids;
    TileTriggers tile_triggers = TileTriggers::ByKind;
    Vec2 size;
    FrameMotion motion;
    /// Of an actor, that of its floor; of a kinematic body, its own.
    Vec2 velocity;
    std::optional<PartOwner> floor_owner; ///< What an actor last stood on, if that is known.
    MoveOptions movement;                 ///< Its `ignored_bodies` refer to the vector below.
    Surface surface;
    Entity entity = Entity::None;
    std::vector<BodyId> ignored_bodies;
    std::vector<MoveSegment> segments; ///< Of an actor: its moves near sensors since the last update.
    std::optional<Vec2> target;
    bool stops_next_update = false;    ///< `velocity` was derived from a target that has been reached.
    std::unique_ptr<ShapeSet> polygon; ///< Relative to the top-left corner of the bounds.
};

/// The bodies by slot, and their spatial index.
class BodyStore {
public:
    /// Returns `no_slot` if `shape` is invalid.
    std::uint32_t add(const BodyShape& shape, BodyKind kind, const Surface& surface);
    void remove(std::uint32_t slot);
    /// Returns false, and changes nothing, if `shape` is invalid for the body.
    bool set_shape(std::uint32_t slot, const BodyShape& shape, BodyKind kind, const Surface& surface);
    void set_position(std::uint32_t slot, Vec2 position) {
        grid_.move_entry(slot, {position, position + bodies_[slot].size});
    }
    /// Sets the position, and counts the displacement as motion.
    void move_to(std::uint32_t slot, Vec2 position) {
        bodies_[slot].motion.add(position - get_bounds(slot).min, frame_);
        set_position(slot, position);
    }
    void end_frame(double seconds) {
        ++frame_;
        frame_seconds_ = seconds;
    }

    /// Returns `no_slot` if `id` is stale.
    std::uint32_t find_slot(BodyId id) const {
        const std::uint32_t slot = get_slot(id);
        return slot < bodies_.size() && is_in_use(slot) && get_id(slot) == id ? slot : no_slot;
    }
    std::uint32_t find_slot(BodyId id, BodyKind kind) const {
        const std::uint32_t slot = find_slot(id);
        return slot != no_slot && get_kind(slot) == kind ? slot : no_slot;
    }
    std::uint32_t slot_count() const { return static_cast<std::uint32_t>(bodies_.size()); }
    std::size_t size() const { return bodies_.size() - free_slots_.size(); }
    bool is_in_use(std::uint32_t slot) const { return bodies_[slot].generation % 2 == 1; }
    Body& operator[](std::uint32_t slot) { return bodies_[slot]; }
    const Body& operator[](std::uint32_t slot) const { return bodies_[slot]; }
    const BodyGrid& grid() const { return grid_; }
    double frame_seconds() const { return frame_seconds_; }

    BodyId get_id(std::uint32_t slot) const {
        return BodyId{std::uint64_t{bodies_[slot].generation} << 32 | slot};
    }
    BodyKind get_kind(std::uint32_t slot) const {
        return grid_.get_entry(slot).is_actor ? BodyKind::Actor : BodyKind::Kinematic;
    }
    const Aabb& get_bounds(std::uint32_t slot) const { return grid_.get_entry(slot).bounds; }
    Rect get_box(std::uint32_t slot) const {
        return {get_bounds(slot).min.x, get_bounds(slot).min.y, bodies_[slot].size.x, bodies_[slot].size.y};
    }
    QueryShape get_query_shape(std::uint32_t slot) const {
        const BodyGrid::Entry& entry = grid_.get_entry(slot);
        return {{entry.bounds.min, entry.bounds.min + to_sweepable_size(bodies_[slot].size)},
                entry.form == PartForm::Round};
    }
    /// The body must not be a polygon.
    ActorShape get_actor_shape(std::uint32_t slot) const;
    BodyShape get_shape(std::uint32_t slot) const;
    Vec2 get_displacement(std::uint32_t slot) const { return bodies_[slot].motion.get_displacement(frame_); }
    /// Returns the displacement since the last `end_frame`.
    Vec2 get_current_displacement(std::uint32_t slot) const {
        return bodies_[slot].motion.get_current_displacement(frame_);
    }
    Vec2 get_velocity(std::uint32_t slot) const {
        return get_kind(slot) == BodyKind::Actor ? compute_velocity(get_displacement(slot), frame_seconds_)
                                                 : bodies_[slot].velocity;
    }

    /// Calls `visit(const Candidate&)` for each convex part of a body.
    template <class Visit>
    void for_each_part(std::uint32_t slot, Visit&& visit) const {
        const BodyGrid::Entry& entry = grid_.get_entry(slot);
        const bool is_polygon = entry.form == PartForm::Polygon;
        std::size_t part_count = entry.type == CollisionType::Platform ? 2 : 1;
        part_count = is_polygon ? bodies_[slot].polygon->parts.size() : part_count;
        for (std::size_t i = 0; i < part_count && entry.type != CollisionType::None; ++i) {
            Candidate candidate{entry.bounds, nullptr,          nullptr,
                                slot,         PartOrigin::Body, get_interior_kind({entry.type}),
                                entry.form};
            if (is_polygon) {
                const ConvexPart& part = bodies_[slot].polygon->parts[i];
                candidate = {part.bounds.moved(entry.bounds.min),
                             &part,
                             nullptr,
                             slot,
                             PartOrigin::Body,
                             part.kind,
                             get_form(part)};
            } else if (i == 1) {
                candidate.kind = PartKind::OneWayEdge;
                candidate.bounds.max.y =
                    entry.form == PartForm::Box ? entry.bounds.min.y : entry.bounds.max.y;
            }
            visit(candidate);
        }
    }

private:
    std::vector<Body> bodies_;
    std::vector<std::uint32_t> free_slots_;
    BodyGrid grid_;
    std::uint64_t frame_ = 1;
    double frame_seconds_ = 0;
};

/// Converts between `ActorShape` and `BodyShape`. `shape` must hold an alternative that both have.
template <class To, class From>
To convert_shape(const From& shape) {
    if (const Circle* circle = std::get_if<Circle>(&shape))
        return *circle;
    const Capsule* capsule = std::get_if<Capsule>(&shape);
    return capsule ? To(*capsule) : To(*std::get_if<Rect>(&shape));
}

} // namespace tz::collide
