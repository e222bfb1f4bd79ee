#include "draw_support.hpp"

#include <terrazzo/draw/primitives.hpp>

namespace tz::test {
namespace {

class GameDrawing : public ::testing::Test {
protected:
    TileLayer& add_layer(const char* name, TileId id, const IntRect& cells) {
        TileLayer& layer = *map.add_layer({name}).tiles();
        layer.fill(cells, map.cell({tileset, id}));
        return layer;
    }

    static std::vector<Paint> collect_paints(const DrawList& list) {
        std::vector<Paint> paints;
        for (const DrawCommand& command : list)
            for_each_quad(command, [&](const Quad& quad, Vec2) { paints.push_back(command.paint.on(quad)); });
        return paints;
    }

    std::shared_ptr<Tileset> tileset = make_row_tileset();
    Map map{{{8, 8}, {16, 16}}};
    Scene scene{map};
    Camera camera = make_camera({0, 0, 128, 128});
};

TEST_F(GameDrawing, SpritesKeepTheirOwnPaints) {
    const std::vector<Paint> paints{
        {.tint = {255, 0, 0}}, {.flash = {0, 255, 0, 99}, .blend = BlendMode::Add}, {.opacity = 0.25F}};
    std::vector<Sprite> sprites(3, scene.make_tile_sprite({tileset, 1}, {}));
    for (std::size_t i = 0; i < sprites.size(); ++i)
        sprites[i].paint = paints[i];
    EXPECT_EQ(collect_paints(scene.frame(camera, {.sprites = sprites})), paints);
}

TEST_F(GameDrawing, ASpriteOfATileAnimatesAndFlipsInPlace) {
    using namespace std::chrono_literals;
    tileset->tiles.declare(1).animation = {{4, 100ms}, {7, 100ms}};
    scene.set_time(150ms);
    Sprite sprite = scene.make_tile_sprite({tileset, 1}, {40, 50});
    EXPECT_THAT(collect_ids(scene.frame(camera, {.sprites = {&sprite, 1}})), ElementsAre(7));
    EXPECT_THAT(collect_corners(scene.frame(camera, {.sprites = {&sprite, 1}})), ElementsAre(Vec2{32, 34}));
    sprite.flips = Flips::Horizontal;
    EXPECT_THAT(collect_corners(scene.frame(camera, {.sprites = {&sprite, 1}})), ElementsAre(Vec2{48, 34}));
    sprite.flips = Flips::Diagonal | Flips::Vertical;
    EXPECT_THAT(collect_corners(scene.frame(camera, {.sprites = {&sprite, 1}})), ElementsAre(Vec2{32, 50}));
}

TEST_F(GameDrawing, SpritesGoBetweenNamedLayers) {
    add_layer("Ground", 1, {0, 0, 1, 1});
    add_layer("Trees", 2, {0, 2, 1, 1});
    add_layer("Roofs", 3, {0, 0, 1, 1});
    scene.set_sorting("Trees", Sorting::ByY);
    const std::array<Sprite, 5> sprites{{{.position = {0, 0}, .id = 10, .above_layer = "Roofs"},
                                         {.position = {0, 99}, .id = 11, .above_layer = "Ground"},
                                         {.position = {0, 90}, .id = 12, .above_layer = "Ground"},
                                         {.position = {0, 5}, .id = 13},
                                         {.position = {0, 0}, .id = 14, .above_layer = "Sky"}}};
    EXPECT_THAT(collect_ids(scene.frame(camera, {.sprites = sprites})),
                ElementsAre(1, 12, 11, 13, 2, 3, 10, 14));
    EXPECT_THAT(scene.take_warnings().at(0).message, ::testing::HasSubstr("Sky"));
    EXPECT_THAT(collect_ids(scene.frame(camera, {.layers = LayerRange::only("Trees"), .sprites = sprites})),
                ElementsAre(13, 2));

    Scene neighbor(map);
    neighbor.set_sorting("Trees", Sorting::ByY);
    DrawList list;
    Scene::draw(list, std::array{PlacedScene{&scene}, PlacedScene{&neighbor, {16, 0}}}, camera.view(),
                {.sprites = std::span(sprites).subspan(1, 1)});
    EXPECT_THAT(collect_ids(list), ElementsAre(1, 1, 11, 2, 2, 3, 3));
}

TEST_F(GameDrawing, AStructureSortsByItsLowestTile) {
    TileLayer& layer = add_layer("Houses", 1, {0, 0, 1, 3});
    layer.set({2, 0}, map.cell({tileset, 2}));
    map.layers[0].properties.set("ysort_structures", {true});
    const Sprite sprite{{8, 40}, {}, 9};
    EXPECT_THAT(collect_ids(scene.frame(camera, {.sprites = {&sprite, 1}})), ElementsAre(2, 9, 1, 1, 1));
    layer.set({0, 2}, {});
    EXPECT_THAT(collect_ids(scene.frame(camera, {.sprites = {&sprite, 1}})), ElementsAre(2, 1, 1, 9));
}

TEST_F(GameDrawing, YSortingHoldsAtEveryZoom) {
    TileLayer& layer = add_layer("Trees", 1, {0, 0, 1, 1});
    layer.set({0, 2}, map.cell({tileset, 2}));
    scene.set_sorting("Trees", Sorting::ByY);
    Sprite sprite = scene.make_tile_sprite({tileset, 9}, {8, 40});
    for (const double zoom : {1.0, 0.1, 0.001}) {
        camera.zoom = zoom;
        EXPECT_THAT(collect_ids(scene.frame(camera, {.sprites = {&sprite, 1}})), ElementsAre(1, 9, 2))
            << zoom;
    }
    for (int chunk = 0; chunk < 1600; ++chunk)
        layer.set({9 + chunk % 40 * 32, chunk / 40 * 32}, map.cell({tileset, 1}));
    const std::vector<int> ids = collect_ids(scene.frame(camera, {.sprites = {&sprite, 1}}));
    EXPECT_THAT(std::span(ids).last(2), ElementsAre(9, 2));
}

TEST_F(GameDrawing, ARegionFadesWithoutAnEdit) {
    const Revision revision = add_layer("Roofs", 1, {0, 0, 3, 1}).revision();
    for (const float opacity : {0.5F, 0.25F, 1.0F}) {
        scene.set_region_opacity("Roofs", {1, 0, 1, 1}, opacity);
        EXPECT_THAT(collect_paints(scene.frame(camera)),
                    ElementsAre(Paint{}, Paint{.opacity = opacity}, Paint{}));
    }
    EXPECT_TRUE(map.layers[0].tiles()->revision() == revision);
}

TEST_F(GameDrawing, ARegionFadesInAViewOfThousandsOfChunks) {
    TileLayer& roofs = add_layer("Roofs", 1, {0, 0, 1, 1});
    for (int i = 1; i < 40 * 40; ++i)
        roofs.set({i % 40 * Chunk::side, i / 40 * Chunk::side}, roofs.at({0, 0}));
    scene.set_region_opacity("Roofs", {0, 0, 1, 1}, 0.5F);
    camera.fit({0, 0, 40 * Chunk::side * 16, 40 * Chunk::side * 16});
    const std::vector<Paint> paints = collect_paints(scene.frame(camera));
    EXPECT_EQ(paints.size(), 40U * 40);
    EXPECT_EQ(std::ranges::count(paints, Paint{.opacity = 0.5F}), 1);
}

TEST_F(GameDrawing, PrimitivesCoverTheirAreas) {
    camera.zoom = 2;
    DrawList list;
    draw_rectangle(list, camera.view(), {64, 64, 10, 5}, white);
    draw_line(list, camera.view(), {64, 64}, {74, 64}, white, 4);
    draw_image(list, {.viewport = camera.viewport}, ImageRef{"fog", nullptr, {4, 4}}, {1, 2, 8, 12});
    draw_line(list, camera.view(), {}, {std::nan(""), 0}, white);
    std::vector<Rect> areas;
    for (const DrawCommand& command : list)
        for_each_quad(command, [&](const Quad& quad, Vec2) {
            areas.push_back(command.to_screen.bounds(quad.bounds()));
        });
    EXPECT_THAT(areas, ElementsAre(Rect{64, 64, 20, 10}, Rect{64, 62, 20, 4}, Rect{1, 2, 8, 12}));
}

} // namespace
} // namespace tz::test
