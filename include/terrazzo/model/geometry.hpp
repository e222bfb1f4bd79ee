#pragma once

/// Points, rectangles and transforms. Throughout Terrazzo y points down and angles are degrees clockwise,
/// as in Tiled, unless a declaration says otherwise.

#include <terrazzo/base/export.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace tz {

struct Vec2 {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend constexpr Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.y * k}; }
    friend constexpr Vec2 operator/(Vec2 a, double k) { return {a.x / k, a.y / k}; }
    /// Component-wise.
    friend constexpr Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
};

constexpr double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
constexpr double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}
inline double length(Vec2 v) {
    return std::sqrt(dot(v, v));
}

/// Returns the Euclidean distance from `point` to the segment between `start` and `end`.
inline double distance_to_segment(Vec2 point, Vec2 start, Vec2 end) {
    const Vec2 direction = end - start;
    const double squared_length = dot(direction, direction);
    const double fraction =
        squared_length == 0 ? 0 : std::clamp(dot(point - start, direction) / squared_length, 0.0, 1.0);
    return length(point - start - direction * fraction);
}

/// An integer position: a cell, a chunk or a pixel of an image.
struct Point {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Point, Point) = default;
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

/// Packs both coordinates into a hash table key.
constexpr std::uint64_t to_hash_key(Point p) {
    return std::uint64_t{static_cast<std::uint32_t>(p.y)} << 32 | static_cast<std::uint32_t>(p.x);
}

struct Size {
    int width = 0;
    int height = 0;

    constexpr bool empty() const { return width <= 0 || height <= 0; }
    constexpr std::int64_t area() const { return std::int64_t{width} * height; }
    friend constexpr bool operator==(Size, Size) = default;
};

constexpr Vec2 to_vec2(Point p) {
    return {static_cast<double>(p.x), static_cast<double>(p.y)};
}
constexpr Vec2 to_vec2(Size s) {
    return to_vec2(Point{s.width, s.height});
}

/// No integer coordinate is further from the origin, so the sum or difference of two fits an int.
inline constexpr int max_coordinate = (1 << 30) - 1;

/// Rounds down and clamps to ±max_coordinate; NaN gives the lower limit. Use it to convert a double to an
/// index.
constexpr int floor_to_int(double value) {
    const double clamped =
        value > -max_coordinate ? std::min<double>(value, max_coordinate) : -max_coordinate;
    const int truncated = static_cast<int>(clamped);
    return truncated - (clamped < truncated ? 1 : 0);
}
constexpr int ceil_to_int(double value) {
    return -floor_to_int(-value);
}

/// Returns a value in [0, `modulus`), also for a negative `value`. `modulus` must be positive.
constexpr int floor_mod(int value, int modulus) {
    const int remainder = value % modulus;
    return remainder < 0 ? remainder + modulus : remainder;
}

inline bool is_finite(Vec2 v) {
    return std::isfinite(v.x) && std::isfinite(v.y);
}

/// A rectangle of cells or pixels. It excludes its right and bottom edges.
struct IntRect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    static constexpr IntRect from_edges(int left, int top, int right, int bottom) {
        return {left, top, right - left, bottom - top};
    }
    constexpr int right() const { return x + width; }
    constexpr int bottom() const { return y + height; }
    constexpr Point position() const { return {x, y}; }
    constexpr Size size() const { return {width, height}; }
    constexpr bool empty() const { return size().empty(); }
    constexpr bool contains(Point p) const { return p.x >= x && p.x < right() && p.y >= y && p.y < bottom(); }
    constexpr IntRect moved(Point by) const { return {x + by.x, y + by.y, width, height}; }
    constexpr IntRect grown(int by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }
    friend constexpr bool operator==(const IntRect&, const IntRect&) = default;
};

/// All zero if the two do not overlap.
constexpr IntRect intersection(const IntRect& a, const IntRect& b) {
    const int left = (std::max)(a.x, b.x);
    const int top = (std::max)(a.y, b.y);
    const int right = (std::min)(a.right(), b.right());
    const int bottom = (std::min)(a.bottom(), b.bottom());
    return left < right && top < bottom ? IntRect::from_edges(left, top, right, bottom) : IntRect{};
}

/// The bounding box of both. An empty rectangle is ignored.
constexpr IntRect united(const IntRect& a, const IntRect& b) {
    if (a.empty() || b.empty())
        return a.empty() ? b : a;
    return IntRect::from_edges((std::min)(a.x, b.x), (std::min)(a.y, b.y), (std::max)(a.right(), b.right()),
                               (std::max)(a.bottom(), b.bottom()));
}

struct Rect {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    static constexpr Rect from_corners(Vec2 min, Vec2 max) {
        return {min.x, min.y, max.x - min.x, max.y - min.y};
    }
    constexpr double right() const { return x + width; }
    constexpr double bottom() const { return y + height; }
    constexpr Vec2 position() const { return {x, y}; }
    constexpr Vec2 size() const { return {width, height}; }
    constexpr Vec2 center() const { return {x + width / 2, y + height / 2}; }
    /// Clockwise from the top left.
    constexpr std::array<Vec2, 4> corners() const {
        return {{{x, y}, {right(), y}, {right(), bottom()}, {x, bottom()}}};
    }
    constexpr bool contains(Vec2 p) const { return p.x >= x && p.x < right() && p.y >= y && p.y < bottom(); }
    /// Rectangles that only touch do not overlap.
    constexpr bool overlaps(const Rect& other) const {
        return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
    }
    constexpr Rect moved(Vec2 by) const { return {x + by.x, y + by.y, width, height}; }
    constexpr Rect grown(double by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }
    friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

inline bool is_finite(const Rect& rect) {
    return is_finite(rect.position()) && is_finite(rect.position() + rect.size());
}

/// The bounding box of both. A rectangle without area counts as a point or a line.
constexpr Rect united(const Rect& a, const Rect& b) {
    return Rect::from_corners({(std::min)(a.x, b.x), (std::min)(a.y, b.y)},
                              {(std::max)(a.right(), b.right()), (std::max)(a.bottom(), b.bottom())});
}

constexpr Rect to_rect(const IntRect& r) {
    const Vec2 position = to_vec2(r.position());
    const Vec2 size = to_vec2(r.size());
    return {position.x, position.y, size.x, size.y};
}

constexpr IntRect rounded_outward(const Rect& r) {
    return IntRect::from_edges(floor_to_int(r.x), floor_to_int(r.y), ceil_to_int(r.right()),
                               ceil_to_int(r.bottom()));
}

/// An affine transform: the point (x, y) maps to `origin + x_axis * x + y_axis * y`.
struct TERRAZZO_API Transform {
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    Vec2 origin;

    static constexpr Transform translation(Vec2 by) { return {.origin = by}; }
    static constexpr Transform scaling(Vec2 by) { return {{by.x, 0}, {0, by.y}, {}}; }
    /// Exact at multiples of 90 degrees.
    static Transform rotation(double degrees);

    constexpr Vec2 direction(Vec2 v) const { return x_axis * v.x + y_axis * v.y; }
    constexpr Vec2 operator()(Vec2 point) const { return direction(point) + origin; }
    /// The bounding box of the transformed rectangle.
    Rect bounds(const Rect& rect) const;
    /// Negative if the transform mirrors.
    constexpr double determinant() const { return cross(x_axis, y_axis); }
    bool is_invertible() const { return std::isnormal(determinant()); }
    /// Every component is NaN unless `is_invertible()`.
    Transform inverse() const;
    constexpr Transform moved(Vec2 by) const { return {x_axis, y_axis, origin + by}; }

    /// Applies `inner`, then `outer`.
    friend constexpr Transform operator*(const Transform& outer, const Transform& inner) {
        return {outer.direction(inner.x_axis), outer.direction(inner.y_axis), outer(inner.origin)};
    }
    friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

} // namespace tz
