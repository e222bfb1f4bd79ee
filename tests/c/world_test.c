#include "support.h"

static tz_world* load_test_world(void) {
    tz_file_system* files = create_test_files();
    const tz_level_options options = make_level_options(files);
    tz_world* world = tz_load_world("pair.world", &options, NULL, NULL);
    tz_file_system_destroy(files);
    return world;
}

static void load_maps_near(tz_world* world, double x) {
    CHECK_OK(tz_world_set_focus(world, &(tz_rect){x, 0, 64, 64}, 1));
    CHECK_OK(tz_world_finish_loading(world));
    CHECK(!tz_world_is_loading(world));
    for (int i = 0; i < 3; ++i)
        CHECK_OK(tz_world_update(world, 0.01));
}

static void store_level(void* user_data, const tz_spawn* spawn) {
    *(tz_level**)user_data = spawn->level;
}

static void test_level_handle_is_stale_while_unloaded(void) {
    tz_world* world = load_test_world();
    tz_level* spawned_level = NULL;
    tz_spawner* spawner = tz_create_spawner(NULL, NULL);
    CHECK_OK(tz_spawner_set_object_factory(spawner, "Door", store_level, (void*)&spawned_level));
    CHECK_OK(tz_world_spawn(world, spawner));
    load_maps_near(world, 0);
    tz_level* level = tz_world_get_level_at(world, (tz_vec2){10, 10});
    CHECK(level && level == spawned_level);
    tz_map* map = tz_level_get_map(level);
    CHECK_OK(tz_map_set_tile(map, "Ground", (tz_point){1, 1}, mud_tile, 0, NULL));
    CHECK_STATUS(tz_level_update(level, 0), TZ_ERROR_INVALID_ARGUMENT);
    CHECK_STATUS(tz_level_destroy(level), TZ_ERROR_INVALID_ARGUMENT);

    load_maps_near(world, 4096);
    const tz_world_map* maps;
    size_t count;
    CHECK_OK(tz_world_get_maps(world, &maps, &count));
    CHECK(count == 2 && !maps[0].level && maps[1].level == spawned_level && maps[1].area.x == 4096);
    tz_map_info info;
    CHECK_STATUS(tz_map_get_info(map, &info), TZ_ERROR_STALE);
    CHECK_STATUS(tz_space_clear_bodies(tz_level_get_space(level)), TZ_ERROR_STALE);

    load_maps_near(world, 0);
    CHECK(is_same_tile(get_ground_tile(map, 1, 1), mud_tile));
    CHECK_OK(tz_world_destroy(world));
    CHECK_OK(tz_spawner_destroy(spawner));
}

static void test_queries_and_drawing_use_world_pixels(void) {
    tz_world* world = load_test_world();
    load_maps_near(world, 4096);
    tz_space* space = tz_world_get_space(world);
    tz_pick pick;
    CHECK_OK(tz_world_pick(world, (tz_vec2){4100, 90}, NULL, &pick));
    tz_hit hit;
    CHECK_OK(tz_space_cast_ray(space, (tz_vec2){4100, 20}, (tz_vec2){0, 100}, NULL, &hit));
    CHECK(hit.contact.point.y == 80 && hit.contact.collider.level == pick.level);
    tz_path path;
    CHECK_OK(tz_space_find_path(space, (tz_point){259, 4}, (tz_point){261, 4}, NULL, &path));
    CHECK(path.cost == 6);

    tz_body_id actor;
    CHECK_OK(tz_space_add_actor(space, &(tz_shape){.box = {4096 + 36, 70, 8, 8}}, NULL, &actor));
    CHECK_OK(tz_world_update(world, 0.01));
    const tz_body_event* events;
    size_t count;
    CHECK_OK(tz_space_get_body_events(space, &events, &count));
    CHECK(count == 1 && events[0].level == pick.level);

    tz_image_cache* images = create_test_images();
    tz_renderer* renderer = tz_create_cpu_renderer(images, (tz_size){128, 96}, NULL, NULL);
    tz_draw_list* list = tz_create_draw_list(NULL);
    tz_view view = tz_make_screen_view((tz_int_rect){0, 0, 128, 96});
    view.to_screen.origin.x = -4096;
    CHECK_OK(tz_world_draw(world, list, &view, NULL));
    CHECK_OK(tz_renderer_draw(renderer, list));
    CHECK(has_pixel(renderer, 40, 72, 0x00FF00FF));
    CHECK_OK(tz_world_destroy(world));
    CHECK_STATUS(tz_renderer_draw(renderer, list), TZ_ERROR_STALE);
    tz_image_cache_destroy(images);
    CHECK_OK(tz_renderer_destroy(renderer));
    CHECK_OK(tz_draw_list_destroy(list));
}

static void test_snapshot_restores_into_another_world(void) {
    tz_world* world = load_test_world();
    load_maps_near(world, 0);
    CHECK_OK(tz_map_set_tile(tz_level_get_map(tz_world_get_level_at(world, (tz_vec2){1, 1})), "Ground",
                             (tz_point){1, 1}, mud_tile, 0, NULL));
    tz_buffer* snapshot = tz_world_save_snapshot(world, "gold", 4, NULL);
    CHECK_OK(tz_world_destroy(world));

    world = load_test_world();
    tz_buffer* game_data = tz_world_restore_snapshot(world, tz_buffer_get_data(snapshot),
                                                     tz_buffer_get_size(snapshot), NULL, NULL);
    CHECK_TEXT(tz_buffer_get_data(game_data), "gold");
    load_maps_near(world, 0);
    CHECK(is_same_tile(get_ground_tile(tz_level_get_map(tz_world_get_level_at(world, (tz_vec2){1, 1})), 1, 1),
                       mud_tile));
    CHECK_OK(tz_world_destroy(world));
    tz_buffer_destroy(snapshot);
    tz_buffer_destroy(game_data);
}

void run_world_tests(void) {
    test_level_handle_is_stale_while_unloaded();
    test_queries_and_drawing_use_world_pixels();
    test_snapshot_restores_into_another_world();
}
