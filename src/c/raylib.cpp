#include "c/drawing.hpp"

#include <terrazzo/adapters/raylib.hpp>
#include <terrazzo/c/raylib.h>

using namespace tz;
using namespace tz::c;

tz_renderer* tz_create_raylib_renderer(const tz_image_cache* images, tz_error* error) {
    return create<tz_renderer>({}, error, [&] {
        return make_renderer_handle(tz_renderer::Kind::Raylib, RaylibRenderer::create(from_c(images)));
    });
}

tz_view tz_get_raylib_view(const Camera2D* camera) {
    return get_or(tz_view{}, TZ_CHECK(camera != nullptr), [&] { return to_c(to_view(*camera)); });
}
