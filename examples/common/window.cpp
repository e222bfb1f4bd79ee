#include "window.hpp"

#include <terrazzo/image/codec.hpp>

#include <thread>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

namespace example {

Options::Options(int argc, char** argv, std::string default_map) : map(std::move(default_map)) {
    for (int i = 1; i < argc; ++i) {
        const std::string_view argument = argv[i];
        if (argument == "--frames" && i + 1 < argc) {
            frames = static_cast<int>(std::strtol(argv[++i], nullptr, 10));
        } else if (argument == "--screenshot" && i + 1 < argc) {
            screenshot = argv[++i];
        } else if (!argument.starts_with('-')) {
            map = argument;
        } else {
            std::fprintf(stderr, "Usage: %s [MAP] [--frames N] [--screenshot FILE]\n", argv[0]);
            std::exit(2);
        }
    }
    if (unattended()) {
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "dummy");
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
    }
}

bool Options::finish_frame(SDL_Renderer* renderer) {
    const bool last = ++frames_shown == frames;
    if (last && !screenshot.empty()) {
        tz::Image image(screen.size());
        SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGBA32, image.pixels().data(),
                             4 * screen.width);
        or_exit(tz::save_image(image, screenshot));
    }
    SDL_RenderPresent(renderer);
    return !last;
}

Window::Window(const char* title, Options chosen) : options(std::move(chosen)) {
    if (SDL_CreateWindowAndRenderer(screen.width, screen.height, 0, &window_, &sdl_) != 0)
        or_exit<tz::Success>(tz::make_error(tz::ErrorCode::DeviceError,
                                            std::string("cannot open a window: ") + SDL_GetError()));
    SDL_SetWindowTitle(window_, title);
    renderer_.emplace(sdl_, images);
}

Window::~Window() {
    renderer_.reset();
    SDL_DestroyRenderer(sdl_);
    SDL_DestroyWindow(window_);
    SDL_Quit();
}

bool Window::next_frame() {
    if (!options.unattended()) {
        std::this_thread::sleep_until(due_);
        due_ = std::max(due_ + std::chrono::duration_cast<std::chrono::nanoseconds>(frame_time),
                        std::chrono::steady_clock::now());
    }
    poll_input();
    return running_ && !pressed(SDL_SCANCODE_ESCAPE);
}

void Window::run_frames(const std::function<void()>& run_frame) {
#ifdef __EMSCRIPTEN__
    // The display may be faster or slower than the game. The tolerance absorbs jitter where they are equal.
    auto run_due_frames = [&] {
        constexpr auto step = std::chrono::duration_cast<std::chrono::nanoseconds>(frame_time);
        constexpr int max_skipped_frame_count = 6;
        const auto now = std::chrono::steady_clock::now();
        const auto deadline = now + step / 4;
        for (due_ = std::max(due_, now - max_skipped_frame_count * step); due_ <= deadline;) {
            due_ += step;
            is_frame_skipped_ = due_ <= deadline;
            poll_input();
            run_frame();
        }
    };
    const auto callback = [](void* function) { (*static_cast<decltype(run_due_frames)*>(function))(); };
    emscripten_set_main_loop_arg(callback, &run_due_frames, 0, true);
#else
    while (next_frame())
        run_frame();
#endif
}

void Window::poll_input() {
    pressed_.clear();
    clicked_ = false;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_KEYDOWN && event.key.repeat == 0)
            pressed_.insert(event.key.keysym.scancode);
        clicked_ = clicked_ || event.type == SDL_MOUSEBUTTONDOWN;
        running_ = running_ && event.type != SDL_QUIT;
    }
}

tz::Vec2 Window::arrows() const {
    const auto axis = [&](SDL_Scancode back, SDL_Scancode forth) {
        return (held(forth) ? 1.0 : 0.0) - (held(back) ? 1.0 : 0.0);
    };
    return {axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT), axis(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN)};
}

tz::Vec2 Window::cursor() const {
    tz::Point at;
    SDL_GetMouseState(&at.x, &at.y);
    return tz::to_vec2(at);
}

void Window::present(tz::DrawList& list, const std::string& caption) {
    constexpr tz::IntRect bar{0, screen.height - 32, screen.width, 32};
    const tz::Text text{.content = caption, .color = tz::white, .vertical = tz::VerticalAlignment::Center};
    list.add({tz::DrawFill{{30, 20, 40, 190}}, {}, bar});
    list.add({tz::DrawTextBox{&text, tz::to_vec2(bar.size())}, tz::Transform::translation({12, bar.y}), bar});

    // A game that plays itself shows only its last frame.
    if (options.unattended() ? options.frames_shown + 1 == options.frames : !is_frame_skipped_) {
        SDL_SetRenderDrawColor(sdl_, 40, 36, 56, 255);
        SDL_RenderClear(sdl_);
        renderer_->draw(list);
    }
    list.clear();
    for (const tz::Diagnostic& warning : images.take_warnings())
        std::fprintf(stderr, "%s\n", warning.text().c_str());
    running_ = options.finish_frame(sdl_) && running_;
}

} // namespace example
