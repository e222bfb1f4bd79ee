/// \file
/// Draw lists and sprites.
#ifndef TERRAZZO_C_DRAW_H
#define TERRAZZO_C_DRAW_H

#include <terrazzo/c/camera.h>
#include <terrazzo/c/images.h>
#include <terrazzo/c/objects.h>

TZ_BEGIN_DECLARATIONS

/// A frame as plain data, for any renderer. It refers to the levels that were drawn into it: once one is
/// edited, updated or destroyed, rendering the list is `TZ_ERROR_STALE` until it is cleared.
typedef struct tz_draw_list tz_draw_list;

/// Pixel operations, applied in the order of the fields.
typedef struct tz_paint {
    tz_color tint;
    tz_color flash; ///< A color to interpolate toward, by its alpha.
    float opacity;
    tz_blend_mode blend;
} tz_paint;

typedef int32_t tz_sprite_kind;
enum {
    TZ_SPRITE_IMAGE,  ///< Part of `image`, with `pivot` at the position.
    TZ_SPRITE_TILE,   ///< The current frame of `tile`, with its bottom center at the position.
    TZ_SPRITE_OBJECT, ///< The current frame of the tile object `object`, with its origin at the position.
    TZ_SPRITE_CUSTOM, ///< Drawn by the renderer's `draw_custom`, which gets `id`.
};

/// An image of the game's, drawn among the y-sorted layers. Start from `tz_default_sprite`.
typedef struct tz_sprite {
    tz_vec2 position; ///< The ground contact point, in game space. Its y is the sort key.
    tz_vec2 scale;    ///< About the position. At 1, a pixel of the image is a pixel of the map.
    double rotation;  ///< About the position, in degrees.
    tz_sprite_kind kind;
    tz_flips flips; ///< About the center of the sprite.
    const tz_image* image;
    tz_int_rect source; ///< In the pixels of `image`; all zero for the whole image.
    tz_vec2 pivot;      ///< In pixels from the top-left corner of `source`.
    tz_level* level;    ///< That of `tile` or `object`; null for the level being drawn.
    tz_tile tile;
    tz_object_id object;
    uint64_t id;
    tz_paint paint;
    const char* above_layer; ///< If not null, the sprite is drawn directly above this layer.
} tz_sprite;

typedef int32_t tz_object_kinds;
enum { TZ_DRAW_TILE_OBJECTS, TZ_DRAW_TILE_AND_TEXT_OBJECTS, TZ_DRAW_ALL_OBJECTS };

typedef struct tz_draw_options {
    const char* from_layer;   ///< The name or path of the lowest layer; null for the bottom.
    const char* to_layer;     ///< That of the highest; null for the top.
    const tz_sprite* sprites; ///< In any order. Without y-sorted layers in the range, they go on top.
    size_t sprite_count;
    tz_object_kinds objects;
    bool exclude_from_layer; ///< The range starts just above `from_layer`.
    bool exclude_to_layer;   ///< The range ends just below `to_layer`.
    bool background;         ///< Starts with the map's background color, if the range starts at the bottom.
    bool parallax;
    bool y_sorting;
} tz_draw_options;

/// Returns the paint that changes nothing, by value.
TZ_API tz_paint tz_default_paint(void);
/// Returns an image sprite without an image, at scale 1, by value.
TZ_API tz_sprite tz_default_sprite(void);
/// Returns the options for all layers, by value.
TZ_API tz_draw_options tz_default_draw_options(void);

/// Returns an owned, empty list. Reuse it between frames, so that it does not allocate.
TZ_API tz_draw_list* tz_create_draw_list(tz_error* error);
/// Removes all commands, and releases what they refer to.
TZ_API tz_status tz_draw_list_clear(tz_draw_list* list);
/// Returns the number of commands, or 0 if `list` is null.
TZ_API size_t tz_draw_list_get_command_count(const tz_draw_list* list);
/// Frees `list`.
TZ_API tz_status tz_draw_list_destroy(tz_draw_list* list);

/// Appends the visible part of `level`, and the sprites of `options`, to `list`.
TZ_API tz_status tz_level_draw(tz_level* level, tz_draw_list* list, const tz_view* view,
                               const tz_draw_options* options);
/// Appends a filled rectangle, in the space of `view`.
TZ_API tz_status tz_draw_rectangle(tz_draw_list* list, const tz_view* view, tz_rect area, tz_color color,
                                   tz_blend_mode blend);
/// Appends a line, in the space of `view`. `width` is in screen pixels.
TZ_API tz_status tz_draw_line(tz_draw_list* list, const tz_view* view, tz_vec2 from, tz_vec2 to,
                              tz_color color, double width);
/// Appends `image`, stretched over `area` in the space of `view`. `paint` may be null.
TZ_API tz_status tz_draw_image(tz_draw_list* list, const tz_view* view, const tz_image* image, tz_rect area,
                               const tz_paint* paint);
/// Appends a copy of `text`, aligned in and clipped to `area` in the space of `view`.
TZ_API tz_status tz_draw_text(tz_draw_list* list, const tz_view* view, const tz_text* text, tz_rect area);
/// Appends the outlines of the visible colliders, for debugging. `view` is in the pixels of `space`.
TZ_API tz_status tz_draw_colliders(tz_draw_list* list, const tz_view* view, tz_space* space);

TZ_END_DECLARATIONS

#endif
