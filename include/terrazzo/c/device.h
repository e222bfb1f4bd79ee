/// \file
/// The retained layer, which turns draw lists into the textures and meshes of any engine that draws
/// triangles. All pixels are premultiplied. Ids are small indices, and are reused after their destruction.
#ifndef TERRAZZO_C_DEVICE_H
#define TERRAZZO_C_DEVICE_H

#include <terrazzo/c/renderer.h>

TZ_BEGIN_DECLARATIONS

/// A mesh is a sequence of quads, each the triangles (0, 1, 2) and (0, 2, 3) in either winding order.
typedef struct tz_vertex {
    float x, y;     ///< In screen pixels, from `tz_mesh_draw::offset`.
    tz_color color; ///< Multiplies the texel.
    float u, v;     ///< From 0 to 1.
} tz_vertex;

typedef int32_t tz_blend_factor;
enum {
    TZ_FACTOR_ZERO,
    TZ_FACTOR_ONE,
    TZ_FACTOR_ONE_MINUS_SOURCE_COLOR,
    TZ_FACTOR_ONE_MINUS_SOURCE_ALPHA,
    TZ_FACTOR_DESTINATION_COLOR,
    TZ_FACTOR_ONE_MINUS_DESTINATION_COLOR,
    TZ_FACTOR_ONE_MINUS_DESTINATION_ALPHA
};

typedef struct tz_mesh_draw {
    uint32_t mesh; ///< Meaningful only with `retains_meshes`.
    uint32_t texture;
    const tz_vertex* vertices;
    size_t vertex_count;
    tz_vec2 offset; ///< Zero unless meshes are retained.
    tz_int_rect clip;
    tz_int_rect area; ///< Contains every pixel that is drawn.
    tz_blend_factor source_color, destination_color, source_alpha, destination_alpha;
    bool blends_in_shader; ///< The device applies the next two fields instead of the factors.
    tz_blend_mode shader_mode;
    float shader_opacity;
} tz_mesh_draw;

typedef int32_t tz_device_blending;
enum {
    TZ_DEVICE_BLENDS_NOTHING,    ///< The device draws no meshes. Everything is composited on the CPU.
    TZ_DEVICE_BLENDS_BY_FACTORS, ///< Modes that factors cannot express are composited on the CPU.
    TZ_DEVICE_BLENDS_IN_SHADER,
};

typedef struct tz_device_features {
    int32_t max_texture_side; ///< In pixels.
    tz_device_blending blending;
    tz_vec2 output_scale; ///< Output pixels for each screen pixel.
    bool retains_meshes;  ///< The device is told of created, updated and destroyed meshes.
} tz_device_features;

/// The engine's functions. Their pointer arguments are valid during the call, and pixels have no row padding.
typedef struct tz_device {
    void* user_data;
    /// Optional. Called once for each list, to change the defaults in `features`.
    void (*get_features)(void* user_data, tz_device_features* features);
    /// A failure becomes a warning of the image cache, and what needed the texture is not drawn.
    tz_status (*create_texture)(void* user_data, uint32_t texture, tz_size size, bool smooth_sampling);
    /// Replaces the texels of `area`. It must not affect the meshes that were already drawn.
    void (*update_texture)(void* user_data, uint32_t texture, tz_int_rect area, const tz_color* pixels);
    void (*destroy_texture)(void* user_data, uint32_t texture);
    /// Optional, as are the next two.
    void (*create_mesh)(void* user_data, uint32_t mesh);
    void (*update_mesh)(void* user_data, uint32_t mesh, const tz_vertex* vertices, size_t count);
    void (*destroy_mesh)(void* user_data, uint32_t mesh);
    void (*draw_mesh)(void* user_data, const tz_mesh_draw* draw);
    /// Optional, for compositing on the CPU. Stores `area`, in output pixels, in `pixels`, and skips any part
    /// that lies outside the target.
    tz_status (*read_pixels)(void* user_data, tz_int_rect area, tz_color* pixels);
    /// Required with `read_pixels`. Replaces the output pixels of `area`, clipped to the target.
    void (*write_pixels)(void* user_data, tz_int_rect area, const tz_color* pixels);
} tz_device;

/// Returns an owned renderer that calls a copy of `device`, until it has been destroyed. `images` may be
/// null.
TZ_API tz_renderer* tz_create_mesh_renderer(const tz_device* device, const tz_image_cache* images,
                                            tz_error* error);
/// Destroys the textures and meshes of a mesh or SDL renderer, which are recreated on demand. Call it when
/// the device was lost.
TZ_API tz_status tz_renderer_forget_textures(tz_renderer* renderer);

TZ_END_DECLARATIONS

#endif
