#include "collide/bodies/body_store.hpp"

#include <terrazzo/grid/outline.hpp>

namespace tz::collide {
namespace {

/// Returns null if `polygon` is degenerate or not finite. Its points are stored relative to `origin`.
std::unique_ptr<ShapeSet> make_polygon_parts(const PolygonShape& polygon, Vec2 origin,
                                             const Surface& surface) {
    CollisionShape outline{polygon.points, true, surface};
    for (Vec2& point : outline.points)
        point -= origin;
    if (outline.points.size() < 3)
        return nullptr;
    auto shape_set = std::make_unique<ShapeSet>(nullptr, 0, std::vector{std::move(outline)});
    return shape_set->is_incomplete ? nullptr : std::move(shape_set);
}

} // namespace

std::uint32_t BodyStore::add(const BodyShape& shape, BodyKind kind, const Surface& surface) {
    if (free_slots_.empty()) {
        free_slots_.push_back(slot_count());
        bodies_.emplace_back();
    }
    const std::uint32_t slot = free_slots_.back();
    if (!set_shape(slot, shape, kind, surface))
        return no_slot;
    free_slots_.pop_back();
    ++bodies_[slot].generation;
    return slot;
}

void BodyStore::remove(std::uint32_t slot) {
    grid_.erase(slot);
    bodies_[slot] = {.generation = bodies_[slot].generation + 1};
    free_slots_.push_back(slot);
}

bool BodyStore::set_shape(std::uint32_t slot, const BodyShape& shape, BodyKind kind, const Surface& surface) {
    const auto* polygon = std::get_if<PolygonShape>(&shape);
    const Rect box =
        polygon ? compute_bounds(polygon->points) : get_shape_bounds(convert_shape<ActorShape>(shape));
    if (!is_finite(box) || box.width < 0 || box.height < 0 || (polygon && kind == BodyKind::Actor))
        return false;
    std::unique_ptr<ShapeSet> parts =
        polygon ? make_polygon_parts(*polygon, box.position(), surface) : nullptr;
    if (polygon && !parts)
        return false;
    Body& body = bodies_[slot];
    body.polygon = std::move(parts);
    body.size = box.size();
    body.is_circle = std::holds_alternative<Circle>(shape);
    body.surface = surface;
    const PartForm simple_form = std::holds_alternative<Rect>(shape) ? PartForm::Box : PartForm::Round;
    grid_.set_entry(slot, {Aabb::from(box), surface.category, surface.collides_with, surface.type,
                           polygon ? PartForm::Polygon : simple_form, kind == BodyKind::Actor});
    return true;
}

ActorShape BodyStore::get_actor_shape(std::uint32_t slot) const {
    const Rect box = get_box(slot);
    if (bodies_[slot].is_circle)
        return Circle{box.center(), box.width / 2};
    return grid_.get_entry(slot).form == PartForm::Round ? ActorShape(Capsule{box}) : box;
}

BodyShape BodyStore::get_shape(std::uint32_t slot) const {
    if (!bodies_[slot].polygon)
        return convert_shape<BodyShape>(get_actor_shape(slot));
    PolygonShape polygon{bodies_[slot].polygon->shapes.front().points};
    for (Vec2& point : polygon.points)
        point += get_bounds(slot).min;
    return polygon;
}

} // namespace tz::collide
