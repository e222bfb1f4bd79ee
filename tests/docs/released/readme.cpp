#include <terrazzo/adapters/sdl.hpp>
#include <terrazzo/terrazzo.hpp>

#include <SDL.h>

int main(int argc, char** argv) {
    const tz::Result<tz::Map> map = tz::load_map(argc > 1 ? argv[1] : "level.tmx");
    if (!map) {
        SDL_Log("%s", map.error().text().c_str());
        return 1;
    }
    SDL_Window* window = SDL_CreateWindow("Terrazzo", 100, 100, 1280, 720, 0);
    SDL_Renderer* sdl = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);

    tz::Scene scene(*map);
    tz::SdlRenderer renderer(sdl);
    tz::Camera camera{
        .viewport = {0, 0, 1280, 720}, .zoom = 2, .bounds = tz::to_rect(tz::picture_bounds(*map))};

    for (SDL_Event event{}; event.type != SDL_QUIT;) {
        if (SDL_PollEvent(&event))
            continue;
        const Uint8* keys = SDL_GetKeyboardState(nullptr);
        camera.pan({8.0 * (keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]),
                    8.0 * (keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP])});
        scene.set_time(std::chrono::milliseconds(SDL_GetTicks()));
        SDL_RenderClear(sdl);
        renderer.draw(scene.frame(camera));
        SDL_RenderPresent(sdl);
    }
    return 0;
}
