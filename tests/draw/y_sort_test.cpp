#include "draw/draw_support.hpp"

namespace tz::test {
namespace {

constexpr int hero = 1000;

std::vector<int> draw_with_hero(Scene& scene, double y) {
    const Sprite sprite{{8, y}, {}, hero};
    return collect_ids(scene.frame(make_camera({-200, -200, 400, 400}), {.sprites = {&sprite, 1}}));
}

/// Ground, one tree in cell (1, 1) of a y-sorted layer, and a cloud.
Map make_tree_map(const Layout& layout, const std::shared_ptr<Tileset>& tileset) {
    Map map(layout);
    map.add_layer({"Ground"}).tiles()->set({2, 2}, map.cell({tileset, 0}));
    map.add_layer({.name = "Trees", .properties = {{"ysort", {true}}}})
        .tiles()
        ->set({1, 1}, map.cell({tileset, 1}));
    map.add_layer({"Clouds"}).tiles()->set({0, 0}, map.cell({tileset, 2}));
    return map;
}

TEST(YSort, ASpriteWalksBehindAndInFrontOfATree) {
    const Map map = make_tree_map({{4, 4}, {16, 16}}, make_row_tileset({16, 48}));
    Scene scene(map);
    EXPECT_THAT(draw_with_hero(scene, 31.9), ElementsAre(0, hero, 1, 2));
    EXPECT_THAT(draw_with_hero(scene, 32), ElementsAre(0, 1, hero, 2));
    scene.set_sorting("Trees", Sorting::AsInTiled);
    EXPECT_THAT(draw_with_hero(scene, 0), ElementsAre(0, 1, 2, hero));
}

TEST(YSort, AnIsometricTileSortsByTheCenterOfItsCell) {
    const Map map = make_tree_map({{4, 4}, {32, 16}, Orientation::Isometric}, make_row_tileset({32, 64}));
    Scene scene(map);
    EXPECT_THAT(draw_with_hero(scene, 23), ElementsAre(0, hero, 1, 2));
    EXPECT_THAT(draw_with_hero(scene, 25), ElementsAre(0, 1, hero, 2));
}

TEST(YSort, APropertyAndTheLayersOffsetChangeTheSortKey) {
    const auto tileset = make_row_tileset();
    tileset->tiles.declare(1).properties.set("ysort_offset", {-6});
    Map map = make_tree_map({{4, 4}, {16, 16}}, tileset);
    Scene scene(map);
    EXPECT_THAT(draw_with_hero(scene, 27), ElementsAre(0, 1, hero, 2));
    map.find_layer("Trees")->style.offset.y = 2;
    EXPECT_THAT(draw_with_hero(scene, 27), ElementsAre(0, hero, 1, 2));
}

TEST(YSort, SpritesKeepTheirOrderWhenTheLayerIsHiddenOrSmall) {
    Map map = make_tree_map({{4, 4}, {16, 16}}, make_row_tileset());
    Scene scene(map);
    const Sprite sprite{{8, 0}, {}, hero};
    EXPECT_THAT(collect_ids(scene.frame({{0, 0, 64, 64}, {}, 0.1}, {.sprites = {&sprite, 1}})),
                ElementsAre(0, hero, 1, 2));
    map.find_layer("Trees")->style.visible = false;
    EXPECT_THAT(draw_with_hero(scene, 0), ElementsAre(0, hero, 2));
}

TEST(YSort, TracksEdits) {
    const auto tileset = make_row_tileset();
    Map map = make_tree_map({{4, 4}, {16, 16}}, tileset);
    Scene scene(map);
    EXPECT_THAT(draw_with_hero(scene, 20), ElementsAre(0, hero, 1, 2));
    map.find_layer("Trees")->tiles()->set({1, 0}, map.cell({tileset, 9}));
    EXPECT_THAT(draw_with_hero(scene, 20), ElementsAre(0, 9, hero, 1, 2));
}

TEST(YSort, MergesLayersMapsAndSpritesAsOneSortWould) {
    EXPECT_TRUE(rc::check([] {
        const auto tileset = make_row_tileset();
        std::vector<std::pair<double, int>> expected;
        std::array<Map, 2> maps{Map({{1, 1}, {16, 16}}), Map({{1, 1}, {16, 16}})};
        const std::array<double, 2> map_offsets{0, generate_double(-50, 50)};
        TileId id = 0;
        for (std::size_t m = 0; m < 2; ++m) {
            GroupLayer* group =
                maps[m].add_layer({.content = GroupLayer{}, .properties = {{"ysort", {true}}}}).group();
            TileLayer& tiles = *maps[m].add_layer({}, group).tiles();
            for (int column = 0; column < 8; ++column, ++id) {
                const int row = generate_int(0, 5);
                tiles.set({column, row}, maps[m].cell({tileset, id}));
                expected.emplace_back(map_offsets[m] + 16 * (row + 1), id);
            }
            ObjectLayer& objects = *maps[m].add_layer({"", ObjectLayer{}}, group).objects();
            for (int count = generate_int(0, 8); count > 0; --count, ++id)
                expected.emplace_back(
                    map_offsets[m] + maps[m]
                                         .add_object(objects, {.position = {0, 8.0 * generate_int(0, 12)},
                                                               .tile = {tileset, id}})
                                         .position.y,
                    id);
        }
        std::vector<Sprite> sprites;
        for (int count = generate_int(0, 12); count > 0; --count, ++id) {
            const Quad quad{count % 3 == 0 ? nullptr : &tileset->image, tileset->get_image(id).area};
            sprites.push_back({{0, 8.0 * generate_int(-2, 14)}, quad, id});
            expected.emplace_back(sprites.back().position.y, id);
        }
        std::ranges::sort(expected);

        Scene first(maps[0]);
        Scene second(maps[1]);
        DrawList list;
        Scene::draw(list, {{{&first}, {&second, {0, map_offsets[1]}}}},
                    make_camera({-200, -200, 400, 400}).view(), {.sprites = sprites});
        RC_ASSERT(std::ranges::equal(collect_ids(list), expected, {}, {}, &std::pair<double, int>::second));
    }));
}

} // namespace
} // namespace tz::test
