#include "support.h"

static void test_tile_edits(void) {
    tz_level* level = load_test_level();
    tz_map* map = tz_level_get_map(level);
    tz_error error;
    CHECK_OK(tz_map_set_tile(map, "Ground", (tz_point){1, 1}, gem_tile, TZ_FLIP_VERTICAL, &error));
    CHECK_OK(tz_map_fill_empty_cells(map, "Ground", (tz_int_rect){0, 1, 3, 1}, mud_tile, 0, &error));
    CHECK_OK(tz_map_replace_tiles(map, "Ground", (tz_int_rect){2, 1, 1, 1}, mud_tile, stone_tile, &error));
    CHECK(is_same_tile(get_ground_tile(map, 0, 1), mud_tile) &&
          is_same_tile(get_ground_tile(map, 1, 1), gem_tile) &&
          is_same_tile(get_ground_tile(map, 2, 1), stone_tile));
    CHECK_OK(tz_map_fill_tiles(map, "Ground", (tz_int_rect){0, 0, 8, 2}, (tz_tile){0, 0}, 0, &error));
    tz_int_rect bounds;
    CHECK_OK(tz_map_get_layer_bounds(map, GROUND_LAYER, &bounds));
    CHECK(bounds.y == 3 && bounds.height == 3);
    CHECK_STATUS(tz_map_set_tile(map, "Ground", (tz_point){8, 0}, gem_tile, 0, &error),
                 TZ_ERROR_INVALID_ARGUMENT);
    CHECK_TEXT(error.location, "layer \"Ground\"");
    CHECK_STATUS(tz_map_set_tile(map, "Ground", (tz_point){0, 0}, (tz_tile){2, 0}, 0, &error),
                 TZ_ERROR_NOT_FOUND);
    CHECK_TEXT(error.message, "`tile.tileset` exceeds the map's `tileset_count`");
    CHECK_STATUS(tz_map_set_tile(NULL, "Ground", (tz_point){0, 0}, gem_tile, 0, &error),
                 TZ_ERROR_INVALID_ARGUMENT);
    CHECK_TEXT(error.text, "error: the map, level or world must not be null");

    tz_cell cells[2] = {0, 0};
    CHECK_OK(tz_map_make_cell(map, torch_tile, TZ_FLIP_DIAGONAL, &cells[1]));
    CHECK_OK(tz_map_write_cells(map, GROUND_LAYER, (tz_int_rect){0, 5, 2, 1}, cells, 2));
    CHECK(get_ground_tile(map, 0, 5).tileset == 0 && is_same_tile(get_ground_tile(map, 1, 5), torch_tile));
    CHECK_STATUS(tz_map_write_cells(map, GROUND_LAYER, (tz_int_rect){7, 5, 2, 1}, cells, 2),
                 TZ_ERROR_INVALID_ARGUMENT);
    cells[0] = 1000;
    CHECK_STATUS(tz_map_write_cells(map, GROUND_LAYER, (tz_int_rect){0, 5, 2, 1}, cells, 2),
                 TZ_ERROR_INVALID_ARGUMENT);
    CHECK_OK(tz_level_destroy(level));
}

static void test_layer_and_object_edits(void) {
    tz_level* level = load_test_level();
    tz_map* map = tz_level_get_map(level);
    tz_layer_id layer_id;
    CHECK_OK(tz_map_add_layer(map, TZ_LAYER_OBJECTS, "Signs", GROUP_LAYER, &layer_id));
    CHECK_OK(tz_map_move_layer(map, "Signs", 0, NULL, NULL));
    tz_layer layer;
    CHECK_OK(tz_map_get_layer(map, layer_id, &layer));
    layer.style.opacity = 0.5;
    CHECK_OK(tz_map_set_layer_style(map, layer_id, &layer.style));
    CHECK_OK(tz_map_get_layer(map, layer_id, &layer));
    CHECK(layer.parent == 0 && layer.style.opacity == 0.5);

    tz_object object = tz_default_object();
    object.name = "A name that is too long for inline storage";
    object.shape = TZ_OBJECT_TEXT;
    object.text.content = "Exit";
    tz_object_id id;
    CHECK_OK(tz_map_add_object(map, "Signs", &object, &id, NULL));
    CHECK_OK(tz_map_get_object(map, id, &object));
    object.rotation = 90;
    CHECK_OK(tz_map_set_object(map, &object, NULL));
    CHECK_OK(tz_map_move_object(map, id, (tz_vec2){3, 4}, NULL));
    CHECK_OK(tz_map_get_object(map, id, &object));
    CHECK(object.rotation == 90 && object.position.y == 4 && object.layer == layer_id &&
          object.name[0] == 'A');
    CHECK_TEXT(object.text.content, "Exit");

    const tz_property items[] = {{.type = TZ_VALUE_INT, .integer = 3},
                                 {.type = TZ_VALUE_STRING, .string = "key"}};
    tz_property loot = {.name = "loot", .type = TZ_VALUE_LIST, .children = items, .child_count = 2};
    const tz_properties owner = tz_get_object_properties(map, id);
    CHECK_OK(tz_set_property(owner, &loot));
    CHECK_OK(tz_get_property(owner, "loot", &loot));
    CHECK(loot.child_count == 2 && loot.children[0].integer == 3 &&
          strcmp(loot.children[1].string, "key") == 0);
    CHECK_OK(tz_remove_property(owner, "loot"));
    CHECK_STATUS(tz_get_property(owner, "loot", &loot), TZ_ERROR_NOT_FOUND);

    CHECK_OK(tz_map_remove_layer(map, layer_id));
    CHECK_STATUS(tz_map_remove_layer(map, layer_id), TZ_ERROR_NOT_FOUND);
    CHECK_STATUS(tz_map_get_object(map, id, &object), TZ_ERROR_NOT_FOUND);
    CHECK_OK(tz_level_destroy(level));
}

static void test_automapping(void) {
    tz_file_system* files = create_test_files();
    add_text_file(
        files, "rules.tmx",
        "<map orientation='orthogonal' width='1' height='1' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' source='tiles.tsx'/>"
        "<layer name='input_Ground' width='1' height='1'><data encoding='csv'>2</data></layer>"
        "<layer name='output_Ground' width='1' height='1'><data encoding='csv'>4</data></layer></map>");
    const tz_load_options load = make_level_options(files).load;
    tz_rules* rules = tz_load_rules("rules.tmx", &load, NULL);
    tz_level* level = load_test_level();
    tz_map* map = tz_level_get_map(level);
    tz_automap_options options = tz_default_automap_options();
    options.edited_area = (tz_int_rect){7, 0, 1, 1};
    CHECK_OK(tz_rules_apply(rules, map, &options, NULL, NULL));
    CHECK(is_same_tile(get_ground_tile(map, 2, 4), gem_tile));
    tz_int_rect changed;
    CHECK_OK(tz_rules_apply(rules, map, NULL, &changed, NULL));
    CHECK(is_same_tile(get_ground_tile(map, 2, 4), torch_tile) && changed.x == 2 && changed.width == 1);
    uint32_t tileset_index;
    CHECK_OK(tz_map_add_tileset(map, "tiles.tsx", &load, &tileset_index, NULL));
    CHECK(tileset_index == 1);
    tz_rules_destroy(rules);
    tz_file_system_destroy(files);
    CHECK_OK(tz_level_destroy(level));
}

static void test_terrain_and_stamps(void) {
    tz_level* level = load_test_level();
    tz_map* map = tz_level_get_map(level);
    tz_map* stamp = tz_map_copy_region(map, (tz_int_rect){2, 4, 3, 1}, NULL);
    const tz_stamp_options mirrored = {.mirror_horizontally = true};
    CHECK_OK(tz_map_place_stamp(map, stamp, (tz_point){0, 1}, &mirrored));
    CHECK(is_same_tile(get_ground_tile(map, 0, 1), stone_tile) &&
          is_same_tile(get_ground_tile(map, 2, 1), gem_tile));
    CHECK_STATUS(tz_map_place_stamp(map, map, (tz_point){0, 0}, NULL), TZ_ERROR_INVALID_ARGUMENT);
    CHECK_OK(tz_map_destroy(stamp));

    CHECK(!tz_create_terrain_brush(map, "Water", NULL));
    tz_terrain_brush* brush = tz_create_terrain_brush(map, "Soil", NULL);
    uint8_t terrain;
    CHECK_OK(tz_terrain_brush_find_terrain(brush, "Mud", &terrain));
    CHECK_STATUS(tz_terrain_brush_paint(brush, (tz_point){6, 2}, TZ_TERRAIN_WHOLE_CELL, 2),
                 TZ_ERROR_INVALID_ARGUMENT);
    CHECK_OK(tz_terrain_brush_paint(brush, (tz_point){6, 2}, TZ_TERRAIN_WHOLE_CELL, terrain));
    tz_terrain_options options = tz_default_terrain_options();
    options.corrections = false;
    CHECK_OK(tz_terrain_brush_apply(brush, map, GROUND_LAYER, &options, NULL));
    CHECK(is_same_tile(get_ground_tile(map, 6, 2), mud_tile));
    tz_terrain_result result;
    CHECK_OK(tz_terrain_brush_fill(brush, map, GROUND_LAYER, (tz_int_rect){0, 3, 1, 1}, &terrain, 1, NULL,
                                   &result));
    CHECK(is_same_tile(get_ground_tile(map, 0, 3), mud_tile) && result.changed.y == 3);
    CHECK_OK(tz_level_destroy(level));
    tz_terrain_brush_destroy(brush);
}

void run_edit_tests(void) {
    test_tile_edits();
    test_layer_and_object_edits();
    test_automapping();
    test_terrain_and_stamps();
}
