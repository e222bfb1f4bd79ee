#include "c/handles.hpp"

#include <terrazzo/collide/geometry.hpp>
#include <terrazzo/collide/mover.hpp>
#include <terrazzo/path/visibility.hpp>

using namespace tz;
using namespace tz::c;

tz_status tz_space::check() const {
    return level ? level->check(Phase::Drawing) : world->check(Phase::Drawing);
}

Guard& tz_space::get_guard() const {
    return level ? level->get_guard() : *world->host.guard;
}

CollisionSpace tz_space::get_colliders() const {
    return level ? level->value->colliders() : world->value->colliders();
}

Bodies& tz_space::get_bodies() const {
    return level ? level->value->bodies() : world->value->bodies();
}

Pathfinder& tz_space::get_pathfinder() const {
    return level ? level->value->paths() : world->value->paths();
}

tz_level* tz_space::find_level(const Map* map) const {
    if (!map || level)
        return map ? level : nullptr;
    for (const WorldLevel& loaded : world->value->levels())
        if (&loaded.level->map() == map)
            return world->get_handle(*loaded.level);
    return nullptr;
}

namespace tz::c {
namespace {

Check validate_filter(const tz_filter* filter) {
    return TZ_CHECK(!filter || is_array(filter->ignored_bodies, filter->ignored_body_count));
}

CastFilter to_cast_filter(const tz_filter* filter) {
    if (!filter)
        return {};
    return {filter->categories,
            filter->ignore_platforms ? Platforms::Ignore : Platforms::Block,
            {reinterpret_cast<const BodyId*>(filter->ignored_bodies), filter->ignored_body_count}};
}

OverlapFilter to_overlap_filter(const tz_filter* filter) {
    const CastFilter converted = to_cast_filter(filter);
    return {converted.categories, converted.ignored_bodies};
}

tz_collider to_c_collider(const tz_space& space, const Collider& collider) {
    tz_collider output{.level = space.find_level(collider.map),
                       .body = std::to_underlying(collider.body),
                       .layer = std::to_underlying(collider.layer_id),
                       .object = std::to_underlying(collider.object_id),
                       .shape = collider.shape ? std::to_underlying(collider.shape->id) : 0,
                       .cell = to_c(collider.cell),
                       .surface = to_c(collider.surface)};
    if (output.level) {
        output.tile = to_c(*collider.map, collider.tile());
        output.properties = {&output.level->map, collider.object ? TZ_OWNER_OBJECT : TZ_OWNER_TILE,
                             output.object, output.tile};
    }

    return output;
}

tz_contact to_c_contact(const tz_space& space, const Contact& contact) {
    return {to_c(contact.point), to_c(contact.normal), to_c(contact.velocity),
            to_c_collider(space, contact.collider)};
}

tz_hit to_c_hit(const tz_space& space, const std::optional<Hit>& hit) {
    return hit ? tz_hit{true, hit->fraction, to_c_contact(space, *hit)} : tz_hit{.fraction = 1};
}

void export_overlaps(tz_space& space, const tz_collider** colliders, size_t* count) {
    convert_all(space.overlaps, space.colliders,
                [&](const Collider& collider) { return to_c_collider(space, collider); });
    export_array(space.colliders, colliders, count);
}
} // namespace

Check validate(const tz_surface& surface) {
    return TZ_CHECK(is_enumerator(surface.type, TZ_COLLISION_SOLID));
}

tz_surface to_c(const Surface& surface) {
    return {std::to_underlying(surface.type), surface.category, surface.collides_with, surface.friction,
            surface.restitution};
}

Surface from_c(const tz_surface& surface) {
    return {static_cast<CollisionType>(surface.type), surface.category, surface.collides_with,
            surface.friction, surface.restitution};
}

Check validate(const tz_shape* shape, tz_shape_kind last_kind) {
    TZ_REQUIRE(shape);
    return TZ_CHECK(is_enumerator(shape->kind, last_kind), is_finite(shape->box), shape->box.width >= 0,
                    shape->box.height >= 0, is_array(shape->points, shape->point_count));
}

ActorShape to_actor_shape(const tz_shape& shape) {
    const Rect box = from_c(shape.box);
    switch (shape.kind) {
    case TZ_SHAPE_CIRCLE: return Circle{box.center(), box.width / 2};
    case TZ_SHAPE_CAPSULE: return Capsule{box};
    default: return box;
    }
}

Check validate(const tz_move_options* options) {
    return options ? validate_filter(&options->filter) : Check();
}

MoveOptions from_c(const tz_move_options& options) {
    const CastFilter filter = to_cast_filter(&options.filter);
    return {options.top_down ? Perspective::TopDown : Perspective::Side,
            options.max_slope,
            options.step_height,
            filter.platforms,
            filter.categories,
            options.corner_correction,
            filter.ignored_bodies};
}

tz_move_result to_c(tz_space& space, const MoveResult& result) {
    space.contacts.clear();
    space.contacts.reserve(4 + result.other_contacts.size());
    const auto store = [&](const Contact& contact) {
        return &space.contacts.emplace_back(to_c_contact(space, contact));
    };
    const auto store_side = [&](const std::optional<Contact>& side) { return side ? store(*side) : nullptr; };
    tz_move_result output{to_c(result.box),
                          to_c(result.inherited_velocity),
                          store_side(result.floor),
                          store_side(result.ceiling),
                          store_side(result.left_wall),
                          store_side(result.right_wall),
                          nullptr,
                          0,
                          result.buried,
                          result.suspended};
    std::ranges::for_each(result.other_contacts, store);
    export_array(space.contacts, &output.contacts, &output.contact_count);
    return output;
}
} // namespace tz::c

tz_surface tz_default_surface() {
    return to_c(Surface{});
}

tz_filter tz_default_filter() {
    return {.categories = all_categories};
}

tz_move_options tz_default_move_options() {
    const MoveOptions options;
    return {tz_default_filter(), options.max_slope, options.step_height, options.corner_correction, false};
}

tz_status tz_space_cast_ray(tz_space* space, tz_vec2 from, tz_vec2 displacement, const tz_filter* filter,
                            tz_hit* hit) {
    return run(TZ_CHECK(space, validate_filter(filter), hit), [&] {
        *hit = to_c_hit(*space, cast_ray(space->get_colliders(), from_c(from), from_c(displacement),
                                         to_cast_filter(filter)));
    });
}

tz_status tz_space_cast_shape(tz_space* space, const tz_shape* shape, tz_vec2 displacement,
                              const tz_filter* filter, tz_hit* hit) {
    return run(TZ_CHECK(space, validate(shape, TZ_SHAPE_CAPSULE), validate_filter(filter), hit), [&] {
        *hit = to_c_hit(*space, cast_shape(space->get_colliders(), to_actor_shape(*shape),
                                           from_c(displacement), to_cast_filter(filter)));
    });
}

tz_status tz_space_overlap_point(tz_space* space, tz_vec2 point, const tz_filter* filter,
                                 const tz_collider** colliders, size_t* count) {
    return run(TZ_CHECK(space, validate_filter(filter), colliders, count), [&] {
        space->overlaps = overlaps(space->get_colliders(), from_c(point), to_overlap_filter(filter));
        export_overlaps(*space, colliders, count);
    });
}

tz_status tz_space_overlap_shape(tz_space* space, const tz_shape* shape, const tz_filter* filter,
                                 const tz_collider** colliders, size_t* count) {
    return run(TZ_CHECK(space, validate(shape, TZ_SHAPE_CAPSULE), validate_filter(filter), colliders, count),
               [&] {
                   space->overlaps.clear();
                   collect_overlaps(space->get_colliders(), to_actor_shape(*shape), space->overlaps,
                                    to_overlap_filter(filter));
                   export_overlaps(*space, colliders, count);
               });
}

tz_status tz_space_move_shape(tz_space* space, const tz_shape* shape, tz_vec2 displacement,
                              const tz_move_options* options, tz_move_result* result) {
    return run(TZ_CHECK(space, validate(shape, TZ_SHAPE_CAPSULE), is_finite(displacement), validate(options),
                        result),
               [&] {
                   *result = to_c(*space, move_shape(space->get_colliders(), to_actor_shape(*shape),
                                                     from_c(displacement),
                                                     options ? from_c(*options) : MoveOptions{}));
               });
}

tz_status tz_space_get_outlines(tz_space* space, tz_rect area, const tz_outline** outlines, size_t* count) {
    return run(TZ_CHECK(space, is_finite(area), outlines, count), [&] {
        space->outline_values = outlines_in(space->get_colliders(), from_c(area));
        convert_all(space->outline_values, space->outlines, [](const Outline& outline) {
            return tz_outline{to_c_array(outline.points.data()), outline.points.size(), to_c(outline.surface),
                              outline.closed, outline.two_sided};
        });
        export_array(space->outlines, outlines, count);
    });
}

tz_status tz_space_compute_visibility(tz_space* space, tz_vec2 origin, double radius, uint32_t categories,
                                      const tz_vec2** points, size_t* count) {
    return run(TZ_CHECK(space, is_finite(origin), std::isfinite(radius), points, count), [&] {
        space->points =
            compute_visibility_polygon(space->get_colliders(), from_c(origin), radius, {categories});
        *points = to_c_array(space->points.data());
        *count = space->points.size();
    });
}
