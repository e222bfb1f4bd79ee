#pragma once

/// Converts collision geometry to fixtures for any version of Box2D. Lengths are in meters.

#include <terrazzo/collide/geometry.hpp>

#include <functional>

namespace tz::box2d {

enum class FixtureKind : std::uint8_t {
    Polygon,
    Chain, ///< Its first and last points are ghost vertices, and the solid is on its left in Box2D's
           ///< convention.
};

/// The points are in the body's frame.
struct FixtureDefinition {
    FixtureKind kind = FixtureKind::Polygon;
    std::vector<Vec2> points;
    Surface surface;

    friend bool operator==(const FixtureDefinition&, const FixtureDefinition&) = default;
};

enum class ChainForm : std::uint8_t { Whole, Segments };

/// Calls `visit` for each fixture of `chunk` that is neither too thin nor too large for Box2D, in a
/// reproducible order.
void for_each_fixture(const ChunkGeometry& chunk, const Transform& to_body, ChainForm chain_form,
                      const std::function<void(const FixtureDefinition&)>& visit);

/// Returns whether a body rests or lands on a platform's edge, rather than passing through it. `edge` is in
/// world space, `normal` points from the platform to the body, and `separation` is that of the deepest
/// contact point.
bool is_on_platform(Vec2 edge, Vec2 normal, double separation);

} // namespace tz::box2d
