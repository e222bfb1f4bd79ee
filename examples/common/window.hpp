#pragma once

/// The window, input and options that the example games share. None of it is part of Terrazzo.

#include <terrazzo/adapters/sdl.hpp>
#include <terrazzo/terrazzo.hpp>

#include <SDL.h>

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <set>

namespace example {

inline constexpr std::chrono::duration<double> frame_time{1.0 / 60};
inline constexpr tz::IntRect screen{0, 0, 1280, 720};

/// `[MAP] [--frames N] [--screenshot FILE]`. With `--frames` a game plays itself, needs no display, and then
/// stops.
struct Options {
    std::string map;
    int frames = 0;
    std::string screenshot;
    int frames_shown = 0;

    Options(int argc, char** argv, std::string default_map);

    bool unattended() const { return frames > 0; }
    /// Presents the frame. False if it was the last, which is then saved.
    bool finish_frame(SDL_Renderer* renderer);
};

class Window {
public:
    Options options;
    tz::ImageCache images;

    Window(const char* title, Options chosen);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Polls input, and limits the game to 60 frames per second. Returns false once the game should exit.
    bool next_frame();
    /// Calls `run_frame` after each `next_frame`. A browser allows no blocking loop, so there it is called
    /// from animation frames, and this function never returns, which keeps the caller's variables alive.
    void run_frames(const std::function<void()>& run_frame);
    bool held(SDL_Scancode key) const { return SDL_GetKeyboardState(nullptr)[key] != 0; }
    bool pressed(SDL_Scancode key) const { return pressed_.contains(key); }
    /// The arrow keys, each axis from -1 to 1.
    tz::Vec2 arrows() const;
    tz::Vec2 cursor() const;
    bool clicked() const { return clicked_; }

    /// Draws the list, with a line of text over it, and clears it.
    void present(tz::DrawList& list, const std::string& caption);

private:
    void poll_input();

    SDL_Window* window_ = nullptr;
    SDL_Renderer* sdl_ = nullptr;
    std::optional<tz::SdlRenderer> renderer_;
    std::set<SDL_Scancode> pressed_;
    bool clicked_ = false;
    bool running_ = true;
    bool is_frame_skipped_ = false; ///< The next frame is already due, so this one is not drawn.
    std::chrono::steady_clock::time_point due_;
};

/// Returns the value of `result`, or prints its error and exits.
template <class T>
T or_exit(tz::Result<T> result) {
    if (!result) {
        std::fprintf(stderr, "%s\n", result.error().text().c_str());
        std::exit(1);
    }
    return *std::move(result);
}

} // namespace example
