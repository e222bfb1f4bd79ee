#include "support.h"

/// From (3, 4) to (5, 4), a path takes six straight steps over the wall.
static void test_every_search_finds_the_detour(void) {
    tz_level* level = load_test_level();
    tz_space* space = tz_level_get_space(level);
    tz_path path;
    CHECK_OK(tz_space_find_path(space, (tz_point){3, 4}, (tz_point){5, 4}, NULL, &path));
    CHECK(path.status == TZ_PATH_FOUND && path.cost == 6 && path.cell_count == 7 && path.cells[3].y == 2);

    tz_path_search* search = tz_create_path_search((tz_point){3, 4}, (tz_point){5, 4}, NULL, NULL);
    do
        CHECK_OK(tz_space_continue_search(space, search, 1, &path));
    while (path.status == TZ_PATH_IN_PROGRESS);
    CHECK(path.cost == 6);

    const tz_path_request requests[] = {{{3, 4}, {5, 4}}, {{0, 1}, {0, 5}}};
    tz_path paths[2];
    CHECK_OK(tz_space_find_paths(space, requests, 2, NULL, make_level_options(NULL).load.executor, paths));
    CHECK(paths[0].cell_count == 7 && paths[1].status == TZ_PATH_UNREACHABLE);

    const tz_reached_cell* reached;
    size_t count;
    CHECK_OK(tz_space_find_reachable(space, (tz_point){3, 4}, 6, NULL, &reached, &count));
    CHECK(reached[0].cost == 0 && reached[count - 1].cost <= 6);
    CHECK_OK(tz_space_get_reached_path(space, (tz_point){5, 4}, &path));
    CHECK(path.cost == 6);

    tz_waypoints waypoints;
    CHECK_OK(tz_space_find_waypoints(space, (tz_vec2){56, 72}, (tz_vec2){88, 72}, NULL, &waypoints));
    CHECK(waypoints.status == TZ_PATH_FOUND && waypoints.point_count >= 3 && waypoints.points[1].y <= 48);

    tz_flow_field* field = tz_create_flow_field(NULL);
    CHECK_OK(tz_space_compute_flow_field(space, &requests[0].goal, 1, HUGE_VAL, NULL, field));
    CHECK_OK(tz_level_destroy(level));
    const tz_point cells[] = {{3, 4}, {0, 5}};
    tz_flow_step steps[2];
    CHECK_OK(tz_flow_field_get_steps(field, cells, 2, steps));
    CHECK(steps[0].cost == 6 && steps[0].next_cell.y == 3 && steps[1].cost == HUGE_VAL);
    tz_flow_field_destroy(field);
    tz_path_search_destroy(search);
}

static double triple_cost(void* user_data, tz_point cell, double cost) {
    tz_level* level = user_data;
    tz_path path;
    CHECK_STATUS(tz_space_find_path(tz_level_get_space(level), cell, cell, NULL, &path), TZ_ERROR_BUSY);
    CHECK_STATUS(tz_map_set_tile(tz_level_get_map(level), "Ground", cell, mud_tile, 0, NULL), TZ_ERROR_BUSY);
    return cost * 3;
}

static void test_costs_and_sight(void) {
    tz_level* level = load_test_level();
    tz_space* space = tz_level_get_space(level);
    double cost;
    CHECK_OK(tz_space_set_extra_cost(space, (tz_point){7, 0}, 2));
    CHECK_OK(tz_space_get_cost(space, (tz_point){7, 0}, NULL, &cost));
    CHECK(cost == 5 + 2);
    tz_path_query query = {.adjust_cost = triple_cost, .user_data = level, .fall_back_to_nearest = true};
    tz_path path;
    CHECK_OK(tz_space_find_path(space, (tz_point){0, 2}, (tz_point){0, 5}, &query, &path));
    CHECK(path.status == TZ_PATH_PARTIAL && path.cost == 2 * 3);
    tz_agent agent = tz_default_agent();
    agent.footprint.width = 17;
    query.agent = &agent;
    CHECK_STATUS(tz_space_find_path(space, (tz_point){0, 2}, (tz_point){0, 5}, &query, &path),
                 TZ_ERROR_INVALID_ARGUMENT);

    bool is_clear;
    CHECK(tz_space_test_line_of_sight(space, (tz_point){3, 4}, (tz_point){5, 4}, &is_clear) == TZ_OK &&
          !is_clear);
    const tz_point* visible;
    size_t count;
    CHECK_OK(tz_space_compute_field_of_view(space, (tz_point){2, 1}, 1, &visible, &count));
    CHECK(count >= 5 && count <= 9 && visible[0].x == 2);
    CHECK_OK(tz_level_destroy(level));
}

static bool get_gem_cost(void* user_data, const char* tileset_name, uint32_t tile_id, const char* class_name,
                         double* cost) {
    *cost = *(const double*)user_data;
    return tile_id == gem_tile.id && strcmp(tileset_name, "tiles") == 0 && strcmp(class_name, "Gem") == 0;
}

static void test_tile_cost_callback(void) {
    double gem_cost = 9;
    tz_file_system* files = create_test_files();
    tz_level_options options = make_level_options(files);
    options.paths.get_tile_cost = get_gem_cost;
    options.paths.user_data = &gem_cost;
    tz_level* level = tz_load_level("level.tmx", &options, NULL);
    double cost;
    CHECK(tz_space_get_cost(tz_level_get_space(level), (tz_point){2, 4}, NULL, &cost) == TZ_OK && cost == 9);
    tz_file_system_destroy(files);
    CHECK_OK(tz_level_destroy(level));
}

typedef struct {
    tz_path_search* search;
    tz_flow_field* field;
    int call_count;
} search_handles;

static double try_destroying_search(void* user_data, tz_point cell, double cost) {
    (void)cell;
    search_handles* handles = user_data;
    CHECK_STATUS(handles->search ? tz_path_search_destroy(handles->search)
                                 : tz_flow_field_destroy(handles->field),
                 TZ_ERROR_BUSY);
    ++handles->call_count;
    return cost;
}

static void test_cost_callback_cannot_destroy_its_search(void) {
    tz_level* level = load_test_level();
    tz_space* space = tz_level_get_space(level);
    search_handles handles = {0};
    const tz_path_query query = {.adjust_cost = try_destroying_search, .user_data = &handles};
    const tz_point goal = {5, 4};
    handles.search = tz_create_path_search((tz_point){3, 4}, goal, &query, NULL);
    tz_path path;
    CHECK_OK(tz_space_continue_search(space, handles.search, 1000, &path));
    CHECK(path.cost == 6 && handles.call_count > 0);
    CHECK_OK(tz_path_search_destroy(handles.search));

    handles = (search_handles){.field = tz_create_flow_field(NULL)};
    CHECK_OK(tz_space_compute_flow_field(space, &goal, 1, HUGE_VAL, &query, handles.field));
    CHECK(handles.call_count > 0);
    CHECK_OK(tz_flow_field_destroy(handles.field));
    CHECK_OK(tz_level_destroy(level));
}

void run_path_tests(void) {
    test_every_search_finds_the_detour();
    test_costs_and_sight();
    test_tile_cost_callback();
    test_cost_callback_cannot_destroy_its_search();
}
