#pragma once

/// The adapter for Box2D 3.2. `terrazzo::box2d` contains it in place of `Box2dMap` if it is built against
/// that version.

#include <terrazzo/adapters/box2d_options.hpp>
#include <terrazzo/base/export.hpp>

// NOLINTBEGIN(readability-identifier-naming)
struct b2Manifold;
struct b2ShapeId;
struct b2WorldId;
// NOLINTEND(readability-identifier-naming)

namespace tz {

/// Keeps static bodies in a Box2D world equal to a map's colliders, one body for each chunk. A shape takes
/// its friction, restitution and filter from its `Surface`, and has sensor events enabled. User data is not
/// touched.
class TERRAZZO_API Box2d3Map {
public:
    /// The destructor destroys this object's bodies, unless `world` has been destroyed.
    explicit Box2d3Map(b2WorldId world, const Box2dOptions& options = {});
    Box2d3Map(const Box2d3Map&) = delete;
    Box2d3Map& operator=(const Box2d3Map&) = delete;
    ~Box2d3Map();

    /// Call before each step, never from a callback; no other function changes the world. An edit replaces
    /// only the shapes that it changes. `placement` maps map space to game space. A translation or rotation
    /// keeps the bodies; a change of scale rebuilds them. Returns false and changes nothing if the world is
    /// invalid or `placement` is singular or not finite.
    bool sync(Colliders& colliders, const Transform& placement);
    bool sync(Colliders& colliders);

    /// Call from the callback of `b2World_SetPreSolveCallback`, so that platforms block only bodies that are
    /// entirely above them. It is thread-safe.
    void pre_solve(b2ShapeId shape_a, b2ShapeId shape_b, b2Manifold& manifold) const;

    /// Returns null if `shape` is not one of this map's. The pointer is valid until the next `sync`.
    const Surface* surface_of(b2ShapeId shape) const;

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace tz
