#include "input_options.hpp"
#include "report.hpp"
#include "viewer.hpp"

#include <CLI/CLI.hpp>

#include <thread>

namespace tz::view {
namespace {

using Pair = std::optional<std::array<double, 2>>;

struct Arguments {
    std::string file;
    cli::InputOptions input;
    std::array<int, 2> size{1280, 720};
    std::optional<double> zoom;
    Pair center;
    Pair cursor;
    Pair scroll;
    Overlays overlays;
    std::vector<std::string> toggled;
    int frames = 0;
    std::string screenshot;
};

void add_options(CLI::App& app, Arguments& arguments) {
    const auto add_pair = [&](const char* name, Pair& pair, const char* help) {
        return app.add_option(name, pair, help)->delimiter(',')->type_name("X,Y");
    };
    app.add_option("file", arguments.file, "A map or a world")->required();
    arguments.input.add_to(app);
    app.add_option("--size", arguments.size, "The size of the window")
        ->delimiter(',')
        ->type_name("W,H")
        ->check(CLI::Range(1, 16384));
    app.add_option("--zoom", arguments.zoom, "Screen pixels for each map pixel")
        ->check(CLI::Range(0.001, 256.0));
    add_pair("--center", arguments.center, "The map pixel in the middle of the window");
    add_pair("--cursor", arguments.cursor, "Describe what is under this pixel of the window");
    app.add_flag("--grid", arguments.overlays.grid, "Start with the grid shown");
    app.add_flag("--colliders", arguments.overlays.colliders, "Start with collider outlines shown");
    app.add_flag("!--no-panels", arguments.overlays.panels, "Start with the panels hidden");
    app.add_option("--toggle", arguments.toggled, "Hide a visible layer, or show a hidden one")
        ->type_name("LAYER")
        ->allow_extra_args(false);
    auto* frames =
        app.add_option("--frames", arguments.frames, "Run this many frames unattended, at 60 a second")
            ->check(CLI::Range(1, INT32_MAX));
    add_pair("--scroll", arguments.scroll, "Pan by this many window pixels each frame")->needs(frames);
    app.add_option("--screenshot", arguments.screenshot, "Save the last frame")
        ->type_name("FILE")
        ->needs(frames);
    app.set_version_flag("-v,--version", "terrazzo-view " TERRAZZO_VERSION);
    app.footer("Example:\n  terrazzo-view overworld.world --frames 60 --screenshot view.png");
}

std::optional<Vec2> to_optional_vector(const Pair& pair) {
    return pair ? std::optional(Vec2{(*pair)[0], (*pair)[1]}) : std::nullopt;
}

bool run_unattended(Viewer& viewer, Window& window, const Arguments& arguments) {
    for (int frame = 0; frame < arguments.frames; ++frame) {
        if (frame > 0) {
            window.present();
            viewer.camera.pan(to_optional_vector(arguments.scroll).value_or(Vec2{}));
        }
        if (!viewer.handle_input({}))
            return false;
        viewer.finish_loading();
        viewer.draw_frame(std::chrono::duration<double>(frame > 0 ? 1.0 / 60 : 0));
    }
    return cli::print(viewer.format_status() + '\n') &&
           (arguments.screenshot.empty() || viewer.save_screenshot(native_path(arguments.screenshot)));
}

void run_on_screen(Viewer& viewer, Window& window) {
    // Limits the frame rate on drivers without vsync.
    constexpr std::chrono::milliseconds min_frame_time{6};
    std::chrono::duration<double> elapsed{};
    for (auto last = std::chrono::steady_clock::now(); viewer.handle_input(elapsed);) {
        viewer.draw_frame(elapsed);
        window.present();
        std::this_thread::sleep_until(last + min_frame_time);
        const auto now = std::chrono::steady_clock::now();
        elapsed = now - std::exchange(last, now);
    }
}

bool run(const Arguments& arguments) {
    Result<Window> window =
        Window::open({arguments.size[0], arguments.size[1]},
                     arguments.frames > 0 ? Presentation::Unattended : Presentation::OnScreen);
    if (!cli::report_result(window))
        return false;
    Viewer viewer(*window,
                  [&](const std::filesystem::path& path) { return arguments.input.load_options(path); });
    viewer.on_screenshot_saved = [&](const std::filesystem::path& path) {
        window->set_title("Saved " + to_path_string(path) + " - terrazzo-view");
    };
    if (!viewer.open(native_path(arguments.file)))
        return false;
    viewer.overlays = arguments.overlays;
    viewer.toggled = {arguments.toggled.begin(), arguments.toggled.end()};
    viewer.cursor = to_optional_vector(arguments.cursor);
    viewer.camera.zoom = arguments.zoom.value_or(viewer.camera.zoom);
    viewer.camera.center = to_optional_vector(arguments.center).value_or(viewer.camera.center);
    if (arguments.frames > 0)
        return run_unattended(viewer, *window, arguments);
    run_on_screen(viewer, *window);
    return true;
}

} // namespace
} // namespace tz::view

int main(int argc, char** argv) {
    CLI::App app("Shows a Tiled map or world, and reloads it when it is saved.", "terrazzo-view");
    app.allow_windows_style_options(false);
    tz::view::Arguments arguments;
    tz::view::add_options(app, arguments);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    return tz::view::run(arguments) ? 0 : 1;
}
