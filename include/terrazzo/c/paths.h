/// \file
/// Paths, flow fields and sight, around the colliders of a space. An infinite cost is impassable.
#ifndef TERRAZZO_C_PATHS_H
#define TERRAZZO_C_PATHS_H

#include <terrazzo/c/collision.h>

TZ_BEGIN_DECLARATIONS

/// The cheapest route from every cell to the nearest goal: a snapshot that threads may read concurrently.
typedef struct tz_flow_field tz_flow_field;
/// A search that is spread over several frames.
typedef struct tz_path_search tz_path_search;

/// The unit that follows a path.
typedef struct tz_agent {
    tz_vec2 size;          ///< Of its box in pixels. Zero is a point.
    tz_size footprint;     ///< The cells that it occupies, from 1 to 16 on each axis.
    uint32_t categories;   ///< Colliders of other categories do not block it.
    bool ignore_platforms; ///< One-way platforms do not block its downward steps.
} tz_agent;

/// All zero by default.
typedef struct tz_path_query {
    const tz_agent* agent; ///< Null for that of the level's options.
    /// Optional. Returns `cost`, or a higher one, for a passable cell. It may read the map, but not edit it.
    double (*adjust_cost)(void* user_data, tz_point cell, double cost);
    void* user_data;
    bool fall_back_to_nearest; ///< If the goal is unreachable, the path ends at the nearest reachable cell.
} tz_path_query;

typedef int32_t tz_path_status;
enum {
    TZ_PATH_FOUND,
    TZ_PATH_UNREACHABLE,
    TZ_PATH_GAVE_UP, ///< There is none within the bounds of `tz_path_options::max_cells`.
    TZ_PATH_PARTIAL, ///< See `fall_back_to_nearest`.
    TZ_PATH_IN_PROGRESS,
};

typedef struct tz_path {
    tz_path_status status;
    double cost;
    const tz_point* cells; ///< From the start to the goal, both included.
    size_t cell_count;
} tz_path;

typedef struct tz_path_request {
    tz_point start, goal;
} tz_path_request;

typedef struct tz_waypoints {
    tz_path_status status;
    const tz_vec2* points; ///< In pixels.
    size_t point_count;
} tz_waypoints;

typedef struct tz_reached_cell {
    tz_point cell;
    double cost;
} tz_reached_cell;

typedef struct tz_flow_step {
    tz_point next_cell; ///< The cell itself at a goal, or if it has no route.
    double cost;        ///< To the nearest goal; infinite if there is no route.
} tz_flow_step;

/// Returns a point that occupies one cell, by value.
TZ_API tz_agent tz_default_agent(void);
/// Returns the default query, by value. A null `query` means the same.
TZ_API tz_path_query tz_default_path_query(void);

/// Gets the pathfinder's cell at `point`, in pixels. In a world, one grid spans all maps.
TZ_API tz_status tz_space_get_cell_at(tz_space* space, tz_vec2 point, tz_point* cell);
/// Gets the center of an agent at `cell`, in pixels.
TZ_API tz_status tz_space_get_agent_position(tz_space* space, tz_point cell, const tz_path_query* query,
                                             tz_vec2* position);
/// Builds the agent's indexes now. Otherwise queries build them gradually.
TZ_API tz_status tz_space_prepare_paths(tz_space* space, const tz_path_query* query);
/// Adds `cost` to `cell` in all queries, for a unit or a door: infinity blocks it and 0 restores it.
TZ_API tz_status tz_space_set_extra_cost(tz_space* space, tz_point cell, double cost);
/// Removes all extra costs.
TZ_API tz_status tz_space_clear_extra_costs(tz_space* space);
/// Gets the cost of entering `cell`, including its extra cost.
TZ_API tz_status tz_space_get_cost(tz_space* space, tz_point cell, const tz_path_query* query, double* cost);

/// Gets a cheapest path. Its cells are valid until the space next returns cells.
TZ_API tz_status tz_space_find_path(tz_space* space, tz_point start, tz_point goal,
                                    const tz_path_query* query, tz_path* path);
/// Answers `count` requests in parallel into the caller's `paths`, whose cells are valid until the next such
/// call. `executor` may be null. `adjust_cost` is called from several threads.
TZ_API tz_status tz_space_find_paths(tz_space* space, const tz_path_request* requests, size_t count,
                                     const tz_path_query* query, const tz_executor* executor, tz_path* paths);
/// Gets a polyline between two positions in pixels, pulled taut around colliders. It is valid until the space
/// next returns points.
TZ_API tz_status tz_space_find_waypoints(tz_space* space, tz_vec2 start, tz_vec2 goal,
                                         const tz_path_query* query, tz_waypoints* waypoints);
/// Gets the cells that cost at most `budget` to reach, cheapest first. They are valid until the next such
/// call.
TZ_API tz_status tz_space_find_reachable(tz_space* space, tz_point start, double budget,
                                         const tz_path_query* query, const tz_reached_cell** cells,
                                         size_t* count);
/// Gets the path to a cell of the last `tz_space_find_reachable`. It is valid until the space next returns
/// cells.
TZ_API tz_status tz_space_get_reached_path(tz_space* space, tz_point cell, tz_path* path);
/// Gets the cells within `radius` cells that `viewer` sees. They are valid until the next such call.
TZ_API tz_status tz_space_compute_field_of_view(tz_space* space, tz_point viewer, double radius,
                                                const tz_point** cells, size_t* count);
/// Gets whether no impassable cell lies between the centers of two cells.
TZ_API tz_status tz_space_test_line_of_sight(tz_space* space, tz_point from, tz_point to, bool* is_clear);

/// Returns an owned search, with a copy of `query`.
TZ_API tz_path_search* tz_create_path_search(tz_point start, tz_point goal, const tz_path_query* query,
                                             tz_error* error);
/// Expands up to `max_node_count` nodes. The path's cells are valid until `search` is continued or destroyed.
TZ_API tz_status tz_space_continue_search(tz_space* space, tz_path_search* search, size_t max_node_count,
                                          tz_path* path);
/// Frees `search`, unless its `adjust_cost` is running.
TZ_API tz_status tz_path_search_destroy(tz_path_search* search);

/// Returns an owned field without routes.
TZ_API tz_flow_field* tz_create_flow_field(tz_error* error);
/// Fills `field` for the cells from which one of `goals` costs at most `range`, which may be infinite.
TZ_API tz_status tz_space_compute_flow_field(tz_space* space, const tz_point* goals, size_t goal_count,
                                             double range, const tz_path_query* query, tz_flow_field* field);
/// Stores the step from each of `count` cells in the caller's `steps`.
TZ_API tz_status tz_flow_field_get_steps(const tz_flow_field* field, const tz_point* cells, size_t count,
                                         tz_flow_step* steps);
/// Frees `field`, unless it is being computed.
TZ_API tz_status tz_flow_field_destroy(tz_flow_field* field);

TZ_END_DECLARATIONS

#endif
