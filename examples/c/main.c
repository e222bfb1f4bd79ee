/// Usage: example-c [MAP] [--frames N] [--screenshot FILE]
/// With --frames the game plays itself and draws into memory, so it needs no display.

#include "game.h"

#include <terrazzo/c/sdl.h>

#include <SDL.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool run_headless(game_state* game, tz_image_cache* images, long frame_count,
                         const char* screenshot_path, tz_error* error) {
    for (long frame = 0; frame < frame_count; ++frame)
        update_game(game, (game_input){.direction = 1, .jump = frame % 50 == 0});
    printf("Coins: %d\n", (int)game->hero.score);
    if (!screenshot_path)
        return true;

    tz_draw_list* list = tz_create_draw_list(NULL);
    tz_renderer* renderer =
        tz_create_cpu_renderer(images, (tz_size){SCREEN_WIDTH, SCREEN_HEIGHT}, NULL, NULL);
    draw_game(game, list);
    tz_renderer_draw(renderer, list);
    const tz_status status = tz_cpu_renderer_save(renderer, screenshot_path, error);
    tz_renderer_destroy(renderer);
    tz_draw_list_destroy(list);
    return status == TZ_OK;
}

/// Returns false if the player quits.
static bool handle_events(game_state* game, game_input* input) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const SDL_Keycode key =
            event.type == SDL_KEYDOWN && !event.key.repeat ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE)
            return false;
        if (key == SDLK_F5)
            save_game(game);
        if (key == SDLK_F9)
            restore_game(game);
        input->jump |= key == SDLK_SPACE;
    }
    const Uint8* keys = SDL_GetKeyboardState(NULL);
    input->direction = keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT];
    input->drop = keys[SDL_SCANCODE_DOWN];
    return true;
}

static bool run_in_window(game_state* game, tz_image_cache* images, tz_error* error) {
    SDL_Window* window = NULL;
    SDL_Renderer* sdl_renderer = NULL;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(SCREEN_WIDTH, SCREEN_HEIGHT, 0, &window, &sdl_renderer) != 0) {
        snprintf(error->text, sizeof error->text, "cannot open a window: %s", SDL_GetError());
        return false;
    }
    SDL_SetWindowTitle(window, "Terrazzo in C");
    tz_renderer* renderer = tz_create_sdl_renderer(sdl_renderer, images, NULL);
    tz_draw_list* list = tz_create_draw_list(NULL);
    double simulated_seconds = (double)SDL_GetTicks64() / 1000;
    for (game_input input = {0}; handle_events(game, &input);) {
        // A fixed time step. After a long frame, at most 0.25 seconds are simulated.
        const double now = (double)SDL_GetTicks64() / 1000;
        simulated_seconds = SDL_max(simulated_seconds, now - 0.25);
        while (simulated_seconds < now) {
            update_game(game, input);
            input.jump = false;
            simulated_seconds += FRAME_SECONDS;
        }
        draw_game(game, list);
        SDL_RenderClear(sdl_renderer);
        tz_renderer_draw(renderer, list);
        SDL_RenderPresent(sdl_renderer);
    }
    tz_draw_list_destroy(list);
    tz_renderer_destroy(renderer);
    SDL_DestroyRenderer(sdl_renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return true;
}

int main(int argc, char** argv) {
    const char* map_path = ASSETS "platformer/level.tmx";
    const char* screenshot_path = NULL;
    long frame_count = 0;
    for (int i = 1; i < argc; ++i) {
        if (strcmp(argv[i], "--frames") == 0 && i + 1 < argc)
            frame_count = strtol(argv[++i], NULL, 10);
        else if (strcmp(argv[i], "--screenshot") == 0 && i + 1 < argc)
            screenshot_path = argv[++i];
        else
            map_path = argv[i];
    }

    tz_error error = {0};
    tz_image_cache* images = tz_create_image_cache(NULL, NULL);
    game_state game;
    const bool succeeded =
        load_game(&game, map_path, images, &error) &&
        (frame_count > 0 ? run_headless(&game, images, frame_count, screenshot_path, &error)
                         : run_in_window(&game, images, &error));
    if (!succeeded)
        fprintf(stderr, "%s\n", error.text);
    destroy_game(&game);
    tz_image_cache_destroy(images);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
