/// \file
/// Maps, layers, tilesets and cells. Strings from a map are valid until it is edited, updated or destroyed.
#ifndef TERRAZZO_C_MAP_H
#define TERRAZZO_C_MAP_H

#include <terrazzo/c/loading.h>

TZ_BEGIN_DECLARATIONS

/// A tile and its flips; 0 if empty. It has meaning only in its map.
typedef uint32_t tz_cell;
/// A small, dense index of the cell's tile, below `tz_map_info::palette_size`, for the game's own arrays; 0
/// if empty.
#define TZ_CELL_INDEX(cell) ((cell) & 0x0FFFFFFFU)
/// The cell's `tz_flips`.
#define TZ_CELL_FLIPS(cell) ((tz_flips)((cell) >> 28))

/// Combine with `|`.
typedef int32_t tz_flips;
enum {
    TZ_FLIP_NONE = 0,
    TZ_FLIP_ROTATE_120 = 1, ///< Hexagonal maps only.
    TZ_FLIP_DIAGONAL = 2,   ///< Swaps x and y before mirroring. On hexagonal maps, rotates by 60 degrees.
    TZ_FLIP_VERTICAL = 4,
    TZ_FLIP_HORIZONTAL = 8,
};

typedef int32_t tz_orientation;
enum {
    TZ_ORIENTATION_ORTHOGONAL,
    TZ_ORIENTATION_ISOMETRIC,
    TZ_ORIENTATION_STAGGERED,
    TZ_ORIENTATION_HEXAGONAL,
    TZ_ORIENTATION_OBLIQUE
};

typedef int32_t tz_render_order;
enum { TZ_RENDER_RIGHT_DOWN, TZ_RENDER_RIGHT_UP, TZ_RENDER_LEFT_DOWN, TZ_RENDER_LEFT_UP };

typedef int32_t tz_layer_kind;
enum { TZ_LAYER_TILES, TZ_LAYER_OBJECTS, TZ_LAYER_IMAGE, TZ_LAYER_GROUP };

typedef int32_t tz_blend_mode;
enum {
    TZ_BLEND_NORMAL,
    TZ_BLEND_ADD,
    TZ_BLEND_MULTIPLY,
    TZ_BLEND_SCREEN,
    TZ_BLEND_OVERLAY,
    TZ_BLEND_DARKEN,
    TZ_BLEND_LIGHTEN,
    TZ_BLEND_COLOR_DODGE,
    TZ_BLEND_COLOR_BURN,
    TZ_BLEND_HARD_LIGHT,
    TZ_BLEND_SOFT_LIGHT,
    TZ_BLEND_DIFFERENCE,
    TZ_BLEND_EXCLUSION
};

/// A tile of one of a map's tilesets. All zero for no tile.
typedef struct tz_tile {
    uint32_t tileset; ///< 1-based, up to `tz_map_info::tileset_count`.
    uint32_t id;      ///< Within the tileset, as the editor shows it.
} tz_tile;

/// The shape of a map's grid.
typedef struct tz_layout {
    tz_size size;      ///< In cells. It does not limit an infinite map.
    tz_size tile_size; ///< In pixels.
    tz_orientation orientation;
    tz_render_order render_order;
    int32_t hex_side; ///< In pixels.
    tz_point skew;    ///< Of an oblique map, in pixels for each row and column.
    bool infinite;
    bool stagger_x;    ///< Columns are staggered instead of rows.
    bool stagger_even; ///< Even rows or columns are shifted instead of odd ones.
} tz_layout;

typedef struct tz_map_info {
    const char* path;
    const char* class_name;
    tz_layout layout;
    tz_color background; ///< Transparent if unset.
    tz_vec2 parallax_origin;
    uint32_t tileset_count;
    uint32_t palette_size; ///< One more than the highest `TZ_CELL_INDEX`.
} tz_map_info;

typedef struct tz_layer_style {
    double opacity; ///< From 0 to 1.
    tz_vec2 offset; ///< In map pixels.
    tz_vec2 parallax;
    tz_color tint;
    tz_blend_mode blend;
    bool visible;
} tz_layer_style;

typedef struct tz_layer {
    tz_layer_id id;
    tz_layer_id parent; ///< Its group, or 0.
    tz_layer_kind kind;
    const char* name;
    const char* class_name;
    const char* image_path;  ///< Of an image layer; otherwise empty.
    tz_layer_style style;    ///< Its own, without those of its groups.
    bool repeat_x, repeat_y; ///< Of an image layer.
} tz_layer;

typedef struct tz_tileset {
    uint32_t index; ///< The value for `tz_tile::tileset`.
    const char* name;
    const char* class_name;
    const char* path;       ///< Empty if it is embedded in the map.
    const char* image_path; ///< Empty for a collection of images.
    tz_size tile_size;      ///< In pixels.
    tz_point tile_offset;   ///< In pixels.
    uint32_t tile_count;
    uint32_t next_id; ///< One more than the highest tile id.
} tz_tileset;

typedef struct tz_frame {
    uint32_t tile_id;     ///< In the same tileset.
    int32_t milliseconds; ///< Zero or less stops the animation at this frame.
} tz_frame;

typedef struct tz_tile_info {
    const char* class_name;
    const char* image_path; ///< Empty if the image is absent or embedded.
    tz_int_rect image_area; ///< In the image's pixels.
    double probability;
    const tz_frame* frames; ///< Its animation.
    size_t frame_count;
} tz_tile_info;

typedef int32_t tz_encoding;
enum {
    TZ_ENCODING_UNCHANGED,
    TZ_ENCODING_XML,
    TZ_ENCODING_CSV,
    TZ_ENCODING_BASE64,
    TZ_ENCODING_GZIP,
    TZ_ENCODING_ZLIB,
    TZ_ENCODING_ZSTD
};

/// All zero by default. The extension of the path selects the syntax.
typedef struct tz_save_options {
    tz_encoding encoding;
    bool embed_tilesets;
    bool detach_templates;
    bool resolve_types_and_properties; ///< Writes inherited classes and properties too.
    bool minimize;                     ///< Omits optional whitespace.
} tz_save_options;

/// Returns an owned map, loaded with its tilesets and templates.
TZ_API tz_map* tz_load_map(const char* path, const tz_load_options* options, tz_error* error);
/// Returns an owned map without layers.
TZ_API tz_map* tz_create_map(const tz_layout* layout, tz_error* error);
/// Returns an owned, independent copy, which shares each chunk of cells until that is edited.
TZ_API tz_map* tz_map_copy(const tz_map* map, tz_error* error);
/// Frees an owned map. The borrowed map of a level is `TZ_ERROR_INVALID_ARGUMENT`.
TZ_API tz_status tz_map_destroy(tz_map* map);
/// Gets the warnings of the last call that loaded, restored or automapped `map` or its level. They are valid
/// until the next such call.
TZ_API tz_status tz_map_get_warnings(const tz_map* map, const tz_diagnostic** warnings, size_t* count);

/// Returns the default options, by value.
TZ_API tz_save_options tz_default_save_options(void);
/// Replaces the file at `path` atomically. External tilesets and templates are referenced, not written.
TZ_API tz_status tz_map_save(const tz_map* map, const char* path, const tz_save_options* options,
                             tz_error* error);
/// Returns an owned buffer with the text that `tz_map_save` would write. `path` is not accessed.
TZ_API tz_buffer* tz_map_serialize(const tz_map* map, const char* path, const tz_save_options* options,
                                   tz_error* error);

/// Gets the map's own fields. The strings belong to the map.
TZ_API tz_status tz_map_get_info(const tz_map* map, tz_map_info* info);
/// Gets all layers in drawing order, each group before its children. The array is valid until the next such
/// call.
TZ_API tz_status tz_map_get_layers(tz_map* map, const tz_layer** layers, size_t* count);
/// Gets the layer `id`. The strings belong to the map.
TZ_API tz_status tz_map_get_layer(const tz_map* map, tz_layer_id id, tz_layer* layer);
/// Returns the id of the first layer with a name or a path such as "Town/Roofs", or 0.
TZ_API tz_layer_id tz_map_find_layer(const tz_map* map, const char* name_or_path);

/// Gets the tileset at the 1-based `index`. The strings belong to the map.
TZ_API tz_status tz_map_get_tileset(const tz_map* map, uint32_t index, tz_tileset* tileset);
/// Returns the 1-based index of the first tileset named `name`, or 0.
TZ_API uint32_t tz_map_find_tileset(const tz_map* map, const char* name);
/// Gets a tile's metadata. The frames belong to the map, and are valid until the next such call.
TZ_API tz_status tz_map_get_tile_info(tz_map* map, tz_tile tile, tz_tile_info* info);

/// Gets the tile that `cell` shows, which is all zero for an empty cell.
TZ_API tz_status tz_map_get_cell_tile(const tz_map* map, tz_cell cell, tz_tile* tile);
/// Gets one cell of a tile layer. For many, `tz_map_read_cells` is faster.
TZ_API tz_status tz_map_get_cell(const tz_map* map, tz_layer_id layer, tz_point position, tz_cell* cell);
/// Copies the cells of `area`, row by row, into the caller's array of `count` = width * height elements.
TZ_API tz_status tz_map_read_cells(const tz_map* map, tz_layer_id layer, tz_int_rect area, tz_cell* cells,
                                   size_t count);
/// Gets the bounding box of a tile layer's non-empty cells, in cells.
TZ_API tz_status tz_map_get_layer_bounds(const tz_map* map, tz_layer_id layer, tz_int_rect* bounds);

TZ_END_DECLARATIONS

#endif
