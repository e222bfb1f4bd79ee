// A minimal game for the browser, without SDL: the arrow keys move a box that collides with the map.

#include <terrazzo/adapters/opengl.hpp>
#include <terrazzo/terrazzo.hpp>

#include <emscripten/html5.h>

#include <cstdio>
#include <set>

namespace {

struct Game {
    tz::Level level;
    tz::GlRenderer renderer;
    tz::BodyId player = level.bodies().add_actor(tz::Rect{80, 240, 12, 12});
    tz::Camera camera{.viewport = {0, 0, 1280, 720}, .zoom = 3, .bounds = level.bounds()};
    tz::DrawList list;
    std::set<std::string> held_keys;
    double last_frame_milliseconds = 0;
};

bool handle_key(int event_type, const EmscriptenKeyboardEvent* event, void* user_data) {
    Game& game = *static_cast<Game*>(user_data);
    if (event_type == EMSCRIPTEN_EVENT_KEYDOWN)
        game.held_keys.insert(event->code);
    else
        game.held_keys.erase(event->code);
    return std::string_view(event->code).starts_with("Arrow");
}

bool run_frame(double milliseconds, void* user_data) {
    constexpr double pixels_per_second = 120;
    Game& game = *static_cast<Game*>(user_data);
    const double seconds =
        std::min(0.1, (milliseconds - std::exchange(game.last_frame_milliseconds, milliseconds)) / 1000);
    game.level.update(std::chrono::duration<double>(seconds));

    const auto is_held = [&](const char* key) { return game.held_keys.contains(key) ? 1.0 : 0.0; };
    const tz::Vec2 direction{is_held("ArrowRight") - is_held("ArrowLeft"),
                             is_held("ArrowDown") - is_held("ArrowUp")};
    const tz::Rect box = game.level.bodies().move(game.player, direction * pixels_per_second * seconds)->box;
    game.camera.center = box.center();

    const tz::View view = game.camera.view();
    game.list.clear();
    game.level.draw(game.list, view);
    tz::draw_rectangle(game.list, view, box, {255, 0, 255});
    game.renderer.draw(game.list);
    return true;
}

} // namespace

int main() {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.antialias = false;
    emscripten_webgl_make_context_current(emscripten_webgl_create_context("#canvas", &attributes));

    const tz::LevelOptions options{.collision = {{{.layers = {.name = "Ground"}}}}};
    tz::Result<tz::Level> level = tz::load_level("/assets/platformer/level.tmx", options);
    tz::Result<tz::GlRenderer> renderer = tz::GlRenderer::create(emscripten_webgl_get_proc_address);
    if (!level || !renderer) {
        std::fprintf(stderr, "%s\n", (level ? renderer.error() : level.error()).text().c_str());
        return 1;
    }

    // The callbacks run after main has returned.
    static Game game{std::move(*level), std::move(*renderer)};
    game.renderer.state_source = tz::GlStateSource::AssumeDefaults;
    emscripten_set_keydown_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, &game, false, handle_key);
    emscripten_set_keyup_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, &game, false, handle_key);
    emscripten_request_animation_frame_loop(run_frame, &game);
}
