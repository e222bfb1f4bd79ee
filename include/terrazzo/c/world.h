/// \file
/// Streamed worlds. Positions are in game space. Edits and removed objects persist while a map is unloaded.
#ifndef TERRAZZO_C_WORLD_H
#define TERRAZZO_C_WORLD_H

#include <terrazzo/c/draw.h>
#include <terrazzo/c/spawner.h>

TZ_BEGIN_DECLARATIONS

typedef struct tz_stream_options {
    double load_margin;          ///< A map within this many pixels of a focus area is loaded,
    double unload_margin;        ///< and stays until it is this much further still.
    int32_t changes_per_update;  ///< The most maps that one update adds or unloads; at least 1.
    int32_t budget_microseconds; ///< After this time, an update postpones further maps and factories.
} tz_stream_options;

typedef struct tz_world_map {
    const char* path;
    tz_int_rect area; ///< In the world's pixels.
    tz_level* level;  ///< Borrowed for as long as the world. Null if the map is not loaded.
} tz_world_map;

/// Returns the default options, by value.
TZ_API tz_stream_options tz_default_stream_options(void);
/// Reads a world's file, but none of its maps, and returns an owned world. `streaming` may be null.
TZ_API tz_world* tz_load_world(const char* path, const tz_level_options* options,
                               const tz_stream_options* streaming, tz_error* error);
/// Despawns and frees `world`, with every handle borrowed from it.
TZ_API tz_status tz_world_destroy(tz_world* world);
/// Gets the warnings of the load or of the last restore. They are valid until the next restore.
TZ_API tz_status tz_world_get_warnings(const tz_world* world, const tz_diagnostic** warnings, size_t* count);

/// Sets a copy of the areas that the cameras see, or where the players are. Cheap to call each frame.
TZ_API tz_status tz_world_set_focus(tz_world* world, const tz_rect* areas, size_t count);
/// Spawns each map when it loads, and despawns it when it unloads. The world does not own `spawner`.
TZ_API tz_status tz_world_spawn(tz_world* world, tz_spawner* spawner);
/// Call once a frame. Starts loads, adds finished ones, and advances every level and the bodies by `seconds`.
TZ_API tz_status tz_world_update(tz_world* world, double seconds);
/// Gets the events that the last update returned. They are valid until the next update.
TZ_API tz_status tz_world_get_events(const tz_world* world, const tz_level_event** events, size_t* count);
/// Returns true while a map near the focus is not completely loaded and spawned.
TZ_API bool tz_world_is_loading(const tz_world* world);
/// Blocks until every map near the focus has loaded or failed.
TZ_API tz_status tz_world_finish_loading(tz_world* world);

/// Gets all maps, in the order of the world's file. The array is valid until the next update or the next such
/// call.
TZ_API tz_status tz_world_get_maps(tz_world* world, const tz_world_map** maps, size_t* count);
/// Returns the loaded level at `point`, borrowed for as long as the world, or null.
TZ_API tz_level* tz_world_get_level_at(tz_world* world, tz_vec2 point);
/// Returns the colliders, bodies and paths across all maps, in the world's pixels and borrowed for as long as
/// the world, or null if `world` is. A map that is not loaded is blocked.
TZ_API tz_space* tz_world_get_space(tz_world* world);
/// Gets the transform from the world's pixels to game space.
TZ_API tz_status tz_world_get_transform(const tz_world* world, tz_transform* world_to_game);
/// Gets the bounding box of all maps, in game space.
TZ_API tz_status tz_world_get_bounds(const tz_world* world, tz_rect* bounds);
/// As `tz_level_pick`, over all loaded levels.
TZ_API tz_status tz_world_pick(tz_world* world, tz_vec2 point, const tz_vec2* eye, tz_pick* pick);
/// As `tz_level_remove_entity`, whichever level has the entity.
TZ_API tz_status tz_world_remove_entity(tz_world* world, tz_entity entity);
/// As `tz_level_draw`, with y-sorting across borders. Each tile or object sprite must name its level.
TZ_API tz_status tz_world_draw(tz_world* world, tz_draw_list* list, const tz_view* view,
                               const tz_draw_options* options);

/// Returns an owned buffer with the clock, the changes of every map, and `size` bytes of `game_data`.
TZ_API tz_buffer* tz_world_save_snapshot(const tz_world* world, const void* game_data, size_t size,
                                         tz_error* error);
/// Restores a snapshot of `size` bytes and unloads all maps. Returns an owned buffer with its game data.
TZ_API tz_buffer* tz_world_restore_snapshot(tz_world* world, const void* snapshot, size_t size,
                                            const tz_restore_options* options, tz_error* error);

TZ_END_DECLARATIONS

#endif
