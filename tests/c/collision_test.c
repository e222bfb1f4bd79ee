#include "support.h"

static void test_casts_and_overlaps(void) {
    tz_level* level = load_test_level();
    tz_space* space = tz_level_get_space(level);
    tz_hit hit;
    CHECK_OK(tz_space_cast_ray(space, (tz_vec2){0, 56}, (tz_vec2){128, 0}, NULL, &hit));
    CHECK(hit.hit && hit.fraction == 0.5 && hit.contact.normal.x == -1 && hit.contact.collider.cell.x == 4);
    CHECK(hit.contact.collider.level == level && is_same_tile(hit.contact.collider.tile, stone_tile));
    const char* material;
    CHECK_OK(tz_get_string(hit.contact.collider.properties, "material", &material));
    CHECK_TEXT(material, "stone");
    tz_filter filter = tz_default_filter();
    filter.categories = 2;
    CHECK_OK(tz_space_cast_ray(space, (tz_vec2){0, 56}, (tz_vec2){128, 0}, &filter, &hit));
    CHECK(!hit.hit && hit.fraction == 1);
    const tz_shape circle = {.box = {0, 52, 8, 8}, .kind = TZ_SHAPE_CIRCLE};
    CHECK_OK(tz_space_cast_shape(space, &circle, (tz_vec2){112, 0}, NULL, &hit));
    CHECK_NEAR(hit.fraction, 0.5);

    const tz_collider* colliders;
    size_t count;
    CHECK_OK(tz_space_overlap_point(space, (tz_vec2){40, 72}, NULL, &colliders, &count));
    CHECK(count == 1 && colliders[0].surface.type == TZ_COLLISION_SENSOR);
    CHECK_OK(tz_space_overlap_shape(space, &circle, NULL, &colliders, &count));
    CHECK(count == 0);
    const tz_outline* outlines;
    CHECK_OK(tz_space_get_outlines(space, (tz_rect){0, 0, 128, 96}, &outlines, &count));
    CHECK(count == 2 && outlines[0].point_count + outlines[1].point_count == 8 + 4);
    const tz_vec2* points;
    CHECK_OK(tz_space_compute_visibility(space, (tz_vec2){20, 20}, 5, TZ_ALL_CATEGORIES, &points, &count));
    CHECK(count >= 4 && fabs(points[0].x - 20) <= 5.001);
    CHECK_OK(tz_level_destroy(level));
}

static void test_mover_stops_at_floor_and_wall(void) {
    tz_level* level = load_test_level();
    const tz_shape box = {.box = {0, 50, 8, 8}};
    tz_move_result result;
    CHECK_OK(tz_space_move_shape(tz_level_get_space(level), &box, (tz_vec2){100, 100}, NULL, &result));
    CHECK_NEAR(result.box.x, 56);
    CHECK_NEAR(result.box.y, 72);
    CHECK(result.floor && result.right_wall && !result.ceiling && !result.left_wall &&
          result.contact_count == 2);
    CHECK(result.floor->normal.y == -1 && result.right_wall->collider.layer == GROUND_LAYER);
    CHECK_OK(tz_level_destroy(level));
}

static void test_trigger_events_and_stale_ids(void) {
    tz_level* level = load_test_level();
    tz_space* space = tz_level_get_space(level);
    tz_actor_options options = tz_default_actor_options();
    options.entity = 42;
    tz_body_id actor;
    CHECK_OK(tz_space_add_actor(space, &(tz_shape){.box = {0, 72, 8, 8}}, &options, &actor));
    CHECK_OK(tz_body_move(space, actor, (tz_vec2){36, 0}, NULL, NULL));
    CHECK_OK(tz_level_update(level, 0.1));
    const tz_body_event* events;
    size_t count;
    CHECK_OK(tz_space_get_body_events(space, &events, &count));
    CHECK(count == 1 && events[0].kind == TZ_BODY_ENTERED && events[0].entity == 42 &&
          events[0].level == level);
    CHECK_TEXT(events[0].class_name, "Gem");
    CHECK_STATUS(tz_body_set_velocity(space, actor, (tz_vec2){1, 0}), TZ_ERROR_INVALID_ARGUMENT);

    CHECK_OK(tz_body_remove(space, actor));
    tz_body_id next;
    CHECK_OK(tz_space_add_actor(space, &(tz_shape){.box = {0, 0, 8, 8}}, NULL, &next));
    CHECK(tz_body_is_valid(space, next) && !tz_body_is_valid(space, actor));
    const tz_body_id stale_ids[] = {actor, 0, UINT64_MAX};
    for (size_t i = 0; i < 3; ++i) {
        CHECK_STATUS(tz_body_move(space, stale_ids[i], (tz_vec2){1, 0}, NULL, NULL), TZ_ERROR_STALE);
        CHECK_STATUS(tz_body_remove(space, stale_ids[i]), TZ_ERROR_STALE);
    }
    CHECK_OK(tz_level_destroy(level));
}

static void test_platform_follows_track_and_carries_actor(void) {
    tz_level* level = load_test_level();
    tz_space* space = tz_level_get_space(level);
    const tz_vec2 corners[] = {{10, 20}, {26, 20}, {26, 24}, {10, 24}};
    tz_body_id platform;
    tz_body_id actor;
    CHECK_OK(tz_space_add_kinematic(
        space, &(tz_shape){.kind = TZ_SHAPE_POLYGON, .points = corners, .point_count = 4}, NULL, &platform));
    CHECK_OK(tz_space_add_actor(space, &(tz_shape){.box = {12, 8, 8, 8}}, NULL, &actor));
    tz_move_result result;
    CHECK_OK(tz_body_move(space, actor, (tz_vec2){0, 10}, NULL, &result));
    CHECK(result.floor && result.floor->collider.body == platform && !result.floor->collider.level);

    tz_path_follower* follower = tz_create_object_follower(tz_level_get_map(level), TRACK_OBJECT, NULL, NULL);
    tz_path_follower_state state;
    CHECK_OK(tz_path_follower_advance(follower, 0.25, &state));
    CHECK(state.position.x == 25 && state.length == 70);
    CHECK_OK(tz_body_set_target(space, platform, state.position));
    CHECK_OK(tz_level_update(level, 0.25));
    tz_body body;
    CHECK_OK(tz_body_get_state(space, actor, &body));
    CHECK_NEAR(body.shape.box.x, 27);
    CHECK_OK(tz_body_get_state(space, platform, &body));
    CHECK(body.is_kinematic && body.shape.kind == TZ_SHAPE_POLYGON && body.shape.point_count == 4);
    CHECK_OK(tz_level_destroy(level));
    tz_path_follower_destroy(follower);
}

static void test_rules_select_what_collides(void) {
    tz_file_system* files = create_test_files();
    tz_level_options options = make_level_options(files);
    tz_collision_rule rule = tz_default_collision_rule();
    rule.layers.name = "Things";
    rule.class_name = "Door";
    options.collision.rules = &rule;
    tz_level* level = tz_load_level("level.tmx", &options, NULL);
    tz_hit hit;
    CHECK_OK(
        tz_space_cast_ray(tz_level_get_space(level), (tz_vec2){100, 200}, (tz_vec2){0, -200}, NULL, &hit));
    CHECK(hit.contact.collider.object == DOOR_OBJECT && hit.contact.point.y == 48);
    CHECK_OK(tz_level_set_object_collision(level, DOOR_OBJECT, false));
    CHECK_OK(
        tz_space_cast_ray(tz_level_get_space(level), (tz_vec2){100, 200}, (tz_vec2){0, -200}, NULL, &hit));
    CHECK(!hit.hit);
    CHECK_OK(tz_level_destroy(level));
    rule.solids = 99;
    tz_error error;
    CHECK(!tz_load_level("level.tmx", &options, &error) && strstr(error.message, "rule.solids"));
    tz_file_system_destroy(files);
}

void run_collision_tests(void) {
    test_casts_and_overlaps();
    test_mover_stops_at_floor_and_wall();
    test_trigger_events_and_stale_ids();
    test_platform_follows_track_and_carries_actor();
    test_rules_select_what_collides();
}
