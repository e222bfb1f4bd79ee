#include "collide/bodies/triggers.hpp"

namespace tz::collide {
namespace {

std::string get_class_name(const Collider& collider) {
    if (collider.object)
        return std::string(class_of(*collider.object));
    const Tile* tile = collider.tile().data();
    return tile ? tile->class_name : std::string();
}

bool is_sensor(const QueryContext& context, const Candidate& candidate) {
    return candidate.kind == PartKind::NonBlocking &&
           context.get_surface(candidate).type == CollisionType::Sensor;
}

QueryShape get_shape_at(const BodyStore& bodies, std::uint32_t slot, Vec2 position) {
    return {{position, position + to_sweepable_size(bodies[slot].size)},
            bodies.get_query_shape(slot).is_round};
}

} // namespace

ColliderRef make_collider_ref(const Collider& collider, const BodyStore& bodies) {
    const Entity entity =
        collider.body == BodyId::None ? Entity::None : bodies[get_slot(collider.body)].entity;
    return {collider.body,      entity,        collider.map_id,           collider.layer_id,
            collider.object_id, collider.cell, collider.surface.category, get_class_name(collider)};
}

TriggerTracker::TriggerKey TriggerTracker::make_key(const Collider& collider, std::uint32_t map_index,
                                                    TileTriggers tile_triggers) {
    const std::uint64_t map_key = collider.map_id != 0 ? collider.map_id : map_index;
    if (!collider.layer)
        return {.body = collider.body};
    if (collider.object)
        return {.map_key = map_key, .object_id = collider.object_id, .category = collider.surface.category};
    TriggerKey key{.category = collider.surface.category,
                   .layer_name = collider.layer->name,
                   .class_name = get_class_name(collider)};
    if (tile_triggers == TileTriggers::ByCell) {
        key.map_key = map_key;
        key.layer_id = collider.layer_id;
        key.cell_key = to_hash_key(collider.cell);
    }
    return key;
}

/// Records the parts of `candidate` near `area` that the actor enters along `segment`.
void TriggerTracker::sweep_sensor(const QueryContext& context, const BodyStore& bodies, std::uint32_t slot,
                                  const Candidate& candidate, const MoveSegment& segment, const Aabb& area) {
    const QueryShape start = get_shape_at(bodies, slot, segment.start);
    for_each_cell_part(candidate, area, [&](const Candidate& part, Point cell) {
        if (!find_entry(part, start, segment.end - segment.start, 0))
            return;
        const Collider collider = context.make_collider(part, cell);
        const auto [entry, is_new] =
            crossed_by_slot_[slot].try_emplace(make_key(collider, part.index, bodies[slot].tile_triggers));
        if (is_new)
            entry->second = make_collider_ref(collider, bodies);
    });
}

void TriggerTracker::sweep_static_sensors(const QueryContext& context, const BodyStore& bodies,
                                          std::uint32_t slot, const MotionsByOwner& motions) {
    for (const MoveSegment& segment : bodies[slot].segments) {
        const auto search_area = [&](const Aabb& area, double) {
            context.for_each_candidate(
                area, [&](const Aabb& bounds) { return bounds.overlaps(area); },
                [&](const Candidate& candidate) {
                    if (is_sensor(context, candidate) &&
                        !motions.contains(QueryContext::get_owner(candidate)))
                        sweep_sensor(context, bodies, slot, candidate, segment, area);
                });
            return false;
        };
        context.for_each_segment(get_shape_at(bodies, slot, segment.start).bounds,
                                 segment.end - segment.start, search_area);
    }
}

bool TriggerTracker::sweep_moving_sensors(const QueryContext& context, const BodyStore& bodies,
                                          std::uint32_t slot, const SolidMotion& motion) {
    // The actor's move in the sensor's frame of reference, which ends where both are now.
    const Aabb& end = bodies.get_bounds(slot);
    const Vec2 to_start = motion.displacement - bodies.get_current_displacement(slot);
    const Aabb area = end.swept(to_start);
    const auto overlaps_area = [&](const Aabb& bounds) { return bounds.overlaps(area); };
    const auto sweep_if_owned = [&](const Candidate& candidate) {
        if (is_sensor(context, candidate) && QueryContext::get_owner(candidate) == motion.owner)
            sweep_sensor(context, bodies, slot, candidate, {end.min + to_start, end.min}, area);
    };
    if (!area.overlaps(motion.bounds))
        return false;
    if (motion.owner.origin == PartOrigin::Body)
        context.for_each_body_candidate(motion.owner.index, overlaps_area, sweep_if_owned);
    else
        context.for_each_map_candidate(motion.owner.index, area.intersection(motion.bounds), overlaps_area,
                                       sweep_if_owned);
    return crossed_by_slot_.contains(slot);
}

bool TriggerTracker::update_actor(const QueryContext& context, const BodyStore& bodies, std::uint32_t slot,
                                  std::vector<BodyEvent>& events) {
    const QueryShape shape = bodies.get_query_shape(slot);
    TriggerSet current;
    const auto add_if_overlapping = [&](const Candidate& part, Point cell) {
        if (!penetrates(part, shape))
            return;
        const Collider collider = context.make_collider(part, cell);
        const auto [entry, is_new] =
            current.try_emplace(make_key(collider, part.index, bodies[slot].tile_triggers));
        if (is_new)
            entry->second = make_collider_ref(collider, bodies);
    };
    context.for_each_candidate(
        shape.bounds, [&](const Aabb& bounds) { return bounds.overlaps(shape.bounds); },
        [&](const Candidate& candidate) {
            if (is_sensor(context, candidate))
                for_each_cell_part(candidate, shape.bounds, add_if_overlapping);
        });
    const bool overlaps_any = !current.empty();
    replace_triggers(bodies, slot, std::move(current), events);
    return overlaps_any;
}

void TriggerTracker::remove_actor(const BodyStore& bodies, std::uint32_t slot,
                                  std::vector<BodyEvent>& events) {
    replace_triggers(bodies, slot, {}, events);
}

void TriggerTracker::replace_triggers(const BodyStore& bodies, std::uint32_t slot, TriggerSet current,
                                      std::vector<BodyEvent>& events) {
    triggers_by_slot_.resize(bodies.slot_count());
    TriggerSet& previous = triggers_by_slot_[slot];
    for (const auto& [key, trigger] : previous)
        if (!current.contains(key))
            events.push_back({BodyEvent::Kind::Exited, bodies.get_id(slot), bodies[slot].entity, trigger});
    if (const auto crossed = crossed_by_slot_.extract(slot))
        for (const auto& [key, trigger] : crossed.mapped())
            if (!previous.contains(key) && !current.contains(key)) {
                events.push_back(
                    {BodyEvent::Kind::Entered, bodies.get_id(slot), bodies[slot].entity, trigger});
                events.push_back(
                    {BodyEvent::Kind::Exited, bodies.get_id(slot), bodies[slot].entity, trigger});
            }
    for (auto& [key, trigger] : current) {
        if (const auto entered = previous.find(key); entered != previous.end())
            trigger = std::move(entered->second);
        else
            events.push_back({BodyEvent::Kind::Entered, bodies.get_id(slot), bodies[slot].entity, trigger});
    }
    previous = std::move(current);
}

} // namespace tz::collide
