#include "support.h"

typedef struct {
    tz_spawner* spawner;
    tz_level* level;
    int spawn_count;
    int destroy_count;
    tz_entity linked_door;
} spawn_calls;

static void count_spawn(void* user_data, const tz_spawn* spawn) {
    spawn_calls* calls = user_data;
    ++calls->spawn_count;
    CHECK(spawn->level == calls->level);
    tz_spawn_source door = {0};
    if (tz_get_object_id(spawn->properties, "door", &door.object) == TZ_OK)
        calls->linked_door = tz_level_get_entity(spawn->level, door);

    CHECK_STATUS(tz_level_update(spawn->level, 0), TZ_ERROR_BUSY);
    CHECK_STATUS(tz_level_destroy(spawn->level), TZ_ERROR_BUSY);
    CHECK_STATUS(tz_spawner_destroy(calls->spawner), TZ_ERROR_BUSY);
    CHECK_STATUS(tz_map_remove_object(spawn->properties.map, DOOR_OBJECT), TZ_ERROR_BUSY);
}

static void count_destroy(void* user_data, tz_entity entity) {
    spawn_calls* calls = user_data;
    CHECK(entity != TZ_NO_ENTITY);
    ++calls->destroy_count;
    tz_rect bounds;
    const tz_status status = tz_level_get_bounds(calls->level, &bounds);
    CHECK(status == TZ_OK || status == TZ_ERROR_STALE);
}

static void spawn_test_level(spawn_calls* calls) {
    const tz_spawner_options options = {.user_data = calls, .destroy = count_destroy};
    *calls = (spawn_calls){.spawner = tz_create_spawner(&options, NULL), .level = load_test_level()};
    CHECK_OK(tz_spawner_set_object_factory(calls->spawner, "Switch", count_spawn, calls));
    CHECK_OK(tz_spawner_set_object_factory(calls->spawner, "Door", count_spawn, calls));
    CHECK_OK(tz_spawner_set_tile_factory(calls->spawner, "Gem", count_spawn, calls));
    CHECK_OK(tz_level_spawn(calls->level, calls->spawner));
}

static void test_spawning_follows_edits(void) {
    spawn_calls calls;
    spawn_test_level(&calls);
    tz_spawn_source source;
    CHECK_OK(tz_level_get_entity_source(calls.level, calls.linked_door, &source));
    CHECK(calls.spawn_count == 3 && source.object == DOOR_OBJECT);
    CHECK_OK(tz_level_update(calls.level, 0));
    CHECK_OK(tz_map_set_tile(tz_level_get_map(calls.level), "Ground", (tz_point){1, 2}, gem_tile, 0, NULL));
    CHECK_OK(tz_level_update(calls.level, 0));
    const tz_level_event* events;
    size_t count;
    CHECK_OK(tz_level_get_events(calls.level, &events, &count));
    CHECK(count == 1 && events[0].kind == TZ_EVENT_SPAWNED && events[0].source.cell.y == 2);
    CHECK(events[0].entity == tz_level_get_entity(calls.level, events[0].source));
    CHECK_OK(tz_level_destroy(calls.level));
    CHECK(calls.destroy_count == 4);
    CHECK_OK(tz_spawner_destroy(calls.spawner));
}

static void test_spawner_may_be_destroyed_first(void) {
    spawn_calls calls;
    spawn_test_level(&calls);
    CHECK_OK(tz_spawner_destroy(calls.spawner));
    CHECK_OK(tz_map_set_tile(tz_level_get_map(calls.level), "Ground", (tz_point){1, 2}, gem_tile, 0, NULL));
    CHECK_OK(tz_level_update(calls.level, 0));
    CHECK_OK(tz_level_destroy(calls.level));
    CHECK(calls.spawn_count == 3 && calls.destroy_count == 0);
}

static void test_snapshot_keeps_edits_and_removals(void) {
    spawn_calls calls;
    spawn_test_level(&calls);
    tz_level* level = calls.level;
    tz_map* map = tz_level_get_map(level);
    const tz_spawn_source door = {.object = DOOR_OBJECT};
    CHECK_OK(tz_level_remove_entity(level, calls.linked_door));
    CHECK_STATUS(tz_level_remove_entity(level, calls.linked_door), TZ_ERROR_NOT_FOUND);
    CHECK_OK(tz_map_set_tile(map, "Ground", (tz_point){1, 1}, mud_tile, 0, NULL));
    tz_buffer* snapshot = tz_level_save_snapshot(level, "a\0b", 3, NULL);
    CHECK_OK(tz_map_set_tile(map, "Ground", (tz_point){1, 1}, stone_tile, 0, NULL));
    CHECK_OK(tz_level_respawn(level, DOOR_OBJECT));
    CHECK(tz_level_get_entity(level, door) != TZ_NO_ENTITY);

    tz_error error;
    CHECK(!tz_level_restore_snapshot(level, tz_buffer_get_data(snapshot), tz_buffer_get_size(snapshot) - 1,
                                     NULL, &error));
    CHECK_STATUS(error.code, TZ_ERROR_CORRUPT_DATA);
    tz_buffer* game_data = tz_level_restore_snapshot(level, tz_buffer_get_data(snapshot),
                                                     tz_buffer_get_size(snapshot), NULL, &error);
    CHECK(tz_buffer_get_size(game_data) == 3 && tz_buffer_get_data(game_data)[2] == 'b');
    CHECK(is_same_tile(get_ground_tile(map, 1, 1), mud_tile) &&
          tz_level_get_entity(level, door) == TZ_NO_ENTITY);
    CHECK_OK(tz_level_destroy(level));
    CHECK_OK(tz_spawner_destroy(calls.spawner));
    tz_buffer_destroy(snapshot);
    tz_buffer_destroy(game_data);
}

static void test_placed_instance_outlives_its_original(void) {
    tz_level* original = load_test_level();
    tz_placement placement = tz_default_placement();
    placement.y_up = true;
    placement.units_per_pixel = 1.0 / 16;
    tz_level* level = tz_level_create_instance(original, &placement, NULL);
    CHECK_OK(tz_map_set_tile(tz_level_get_map(original), "Ground", (tz_point){5, 1}, mud_tile, 0, NULL));
    CHECK_OK(tz_level_destroy(original));
    tz_pose pose;
    CHECK_OK(tz_level_get_cell_pose(level, (tz_point){5, 1}, &pose));
    CHECK(pose.center.x == 5.5 && pose.center.y == -1.5);
    tz_pick pick;
    CHECK_OK(tz_level_pick(level, pose.center, NULL, &pick));
    CHECK(pick.level == level && pick.layer == GROUND_LAYER && is_same_tile(pick.tile, mud_tile));
    CHECK_OK(tz_level_get_object_pose(level, DOOR_OBJECT, &pose));
    CHECK(pose.center.x == 6.5 && pose.size.y == 1);
    CHECK_OK(tz_level_destroy(level));
}

static void test_hot_reload_and_problem_events(void) {
    tz_file_system* files = create_test_files();
    tz_level_options options = make_level_options(files);
    options.hot_reload = true;
    options.watch_milliseconds = 0;
    tz_level* level = tz_load_level("level.tmx", &options, NULL);
    add_text_file(files, "level.tmx", "<map>\n<layer></map>");
    const tz_level_event* events;
    size_t count = 0;
    for (int i = 0; i < 100 && count == 0; ++i) {
        CHECK_OK(tz_level_update(level, 0.01));
        CHECK_OK(tz_level_get_events(level, &events, &count));
    }
    CHECK(count == 1 && events[0].kind == TZ_EVENT_PROBLEM);
    CHECK(events[0].problem->code == TZ_ERROR_SYNTAX && events[0].problem->line == 2);
    tz_file_system_destroy(files);
    CHECK_OK(tz_level_destroy(level));
}

void run_level_tests(void) {
    test_spawning_follows_edits();
    test_spawner_may_be_destroyed_first();
    test_snapshot_keeps_edits_and_removals();
    test_placed_instance_outlives_its_original();
    test_hot_reload_and_problem_events();
}
