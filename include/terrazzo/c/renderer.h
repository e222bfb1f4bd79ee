/// \file
/// What all renderers share, and the renderer that draws into memory.
#ifndef TERRAZZO_C_RENDERER_H
#define TERRAZZO_C_RENDERER_H

#include <terrazzo/c/draw.h>

TZ_BEGIN_DECLARATIONS

/// Draws lists, into memory or with a graphics API. It keeps its image cache alive.
typedef struct tz_renderer tz_renderer;

/// Where the game draws a `TZ_SPRITE_CUSTOM`.
typedef struct tz_custom_sprite {
    uint64_t id;
    tz_transform to_screen; ///< Its origin is the sprite's position.
    tz_int_rect clip;       ///< In screen pixels.
    tz_paint paint;
} tz_custom_sprite;

typedef struct tz_render_settings {
    size_t layer_cache_bytes; ///< Limits the composited layers that are kept between frames. 0 disables them.
    /// Optional. Called with the game's graphics state restored. It may read the levels, but not change them.
    void (*draw_custom)(void* user_data, const tz_custom_sprite* sprite);
    void* user_data;
    bool smooth_sampling;     ///< Filters scaled and rotated images.
    bool filter_minification; ///< At a zoom of 1/2 or less, draws from box-filtered copies.
} tz_render_settings;

typedef struct tz_cpu_renderer_options {
    tz_color clear_color;
    bool clear; ///< Each draw starts from `clear_color`. Otherwise it draws over the last one.
    bool antialias_edges;
} tz_cpu_renderer_options;

/// Returns the default settings, by value.
TZ_API tz_render_settings tz_default_render_settings(void);
/// Replaces the settings with a copy of `settings`, or with the defaults if it is null.
TZ_API tz_status tz_renderer_set_settings(tz_renderer* renderer, const tz_render_settings* settings);
/// Draws `list` on the renderer's current target.
TZ_API tz_status tz_renderer_draw(tz_renderer* renderer, tz_draw_list* list);
/// Frees `renderer` and its textures. Its graphics context must still exist, and be current.
TZ_API tz_status tz_renderer_destroy(tz_renderer* renderer);

/// Returns options that clear to opaque black, by value.
TZ_API tz_cpu_renderer_options tz_default_cpu_renderer_options(void);
/// Returns an owned renderer with a canvas of `size` pixels. If `images` is null, it has a cache of its own
/// on the disk.
TZ_API tz_renderer* tz_create_cpu_renderer(const tz_image_cache* images, tz_size size,
                                           const tz_cpu_renderer_options* options, tz_error* error);
/// Replaces the canvas with a transparent one of `size` pixels.
TZ_API tz_status tz_cpu_renderer_resize(tz_renderer* renderer, tz_size size);
/// Gets the premultiplied pixels, row by row without padding. They are valid until the renderer is resized or
/// destroyed.
TZ_API tz_status tz_cpu_renderer_get_pixels(const tz_renderer* renderer, const tz_color** pixels,
                                            tz_size* size);
/// Writes the canvas to disk, in the format of the extension of `path`.
TZ_API tz_status tz_cpu_renderer_save(const tz_renderer* renderer, const char* path, tz_error* error);

TZ_END_DECLARATIONS

#endif
