#pragma once

#include "content.hpp"
#include "window.hpp"

#include <terrazzo/adapters/opengl.hpp>

#include <functional>
#include <set>

union SDL_Event;

namespace tz::view {

struct Overlays {
    bool grid = false;
    bool colliders = false;
    bool panels = true;
};

/// Returns the options with which to load a file, or reports an error and returns empty.
using LoadOptionsProvider = std::function<std::optional<LoadOptions>(const std::filesystem::path&)>;

/// Shows one map or world in a window, and handles mouse and keyboard input.
class Viewer {
public:
    Camera camera;
    Overlays overlays;
    std::optional<Vec2> cursor;    ///< In the window's pixels.
    std::set<std::string> toggled; ///< Layers whose visibility is the opposite of the file's.
    /// Called after F12 has saved a screenshot.
    std::function<void(const std::filesystem::path&)> on_screenshot_saved;

    /// `window` must outlive the viewer.
    Viewer(Window& window, LoadOptionsProvider get_load_options)
        : window_(window), get_load_options_(std::move(get_load_options)) {}

    /// On failure, reports the error and keeps the previous content. One call must succeed before any other
    /// method is called.
    bool open(const std::filesystem::path& path);
    /// Removes the last error from the window.
    void clear_notice() { notice_.clear(); }
    /// Returns false after a quit request.
    bool handle_input(std::chrono::duration<double> elapsed);
    void finish_loading();
    void draw_frame(std::chrono::duration<double> elapsed);
    bool save_screenshot(const std::filesystem::path& path);
    /// The frame time and the zoom, and for a world how many maps are loaded.
    std::string format_status();

private:
    void handle_event(const SDL_Event& event);
    void handle_key(int key);
    void toggle_layer(std::size_t row);
    void zoom_at(Vec2 position, double factor);
    void reset_camera();
    void report_diagnostic(const Diagnostic& problem);
    void flip_toggled_layers();
    void add_map_and_overlays(const View& view);
    void add_layer_panel();
    void record_frame_time(std::chrono::duration<double> duration);

    Window& window_;
    LoadOptionsProvider get_load_options_;
    std::optional<GlRenderer> renderer_;
    std::optional<Content> content_;
    DrawList list_;
    std::vector<std::string> layer_names_; ///< By row of the panel.
    IntRect layer_panel_;
    std::string notice_;
    bool dragging_ = false;
    bool is_quitting_ = false;
    bool screenshot_requested_ = false;
    std::int64_t frames_ = 0;
    double frame_seconds_ = 0; ///< The mean over the last few frames.
    std::vector<double> recent_seconds_;
};

} // namespace tz::view
