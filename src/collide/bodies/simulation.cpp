#include "collide/bodies/simulation.hpp"

#include <ranges>

namespace tz::collide {

void Simulation::set_space(const CollisionSpace& space) {
    std::vector<PlacedColliders> maps(space.maps().begin(), space.maps().end());
    std::vector<MapCursor> cursors;
    for (const PlacedColliders& map : maps) {
        const auto old = std::ranges::find(maps_, map.colliders, &PlacedColliders::colliders);
        const ColliderStore& store = get_store(*map.colliders);
        cursors.push_back(old == maps_.end() ? MapCursor{{}, store.motion_count(), store.frame()}
                                             : cursors_[old - maps_.begin()]);
    }
    const BlockedAreas* blocked_areas = space.blocked_areas();
    maps_ = std::move(maps);
    map_motions_.clear(); // Its keys have the previous indices of the maps.
    cursors_ = std::move(cursors);
    space_ = CollisionSpace(maps_).with_blocked_areas(blocked_areas);
    for (std::uint32_t slot = 0; slot < store_.slot_count(); ++slot)
        if (store_.is_in_use(slot) && store_.get_kind(slot) == BodyKind::Actor) {
            // The index of a map may have changed.
            if (std::optional<PartOwner>& owner = store_[slot].floor_owner;
                owner && owner->origin == PartOrigin::Map)
                owner.reset();
            mark_actor_dirty(slot);
        }
}

void Simulation::remove(std::uint32_t slot) {
    if (store_.get_kind(slot) == BodyKind::Actor)
        triggers_.remove_actor(store_, slot, pending_events_);
    else
        std::erase(kinematic_slots, slot);
    store_.remove(slot);
}

void Simulation::mark_actor_dirty(std::uint32_t slot) {
    if (!std::exchange(store_[slot].is_dirty, true))
        dirty_actors_.push_back(slot);
}

void Simulation::mark_actors_dirty(const Aabb& area) {
    store_.grid().for_each_entry(area, [&](std::uint32_t slot) {
        if (store_.get_kind(slot) == BodyKind::Actor)
            mark_actor_dirty(slot);
    });
}

void Simulation::mark_body_changed(std::uint32_t slot) {
    store_[slot].floor_owner.reset();
    mark_actors_dirty(store_.get_bounds(slot));
}

QueryFilter Simulation::make_actor_filter(std::uint32_t slot, const MoveOptions& options) const {
    const BodyGrid::Entry& entry = store_.grid().get_entry(slot);
    return {entry.collides_with & options.categories, options.ignored_bodies, entry.category, slot,
            entry.type <= CollisionType::Sensor};
}

void Simulation::track_segments(std::uint32_t slot, const MoveOptions& options, Sweeper& sweeper,
                                Mover& mover) {
    mover.record_segments(store_[slot].segments);
    if (options.categories != all_categories || !options.ignored_bodies.empty())
        sweeper.assume_sensor();
}

void Simulation::displace_actor(std::uint32_t slot, Vec2 position) {
    store_.move_to(slot, position);
    mark_actor_dirty(slot);
    if (store_[slot].surface.type == CollisionType::Sensor)
        mark_actors_dirty(store_.get_bounds(slot));
}

void Simulation::report_crush(std::uint32_t slot, const Collider& solid) {
    if (crushed_actors_.insert(store_.get_id(slot)).second)
        pending_events_.push_back({BodyEvent::Kind::Crushed, store_.get_id(slot), store_[slot].entity,
                                   make_collider_ref(solid, store_)});
    mark_actor_dirty(slot);
}

bool Simulation::sync_maps() {
    bool has_motions = false;
    for (std::size_t index = 0; index < maps_.size(); ++index) {
        ColliderStore& store = get_store(*maps_[index].colliders);
        store.sync();
        has_motions |= store.motion_count() != cursors_[index].motion_count;
    }
    return has_motions;
}

/// Returns one motion for each object or layer that has moved, even if it has moved twice or several rules
/// select it.
std::vector<SolidMotion> Simulation::take_map_motions() {
    struct MergedMotion {
        SolidMotion motion;
        const CollisionRule* rule = nullptr;
    };
    std::map<PartOwner, MergedMotion> merged;
    for (std::uint32_t index = 0; index < maps_.size(); ++index) {
        const ColliderStore& store = get_store(*maps_[index].colliders);
        for (const MapMotion& motion :
             store.get_motions_after(std::exchange(cursors_[index].motion_count, store.motion_count()))) {
            const PartOwner owner{PartOrigin::Map, index, motion.layer_id, motion.object_id};
            MergedMotion& total =
                merged.try_emplace(owner, SolidMotion{owner, {}, empty_aabb}, motion.rule).first->second;
            total.motion.bounds = total.motion.bounds.merged(motion.bounds.moved(maps_[index].offset));
            if (motion.rule == total.rule)
                total.motion.displacement += motion.displacement;
        }
    }
    std::vector<SolidMotion> motions;
    motions.reserve(merged.size());
    for (const auto& [owner, total] : merged) {
        motions.push_back(total.motion);
        SolidMotion& frame_total = map_motions_[owner];
        frame_total = {owner, frame_total.displacement + total.motion.displacement, total.motion.bounds};
    }
    return motions;
}

void Simulation::apply_map_motions() {
    if (sync_maps())
        carry_and_push_actors(*this, take_map_motions());
}

void Simulation::move_actor(std::uint32_t slot, Vec2 displacement, const MoveOptions& options,
                            MoveResult& result) {
    apply_map_motions();
    Body& body = store_[slot];
    const Rect box = store_.get_box(slot);
    result.position = box.position();
    const QueryContext context(space_, store_, make_actor_filter(slot, options));
    Sweeper sweeper(context);
    Mover mover(sweeper, box, store_.grid().get_entry(slot).form == PartForm::Round, options, result);
    track_segments(slot, options, sweeper, mover);
    mover.prefetch_obstacles(displacement);
    mover.move(displacement);

    // Most moves pass no sensor and end in no solid, so the update need not check them.
    if (sweeper.has_found_sensor() || result.buried || body.surface.type == CollisionType::Sensor)
        displace_actor(slot, result.position);
    else
        store_.move_to(slot, result.position);
    const bool is_standing = result.floor && options.perspective == Perspective::Side;
    result.inherited_velocity = is_standing ? Vec2{} : body.velocity;
    body.velocity = is_standing ? result.floor->velocity : Vec2{};
    body.floor_owner = mover.floor_owner();
    result.box = store_.get_box(slot);
    result.shape = store_.get_actor_shape(slot);
}

void Simulation::move_kinematic_bodies(double seconds, std::vector<SolidMotion>& motions) {
    for (const std::uint32_t slot : kinematic_slots) {
        Body& body = store_[slot];
        const Vec2 start = store_.get_bounds(slot).min;
        const std::optional<Vec2> target = std::exchange(body.target, {});
        if (std::exchange(body.stops_next_update, target.has_value()) || target)
            body.velocity = compute_velocity(target.value_or(start) - start, seconds);
        const Vec2 position = target.value_or(start + body.velocity * seconds);
        if (position == start || !is_finite(position + body.size))
            continue;
        store_.move_to(slot, position);
        if (body.surface.type >= CollisionType::Platform)
            motions.push_back({{PartOrigin::Body, slot}, position - start, store_.get_bounds(slot)});
        else
            mark_actors_dirty(store_.get_bounds(slot));
    }
}

void Simulation::mark_map_changes() {
    for (std::size_t index = 0; index < maps_.size(); ++index) {
        const ColliderStore& store = get_store(*maps_[index].colliders);
        if (const auto changes = store.find_changes(cursors_[index].revision))
            for (const Aabb& area : *changes)
                mark_actors_dirty(area.moved(maps_[index].offset));
        else
            mark_actors_dirty(store_.grid().bounds());
        cursors_[index].revision = store.revision();
    }
}

/// Pushes an actor out of solids that have appeared around it, or else reports it as crushed.
void Simulation::check_actor(std::uint32_t slot) {
    QueryFilter filter = make_actor_filter(slot, store_[slot].movement);
    filter.ignores_solid_actors = true;
    const QueryContext context(space_, store_, filter);
    Sweeper sweeper(context);
    const QueryShape shape = store_.get_query_shape(slot);
    const Candidate* penetrated = sweeper.find_penetrated(shape);
    if (!penetrated || sweeper.find_penetrated(shape, &Candidate::is_blocked_area) ||
        crushed_actors_.contains(store_.get_id(slot)))
        return;
    const Collider solid =
        context.make_collider(*penetrated, QueryContext::find_cell(*penetrated, shape.bounds.center()));
    if (const std::optional<Vec2> translation =
            find_depenetration(sweeper, shape, get_max_depenetration(shape)))
        displace_actor(slot, shape.bounds.min + *translation);
    else
        report_crush(slot, solid);
}

/// Sweeps the actors against the sensors that they may have passed since the last update.
void Simulation::find_crossed_sensors() {
    MotionsByOwner motions = std::exchange(map_motions_, {});
    const auto add_if_moving_sensor = [&](std::uint32_t slot) {
        const PartOwner owner{PartOrigin::Body, slot};
        if (const Vec2 displacement = store_.get_current_displacement(slot);
            store_[slot].surface.type == CollisionType::Sensor && displacement != Vec2{})
            motions[owner] = {owner, displacement, store_.get_bounds(slot)};
    };
    std::ranges::for_each(kinematic_slots, add_if_moving_sensor);
    std::ranges::for_each(dirty_actors_, add_if_moving_sensor);
    for (const std::uint32_t slot : dirty_actors_)
        if (!store_[slot].segments.empty()) {
            triggers_.sweep_static_sensors({space_, store_, make_actor_filter(slot, {})}, store_, slot,
                                           motions);
            store_[slot].segments.clear();
        }
    if (!motions.empty())
        find_actors_crossed_by(motions);
}

void Simulation::find_actors_crossed_by(const MotionsByOwner& motions) {
    Aabb actor_displacements; // Contains zero and the displacement of each actor.
    for (std::uint32_t slot = 0; slot < store_.slot_count(); ++slot)
        if (store_.is_in_use(slot) && store_.get_kind(slot) == BodyKind::Actor) {
            const Vec2 displacement = store_.get_current_displacement(slot);
            actor_displacements = actor_displacements.merged({displacement, displacement});
        }
    for (const SolidMotion& motion : motions | std::views::values) {
        const Aabb swept = motion.bounds.swept(-motion.displacement);
        store_.grid().for_each_entry(
            {swept.min + actor_displacements.min, swept.max + actor_displacements.max},
            [&](std::uint32_t slot) {
                if (store_.get_kind(slot) == BodyKind::Actor &&
                    triggers_.sweep_moving_sensors({space_, store_, make_actor_filter(slot, {})}, store_,
                                                   slot, motion))
                    mark_actor_dirty(slot);
            });
    }
}

void Simulation::update(double seconds) {
    for (std::size_t index = 0; index < maps_.size(); ++index) {
        // Several `Bodies` may share one map, as a world's and its level's do. The first ends the frame.
        ColliderStore& store = get_store(*maps_[index].colliders);
        if (store.frame() == cursors_[index].frame)
            store.end_frame(seconds);
        cursors_[index].frame = store.frame();
        if (store_.size() == 0)
            cursors_[index].motion_count = store.motion_count();
    }
    if (store_.size() > 0) {
        std::vector<SolidMotion> motions = sync_maps() ? take_map_motions() : std::vector<SolidMotion>();
        move_kinematic_bodies(seconds, motions);
        carry_and_push_actors(*this, motions);
        mark_map_changes();
        find_crossed_sensors();
    }
    map_motions_.clear();
    store_.end_frame(seconds);

    // `check_actor` may append to the list. A removed actor's slot is no longer flagged.
    for (std::size_t i = 0; i < dirty_actors_.size(); ++i) // NOLINT(modernize-loop-convert)
        if (store_[dirty_actors_[i]].is_dirty)
            check_actor(dirty_actors_[i]);
    std::vector<std::uint32_t> slots = std::exchange(dirty_actors_, {});
    std::erase_if(slots, [&](std::uint32_t slot) { return !std::exchange(store_[slot].is_dirty, false); });
    for (const std::uint32_t slot : slots) {
        const QueryContext context(space_, store_, make_actor_filter(slot, {}));
        if (triggers_.update_actor(context, store_, slot, pending_events_) ||
            crushed_actors_.contains(store_.get_id(slot)))
            mark_actor_dirty(slot);
    }
    crushed_actors_.clear();
    events_.swap(pending_events_);
    pending_events_.clear();
}

} // namespace tz::collide
