/// \file
/// The options of a level, or of every level of a world. Their strings and arrays are copied.
#ifndef TERRAZZO_C_LEVEL_OPTIONS_H
#define TERRAZZO_C_LEVEL_OPTIONS_H

#include <terrazzo/c/paths.h>

TZ_BEGIN_DECLARATIONS

/// Where a map or a world lies in the game. By default game space is map space.
typedef struct tz_placement {
    tz_vec2 position; ///< Of the anchor, in game space.
    double rotation;  ///< About the anchor, in degrees from the game's x axis towards its y axis.
    tz_vec2 scale;
    double units_per_pixel;
    tz_vec2 anchor;  ///< A point of the map's box, from 0 to 1 on each axis.
    bool has_anchor; ///< Otherwise the anchor is Tiled's origin.
    bool y_up;       ///< The game's y axis points up. The map stays upright either way.
} tz_placement;

/// Selects the layers that meet every condition that is not null. A group includes its descendants.
typedef struct tz_layer_choice {
    const char* name;
    const char* class_name;
    const char* property; ///< The layer has this property, and it is not false.
} tz_layer_choice;

/// What in a layer collides.
typedef int32_t tz_solids;
enum {
    TZ_SOLIDS_SHAPES_OR_MARKED_CELLS,
    TZ_SOLIDS_TILE_SHAPES,  ///< The tiles' own collision shapes.
    TZ_SOLIDS_MARKED_CELLS, ///< The whole cell of each tile that has the collision property.
    TZ_SOLIDS_EVERY_CELL,
    TZ_SOLIDS_OBJECTS, ///< An object layer's shapes.
};

typedef struct tz_collision_rule {
    tz_layer_choice layers;
    const char* class_name; ///< If not null, only tiles or objects of this class.
    tz_surface surface;     ///< Properties of layers, tiles, objects and shapes override it.
    tz_solids solids;
} tz_collision_rule;

typedef struct tz_collision_options {
    const tz_collision_rule* rules; ///< Each adds its shapes. By default one `tz_default_collision_rule`.
    size_t rule_count;
    const char* property;     ///< Holds "none", "sensor", "platform", "solid" or a bool.
    double teleport_distance; ///< What moves by more pixels at once neither carries nor pushes.
    int32_t curve_segments;   ///< The sides of an ellipse or capsule.
} tz_collision_options;

/// A step costs as much as the cell that it enters: the cost of its topmost tile that has one, else 1.
typedef struct tz_path_options {
    tz_layer_choice layers;       ///< The tile layers whose tiles give costs and opacity.
    const tz_layer_choice* walls; ///< If not null, every tile on these layers is impassable.
    const char* cost_property;
    const char* opacity_property;
    /// Optional, in place of `cost_property`. Stores a tile's cost and returns true, or returns false if it
    /// has none.
    bool (*get_tile_cost)(void* user_data, const char* tileset_name, uint32_t tile_id, const char* class_name,
                          double* cost);
    void* user_data;
    double empty_cost; ///< Of a cell without tiles.
    tz_agent agent;    ///< For queries that name none.
    int64_t max_cells; ///< On a larger map, a search stays within `max_detour` cells of its endpoints' box.
    size_t max_index_bytes; ///< The memory limit of each agent's landmark index.
    int32_t max_detour;
    bool diagonals; ///< Allows a diagonal step if both cells beside it are passable.
} tz_path_options;

typedef struct tz_level_options {
    tz_load_options load; ///< Its executor also runs the background work.
    tz_placement placement;
    tz_collision_options collision;
    tz_path_options paths;
    const tz_image_cache* images; ///< If not null, loads decode their images into it, and reloads refresh it.
    int32_t watch_milliseconds;   ///< The real time between polls of the files, for `hot_reload`.
    bool hot_reload; ///< An update reloads a map when it, or a file that it depends on, is saved.
} tz_level_options;

/// Returns the placement at which game space is map space, by value.
TZ_API tz_placement tz_default_placement(void);
/// Returns the rule for the collision shapes and marked cells of all layers, by value.
TZ_API tz_collision_rule tz_default_collision_rule(void);
/// Returns the default options, by value. Their strings and rules are in static storage.
TZ_API tz_level_options tz_default_level_options(void);

TZ_END_DECLARATIONS

#endif
