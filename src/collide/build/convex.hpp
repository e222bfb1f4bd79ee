#pragma once

#include "collide/build/aabb.hpp"

#include <optional>
#include <vector>

namespace tz::collide {

/// Returns the unit normal of a clockwise polygon's edge with this `direction`.
inline Vec2 compute_outward_normal(Vec2 direction) {
    return Vec2{direction.y, -direction.x} / length(direction);
}

/// Positive if `points` run clockwise.
double twice_signed_area(std::span<const Vec2> points);

/// Decomposes a closed outline, filled by the even-odd rule, into clockwise convex polygons. Returns no value
/// if it has so many self-intersections that a step budget linear in its length is exceeded.
std::optional<std::vector<Few<Vec2>>> decompose_convex(std::span<const Vec2> outline);

} // namespace tz::collide
