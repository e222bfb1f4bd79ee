#include "collide/body_support.hpp"

namespace tz::test {
namespace {

TEST(Bodies, DetectStaleIdsAndInvalidArguments) {
    Bodies bodies;
    const BodyId first = bodies.add_actor(Rect{0, 0, 8, 8}, {.entity = Entity{5}});
    EXPECT_EQ(bodies.find(first)->entity, Entity{5});
    EXPECT_TRUE(bodies.remove(first));
    const BodyId second = bodies.add_actor(Circle{{4, 4}, 4});
    EXPECT_NE(first, second);
    EXPECT_FALSE(bodies.contains(first) || bodies.remove(first) || bodies.move(first, {1, 1}) ||
                 bodies.set_position(first, {}) || bodies.contains(BodyId::None));
    EXPECT_FALSE(bodies.set_velocity(second, {1, 0}) ||
                 bodies.set_shape(second, PolygonShape{{{0, 0}, {1, 0}, {0, 1}}}));
    EXPECT_FALSE(bodies.move(second, {NAN, 0}) || bodies.set_position(second, {HUGE_VAL, 0}));
    EXPECT_EQ(bodies.add_actor(Circle{{}, -1}), BodyId::None);
    EXPECT_EQ(bodies.add_kinematic(PolygonShape{{{0, 0}, {1, 1}}}), BodyId::None);
    EXPECT_EQ(bodies.add_kinematic(PolygonShape{{{0, 0}, {NAN, 1}, {1, 1}}}), BodyId::None);
    EXPECT_EQ(bodies.find(second)->shape, (BodyShape(Circle{{4, 4}, 4})));
    EXPECT_EQ(bodies.size(), 1U);
    bodies.clear();
    EXPECT_EQ(bodies.size(), 0U);
}

TEST(Bodies, OfEveryShapeAreFoundByQueriesUnlessIgnored) {
    const std::array<std::pair<BodyShape, double>, 4> shapes_and_entries{
        {{Rect{40, -5, 10, 10}, 40},
         {Circle{{50, 3}, 5}, 46},
         {Capsule{{45, -4, 30, 20}}, 47},
         {PolygonShape{{{40, 10}, {60, -10}, {60, 10}}}, 50}}};
    for (const auto& [shape, entry_x] : shapes_and_entries) {
        BodyWorld world({" "});
        world.colliders.attach_bodies(&world.bodies);
        const std::array ids{
            world.bodies.add_kinematic(shape, {.surface = {.category = 2}, .velocity = {3, 0}})};
        const Hit hit = *cast_ray(world.colliders, {-5000, 0}, {1e4, 0});
        EXPECT_TRUE(is_near(hit.point, {entry_x, 0}));
        EXPECT_EQ(hit.collider.body, ids[0]);
        EXPECT_EQ(hit.velocity, (Vec2{3, 0}));
        EXPECT_FALSE(hit.collider.tile() || hit.collider.properties().find("collision"));
        EXPECT_TRUE(cast_box(world.colliders, {0, 0, 2, 2}, {100, 0}));
        EXPECT_EQ(overlaps(world.colliders, Vec2{entry_x + 1, 0}).size(), 1U);
        EXPECT_TRUE(overlaps(world.colliders, Vec2{entry_x - 0.1, 0}).empty());

        EXPECT_FALSE(cast_ray(world.colliders, {}, {100, 0}, {.ignored_bodies = ids}));
        EXPECT_FALSE(cast_ray(world.colliders, {}, {100, 0}, {.categories = 1}));
        EXPECT_TRUE(overlaps(world.colliders, Circle{{50, 0}, 9}, {all_categories, ids}).empty());
        EXPECT_EQ(move_box(world.colliders, {0, 0, 2, 2}, {100, 0}, {.ignored_bodies = ids}).position.x, 100);
    }
}

TEST(Bodies, OfAnySizeAreFoundWhereverTheyMove) {
    check_with_random_seeds([](TestRandom& random) {
        Bodies bodies;
        std::vector<BodyId> ids;
        const Rect area = Rect{}.grown(random.pick(std::array{200.0, 5000.0, 1e12}));
        for (int i = 0; i < 60; ++i) {
            const double size = random.pick(std::array{9.0, 30.0, 200.0, area.width / 4});
            ids.push_back(bodies.add_kinematic(
                Rect{0, 0, random.between(1, size), random.between(1, size)}.moved(random.point_in(area))));
            bodies.set_position(random.pick(ids), random.point_in(area));
            if (i % 5 == 4)
                bodies.remove(random.pick(ids));
            const Rect query = Rect{0, 0, size, size}.moved(random.point_in(area));
            const auto is_in_query = [&](BodyId id) {
                return bodies.contains(id) && bodies.find(id)->box.overlaps(query);
            };
            RC_ASSERT(std::ssize(overlaps(bodies.space(), query)) == std::ranges::count_if(ids, is_in_query));
        }
    });
}

TEST(Actors, BlockEachOtherButNotThemselves) {
    BodyWorld world({"      ", "######"});
    const BodyId box = world.bodies.add_actor(Rect{0, 6, 10, 10});
    const BodyId capsule = world.bodies.add_actor(Capsule{{50, -4, 8, 20}});
    const MoveResult blocked = *world.bodies.move(box, {100, 1});
    EXPECT_EQ(blocked.position, (Vec2{40, 6}));
    EXPECT_EQ(blocked.right_wall->collider.body, capsule);
    EXPECT_EQ(world.bodies.move(capsule, {-5, 1})->position, (Vec2{50, -4}));
    EXPECT_EQ(world.bodies.move(capsule, {5, 1})->position, (Vec2{55, -4}));
    EXPECT_EQ(world.update(), "");
    EXPECT_EQ(world.bodies.find(capsule)->velocity, (Vec2{5, 0}));
}

TEST(Actors, CollideOnlyIfEachIsInTheOthersMask) {
    const auto move_toward = [](const Surface& mover, const Surface& obstacle) {
        Bodies bodies;
        bodies.add_actor(Rect{20, 0, 10, 10}, {obstacle});
        return bodies.move(bodies.add_actor(Rect{0, 0, 10, 10}, {mover}), {50, 0})->position.x;
    };
    EXPECT_EQ(move_toward({.category = 2}, {.category = 4, .collides_with = 2}), 10);
    EXPECT_EQ(move_toward({.category = 2}, {.category = 4, .collides_with = 1}), 50);
    EXPECT_EQ(move_toward({.collides_with = 1}, {.category = 4}), 50);
    EXPECT_EQ(move_toward({CollisionType::Sensor}, {}), 50);
    EXPECT_EQ(move_toward({}, {CollisionType::Sensor}), 50);

    BodyWorld world({"  #"});
    world.map.layers[0].properties.set("collides_with", {2});
    EXPECT_EQ(world.bodies.move(world.bodies.add_actor(Rect{0, 0, 4, 4}), {60, 0})->position.x, 60);
    EXPECT_EQ(
        world.bodies.move(world.bodies.add_actor(Rect{0, 8, 4, 4}, {{.category = 2}}), {60, 0})->position.x,
        28);
}

TEST(Actors, ThatStartOverlappingAreSeparatedWithoutACrush) {
    BodyWorld world({"   ", "###"});
    const BodyId first = world.bodies.add_actor(Rect{10, 2, 10, 14});
    world.bodies.add_actor(Rect{13, 2, 10, 14});
    EXPECT_EQ(world.update(), "");
    EXPECT_EQ(world.bodies.move(first, {0, 1})->position, (Vec2{3, 2}));
}

TEST(Actors, ArePushedOutOfANewTileOrElseCrushed) {
    BodyWorld world({"     ", "     ", "     "});
    const BodyId actor = world.bodies.add_actor(Rect{30, 20, 6, 6});
    world.update();
    get_ground_layer(world.map).set({2, 1}, make_ascii_cell(world.map, '#'));
    EXPECT_EQ(world.update(), "");
    EXPECT_EQ(world.get_position(actor), (Vec2{26, 20}));
    get_ground_layer(world.map).fill({0, 0, 5, 3}, make_ascii_cell(world.map, '#'));
    EXPECT_EQ(world.update(), "!");
    EXPECT_EQ(world.update(), "!");
    world.bodies.set_position(actor, {0, -20});
    EXPECT_EQ(world.update(), "");
}

} // namespace
} // namespace tz::test
