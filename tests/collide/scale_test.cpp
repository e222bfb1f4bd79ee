/// Long outlines and large layers, which take other code paths than small ones.

#include "collide/reference.hpp"

#include <numbers>

namespace tz::test {
namespace {

Map make_object_map(std::vector<Object> objects) {
    Map map = make_ascii_map({" "});
    map.add_layer({.content = ObjectLayer(std::move(objects))});
    return map;
}

Polygon make_long_outline(TestRandom& random) {
    const int count = 65 + random.below(600);
    const int variant = random.below(4);
    Polygon points;
    for (int i = 0; i < count; ++i) {
        const Vec2 direction = Transform::rotation(360.0 * i / count).x_axis;
        points.push_back(variant == 0   ? direction * random.between(300, 700)
                         : variant == 1 ? Vec2{3.0 * i - 700, random.between(0, 100)}
                         : variant == 2
                             ? Vec2{std::floor(i / 2.0) * 4 - 700, (i + 1) % 4 < 2 ? 0.0 : 64.0}
                             : direction * 600 + random.point_in({0, 0, 30, 30})); // It self-intersects.
    }
    if (variant == 1 || variant == 2)
        points.insert(points.end(), {{points.back().x, 200}, {-700, 200}});
    return points;
}

TEST(LongOutlines, AreSolidExactlyInTheirInterior) {
    TestRandom random(1);
    for (int iteration = 0; iteration < 16; ++iteration) {
        const Polygon outline = make_long_outline(random);
        const Map map = make_object_map({make_polygon_shape(outline)});
        Colliders colliders(map, make_tile_and_object_options());
        for (int i = 0; i < 300; ++i) {
            const Vec2 point = random.pick(outline) + random.point_in({-20, -20, 40, 40});
            ASSERT_EQ(overlaps(colliders, point).size(), polygon_contains(outline, point) ? 1U : 0U)
                << iteration;
        }
        for (const Outline& merged : outlines_in(colliders, Rect{}.grown(1e4)))
            ASSERT_TRUE(merged.closed || (merged.before && merged.after)) << iteration;
        EXPECT_EQ(colliders.left_out_count(), 0U);
    }
}

TEST(LongOutlines, MergeIntoOneOutline) {
    Polygon star;
    for (int i = 0; i < 400; ++i)
        star.push_back(Vec2{250, 250} + Transform::rotation(0.9 * i).x_axis * (i % 2 == 0 ? 200 : 170));
    const Map map = make_object_map({make_polygon_shape(star)});
    Colliders colliders(map, make_tile_and_object_options());
    const std::vector<Outline> outlines = outlines_in(colliders, {0, 0, 500, 500});
    ASSERT_EQ(outlines.size(), 1U);
    EXPECT_EQ(outlines[0].points.size(), 400U);
    EXPECT_NEAR(compute_signed_area(outlines[0].points),
                400 * 200 * 170 * std::sin(std::numbers::pi / 200) / 2, 1e-3);
}

TEST(LongOutlines, AreSkippedIfTheyExceedTheDecompositionBudget) {
    TestRandom random(1);
    Polygon self_intersecting(7000);
    for (std::size_t i = 0; i < self_intersecting.size(); ++i)
        self_intersecting[i] = random.point_in({0, 0, 4, 4}) + Vec2{12, 12} * static_cast<double>(i % 2);
    Map map = make_object_map({make_polygon_shape(self_intersecting)});
    auto tiles = std::make_shared<Tileset>(*map.tilesets()[0]);
    set_shapes(tiles->tiles.declare(0), {make_polygon_shape(self_intersecting)});
    get_ground_layer(map).set({}, map.cell({tiles, 0}));
    Colliders colliders(map, make_tile_and_object_options());
    EXPECT_TRUE(overlaps(colliders, Rect{0, 0, 16, 16}).empty());
    EXPECT_EQ(colliders.left_out_count(), 2U);
}

TEST(LargeLayers, ReportEveryObjectBeforeAndAfterAnEdit) {
    TestRandom random(1);
    const Rect area = Rect{}.grown(3000);
    std::vector<Object> boxes(300);
    for (Object& box : boxes)
        box = make_box_shape(
            Rect{0, 0, random.between(1, 600), random.between(1, 600)}.moved(random.point_in(area)));
    Map map = make_object_map(boxes);
    map.layers.back().style.offset = {700, -90};
    ObjectLayer& layer = *map.layers.back().objects();
    Colliders colliders(map, make_tile_and_object_options());
    for (int i = 0; i < 600; ++i) {
        if (i == 300)
            layer.remove(0);
        const Vec2 point = random.point_in(area);
        const auto contains_point = [&](const Object& box) {
            return Rect{700, -90, box.size.x, box.size.y}.moved(box.position).contains(point);
        };
        ASSERT_EQ(std::ssize(overlaps(colliders, point)), std::ranges::count_if(layer, contains_point));
    }
}

TEST(LargeLayers, EmptyChunksAreEvicted) {
    const Map map = make_object_map({make_box_shape({0, 0, 8, 8}), make_box_shape({1e7, 1e7, 8, 8})});
    Colliders colliders(map, make_tile_and_object_options());
    for (int chunk = 1; chunk < 19'000; ++chunk)
        ASSERT_TRUE(overlaps(colliders, Vec2{512.0 * chunk + 99, 99}).empty());
    EXPECT_LT(colliders.built_chunk_count(), 5000U);
    EXPECT_EQ(overlaps(colliders, Vec2{4, 4}).size(), 1U);
}

} // namespace
} // namespace tz::test
