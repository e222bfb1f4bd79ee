#include "support/layouts.hpp"

#include <terrazzo/grid/outline.hpp>

#include <gtest/gtest.h>

namespace tz::test {
namespace {

Point generate_cell() {
    return {generate_int(-40, 40), generate_int(-40, 40)};
}

Layout make_staggered_layout(Orientation orientation, Size tile, int side, StaggerAxis axis,
                             StaggerIndex index = StaggerIndex::Odd) {
    return {{4, 4}, tile, orientation, false, RenderOrder::RightDown, axis, index, side};
}

TEST(Grid, APointInsideACellsOutlinePicksThatCell) {
    EXPECT_TRUE(rc::check([] {
        const Grid grid(generate_layout());
        const Point cell = generate_cell();
        const Few<Vec2> outline = grid.outline(cell);
        for (std::size_t k = 0; k < outline.size(); ++k) {
            const Vec2 on_edge =
                outline[k] + (outline[(k + 1) % outline.size()] - outline[k]) * generate_double(0, 1);
            for (const double fraction : {generate_double(0, 0.99), 0.999})
                RC_ASSERT(grid.cell_at(grid.center(cell) + (on_edge - grid.center(cell)) * fraction) == cell);
        }
    }));
}

TEST(Grid, EachEdgeIsSharedWithThatNeighbor) {
    EXPECT_TRUE(rc::check([] {
        const Grid grid(generate_layout());
        const Point cell = generate_cell();
        const Few<Vec2> outline = grid.outline(cell);
        const std::size_t n = outline.size();
        RC_ASSERT(grid.neighbors(cell).size() == n);
        for (std::size_t k = 0; k < n; ++k) {
            const Few<Vec2> other = grid.outline(grid.neighbors(cell)[k]);
            RC_ASSERT(other[(k + n / 2 + 1) % n] == outline[k]);
            RC_ASSERT(other[(k + n / 2) % n] == outline[(k + 1) % n]);
            RC_ASSERT(cross(outline[k] - grid.center(cell), outline[(k + 1) % n] - grid.center(cell)) > 0);
        }
        const Few<Point> corners = grid.corner_neighbors(cell);
        RC_ASSERT(corners.size() == (n == 4 ? 4U : 0U));
        for (std::size_t k = 0; k < corners.size(); ++k)
            RC_ASSERT(grid.outline(corners[k])[(k + 3) % 4] == outline[(k + 1) % 4]);
    }));
}

TEST(Grid, ConversionsRoundTrip) {
    EXPECT_TRUE(rc::check([] {
        const Grid grid(generate_layout());
        const Vec2 point{generate_double(-900, 900), generate_double(-900, 900)};
        RC_ASSERT(length(grid.map_to_object(grid.object_to_map(point)) - point) < 1e-6);
        const Vec2 cell = point / 20;
        RC_ASSERT(length(grid.object_to_map(grid.cell_to_object(cell)) - grid.cell_to_map(cell)) < 1e-6);
        const Point integer_cell = generate_cell();
        const Vec2 round_trip = grid.map_to_cell(grid.center(integer_cell));
        RC_ASSERT((Point{floor_to_int(round_trip.x), floor_to_int(round_trip.y)}) == integer_cell);
        const Vec2 from_object = grid.object_to_cell(grid.map_to_object(grid.center(integer_cell)));
        RC_ASSERT((Point{floor_to_int(from_object.x), floor_to_int(from_object.y)}) == integer_cell);
    }));
}

TEST(Grid, RunsContainEveryAnchoredCellOnceInDrawingOrder) {
    EXPECT_TRUE(rc::check([] {
        const Grid grid(generate_layout());
        const Rect area{generate_double(-90, 90), generate_double(-90, 90), generate_double(1, 90),
                        generate_double(1, 90)};
        const IntRect limit{generate_int(-14, 0), generate_int(-14, 0), generate_int(1, 28),
                            generate_int(1, 28)};
        std::vector<std::uint64_t> keys;
        grid.for_each_run(area, limit, [&](CellRun run) {
            for (Point cell = run.first; run.count-- > 0; cell = cell + run.step) {
                RC_ASSERT(limit.contains(cell));
                keys.push_back(grid.draw_key(cell));
            }
        });
        RC_ASSERT(std::ranges::adjacent_find(keys, std::greater_equal()) == keys.end());
        for (int i = 0; i < limit.size().area(); ++i) {
            const Point cell = limit.position() + Point{i % limit.width, i / limit.width};
            RC_ASSERT(!area.contains(grid.anchor(cell)) ||
                      std::ranges::binary_search(keys, grid.draw_key(cell)));
        }
        RC_ASSERT(grid.cells_touching(area).contains(grid.cell_at(
            area.position() + area.size() * Vec2{generate_double(0, 1), generate_double(0, 1)})));
    }));
}

TEST(Grid, DiamondsAndHexagonsAreDrawnByHeightThenLeftToRight) {
    EXPECT_TRUE(rc::check([] {
        Layout layout = generate_layout();
        layout.orientation = static_cast<Orientation>(generate_int(1, 3));
        const Grid grid(layout);
        const Point a{generate_int(-3, 3), generate_int(-3, 3)};
        const Point b{generate_int(-3, 3), generate_int(-3, 3)};
        RC_ASSERT((grid.draw_key(a) < grid.draw_key(b)) == (std::pair(grid.anchor(a).y, grid.anchor(a).x) <
                                                            std::pair(grid.anchor(b).y, grid.anchor(b).x)));
    }));
}

TEST(Grid, RenderOrderReversesRowsAndColumns) {
    const Grid grid({{4, 4}, {8, 8}, Orientation::Orthogonal, false, RenderOrder::LeftUp});
    EXPECT_LT(grid.draw_key({3, 1}), grid.draw_key({2, 1}));
    EXPECT_LT(grid.draw_key({0, 2}), grid.draw_key({3, 1}));
}

TEST(Grid, IsometricObjectsMeasureBothAxesInTileHeights) {
    const Grid grid({{5, 3}, {64, 32}, Orientation::Isometric});
    EXPECT_EQ(grid.cell_to_map({2, 1}), (Vec2{128, 48}));
    EXPECT_EQ(grid.cell_to_object({2, 1}), (Vec2{64, 32}));
    EXPECT_EQ(grid.anchor({2, 1}), (Vec2{96, 80}));
    EXPECT_EQ(grid.bounds({0, 0, 5, 3}), (IntRect{0, 0, 256, 128}));
    EXPECT_EQ(Grid({{5, 3}, {33, 17}, Orientation::Isometric}).cell_to_map({}), (Vec2{49, 0}));
}

TEST(Grid, AnOddSideLengthShrinksTheHexagon) {
    const Grid grid(make_staggered_layout(Orientation::Hexagonal, {16, 16}, 5, StaggerAxis::X));
    EXPECT_EQ(grid.cell_size(), (Size{15, 16}));
    EXPECT_EQ(grid.cell_to_map({-1, 2}), (Vec2{-10, 40}));
    EXPECT_EQ(grid.bounds({0, 0, 4, 4}), (IntRect{0, 0, 45, 72}));
    EXPECT_EQ(grid.bounds({1, 0, 1, 2}), (IntRect{10, 8, 15, 32}));
}

TEST(Grid, TheCornersOfADiamondsBoxBelongToItsNeighbors) {
    const Grid grid(make_staggered_layout(Orientation::Staggered, {64, 32}, 0, StaggerAxis::Y));
    EXPECT_EQ(grid.cell_at({1, 1}), (Point{-1, -1}));
    EXPECT_EQ(grid.cell_at({63, 31}), (Point{0, 1}));
    EXPECT_EQ(grid.cell_at({16, 8}), (Point{0, 0}));
    EXPECT_EQ(grid.cell_at({48, 24}), (Point{0, 0}));
}

TEST(Grid, AnObliqueMapCanStartLeftOfZero) {
    Layout layout{{4, 3}, {16, 16}, Orientation::Oblique};
    layout.skew = {-6, 2};
    EXPECT_EQ(Grid(layout).anchor({1, 0}), (Vec2{10, 18}));
    EXPECT_EQ(Grid(layout).bounds({0, 0, 4, 3}), (IntRect{-18, 0, 82, 56}));
}

TEST(Grid, DegenerateLayoutsAndPointsStayInRange) {
    for (int orientation = 0; orientation < 5; ++orientation) {
        const Grid grid({{}, {}, static_cast<Orientation>(orientation), false, {}, {}, {}, -7, {1, 1}});
        for (const double huge : {1e300, std::nan("")}) {
            EXPECT_LE(std::abs(grid.cell_at({huge, -huge}).y), max_coordinate + 1);
            EXPECT_LE(grid.cells_anchored_in({-huge, -huge, 2 * huge, 2 * huge}).width, max_coordinate);
        }
    }
}

} // namespace
} // namespace tz::test
