/// The mover's results and options, and circles and capsules.

#include "collide/body_support.hpp"

#include <bit>

namespace tz::test {
namespace {

TEST(MoveResult, HasTheNewShapeAndTheWallsThatItOnlyTouches) {
    BodyWorld world({"###", "# #", "###"});
    const MoveResult moved = move_box(world.colliders, {16, 16, 16, 16}, {});
    EXPECT_EQ(moved.box, (Rect{16, 16, 16, 16}));
    EXPECT_TRUE(moved.floor && moved.ceiling && moved.left_wall && moved.right_wall);
    EXPECT_EQ(moved.get_contacts().size(), 4U);

    const MoveResult circle = move_shape(world.colliders, Circle{{20, 20}, 4}, {0, 50});
    EXPECT_EQ(std::get<Circle>(circle.shape), (Circle{{20, 28}, 4}));
    EXPECT_EQ(circle.floor->point, (Vec2{20, 32}));
    EXPECT_TRUE(circle.left_wall && !circle.right_wall && !circle.ceiling);
}

TEST(MoveResult, ListsBothObjectsThatABoxStandsOn) {
    BodyWorld world({" "});
    const std::array ids{world.add_object({0, 10, 10, 5}), world.add_object({10, 10, 10, 5})};
    std::vector<ObjectId> touched;
    for (const Contact& contact : move_box(world.colliders, {6, 0, 8, 8}, {0, 5}).get_contacts())
        touched.push_back(contact.collider.object_id);
    EXPECT_TRUE(std::ranges::is_permutation(touched, ids));
}

TEST(CornerCorrection, ShiftsAJumpPastTheEdgeOfACeiling) {
    BodyWorld world({"#  ", "   "});
    const MoveOptions options{.corner_correction = 3};
    EXPECT_EQ(move_box(world.colliders, {13, 20, 8, 8}, {0, -10}, options).position, (Vec2{16, 10}));
    EXPECT_EQ(move_box(world.colliders, {12.5, 20, 8, 8}, {0, -10}, options).position, (Vec2{12.5, 16}));
    EXPECT_EQ(move_box(world.colliders, {13, 20, 8, 8}, {0, -10}).position, (Vec2{13, 16}));
    EXPECT_EQ(move_box(world.colliders, {13, -20, 8, 8}, {0, 30}, options).position, (Vec2{13, -8}))
        << "a landing is not corrected";
}

TEST(CornerCorrection, ShiftsIntoADoorwayButNotAtASeam) {
    BodyWorld world({" #", "  ", " #", " L"});
    const MoveOptions options{.perspective = Perspective::TopDown, .corner_correction = 4};
    EXPECT_EQ(move_box(world.colliders, {0, 13, 8, 8}, {20, 0}, options).position, (Vec2{20, 16}));
    EXPECT_EQ(move_box(world.colliders, {0, 26, 8, 8}, {20, 0}, options).position, (Vec2{20, 24}));
    EXPECT_EQ(move_box(world.colliders, {0, 46, 8, 8}, {20, 0}, options).position, (Vec2{8, 46}));
}

TEST(OneWaySlope, BlocksAShapeThatCrossesItWhileRising) {
    BodyWorld world({" "});
    Object ramp = make_polygon_shape({{0, 100}, {100, 0}}, Shape::Polyline);
    ramp.properties = make_string_property("collision", "platform");
    world.map.add_object(*world.map.layers.back().objects(), ramp);
    EXPECT_TRUE(is_near(move_box(world.colliders, {20, 60, 10, 10}, {8, -2}).position, {28, 52}));
    EXPECT_TRUE(is_near(cast_ray(world.colliders, {0, 60}, {80, -20})->point, Vec2{160, 140} / 3));
    EXPECT_EQ(move_box(world.colliders, {60, 60, 10, 10}, {-50, -40}).position, (Vec2{10, 20}))
        << "from below";
}

TEST(Embedded, AShapeIgnoresOnlyTheSolidThatItIsIn) {
    BodyWorld world({" "});
    world.add_object({0, 0, 160, 64});
    world.add_object({0, 80, 160, 64});
    world.add_object({64, 64, 32, 16});
    const MoveResult up = move_box(world.colliders, {75, 68, 10, 6}, {0, -50}, {Perspective::TopDown});
    EXPECT_TRUE(up.buried && up.ceiling);
    EXPECT_EQ(up.position, (Vec2{75, 64}));
    EXPECT_EQ(move_box(world.colliders, up.box, {40, 0}, {Perspective::TopDown}).position, (Vec2{115, 64}));
}

TEST(Embedded, AShapeIsNotPushedOutThroughAThinWall) {
    BodyWorld world({" "});
    world.add_object({0, -50, 100, 100});
    world.add_object({-1.5, -50, 1, 100});
    EXPECT_EQ(move_box(world.colliders, {0, 0, 2, 10}, {}).position, (Vec2{0, 0}));
}

TEST(Embedded, AShapeLeavesABlockOfCellsAcrossAChunkBorder) {
    BodyWorld world(std::vector<std::string>(5, std::string(40, '#')));
    Rect box{480, 36, 8, 8};
    for (int frame = 0; frame < 60; ++frame)
        box = move_box(world.colliders, box, {3, 0}, {Perspective::TopDown}).box;
    EXPECT_GE(box.x, 640);
}

TEST(BlockedAreas, StopShapesAndSuspendThoseInside) {
    struct OneArea : BlockedAreas {
        void query(const Rect&, std::vector<Rect>& rectangles) const override {
            rectangles.push_back({5000, -50, 100, 100});
        }
    } const area;
    BodyWorld world({" "});
    const CollisionSpace space = CollisionSpace(world.colliders).with_blocked_areas(&area);
    EXPECT_EQ(move_box(space, {0, 0, 8, 8}, {1e6, 0}, {.categories = 4}).position, (Vec2{4992, 0}));
    EXPECT_EQ(cast_ray(space, {0, 0}, {1e4, 0})->collider.layer, nullptr);
    const MoveResult inside = move_box(space, {4995, 0, 8, 8}, {-9, 9});
    EXPECT_EQ(inside.position, (Vec2{4995, 0}));
    EXPECT_TRUE(inside.suspended && inside.floor && !inside.floor->collider.tile());
    EXPECT_TRUE(overlaps(space, Vec2{5010, 0}).empty());
}

TEST(RoundShapes, HitCornersAndSlopesAtTheExactDistance) {
    BodyWorld world({"#  /"});
    const Hit corner = *cast_shape(world.colliders, Circle{{19, -20}, 5}, {0, 32});
    EXPECT_NEAR(corner.fraction, 0.5, 1e-8);
    EXPECT_TRUE(is_near(corner.normal, {0.6, -0.8}));
    EXPECT_TRUE(is_near(corner.point, {16, 0}));
    const Hit slope = *cast_shape(world.colliders, Capsule{{52, -40, 4, 20}}, {0, 100});
    EXPECT_NEAR(slope.fraction * 100, 32 - 2 * std::sqrt(2.0), 1e-6);
    EXPECT_FALSE(cast_shape(world.colliders, Circle{{21, -20}, 5}, {0, 60})) << "a tangent pass";
    EXPECT_TRUE(overlaps(world.colliders, Capsule{{14.1, -29, 10, 30}}).empty());
    EXPECT_EQ(overlaps(world.colliders, Capsule{{13.9, -29, 10, 30}}).size(), 1U);
}

TEST(RoundShapes, WalkOverSeamsSlopesAndStepsAtFullSpeed) {
    BodyWorld world({"      /#\\       ", "  ab#####\\/\\    ", "################"});
    const std::vector<Polygon> solids = list_solids(world.map);
    for (const double speed : {0.3, 2.0, 13.0})
        for (ActorShape shape : {ActorShape(Capsule{{0, 18, 8, 14}}), ActorShape(Circle{{5, 27}, 5})})
            for (const double dx : {speed, -speed})
                for (int frame = 0; frame < 240 / speed - 1; ++frame) {
                    const MoveResult moved = move_shape(world.colliders, shape, {dx, 0.05});
                    ASSERT_NEAR(moved.position.x, get_shape_bounds(shape).x + dx, 1e-6) << speed;
                    ASSERT_TRUE(moved.floor) << speed << " at " << moved.position.x;
                    ASSERT_FALSE(overlaps_any(solids, shape = moved.shape));
                }
    BodyWorld step({" _  ", "####"});
    EXPECT_TRUE(is_near(
        move_shape(step.colliders, Circle{{5, 11}, 5}, {19, 0.1}, {.step_height = 4}).position, {19, 2}));
    EXPECT_TRUE(move_shape(step.colliders, Circle{{5, 11}, 5}, {19, 0.1}).right_wall);
}

TEST(RoundShapes, DropThroughARowOfPlatformsWhileWalking) {
    BodyWorld world({"===="});
    ActorShape shape =
        move_shape(world.colliders, Capsule{{6, -14, 8, 14}}, {0, 0.2}, {.platforms = Platforms::Ignore})
            .shape;
    for (int frame = 0; frame < 20; ++frame)
        shape = move_shape(world.colliders, shape, {2, 0.1}).shape;
    EXPECT_TRUE(is_near(get_shape_bounds(shape).position(), {46, -11.8}));
}

TEST(RoundShapes, NeverEndInASolidAndAreBlockedOnlyByOne) {
    check_with_random_maps([](const Map& map, TestRandom& random) {
        const std::vector<Polygon> solids = list_solids(map);
        Colliders colliders(map, make_tile_and_object_options());
        for (int run = 0; run < 4; ++run) {
            ActorShape shape = make_random_shape(random.point_in(get_random_map_area(map)), random);
            const MoveOptions options{.perspective = static_cast<Perspective>(random.below(2)),
                                      .step_height = 3.0 * random.below(2),
                                      .corner_correction = 3.0 * random.below(2)};
            for (int frame = cast_shape(colliders, shape, {}) ? 0 : 20; frame > 0; --frame) {
                const Vec2 displacement =
                    random.point_in(Rect{}.grown(random.pick(std::array{2.0, 9.0, 40.0})));
                if (const auto hit =
                        cast_shape(colliders, shape, displacement, {.platforms = Platforms::Ignore}))
                    RC_ASSERT(is_in_solid(solids, Rect{-1e-3, -1.3e-3, 2e-3, 2.9e-3}.moved(hit->point)));
                const MoveResult moved = move_shape(colliders, shape, displacement, options);
                shape = moved.shape;
                RC_ASSERT(!moved.buried && !overlaps_any(solids, shape));
            }
        }
    });
}

/// Replays and lockstep games need the same bits from every compiler and processor. The expected hash is a
/// regression value: it shows that results are reproducible, and the other tests show that they are correct.
TEST(Mover, ResultsAreBitIdenticalOnEveryPlatform) {
    const Map map = make_ascii_map({"##########", "#   L  = #", "# =   s  #", "#ab#\\_/L\\#", "##########"});
    Colliders colliders(map);
    TestRandom random(7);
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const Perspective perspective : {Perspective::Side, Perspective::TopDown})
        for (ActorShape shape : {ActorShape(Rect{20, 18, 7, 9}), ActorShape(Capsule{{20, 18, 6, 11}})})
            for (int frame = 0; frame < 2000; ++frame) {
                const Vec2 displacement = to_vec2(random.cell_in({-70, -60, 140, 140})) / 7;
                const MoveResult moved = move_shape(colliders, shape, displacement, {perspective});
                shape = moved.shape;
                for (const double value : {moved.position.x, moved.position.y, moved.floor ? 1.0 : 0.0})
                    hash = (std::rotl(hash, 17) ^ std::bit_cast<std::uint64_t>(value)) * 0x100000001B3;
            }
    EXPECT_EQ(hash, 5992551601639912899U);
}

} // namespace
} // namespace tz::test
