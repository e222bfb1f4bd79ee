#include "c/drawing.hpp"

#include <terrazzo/adapters/sdl.hpp>
#include <terrazzo/c/sdl.h>

using namespace tz;
using namespace tz::c;

tz_renderer* tz_create_sdl_renderer(SDL_Renderer* renderer, const tz_image_cache* images, tz_error* error) {
    return create<tz_renderer>(TZ_CHECK(renderer != nullptr), error, [&] {
        return make_renderer_handle<SdlRenderer>(tz_renderer::Kind::Mesh,
                                                 SdlRenderer(renderer, from_c(images)));
    });
}
