#include "support.h"

typedef struct {
    tz_level* level;
    tz_image_cache* images;
    tz_renderer* renderer;
    tz_draw_list* list;
    tz_view view;
    int custom_sprite_count;
} drawing_fixture;

static drawing_fixture create_fixture(void) {
    tz_image_cache* images = create_test_images();
    return (drawing_fixture){load_test_level(),
                             images,
                             tz_create_cpu_renderer(images, (tz_size){128, 96}, NULL, NULL),
                             tz_create_draw_list(NULL),
                             tz_make_screen_view((tz_int_rect){0, 0, 128, 96}),
                             0};
}

static void destroy_fixture(const drawing_fixture* fixture) {
    CHECK_OK(tz_level_destroy(fixture->level));
    tz_image_cache_destroy(fixture->images);
    CHECK_OK(tz_renderer_destroy(fixture->renderer));
    CHECK_OK(tz_draw_list_destroy(fixture->list));
}

static void render_frame(const drawing_fixture* fixture, const tz_draw_options* options) {
    CHECK_OK(tz_draw_list_clear(fixture->list));
    CHECK_OK(tz_level_draw(fixture->level, fixture->list, &fixture->view, options));
    CHECK_OK(tz_renderer_draw(fixture->renderer, fixture->list));
}

static bool is_door(void* user_data, tz_object_id object) {
    CHECK_STATUS(tz_level_destroy(user_data), TZ_ERROR_BUSY);
    return object == DOOR_OBJECT;
}

static void test_frame_shows_animation_and_scene_settings(void) {
    const drawing_fixture fixture = create_fixture();
    render_frame(&fixture, NULL);
    CHECK(has_pixel(fixture.renderer, 8, 8, 0xFFFF00FF) && has_pixel(fixture.renderer, 8, 88, 0xFF0000FF));
    CHECK(has_pixel(fixture.renderer, 100, 40, 0x0000FFFF) && has_pixel(fixture.renderer, 40, 8, 0x000000FF));
    CHECK_OK(tz_level_update(fixture.level, 0.15));
    CHECK_STATUS(tz_renderer_draw(fixture.renderer, fixture.list), TZ_ERROR_STALE);
    CHECK_OK(tz_level_set_object_filter(fixture.level, is_door, fixture.level));
    CHECK_OK(tz_level_set_region_opacity(fixture.level, "Ground", (tz_int_rect){0, 5, 1, 1}, 0));
    render_frame(&fixture, NULL);
    CHECK(has_pixel(fixture.renderer, 8, 8, 0x0000FFFF) && has_pixel(fixture.renderer, 100, 40, 0x000000FF));
    CHECK(has_pixel(fixture.renderer, 8, 88, 0x000000FF));

    tz_draw_options options = tz_default_draw_options();
    options.from_layer = "Ground";
    options.exclude_from_layer = true;
    render_frame(&fixture, &options);
    CHECK(has_pixel(fixture.renderer, 8, 8, 0x000000FF));
    destroy_fixture(&fixture);
}

static void check_custom_sprite(void* user_data, const tz_custom_sprite* sprite) {
    drawing_fixture* fixture = user_data;
    CHECK(sprite->id == 77 && sprite->to_screen.origin.x == 5);
    CHECK_STATUS(tz_level_update(fixture->level, 0), TZ_ERROR_BUSY);
    CHECK_STATUS(tz_draw_list_clear(fixture->list), TZ_ERROR_BUSY);
    CHECK_STATUS(tz_renderer_destroy(fixture->renderer), TZ_ERROR_BUSY);
    ++fixture->custom_sprite_count;
}

static void test_sprites_and_primitives(void) {
    drawing_fixture fixture = create_fixture();
    const tz_color pixels[] = {{1, 2, 3, 255}, {4, 5, 6, 255}};
    tz_image* image = tz_create_image(fixture.images, "hero", (tz_size){2, 1}, pixels, NULL);
    tz_sprite sprites[] = {tz_default_sprite(), tz_default_sprite(), tz_default_sprite(),
                           tz_default_sprite()};
    sprites[0].image = image;
    sprites[0].position = (tz_vec2){40, 20};
    sprites[0].pivot = (tz_vec2){1, 1};
    sprites[0].scale = (tz_vec2){4, 4};
    sprites[0].flips = TZ_FLIP_HORIZONTAL;
    sprites[1].kind = TZ_SPRITE_TILE;
    sprites[1].tile = gem_tile;
    sprites[1].position = (tz_vec2){72, 20};
    sprites[2].kind = TZ_SPRITE_OBJECT;
    sprites[2].object = DOOR_OBJECT;
    sprites[2].position = (tz_vec2){0, 48};
    sprites[3].kind = TZ_SPRITE_CUSTOM;
    sprites[3].id = 77;
    sprites[3].position = (tz_vec2){5, 5};
    tz_render_settings settings = tz_default_render_settings();
    settings.draw_custom = check_custom_sprite;
    settings.user_data = &fixture;
    CHECK_OK(tz_renderer_set_settings(fixture.renderer, &settings));
    tz_draw_options options = tz_default_draw_options();
    options.sprites = sprites;
    options.sprite_count = 4;
    CHECK_OK(tz_level_draw(fixture.level, fixture.list, &fixture.view, &options));
    CHECK_OK(tz_draw_rectangle(fixture.list, &fixture.view, (tz_rect){100, 60, 4, 4},
                               (tz_color){9, 9, 9, 255}, TZ_BLEND_NORMAL));
    CHECK_OK(tz_draw_image(fixture.list, &fixture.view, image, (tz_rect){110, 60, 8, 4}, NULL));
    sprites[0].source = (tz_int_rect){1, 0, 2, 1};
    CHECK_STATUS(tz_level_draw(fixture.level, fixture.list, &fixture.view, &options),
                 TZ_ERROR_INVALID_ARGUMENT);
    tz_image_destroy(image);

    CHECK_OK(tz_renderer_draw(fixture.renderer, fixture.list));
    CHECK(has_pixel(fixture.renderer, 37, 18, 0x040506FF) && has_pixel(fixture.renderer, 42, 18, 0x010203FF));
    CHECK(has_pixel(fixture.renderer, 65, 5, 0x00FF00FF) && has_pixel(fixture.renderer, 8, 40, 0x0000FFFF));
    CHECK(has_pixel(fixture.renderer, 101, 61, 0x090909FF) &&
          has_pixel(fixture.renderer, 117, 61, 0x040506FF));
    CHECK(fixture.custom_sprite_count == 1);
    destroy_fixture(&fixture);
}

static void test_image_files(void) {
    tz_image_cache* images = create_test_images();
    tz_image* image = tz_load_image(images, "tiles.ppm", NULL);
    CHECK(tz_image_get_size(image).width == 64 && !tz_load_image(images, "absent.png", NULL));
    const tz_diagnostic* warnings;
    size_t count;
    CHECK_OK(tz_image_cache_take_warnings(images, &warnings, &count));
    CHECK(count == 1 && strstr(warnings[0].text, "absent.png"));
    tz_image_cache_destroy(images);
    tz_image_destroy(image);
}

static void test_camera_follows_within_bounds(void) {
    tz_camera camera = tz_default_camera();
    camera.viewport = (tz_int_rect){0, 0, 100, 50};
    camera.zoom = 2;
    camera.bounds = (tz_rect){0, 0, 200, 200};
    tz_camera_follower* follower = tz_create_camera_follower(NULL, NULL);
    CHECK_OK(tz_camera_follower_update(follower, &camera, (tz_vec2){5, 100}, 0.1));
    tz_camera_follower_destroy(follower);
    const tz_view view = tz_camera_get_view(&camera);
    tz_rect area;
    CHECK_OK(tz_view_get_visible_area(&view, &area));
    CHECK(area.x == 0 && area.y == 87.5 && area.width == 50);
    CHECK_OK(tz_camera_fit(&camera, camera.bounds));
    CHECK(camera.zoom == 0.25);
}

typedef struct {
    int texture_count;
    int mesh_count;
    int upload_count;
    size_t drawn_vertex_count;
} device_calls;

static void enable_retained_meshes(void* user_data, tz_device_features* features) {
    (void)user_data;
    features->retains_meshes = true;
}

static tz_status count_created_texture(void* user_data, uint32_t texture, tz_size size,
                                       bool smooth_sampling) {
    CHECK(texture < 16 && size.width >= 16 && !smooth_sampling);
    ++((device_calls*)user_data)->texture_count;
    return TZ_OK;
}

static void count_upload(void* user_data, uint32_t texture, tz_int_rect area, const tz_color* pixels) {
    CHECK(texture < 16 && area.width > 0 && pixels);
    ++((device_calls*)user_data)->upload_count;
}

static void count_destroyed_texture(void* user_data, uint32_t texture) {
    (void)texture;
    --((device_calls*)user_data)->texture_count;
}

static void count_created_mesh(void* user_data, uint32_t mesh) {
    (void)mesh;
    ++((device_calls*)user_data)->mesh_count;
}

static void count_destroyed_mesh(void* user_data, uint32_t mesh) {
    (void)mesh;
    --((device_calls*)user_data)->mesh_count;
}

static void count_vertices(void* user_data, const tz_mesh_draw* draw) {
    CHECK(draw->destination_color == TZ_FACTOR_ONE_MINUS_SOURCE_ALPHA && draw->vertices[0].color.a == 255);
    ((device_calls*)user_data)->drawn_vertex_count += draw->vertex_count;
}

static void test_device_retains_textures_and_meshes(void) {
    const drawing_fixture fixture = create_fixture();
    device_calls calls = {0};
    const tz_device device = {.user_data = &calls,
                              .get_features = enable_retained_meshes,
                              .create_texture = count_created_texture,
                              .update_texture = count_upload,
                              .destroy_texture = count_destroyed_texture,
                              .create_mesh = count_created_mesh,
                              .destroy_mesh = count_destroyed_mesh,
                              .draw_mesh = count_vertices};
    tz_renderer* renderer = tz_create_mesh_renderer(&device, fixture.images, NULL);
    tz_render_settings settings = tz_default_render_settings();
    settings.layer_cache_bytes = 0;
    CHECK_OK(tz_renderer_set_settings(renderer, &settings));
    CHECK_OK(tz_level_draw(fixture.level, fixture.list, &fixture.view, NULL));
    CHECK_OK(tz_renderer_draw(renderer, fixture.list));
    // The map has 13 cells and one tile object.
    CHECK(calls.drawn_vertex_count == 14 * 4 && calls.texture_count > 0 && calls.mesh_count > 0);
    calls.upload_count = 0;
    CHECK_OK(tz_renderer_draw(renderer, fixture.list));
    CHECK(calls.upload_count == 0);
    CHECK_STATUS(tz_cpu_renderer_resize(renderer, (tz_size){1, 1}), TZ_ERROR_INVALID_ARGUMENT);
    destroy_fixture(&fixture);
    CHECK_OK(tz_renderer_destroy(renderer));
    CHECK(calls.texture_count == 0 && calls.mesh_count == 0);
}

void run_drawing_tests(void) {
    test_frame_shows_animation_and_scene_settings();
    test_sprites_and_primitives();
    test_image_files();
    test_camera_follows_within_bounds();
    test_device_retains_textures_and_meshes();
}
