#include <terrazzo/grid/space.hpp>
#include <terrazzo/model/world.hpp>

#include "support/layouts.hpp"

#include <gtest/gtest.h>

namespace tz::test {
namespace {

TEST(GameSpace, PutsTheAnchorAtThePosition) {
    const Rect box = compute_anchor_box(Map({{10, 5}, {16, 16}}));
    const GameSpace up({.y_axis = YAxis::Up, .units_per_pixel = 1.0 / 16, .anchor = anchor::bottom_left},
                       box);
    EXPECT_EQ(up.to_game()({0, 80}), (Vec2{0, 0}));
    EXPECT_EQ(up.to_game()({160, 0}), (Vec2{10, 5}));
    const GameSpace rotated({{100, 0}, 90, {2, 2}, YAxis::Down, 1, anchor::center}, box);
    EXPECT_EQ(rotated.to_game()({81, 40}), (Vec2{100, 2}));
    EXPECT_EQ(rotated.shifted({80, 40}).to_map()({100, 2}), (Vec2{1, 0}));
    EXPECT_EQ(GameSpace({}, box).to_game(), Transform{});
}

TEST(GameSpace, AnchorsAWorldByItsWholeBox) {
    const World world{.maps = {{"a", {-64, 32, 64, 64}}, {"b", {0, 0, 64, 64}}}};
    EXPECT_EQ(compute_anchor_box(world), (Rect{-64, 0, 128, 96}));
}

TEST(GameSpace, FindsEachCellAtItsCenter) {
    EXPECT_TRUE(rc::check([] {
        const Map map(generate_layout());
        const GameSpace space({{generate_double(-99, 99), generate_double(-99, 99)},
                               generate_double(0, 360),
                               {generate_double(0.1, 3), generate_double(-3, -1)},
                               static_cast<YAxis>(generate_int(0, 1)),
                               generate_double(0.01, 2),
                               anchor::right},
                              compute_anchor_box(map));
        const Point cell{generate_int(-20, 20), generate_int(-20, 20)};
        RC_ASSERT(space.cell_at(Grid(map.layout), space.pose(Grid(map.layout), cell).center) == cell);
    }));
}

TEST(GameSpace, RotatesAnObjectAboutItsOrigin) {
    const Grid grid({{10, 10}, {16, 16}});
    const Object box{.position = {10, 20}, .size = {8, 4}, .rotation = 90};
    EXPECT_EQ(GameSpace().pose(grid, box), (Pose{{10, 20}, {8, 24}, {8, 4}, 90}));
    const GameSpace up({.y_axis = YAxis::Up}, {});
    EXPECT_EQ(up.pose(grid, box), (Pose{{10, -20}, {8, -24}, {8, 4}, -90}));
    EXPECT_EQ(up.outline(grid, box), (std::vector<Vec2>{{10, -20}, {10, -28}, {6, -28}, {6, -20}}));
}

TEST(GameSpace, ProjectsAndAlignsIsometricObjects) {
    const Grid grid({{4, 4}, {32, 16}, Orientation::Isometric});
    EXPECT_EQ(GameSpace().pose(grid, Object{.position = {16, 0}, .size = {16, 16}}),
              (Pose{{80, 8}, {80, 16}, {32, 16}, 0}));
    const auto tiles = std::make_shared<Tileset>(Tileset{"t", {32, 48}, {.path = "t.png", .size = {32, 48}}});
    EXPECT_EQ(GameSpace().pose(grid, Object{.position = {16, 16}, .tile = {tiles, 0}}),
              (Pose{{64, 16}, {64, -8}, {32, 48}, 0}));
}

TEST(EngineCells, ShiftAndFlipAndKeepTheStagger) {
    EXPECT_TRUE(rc::check([] {
        Map map(generate_layout());
        map.layout.infinite = generate_int(0, 1) == 1;
        map.add_layer({"Ground"}).tiles()->set({-3, -20}, Cell(1, Flips::None));
        const auto y_axis = static_cast<YAxis>(generate_int(0, 1));
        const double up = y_axis == YAxis::Up ? -1 : 1;
        const EngineCells cells(map, y_axis);
        const Point corner = map.layout.infinite ? Point{-16, -32} : Point{};
        RC_ASSERT(cells.index_of(corner) == (Point{0, up < 0 ? cells.size().height - 1 : 0}));
        RC_ASSERT(cells.cell_of(cells.index_of({5, -7})) == (Point{5, -7}));

        const Grid grid(map.layout);
        if (!grid.is_staggered())
            return;
        const bool rows = map.layout.stagger_axis == StaggerAxis::Y;
        const Vec2 step =
            grid.center(cells.cell_of(rows ? Point{0, 1} : Point{1, 0})) - grid.center(cells.cell_of({}));
        RC_ASSERT(((rows ? step.x : step.y * up) > 0) == (cells.stagger_index() == StaggerIndex::Odd));
    }));
}

} // namespace
} // namespace tz::test
