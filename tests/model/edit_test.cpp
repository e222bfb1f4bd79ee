#include <terrazzo/model/edit.hpp>

#include <gmock/gmock.h>

namespace tz::test {
namespace {

using ::testing::HasSubstr;

/// A 4×4 map whose last row is tile 1.
class Edits : public ::testing::Test {
protected:
    std::shared_ptr<const Tileset> tileset =
        std::make_shared<Tileset>(Tileset{"terrain", {16, 16}, {"terrain.png", nullptr, {64, 16}}});
    Map map{{{4, 4}, {16, 16}}};

    Edits() {
        map.add_layer({"Ground"}).tiles()->fill({0, 3, 4, 1}, map.cell({tileset, 1}));
        map.add_layer({"Things", ObjectLayer(std::vector<Object>(1))});
    }

    TileLayer& ground() { return *map.layers[0].tiles(); }
};

TEST_F(Edits, RejectInvalidArgumentsAndChangeNothing) {
    const Revision initial = ground().revision();
    EXPECT_EQ(fill_tiles(map, "Ground", {3, 2, 5, 5}, {tileset, 1}).error().text(),
              "error: layer \"Ground\": area (x 3, y 2, width 5, height 5) is outside the map bounds (x 0, y "
              "0, width 4, height 4)");
    EXPECT_THAT(set_tile(map, "Ground", {4, 0}, {tileset, 1}).error().text(), HasSubstr("cell (4, 0)"));
    EXPECT_THAT(set_tile(map, "Ground", {0, 0}, {tileset, 4}).error().text(), HasSubstr("no tile 4"));
    EXPECT_EQ(clear_tile(map, "Things", {0, 0}).error().code, ErrorCode::NotFound);
    EXPECT_FALSE(fill_tiles(map, "Ground", {2, 2, INT32_MAX, 1}, {tileset, 1}));
    EXPECT_EQ(fill_tiles(map, "Ground", {0, 0, 2, 2}, {tileset, 1}, Flips::None, {.cells = 3}).error().code,
              ErrorCode::LimitExceeded);
    EXPECT_FALSE(add_object(map, "Ground", {}));
    EXPECT_FALSE(move_object(map, ObjectId{9}, {}));
    EXPECT_FALSE(move_object(map, ObjectId{1}, {NAN, 0}));
    EXPECT_FALSE(move_layer(map, "Ground", 0, "Things"));
    EXPECT_EQ(ground().revision(), initial);
}

TEST_F(Edits, RejectAMisspelledTileset) {
    const Revision initial = ground().revision();
    const TileRef invalid{map.find_tileset("terain"), 0};
    const IntRect area{0, 0, 4, 4};
    for (const Result<>& result :
         {set_tile(map, "Ground", {0, 3}, invalid), fill_tiles(map, "Ground", area, invalid),
          fill_empty_cells(map, "Ground", area, invalid), clear_tiles(map, "Ground", area, invalid),
          replace_tiles(map, "Ground", area, invalid, {tileset, 1}),
          replace_tiles(map, "Ground", area, {tileset, 1}, invalid)}) {
        ASSERT_FALSE(result);
        EXPECT_THAT(result.error().message, HasSubstr("no tileset"));
    }
    EXPECT_EQ(ground().revision(), initial);
}

TEST_F(Edits, FillReplaceAndClear) {
    ASSERT_TRUE(fill_tiles(map, "Ground", {0, 0, 2, 2}, {tileset, 0}, Flips::Vertical));
    ASSERT_TRUE(replace_tiles(map, "Ground", {1, 0, 3, 4}, {tileset, 0}, {tileset, 3}));
    EXPECT_EQ(tile_at(map, "Ground", {0, 1}).id, 0U);
    EXPECT_EQ(ground().at({1, 1}), map.cell({tileset, 3}, Flips::Vertical));
    EXPECT_FALSE(tile_at(map, "Ground", {2, 1}));

    ASSERT_TRUE(fill_empty_cells(map, "Ground", {0, 2, 4, 2}, {tileset, 2}));
    ASSERT_TRUE(clear_tiles(map, "Ground", {0, 0, 4, 4}, {tileset, 1}));
    ASSERT_TRUE(clear_tiles(map, "Ground", {0, 0, 4, 2}));
    EXPECT_EQ(ground().bounds(), (IntRect{0, 2, 4, 1}));
}

TEST_F(Edits, ReplaceAndClearAreNotLimitedByTheAreaOfAnInfiniteMap) {
    map.layout.infinite = true;
    ASSERT_TRUE(set_tile(map, "Ground", {200'000'000, -200'000'000}, {tileset, 1}));
    ASSERT_TRUE(replace_tiles(map, "Ground", map.layout.valid_cells(), {tileset, 1}, {tileset, 2}));
    EXPECT_EQ(tile_at(map, "Ground", {200'000'000, -200'000'000}).id, 2U);
    ASSERT_TRUE(clear_tiles(map, "Ground", map.layout.valid_cells()));
    EXPECT_EQ(ground().chunk_count(), 0U);
}

TEST_F(Edits, MoveALayerAmongOthersThatShareItsId) {
    map.layers = {{"a"}, {"b"}, {"outer", GroupLayer{{{"c"}, {"inner", GroupLayer{}}}}}};
    const auto list_names = [&] {
        std::string names;
        for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle&) { names += layer.name + ' '; });
        return names;
    };
    ASSERT_TRUE(move_layer(map, "a", 0, "inner"));
    EXPECT_EQ(list_names(), "b outer c inner a ");
    ASSERT_TRUE(move_layer(map, "a", 0, "outer"));
    EXPECT_EQ(list_names(), "b outer a c inner ");
    EXPECT_THAT(move_layer(map, "outer", 0, "inner").error().message, HasSubstr("into itself"));
}

} // namespace
} // namespace tz::test
