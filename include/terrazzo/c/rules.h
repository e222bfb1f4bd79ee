/// \file
/// Automapping, terrain painting and stamps. Areas are in cells.
#ifndef TERRAZZO_C_RULES_H
#define TERRAZZO_C_RULES_H

#include <terrazzo/c/map.h>

TZ_BEGIN_DECLARATIONS

/// Compiled automapping rules, independent of any map. Threads may share them.
typedef struct tz_rules tz_rules;
/// Tiled's terrain brush for one terrain set. It accumulates strokes, and keeps its tileset alive.
typedef struct tz_terrain_brush tz_terrain_brush;

typedef struct tz_automap_options {
    uint64_t seed; ///< The same seed gives the same map on every platform.
    tz_limits limits;
    tz_int_rect edited_area; ///< If not all zero, the rules run only where these cells can affect the result.
    const char* edited_layer; ///< With `edited_area`, the name of the edited layer; null for any.
} tz_automap_options;

typedef struct tz_terrain_options {
    uint64_t seed;
    bool corrections; ///< Cells around the painted ones may change, to insert transitions.
    bool erasing;     ///< The empty cell counts as a tile without terrain.
} tz_terrain_options;

/// What a stroke paints in a cell and in the neighbors that share it.
typedef int32_t tz_terrain_part;
enum {
    TZ_TERRAIN_TOP,
    TZ_TERRAIN_TOP_RIGHT,
    TZ_TERRAIN_RIGHT,
    TZ_TERRAIN_BOTTOM_RIGHT,
    TZ_TERRAIN_BOTTOM,
    TZ_TERRAIN_BOTTOM_LEFT,
    TZ_TERRAIN_LEFT,
    TZ_TERRAIN_TOP_LEFT,
    TZ_TERRAIN_WHOLE_CELL
};

typedef struct tz_terrain_result {
    tz_int_rect changed; ///< The bounds of the cells that were assigned a tile.
    const tz_point*
        unfit_cells; ///< Those for which the set has no tile. Valid until the brush is next applied.
    size_t unfit_count;
} tz_terrain_result;

/// All zero by default.
typedef struct tz_stamp_options {
    bool mirror_horizontally;
    bool mirror_vertically;
    bool erase; ///< The stamp's empty cells clear the cells under them.
} tz_stamp_options;

/// Returns the default options, by value.
TZ_API tz_automap_options tz_default_automap_options(void);
/// Returns owned rules, compiled from a `rules.txt` or a single rule map.
TZ_API tz_rules* tz_load_rules(const char* path, const tz_load_options* options, tz_error* error);
/// Gets the warnings of the load, including the rule maps that were skipped. They are valid as long as
/// `rules`.
TZ_API tz_status tz_rules_get_warnings(const tz_rules* rules, const tz_diagnostic** warnings, size_t* count);
/// Runs the rules on `map`, and gets the bounds of the written cells unless `changed` is null.
TZ_API tz_status tz_rules_apply(const tz_rules* rules, tz_map* map, const tz_automap_options* options,
                                tz_int_rect* changed, tz_error* error);
/// Frees `rules`.
TZ_API void tz_rules_destroy(tz_rules* rules);

/// Returns the default options, by value.
TZ_API tz_terrain_options tz_default_terrain_options(void);
/// Returns an owned brush for the terrain set `set_name` of `map`, and for maps with the same layout.
TZ_API tz_terrain_brush* tz_create_terrain_brush(const tz_map* map, const char* set_name, tz_error* error);
/// Gets the 1-based index of the terrain `name`.
TZ_API tz_status tz_terrain_brush_find_terrain(const tz_terrain_brush* brush, const char* name,
                                               uint8_t* terrain);
/// Adds a stroke. Terrain 0 erases.
TZ_API tz_status tz_terrain_brush_paint(tz_terrain_brush* brush, tz_point cell, tz_terrain_part part,
                                        uint8_t terrain);
/// Writes the strokes to a tile layer, and clears them. `result` may be null.
TZ_API tz_status tz_terrain_brush_apply(tz_terrain_brush* brush, tz_map* map, tz_layer_id layer,
                                        const tz_terrain_options* options, tz_terrain_result* result);
/// Fills `area` from `count` = width * height terrains, row by row. `result` may be null.
TZ_API tz_status tz_terrain_brush_fill(tz_terrain_brush* brush, tz_map* map, tz_layer_id layer,
                                       tz_int_rect area, const uint8_t* terrains, size_t count,
                                       const tz_terrain_options* options, tz_terrain_result* result);
/// Frees `brush`.
TZ_API void tz_terrain_brush_destroy(tz_terrain_brush* brush);

/// Returns the default options, by value.
TZ_API tz_stamp_options tz_default_stamp_options(void);
/// Returns an owned map of the cells in `area`, translated to (0, 0), and of the objects centered on them.
TZ_API tz_map* tz_map_copy_region(const tz_map* map, tz_int_rect area, tz_error* error);
/// Copies the tiles and objects of another map to the layers with the same names, with its first cell at
/// `cell`.
TZ_API tz_status tz_map_place_stamp(tz_map* map, const tz_map* stamp, tz_point cell,
                                    const tz_stamp_options* options);

TZ_END_DECLARATIONS

#endif
