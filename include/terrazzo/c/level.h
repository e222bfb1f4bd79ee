/// \file
/// Levels, their events and snapshots. Positions are in game space. A level that is borrowed from a world
/// gives `TZ_ERROR_STALE` while it is unloaded, as do its map and its space.
#ifndef TERRAZZO_C_LEVEL_H
#define TERRAZZO_C_LEVEL_H

#include <terrazzo/c/level_options.h>

TZ_BEGIN_DECLARATIONS

/// A level that is loading in the background.
typedef struct tz_level_load tz_level_load;

/// Where an object or a cell is in game space.
typedef struct tz_pose {
    tz_vec2 origin; ///< An object's position in Tiled; a cell's anchor.
    tz_vec2 center; ///< Of its box, after rotation.
    tz_vec2 size;   ///< Of its box before rotation.
    double angle;   ///< In degrees from the game's x axis towards its y axis.
} tz_pose;

/// What an entity was spawned from: an object or, if `object` is 0, a cell of `layer`.
typedef struct tz_spawn_source {
    tz_object_id object;
    tz_layer_id layer;
    tz_point cell;
} tz_spawn_source;

typedef int32_t tz_level_event_kind;
enum {
    TZ_EVENT_SPAWNED,
    TZ_EVENT_DESPAWNED,
    TZ_EVENT_RELOADED, ///< The next three follow it, for each object that differs in the new file.
    TZ_EVENT_OBJECT_ADDED,
    TZ_EVENT_OBJECT_CHANGED,
    TZ_EVENT_OBJECT_REMOVED,
    TZ_EVENT_PROBLEM,
    TZ_EVENT_MAP_LOADED,
    TZ_EVENT_WORLD_RELOADED, ///< Maps may have new indices.
    TZ_EVENT_MAP_UNLOADED,
};

typedef struct tz_level_event {
    tz_level_event_kind kind;
    uint32_t map_index; ///< In a world.
    tz_spawn_source source;
    tz_entity entity;
    const tz_diagnostic* problem; ///< Null unless `kind` is `TZ_EVENT_PROBLEM`.
} tz_level_event;

/// The object or cell under a point.
typedef struct tz_pick {
    tz_level* level; ///< Borrowed.
    tz_layer_id layer;
    tz_object_id object; ///< 0 on a tile layer.
    tz_point cell;
    tz_tile tile;
    tz_vec2 shift; ///< Of the layer by offsets and parallax, in map pixels.
} tz_pick;

/// All zero by default.
typedef struct tz_restore_options {
    bool keep_entities;   ///< The game restores its own entities, and none respawns. Not for worlds.
    bool defer_conflicts; ///< Edits that no longer fit the map's file give warnings instead of an error.
} tz_restore_options;

/// Returns an owned level, loaded on this thread.
TZ_API tz_level* tz_load_level(const char* path, const tz_level_options* options, tz_error* error);
/// Returns an owned level on a copy of `map`. `hot_reload` is ignored.
TZ_API tz_level* tz_create_level(const tz_map* map, const tz_level_options* options, tz_error* error);
/// Returns an owned level that shares the map of `level`, with its own clock and entities. `placement` may be
/// null.
TZ_API tz_level* tz_level_create_instance(const tz_level* level, const tz_placement* placement,
                                          tz_error* error);
/// Gives an instance a private copy of its map.
TZ_API tz_status tz_level_detach(tz_level* level);
/// Despawns and frees an owned level, with its map and its space. A borrowed one is
/// `TZ_ERROR_INVALID_ARGUMENT`.
TZ_API tz_status tz_level_destroy(tz_level* level);

/// Starts a load in the background, and returns an owned handle to it.
TZ_API tz_level_load* tz_start_level_load(const char* path, const tz_level_options* options, tz_error* error);
/// Gets the completed fraction, from 0 to 1, and whether `tz_level_load_take` would return without waiting.
TZ_API tz_status tz_level_load_get_progress(const tz_level_load* load, double* fraction, bool* is_ready);
/// Waits for the load, and returns an owned level. A second call fails with `TZ_ERROR_STALE`.
TZ_API tz_level* tz_level_load_take(tz_level_load* load, tz_error* error);
/// Cancels the load if it is unfinished, and frees `load`.
TZ_API void tz_level_load_destroy(tz_level_load* load);

/// Returns the level's editable map, borrowed for as long as `level`, or null if `level` is.
TZ_API tz_map* tz_level_get_map(tz_level* level);
/// Returns the level's colliders, bodies and paths, borrowed for as long as `level`, or null if `level` is.
TZ_API tz_space* tz_level_get_space(tz_level* level);

/// Call once a frame. Advances the clock by `seconds`, reloads, spawns and updates the bodies. Not for a
/// world's levels.
TZ_API tz_status tz_level_update(tz_level* level, double seconds);
/// Gets the events that the last update returned. They are valid until the next update.
TZ_API tz_status tz_level_get_events(const tz_level* level, const tz_level_event** events, size_t* count);

/// Moves an owned level, but not its entities. `placement` may be null.
TZ_API tz_status tz_level_set_placement(tz_level* level, const tz_placement* placement);
/// Gets the transform from map space to game space.
TZ_API tz_status tz_level_get_transform(const tz_level* level, tz_transform* map_to_game);
/// Gets the bounding box of the map's cells as loaded, in game space.
TZ_API tz_status tz_level_get_bounds(const tz_level* level, tz_rect* bounds);
/// Keeps colliders only near a copy of `areas`. Queries elsewhere are still answered.
TZ_API tz_status tz_level_set_focus(tz_level* level, const tz_rect* areas, size_t count);
/// Excludes an object from the colliders, or includes it again, without editing the map.
TZ_API tz_status tz_level_set_object_collision(tz_level* level, tz_object_id object, bool is_enabled);
/// Gets the cell at `point`, which may be outside the map.
TZ_API tz_status tz_level_get_cell_at(const tz_level* level, tz_vec2 point, tz_point* cell);
/// Gets the pose of a cell, without layer offsets.
TZ_API tz_status tz_level_get_cell_pose(const tz_level* level, tz_point cell, tz_pose* pose);
/// Gets the pose of an object, with the offsets of its layer and groups.
TZ_API tz_status tz_level_get_object_pose(const tz_level* level, tz_object_id object, tz_pose* pose);
/// Gets the topmost visible object or filled cell, or `TZ_ERROR_NOT_FOUND`. Parallax applies unless `eye`,
/// the center of the view, is null.
TZ_API tz_status tz_level_pick(tz_level* level, tz_vec2 point, const tz_vec2* eye, tz_pick* pick);

/// Returns the default options, by value.
TZ_API tz_restore_options tz_default_restore_options(void);
/// Returns an owned buffer with the edits, the clock, what is spawned or removed, and `size` bytes of
/// `game_data`.
TZ_API tz_buffer* tz_level_save_snapshot(const tz_level* level, const void* game_data, size_t size,
                                         tz_error* error);
/// Restores a snapshot of `size` bytes, and returns an owned buffer with its game data. After an error,
/// nothing has changed.
TZ_API tz_buffer* tz_level_restore_snapshot(tz_level* level, const void* snapshot, size_t size,
                                            const tz_restore_options* options, tz_error* error);

TZ_END_DECLARATIONS

#endif
