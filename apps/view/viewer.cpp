#include "viewer.hpp"

#include "captions.hpp"
#include "overlays.hpp"
#include "report.hpp"

#include <terrazzo/image/codec.hpp>
#include <terrazzo/image/collider_overlay.hpp>

#include <SDL.h>

#include <format>
#include <numeric>

namespace tz::view {
namespace {

constexpr Color backdrop{48, 50, 56};
constexpr double max_zoom = 256;
constexpr double zoom_step = 1.25;
constexpr double pixels_per_second = 900;

std::filesystem::path find_unused_screenshot_path() {
    for (int number = 1;; ++number) {
        std::filesystem::path path = std::format("terrazzo-{}.png", number);
        if (std::error_code unknown; !std::filesystem::exists(path, unknown))
            return path;
    }
}

} // namespace

bool Viewer::open(const std::filesystem::path& path) {
    const std::optional<LoadOptions> load = get_load_options_(path);
    if (!load) {
        notice_ = "The project of " + to_path_string(path) + " cannot be loaded";
        return false;
    }
    const ImageCache images(*load);
    const auto succeeded = [&](const auto& result) {
        notice_ = result ? "" : result.error().text();
        return cli::report_result(result);
    };
    Result<Content> content =
        Content::open(path, {.load = *load, .images = images, .hot_reload = HotReload::On});
    if (!succeeded(content))
        return false;
    Result<GlRenderer> renderer = GlRenderer::create(SDL_GL_GetProcAddress, images);
    if (!succeeded(renderer))
        return false;
    content_ = std::move(*content);
    renderer_ = std::move(*renderer);
    renderer_->state_source = GlStateSource::AssumeDefaults;
    toggled.clear();
    window_.set_title(to_path_string(path.filename()) + " - terrazzo-view");
    reset_camera();
    return true;
}

void Viewer::reset_camera() {
    camera.viewport = {0, 0, window_.size().width, window_.size().height};
    // A world that gives its maps no sizes has no bounds until they are loaded.
    content_->finish_loading(content_->get_initial_area());
    camera.fit(content_->get_initial_area());
    zoom_at(to_rect(camera.viewport).center(), camera.zoom > 1 ? std::floor(camera.zoom) / camera.zoom : 1);
}

void Viewer::zoom_at(Vec2 position, double factor) {
    const double requested =
        std::clamp(camera.zoom * factor, content_->get_min_zoom(window_.size()), max_zoom);
    camera.zoom_at(position, requested / camera.zoom);
}

bool Viewer::handle_input(std::chrono::duration<double> elapsed) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;)
        handle_event(event);
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    const Point direction{keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT],
                          keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP]};
    camera.pan(to_vec2(direction) * pixels_per_second * std::min(elapsed.count(), 0.1));
    return !is_quitting_;
}

void Viewer::handle_event(const SDL_Event& event) {
    switch (event.type) {
    case SDL_QUIT: is_quitting_ = true; break;
    case SDL_KEYDOWN:
        if (event.key.repeat == 0)
            handle_key(event.key.keysym.sym);
        break;
    case SDL_MOUSEMOTION: {
        const Vec2 now = window_.to_pixels({event.motion.x, event.motion.y});
        if (dragging_ && cursor)
            camera.pan(*cursor - now);
        cursor = now;
        break;
    }
    case SDL_MOUSEBUTTONDOWN:
        cursor = window_.to_pixels({event.button.x, event.button.y});
        dragging_ = !overlays.panels || !to_rect(layer_panel_).contains(*cursor);
        if (!dragging_)
            toggle_layer(static_cast<std::size_t>((cursor->y - layer_panel_.y) / panel_line_height));
        break;
    case SDL_MOUSEBUTTONUP: dragging_ = false; break;
    case SDL_MOUSEWHEEL:
        zoom_at(cursor.value_or(to_rect(camera.viewport).center()),
                std::pow(zoom_step, event.wheel.preciseY));
        break;
    case SDL_WINDOWEVENT:
        if (event.window.event == SDL_WINDOWEVENT_LEAVE && !dragging_)
            cursor.reset();
        break;
    case SDL_DROPFILE:
        open(native_path(event.drop.file));
        SDL_free(event.drop.file);
        break;
    default: break;
    }
}

void Viewer::handle_key(int key) {
    switch (key) {
    case SDLK_ESCAPE: is_quitting_ = true; break;
    case SDLK_g: overlays.grid = !overlays.grid; break;
    case SDLK_c: overlays.colliders = !overlays.colliders; break;
    case SDLK_TAB: overlays.panels = !overlays.panels; break;
    case SDLK_HOME: reset_camera(); break;
    case SDLK_F12: screenshot_requested_ = true; break;
    default:
        if (key >= SDLK_1 && key <= SDLK_9)
            toggle_layer(static_cast<std::size_t>(key - SDLK_1));
    }
}

void Viewer::toggle_layer(std::size_t row) {
    if (row < layer_names_.size() && toggled.erase(layer_names_[row]) == 0)
        toggled.insert(layer_names_[row]);
}

void Viewer::finish_loading() {
    content_->finish_loading(camera.view().visible_area());
}

void Viewer::report_diagnostic(const Diagnostic& problem) {
    cli::report(problem);
    if (problem.severity == Severity::Error)
        notice_ = problem.text();
}

void Viewer::draw_frame(std::chrono::duration<double> elapsed) {
    const auto start = std::chrono::steady_clock::now();
    camera.viewport = {0, 0, window_.size().width, window_.size().height};
    const View view = camera.view();
    for (const LevelEvent& event : content_->update(elapsed, view.visible_area())) {
        if (event.problem)
            report_diagnostic(*event.problem);
        if (event.kind == LevelEvent::Kind::Reloaded || event.kind == LevelEvent::Kind::WorldReloaded)
            notice_.clear();
    }

    list_.clear();
    list_.add({DrawFill{backdrop}, {}, view.viewport});
    // Toggles are reverted within the frame. Otherwise a reload would preserve them as edits, overriding the
    // file.
    flip_toggled_layers();
    add_map_and_overlays(view);
    flip_toggled_layers();
    window_.begin_frame();
    renderer_->sampling = camera.zoom < 1 ? Sampling::Smooth : Sampling::Nearest;
    renderer_->draw(list_);
    for (const Diagnostic& warning : renderer_->images().take_warnings())
        report_diagnostic(warning);
    record_frame_time(std::chrono::steady_clock::now() - start);
    if (std::exchange(screenshot_requested_, false))
        if (const std::filesystem::path path = find_unused_screenshot_path();
            save_screenshot(path) && on_screenshot_saved)
            on_screenshot_saved(path);
}

void Viewer::flip_toggled_layers() {
    for (const WorldLevel& loaded : content_->levels())
        for_each_layer(loaded.level->map().layers, [&](Layer& layer, const LayerStyle&) {
            layer.style.visible = layer.style.visible != toggled.contains(layer.name);
        });
}

void Viewer::add_map_and_overlays(const View& view) {
    content_->draw(list_, view);
    if (overlays.grid)
        for (const WorldLevel& loaded : content_->levels())
            draw_grid(list_, view, *loaded.level);
    if (overlays.colliders)
        draw_outlines(list_, view, outlines_in(content_->colliders(), view.visible_area()));
    if (!overlays.panels)
        return;
    if (const auto pick = cursor ? content_->pick(camera.to_map(*cursor), camera.center) : std::nullopt) {
        draw_highlight(list_, view, *pick);
        draw_panel(list_, view.viewport, anchor::top_right, format_caption(*pick));
    }
    add_layer_panel();
    draw_panel(list_, view.viewport, anchor::bottom_left,
               std::array<std::string, 2>{format_status(),
                                          "G grid  C colliders  1-9 layers  Home  Tab panels  F12 save"});
    if (!notice_.empty())
        draw_panel(list_, view.viewport, anchor::center, {&notice_, 1}, {255, 128, 128});
}

void Viewer::add_layer_panel() {
    layer_names_.clear();
    std::vector<std::string> lines;
    for (const WorldLevel& loaded : content_->levels())
        for_each_layer(loaded.level->map().layers, [&](const Layer& layer, const LayerStyle&) {
            if (std::ranges::contains(layer_names_, layer.name))
                return;
            layer_names_.push_back(layer.name);
            lines.push_back((lines.size() < 9 ? std::to_string(lines.size() + 1) : " ") +
                            (layer.style.visible ? " [x] " : " [ ] ") + layer.name +
                            (layer.group() ? "/" : ""));
        });
    layer_panel_ = draw_panel(list_, camera.viewport, anchor::top_left, lines);
}

void Viewer::record_frame_time(std::chrono::duration<double> duration) {
    // The first frames, which compile shaders, are not averaged.
    constexpr int frames_per_sample = 20;
    recent_seconds_.push_back(duration.count());
    if (++frames_ > frames_per_sample && std::ssize(recent_seconds_) < frames_per_sample)
        return;
    frame_seconds_ = std::reduce(recent_seconds_.begin(), recent_seconds_.end()) /
                     static_cast<double>(recent_seconds_.size());
    recent_seconds_.clear();
}

std::string Viewer::format_status() {
    const std::string status =
        std::format("{:.2f} ms a frame, zoom {:.3g}", frame_seconds_ * 1000, camera.zoom);
    const std::size_t map_count = content_->get_world_map_count();
    return map_count == 0
               ? status
               : std::format("{}, {} of {} maps loaded", status, content_->levels().size(), map_count);
}

bool Viewer::save_screenshot(const std::filesystem::path& path) {
    const Result<> saved = save_image(window_.read_pixels(), path);
    if (!saved)
        report_diagnostic(saved.error());
    return static_cast<bool>(saved);
}

} // namespace tz::view
