#pragma once

#include <terrazzo/collide/colliders.hpp>

namespace tz {

enum class Box2dSolids : std::uint8_t {
    Chains,   ///< Hollow outlines, which cause no ghost collisions.
    Polygons, ///< Filled, so that a body that starts inside is pushed out. A box may catch on a seam.
};

struct Box2dOptions {
    /// Divides all coordinates, after the placement. If it is unset, a placement passed to `sync` maps
    /// directly to Box2D's meters, and without a placement 32 pixels are one meter.
    std::optional<double> pixels_per_metre;
    /// Platforms and polylines are always chains, and sensors are always polygons.
    Box2dSolids solids = Box2dSolids::Chains;
};

} // namespace tz
