/// The viewer's entry points in a browser. page.js copies the dropped files into Emscripten's file system and
/// calls `open_file`. Diagnostics reach the page through standard error.

#include "report.hpp"
#include "viewer.hpp"

#include <terrazzo/format/pipeline.hpp>

#include <SDL.h>
#include <emscripten.h>

// clang-format off
EM_JS(void, download_file, (const char* path), { Module["downloadFile"](UTF8ToString(path)); })
// clang-format on

namespace tz::view {
namespace {

std::optional<LoadOptions> make_load_options(const std::filesystem::path& path) {
    LoadOptions options{.files = disk_file_system(), .repeated_object_ids = RepeatedObjectIds::Keep};
    if (const std::optional<std::filesystem::path> project_path = find_project(path, *options.files)) {
        const auto project = Loader(options).load_project(*project_path);
        if (!cli::report_result(project))
            return std::nullopt;
        options.project = *project;
    }
    return options;
}

struct Page {
    Window window;
    Viewer viewer{window, make_load_options};
    bool has_content = false;
    std::chrono::steady_clock::time_point last_frame_time = std::chrono::steady_clock::now();
};

std::optional<Page> page;

void run_frame() {
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<double> elapsed = now - std::exchange(page->last_frame_time, now);
    if (!page->has_content) {
        SDL_FlushEvents(SDL_KEYDOWN, SDL_LASTEVENT);
        return;
    }
    // A page cannot quit.
    page->viewer.handle_input(elapsed);
    page->viewer.draw_frame(elapsed);
    page->window.present();
}

} // namespace

/// On failure, reports the error and keeps the previous content.
extern "C" EMSCRIPTEN_KEEPALIVE bool open_file(const char* path) {
    if (!page)
        return false;
    const bool opened = page->viewer.open(path);
    page->has_content = page->has_content || opened;
    page->viewer.clear_notice();
    return opened;
}

} // namespace tz::view

int main() {
    using namespace tz::view;
    // The rest of the page keeps its keys.
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#canvas");
    // The page's style sheet overrides the size.
    tz::Result<Window> window = Window::open({1280, 720}, Presentation::OnScreen);
    if (!tz::cli::report_result(window))
        return 1;
    page.emplace(std::move(*window));
    page->viewer.on_screenshot_saved = [](const std::filesystem::path& path) { download_file(path.c_str()); };
    emscripten_set_main_loop(run_frame, 0, false);
}
