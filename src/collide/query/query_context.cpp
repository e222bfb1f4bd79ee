#include "collide/query/query_context.hpp"

#include "collide/bodies/simulation.hpp"

namespace tz::collide {
namespace {

constexpr Surface blocked_area_surface{.category = all_categories};

/// Returns the box of the vertices of a polygon that lie on the axis-aligned face through `point`.
Aabb compute_face_bounds(const Candidate& candidate, Vec2 point, Vec2 normal) {
    Aabb bounds = empty_aabb;
    for (const Vec2 local_vertex : candidate.part->points)
        if (const Vec2 vertex = local_vertex + candidate.get_part_offset();
            dot(vertex - point, normal) > -4 * linear_tolerance)
            bounds = bounds.merged({vertex, vertex});
    return bounds == empty_aabb ? candidate.bounds : bounds;
}

} // namespace

QueryContext::QueryContext(const CollisionSpace& space, const QueryFilter& filter)
    : maps_(space.maps()), blocked_areas_(space.blocked_areas()),
      bodies_(space.bodies() ? &detail::BodiesState::get(*space.bodies()).store() : nullptr), filter_(filter),
      access_(space.is_synchronized() ? Access::Shared : Access::Exclusive) {
    if (access_ == Access::Exclusive)
        for (const PlacedColliders& map : maps_) {
            assert(map.colliders && is_finite(map.offset));
            get_store(*map.colliders).sync();
        }
}

Interval QueryContext::clip_to_contents(const Aabb& box, Vec2 displacement) const {
    Aabb bounds = bodies_ ? bodies_->grid().bounds() : empty_aabb;
    for (const PlacedColliders& map : maps_) {
        const ColliderStore& store = get_store(*map.colliders);
        bounds = bounds.merged(store.bounds().moved(map.offset));
        if (const ColliderChunk* oversized = store.find_oversized_chunk())
            bounds = bounds.merged(oversized->area().moved(map.offset));
    }
    if (blocked_areas_)
        for (const Rect& rectangle : find_blocked_areas(box.swept(displacement)))
            bounds = bounds.merged(Aabb::from(rectangle));
    Interval path;
    path.clip_to_box({bounds.min - box.max, bounds.max - box.min}, {}, displacement);
    return path;
}

std::vector<Rect> QueryContext::find_blocked_areas(const Aabb& area) const {
    std::vector<Rect> rectangles;
    blocked_areas_->query(area.rect(), rectangles);
    return rectangles;
}

const Surface& QueryContext::get_surface(const Candidate& candidate) const {
    if (candidate.proxy)
        return candidate.proxy->shape().surface;
    return candidate.origin == PartOrigin::Body ? (*bodies_)[candidate.index].surface : blocked_area_surface;
}

PartOwner QueryContext::get_owner(const Candidate& candidate) {
    if (!candidate.proxy)
        return {candidate.origin, candidate.index};
    const ShapeSet& shape_set = *candidate.part->shape_set;
    return {PartOrigin::Map, candidate.index, shape_set.source->layer_id(), shape_set.object_id};
}

Vec2 QueryContext::get_displacement(const Candidate& candidate) const {
    if (candidate.origin == PartOrigin::Body)
        return bodies_->get_displacement(candidate.index);
    if (!candidate.proxy || !get_store(*maps_[candidate.index].colliders).has_recent_motions())
        return {};
    return candidate.part->shape_set->source->get_displacement(*candidate.part->shape_set);
}

Vec2 QueryContext::to_block_coordinates(const Candidate& block, Vec2 point) {
    const ConvexPart& part = *block.part;
    const Vec2 from_corner = point - block.bounds.min;
    if (block.form == PartForm::Polygon)
        return part.shape_set->get_cell_transform().inverse()(from_corner + part.bounds.min);
    return {from_corner.x / part.bounds.size().x, from_corner.y / part.bounds.size().y};
}

Point QueryContext::find_cell(const Candidate& candidate, Vec2 point) {
    if (!candidate.proxy)
        return {};
    if (!candidate.part->shape_set->cell_filler)
        return candidate.proxy->cell;
    // A box's size in cells follows from its bounds, which saves loading the instance.
    const Vec2 size = candidate.form == PartForm::Polygon
                          ? to_vec2(candidate.proxy->instance->cells.size())
                          : to_block_coordinates(candidate, candidate.bounds.max);
    const Vec2 cell = Aabb{{}, size - Vec2{0.5, 0.5}}.clamp_point(to_block_coordinates(candidate, point));
    return candidate.proxy->cell + Point{static_cast<int>(cell.x), static_cast<int>(cell.y)};
}

Collider QueryContext::make_collider(const Candidate& candidate, Point cell) const {
    if (!candidate.proxy)
        return {.surface = get_surface(candidate),
                .body =
                    candidate.origin == PartOrigin::Body ? bodies_->get_id(candidate.index) : BodyId::None};
    const PlacedColliders& map = maps_[candidate.index];
    const ShapeSet& shape_set = *candidate.part->shape_set;
    const CollisionShape& shape = candidate.proxy->shape();
    const Layer& layer = shape_set.source->layer();
    const Object* object = layer.objects() ? &(*layer.objects())[shape_set.object_slot] : nullptr;
    return {&get_store(*map.colliders).map(),
            &layer,
            object,
            cell,
            shape.tile_shape,
            shape.surface,
            shape_set.source->layer_id(),
            shape_set.object_id,
            BodyId::None,
            map.map_id};
}

Contact QueryContext::make_contact(const Candidate& candidate, Vec2 point, Vec2 normal) const {
    Vec2 velocity;
    if (candidate.origin == PartOrigin::Body)
        velocity = bodies_->get_velocity(candidate.index);
    else if (const Vec2 displacement = get_displacement(candidate); displacement != Vec2{})
        velocity =
            compute_velocity(displacement, get_store(*maps_[candidate.index].colliders).frame_seconds());
    return {point, normal, make_collider(candidate, find_cell(candidate, point)), velocity};
}

Contact QueryContext::make_contact(const SweepHit& hit, const QueryShape& shape) const {
    const auto get_support = [](double normal, double min, double max) {
        return normal == 0 ? (min + max) / 2 : (normal > 0 ? min : max);
    };
    const Aabb core = shape.get_core();
    const Vec2 point = Vec2{get_support(hit.normal.x, core.min.x, core.max.x),
                            get_support(hit.normal.y, core.min.y, core.max.y)} -
                       hit.normal * shape.get_radius();
    Aabb touched = hit.candidate.bounds;
    if (const QueryShape obstacle{touched, true}; hit.candidate.form == PartForm::Round)
        touched = obstacle.get_core().moved(hit.normal * obstacle.get_radius());
    else if (hit.candidate.form == PartForm::Polygon && !is_oblique(hit.normal))
        touched = compute_face_bounds(hit.candidate, point, hit.normal);
    return make_contact(hit.candidate, touched.clamp_point(point), hit.normal);
}

} // namespace tz::collide
