#include <terrazzo/adapters/box2d3.hpp>

#include "map_sync.hpp"

#include <box2d/box2d.h>

namespace tz {
namespace box2d {
namespace {

class Version3Engine {
public:
    using Body = b2BodyId;
    using Fixture = std::uint64_t; ///< A stored `b2ShapeId`; 0 if Box2D has rejected the shape.
    /// A `b2ChainDef` cannot enable pre-solve events, and separate segments let an edit keep more contacts.
    static constexpr ChainForm chain_form = ChainForm::Segments;

    explicit Version3Engine(b2WorldId world) : world_(world) {}

    static std::uint64_t get_key(Fixture fixture) { return fixture; }
    bool is_writable() const { return b2World_IsValid(world_); }

    Body create_body(Vec2 position, double radians) const {
        b2BodyDef definition = b2DefaultBodyDef();
        definition.position = to_position(position);
        definition.rotation = to_rotation(radians);
        return b2CreateBody(world_, &definition);
    }
    void destroy_body(Body body) const {
        if (is_writable())
            b2DestroyBody(body);
    }
    static void move_body(Body body, Vec2 position, double radians) {
        b2Body_WakeTouching(body);
        b2Body_SetTransform(body, to_position(position), to_rotation(radians));
    }

    static Fixture create_fixture(Body body, const FixtureDefinition& fixture) {
        const Surface& surface = fixture.surface;
        b2ShapeDef definition = b2DefaultShapeDef();
        definition.isSensor = surface.type == CollisionType::Sensor;
        definition.enableSensorEvents = true;
        definition.enablePreSolveEvents = surface.type == CollisionType::Platform;
        definition.material.friction = static_cast<float>(surface.friction);
        definition.material.restitution = static_cast<float>(surface.restitution);
        definition.filter.categoryBits = surface.category;
        definition.filter.maskBits =
            surface.collides_with == all_categories ? UINT64_MAX : surface.collides_with;

        std::array<b2Vec2, B2_MAX_POLYGON_VERTICES> vertices{};
        std::ranges::transform(fixture.points, vertices.begin(), to_engine_vector<b2Vec2>);
        if (fixture.kind == FixtureKind::Chain) {
            const b2ChainSegment segment{vertices[0], {vertices[1], vertices[2]}, vertices[3]};
            return b2StoreShapeId(b2CreateChainSegmentShape(body, &definition, &segment));
        }
        const b2Hull hull = b2ComputeHull(vertices.data(), static_cast<int>(fixture.points.size()));
        if (hull.count == 0 || !b2ValidateHull(&hull))
            return 0;
        const b2Polygon polygon = b2MakePolygon(&hull, 0);
        return b2StoreShapeId(b2CreatePolygonShape(body, &definition, &polygon));
    }
    static void destroy_fixture(Fixture fixture) {
        if (fixture != 0)
            b2DestroyShape(b2LoadShapeId(fixture), false);
    }

private:
    static b2Pos to_position(Vec2 position) {
        using Coordinate = decltype(b2Pos::x); // Box2D can be built with either precision.
        return {static_cast<Coordinate>(position.x), static_cast<Coordinate>(position.y)};
    }
    /// `b2MakeRot` approximates, which would open gaps between the bodies of adjacent chunks.
    static b2Rot to_rotation(double radians) {
        return {static_cast<float>(std::cos(radians)), static_cast<float>(std::sin(radians))};
    }

    b2WorldId world_;
};

} // namespace
} // namespace box2d

class Box2d3Map::State : public box2d::MapSync<box2d::Version3Engine> {
public:
    using MapSync::MapSync;
};

Box2d3Map::Box2d3Map(b2WorldId world, const Box2dOptions& options)
    : state_(std::make_unique<State>(box2d::Version3Engine(world), options)) {}

Box2d3Map::~Box2d3Map() {
    state_->destroy_bodies();
}

bool Box2d3Map::sync(Colliders& colliders, const Transform& placement) {
    return state_->sync(colliders, placement);
}

bool Box2d3Map::sync(Colliders& colliders) {
    return state_->sync(colliders, std::nullopt);
}

void Box2d3Map::pre_solve(b2ShapeId shape_a, b2ShapeId shape_b, b2Manifold& manifold) const {
    const bool is_first = state_->is_platform(b2StoreShapeId(shape_a));
    if (manifold.pointCount == 0 || (!is_first && !state_->is_platform(b2StoreShapeId(shape_b))))
        return;
    const b2ShapeId platform = is_first ? shape_a : shape_b;
    const b2Segment segment = b2Shape_GetChainSegment(platform).segment;
    const b2Vec2 edge = b2Body_GetWorldVector(b2Shape_GetBody(platform), segment.point2 - segment.point1);
    const float separation =
        std::min(manifold.points[0].separation, manifold.points[manifold.pointCount - 1].separation);
    if (!box2d::is_on_platform(box2d::from_engine_vector(edge),
                               box2d::from_engine_vector(manifold.normal) * (is_first ? 1 : -1), separation))
        manifold.pointCount = 0;
}

const Surface* Box2d3Map::surface_of(b2ShapeId shape) const {
    return B2_IS_NULL(shape) ? nullptr : state_->find_surface(b2StoreShapeId(shape));
}

} // namespace tz
