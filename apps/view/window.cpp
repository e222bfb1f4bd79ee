#include "window.hpp"

#include <SDL.h>
#include <SDL_opengl.h>

#include <format>

namespace tz::view {
namespace {

struct GlVersion {
    const char* name;
    int minor_version; ///< The major version is 3.
    SDL_GLprofile profile;
};

#ifdef __EMSCRIPTEN__
constexpr GlVersion gl_version{"WebGL 2", 0, SDL_GL_CONTEXT_PROFILE_ES};
#else
constexpr GlVersion gl_version{"OpenGL 3.3", 3, SDL_GL_CONTEXT_PROFILE_CORE};
#endif

template <class Function>
Function* load_gl_function(const char* name) {
    return reinterpret_cast<Function*>(SDL_GL_GetProcAddress(name));
}

Diagnostic make_window_error() {
    return make_error(ErrorCode::DeviceError,
                      std::format("cannot open a window with {}: {}", gl_version.name, SDL_GetError()));
}

} // namespace

Result<Window> Window::open(Size size, Presentation presentation) {
    const bool on_screen = presentation == Presentation::OnScreen;
    if (!on_screen)
        SDL_setenv("SDL_VIDEODRIVER", "offscreen", 0);
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return make_window_error();
    if (on_screen && std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen")
        return make_error(ErrorCode::DeviceError,
                          "no display is available; use --frames and --screenshot to run without one");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, gl_version.minor_version);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, gl_version.profile);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
        SDL_GL_SetAttribute(channel, 8);

    Window window;
    window.window_ = {SDL_CreateWindow("terrazzo-view", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                       size.width, size.height,
                                       SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI),
                      SDL_DestroyWindow};
    if (window.window_)
        window.context_ = {SDL_GL_CreateContext(window.window_.get()), SDL_GL_DeleteContext};
    if (!window.context_)
        return make_window_error();
    SDL_GL_SetSwapInterval(on_screen ? 1 : 0);
    return window;
}

Size Window::size() const {
    Size size;
    SDL_GL_GetDrawableSize(window_.get(), &size.width, &size.height);
    return size;
}

Vec2 Window::to_pixels(Point point) const {
    int width = 0;
    SDL_GetWindowSize(window_.get(), &width, nullptr);
    return to_vec2(point) * size().width / std::max(1, width);
}

void Window::set_title(const std::string& title) {
    SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Window::begin_frame() {
    load_gl_function<decltype(glViewport)>("glViewport")(0, 0, size().width, size().height);
}

Image Window::read_pixels() const {
    Image image(size());
    const auto [width, height] = image.size();
    load_gl_function<decltype(glReadPixels)>("glReadPixels")(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE,
                                                             image.pixels().data());
    for (int y = 0; y < height / 2; ++y)
        std::swap_ranges(&image[{0, y}], &image[{0, y}] + width, &image[{0, height - 1 - y}]);
    return image;
}

void Window::present() {
    SDL_GL_SwapWindow(window_.get());
}

} // namespace tz::view
