#pragma once

/// The scalar specification of how a quad's pixels reach the screen. Every renderer is tested against it.

#include <terrazzo/base/export.hpp>
#include <terrazzo/draw/draw_list.hpp>
#include <terrazzo/image/bitmap.hpp>

namespace tz {

/// Sample position within a pixel: the center minus about 0.002 pixels on each axis. The bias breaks rounding
/// ties as Tiled does, and assigns an edge that two tiles share to exactly one of them.
inline constexpr Vec2 sample_point{0.5 - 1.0 / 523, 0.5 - 1.0 / 691};

/// An axis-aligned quad whose scale differs from 1 by less than this snaps to integer pixels, unfiltered.
inline constexpr double unit_scale_tolerance = 1e-6;

/// Returns the first pixel whose sample point is neither left of nor above `point`.
constexpr Point first_pixel_from(Vec2 point) {
    return {ceil_to_int(point.x - sample_point.x), ceil_to_int(point.y - sample_point.y)};
}

/// Returns the screen pixels whose sample points lie in `box`.
constexpr IntRect pixels_in(const Rect& box) {
    const Point first = first_pixel_from(box.position());
    const Point end = first_pixel_from({box.right(), box.bottom()});
    return IntRect::from_edges(first.x, first.y, end.x, end.y);
}

/// Converts an opacity to Tiled's 8-bit factor, from 0 to 255.
constexpr int opacity_byte(float opacity) {
    return opacity >= 1 ? 255 : opacity > 0 ? 255 * static_cast<int>(256 * opacity) / 256 : 0;
}

/// Returns `source` with the tint, flash, opacity and blend mode of `paint`, composited over `backdrop`.
/// It rounds once, so a renderer with 8-bit intermediate results may differ slightly.
TERRAZZO_API Premultiplied composite_pixel(Premultiplied source, Premultiplied backdrop, const Paint& paint);

} // namespace tz
