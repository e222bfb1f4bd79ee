#include "c/handles.hpp"

#include <terrazzo/path/pathfinder.hpp>

using namespace tz;
using namespace tz::c;

struct tz_flow_field {
    FlowField value;
    bool is_in_use = false;

    tz_status check() const { return is_in_use ? TZ_ERROR_BUSY : TZ_OK; }
};

struct tz_path_search {
    PathSearch value;
    bool is_in_use = false;

    tz_status check() const { return is_in_use ? TZ_ERROR_BUSY : TZ_OK; }
};

namespace tz::c {

Check validate(const tz_agent& agent) {
    return TZ_CHECK(is_finite(agent.size), agent.size.x >= 0, agent.size.y >= 0,
                    is_in_range(agent.footprint.width, 1, Agent::max_footprint_side),
                    is_in_range(agent.footprint.height, 1, Agent::max_footprint_side));
}

Agent from_c(const tz_agent& agent) {
    return {from_c(agent.size), from_c(agent.footprint), agent.categories,
            agent.ignore_platforms ? Platforms::Ignore : Platforms::Block};
}
} // namespace tz::c

namespace {

Check validate_query(const tz_path_query* query) {
    return query && query->agent ? validate(*query->agent) : Check();
}

PathQuery to_path_query(const tz_path_query* query) {
    PathQuery output;
    if (!query)
        return output;
    if (query->agent)
        output.agent = from_c(*query->agent);
    if (query->adjust_cost)
        output.adjust = [adjust = query->adjust_cost, user_data = query->user_data](Point cell, double cost) {
            return adjust(user_data, to_c(cell), cost);
        };
    output.fallback = query->fall_back_to_nearest ? Fallback::NearestCell : Fallback::None;
    return output;
}

tz_path to_c_path(const Path& path) {
    return {std::to_underlying(path.status), path.cost, to_c_array(path.cells.data()), path.cells.size()};
}

/// Calls `function(Pathfinder&)`, which may run the game's cost callbacks.
template <class Function>
tz_status run_search(tz_space* space, const Check& arguments, const Function& function) {
    return run(TZ_CHECK(space, arguments), [&] {
        const auto phase = enter_phase(space->get_guard(), Phase::Searching);
        return function(space->get_pathfinder());
    });
}
} // namespace

tz_agent tz_default_agent() {
    return {.footprint = {1, 1}, .categories = all_categories};
}

tz_path_query tz_default_path_query() {
    return {};
}

tz_status tz_space_get_cell_at(tz_space* space, tz_vec2 point, tz_point* cell) {
    return run_search(space, TZ_CHECK(is_finite(point), cell),
                      [&](Pathfinder& paths) { *cell = to_c(paths.grid().cell_at(from_c(point))); });
}

tz_status tz_space_get_agent_position(tz_space* space, tz_point cell, const tz_path_query* query,
                                      tz_vec2* position) {
    return run_search(
        space, TZ_CHECK(is_cell(cell), validate_query(query), position),
        [&](Pathfinder& paths) { *position = to_c(paths.get_position(from_c(cell), to_path_query(query))); });
}

tz_status tz_space_prepare_paths(tz_space* space, const tz_path_query* query) {
    return run_search(space, validate_query(query),
                      [&](Pathfinder& paths) { paths.prepare(to_path_query(query)); });
}

tz_status tz_space_set_extra_cost(tz_space* space, tz_point cell, double cost) {
    return run_search(space, TZ_CHECK(is_cell(cell), cost >= 0),
                      [&](Pathfinder& paths) { paths.set_extra_cost(from_c(cell), cost); });
}

tz_status tz_space_clear_extra_costs(tz_space* space) {
    return run_search(space, {}, [](Pathfinder& paths) { paths.clear_extra_costs(); });
}

tz_status tz_space_get_cost(tz_space* space, tz_point cell, const tz_path_query* query, double* cost) {
    return run_search(space, TZ_CHECK(is_cell(cell), validate_query(query), cost),
                      [&](Pathfinder& paths) { *cost = paths.cost_at(from_c(cell), to_path_query(query)); });
}

tz_status tz_space_find_path(tz_space* space, tz_point start, tz_point goal, const tz_path_query* query,
                             tz_path* path) {
    return run_search(
        space, TZ_CHECK(is_cell(start), is_cell(goal), validate_query(query), path), [&](Pathfinder& paths) {
            *path =
                to_c_path(paths.find_path(from_c(start), from_c(goal), space->cells, to_path_query(query)));
        });
}

tz_status tz_space_find_paths(tz_space* space, const tz_path_request* requests, size_t count,
                              const tz_path_query* query, const tz_executor* executor, tz_path* paths) {
    return run_search(
        space, TZ_CHECK(is_array(requests, count), validate_query(query), is_array(paths, count)),
        [&](Pathfinder& pathfinder) -> Check {
            std::vector<PathRequest>& batch = space->path_requests;
            batch.resize(count);
            for (size_t i = 0; i < count; ++i) {
                TZ_REQUIRE(is_cell(requests[i].start), is_cell(requests[i].goal));
                batch[i].start = from_c(requests[i].start);
                batch[i].goal = from_c(requests[i].goal);
            }

            pathfinder.find_paths(batch, to_path_query(query), executor ? executor->value : Executor());
            std::ranges::transform(batch, paths, [](const PathRequest& request) {
                return to_c_path({request.status, request.cells, request.cost});
            });
            return {};
        });
}

tz_status tz_space_find_waypoints(tz_space* space, tz_vec2 start, tz_vec2 goal, const tz_path_query* query,
                                  tz_waypoints* waypoints) {
    return run_search(
        space, TZ_CHECK(is_finite(start), is_finite(goal), validate_query(query), waypoints),
        [&](Pathfinder& paths) {
            const PathStatus status =
                paths.find_waypoints(from_c(start), from_c(goal), space->points, to_path_query(query));
            *waypoints = {std::to_underlying(status), to_c_array(space->points.data()), space->points.size()};
        });
}

tz_status tz_space_find_reachable(tz_space* space, tz_point start, double budget, const tz_path_query* query,
                                  const tz_reached_cell** cells, size_t* count) {
    return run_search(space, TZ_CHECK(is_cell(start), budget >= 0, validate_query(query), cells, count),
                      [&](Pathfinder& paths) {
                          convert_all(paths.reachable(from_c(start), budget, to_path_query(query)),
                                      space->reached_cells, [](const ReachedCell& reached) {
                                          return tz_reached_cell{to_c(reached.cell), reached.cost};
                                      });
                          export_array(space->reached_cells, cells, count);
                      });
}

tz_status tz_space_get_reached_path(tz_space* space, tz_point cell, tz_path* path) {
    return run_search(space, TZ_CHECK(is_cell(cell), path), [&](const Pathfinder& paths) {
        *path = to_c_path(paths.get_reached_path(from_c(cell), space->cells));
    });
}

tz_status tz_space_compute_field_of_view(tz_space* space, tz_point viewer, double radius,
                                         const tz_point** cells, size_t* count) {
    return run_search(space, TZ_CHECK(is_cell(viewer), radius >= 0, cells, count), [&](Pathfinder& paths) {
        paths.compute_field_of_view(from_c(viewer), radius, space->field_of_view);
        *cells = to_c_array(space->field_of_view.cells().data());
        *count = space->field_of_view.cells().size();
    });
}

tz_status tz_space_test_line_of_sight(tz_space* space, tz_point from, tz_point to, bool* is_clear) {
    return run_search(space, TZ_CHECK(is_cell(from), is_cell(to), is_clear),
                      [&](Pathfinder& paths) { *is_clear = paths.line_of_sight(from_c(from), from_c(to)); });
}

tz_path_search* tz_create_path_search(tz_point start, tz_point goal, const tz_path_query* query,
                                      tz_error* error) {
    return create<tz_path_search>(TZ_CHECK(is_cell(start), is_cell(goal), validate_query(query)), error, [&] {
        return new tz_path_search{PathSearch(from_c(start), from_c(goal), to_path_query(query))};
    });
}

tz_status tz_space_continue_search(tz_space* space, tz_path_search* search, size_t max_node_count,
                                   tz_path* path) {
    return run_search(space, TZ_CHECK(search, path), [&](Pathfinder& paths) {
        const ScopedValue in_use(search->is_in_use, true);
        *path = to_c_path(paths.continue_search(search->value, max_node_count));
    });
}

tz_status tz_path_search_destroy(tz_path_search* search) {
    return destroy_handle(search);
}

tz_flow_field* tz_create_flow_field(tz_error* error) {
    return create<tz_flow_field>({}, error, [] { return new tz_flow_field{}; });
}

tz_status tz_space_compute_flow_field(tz_space* space, const tz_point* goals, size_t goal_count, double range,
                                      const tz_path_query* query, tz_flow_field* field) {
    return run_search(space,
                      TZ_CHECK(is_array(goals, goal_count) && std::all_of(goals, goals + goal_count, is_cell),
                               range >= 0, validate_query(query), field),
                      [&](Pathfinder& paths) {
                          const ScopedValue in_use(field->is_in_use, true);
                          paths.compute_flow_field(from_c(goals, goal_count), field->value, range,
                                                   to_path_query(query));
                      });
}

tz_status tz_flow_field_get_steps(const tz_flow_field* field, const tz_point* cells, size_t count,
                                  tz_flow_step* steps) {
    return run(TZ_CHECK(field, is_array(cells, count), is_array(steps, count)), [&] {
        std::ranges::transform(from_c(cells, count), steps, [&](Point cell) {
            return tz_flow_step{to_c(field->value.get_next_cell(cell).value_or(cell)),
                                field->value.get_cost(cell)};
        });
    });
}

tz_status tz_flow_field_destroy(tz_flow_field* field) {
    return destroy_handle(field);
}
