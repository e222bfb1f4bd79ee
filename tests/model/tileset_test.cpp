#include "support/layouts.hpp"

#include <gtest/gtest.h>

namespace tz::test {
namespace {

TEST(Tileset, TheMarginCountsOnce) {
    const Tileset atlas{"a", {32, 32}, {"a.png", nullptr, {432, 396}}, 4, 2};
    EXPECT_EQ(atlas.atlas_size(), (Size{12, 11}));
    EXPECT_EQ(atlas.get_image(13).area, (IntRect{38, 38, 32, 32}));
    EXPECT_TRUE(atlas.contains(131));
    EXPECT_FALSE(atlas.contains(132));
    EXPECT_EQ(atlas.get_image(132).image, nullptr);
}

TEST(Tileset, ACollectionMayHaveGapsAndSubRectangles) {
    Tileset collection;
    collection.tiles.declare(2'000'000).image = {"far.png", nullptr, {10, 20}};
    Tile& part = collection.tiles.declare(4);
    part.image = {"sheet.png", nullptr, {64, 64}};
    part.image_area = {8, 16, 4, 2};
    EXPECT_EQ(collection.tile_count(), 2U);
    EXPECT_EQ(collection.next_id(), 2'000'001U);
    EXPECT_FALSE(collection.contains(3));
    EXPECT_EQ(collection.get_image(4).area, (IntRect{8, 16, 4, 2}));
    EXPECT_EQ(collection.get_image(2'000'000).area, (IntRect{0, 0, 10, 20}));
}

} // namespace
} // namespace tz::test
