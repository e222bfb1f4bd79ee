/// \file
/// The renderer for OpenGL 3.3 and OpenGL ES 3.0. Link terrazzo::c_opengl, which needs no OpenGL library.
#ifndef TERRAZZO_C_OPENGL_H
#define TERRAZZO_C_OPENGL_H

#include <terrazzo/c/renderer.h>

TZ_BEGIN_DECLARATIONS

/// Returns the address of an OpenGL function, as `SDL_GL_GetProcAddress` does.
typedef void* (*tz_gl_loader)(const char* name);

/// Returns an owned renderer that draws on the bound framebuffer and restores the context's state. The
/// context must be current for every call, including `tz_renderer_destroy`. `images` may be null.
TZ_API tz_renderer* tz_create_gl_renderer(tz_gl_loader loader, const tz_image_cache* images, tz_error* error);
/// Call with the new context current after the old one was lost. The objects of the old one are not deleted.
TZ_API tz_status tz_gl_renderer_restore_context(tz_renderer* renderer, tz_gl_loader loader, tz_error* error);

TZ_END_DECLARATIONS

#endif
