#pragma once

/// Converts a draw list to textured rectangles, for a renderer on any engine.

#include <terrazzo/base/export.hpp>
#include <terrazzo/draw/for_each_quad.hpp>
#include <terrazzo/image/frame_images.hpp>
#include <terrazzo/image/pixel_rules.hpp>

#include <array>
#include <functional>

namespace tz {

/// True if `transform` keeps edges parallel to the axes.
constexpr bool is_axis_aligned(const Transform& transform) {
    return (transform.x_axis.y == 0 && transform.y_axis.x == 0) ||
           (transform.x_axis.x == 0 && transform.y_axis.y == 0);
}

/// True if `transform` only translates, mirrors and transposes.
inline bool is_unscaled(const Transform& transform) {
    const auto is_unit = [](Vec2 axis) {
        return std::abs(std::abs(axis.x + axis.y) - 1) < unit_scale_tolerance;
    };
    return is_axis_aligned(transform) && is_unit(transform.x_axis) && is_unit(transform.y_axis);
}

/// The sampling parameters of a blit.
struct Sampler {
    Sampling sampling = Sampling::Nearest;
    /// From a point of the screen, such as a pixel's center, to pixels of the source rectangle.
    Transform to_source;
};

/// A rectangle of decoded pixels with its screen transform and paint.
struct TERRAZZO_API Blit {
    const std::shared_ptr<const Canvas>& image; ///< Valid during the callback; copy the pointer to keep it.
    IntRect source;                             ///< Not empty, and inside the image.
    Transform to_screen; ///< From pixels of `source`, measured from its top-left corner.
    Paint paint;
    Sampling sampling = Sampling::Nearest;
    AlphaHint alpha_hint = AlphaHint::Unknown;

    Rect bounds() const { return to_screen.bounds(to_rect({0, 0, source.width, source.height})); }
    /// True if the edges are parallel to the screen's axes.
    bool is_axis_aligned() const { return tz::is_axis_aligned(to_screen); }
    /// True if the blit is axis-aligned and unscaled. It then snaps to integer pixels and is not filtered.
    bool snaps() const { return is_unscaled(to_screen); }
    /// The orientation of an axis-aligned blit: mirrored first, then transposed if `Flips::Diagonal` is set.
    Flips flips() const {
        const auto& [x_axis, y_axis, origin] = to_screen;
        return (x_axis.x + x_axis.y < 0 ? Flips::Horizontal : Flips::None) |
               (y_axis.x + y_axis.y < 0 ? Flips::Vertical : Flips::None) |
               (x_axis.x == 0 ? Flips::Diagonal : Flips::None);
    }
    Sampler sampler() const;
    /// The corners to draw, in winding order. Those of an axis-aligned blit are integers, so tiles leave no
    /// seams.
    std::array<Vec2, 4> corners() const;
};

namespace detail {
/// Returns `blit` with a source that is halved until it is at most twice as large as on the screen.
TERRAZZO_API Blit minify_blit(const Blit& blit, FrameImages& images);
TERRAZZO_API void for_each_other_blit(const DrawCommand& command, FrameImages& images, Sampling sampling,
                                      const std::function<void(const Blit&)>& visit);
} // namespace detail

/// Calls `visit(const Blit&)` for one quad of a command, if it has pixels.
template <class Visit>
void visit_blit(const DrawCommand& command, const Quad& quad, Vec2 position, FrameImages& images,
                Sampling sampling, Visit&& visit) {
    if (!quad.image)
        return;
    const std::shared_ptr<const Canvas>& image = images.get(*quad.image);
    if (!image)
        return;
    Blit blit{image,
              intersection(quad.source, image->bounds()),
              command.to_screen * quad.transform.moved(position),
              command.paint.on(quad),
              command.sampling.value_or(sampling),
              quad.alpha_hint};
    if (blit.source.empty() || !blit.to_screen.is_invertible())
        return;
    if (blit.source != quad.source)
        blit.to_screen.origin = blit.to_screen(to_vec2(blit.source.position() - quad.source.position()));
    if (images.is_minified(command.to_screen)) {
        const Blit minified = detail::minify_blit(blit, images);
        return visit(minified);
    }
    visit(std::as_const(blit));
}

/// Calls `visit(const Blit&)` for everything that `command` draws, in order: quads, text, a fill, and the
/// lines of an outline, though not its fill. Some blits may lie outside the command's clip rectangle.
template <class Visit>
void for_each_blit(const DrawCommand& command, FrameImages& images, Sampling sampling, Visit&& visit) {
    if (!std::holds_alternative<DrawCells>(command.payload) &&
        !std::holds_alternative<DrawQuads>(command.payload))
        return detail::for_each_other_blit(command, images, sampling, std::ref(visit));
    for_each_quad(command, [&](const Quad& quad, Vec2 position) {
        visit_blit(command, quad, position, images, sampling, visit);
    });
}

/// Applies a paint's tint and flash to pixels, for a renderer that cannot do so as it draws.
TERRAZZO_API void shade(Canvas& canvas, Color tint, Color flash);

} // namespace tz
