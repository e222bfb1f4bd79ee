/// \file
/// A level's clock and appearance, which change without editing its map. A `layer_name` is a name or a path.
#ifndef TERRAZZO_C_SCENE_H
#define TERRAZZO_C_SCENE_H

#include <terrazzo/c/map.h>

TZ_BEGIN_DECLARATIONS

typedef int32_t tz_sorting;
enum {
    TZ_SORT_AS_IN_TILED,
    TZ_SORT_BY_Y,
    TZ_SORT_BY_STRUCTURE, ///< Cells that share edges sort together, by their lowest tile.
};

/// Gets the animation clock, in seconds.
TZ_API tz_status tz_level_get_time(const tz_level* level, double* seconds);
/// Sets the animation clock, in seconds.
TZ_API tz_status tz_level_set_time(tz_level* level, double seconds);
/// Replaces a tile's animation with a copy of `frames`. Without frames the tile is static.
TZ_API tz_status tz_level_set_animation(tz_level* level, tz_tile tile, const tz_frame* frames, size_t count);
/// Gets the current frame of a tile's animation, or the tile itself if it is static.
TZ_API tz_status tz_level_get_current_frame(const tz_level* level, tz_tile tile, tz_tile* frame);
/// Multiplies the opacity of the tiles in `cells` of a layer or group. 1 removes the region.
TZ_API tz_status tz_level_set_region_opacity(tz_level* level, const char* layer_name, tz_int_rect cells,
                                             float opacity);
/// Interpolates a layer or group toward `color`, by its alpha.
TZ_API tz_status tz_level_set_flash(tz_level* level, const char* layer_name, tz_color color);
/// Overrides the `ysort` and `ysort_structures` properties of a layer or group.
TZ_API tz_status tz_level_set_sorting(tz_level* level, const char* layer_name, tz_sorting sorting);
/// Sets the function that hides objects, or removes it if null. Its results are cached, so call this again,
/// or `tz_level_invalidate_object`, when one changes. It may read the map, but not edit it.
TZ_API tz_status tz_level_set_object_filter(tz_level* level,
                                            bool (*is_hidden)(void* user_data, tz_object_id object),
                                            void* user_data);
/// Re-evaluates the filter for one object in the next frame.
TZ_API tz_status tz_level_invalidate_object(tz_level* level, tz_object_id object);

TZ_END_DECLARATIONS

#endif
