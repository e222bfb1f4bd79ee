#include "support/collision_maps.hpp"

#include <terrazzo/adapters/box2d3.hpp>

#include <box2d/box2d.h>

namespace tz::test {
namespace {

b2WorldId create_world() {
    b2WorldDef definition = b2DefaultWorldDef();
    definition.gravity = {0, 10};
    return b2CreateWorld(&definition);
}

/// A map in a Box2D 3 world, placed so that one tile is one meter.
struct Version3World {
    Map map;
    Colliders colliders{map};
    b2WorldId world = create_world();
    Box2d3Map ground;
    Transform placement = Transform::scaling({1.0 / 16, 1.0 / 16});
    std::vector<b2ShapeId> entered_sensors;
    int exit_count = 0;

    explicit Version3World(Map source, Box2dSolids solids = Box2dSolids::Chains)
        : map(std::move(source)), ground(world, {.solids = solids}) {
        const auto pre_solve = [](b2ShapeId a, b2ShapeId b, b2Manifold* manifold, void* context) {
            static_cast<const Box2d3Map*>(context)->pre_solve(a, b, *manifold);
        };
        b2World_SetPreSolveCallback(world, pre_solve, nullptr, &ground);
    }
    ~Version3World() { b2DestroyWorld(world); }

    b2BodyId create_box(b2Pos center, b2Vec2 velocity = {0, 0}) const {
        b2BodyDef definition = b2DefaultBodyDef();
        definition.type = b2_dynamicBody;
        definition.position = center;
        definition.linearVelocity = velocity;
        b2ShapeDef shape = b2DefaultShapeDef();
        shape.material.friction = 0;
        shape.enableSensorEvents = true;
        const b2BodyId body = b2CreateBody(world, &definition);
        const b2Polygon box = b2MakeSquare(0.25F);
        b2CreatePolygonShape(body, &shape, &box);
        return body;
    }

    void run_steps(int count) {
        for (int i = 0; i < count; ++i) {
            EXPECT_TRUE(ground.sync(colliders, placement));
            b2World_Step(world, 1 / 60.0F, 4);
            const b2SensorEvents events = b2World_GetSensorEvents(world);
            for (const b2SensorBeginTouchEvent& event : std::span(events.beginEvents, events.beginCount))
                entered_sensors.push_back(event.sensorShapeId);
            exit_count += events.endCount;
        }
    }
};

TEST(Box2d3, ABoxSlidesAcrossSeamsAndChunksAtConstantVelocity) {
    for (const float direction : {1.0F, -1.0F}) {
        Version3World test(
            make_ascii_map({std::string(120, ' '), std::string(60, '#') + std::string(60, 'B')}));
        test.placement = Transform::scaling({direction, 1}) * test.placement;
        const b2BodyId box = test.create_box({direction * 2, 0.75F}, {direction * 11, 0});
        test.run_steps(600);
        EXPECT_NEAR(b2Body_GetPosition(box).x, direction * 112, 0.05);
        EXPECT_NEAR(b2Body_GetPosition(box).y, 0.75, 0.02);
    }
}

TEST(Box2d3, SyncsEditsAndThePlacementInEitherForm) {
    for (const Box2dSolids solids : {Box2dSolids::Chains, Box2dSolids::Polygons}) {
        Version3World test(make_ascii_map({"    ", "o##L", "    ", "####"}), solids);
        const b2BodyId box = test.create_box({1.5F, 0});
        test.run_steps(120);
        EXPECT_NEAR(b2Body_GetPosition(box).y, 0.75, 0.03);
        EXPECT_FALSE(b2Body_IsAwake(box));
        get_ground_layer(test.map).set({1, 1}, {});
        test.run_steps(120);
        EXPECT_NEAR(b2Body_GetPosition(box).y, 2.75, 0.03);
        test.placement.origin.y = 1;
        test.run_steps(120);
        EXPECT_NEAR(b2Body_GetPosition(box).y, 3.75, 0.03);
        EXPECT_FALSE(test.ground.sync(test.colliders, Transform::scaling({0, 1})));
    }
}

TEST(Box2d3, PlatformsBlockOnlyWhatIsAboveThem) {
    const auto get_y_after_jump = [](float speed) {
        Version3World test(make_ascii_map({"   ", "===", "   ", "###"}));
        const b2BodyId box = test.create_box({1.5F, 2.7F}, {0, -speed});
        test.run_steps(200);
        return b2Body_GetPosition(box).y;
    };
    EXPECT_NEAR(get_y_after_jump(8), 0.75, 0.03);
    EXPECT_NEAR(get_y_after_jump(6.1F), 2.75, 0.03) << "only its center rose above the platform";
}

TEST(Box2d3, AnEditKeepsTheSensorsThatItDoesNotChange) {
    Version3World test(make_ascii_map({"        ", "###     "}));
    test.map.add_layer({.properties = {{"collision", {std::string("sensor")}}, {"category", {4}}}})
        .tiles()
        ->set({1, 0}, make_ascii_cell(test.map, 'B'));
    test.create_box({1.5F, 0.75F});
    for (const int x : {3, 5, 7}) {
        test.run_steps(5);
        get_ground_layer(test.map).set({x, 1}, make_ascii_cell(test.map, '#'));
    }
    ASSERT_EQ(test.entered_sensors.size(), 1U);
    EXPECT_EQ(test.exit_count, 0);
    EXPECT_EQ(test.ground.surface_of(test.entered_sensors[0])->category, 4U);
    EXPECT_EQ(b2Shape_GetFilter(test.entered_sensors[0]).categoryBits, 4U);
}

TEST(Box2d3, AcceptsAnyShapesAtAnyScaleAndDestroysItsBodies) {
    check_with_random_seeds([](TestRandom& random) {
        Version3World test(make_empty_map(random.layout({})));
        {
            Box2d3Map ground(test.world, {random.pick(std::array{1.0, 32.0, 500.0, 1e5}),
                                          static_cast<Box2dSolids>(random.below(2))});
            for (int edit = 0; edit < 2; ++edit) {
                fill_randomly(test.map, get_ground_layer(test.map), {-3, -3 * edit, 6, 6}, " #/Lo|=s",
                              random);
                RC_ASSERT(ground.sync(test.colliders) && b2World_GetCounters(test.world).bodyCount > 0);
            }
        }
        RC_ASSERT(b2World_GetCounters(test.world).bodyCount == 0);
    });
}

} // namespace
} // namespace tz::test
