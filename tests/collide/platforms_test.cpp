/// Carrying, pushing and crushing.

#include "collide/body_support.hpp"

namespace tz::test {
namespace {

constexpr std::array<Vec2, 8> platform_velocities{
    {{3, 0}, {-40, 0}, {0, 2}, {0, 30}, {0, -2}, {0, -45}, {2.5, -1.25}, {-7, 9}}};

TEST(MovingPlatforms, CarryRidersOfEveryShapeInEveryDirection) {
    for (const CollisionType type : {CollisionType::Solid, CollisionType::Platform})
        for (const Vec2 velocity : platform_velocities) {
            Bodies bodies;
            const BodyId platform = bodies.add_kinematic(Rect{0, 100, 48, 6}, {{type}, velocity});
            const std::array riders{bodies.add_actor(Rect{0, 86, 10, 14}),
                                    bodies.add_actor(Capsule{{10, 86, 10, 14}}),
                                    bodies.add_actor(Circle{{25, 95}, 5})};
            const BodyId stacked = bodies.add_actor(Rect{0, 80, 6, 6});
            for (int frame = 1; frame <= 10; ++frame) {
                ASSERT_TRUE(bodies.update(one_second).empty());
                for (const BodyId rider : riders)
                    ASSERT_EQ(bodies.move(rider, {0, 0.25})->floor.value().collider.body, platform);
                ASSERT_TRUE(is_near(bodies.find(riders[1])->box.position(), Vec2{10, 86} + velocity * frame));
                ASSERT_TRUE(
                    is_near(bodies.move(stacked, {0, 0.25})->position, Vec2{0, 80} + velocity * frame));
            }
        }
}

/// Checks that an actor rides on a platform whose top is at y = 0, which `move_platform` moves by `velocity`
/// each frame.
void check_rider(BodyWorld& world, Vec2 velocity, const std::function<void()>& move_platform) {
    const BodyId rider = world.bodies.add_actor(Rect{5, -14, 10, 14});
    world.update();
    for (int frame = 1; frame <= 10; ++frame) {
        move_platform();
        if (frame % 2 == 0) // The order of `move` and `update` does not matter.
            world.bodies.move(rider, {0, 0.25});
        ASSERT_EQ(world.update(), "");
        const MoveResult moved = *world.bodies.move(rider, {0, 0.25});
        ASSERT_TRUE(is_near(moved.position, Vec2{5, -14} + velocity * frame));
        ASSERT_TRUE(is_near(moved.floor.value().velocity, velocity));
    }
}

TEST(MovingPlatforms, ObjectsCarryAsBodiesDo) {
    for (const char* collision_type : {"solid", "platform"})
        for (const Vec2 velocity : platform_velocities) {
            BodyWorld world({" "});
            const ObjectId object = world.add_object({0, 0, 48, 6}, collision_type);
            check_rider(world, velocity, [&] { world.move_object(object, velocity); });
        }
}

TEST(MovingPlatforms, AnEarlierMoveDoesNotCarryAnActorThatIsTeleportedOntoThem) {
    BodyWorld world({" "});
    const ObjectId lift = world.add_object({0, 0, 48, 6});
    const std::array actors{world.bodies.add_actor(Rect{200, -14, 10, 14}),
                            world.bodies.add_actor(Rect{300, -14, 10, 14})};
    world.update();
    world.move_object(lift, {4, 0});
    world.bodies.set_shape(actors[0], Rect{10, -14, 10, 14});
    world.bodies.set_position(actors[1], {30, -14});
    world.update();
    EXPECT_EQ(world.get_position(actors[0]), (Vec2{10, -14}));
    EXPECT_EQ(world.get_position(actors[1]), (Vec2{30, -14}));
}

TEST(MovingPlatforms, LayersCarryAsBodiesDo) {
    for (const Vec2 velocity : platform_velocities) {
        BodyWorld tiles({"==="});
        check_rider(tiles, velocity, [&] { tiles.map.layers[0].style.offset += velocity; });
        BodyWorld objects({" "});
        objects.add_object({0, 0, 48, 6});
        check_rider(objects, velocity, [&] { objects.map.layers[1].style.offset += velocity; });
    }
}

TEST(MovingPlatforms, AnObjectThatTwoRulesSelectCarriesOnceAndATeleportNotAtAll) {
    BodyWorld world({" "});
    const ObjectId object = world.add_object({0, 0, 480, 6});
    Colliders colliders(world.map, {{{{.name = "Objects"}}, {.solids = Solids::Objects}}});
    world.bodies.set_space(colliders);
    const BodyId rider = world.bodies.add_actor(Rect{300, -14, 10, 14});
    world.update();
    world.move_object(object, {4, 0});
    world.update();
    EXPECT_EQ(world.get_position(rider), (Vec2{304, -14}));
    world.move_object(object, {200, 0});
    world.update();
    EXPECT_EQ(world.get_position(rider), (Vec2{304, -14}));
}

TEST(MovingPlatforms, LiftAPlainBoxButLetItDropThroughOnceTheyStop) {
    BodyWorld world({" "});
    const ObjectId lift = world.add_object({0, 100, 48, 8}, "platform");
    Rect box = move_box(world.colliders, {10, 85, 10, 14}, {0, 0.5}).box;
    for (int frame = 1; frame <= 10; ++frame) {
        world.move_object(lift, {0, -2});
        world.update();
        box = move_box(world.colliders, box, {0, 0.25}).box;
        ASSERT_EQ(box.bottom(), 100 - 2 * frame);
    }
    world.update();
    box = move_box(world.colliders, box, {0, 0.25}, {.platforms = Platforms::Ignore}).box;
    EXPECT_FALSE(move_box(world.colliders, box, {0, 0.25}).floor);
}

TEST(MovingPlatforms, GiveTheirVelocityToARiderThatLeaves) {
    Bodies bodies;
    const BodyId platform = bodies.add_kinematic(Rect{0, 0, 48, 6});
    const BodyId rider = bodies.add_actor(Rect{5, -14, 10, 14});
    bodies.set_target(platform, {6, -2});
    bodies.update(std::chrono::milliseconds(500));
    EXPECT_EQ(bodies.move(rider, {0, 1})->inherited_velocity, Vec2{});
    EXPECT_EQ(bodies.move(rider, {0, -3})->inherited_velocity, (Vec2{12, -4}));
    EXPECT_EQ(bodies.move(rider, {0, -3})->inherited_velocity, Vec2{});
    bodies.update(one_second);
    EXPECT_EQ(bodies.find(platform)->box.position(), (Vec2{6, -2})) << "it stops at its target";
    EXPECT_EQ(bodies.find(platform)->velocity, Vec2{});
}

TEST(MovingPlatforms, SlideOutFromUnderARiderThatAWallStops) {
    BodyWorld world({"  #"});
    world.bodies.add_kinematic(Rect{-40, 16, 64, 6}, {.velocity = {5, 0}});
    const std::array riders{world.bodies.add_actor(Rect{0, 6, 10, 10}),
                            world.bodies.add_actor(Rect{12, 6, 10, 10})};
    for (int frame = 0; frame < 6; ++frame)
        ASSERT_EQ(world.update(), "");
    EXPECT_EQ(world.get_position(riders[0]), (Vec2{12, 6}));
    EXPECT_EQ(world.get_position(riders[1]), (Vec2{22, 6}));
}

TEST(MovingPlatforms, OneWayOnesPassThroughARiderUnderACeiling) {
    BodyWorld world({"#"});
    world.bodies.add_kinematic(Rect{0, 30, 16, 4}, {{CollisionType::Platform}, {0, -3}});
    const BodyId rider = world.bodies.add_actor(Rect{2, 20, 10, 10});
    for (int frame = 0; frame < 5; ++frame)
        ASSERT_EQ(world.update(), "");
    EXPECT_EQ(world.get_position(rider), (Vec2{2, 16}));
}

TEST(MovingPlatforms, OneWayOnesCrushAPinnedRiderOnceOnRequest) {
    BodyWorld world({"#"});
    const BodyId lift = world.bodies.add_kinematic(Rect{0, 30, 16, 4}, {{CollisionType::Platform}, {0, -3}});
    world.bodies.add_actor(Rect{2, 20, 10, 10}, {.crushers = Crushers::SolidsAndPlatforms});
    EXPECT_EQ(world.update(), ""); // The rider has 4 pixels of room.
    ASSERT_EQ(world.update(), "!");
    EXPECT_EQ(world.bodies.events()[0].other.body, lift);
    EXPECT_EQ(world.update(), "");
}

TEST(MovingPlatforms, ATeleportCancelsTheTarget) {
    Bodies bodies;
    const BodyId platform = bodies.add_kinematic(Rect{0, 0, 48, 6});
    bodies.set_target(platform, {6, -2});
    bodies.set_position(platform, {500, 0});
    bodies.update(one_second);
    EXPECT_EQ(bodies.find(platform)->box.position(), (Vec2{500, 0}));
    bodies.set_target(platform, {506, -2});
    bodies.set_shape(platform, Rect{100, 0, 8, 8});
    bodies.update(one_second);
    EXPECT_EQ(bodies.find(platform)->box.position(), (Vec2{100, 0}));
    EXPECT_EQ(bodies.find(platform)->velocity, Vec2{});
}

TEST(Pushing, MovesAChainOfActorsUpASlopeAtAnySpeed) {
    for (const int frame_count : {1, 60}) {
        BodyWorld world({"    /####", "#########"});
        world.bodies.add_kinematic(Rect{-2, -40, 2, 56}, {.velocity = {90.0 / frame_count, 0}});
        const std::array actors{world.bodies.add_actor(Rect{5, 2, 10, 14}),
                                world.bodies.add_actor(Rect{20, 2, 10, 14})};
        for (int frame = 0; frame < frame_count; ++frame)
            ASSERT_EQ(world.update(), "") << frame;
        EXPECT_TRUE(is_near(world.get_position(actors[0]), {90, -14}));
        EXPECT_TRUE(is_near(world.get_position(actors[1]), {100, -14}));
    }
}

TEST(Crushing, ReportsTheActorAndTheSolidAtAnySpeed) {
    for (const double speed : {0.5, 4.0, 300.0}) {
        BodyWorld world({"     ", "#####"});
        const BodyId crusher =
            world.bodies.add_kinematic(Rect{16, -2, 48, 4}, {.velocity = {0, speed}, .entity = Entity{9}});
        const BodyId actor = world.bodies.add_actor(Rect{35, 2, 10, 14}, {.entity = Entity{3}});
        ASSERT_EQ(world.update(), "!") << speed;
        const BodyEvent& event = world.bodies.events()[0];
        EXPECT_TRUE(event.actor == actor && event.entity == Entity{3});
        EXPECT_TRUE(event.other.body == crusher && event.other.entity == Entity{9});
        EXPECT_EQ(world.get_position(actor), (Vec2{35, 2}));
    }
}

TEST(Crushing, SparesAnActorThatIsOnlyGrazedOrRidesAnElevator) {
    BodyWorld world({"     ", "#####"});
    world.bodies.add_kinematic(Rect{16, -2, 20, 4}, {.velocity = {0, 2}});
    const BodyId grazed = world.bodies.add_actor(Rect{35, 2, 10, 14});
    for (const double y : {-200, -182})
        world.bodies.add_kinematic(Rect{0, y, 30, 4}, {.velocity = {1, -3}});
    const BodyId passenger = world.bodies.add_actor(Rect{5, -196, 10, 14});
    EXPECT_EQ(world.update(), "");
    EXPECT_EQ(world.get_position(grazed), (Vec2{36, 2}));
    EXPECT_EQ(world.get_position(passenger), (Vec2{6, -199}));
}

TEST(Crushing, ReportsBothActorsOfABlockedChain) {
    BodyWorld world({"  #", "  #", "  #"});
    world.bodies.add_kinematic(Rect{8, 0, 4, 48}, {.velocity = {2, 0}});
    for (const double x : {12, 22})
        world.bodies.add_actor(Rect{x, 20, 10, 10});
    EXPECT_EQ(world.update(), "!!");
}

ActorShape get_actor_shape(const Bodies& bodies, BodyId id) {
    const BodyState state = *bodies.find(id);
    return std::holds_alternative<Rect>(state.shape) ? ActorShape(state.box) : Capsule{state.box};
}

bool is_reported_crushed(const Bodies& bodies, BodyId actor) {
    return std::ranges::any_of(bodies.events(), [&](const BodyEvent& event) {
        return event.kind == BodyEvent::Kind::Crushed && event.actor == actor;
    });
}

/// Adds three kinematic solids that start outside `area` and cross it.
std::vector<BodyId> add_crossing_solids(Bodies& bodies, const Rect& area, TestRandom& random) {
    std::vector<BodyId> ids;
    for (int i = 0; i < 3; ++i) {
        const Vec2 direction =
            Transform::rotation(random.below(2) == 0 ? 90 * random.below(4) : random.between(0, 360)).x_axis;
        const Vec2 start = random.point_in(area.grown(-20)) - direction * 60;
        const Rect box{start.x, start.y, random.between(1, 50), random.between(1, 50)};
        const BodyShape shape = random.pick(std::array<BodyShape, 3>{
            box, Capsule{box}, PolygonShape{{start, {box.right(), box.y + 3}, {box.x + 3, box.bottom()}}}});
        ids.push_back(
            bodies.add_kinematic(shape, {.velocity = direction * random.pick(std::array{3.0, 7.0, 60.0})}));
    }
    return ids;
}

Polygon get_body_outline(const Bodies& bodies, BodyId id) {
    const BodyShape shape = bodies.find(id)->shape;
    const auto* polygon = std::get_if<PolygonShape>(&shape);
    return polygon ? polygon->points : sample_outline(get_actor_shape(bodies, id));
}

TEST(Actors, NeverEndInASolidOrTunnelWithoutACrushReport) {
    check_with_random_maps([](Map& map, TestRandom& random) {
        const Rect area = get_random_map_area(map);
        const std::vector<Polygon> static_solids = list_solids(map);
        add_fence(map, area);
        Colliders colliders(map, make_tile_and_object_options());
        Bodies bodies(colliders);
        const std::vector<BodyId> solids = add_crossing_solids(bodies, area, random);
        const MoveOptions options{static_cast<Perspective>(random.below(2))};
        std::vector<BodyId> actors;
        for (int i = 0; i < 12; ++i)
            if (const ActorShape shape = make_random_shape(random.point_in(area.grown(-16)), random);
                !cast_shape(bodies.space(), shape, {}))
                actors.push_back(bodies.add_actor(shape, {.movement = options}));
        for (int frame = 0; frame < 20; ++frame) {
            for (const BodyId actor : actors)
                bodies.move(actor, random.point_in({-4, -3, 8, 9}) * (frame % 7 == 0 ? 30 : 1));
            bodies.update(one_second);
            std::erase_if(actors, [&](BodyId actor) {
                return is_reported_crushed(bodies, actor) && bodies.remove(actor);
            });
            std::vector<Polygon> moving_solids(solids.size());
            std::ranges::transform(solids, moving_solids.begin(),
                                   [&](BodyId id) { return get_body_outline(bodies, id); });
            for (const BodyId actor : actors) {
                const ActorShape shape = get_actor_shape(bodies, actor);
                RC_ASSERT(!overlaps_any(static_solids, shape) && !overlaps_any(moving_solids, shape));
                RC_ASSERT(area.contains(get_shape_bounds(shape).center()));
            }
        }
    });
}

TEST(MovingObjects, CarryARiderInTheFirstFrame) {
    BodyWorld world({" "});
    const ObjectId lift = world.add_object({0, 10, 32, 4});
    const BodyId actor = world.bodies.add_actor(Rect{4, 0, 10, 10});
    world.move_object(lift, {2, 0});
    world.update();
    EXPECT_TRUE(is_near(world.get_position(actor), {6, 0}));
}

TEST(MovingObjects, DoNotPushAnActorThatIsPlacedAfterTheirMove) {
    BodyWorld world({" "});
    const ObjectId block = world.add_object({0, 0, 10, 10});
    const BodyId teleported = world.bodies.add_actor(Rect{0, -50, 10, 10});
    world.update();
    world.move_object(block, {100, 0});
    world.bodies.set_position(teleported, {30, 0});
    world.update();
    EXPECT_TRUE(is_near(world.get_position(teleported), {30, 0}));

    world.move_object(block, {100, 0});
    const BodyId added = world.bodies.add_actor(Rect{150, 0, 10, 10});
    world.update();
    EXPECT_TRUE(is_near(world.get_position(added), {150, 0}));
}

} // namespace
} // namespace tz::test
