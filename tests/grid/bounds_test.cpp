#include "support/layouts.hpp"

#include <terrazzo/grid/bounds.hpp>

#include <gtest/gtest.h>

namespace tz::test {
namespace {

TEST(Bounds, AnInfiniteMapSpansTheBlocksThatContainTiles) {
    Map map({{100, 100}, {8, 8}, Orientation::Orthogonal, true});
    TileLayer& layer = *map.add_layer({}).tiles();
    EXPECT_EQ(cell_bounds(map), (IntRect{0, 0, 1, 1}));
    layer.set({-1, 16}, Cell(1, Flips::None));
    EXPECT_EQ(cell_bounds(map), (IntRect{-16, 16, 16, 16}));
    EXPECT_EQ(picture_bounds(map), (IntRect{-128, 128, 128, 128}));
}

TEST(Bounds, ImagesAndTileLayerOffsetsGrowThePictureEvenWhenHidden) {
    Map map({{10, 10}, {10, 10}});
    map.add_layer({.style = {.visible = false, .offset = {-2.5, 4.25}}});
    map.add_layer({.content = ObjectLayer{}, .style = {.offset = {500, 500}}});
    EXPECT_EQ(picture_bounds(map), (IntRect{-3, 0, 103, 105}));
    map.add_layer({.content = ImageLayer{{"sky.png", nullptr, {300, 50}}, true, false},
                   .style = {.offset = {-70, -20.5}}});
    EXPECT_EQ(picture_bounds(map), (IntRect{-3, -21, 103, 126}));
}

} // namespace
} // namespace tz::test
