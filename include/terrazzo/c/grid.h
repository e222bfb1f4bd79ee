/// \file
/// Conversions between cells, object space and map space, in every orientation. Map space is in pixels.
#ifndef TERRAZZO_C_GRID_H
#define TERRAZZO_C_GRID_H

#include <terrazzo/c/map.h>

TZ_BEGIN_DECLARATIONS

/// Gets the cell whose outline contains `point`, in map space.
TZ_API tz_status tz_map_get_cell_at(const tz_map* map, tz_vec2 point, tz_point* cell);
/// Gets the center of `cell`, in map space.
TZ_API tz_status tz_map_get_cell_center(const tz_map* map, tz_point cell, tz_vec2* center);
/// Stores the 4 or 6 corners of `cell` in the caller's array, clockwise and in map space.
TZ_API tz_status tz_map_get_cell_outline(const tz_map* map, tz_point cell, tz_vec2 points[6], size_t* count);
/// Stores the 4 or 6 cells that share an edge with `cell` in the caller's array, clockwise.
TZ_API tz_status tz_map_get_cell_neighbors(const tz_map* map, tz_point cell, tz_point neighbors[6],
                                           size_t* count);
/// Gets the transform from object space, in which objects store their positions, to map space.
TZ_API tz_status tz_map_get_object_projection(const tz_map* map, tz_transform* projection);
/// Returns `point` mapped by `transform`.
TZ_API tz_vec2 tz_transform_point(tz_transform transform, tz_vec2 point);
/// Returns the inverse, whose components are NaN if `transform` is singular.
TZ_API tz_transform tz_invert_transform(tz_transform transform);

TZ_END_DECLARATIONS

#endif
