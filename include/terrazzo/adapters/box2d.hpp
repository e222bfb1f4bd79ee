#pragma once

/// The adapter for Box2D 2.4. For Box2D 3.2, include `box2d3.hpp`.

#include <terrazzo/adapters/box2d_options.hpp>
#include <terrazzo/base/export.hpp>
#include <terrazzo/collide/geometry.hpp>

// NOLINTBEGIN(readability-identifier-naming)
class b2Body;
class b2Contact;
class b2Fixture;
class b2World;
// NOLINTEND(readability-identifier-naming)

namespace tz {

/// Keeps static bodies in a Box2D world equal to a map's colliders, one body for each chunk. A fixture takes
/// its friction, restitution and the low 16 bits of its filter from its `Surface`. User data is not touched.
class TERRAZZO_API Box2dMap {
public:
    /// `world` must outlive this object, whose destructor destroys its bodies.
    explicit Box2dMap(b2World& world, const Box2dOptions& options = {});
    Box2dMap(const Box2dMap&) = delete;
    Box2dMap& operator=(const Box2dMap&) = delete;
    ~Box2dMap();

    /// Call before each step; no other function changes the world. An edit replaces only the fixtures that it
    /// changes. `placement` maps map space to game space. A translation or rotation keeps the bodies; a
    /// change of scale rebuilds them. Returns false and changes nothing during a step, or if `placement` is
    /// singular or not finite.
    bool sync(Colliders& colliders, const Transform& placement);
    bool sync(Colliders& colliders);

    /// Call from `b2ContactListener::PreSolve`, so that platforms block only bodies that are entirely above
    /// them. Without it they lift any body whose center is above them.
    void pre_solve(b2Contact& contact) const;

    /// Returns null if `fixture` is not one of this map's. The pointer is valid until the next `sync`.
    const Surface* surface_of(const b2Fixture& fixture) const;

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace tz
