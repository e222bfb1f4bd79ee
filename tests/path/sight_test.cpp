#include "path/path_support.hpp"

#include <terrazzo/grid/outline.hpp>

namespace tz::test {
namespace {

/// Returns a row of `*` for visible cells and `.` for others.
std::string format_visible_row(Pathfinder& finder, Point viewer, int y, int width, double radius = 20) {
    FieldOfView view;
    finder.compute_field_of_view(viewer, radius, view);
    std::string row;
    for (int x = 0; x < width; ++x)
        row += view.contains({x, y}) ? '*' : '.';
    return row;
}

TEST(FieldOfView, OpacityIsIndependentOfSolidity) {
    const auto tileset = make_ascii_tileset();
    tileset->tiles.declare('w').properties = {{"collision", {true}}, {"opaque", {false}}};
    tileset->tiles.declare('g').properties = {{"opaque", {true}}};
    Map map({{7, 1}, {16, 16}});
    TileLayer& layer = *map.add_layer({"Ground"}).tiles();
    layer.set({1, 0}, map.cell({tileset, 'w'}));
    layer.set({4, 0}, map.cell({tileset, 'g'}));
    Pathfinder finder(map);
    EXPECT_EQ(format_visible_row(finder, {0, 0}, 0, 8), "*****...");
    EXPECT_EQ(format_visible_row(finder, {0, 0}, 0, 8, 2), "***.....");
    EXPECT_FALSE(finder.find_path({0, 0}, {2, 0}));
    EXPECT_TRUE(finder.find_path({2, 0}, {6, 0}));
    layer.set({2, 0}, map.cell({tileset, '#'}));
    EXPECT_EQ(format_visible_row(finder, {0, 0}, 0, 8), "***.....");
    layer.set({2, 0}, {});
    Colliders colliders(map);
    EXPECT_TRUE(polygon_contains(compute_visibility_polygon(colliders, {8, 8}, 200), {60, 8}));
}

TEST(FieldOfView, AnObjectWallCastsAShadow) {
    Map map = make_empty_map({{7, 3}, {16, 16}});
    map.add_object(*map.add_layer({"Walls", ObjectLayer{}}).objects(), make_box_shape({32, 16, 16, 16}));
    Pathfinder finder(map, {.collision = make_wall_rules()});
    EXPECT_EQ(format_visible_row(finder, {0, 1}, 1, 7), "***....");
    // The shadow's edge has slope 1/4, so it reaches the centers of the next row at x = 4.
    EXPECT_EQ(format_visible_row(finder, {0, 1}, 0, 7), "*****..");
}

TEST(FieldOfView, IsSymmetricAndSeesAllOfAnEmptyDiskInEveryOrientation) {
    check_with_random_seeds([](TestRandom& random) {
        const IntRect area{0, 0, 13, 13};
        Map map = make_empty_map(random.layout(area.size()));
        Pathfinder finder(map);
        FieldOfView view;
        finder.compute_field_of_view({6, 6}, 2, view);
        RC_ASSERT(view.cells().size() == (map.layout.orientation == Orientation::Hexagonal ? 19U : 13U));

        fill_randomly(map, get_ground_layer(map), area, "     #", random);
        const Point viewer = random.cell_in(area);
        get_ground_layer(map).set(viewer, {});
        finder.compute_field_of_view(viewer, 7.5, view);
        for (int i = 0; i < 30; ++i) {
            const Point other = random.cell_in(area);
            FieldOfView other_view;
            finder.compute_field_of_view(other, 7.5, other_view);
            RC_ASSERT(!get_ground_layer(map).at(other).empty() ||
                      view.contains(other) == other_view.contains(viewer));
        }
    });
}

TEST(VisibilityPolygon, ContainsExactlyThePointsThatARayReaches) {
    check_with_random_seeds([](TestRandom& random) {
        Map map = make_obstacle_map(random.layout({8, 8}), "          #/oL|", random);
        Colliders colliders(map, make_wall_rules());
        const Vec2 origin = Grid(map.layout).center({4, 4}) + random.point_in({-5, -5, 10, 10});
        const std::vector<Vec2> polygon = compute_visibility_polygon(colliders, origin, 50);
        const auto is_solid = [](const Collider& collider) {
            return collider.surface.type == CollisionType::Solid;
        };
        RC_ASSERT(polygon.empty() == std::ranges::any_of(overlaps(colliders, origin), is_solid));
        for (int i = 0; i < 40 && !polygon.empty(); ++i) {
            const Vec2 offset = random.point_in({-60, -60, 120, 120});
            const bool is_in_range = std::max(std::abs(offset.x), std::abs(offset.y)) < 50;
            RC_ASSERT(
                polygon_contains(polygon, origin + offset) ==
                (is_in_range && !cast_ray(colliders, origin, offset, {.platforms = Platforms::Ignore})));
        }
    });
}

TEST(Sight, GrazesOneWallButNotTwo) {
    const Map map = make_ascii_map({" #  ", "   #", "  # "});
    Pathfinder finder(map);
    EXPECT_TRUE(finder.line_of_sight({0, 0}, {1, 1}));
    EXPECT_FALSE(finder.line_of_sight({2, 1}, {3, 2}));
    EXPECT_FALSE(finder.line_of_sight({0, 0}, {2, 0}));
    EXPECT_TRUE(finder.line_of_sight({0, 1}, {3, 1})) << "a wall itself can be seen";
}

TEST(Sight, IsSymmetricAndFollowsTheLineInMapSpace) {
    check_with_random_seeds([](TestRandom& random) {
        Map map = make_empty_map(random.layout({14, 14}));
        const IntRect area{2, 2, 6, 6};
        fill_randomly(map, get_ground_layer(map), area, "       #", random);
        const Grid grid(map.layout);
        Pathfinder finder(map);
        for (int i = 0; i < 10; ++i) {
            const Point from = random.cell_in(area);
            const Point to = random.cell_in(area);
            const Vec2 direction = grid.center(to) - grid.center(from);
            // A point counts as blocked if the cells on both sides of the line are.
            const Vec2 lateral_offset = Vec2{direction.y, -direction.x} * 1e-9;
            const auto is_wall = [&](Vec2 point) {
                const Point cell = grid.cell_at(point);
                return cell != from && cell != to && !get_ground_layer(map).at(cell).empty();
            };
            bool is_clear = true;
            // Corners lie at simple fractions of the line, which a multiple of 2520 samples hits exactly.
            for (int k = 0; k < 2520 && is_clear; ++k) {
                const Vec2 point = grid.center(from) + direction * k / 2520;
                is_clear = !is_wall(point + lateral_offset) || !is_wall(point - lateral_offset);
            }
            const bool is_visible = finder.line_of_sight(from, to);
            RC_ASSERT(is_visible == finder.line_of_sight(to, from));
            RC_ASSERT(is_visible == is_clear);
        }
    });
}

} // namespace
} // namespace tz::test
