/// \file
/// The renderer for SDL. Link terrazzo::c_sdl3 or terrazzo::c_sdl2.
#ifndef TERRAZZO_C_SDL_H
#define TERRAZZO_C_SDL_H

#include <terrazzo/c/device.h>

TZ_BEGIN_DECLARATIONS

struct SDL_Renderer;

/// Returns an owned renderer that draws on the current target of `renderer` and restores its state. Destroy
/// it before `renderer`. `images` may be null.
TZ_API tz_renderer* tz_create_sdl_renderer(struct SDL_Renderer* renderer, const tz_image_cache* images,
                                           tz_error* error);

TZ_END_DECLARATIONS

#endif
