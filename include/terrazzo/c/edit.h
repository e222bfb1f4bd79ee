/// \file
/// Edits, which drawing, collision, paths and snapshots see at once. One that fails changes nothing. A
/// `layer_name` is a name or a path, areas are in cells and must lie within the map, and all arguments are
/// copied.
#ifndef TERRAZZO_C_EDIT_H
#define TERRAZZO_C_EDIT_H

#include <terrazzo/c/objects.h>
#include <terrazzo/c/properties.h>

TZ_BEGIN_DECLARATIONS

/// Sets one cell. `tile` must exist; all zero clears the cell.
TZ_API tz_status tz_map_set_tile(tz_map* map, const char* layer_name, tz_point cell, tz_tile tile,
                                 tz_flips flips, tz_error* error);
/// Sets every cell of `area`. `tile` must exist; all zero clears the cells.
TZ_API tz_status tz_map_fill_tiles(tz_map* map, const char* layer_name, tz_int_rect area, tz_tile tile,
                                   tz_flips flips, tz_error* error);
/// Sets the cells of `area` that have no tile.
TZ_API tz_status tz_map_fill_empty_cells(tz_map* map, const char* layer_name, tz_int_rect area, tz_tile tile,
                                         tz_flips flips, tz_error* error);
/// Replaces each `old_tile` in `area`, keeping its flips. A `new_tile` of all zero clears those cells.
TZ_API tz_status tz_map_replace_tiles(tz_map* map, const char* layer_name, tz_int_rect area, tz_tile old_tile,
                                      tz_tile new_tile, tz_error* error);
/// Gets the cell that shows `tile`, for `tz_map_write_cells`, and adds the tile to the map's palette.
TZ_API tz_status tz_map_make_cell(tz_map* map, tz_tile tile, tz_flips flips, tz_cell* cell);
/// Copies `count` = width * height cells of this map into `area`, row by row.
TZ_API tz_status tz_map_write_cells(tz_map* map, tz_layer_id layer, tz_int_rect area, const tz_cell* cells,
                                    size_t count);
/// Loads a tileset into `map`, which keeps it, and gets its 1-based index.
TZ_API tz_status tz_map_add_tileset(tz_map* map, const char* path, const tz_load_options* options,
                                    uint32_t* index, tz_error* error);

/// Appends an empty layer to the group `parent`, or to the map if that is 0, and gets its id.
TZ_API tz_status tz_map_add_layer(tz_map* map, tz_layer_kind kind, const char* name, tz_layer_id parent,
                                  tz_layer_id* id);
/// Removes a layer with its contents.
TZ_API tz_status tz_map_remove_layer(tz_map* map, tz_layer_id layer);
/// Moves a layer to `index`, counted from the bottom, in the group `group_name` or, if that is null, in the
/// map.
TZ_API tz_status tz_map_move_layer(tz_map* map, const char* layer_name, size_t index, const char* group_name,
                                   tz_error* error);
/// Replaces a layer's appearance.
TZ_API tz_status tz_map_set_layer_style(tz_map* map, tz_layer_id layer, const tz_layer_style* style);

/// Appends an object to an object layer, and gets its new id. `object->id` and `object->layer` are ignored.
TZ_API tz_status tz_map_add_object(tz_map* map, const char* layer_name, const tz_object* object,
                                   tz_object_id* id, tz_error* error);
/// Replaces the fields of the object `object->id`, except its layer and its properties.
TZ_API tz_status tz_map_set_object(tz_map* map, const tz_object* object, tz_error* error);
/// Sets an object's position, in object space.
TZ_API tz_status tz_map_move_object(tz_map* map, tz_object_id id, tz_vec2 position, tz_error* error);
/// Removes an object. A level despawns its entity in the next update.
TZ_API tz_status tz_map_remove_object(tz_map* map, tz_object_id id);

TZ_END_DECLARATIONS

#endif
