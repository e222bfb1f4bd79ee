#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/grid/grid.hpp>

#include <vector>

namespace tz {

/// An object's shape, relative to its position, before projection and rotation. It is closed unless the
/// object is a polyline. Text gives its box and a point gives one point. An ellipse, or the two ends of a
/// capsule together, take `curve_segments` sides, rounded up to a multiple of four.
TERRAZZO_API std::vector<Vec2> compute_outline(const Object& object, int curve_segments = 32);

/// The outline in map space, before the layer's offset. A tile object gives the corners of its image.
TERRAZZO_API std::vector<Vec2> compute_map_outline(const Grid& grid, const Object& object,
                                                   int curve_segments = 32);

/// The box around the points; all zero if there are none.
TERRAZZO_API Rect compute_bounds(std::span<const Vec2> points);

/// Whether a point is inside a closed outline, by the even-odd rule.
TERRAZZO_API bool polygon_contains(std::span<const Vec2> outline, Vec2 point);

} // namespace tz
