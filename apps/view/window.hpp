#pragma once

#include <terrazzo/image/bitmap.hpp>
#include <terrazzo/model/result.hpp>

#include <memory>

struct SDL_Window;

namespace tz::view {

enum class Presentation { OnScreen, Unattended };

/// An SDL window whose OpenGL context is current. Sizes are in pixels.
class Window {
public:
    static Result<Window> open(Size size, Presentation presentation);

    Size size() const;
    /// From the coordinates of mouse events.
    Vec2 to_pixels(Point point) const;
    void set_title(const std::string& title);

    void begin_frame();
    /// What has been drawn since `begin_frame`.
    Image read_pixels() const;
    void present();

private:
    std::shared_ptr<SDL_Window> window_;
    std::shared_ptr<void> context_;
};

} // namespace tz::view
