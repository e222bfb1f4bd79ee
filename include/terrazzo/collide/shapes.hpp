#pragma once

#include <terrazzo/model/geometry.hpp>

#include <variant>
#include <vector>

namespace tz {

struct Circle {
    Vec2 center;
    double radius = 0;

    friend bool operator==(const Circle&, const Circle&) = default;
};

/// The capsule inscribed in `box`, as in Tiled: its shorter sides are semicircles.
struct Capsule {
    Rect box;

    friend bool operator==(const Capsule&, const Capsule&) = default;
};

/// A closed outline in either winding order, convex or concave.
struct PolygonShape {
    std::vector<Vec2> points;

    friend bool operator==(const PolygonShape&, const PolygonShape&) = default;
};

/// A shape that can be moved, cast or tested for overlaps.
using ActorShape = std::variant<Rect, Circle, Capsule>;
using BodyShape = std::variant<Rect, Circle, Capsule, PolygonShape>;

inline Rect get_shape_bounds(const ActorShape& shape) {
    if (const Circle* circle = std::get_if<Circle>(&shape))
        return Rect{circle->center.x, circle->center.y, 0, 0}.grown(circle->radius);
    const Capsule* capsule = std::get_if<Capsule>(&shape);
    return capsule ? capsule->box : *std::get_if<Rect>(&shape);
}

} // namespace tz
