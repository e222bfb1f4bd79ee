// Slopes, one-way platforms, ladders, lifts, a crusher, enemies, checkpoints, a following camera, spawning,
// saved games and hot reload: save the map in Tiled while the game runs.

#include "game.hpp"
#include "window.hpp"

int main(int argc, char** argv) {
    example::Window window("Platformer", {argc, argv, ASSETS "platformer/machines.tmx"});
    tz::LevelOptions options = platformer::Game::level_options();
    options.images = window.images;
    options.hot_reload = tz::HotReload::On;
    platformer::Game game(example::or_exit(tz::load_level(window.options.map, options)));

    std::string saved = game.save();
    tz::DrawList list;
    window.run_frames([&] {
        if (window.pressed(SDL_SCANCODE_F5))
            saved = game.save();
        if (window.pressed(SDL_SCANCODE_F9))
            if (const tz::Result<> loaded = game.load(saved); !loaded)
                std::fprintf(stderr, "%s\n", loaded.error().text().c_str());

        const platformer::Input scripted_input{{1, 0}, window.options.frames_shown % 50 == 0};
        const platformer::Input player_input{window.arrows(), window.pressed(SDL_SCANCODE_SPACE)};
        game.update(window.options.unattended() ? scripted_input : player_input, example::frame_time);
        game.draw(list, example::screen);
        window.present(list, "Coins: " + std::to_string(game.hero.score) +
                                 (game.door_is_open() ? "    The door is open!" : "") +
                                 "    Arrows run and climb, Space jumps, F5 saves, F9 loads");
    });
}
