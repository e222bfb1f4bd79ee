#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/grid/space.hpp>

#include <optional>

namespace tz {

/// The transform and viewport of one frame. Get it from a `Camera`, or fill it in directly.
struct TERRAZZO_API View {
    Transform to_screen; ///< From map space to the pixels of the render target.
    IntRect viewport;    ///< The pixels to draw in.
    /// The parallax viewpoint in map space. Defaults to the point at the center of the viewport.
    std::optional<Vec2> eye;
    /// Set if `to_screen.origin` was snapped to a pixel: the exact origin minus the snapped one. Sprites are
    /// then snapped from their exact screen positions, so one that the camera tracks does not jitter.
    std::optional<Vec2> snap_residual;

    /// False if the viewport is empty, or the transform is singular or not finite.
    bool is_drawable() const;
    /// The bounding box of the viewport in map space. NaN unless `to_screen` is invertible.
    Rect visible_area() const { return to_screen.inverse().bounds(to_rect(viewport)); }
};

enum class Snapping {
    Off,
    Pixel, ///< Rounds the map's origin and each sprite to integer screen pixels, so pixel art does not
           ///< shimmer.
};

/// Plain data: set the fields, then draw with `view()`. Any number of cameras can show one map.
struct TERRAZZO_API Camera {
    IntRect viewport;    ///< In pixels of the render target.
    Vec2 center;         ///< The point of map space at the center of the viewport.
    double zoom = 1;     ///< Screen pixels for each map pixel.
    double rotation = 0; ///< In degrees. The map appears to rotate in the opposite direction.
    /// Clamps the view to this area of map space. Along an axis where it is too small, the view is centered
    /// on it.
    std::optional<Rect> bounds;
    Snapping snapping = Snapping::Off;
    /// The direction of y in the space of `center` and `bounds`. `Level::frame` takes it from the placement.
    YAxis y_axis = YAxis::Down;

    View view() const;
    Vec2 to_screen(Vec2 in_map) const { return view().to_screen(in_map); }
    Vec2 to_map(Vec2 on_screen) const { return view().to_screen.inverse()(on_screen); }

    /// Moves the view by a number of screen pixels.
    void pan(Vec2 pixels);
    /// Multiplies the zoom by `factor`. The map point at `on_screen` stays fixed.
    void zoom_at(Vec2 on_screen, double factor);
    /// Centers on `area`, in map space, at the largest zoom that shows all of it.
    void fit(const Rect& area);
};

} // namespace tz
