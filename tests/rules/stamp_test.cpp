#include "text_maps.hpp"

#include <terrazzo/grid/placement.hpp>
#include <terrazzo/rules/stamp.hpp>

#include <gtest/gtest.h>

namespace tz::test {
namespace {

TEST(Stamp, MatchesLayersByNameAndIsClipped) {
    Map map = make_text_map({{"top", ".../..."}, {"ground", "ggg/ggg"}});
    const Map stamp = make_text_map({{"ground", "a.b"}, {"top", ".c."}, {"roof", "d.."}, {"unused", "..."}});
    place_stamp(map, stamp, {1, 1});
    EXPECT_EQ(format_rows(map, "ground"), "ggg/gag");
    EXPECT_EQ(format_rows(map, "top"), ".../..c");
    EXPECT_EQ(format_rows(map, "roof"), ".../.d.");
    EXPECT_EQ(map.layers.size(), 3U);
    EXPECT_EQ(map.tilesets().size(), 1U);
    EXPECT_TRUE(map.layers[1].tiles()->at({3, 1}).empty());

    place_stamp(map, stamp, {0, 0}, {.erase = true});
    EXPECT_EQ(format_rows(map, "ground"), "a.b/gag");
}

TEST(Stamp, AddsATilesetThatTheMapLacks) {
    Map map({{2, 1}, {16, 16}});
    map.add_tileset(std::make_shared<Tileset>(Tileset{"other", {16, 16}, {.path = "other.png"}}));
    place_stamp(map, make_text_map({{"ground", "ab"}}), {});
    EXPECT_EQ(map.tilesets().size(), 2U);
    EXPECT_EQ(format_rows(map, "ground"), "ab");
}

TEST(Stamp, MirrorsTilesAndObjects) {
    Map stamp = make_text_map({{"g", "ab/c."}});
    const Object box{.position = {2, 4}, .size = {6, 8}};
    const Object tile_object{
        .position = {0, 16}, .size = {16, 16}, .tile = stamp.tile(make_cell(stamp, 'a'))};
    stamp.add_layer({"things", ObjectLayer({box, tile_object})});
    Map map = make_text_map({{"g", ".../..."}});
    place_stamp(map, stamp, {1, 0}, {Mirror::Horizontal});
    EXPECT_EQ(format_rows(map, "g"), ".ba/..c");
    EXPECT_EQ(map.layers[0].tiles()->at({2, 0}).flips(), Flips::Horizontal);
    const ObjectLayer& things = *map.find_layer("things")->objects();
    EXPECT_EQ(things[0].position, (Vec2{40, 4}));
    EXPECT_EQ(things[1].position, (Vec2{32, 16}));
    EXPECT_EQ(things[1].flips, Flips::Horizontal);
    EXPECT_EQ(things[1].tile.tileset, map.tilesets()[0]);
}

TEST(Stamp, MirroringAHexagonMirrorsItsTransform) {
    for (int bits = 0; bits < 16; ++bits) {
        Map stamp = make_text_map({{"g", "."}});
        stamp.layout.orientation = Orientation::Hexagonal;
        const Cell original = make_cell(stamp, 'a', static_cast<Flips>(bits));
        stamp.layers[0].tiles()->set({}, original);
        Map map = stamp;
        place_stamp(map, stamp, {}, {Mirror::Horizontal});
        const auto direction = [&](Cell cell) {
            return compute_tile_transform(Grid(map.layout), {{16, 16}}, map.tile(cell), cell.flips())
                .direction({1, 2});
        };
        EXPECT_LT(length(direction(map.layers[0].tiles()->at({})) - direction(original) * Vec2{-1, 1}), 1e-9)
            << bits;
    }
}

TEST(Stamp, KeepsItsShapeOnAStaggeredMap) {
    Map map = make_text_map({{"g", "a../b../.../..."}});
    map.layout.orientation = Orientation::Staggered;
    place_stamp(map, copy_region(map, {0, 0, 1, 2}), {1, 1});
    // b lies down and to the right of a, which from a shifted row is the next column.
    EXPECT_EQ(format_rows(map, "g"), "a../ba./..b/...");
}

TEST(Stamp, ARegionIncludesTheObjectsCenteredOnIt) {
    Map map = make_text_map({{"g", "abc/def"}});
    map.add_layer({"things", ObjectLayer({{.position = {4, 4}}, {.position = {36, 20}}})});
    const Map fragment = copy_region(map, {1, 1, 2, 1});
    EXPECT_EQ(format_rows(fragment, "g"), "ef");
    ASSERT_EQ(fragment.layers[1].objects()->size(), 1U);
    EXPECT_EQ((*fragment.layers[1].objects())[0].position, (Vec2{20, 4}));
}

} // namespace
} // namespace tz::test
