/// Object edits, change tracking, oversized shapes and shared views.

#include "collide/body_support.hpp"

#include <thread>

namespace tz::test {
namespace {

TEST(ObjectColliders, RemovingOneOfTwoObjectsWithOneIdKeepsTheOther) {
    BodyWorld world({" "});
    ObjectLayer& objects = *world.map.layers.back().objects();
    for (const double x : {0, 100})
        objects.add({.id = ObjectId{7}, .position = {x, 0}, .size = {8, 8}});
    ASSERT_EQ(overlaps(world.colliders, Rect{0, 0, 200, 8}).size(), 2U);
    objects.remove(0);
    const std::vector<Collider> found = overlaps(world.colliders, Rect{0, 0, 200, 8});
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].object->position.x, 100);
    EXPECT_EQ(found[0].object_id, ObjectId{7});
    EXPECT_EQ(found[0].layer_id, world.map.layers.back().id);
}

TEST(ObjectColliders, CanBeDisabledPerInstanceAndAcrossSetMap) {
    BodyWorld world({" "});
    const ObjectId door = world.add_object({0, 0, 8, 8});
    const auto count_at_door = [](Colliders& colliders) { return overlaps(colliders, Vec2{4, 4}).size(); };
    CollisionGeometry geometry;
    geometry.update(world.colliders);
    world.colliders.set_object_collision(door, ObjectCollision::Disabled);
    EXPECT_EQ(count_at_door(world.colliders), 0U);
    EXPECT_EQ(geometry.update(world.colliders).removed.size(), 1U);
    Colliders other(world.map, make_tile_and_object_options());
    other.prepare();
    EXPECT_EQ(count_at_door(other), 1U);

    const Map copy = world.map;
    world.colliders.set_map(copy);
    EXPECT_EQ(count_at_door(world.colliders), 0U);
    world.colliders.set_object_collision(door, ObjectCollision::Enabled);
    EXPECT_EQ(count_at_door(world.colliders), 1U);
    world.colliders.set_object_collision(door, ObjectCollision::Disabled);
    EXPECT_EQ(count_at_door(world.colliders), 0U);
    world.colliders.enable_all_objects();
    EXPECT_EQ(count_at_door(world.colliders), 1U);
}

TEST(ChangedAreas, CoverOnlyTheOldAndNewBoundsOfAMovedObject) {
    BodyWorld world({"#"});
    const ObjectId id = world.add_object({100, 0, 8, 8});
    world.add_object({300, 0, 8, 8});
    EXPECT_FALSE(world.colliders.find_changed_areas({}));
    const Revision seen = world.colliders.get_revision();
    world.colliders.set_focus(std::array{Rect{0, 0, 9, 9}});
    world.move_object(id, {0, 50});
    EXPECT_EQ(world.colliders.find_changed_areas(seen), (std::vector<Rect>{{100, 0, 8, 8}, {100, 50, 8, 8}}));
    EXPECT_EQ(world.colliders.find_changed_areas(world.colliders.get_revision()), std::vector<Rect>());
}

TEST(SolidParts, ReportFullCellsAsBlocksAndOtherShapesAsPolygons) {
    BodyWorld world({"#B/=", "## P"});
    std::vector<SolidPart> parts;
    world.colliders.collect_solids({0, 0, 64, 32}, parts);
    ASSERT_EQ(parts.size(), 2U);
    EXPECT_EQ(parts[0].cells, (IntRect{0, 0, 2, 2}));
    EXPECT_TRUE(parts[1].cells.empty());
    EXPECT_EQ(compute_signed_area(parts[1].points), 128);
    world.colliders.collect_solids({50, 0, 9, 9}, parts, CollisionType::Platform);
    ASSERT_EQ(parts.size(), 3U);
    EXPECT_EQ(parts[2].type, CollisionType::Platform);
    EXPECT_EQ(parts[2].bounds, (Rect{48, 0, 16, 0}));
    EXPECT_EQ(world.colliders.built_chunk_count(), 0U);
}

TEST(OversizedShapes, CollideAndAreReportedUnsplit) {
    BodyWorld world({" "});
    const ObjectId id = world.map
                            .add_object(*world.map.layers.back().objects(),
                                        make_polygon_shape({{0, 0}, {1e7, 1e7}, {0, 1e7}}))
                            .id;
    EXPECT_TRUE(is_near(move_box(world.colliders, {5e5, 0, 8, 8}, {0, 1e6}).position, {5e5, 5e5 - 8}));
    CollisionGeometry geometry;
    const GeometryChanges changes = geometry.update(world.colliders);
    ASSERT_EQ(changes.added.size(), 1U);
    EXPECT_EQ(changes.added[0]->chunk, Colliders::oversized_chunk);
    EXPECT_EQ(compute_signed_area(changes.added[0]->outlines.at(0).points), 5e13);
    world.move_object(id, {-1e6, 0});
    EXPECT_EQ(overlaps(world.colliders, Vec2{-5e5, 6e5}).size(), 1U);
    world.map.remove_object(id);
    EXPECT_EQ(geometry.update(world.colliders).removed.size(), 1U);
    EXPECT_TRUE(geometry.chunks().empty());

    const auto tileset = std::make_shared<Tileset>(*make_ascii_tileset());
    set_shapes(tileset->tiles.declare(0), {make_box_shape({0, 0, 1e200, 1e9})});
    get_ground_layer(world.map).set({1, 1}, world.map.cell({tileset, 0}));
    EXPECT_EQ(cast_ray(world.colliders, {1e8, 0}, {0, 100})->collider.cell, (Point{1, 1}));
    EXPECT_EQ(world.colliders.left_out_count(), 0U);
}

TEST(EndlessMap, KeepsChunksOnlyForTheCellsInUse) {
    Map map = make_empty_map({.tile_size{16, 16}, .infinite = true});
    Colliders colliders(map);
    for (int chunk = 1; chunk < 10'000; ++chunk) {
        get_ground_layer(map).set({32 * chunk + 9, 9}, make_ascii_cell(map, '#'));
        get_ground_layer(map).set({32 * chunk - 23, 9}, {});
        ASSERT_EQ(overlaps(colliders, Vec2{512.0 * chunk + 150, 150}).size(), 1U);
    }
    EXPECT_LT(colliders.built_chunk_count(), 5000U);
}

TEST(CollisionView, GivesThreadsTheSameResultsInsideAndOutsideItsAreas) {
    Map map = make_empty_map({{160, 160}, {16, 16}});
    TestRandom random(3);
    fill_randomly(map, get_ground_layer(map), {0, 0, 160, 90}, "            #/L=", random);
    Colliders exclusive(map);
    Colliders shared(map);
    Bodies bodies(shared);
    bodies.add_kinematic(Circle{{800, 1800}, 300});
    const auto run_queries = [](const CollisionSpace& space) {
        TestRandom query_random(5);
        std::vector<Vec2> results;
        for (int i = 0; i < 300; ++i) {
            const Vec2 from = query_random.point_in({0, 0, 2560, 2560});
            const Vec2 displacement = query_random.point_in(Rect{}.grown(200));
            results.push_back(cast_ray(space, from, displacement).value_or(Hit{}).point);
            results.push_back(move_box(space, {from.x, from.y, 5, 5}, displacement).position);
        }
        return results;
    };
    const std::vector<Vec2> expected = run_queries(CollisionSpace(exclusive).with_bodies(&bodies));
    const auto check_view = [&](const CollisionView& view) {
        std::array<std::jthread, 3> threads;
        for (std::jthread& thread : threads)
            thread = std::jthread([&] { EXPECT_EQ(run_queries(view), expected); });
    };
    check_view(bodies.space().sync(std::array{Rect{0, 0, 600, 600}}));
    EXPECT_EQ(shared.built_chunk_count(), 4U);
    check_view(bodies.space().sync());
}

} // namespace
} // namespace tz::test
