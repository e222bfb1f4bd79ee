#include <terrazzo/adapters/box2d.hpp>

#include "map_sync.hpp"

#include <box2d/box2d.h>

namespace tz {
namespace box2d {
namespace {

class Version2Engine {
public:
    using Body = b2Body*;
    using Fixture = const b2Fixture*;
    static constexpr ChainForm chain_form = ChainForm::Whole;

    explicit Version2Engine(b2World& world) : world_(&world) {}

    static std::uint64_t get_key(Fixture fixture) { return reinterpret_cast<std::uintptr_t>(fixture); }
    bool is_writable() const { return !world_->IsLocked(); }

    Body create_body(Vec2 position, double radians) {
        b2BodyDef definition;
        definition.position = to_engine_vector<b2Vec2>(position);
        definition.angle = static_cast<float>(radians);
        return world_->CreateBody(&definition);
    }
    void destroy_body(Body body) { world_->DestroyBody(body); }
    static void move_body(Body body, Vec2 position, double radians) {
        if (body->GetPosition() == to_engine_vector<b2Vec2>(position) &&
            body->GetAngle() == static_cast<float>(radians))
            return;
        body->SetTransform(to_engine_vector<b2Vec2>(position), static_cast<float>(radians));
        for (const b2ContactEdge* edge = body->GetContactList(); edge; edge = edge->next)
            edge->other->SetAwake(true);
    }

    Fixture create_fixture(Body body, const FixtureDefinition& fixture) {
        vertices_.resize(fixture.points.size());
        std::ranges::transform(fixture.points, vertices_.begin(), to_engine_vector<b2Vec2>);
        const auto vertex_count = static_cast<int32>(vertices_.size());
        b2ChainShape chain;
        b2PolygonShape polygon;
        b2FixtureDef definition;
        if (fixture.kind == FixtureKind::Chain) {
            chain.CreateChain(&vertices_[1], vertex_count - 2, vertices_.front(), vertices_.back());
            definition.shape = &chain;
        } else {
            polygon.Set(vertices_.data(), vertex_count);
            definition.shape = &polygon;
        }
        definition.isSensor = fixture.surface.type == CollisionType::Sensor;
        definition.friction = static_cast<float>(fixture.surface.friction);
        definition.restitution = static_cast<float>(fixture.surface.restitution);
        definition.filter.categoryBits = static_cast<uint16>(fixture.surface.category);
        definition.filter.maskBits = static_cast<uint16>(fixture.surface.collides_with);
        return body->CreateFixture(&definition);
    }
    static void destroy_fixture(Fixture fixture) {
        auto* owned = const_cast<b2Fixture*>(fixture); // The handle is const only to serve as a lookup key.
        owned->GetBody()->DestroyFixture(owned);
    }

private:
    b2World* world_;
    std::vector<b2Vec2> vertices_;
};

} // namespace
} // namespace box2d

class Box2dMap::State : public box2d::MapSync<box2d::Version2Engine> {
public:
    using MapSync::MapSync;
};

Box2dMap::Box2dMap(b2World& world, const Box2dOptions& options)
    : state_(std::make_unique<State>(box2d::Version2Engine(world), options)) {}

Box2dMap::~Box2dMap() {
    state_->destroy_bodies();
}

bool Box2dMap::sync(Colliders& colliders, const Transform& placement) {
    return state_->sync(colliders, placement);
}

bool Box2dMap::sync(Colliders& colliders) {
    return state_->sync(colliders, std::nullopt);
}

void Box2dMap::pre_solve(b2Contact& contact) const {
    // A chain is always the first fixture of a contact.
    const b2Fixture& platform = *contact.GetFixtureA();
    if (!state_->is_platform(&platform))
        return;
    b2EdgeShape edge;
    static_cast<const b2ChainShape*>(platform.GetShape())->GetChildEdge(&edge, contact.GetChildIndexA());
    b2WorldManifold manifold;
    contact.GetWorldManifold(&manifold);
    const float separation = *std::ranges::min_element(
        manifold.separations, manifold.separations + contact.GetManifold()->pointCount);
    if (!box2d::is_on_platform(
            box2d::from_engine_vector(platform.GetBody()->GetWorldVector(edge.m_vertex2 - edge.m_vertex1)),
            box2d::from_engine_vector(manifold.normal), separation))
        contact.SetEnabled(false);
}

const Surface* Box2dMap::surface_of(const b2Fixture& fixture) const {
    return state_->find_surface(&fixture);
}

} // namespace tz
