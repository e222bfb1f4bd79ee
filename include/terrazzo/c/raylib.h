/// \file
/// The renderer for raylib on OpenGL 3.3 or ES 3.0. Link terrazzo::c_raylib.
#ifndef TERRAZZO_C_RAYLIB_H
#define TERRAZZO_C_RAYLIB_H

#include <terrazzo/c/renderer.h>

TZ_BEGIN_DECLARATIONS

struct Camera2D;

/// Returns an owned renderer that draws on raylib's current window or render texture, in order with raylib's
/// own calls. Create it after `InitWindow`, and destroy it before `CloseWindow`. `images` may be null.
TZ_API tz_renderer* tz_create_raylib_renderer(const tz_image_cache* images, tz_error* error);
/// Returns the view in which `BeginMode2D(*camera)` draws, by value. It is all zero if `camera` is null.
TZ_API tz_view tz_get_raylib_view(const struct Camera2D* camera);

TZ_END_DECLARATIONS

#endif
