#include "c/handles.hpp"

#include <terrazzo/collide/bodies.hpp>
#include <terrazzo/collide/path_follower.hpp>

using namespace tz;
using namespace tz::c;

struct tz_path_follower {
    PathFollower value;
};

namespace {

BodyShape to_body_shape(const tz_shape& shape) {
    if (shape.kind == TZ_SHAPE_POLYGON)
        return PolygonShape{to_vector(from_c(shape.points, shape.point_count))};
    return std::visit([](const auto& value) { return BodyShape(value); }, to_actor_shape(shape));
}

/// Calls `function(Bodies&, BodyId)`, which returns false if it rejects the id or another argument.
template <class Function>
tz_status run_on_body(tz_space* space, tz_body_id id, const Check& arguments, const Function& function) {
    return run(TZ_CHECK(space, arguments), [&]() -> tz_status {
        Bodies& bodies = space->get_bodies();
        if (function(bodies, BodyId{id}))
            return TZ_OK;
        return bodies.contains(BodyId{id}) ? TZ_ERROR_INVALID_ARGUMENT : TZ_ERROR_STALE;
    });
}

Check export_body_id(BodyId added, tz_body_id* id) {
    if (added != BodyId::None)
        *id = std::to_underlying(added);
    return added != BodyId::None;
}

tz_level* find_event_level(const tz_space& space, const ColliderRef& collider) {
    if (collider.layer_id == LayerId::None)
        return nullptr;
    if (space.level)
        return space.level;
    const CollisionSpace colliders = space.get_colliders();
    const auto found = std::ranges::find(colliders.maps(), collider.map_id, &PlacedColliders::map_id);
    return found == colliders.maps().end() ? nullptr : space.find_level(&found->colliders->map());
}

Check validate_follower_options(const tz_path_follower_options* options) {
    return options ? TZ_CHECK(std::isfinite(options->speed), std::isfinite(options->start_fraction),
                              is_enumerator(options->repeat, TZ_REPEAT_ONCE))
                   : Check();
}

PathFollowerOptions to_follower_options(const tz_path_follower_options* options) {
    return options ? PathFollowerOptions{options->speed, static_cast<PathRepeat>(options->repeat),
                                         options->start_fraction}
                   : PathFollowerOptions{};
}
} // namespace

tz_actor_options tz_default_actor_options() {
    return {.surface = tz_default_surface(), .movement = tz_default_move_options(), .entity = TZ_NO_ENTITY};
}

tz_kinematic_options tz_default_kinematic_options() {
    return {.surface = tz_default_surface(), .entity = TZ_NO_ENTITY};
}

tz_status tz_space_add_actor(tz_space* space, const tz_shape* shape, const tz_actor_options* options,
                             tz_body_id* id) {
    const tz_actor_options resolved = get_or_default(options, tz_default_actor_options);
    return run(TZ_CHECK(space, validate(shape, TZ_SHAPE_CAPSULE), validate(resolved.surface),
                        validate(&resolved.movement), id),
               [&] {
                   const ActorOptions actor{
                       from_c(resolved.surface), from_c(resolved.movement),
                       resolved.trigger_each_cell ? TileTriggers::ByCell : TileTriggers::ByKind,
                       Entity{resolved.entity},
                       resolved.crushed_by_platforms ? Crushers::SolidsAndPlatforms : Crushers::Solids};
                   return export_body_id(space->get_bodies().add_actor(to_actor_shape(*shape), actor), id);
               });
}

tz_status tz_space_add_kinematic(tz_space* space, const tz_shape* shape, const tz_kinematic_options* options,
                                 tz_body_id* id) {
    const tz_kinematic_options resolved = get_or_default(options, tz_default_kinematic_options);
    return run(TZ_CHECK(space, validate(shape, TZ_SHAPE_POLYGON), validate(resolved.surface),
                        is_finite(resolved.velocity), id),
               [&] {
                   const KinematicOptions kinematic{from_c(resolved.surface), from_c(resolved.velocity),
                                                    Entity{resolved.entity}};
                   return export_body_id(space->get_bodies().add_kinematic(to_body_shape(*shape), kinematic),
                                         id);
               });
}

tz_status tz_space_clear_bodies(tz_space* space) {
    return run(TZ_CHECK(space), [&] { space->get_bodies().clear(); });
}

tz_status tz_space_get_body_events(tz_space* space, const tz_body_event** events, size_t* count) {
    return run(TZ_CHECK(space, events, count), [&] {
        convert_all(space->get_bodies().events(), space->body_events, [&](const BodyEvent& event) {
            const ColliderRef& other = event.other;
            return tz_body_event{std::to_underlying(event.kind),
                                 std::to_underlying(event.actor),
                                 std::to_underlying(event.entity),
                                 std::to_underlying(other.body),
                                 std::to_underlying(other.entity),
                                 find_event_level(*space, other),
                                 std::to_underlying(other.layer_id),
                                 std::to_underlying(other.object_id),
                                 to_c(other.cell),
                                 other.category,
                                 other.class_name.c_str()};
        });
        export_array(space->body_events, events, count);
    });
}

bool tz_body_is_valid(tz_space* space, tz_body_id id) {
    return get_or(false, TZ_CHECK(space), [&] { return space->get_bodies().contains(BodyId{id}); });
}

tz_status tz_body_remove(tz_space* space, tz_body_id id) {
    return run_on_body(space, id, {}, [](Bodies& bodies, BodyId body) { return bodies.remove(body); });
}

tz_status tz_body_get_state(tz_space* space, tz_body_id id, tz_body* body) {
    return run_on_body(space, id, TZ_CHECK(body), [&](const Bodies& bodies, BodyId body_id) {
        std::optional<BodyState> state = bodies.find(body_id);
        if (!state)
            return false;
        *body = {{to_c(state->box), static_cast<tz_shape_kind>(state->shape.index())},
                 to_c(state->velocity),
                 to_c(state->surface),
                 std::to_underlying(state->entity),
                 state->kind == BodyKind::Kinematic};
        if (auto* polygon = std::get_if<PolygonShape>(&state->shape)) {
            space->points = std::move(polygon->points);
            body->shape.points = to_c_array(space->points.data());
            body->shape.point_count = space->points.size();
        }

        return true;
    });
}

tz_status tz_body_set_position(tz_space* space, tz_body_id id, tz_vec2 position) {
    return run_on_body(space, id, {}, [&](Bodies& bodies, BodyId body) {
        return bodies.set_position(body, from_c(position));
    });
}

tz_status tz_body_set_shape(tz_space* space, tz_body_id id, const tz_shape* shape) {
    return run_on_body(space, id, validate(shape, TZ_SHAPE_POLYGON), [&](Bodies& bodies, BodyId body) {
        return bodies.set_shape(body, to_body_shape(*shape));
    });
}

tz_status tz_body_set_surface(tz_space* space, tz_body_id id, const tz_surface* surface) {
    return run_on_body(
        space, id, surface ? validate(*surface) : TZ_CHECK(surface),
        [&](Bodies& bodies, BodyId body) { return bodies.set_surface(body, from_c(*surface)); });
}

tz_status tz_body_set_velocity(tz_space* space, tz_body_id id, tz_vec2 velocity) {
    return run_on_body(space, id, {}, [&](Bodies& bodies, BodyId body) {
        return bodies.set_velocity(body, from_c(velocity));
    });
}

tz_status tz_body_set_target(tz_space* space, tz_body_id id, tz_vec2 position) {
    return run_on_body(space, id, {}, [&](Bodies& bodies, BodyId body) {
        return bodies.set_target(body, from_c(position));
    });
}

tz_status tz_body_move(tz_space* space, tz_body_id id, tz_vec2 displacement, const tz_move_options* options,
                       tz_move_result* result) {
    return run_on_body(space, id, validate(options), [&](Bodies& bodies, BodyId body) {
        const std::optional<MoveResult> moved =
            options ? bodies.move(body, from_c(displacement), from_c(*options))
                    : bodies.move(body, from_c(displacement));
        if (moved && result)
            *result = to_c(*space, *moved);
        return moved.has_value();
    });
}

tz_path_follower_options tz_default_path_follower_options() {
    const PathFollowerOptions options;
    return {options.speed, options.start_fraction, std::to_underlying(options.repeat)};
}

tz_path_follower* tz_create_path_follower(const tz_vec2* points, size_t count,
                                          const tz_path_follower_options* options, tz_error* error) {
    return create<tz_path_follower>(
        TZ_CHECK(is_array(points, count), validate_follower_options(options)), error, [&] {
            return new tz_path_follower{
                PathFollower(to_vector(from_c(points, count)), to_follower_options(options))};
        });
}

tz_path_follower* tz_create_object_follower(const tz_map* map, tz_object_id object,
                                            const tz_path_follower_options* options, tz_error* error) {
    return create<tz_path_follower>(
        TZ_CHECK(map, validate_follower_options(options)), error, [&]() -> Result<tz_path_follower*> {
            const FoundObject found = map->get().find_object(ObjectId{object});
            if (!found)
                return make_error(ErrorCode::NotFound, "there is no object " + std::to_string(object),
                                  {map->get().path});
            return new tz_path_follower{PathFollower(map->get(), found, to_follower_options(options))};
        });
}

tz_status tz_path_follower_advance(tz_path_follower* follower, double seconds,
                                   tz_path_follower_state* state) {
    return run(TZ_CHECK(follower, std::isfinite(seconds), state), [&] {
        PathFollower& value = follower->value;
        *state = {to_c(value.advance(Seconds(seconds))), value.distance(), value.length(),
                  value.is_finished()};
    });
}

tz_status tz_path_follower_set_speed(tz_path_follower* follower, double speed) {
    return run(TZ_CHECK(follower, std::isfinite(speed)), [&] { follower->value.set_speed(speed); });
}

tz_status tz_path_follower_set_distance(tz_path_follower* follower, double distance) {
    return run(TZ_CHECK(follower, std::isfinite(distance)), [&] { follower->value.set_distance(distance); });
}

void tz_path_follower_destroy(tz_path_follower* follower) {
    delete follower;
}
