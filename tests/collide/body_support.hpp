#pragma once

#include "collide/reference.hpp"

#include <terrazzo/collide/bodies.hpp>

namespace tz::test {

/// With this frame time, a velocity in pixels per second is also the displacement of one frame.
inline constexpr std::chrono::seconds one_second{1};

/// A map of `make_ascii_map` with an object layer, its colliders and its bodies.
struct BodyWorld {
    Map map;
    Colliders colliders{map, make_tile_and_object_options()};
    Bodies bodies{colliders};

    explicit BodyWorld(const std::vector<std::string>& rows) : map(make_ascii_map(rows)) {
        map.add_layer({.name = "Objects", .content = ObjectLayer{}});
    }

    ObjectId add_object(const Rect& box, const std::string& collision_type = "solid") {
        Object object = make_box_shape(box);
        object.properties = make_string_property("collision", collision_type);
        return map.add_object(*map.find_layer("Objects")->objects(), object).id;
    }
    void move_object(ObjectId id, Vec2 displacement) {
        map.edit_object(id, [&](Object& object) { object.position += displacement; });
    }
    Vec2 get_position(BodyId id) const { return bodies.find(id)->box.position(); }
    /// Returns one character for each event of the next update: + entered, - exited, ! crushed.
    std::string update() {
        std::string kinds;
        for (const BodyEvent& event : bodies.update(one_second))
            kinds += "+-!"[std::to_underlying(event.kind)];
        return kinds;
    }
};

inline testing::AssertionResult is_near(Vec2 actual, Vec2 expected, double tolerance = 1e-6) {
    return testing::AssertionResult(length(actual - expected) <= tolerance)
           << "(" << actual.x << ", " << actual.y << "), expected (" << expected.x << ", " << expected.y
           << ")";
}

inline ActorShape make_random_shape(Vec2 position, TestRandom& random) {
    const Rect box{std::round(position.x), std::round(position.y), 2.0 + random.below(12),
                   2.0 + random.below(12)};
    return random.pick(std::array<ActorShape, 3>{box, Capsule{box}, Circle{box.center(), box.width / 2}});
}

/// Returns the vertices of a polygon inscribed in `shape` shrunk by a rounding error.
inline Polygon sample_outline(const ActorShape& shape) {
    const Rect box = get_shape_bounds(shape).grown(-1e-4);
    if (std::holds_alternative<Rect>(shape))
        return {box.position(), {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}};
    Polygon points = compute_outline(make_box_shape(box, Shape::Capsule), 16);
    for (Vec2& point : points)
        point += box.position();
    return points;
}

inline bool polygons_overlap(const Polygon& a, const Polygon& b) {
    if (!compute_bounds(a).overlaps(compute_bounds(b)))
        return false;
    for (std::size_t i = 0; i < a.size(); ++i)
        if (!find_crossings(b, a[i], a[(i + 1) % a.size()] - a[i]).empty())
            return true;
    return polygon_contains(a, b.front()) || polygon_contains(b, a.front());
}

inline bool overlaps_any(const std::vector<Polygon>& solids, const ActorShape& shape) {
    const Polygon outline = sample_outline(shape);
    return std::ranges::any_of(solids,
                               [&](const Polygon& solid) { return polygons_overlap(outline, solid); });
}

} // namespace tz::test
