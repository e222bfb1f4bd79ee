#pragma once

#include "game_maps.hpp"

#include <terrazzo/adapters/box2d.hpp>
#include <terrazzo/collide/bodies.hpp>
#include <terrazzo/grid/bounds.hpp>

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>

#include <cstdio>
#include <random>

namespace tz::bench {

inline b2Vec2 to_meters(Vec2 pixels, double pixels_per_meter = 16) {
    return {static_cast<float>(pixels.x / pixels_per_meter), static_cast<float>(pixels.y / pixels_per_meter)};
}

inline Vec2 make_random_point(const Rect& area, std::mt19937& random) {
    std::uniform_real_distribution<double> unit;
    return area.position() + area.size() * Vec2{unit(random), unit(random)};
}

/// Exits with an error unless the two results differ by at most `tolerance`, a fraction of `baseline`.
inline void require_agreement(const char* quantity, double ours, double baseline, double tolerance) {
    if (std::abs(ours - baseline) <= tolerance * baseline)
        return;
    std::fprintf(stderr, "%s: %g against the baseline's %g (tolerance %g)\n", quantity, ours, baseline,
                 tolerance);
    std::exit(1);
}

/// Floors of 16 rows, each with slopes, ledges and one-way platforms, between two walls.
Map make_platform_level(Size size);

/// Each returns the baseline's time over ours.
double compare_moves(const Arguments& arguments);
double compare_bodies(const Arguments& arguments);

/// The baseline of `collide.move`: a sweep-and-slide mover on a `b2DynamicTree` of edges and `b2ShapeCast`,
/// in meters.
class TreeMover {
public:
    struct Contacts {
        bool floor = false;
        bool left_wall = false;
        bool right_wall = false;
    };

    TreeMover(std::span<const Outline> outlines, b2Vec2 half_size);
    Contacts move(b2Vec2& center, b2Vec2 displacement, bool was_on_floor);
    bool QueryCallback(int32 proxy); // NOLINT(readability-identifier-naming): Box2D's name

private:
    struct Edge {
        std::array<b2Vec2, 2> points;
        b2Vec2 normal;
        b2AABB bounds;
    };

    b2AABB compute_swept_bounds(b2Vec2 center, b2Vec2 displacement) const;
    std::optional<b2ShapeCastOutput> cast_box(b2Vec2 center, b2Vec2 displacement) const;

    b2DynamicTree tree_;
    std::deque<Edge> edges_;
    std::vector<const Edge*> candidates_;
    b2Vec2 half_size_;
    b2PolygonShape box_;
};

} // namespace tz::bench
