/// \file
/// Casts, overlaps and the mover. Positions are in the pixels of the map, or of the world.
#ifndef TERRAZZO_C_COLLISION_H
#define TERRAZZO_C_COLLISION_H

#include <terrazzo/c/properties.h>

TZ_BEGIN_DECLARATIONS

#define TZ_ALL_CATEGORIES UINT32_MAX

typedef int32_t tz_collision_type;
enum {
    TZ_COLLISION_NONE,
    TZ_COLLISION_SENSOR,   ///< Blocks nothing, but is found by overlaps and triggers events.
    TZ_COLLISION_PLATFORM, ///< Blocks only what crosses it from above.
    TZ_COLLISION_SOLID,
};

/// How a shape collides. Two shapes interact if the `category` of each is in the other's `collides_with`.
typedef struct tz_surface {
    tz_collision_type type;
    uint32_t category; ///< A bit set.
    uint32_t collides_with;
    double friction;    ///< For physics engines.
    double restitution; ///< For physics engines.
} tz_surface;

typedef int32_t tz_shape_kind;
enum {
    TZ_SHAPE_BOX,
    TZ_SHAPE_CIRCLE,  ///< Centered in the box, with the box's width as its diameter.
    TZ_SHAPE_CAPSULE, ///< Inscribed in the box.
    TZ_SHAPE_POLYGON, ///< Only for kinematic bodies.
};

typedef struct tz_shape {
    tz_rect box;
    tz_shape_kind kind;
    const tz_vec2* points; ///< Of a polygon, in place of `box`.
    size_t point_count;
} tz_shape;

/// A cell, an object or a body that a query found; or, with neither layer nor body, a map that is not loaded.
typedef struct tz_collider {
    tz_level* level;          ///< Borrowed. Null unless it is a cell or an object.
    tz_properties properties; ///< Of the object, or else of the cell's tile.
    tz_body_id body;
    tz_layer_id layer;
    tz_object_id object;
    tz_object_id shape; ///< The id of the tile's collision shape, or 0.
    tz_point cell;      ///< On a tile layer.
    tz_tile tile;       ///< Of the cell or the object.
    tz_surface surface;
} tz_collider;

typedef struct tz_contact {
    tz_vec2 point;
    tz_vec2 normal;   ///< A unit vector out of the collider. Zero if a cast started inside it.
    tz_vec2 velocity; ///< Of the collider, in pixels per second.
    tz_collider collider;
} tz_contact;

typedef struct tz_hit {
    bool hit;        ///< If false, `fraction` is 1 and `contact` is zero.
    double fraction; ///< Of the displacement, from 0 to 1.
    tz_contact contact;
} tz_hit;

typedef struct tz_filter {
    uint32_t categories;
    bool ignore_platforms; ///< For one downward move, it drops through a platform. Overlaps do not use it.
    const tz_body_id* ignored_bodies;
    size_t ignored_body_count;
} tz_filter;

typedef struct tz_move_options {
    tz_filter filter;
    double max_slope;         ///< The steepest floor, in degrees below 90.
    double step_height;       ///< The highest ledge that a walking shape steps up or down, in pixels.
    double corner_correction; ///< The longest sideways shift around a corner, in pixels.
    bool top_down;            ///< The shape slides along every surface. Otherwise gravity points down.
} tz_move_options;

/// The contacts belong to the space, and are valid until its next move. A side without one is null.
typedef struct tz_move_result {
    tz_rect box;                ///< The bounds of the shape after the move.
    tz_vec2 inherited_velocity; ///< Of the floor that an actor has left in this move, in pixels per second.
    const tz_contact* floor;
    const tz_contact* ceiling;
    const tz_contact* left_wall;
    const tz_contact* right_wall;
    const tz_contact* contacts; ///< Those four, followed by any others.
    size_t contact_count;
    bool buried;    ///< The shape started too deep in a solid to be pushed out.
    bool suspended; ///< The shape overlaps a map that is not loaded, and has not moved.
} tz_move_result;

/// Part of the boundary of merged shapes, with the solid on its right.
typedef struct tz_outline {
    const tz_vec2* points;
    size_t point_count;
    tz_surface surface;
    bool closed;
    bool two_sided; ///< It comes from polylines, and has no inside.
} tz_outline;

/// Returns a solid surface of category 1, by value.
TZ_API tz_surface tz_default_surface(void);
/// Returns the filter that accepts everything, by value.
TZ_API tz_filter tz_default_filter(void);
/// Returns the options for a side view, by value.
TZ_API tz_move_options tz_default_move_options(void);

/// Gets the first collider along a ray. Sensors are never hit.
TZ_API tz_status tz_space_cast_ray(tz_space* space, tz_vec2 from, tz_vec2 displacement,
                                   const tz_filter* filter, tz_hit* hit);
/// Gets the first collider that blocks a moving shape.
TZ_API tz_status tz_space_cast_shape(tz_space* space, const tz_shape* shape, tz_vec2 displacement,
                                     const tz_filter* filter, tz_hit* hit);
/// Gets the colliders of any type that contain `point`. The array is valid until the space's next overlap
/// query.
TZ_API tz_status tz_space_overlap_point(tz_space* space, tz_vec2 point, const tz_filter* filter,
                                        const tz_collider** colliders, size_t* count);
/// Gets the colliders of any type that penetrate `shape`. The array is valid until the space's next overlap
/// query.
TZ_API tz_status tz_space_overlap_shape(tz_space* space, const tz_shape* shape, const tz_filter* filter,
                                        const tz_collider** colliders, size_t* count);
/// Sweeps `shape` as far along `displacement` as possible, sliding where it is blocked.
TZ_API tz_status tz_space_move_shape(tz_space* space, const tz_shape* shape, tz_vec2 displacement,
                                     const tz_move_options* options, tz_move_result* result);
/// Gets the merged outlines of the chunks that overlap `area`, for a physics engine. They are valid until the
/// next such call.
TZ_API tz_status tz_space_get_outlines(tz_space* space, tz_rect area, const tz_outline** outlines,
                                       size_t* count);
/// Gets the clockwise polygon that is visible from `origin` among solids of `categories`, within `radius`
/// pixels on each axis. The array is valid until the space next returns points.
TZ_API tz_status tz_space_compute_visibility(tz_space* space, tz_vec2 origin, double radius,
                                             uint32_t categories, const tz_vec2** points, size_t* count);

TZ_END_DECLARATIONS

#endif
