#pragma once

#include <terrazzo/grid/grid.hpp>

#include <span>

namespace tz::collide {

/// Distances below this many pixels are treated as rounding errors.
inline constexpr double linear_tolerance = 1e-6;

/// An axis-aligned bounding box. Unlike a `Rect`, it stores all four edges exactly.
struct Aabb {
    Vec2 min;
    Vec2 max;

    static Aabb from(const Rect& rect) { return {rect.position(), {rect.right(), rect.bottom()}}; }
    static Aabb from(std::span<const Vec2> points) {
        Aabb bounds{points.front(), points.front()};
        for (const Vec2 point : points)
            bounds = bounds.merged({point, point});
        return bounds;
    }
    Rect rect() const { return Rect::from_corners(min, max); }
    Vec2 center() const { return (min + max) / 2; }
    Vec2 size() const { return max - min; }
    Few<Vec2> corners() const { return {min, {max.x, min.y}, max, {min.x, max.y}}; }
    Aabb moved(Vec2 offset) const { return {min + offset, max + offset}; }
    Aabb grown(Vec2 margin) const { return {min - margin, max + margin}; }
    Aabb grown(double margin) const { return grown({margin, margin}); }
    Aabb merged(const Aabb& other) const {
        return {{std::min(min.x, other.min.x), std::min(min.y, other.min.y)},
                {std::max(max.x, other.max.x), std::max(max.y, other.max.y)}};
    }
    /// The result has a negative size if the two are disjoint.
    Aabb intersection(const Aabb& other) const {
        return {{std::max(min.x, other.min.x), std::max(min.y, other.min.y)},
                {std::min(max.x, other.max.x), std::min(max.y, other.max.y)}};
    }
    Aabb swept(Vec2 displacement) const { return merged(moved(displacement)); }
    Vec2 clamp_point(Vec2 point) const {
        return {std::max(min.x, std::min(point.x, max.x)), std::max(min.y, std::min(point.y, max.y))};
    }
    /// Also true for boxes that only touch.
    bool overlaps(const Aabb& other) const {
        const Vec2 shared_size =
            intersection(other).size(); // One branch, where four would often be mispredicted.
        return std::min(shared_size.x, shared_size.y) >= 0;
    }
    bool contains(const Aabb& other) const {
        return min.x <= other.min.x && other.max.x <= max.x && min.y <= other.min.y && other.max.y <= max.y;
    }
    friend bool operator==(const Aabb&, const Aabb&) = default;
};

/// Overlaps nothing, and is the identity of `Aabb::merged`.
inline constexpr Aabb empty_aabb{{1e300, 1e300}, {-1e300, -1e300}};

/// A range of fractions along a line.
struct Interval {
    double from = 0;
    double to = 1;

    bool empty() const { return from > to; }
    /// Keeps the fractions t for which `start + t * change` is not positive.
    void clip_to_half_line(double start, double change) {
        if (change < 0)
            from = std::max(from, -start / change);
        else if (change > 0)
            to = std::min(to, -start / change);
        else if (start > 0)
            *this = {1, 0};
    }
    /// Keeps the fractions t for which `start + t * change` is in `box`.
    void clip_to_box(const Aabb& box, Vec2 start, Vec2 change) {
        clip_to_half_line(box.min.x - start.x, -change.x);
        clip_to_half_line(start.x - box.max.x, change.x);
        clip_to_half_line(box.min.y - start.y, -change.y);
        clip_to_half_line(start.y - box.max.y, change.y);
    }
};

} // namespace tz::collide
