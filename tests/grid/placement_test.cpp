#include "support/layouts.hpp"

#include <terrazzo/grid/outline.hpp>
#include <terrazzo/grid/placement.hpp>

#include <gtest/gtest.h>

#include <map>

namespace tz::test {
namespace {

const Grid squares({{4, 4}, {16, 16}});
const Grid diamonds({{4, 4}, {32, 16}, Orientation::Isometric});

std::shared_ptr<Tileset> make_single_tile_set(Size size) {
    return std::make_shared<Tileset>(Tileset{"t", size, {"t.png", nullptr, size}});
}

Rect compute_image_bounds(const Grid& grid, const std::shared_ptr<Tileset>& tileset,
                          Flips flips = Flips::None) {
    const TileRef tile{tileset};
    const Vec2 size = to_vec2(tileset->tile_size);
    return compute_tile_transform(grid, compute_cell_tile_box(grid, tile, {}), tile, flips)
        .bounds({0, 0, size.x, size.y});
}

/// Returns the rows of the tile "123/456" after `flips`.
std::string format_flipped_rows(Flips flips) {
    const TileRef tile{make_single_tile_set({3, 2})};
    const Transform transform =
        compute_tile_transform(squares, compute_cell_tile_box(squares, tile, {}), tile, flips);
    std::map<double, std::map<double, char>> rows;
    for (int i = 0; i < 6; ++i) {
        const Vec2 at = transform(to_vec2(Point{i % 3, i / 3}) + Vec2{0.5, 0.5});
        rows[at.y][at.x] = static_cast<char>('1' + i);
    }
    std::string text;
    for (const auto& [y, row] : rows) {
        text += text.empty() ? "" : "/";
        for (const auto& [x, digit] : row)
            text += digit;
    }
    return text;
}

TEST(Placement, FlipsSwapFirstAndThenMirror) {
    using enum Flips;
    EXPECT_EQ(format_flipped_rows(None), "123/456");
    EXPECT_EQ(format_flipped_rows(Horizontal), "321/654");
    EXPECT_EQ(format_flipped_rows(Vertical), "456/123");
    EXPECT_EQ(format_flipped_rows(Horizontal | Vertical), "654/321");
    EXPECT_EQ(format_flipped_rows(Diagonal), "14/25/36");
    EXPECT_EQ(format_flipped_rows(Horizontal | Diagonal), "41/52/63");
    EXPECT_EQ(format_flipped_rows(Vertical | Diagonal), "36/25/14");
    EXPECT_EQ(format_flipped_rows(Horizontal | Vertical | Diagonal), "63/52/41");
    EXPECT_EQ(format_flipped_rows(Rotate120), "123/456");
}

TEST(Placement, ALargeTileKeepsItsBottomLeftCornerAndItsOffsetIsNeverFlipped) {
    const auto tall = make_single_tile_set({20, 48});
    tall->tile_offset = {3, 5};
    EXPECT_EQ(compute_image_bounds(squares, tall), (Rect{3, -27, 20, 48}));
    EXPECT_EQ(compute_image_bounds(squares, tall, Flips::Diagonal | Flips::Horizontal), (Rect{3, 1, 48, 20}));
}

TEST(Placement, GridSizeStretchesOrFits) {
    const auto wide = make_single_tile_set({64, 32});
    wide->render_size = RenderSize::Grid;
    wide->tile_offset = {8, 8};
    EXPECT_EQ(compute_image_bounds(squares, wide), (Rect{2, 4, 16, 16}));
    wide->fill_mode = FillMode::PreserveAspectFit;
    EXPECT_EQ(compute_image_bounds(squares, wide), (Rect{2, 6, 16, 8}));
}

TEST(Placement, HexagonsMirrorAndThenRotateAboutTheirCenter) {
    const Grid grid({{4, 4}, {20, 20}, Orientation::Hexagonal, false, {}, {}, {}, 10});
    const TileRef tile{make_single_tile_set({20, 20})};
    const auto transform_right_edge = [&](Flips flips) {
        return compute_tile_transform(grid, compute_cell_tile_box(grid, tile, {}), tile, flips)({20, 10}) -
               Vec2{10, 10};
    };
    EXPECT_LT(length(transform_right_edge(Flips::Diagonal) - Vec2{5, std::sqrt(75)}), 1e-9);
    EXPECT_LT(length(transform_right_edge(Flips::Rotate120 | Flips::Horizontal) - Vec2{5, -std::sqrt(75)}),
              1e-9);
}

TEST(Placement, TileObjectsAlignByTilesetAndOrientation) {
    const auto tileset = make_single_tile_set({10, 20});
    Object object{.position = {32, 16}, .size = {20, 0}, .tile = {tileset}};
    EXPECT_EQ(compute_bounds(compute_map_outline(squares, object)), (Rect{32, -4, 20, 20}));
    EXPECT_EQ(compute_bounds(compute_map_outline(diamonds, object)), (Rect{70, 4, 20, 20}));
    tileset->object_alignment = Alignment::Right;
    object.rotation = 90;
    EXPECT_EQ(compute_bounds(compute_map_outline(squares, object)), (Rect{22, -4, 20, 20}));
}

TEST(Placement, ShapesAreProjectedAndThenRotatedButTextIsOnlyRotated) {
    Object object{.size = {16, 16}, .rotation = 90};
    EXPECT_EQ(compute_map_outline(diamonds, object),
              (std::vector<Vec2>{{64, 0}, {56, 16}, {48, 0}, {56, -16}}));
    object.shape = Shape::Text;
    EXPECT_EQ(compute_bounds(compute_map_outline(diamonds, object)), (Rect{48, 0, 16, 16}));
}

TEST(Placement, CollisionShapesOnAnIsometricGridAlignWithTheTilesBottom) {
    const auto tileset = make_single_tile_set({64, 96});
    const Object shape{.position = {32, 0}};
    EXPECT_EQ(compute_collision_shape_transform({tileset}, shape)({}), (Vec2{32, 0}));
    tileset->grid_orientation = Orientation::Isometric;
    tileset->grid_size = {64, 32};
    EXPECT_EQ(compute_collision_shape_transform({tileset}, shape)({}), (Vec2{64, 80}));
}

TEST(Outline, CurvesTouchTheirBoxAndLeaveItsCorners) {
    const std::vector<Vec2> ellipse = compute_outline({.shape = Shape::Ellipse, .size = {40, 20}});
    const std::vector<Vec2> capsule = compute_outline({.shape = Shape::Capsule, .size = {40, 20}});
    EXPECT_EQ(ellipse.size(), 32U);
    EXPECT_EQ(compute_bounds(ellipse), (Rect{0, 0, 40, 20}));
    EXPECT_EQ(compute_bounds(capsule), (Rect{0, 0, 40, 20}));
    EXPECT_FALSE(polygon_contains(ellipse, {10, 0.5}));
    EXPECT_TRUE(polygon_contains(capsule, {10, 0.5}));
    EXPECT_FALSE(polygon_contains(capsule, {2, 2}));
    EXPECT_EQ(compute_outline({.shape = Shape::Ellipse, .size = {40, 0}}).size(), 4U);
    EXPECT_EQ(compute_outline({.shape = Shape::Point}), std::vector{Vec2{}});
}

} // namespace
} // namespace tz::test
