// Gives the minimal example `--frames N --screenshot FILE`, and a map to show when none is named.

#include "window.hpp"

int show_map(int argc, char** argv);

namespace {

std::optional<example::Options> options;

} // namespace

extern "C" void present_unattended(SDL_Renderer* renderer) {
    if (SDL_Event quit{SDL_QUIT}; !options->finish_frame(renderer))
        SDL_PushEvent(&quit);
}

int main(int argc, char** argv) {
    options.emplace(argc, argv, ASSETS "platformer/level.tmx");
    std::array<char*, 2> arguments{argv[0], options->map.data()};
    return show_map(2, arguments.data());
}
