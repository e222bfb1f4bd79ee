#include "support/collision_maps.hpp"

#include <terrazzo/adapters/box2d.hpp>

#include <box2d/box2d.h>

namespace tz::test {
namespace {

/// A map in a world where one tile is one meter.
struct PhysicsFixture : b2ContactListener {
    Map map;
    Colliders colliders{map};
    b2World world{{0, 10}};
    Box2dMap bodies;
    Transform placement;
    int sensor_contact_count = 0;

    explicit PhysicsFixture(Map source, Box2dSolids solids = Box2dSolids::Chains)
        : map(std::move(source)), bodies(world, {16, solids}) {
        world.SetContactListener(this);
    }

    void PreSolve(b2Contact* contact, const b2Manifold*) override { // NOLINT: Box2D's name
        bodies.pre_solve(*contact);
    }
    void BeginContact(b2Contact* contact) override { // NOLINT: Box2D's name
        sensor_contact_count +=
            contact->GetFixtureA()->IsSensor() || contact->GetFixtureB()->IsSensor() ? 1 : 0;
        EXPECT_FALSE(bodies.sync(colliders, placement)) << "not during a step";
    }

    b2Body& add_box(b2Vec2 center, b2Vec2 velocity = {0, 0}) {
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.position = center;
        definition.linearVelocity = velocity;
        b2PolygonShape shape;
        shape.SetAsBox(0.25F, 0.25F);
        b2Body& body = *world.CreateBody(&definition);
        body.CreateFixture(&shape, 1)->SetFriction(0);
        return body;
    }

    void step(int count) {
        for (int i = 0; i < count; ++i) {
            EXPECT_TRUE(bodies.sync(colliders, placement));
            world.Step(1 / 60.0F, 8, 3);
        }
    }
};

/// The greatest change of velocity in one step, as a box slides at 11 m/s over 1,000 tiles with a flat top.
float measure_max_velocity_change(Box2dSolids solids, float direction) {
    Map map = make_empty_map({{1040, 2}, {16, 16}});
    for (int x = 0; x < 1040; ++x)
        get_ground_layer(map).set({x, 1}, make_ascii_cell(map, "#_/"[x % 3], Flips::Vertical));
    PhysicsFixture test(std::move(map), solids);
    test.placement = Transform::scaling({direction, 1});
    b2Body& box = test.add_box({direction * 2, 0.735F}); // Where Box2D lets a box settle.
    test.step(20);
    box.SetLinearVelocity({direction * 11, 0});
    float max_change = 0;
    for (int frame = 0; frame < 5500; ++frame) {
        const b2Vec2 velocity = box.GetLinearVelocity();
        test.step(1);
        max_change = std::max(max_change, (box.GetLinearVelocity() - velocity).Length());
    }
    return max_change;
}

TEST(Box2d, ABoxSlidesOverAThousandTilesAtConstantVelocity) {
    // Floats a kilometer from the origin are noisy, but one step without the floor would already make 0.17.
    EXPECT_LT(measure_max_velocity_change(Box2dSolids::Chains, 1), 0.02);
    EXPECT_LT(measure_max_velocity_change(Box2dSolids::Chains, -1), 0.02);
    EXPECT_GT(measure_max_velocity_change(Box2dSolids::Polygons, 1), 1) << "separate polygons do catch it";
}

TEST(Box2d, SyncsEditsInEitherForm) {
    for (const Box2dSolids solids : {Box2dSolids::Chains, Box2dSolids::Polygons}) {
        PhysicsFixture test(make_ascii_map({"    ", "o##L", "    ", "####"}), solids);
        const b2Body& box = test.add_box({1.5F, 0});
        test.step(120);
        EXPECT_NEAR(box.GetPosition().y, 0.75, 0.03);
        EXPECT_FALSE(box.IsAwake());
        get_ground_layer(test.map).set({1, 1}, {});
        test.step(120);
        EXPECT_NEAR(box.GetPosition().y, 2.75, 0.03);
    }
}

TEST(Box2d, PlatformsBlockOnlyWhatIsAboveThem) {
    const auto get_y_after_jump = [](float speed) {
        PhysicsFixture test(make_ascii_map({"   ", "===", "   ", "###"}));
        const b2Body& box = test.add_box({1.5F, 2.7F}, {0, -speed});
        test.step(200);
        return box.GetPosition().y;
    };
    EXPECT_NEAR(get_y_after_jump(8), 0.75, 0.03);
    EXPECT_NEAR(get_y_after_jump(6.1F), 2.75, 0.03) << "only its center rose above the platform";
}

TEST(Box2d, PolylinesBlockFromBothSides) {
    PhysicsFixture test(make_ascii_map({" | ", "###"}));
    const b2Body& left = test.add_box({0.5F, 0.73F}, {3, 0});
    const b2Body& right = test.add_box({2.5F, 0.73F}, {-3, 0});
    test.step(40);
    EXPECT_NEAR(left.GetPosition().x, 1.25, 0.05);
    EXPECT_NEAR(right.GetPosition().x, 1.75, 0.05);
}

TEST(Box2d, TakesFixturesFromProperties) {
    PhysicsFixture test(make_ascii_map({"B"}));
    test.map.layers[0].properties = {{"collision", {std::string("sensor")}},
                                     {"friction", {0.75}},
                                     {"restitution", {0.5}},
                                     {"category", {4}},
                                     {"collides_with", {3}}};
    test.step(1);
    const b2Fixture& fixture = *test.world.GetBodyList()->GetFixtureList();
    EXPECT_TRUE(fixture.IsSensor() && fixture.TestPoint({0.5F, 0.5F}));
    EXPECT_EQ(fixture.GetFriction(), 0.75F);
    EXPECT_EQ(fixture.GetRestitution(), 0.5F);
    EXPECT_EQ(fixture.GetFilterData().categoryBits, 4);
    EXPECT_EQ(fixture.GetFilterData().maskBits, 3);
    EXPECT_EQ(test.bodies.surface_of(fixture)->category, 4U);
    const b2Body& box = test.add_box({0.5F, -1});
    test.step(60);
    EXPECT_EQ(test.sensor_contact_count, 1);
    EXPECT_EQ(test.bodies.surface_of(*box.GetFixtureList()), nullptr);
}

TEST(Box2d, AnEditKeepsTheFixturesThatItDoesNotChange) {
    PhysicsFixture test(make_ascii_map({"        ", "###     "}));
    TileLayer& sensors =
        *test.map.add_layer({.properties = make_string_property("collision", "sensor")}).tiles();
    sensors.set({1, 0}, make_ascii_cell(test.map, 'B'));
    test.add_box({1.5F, 0.735F});
    for (const int x : {3, 5, 7}) {
        test.step(5);
        get_ground_layer(test.map).set({x, 1}, make_ascii_cell(test.map, '#'));
        sensors.set({x, 0}, make_ascii_cell(test.map, 'B'));
    }
    test.step(5);
    EXPECT_EQ(test.sensor_contact_count, 1);
}

TEST(Box2d, TakesItsUnitsFromThePlacementByDefault) {
    const Map map = make_ascii_map({"    #"});
    Colliders colliders(map);
    b2World world({0, 0});
    Box2dMap ground(world, {.solids = Box2dSolids::Polygons});
    ground.sync(colliders, Transform::scaling({0.25, -0.25}));
    EXPECT_TRUE(world.GetBodyList()->GetFixtureList()->TestPoint({18, -2}));
    ground.sync(colliders);
    EXPECT_TRUE(world.GetBodyList()->GetFixtureList()->TestPoint({2.25F, 0.25F}))
        << "32 pixels are one meter";
}

TEST(Box2d, SyncsThePlacement) {
    PhysicsFixture test(make_ascii_map({" #"}), Box2dSolids::Polygons);
    const auto is_solid_at = [&](float x, float y) {
        return test.world.GetBodyList()->GetFixtureList()->TestPoint({x, y});
    };
    test.step(1);
    test.world.GetBodyList()->GetUserData().pointer = 7;
    test.placement = Transform::rotation(90).moved({160, 0});
    test.step(1);
    EXPECT_TRUE(is_solid_at(9.5F, 1.5F));
    EXPECT_EQ(test.world.GetBodyList()->GetUserData().pointer, 7U) << "the same body";
    test.placement = Transform::scaling({3, -2});
    test.step(1);
    EXPECT_TRUE(is_solid_at(5.9F, -1.9F) && !is_solid_at(2.9F, -1));
    EXPECT_EQ(test.world.GetBodyCount(), 1);
    EXPECT_FALSE(test.bodies.sync(test.colliders, Transform::scaling({0, 1})));
}

TEST(Box2d, AcceptsAnyShapesAtAnyScaleAndCleansUp) {
    check_with_random_seeds([](TestRandom& random) {
        Map map = make_empty_map(random.layout({}));
        fill_randomly(map, get_ground_layer(map), {-3, -3, 6, 6}, " #/Lo|=s", random);
        Colliders colliders(map);
        b2World world({0, 0});
        {
            Box2dMap bodies(world, {random.pick(std::array{1.0, 32.0, 500.0, 1e5}),
                                    static_cast<Box2dSolids>(random.below(2))});
            RC_ASSERT(bodies.sync(colliders) && world.GetBodyCount() > 0);
        }
        RC_ASSERT(world.GetBodyCount() == 0);
    });
}

} // namespace
} // namespace tz::test
