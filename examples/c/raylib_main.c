/// The same game on raylib.

#include "game.h"

#include <terrazzo/c/raylib.h>

#include <raylib.h>

int main(int argc, char** argv) {
    InitWindow(SCREEN_WIDTH, SCREEN_HEIGHT, "Terrazzo in C");
    SetTargetFPS(60);
    tz_error error;
    tz_image_cache* images = tz_create_image_cache(NULL, NULL);
    tz_draw_list* list = tz_create_draw_list(NULL);
    game_state game;
    const bool is_loaded =
        load_game(&game, argc > 1 ? argv[1] : ASSETS "platformer/level.tmx", images, &error);
    tz_renderer* renderer = is_loaded ? tz_create_raylib_renderer(images, &error) : NULL;
    const int exit_status = renderer ? 0 : 1;
    if (!renderer)
        TraceLog(LOG_ERROR, "%s", error.text);
    while (renderer && !WindowShouldClose()) {
        if (IsKeyPressed(KEY_F5))
            save_game(&game);
        if (IsKeyPressed(KEY_F9))
            restore_game(&game);
        update_game(&game, (game_input){IsKeyDown(KEY_RIGHT) - IsKeyDown(KEY_LEFT), IsKeyPressed(KEY_SPACE),
                                        IsKeyDown(KEY_DOWN)});
        draw_game(&game, list);
        BeginDrawing();
        ClearBackground(BLACK);
        tz_renderer_draw(renderer, list);
        EndDrawing();
    }
    destroy_game(&game);
    tz_draw_list_destroy(list);
    tz_renderer_destroy(renderer);
    tz_image_cache_destroy(images);
    CloseWindow();
    return exit_status;
}
