#include "support.h"

#include <terrazzo/c/sdl.h>

#define SDL_MAIN_HANDLED
#if TERRAZZO_SDL == 3
#include <SDL3/SDL.h>
#define CREATE_SURFACE(width, height) SDL_CreateSurface(width, height, SDL_PIXELFORMAT_RGBA8888)
#define DESTROY_SURFACE SDL_DestroySurface
#else
#include <SDL.h>
#define CREATE_SURFACE(width, height)                                                                        \
    SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGBA8888)
#define DESTROY_SURFACE SDL_FreeSurface
#endif

int main(void) {
    SDL_Surface* surface = CREATE_SURFACE(128, 96);
    SDL_Renderer* sdl_renderer = SDL_CreateSoftwareRenderer(surface);
    tz_image_cache* images = create_test_images();
    CHECK(!tz_create_sdl_renderer(NULL, images, NULL));
    tz_renderer* renderer = tz_create_sdl_renderer(sdl_renderer, images, NULL);
    tz_image_cache_destroy(images);
    CHECK_OK(tz_renderer_forget_textures(renderer));
    draw_test_level(renderer);
    SDL_RenderPresent(sdl_renderer);
    const uint32_t* pixels = surface->pixels;
    CHECK(pixels[72 * 128 + 40] == 0x00FF00FF && pixels[88 * 128 + 8] == 0xFF0000FF);
    CHECK_OK(tz_renderer_destroy(renderer));
    SDL_DestroyRenderer(sdl_renderer);
    DESTROY_SURFACE(surface);
    return 0;
}
