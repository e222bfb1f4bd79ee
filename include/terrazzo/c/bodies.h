/// \file
/// Actors, moving platforms and triggers. A space owns its bodies, and the id of a removed one is
/// `TZ_ERROR_STALE`. An id has meaning only in the space that returned it.
#ifndef TERRAZZO_C_BODIES_H
#define TERRAZZO_C_BODIES_H

#include <terrazzo/c/collision.h>

TZ_BEGIN_DECLARATIONS

/// A point that moves along a path at constant speed. It keeps a copy of the path.
typedef struct tz_path_follower tz_path_follower;

typedef struct tz_actor_options {
    tz_surface surface; ///< A sensor is a trigger, and neither blocks other actors nor is blocked by them.
    tz_move_options movement;
    tz_entity entity;       ///< The game's handle, which events report.
    bool trigger_each_cell; ///< Each sensor cell is a trigger, as for coins. Otherwise all of a kind are one.
    bool crushed_by_platforms; ///< A one-way platform that pins the actor reports `TZ_BODY_CRUSHED` once.
} tz_actor_options;

typedef struct tz_kinematic_options {
    tz_surface surface; ///< Makes the body a solid, a one-way platform or a trigger.
    tz_vec2 velocity;   ///< In pixels per second.
    tz_entity entity;
} tz_kinematic_options;

typedef struct tz_body {
    tz_shape shape;   ///< Its box is always set. Its points are valid until the space next returns points.
    tz_vec2 velocity; ///< In pixels per second. That of an actor is measured over its last frame.
    tz_surface surface;
    tz_entity entity;
    bool is_kinematic;
} tz_body;

typedef int32_t tz_body_event_kind;
enum {
    TZ_BODY_ENTERED, ///< The actor has started to overlap a sensor.
    TZ_BODY_EXITED,  ///< Follows each `TZ_BODY_ENTERED` once, also if either side is removed.
    TZ_BODY_CRUSHED, ///< The actor is inside a solid and cannot be pushed out.
};

/// The fields from `other_body` on identify the sensor or the crushing solid, which may no longer exist.
typedef struct tz_body_event {
    tz_body_event_kind kind;
    tz_body_id actor;
    tz_entity entity; ///< Of the actor.
    tz_body_id other_body;
    tz_entity other_entity; ///< Of `other_body`.
    tz_level* level;        ///< Borrowed: the level of a cell or an object, if it is loaded. Otherwise null.
    tz_layer_id layer;
    tz_object_id object;
    tz_point cell; ///< On a tile layer: the first cell that the actor overlapped.
    uint32_t category;
    const char* class_name; ///< Of the object or the tile.
} tz_body_event;

typedef int32_t tz_path_repeat;
enum {
    TZ_REPEAT_AUTOMATIC, ///< Loops on a closed path, and reverses on an open one.
    TZ_REPEAT_LOOP,
    TZ_REPEAT_PING_PONG,
    TZ_REPEAT_ONCE,
};

typedef struct tz_path_follower_options {
    double speed;          ///< In pixels per second. A negative speed runs backward.
    double start_fraction; ///< Of the path's length.
    tz_path_repeat repeat;
} tz_path_follower_options;

typedef struct tz_path_follower_state {
    tz_vec2 position;
    double distance; ///< In pixels, within the current cycle.
    double length;   ///< Of the path, in pixels.
    bool is_finished;
} tz_path_follower_state;

/// Returns the default options, by value.
TZ_API tz_actor_options tz_default_actor_options(void);
/// Returns the default options, by value.
TZ_API tz_kinematic_options tz_default_kinematic_options(void);

/// Adds a body that `tz_body_move` moves, and that solids block, carry and push. Gets its id.
TZ_API tz_status tz_space_add_actor(tz_space* space, const tz_shape* shape, const tz_actor_options* options,
                                    tz_body_id* id);
/// Adds a body that moves by its velocity or to a target, whatever is in its way. Gets its id.
TZ_API tz_status tz_space_add_kinematic(tz_space* space, const tz_shape* shape,
                                        const tz_kinematic_options* options, tz_body_id* id);
/// Removes all bodies.
TZ_API tz_status tz_space_clear_bodies(tz_space* space);
/// Gets the events of the last update. They are valid until the next update or the next such call.
TZ_API tz_status tz_space_get_body_events(tz_space* space, const tz_body_event** events, size_t* count);

/// Returns true if `id` is a body of `space`.
TZ_API bool tz_body_is_valid(tz_space* space, tz_body_id id);
/// Removes a body.
TZ_API tz_status tz_body_remove(tz_space* space, tz_body_id id);
/// Gets a body's state into the caller's `body`.
TZ_API tz_status tz_body_get_state(tz_space* space, tz_body_id id, tz_body* body);
/// Teleports the top-left corner of a body's bounds to `position`, in pixels.
TZ_API tz_status tz_body_set_position(tz_space* space, tz_body_id id, tz_vec2 position);
/// Replaces a body's shape and position with a copy of `shape`.
TZ_API tz_status tz_body_set_shape(tz_space* space, tz_body_id id, const tz_shape* shape);
/// Replaces a body's surface with a copy of `surface`.
TZ_API tz_status tz_body_set_surface(tz_space* space, tz_body_id id, const tz_surface* surface);
/// Sets the velocity of a kinematic body, in pixels per second.
TZ_API tz_status tz_body_set_velocity(tz_space* space, tz_body_id id, tz_vec2 velocity);
/// Makes the next update move the top-left corner of a kinematic body's bounds to `position`, in pixels.
TZ_API tz_status tz_body_set_target(tz_space* space, tz_body_id id, tz_vec2 position);
/// Moves an actor by up to `displacement` pixels. If `options` is null, the actor's own apply. `result` may
/// be null.
TZ_API tz_status tz_body_move(tz_space* space, tz_body_id id, tz_vec2 displacement,
                              const tz_move_options* options, tz_move_result* result);

/// Returns the default options, by value.
TZ_API tz_path_follower_options tz_default_path_follower_options(void);
/// Returns an owned follower of the open polyline through `points`.
TZ_API tz_path_follower* tz_create_path_follower(const tz_vec2* points, size_t count,
                                                 const tz_path_follower_options* options, tz_error* error);
/// Returns an owned follower of an object's outline, in map space and with the offsets of its layers.
TZ_API tz_path_follower* tz_create_object_follower(const tz_map* map, tz_object_id object,
                                                   const tz_path_follower_options* options, tz_error* error);
/// Advances by `seconds`, which may be 0, and gets the new state.
TZ_API tz_status tz_path_follower_advance(tz_path_follower* follower, double seconds,
                                          tz_path_follower_state* state);
/// Sets the speed, in pixels per second.
TZ_API tz_status tz_path_follower_set_speed(tz_path_follower* follower, double speed);
/// Restores a saved `tz_path_follower_state::distance`, in pixels.
TZ_API tz_status tz_path_follower_set_distance(tz_path_follower* follower, double distance);
/// Frees `follower`.
TZ_API void tz_path_follower_destroy(tz_path_follower* follower);

TZ_END_DECLARATIONS

#endif
