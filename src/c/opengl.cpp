#include "c/drawing.hpp"

#include <terrazzo/adapters/opengl.hpp>
#include <terrazzo/c/opengl.h>

using namespace tz;
using namespace tz::c;

tz_renderer* tz_create_gl_renderer(tz_gl_loader loader, const tz_image_cache* images, tz_error* error) {
    return create<tz_renderer>(TZ_CHECK(loader), error, [&] {
        return make_renderer_handle(tz_renderer::Kind::OpenGl, GlRenderer::create(loader, from_c(images)));
    });
}

tz_status tz_gl_renderer_restore_context(tz_renderer* renderer, tz_gl_loader loader, tz_error* error) {
    return run(TZ_CHECK(renderer, has_kind(renderer, tz_renderer::Kind::OpenGl), loader), error, [&] {
        return static_cast<RendererHandle<GlRenderer>*>(renderer)->value.restore_context(loader);
    });
}
