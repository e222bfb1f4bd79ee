#include "collide/reference.hpp"

namespace tz::test {
namespace {

TEST(Mover, EndsFlushOnEverySideAtAnySpeed) {
    const Map map = make_ascii_map({"#####", "#   #", "#   #", "#####"});
    Colliders colliders(map);
    const Rect box{30.3, 25.7, 10, 12};
    for (const double speed : {50.0, 1e4, 1e12}) {
        const MoveResult right = move_box(colliders, box, {speed, 0});
        EXPECT_EQ(right.position, (Vec2{54, 25.7}));
        ASSERT_TRUE(right.right_wall);
        EXPECT_EQ(right.right_wall->normal, (Vec2{-1, 0}));
        EXPECT_EQ(right.right_wall->collider.cell, (Point{4, 1}));
        EXPECT_EQ(right.right_wall->collider.tile().id, TileId{'#'});
        EXPECT_FALSE(right.floor || right.ceiling || right.left_wall);

        const MoveResult corner = move_box(colliders, box, {-speed, -speed});
        EXPECT_EQ(corner.position, (Vec2{16, 16}));
        EXPECT_TRUE(corner.left_wall && corner.ceiling);
        EXPECT_EQ(move_box(colliders, box, {0, speed}).position, (Vec2{30.3, 36}));
    }
}

TEST(Mover, RestsAndWalksOverSeamsUnderAnyGravity) {
    Map map = make_empty_map({{100, 2}, {16, 16}});
    for (int x = 0; x < 100; ++x)
        get_ground_layer(map).set({x, 1}, make_ascii_cell(map, '_', Flips::Vertical));
    Colliders colliders(map);
    for (const double gravity : {0.0, 1e-9, 0.01, 3.0}) {
        Rect box{0, 6, 8, 10};
        for (int frame = 1; frame < 700; ++frame) {
            const MoveResult moved = move_box(colliders, box, {2, gravity}, {.step_height = 0});
            ASSERT_EQ(moved.position, (Vec2{2.0 * frame, 6}));
            ASSERT_TRUE(moved.floor && !moved.right_wall);
            box.x = moved.position.x;
        }
    }
}

TEST(Mover, SlidesDownAWallWithoutHittingItsSeams) {
    const Map map = make_ascii_map({" b", " /", " L", " L", " L", " L"});
    Colliders colliders(map);
    for (Rect box{6, 32, 10, 8}; box.y < 80; box.y += 2) {
        const MoveResult moved = move_box(colliders, box, {3, 2});
        ASSERT_EQ(moved.position, (Vec2{6, box.y + 2}));
        ASSERT_TRUE(moved.right_wall && !moved.floor);
    }
}

TEST(Mover, PlatformsBlockOnlyFromAbove) {
    const Map map = make_ascii_map({"   ", " P ", " P ", "   "});
    Colliders colliders(map);
    EXPECT_EQ(move_box(colliders, {18, 0, 8, 8}, {0, 500}).position.y, 8);
    EXPECT_EQ(move_box(colliders, {18, 8.5, 8, 8}, {0, 500}).position.y, 24) << "each row is a platform";
    EXPECT_EQ(move_box(colliders, {18, 50, 8, 8}, {0, -60}).position.y, -10);
    EXPECT_EQ(move_box(colliders, {0, 12, 8, 8}, {40, 1}).position, (Vec2{40, 13}));

    const MoveResult dropped = move_box(colliders, {18, 8, 8, 8}, {0, 0.1}, {.platforms = Platforms::Ignore});
    EXPECT_FALSE(dropped.floor);
    EXPECT_EQ(move_box(colliders, {18, dropped.position.y, 8, 8}, {0, 50}).position.y, 24);
}

TEST(Mover, FollowsSlopesInBothDirectionsAtFullSpeed) {
    const Map map = make_ascii_map({"      /#\\       ", "  ab#####\\/\\    ", "################"});
    Colliders colliders(map);
    const std::vector<Polygon> solids = list_solids(map);
    for (const double speed : {0.3, 1.0, 4.0, 13.0, 60.0}) {
        Rect box{0, 20, 10, 12};
        for (const double dx : {speed, -speed})
            for (int frame = 0; frame < 240 / speed - 1; ++frame) {
                const MoveResult moved = move_box(colliders, box, {dx, 0.05}, {.step_height = 0});
                ASSERT_NEAR(moved.position.x, box.x + dx, 1e-9) << speed;
                box = {moved.position.x, moved.position.y, 10, 12};
                ASSERT_TRUE(moved.floor && !moved.left_wall && !moved.right_wall) << speed << " at " << box.x;
                ASSERT_FALSE(is_in_solid(solids, box));
                ASSERT_TRUE(is_in_solid(solids, box.moved({0, 0.001})));
            }
    }
}

TEST(Mover, StandsStillOnASlopeButSlidesOffASteepOne) {
    const Map map = make_ascii_map({" / s", "####"});
    Colliders colliders(map);
    const MoveResult standing = move_box(colliders, {14, -2, 10, 10}, {0, 5});
    EXPECT_EQ(standing.position, (Vec2{14, -2}));
    EXPECT_NEAR(standing.floor->normal.x, -std::sqrt(0.5), 1e-12);
    EXPECT_EQ(standing.floor->point, (Vec2{24, 8}));

    const MoveResult blocked = move_box(colliders, {40, 6, 10, 10}, {9, 0.1});
    EXPECT_EQ(blocked.position, (Vec2{46, 6}));
    EXPECT_TRUE(blocked.right_wall);
    EXPECT_NEAR(move_box(colliders, {40, 6, 10, 10}, {9, 0.1}, {.max_slope = 65}).position.y, 0, 1e-9);

    const MoveResult sliding = move_box(colliders, {50, -2, 10, 10}, {0, 2});
    EXPECT_NEAR(length(sliding.position - Vec2{49, 0}), 0, 1e-9);
    EXPECT_FALSE(sliding.floor);
    EXPECT_TRUE(move_box(colliders, {4, 6, 10, 10}, {9, 0}, {.max_slope = 40}).right_wall);
}

TEST(Mover, ClimbsStepsUpToStepHeight) {
    const Map map = make_ascii_map({" _  ", "####"});
    Colliders colliders(map);
    EXPECT_EQ(move_box(colliders, {0, 6, 10, 10}, {12, 0.1}, {.step_height = 3.9}).position, (Vec2{6, 6}));
    const MoveResult up = move_box(colliders, {0, 6, 10, 10}, {12, 0.1}, {.step_height = 4});
    EXPECT_NEAR(length(up.position - Vec2{12, 2}), 0, 1e-9);
    EXPECT_EQ(move_box(colliders, {30, 2, 10, 10}, {5, 0.1}, {.step_height = 4}).position, (Vec2{35, 6}));
    EXPECT_FALSE(move_box(colliders, {30, 2, 10, 10}, {5, 0.1}).floor);
}

TEST(Mover, SlidesAlongAnIsometricWallFromTheTopDown) {
    Map map = make_empty_map({{40, 2}, {32, 16}, Orientation::Isometric});
    get_ground_layer(map).fill({0, 1, 40, 1}, make_ascii_cell(map, '#'));
    Colliders colliders(map);
    // The wall's upper side runs from (16, 8) along (2, 1), and the box's bottom-left corner is on it.
    Rect box{32, 10, 6, 6};
    for (int frame = 1; frame <= 200; ++frame) {
        const Vec2 position = move_box(colliders, box, {0, 5}, {Perspective::TopDown}).position;
        ASSERT_NEAR(length(position - (Vec2{32, 10} + Vec2{2, 1} * frame)), 0, 1e-6);
        box = {position.x, position.y, 6, 6};
    }
}

TEST(Mover, SlidesOffAHexagon) {
    Map map = make_empty_map(
        {.size{1, 1}, .tile_size{32, 32}, .orientation = Orientation::Hexagonal, .hex_side = 16});
    get_ground_layer(map).set({}, make_ascii_cell(map, '#'));
    Colliders colliders(map);
    const Vec2 position = move_box(colliders, {20, -4, 6, 6}, {0, 10}, {Perspective::TopDown}).position;
    EXPECT_NEAR(length(position - Vec2{24, -2}), 0, 1e-9);
}

TEST(Mover, DepenetratesOrMovesWhileEmbedded) {
    const Map map = make_ascii_map(std::vector<std::string>(9, "#########"));
    Colliders colliders(map);
    const MoveResult depenetrated = move_box(colliders, {60, -7, 10, 10}, {1, 1});
    EXPECT_EQ(depenetrated.position, (Vec2{61, -10}));
    EXPECT_TRUE(depenetrated.floor && !depenetrated.buried);

    const MoveResult deep = move_box(colliders, {60, 60, 10, 10}, {2, 5});
    EXPECT_EQ(deep.position, (Vec2{62, 60}));
    EXPECT_TRUE(deep.buried);
    EXPECT_EQ(move_box(colliders, {60, 60, 10, 10}, {0, 200}, {Perspective::TopDown}).position,
              (Vec2{60, 260}));
}

TEST(Mover, DepenetratesFromACorner) {
    const Map map = make_ascii_map({"######", "##  ##", "## /##", "######"});
    Colliders colliders(map);
    const MoveResult low = move_box(colliders, {29, 41, 8, 10}, {0, 1});
    EXPECT_EQ(low.position, (Vec2{32, 38}));
    EXPECT_TRUE(low.floor && !low.buried);
    const MoveResult high = move_box(colliders, {58, 15, 8, 10}, {}, {.perspective = Perspective::TopDown});
    EXPECT_EQ(high.position, (Vec2{56, 16}));
}

TEST(Mover, CrossesFromOneMapOfAWorldToTheNext) {
    const Map west = make_ascii_map({"  ", "##"});
    const Map east = make_ascii_map({" #", "##"});
    Colliders first(west);
    Colliders second(east);
    const std::vector<PlacedColliders> world{{&first, {-32, 100}}, {&second, {0, 100}}};
    const MoveResult moved = move_box(world, {-30, 106, 10, 10}, {100, 1}, {.step_height = 0});
    EXPECT_EQ(moved.position, (Vec2{6, 106}));
    EXPECT_EQ(moved.right_wall->collider.map, &east);
    EXPECT_EQ(cast_ray(world, {-30, 108}, {100, 0})->point, (Vec2{16, 108}));
    EXPECT_EQ(overlaps(world, Rect{-4, 120, 8, 4}).size(), 2U);
    EXPECT_EQ(move_box(std::vector<PlacedColliders>{}, {0, 0, 1, 1}, {5, 5}).position, (Vec2{5, 5}));
}

TEST(Mover, HandlesNonFiniteAndExtremeNumbers) {
    const Map map = make_ascii_map({" ", "#"});
    Colliders colliders(map);
    EXPECT_EQ(move_box(colliders, {1, 2, 3, 4}, {NAN, 1}).position, (Vec2{1, 2}));
    EXPECT_EQ(move_box(colliders, {1, 2, 3, 4}, {0, HUGE_VAL}).position, (Vec2{1, 2}));
    EXPECT_EQ(move_box(colliders, {1, 2, 3, 4}, {0, 1e300}, {.max_slope = NAN, .step_height = NAN}).position,
              (Vec2{1, 12}));
    EXPECT_EQ(move_box(colliders, {1e300, 2, 3, 4}, {0, 50}).position.y, 52);
    EXPECT_NEAR(move_box(colliders, {8, 0, 0, 0}, {0, 50}).position.y, 16, 1e-4);
}

/// Returns integers half of the time, which end exactly on seams and corners.
Vec2 make_random_displacement(TestRandom& random) {
    const double max_distance = random.pick(std::array{0.01, 3.0, 8.0, 40.0, 500.0});
    const Vec2 displacement = random.point_in(Rect{}.grown(max_distance));
    return random.below(2) == 0 ? displacement : Vec2{std::round(displacement.x), std::round(displacement.y)};
}

MoveOptions make_random_options(TestRandom& random) {
    return {random.below(2) == 0 ? Perspective::Side : Perspective::TopDown, random.between(0, 80),
            random.pick(std::array{0.0, 1.0, 5.0})};
}

TEST(Mover, NeverEndsInASolidOrTunnelsThroughAPolyline) {
    check_with_random_maps([](Map& map, TestRandom& random) {
        const Rect enclosure = get_random_map_area(map);

        const std::vector<Polygon> solids = list_solids(map);
        add_fence(map, enclosure);
        Colliders colliders(map, make_tile_and_object_options());
        for (int run = 0; run < 10; ++run) {
            const Vec2 start = random.point_in(enclosure.grown(-16));
            Rect box{std::round(start.x), std::round(start.y), 1.0 + random.below(16),
                     1.0 + random.below(14)};
            const MoveOptions options = make_random_options(random);
            for (int frame = is_in_solid(solids, box) ? 0 : 50; frame > 0; --frame) {
                const MoveResult moved = move_box(colliders, box, make_random_displacement(random), options);
                box = {moved.position.x, moved.position.y, box.width, box.height};
                RC_ASSERT(!moved.buried && !is_in_solid(solids, box));
                RC_ASSERT(enclosure.contains(box.center()));
            }
        }
    });
}

TEST(Mover, NeverSticksOrBouncesOnWalkableGround) {
    check_with_random_seeds([](TestRandom& random) {
        // A chain of wedges at any angles up to 49°, each a shape of its own.
        Map map = make_ascii_map({" "});
        ObjectLayer& ground = *map.add_layer({.content = ObjectLayer{}}).objects();
        const bool is_integral = random.below(2) == 0;
        const Properties variant =
            make_string_property("collision", random.below(4) == 0 ? "platform" : "solid");
        for (Vec2 from{-300, 0}; from.x < 300;) {
            const double run = is_integral ? 8 : random.between(0.5, 30);
            const Vec2 to =
                from + Vec2{1, is_integral ? (random.below(5) - 2) / 2.0 : random.between(-1.15, 1.15)} * run;
            Object wedge = make_polygon_shape({from, to, {to.x, 900}, {from.x, 900}});
            wedge.properties = variant;
            map.add_object(ground, wedge);
            from = to;
        }
        Colliders colliders(map, make_tile_and_object_options());
        const MoveOptions options{.step_height = random.pick(std::array{0.0, 1.0, 6.0})};
        Rect box{0, -600, is_integral ? 8 : random.between(1, 20), 14};
        for (int frame = 0; frame < 200; ++frame) {
            const double speed = is_integral ? random.below(9) : random.between(0, 25);
            const double dx =
                frame == 0 ? 0 : std::clamp(random.below(2) == 0 ? speed : -speed, -250 - box.x, 250 - box.x);
            const MoveResult moved = move_box(colliders, box, {dx, frame == 0 ? 2000 : 0.1}, options);
            RC_ASSERT(moved.floor && !moved.left_wall && !moved.right_wall);
            RC_ASSERT(std::abs(moved.position.x - (box.x + dx)) < 1e-5);
            RC_ASSERT(frame == 0 || std::abs(moved.position.y - box.y) <= std::abs(dx) * 1.15 + 1e-4);
            box = {moved.position.x, moved.position.y, box.width, box.height};
        }
    });
}

TEST(Mover, MovesStraightOnlyIfThePathIsFree) {
    check_with_random_maps([](const Map& map, TestRandom& random) {
        const std::vector<Polygon> solids = list_solids(map);
        Colliders colliders(map, make_tile_and_object_options());
        for (int run = 0; run < 20; ++run) {
            const Vec2 start = random.point_in(get_random_map_area(map));
            const Rect box{start.x, start.y, random.between(1, 9), random.between(1, 9)};
            const Vec2 displacement = make_random_displacement(random);
            const std::optional<Hit> hit =
                cast_box(colliders, box, displacement, {.platforms = Platforms::Ignore});
            RC_ASSERT(is_in_solid(solids, box) == (hit && hit->normal == Vec2{}));
            if (is_in_solid(solids, box))
                continue;
            const Vec2 path = displacement * (hit ? hit->fraction : 1);
            for (int i = 0; i <= 20; ++i)
                RC_ASSERT(!is_in_solid(solids, box.moved(path * i / 20)));
            RC_ASSERT(!hit || is_in_solid(solids, box.moved(path).grown(0.001)));
            const MoveResult moved = move_box(colliders, box, displacement, {.platforms = Platforms::Ignore});
            RC_ASSERT((moved.position == start + displacement) == !hit);
        }
    });
}

} // namespace
} // namespace tz::test
