#include "collide/reference.hpp"

namespace tz::test {
namespace {

TEST(Ray, ReportsPointNormalAndCell) {
    const Map map = make_ascii_map({"    ", " /##"});
    Colliders colliders(map);
    const std::optional<Hit> top = cast_ray(colliders, {50, 0}, {0, 64});
    ASSERT_TRUE(top);
    EXPECT_EQ(top->fraction, 0.25);
    EXPECT_EQ(top->point, (Vec2{50, 16}));
    EXPECT_EQ(top->normal, (Vec2{0, -1}));
    EXPECT_EQ(top->collider.cell, (Point{3, 1}));
    EXPECT_EQ(top->collider.properties().get_or<std::string>("collision", ""), "solid");

    const std::optional<Hit> slope = cast_ray(colliders, {0, 28}, {100, 0});
    EXPECT_NEAR(slope->point.x, 20, 1e-9);
    EXPECT_EQ(slope->collider.shape->shape, Shape::Polygon);
    EXPECT_FALSE(cast_ray(colliders, {50, 0}, {0, 15.9}));
    EXPECT_FALSE(cast_ray(colliders, {NAN, 0}, {0, 64}));
}

TEST(Ray, HandlesSeamsSurfacesAndInteriors) {
    const Map map = make_ascii_map({"__ =|"});
    Colliders colliders(map);
    EXPECT_EQ(cast_ray(colliders, {16, 0}, {0, 50})->point, (Vec2{16, 12}));
    EXPECT_FALSE(cast_ray(colliders, {5, 12}, {3, -9})) << "leaving a surface";
    EXPECT_EQ(cast_ray(colliders, {5, 14}, {0, -9})->normal, Vec2{});
    EXPECT_TRUE(cast_ray(colliders, {55, -9}, {0, 50}));
    EXPECT_FALSE(cast_ray(colliders, {55, 9}, {0, -50}));
    EXPECT_FALSE(cast_ray(colliders, {55, -9}, {0, 50}, {.platforms = Platforms::Ignore}));
    EXPECT_EQ(cast_ray(colliders, {66, 8}, {50, 0})->point.x, 72);
    EXPECT_EQ(cast_ray(colliders, {1e6, 8}, {-1e15, 0})->point.x, 72);
}

TEST(Queries, MatchBruteForce) {
    check_with_random_maps([](const Map& map, TestRandom& random) {
        const std::vector<Polygon> solids = list_solids(map);
        Colliders colliders(map, make_tile_and_object_options());
        const auto has_solid = [](const std::vector<Collider>& found) {
            return std::ranges::any_of(found, [](const Collider& collider) {
                return collider.surface.type == CollisionType::Solid;
            });
        };
        for (int i = 0; i < 30; ++i) {
            const Vec2 from = random.point_in(get_random_map_area(map).grown(40));
            const Vec2 path = random.point_in(Rect{}.grown(400));
            double first = is_solid_at(solids, from) ? 0 : 2;
            for (const Polygon& solid : solids)
                for (const double fraction : find_crossings(solid, from, path))
                    first = std::min(first, fraction);
            const std::optional<Hit> hit = cast_ray(colliders, from, path, {.platforms = Platforms::Ignore});
            RC_ASSERT(std::abs((hit ? hit->fraction : 2) - first) < 1e-7);
            RC_ASSERT(has_solid(overlaps(colliders, from)) == is_solid_at(solids, from));
            const Rect box{from.x, from.y, random.between(1, 30), random.between(1, 30)};
            RC_ASSERT(has_solid(overlaps(colliders, box)) == is_in_solid(solids, box));
        }
    });
}

TEST(Overlaps, ListEachCellOnceAndIgnoreTouching) {
    Map map = make_empty_map({{64, 2}, {16, 16}});
    get_ground_layer(map).fill({0, 0, 64, 2}, make_ascii_cell(map, '#'));
    Colliders colliders(map);
    const std::vector<Collider> found = overlaps(colliders, Rect{496, 0, 32, 16});
    ASSERT_EQ(found.size(), 2U);
    EXPECT_EQ(found[0].cell, (Point{31, 0}));
    EXPECT_EQ(found[1].cell, (Point{32, 0}));
    EXPECT_EQ(overlaps(colliders, Rect{}.grown(1e200)).size(), 128U);
    EXPECT_TRUE(overlaps(colliders, Circle{{-3, -4}, 5}).empty());
    EXPECT_EQ(overlaps(colliders, Circle{{-3, -4}, 5.01}).size(), 1U);
}

TEST(Queries, ReportTheCellWithinAMergedBlock) {
    for (const Layout& layout : list_layouts({})) {
        Map map = make_empty_map(layout);
        map.layers[0].style.offset = {3.5, -7};
        get_ground_layer(map).fill({-2, 0, 7, 4}, make_ascii_cell(map, '#'));
        Colliders colliders(map);
        const Grid grid(layout);
        get_ground_layer(map).for_each_cell([&](Point cell, Cell) {
            const Vec2 center = grid.center(cell) + Vec2{3.5, -7};
            const std::vector<Collider> found = overlaps(colliders, Circle{center, 2});
            ASSERT_EQ(found.size(), 1U);
            EXPECT_EQ(found[0].cell, cell);
            const Hit hit = *cast_ray(colliders, center - Vec2{70, 300}, {70, 300});
            EXPECT_EQ(hit.collider.cell, grid.cell_at(hit.point - hit.normal * 1e-4 - Vec2{3.5, -7}));
        });
    }
}

TEST(Overlaps, MeasureACircleToASlope) {
    const Map map = make_ascii_map({"/"});
    Colliders colliders(map);
    EXPECT_TRUE(overlaps(colliders, Circle{{4, 4}, 5.65}).empty());
    EXPECT_EQ(overlaps(colliders, Circle{{4, 4}, 5.66}).size(), 1U);
    EXPECT_EQ(overlaps(colliders, Circle{{13, 13}, 0.5}).size(), 1U);
}

TEST(Objects, AreReportedAfterOthersAreRemoved) {
    Map map = make_ascii_map({" "});
    ObjectLayer& objects = *map.add_layer({.content = ObjectLayer{}}).objects();
    const ObjectId distant = map.add_object(objects, make_box_shape({5000, 0, 5, 5})).id;
    Object ice = make_box_shape({0, 0, 40, 10}, Shape::Capsule);
    ice.properties = {{"friction", {0.01}}, {"category", {4}}, {"collision", {std::string("Sensor")}}};
    const ObjectId id = map.add_object(objects, ice).id;
    Colliders colliders(map, make_tile_and_object_options());
    EXPECT_TRUE(overlaps(colliders, Vec2{1, 1}).empty()) << "the corner is round";
    map.remove_object(distant);
    const Collider found = overlaps(colliders, Vec2{20, 1}).at(0);
    EXPECT_EQ(found.object->id, id);
    EXPECT_EQ(found.surface, (Surface{CollisionType::Sensor, 4, all_categories, 0.01}));
}

TEST(Objects, ScaleAndRotateTheShapesOfTheirTile) {
    Map map = make_ascii_map({" "});
    ObjectLayer& objects = *map.add_layer({.content = ObjectLayer{}}).objects();
    map.add_object(objects,
                   {.position{100, 100}, .size{32, 48}, .rotation = 90, .tile{map.tilesets()[0], '_'}});
    Colliders colliders(map, make_tile_and_object_options());
    // The step is the bottom 12 pixels, which the rotation about the bottom-left corner puts on the left.
    EXPECT_EQ(compute_bounds(outlines_in(colliders, {0, 0, 200, 200}).at(0).points),
              (Rect{100, 100, 12, 32}));
}

TEST(Objects, AreSkippedOnlyIfNotFinite) {
    Map map = make_ascii_map({" "});
    map.add_layer({.content = ObjectLayer({make_box_shape({0, 0, 1e12, 1e12}), make_box_shape({NAN, 0, 5, 5}),
                                           make_box_shape({0, 0, 1e6, 5})})});
    Colliders colliders(map, make_tile_and_object_options());
    EXPECT_EQ(colliders.left_out_count(), 1U);
    EXPECT_EQ(overlaps(colliders, Vec2{9e5, 2}).size(), 2U);
}

} // namespace
} // namespace tz::test
