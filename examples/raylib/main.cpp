#include <terrazzo/adapters/raylib.hpp>
#include <terrazzo/terrazzo.hpp>

#include <raylib.h>

int main(int argc, char** argv) {
    SetConfigFlags(FLAG_VSYNC_HINT);
    InitWindow(1280, 720, "Terrazzo");
    const tz::Result<tz::Map> map = tz::load_map(argc > 1 ? argv[1] : "level.tmx");
    tz::Result<tz::RaylibRenderer> renderer = tz::RaylibRenderer::create();
    if (!map || !renderer) {
        TraceLog(LOG_ERROR, "%s", (map ? renderer.error() : map.error()).text().c_str());
        return 1;
    }
    tz::Scene scene(*map);
    Camera2D camera{.offset = {640, 360}, .target = {320, 180}, .zoom = 2};
    while (!WindowShouldClose()) {
        camera.target.x += 4.0F * static_cast<float>(IsKeyDown(KEY_RIGHT) - IsKeyDown(KEY_LEFT));
        camera.target.y += 4.0F * static_cast<float>(IsKeyDown(KEY_DOWN) - IsKeyDown(KEY_UP));
        scene.set_time(std::chrono::duration<double>(GetTime()));
        BeginDrawing();
        ClearBackground(BLACK);
        BeginMode2D(camera);
        renderer->draw(scene, camera);
        DrawCircleV(camera.target, 6, RED);
        EndMode2D();
        EndDrawing();
    }
    return 0;
}
