#include "support.h"

static void test_layers_and_tilesets(void) {
    tz_level* level = load_test_level();
    tz_map* map = tz_level_get_map(level);
    tz_map_info info;
    CHECK_OK(tz_map_get_info(map, &info));
    CHECK(info.layout.size.width == 8 && info.layout.tile_size.height == 16 && info.tileset_count == 1);
    const tz_layer* layers;
    size_t count;
    CHECK_OK(tz_map_get_layers(map, &layers, &count));
    CHECK(count == 3 && layers[0].kind == TZ_LAYER_TILES && layers[1].kind == TZ_LAYER_GROUP);
    CHECK(layers[2].kind == TZ_LAYER_OBJECTS && layers[2].parent == GROUP_LAYER && layers[2].style.visible);
    CHECK(tz_map_find_layer(map, "Actors/Things") == THINGS_LAYER && tz_map_find_layer(map, "Sky") == 0);

    tz_tileset tileset;
    CHECK_OK(tz_map_get_tileset(map, tz_map_find_tileset(map, "tiles"), &tileset));
    CHECK(tileset.tile_count == 4);
    CHECK_TEXT(tileset.image_path, "tiles.ppm");
    CHECK_STATUS(tz_map_get_tileset(map, 2, &tileset), TZ_ERROR_NOT_FOUND);
    tz_tile_info tile;
    CHECK_OK(tz_map_get_tile_info(map, torch_tile, &tile));
    CHECK(tile.image_area.x == 48 && tile.frame_count == 2 && tile.frames[1].tile_id == 2);
    CHECK_STATUS(tz_map_get_tile_info(map, (tz_tile){1, 4}, &tile), TZ_ERROR_NOT_FOUND);
    CHECK_STATUS(tz_map_destroy(map), TZ_ERROR_INVALID_ARGUMENT);
    CHECK_OK(tz_level_destroy(level));
}

static void test_bulk_read_equals_single_reads(void) {
    tz_level* level = load_test_level();
    tz_map* map = tz_level_get_map(level);
    tz_cell cells[10 * 8];
    CHECK_OK(tz_map_read_cells(map, GROUND_LAYER, (tz_int_rect){-1, -1, 10, 8}, cells, 80));
    for (int i = 0; i < 80; ++i) {
        tz_cell cell;
        CHECK_OK(tz_map_get_cell(map, GROUND_LAYER, (tz_point){i % 10 - 1, i / 10 - 1}, &cell));
        CHECK(cell == cells[i]);
    }
    CHECK(cells[0] == 0 && TZ_CELL_FLIPS(cells[18]) == TZ_FLIP_HORIZONTAL);
    CHECK(is_same_tile(get_ground_tile(map, 7, 0), mud_tile));
    CHECK_STATUS(tz_map_read_cells(map, GROUND_LAYER, (tz_int_rect){0, 0, 8, 6}, cells, 47),
                 TZ_ERROR_INVALID_ARGUMENT);
    CHECK_STATUS(tz_map_read_cells(map, GROUND_LAYER, (tz_int_rect){INT32_MAX, 0, 2, 1}, cells, 2),
                 TZ_ERROR_INVALID_ARGUMENT);
    CHECK_STATUS(tz_map_read_cells(map, THINGS_LAYER, (tz_int_rect){0, 0, 1, 1}, cells, 1),
                 TZ_ERROR_TYPE_MISMATCH);
    tz_tile tile;
    CHECK_STATUS(tz_map_get_cell_tile(map, 1000, &tile), TZ_ERROR_NOT_FOUND);
    CHECK_OK(tz_level_destroy(level));
}

static void test_isometric_grid(void) {
    const tz_layout layout = {.size = {4, 4}, .tile_size = {32, 16}, .orientation = TZ_ORIENTATION_ISOMETRIC};
    tz_map* map = tz_create_map(&layout, NULL);
    tz_vec2 center;
    CHECK_OK(tz_map_get_cell_center(map, (tz_point){1, 0}, &center));
    CHECK(center.x == 80 && center.y == 16);
    tz_point cells[6];
    CHECK_OK(tz_map_get_cell_at(map, center, cells));
    CHECK(cells[0].x == 1 && cells[0].y == 0);
    size_t count;
    CHECK_OK(tz_map_get_cell_neighbors(map, (tz_point){1, 1}, cells, &count));
    CHECK(count == 4);
    tz_transform projection;
    CHECK_OK(tz_map_get_object_projection(map, &projection));
    CHECK_NEAR(tz_transform_point(tz_invert_transform(projection), center).x, 24);
    CHECK_OK(tz_map_destroy(map));
}

static void test_objects(void) {
    tz_level* level = load_test_level();
    tz_map* map = tz_level_get_map(level);
    const tz_object* objects;
    size_t count;
    CHECK_OK(tz_map_get_objects(map, THINGS_LAYER, &objects, &count));
    CHECK(count == 4 && objects[0].shape == TZ_OBJECT_POINT && is_same_tile(objects[2].tile, mud_tile));
    CHECK(objects[3].point_count == 3 && objects[3].points[2].y == 40);
    CHECK_OK(tz_map_get_objects_of_class(map, "Switch", &objects, &count));
    CHECK(count == 1 && objects[0].id == tz_map_find_object(map, "Lever") &&
          objects[0].layer == THINGS_LAYER);
    CHECK_OK(tz_map_get_tile_shapes(map, gem_tile, &objects, &count));
    CHECK(count == 1 && objects[0].size.x == 16);
    const tz_vec2* points;
    CHECK_OK(tz_map_get_object_outline(map, TRACK_OBJECT, 32, &points, &count));
    CHECK(count == 3 && points[2].x == 40 && points[2].y == 60);
    CHECK_OK(tz_level_destroy(level));
}

static void test_properties_are_resolved(void) {
    tz_level* level = load_test_level();
    tz_map* map = tz_level_get_map(level);
    const tz_properties lever = tz_get_object_properties(map, SWITCH_OBJECT);
    int32_t integer = -1;
    CHECK_STATUS(tz_get_int(lever, "missing", &integer), TZ_ERROR_NOT_FOUND);
    CHECK_STATUS(tz_get_int(lever, "armed", &integer), TZ_ERROR_TYPE_MISMATCH);
    CHECK(integer == -1);
    CHECK(tz_get_int(lever, "stats.hp", &integer) == TZ_OK && integer == 7);
    CHECK(tz_get_object_id(lever, "door", &integer) == TZ_OK && integer == DOOR_OBJECT);
    CHECK(tz_get_int(tz_get_object_properties(map, DOOR_OBJECT), "cost", &integer) == TZ_OK && integer == 5);
    double number;
    CHECK(tz_get_float(lever, "stats.speed", &number) == TZ_OK && number == 2.5);
    bool is_armed;
    CHECK(tz_get_bool(lever, "armed", &is_armed) == TZ_OK && is_armed);
    tz_color color;
    CHECK(tz_get_color(lever, "glow", &color) == TZ_OK && color.a == 0x80 && color.b == 0x30);
    uint32_t mode;
    CHECK(tz_get_enum(lever, "mode", &mode) == TZ_OK && mode == 1);
    const char* text;
    CHECK_OK(tz_get_file(lever, "sound", &text));
    CHECK_TEXT(text, "audio/click.ogg");
    CHECK_OK(tz_get_string(tz_get_map_properties(map), "title", &text));
    CHECK_TEXT(text, "Caf\xC3\xA9");
    CHECK_OK(tz_get_string((tz_properties){map, TZ_OWNER_TILE_SHAPE, 1, gem_tile}, "collision", &text));
    CHECK_TEXT(text, "sensor");

    const tz_property* all;
    size_t count;
    CHECK_OK(tz_list_properties(lever, &all, &count));
    CHECK(count == 6 && all[0].type == TZ_VALUE_BOOL);
    tz_property stats;
    CHECK_OK(tz_get_property(lever, all[5].name, &stats));
    CHECK_TEXT(stats.custom_type, "Stats");
    CHECK(stats.child_count == 2 && stats.children[0].integer == 7 && stats.children[1].number == 2.5);

    CHECK_OK(tz_map_remove_object(map, SWITCH_OBJECT));
    CHECK_STATUS(tz_get_int(lever, "stats.hp", &integer), TZ_ERROR_NOT_FOUND);
    CHECK_STATUS(tz_list_properties(lever, &all, &count), TZ_ERROR_NOT_FOUND);
    CHECK_OK(tz_level_destroy(level));
}

void run_map_tests(void) {
    test_layers_and_tilesets();
    test_bulk_read_equals_single_reads();
    test_isometric_grid();
    test_objects();
    test_properties_are_resolved();
}
