#include "draw/draw_support.hpp"

namespace tz::test {
namespace {

class SceneTest : public ::testing::Test {
protected:
    Layer& add_tile_layer(TileId id, std::string name, GroupLayer* group = nullptr) {
        Layer& layer = map.add_layer({std::move(name)}, group);
        layer.tiles()->set({}, map.cell({tileset, id}));
        return layer;
    }
    ObjectLayer& add_objects() { return *map.add_layer({"Objects", ObjectLayer{}}).objects(); }
    std::vector<int> draw_ids(const DrawOptions& options = {}) {
        return collect_ids(scene.frame(camera, options));
    }

    std::shared_ptr<Tileset> tileset = make_row_tileset();
    Map map{{{4, 4}, {16, 16}}};
    Scene scene{map};
    Camera camera = make_camera({0, 0, 64, 64});
};

TEST_F(SceneTest, DrawsARangeOfLayers) {
    add_tile_layer(1, "Sky");
    GroupLayer* town = map.add_layer({"Town", GroupLayer{}}).group();
    add_tile_layer(2, "Walls", town);
    add_tile_layer(3, "Roofs", town);
    add_tile_layer(4, "Fog");
    EXPECT_THAT(draw_ids(), ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(draw_ids({LayerRange::only("Town")}), ElementsAre(2, 3));
    EXPECT_THAT(draw_ids({LayerRange::between("Town/Roofs", "Fog")}), ElementsAre(3, 4));
    EXPECT_THAT(draw_ids({LayerRange::below("Roofs")}), ElementsAre(1, 2));
    EXPECT_THAT(draw_ids({LayerRange::above("Town")}), ElementsAre(4));
    EXPECT_THAT(draw_ids({LayerRange::only("Absent")}), IsEmpty());
    EXPECT_THAT(draw_ids({LayerRange::below("Absent")}), ElementsAre(1, 2, 3, 4));
}

TEST_F(SceneTest, TheBackgroundGoesUnderTheBottomLayerOnly) {
    map.background = Color{1, 2, 3};
    add_tile_layer(1, "Sky");
    EXPECT_EQ(std::get<DrawFill>(scene.frame(camera).begin()->payload).color, (Color{1, 2, 3}));
    EXPECT_EQ(scene.frame(camera, {LayerRange::above("Sky")}).size(), 0U);
}

TEST_F(SceneTest, StyleAndFlashChangeAtRunTime) {
    Layer& group = map.add_layer({"Group", GroupLayer{}});
    add_tile_layer(1, "Inner", group.group());
    group.style = {true, 0.5, {9, 9, 9}, {3, 4}};
    scene.set_flash("Group", white);
    EXPECT_EQ(scene.frame(camera).begin()->paint, (Paint{{9, 9, 9}, white, 0.5}));
    EXPECT_THAT(collect_corners(scene.frame(camera)), ElementsAre(Vec2{3, 4}));
    group.style.visible = false;
    EXPECT_THAT(draw_ids(), IsEmpty());
}

TEST_F(SceneTest, ParallaxMovesALayerByTheViewsCenterPlusTheOrigin) {
    add_tile_layer(1, "Far").style.parallax = {0.5, 1};
    map.parallax_origin = {8, 100};
    EXPECT_THAT(collect_corners(scene.frame(camera)), ElementsAre(Vec2{20, 0}));
    EXPECT_THAT(collect_corners(scene.frame(camera, {.parallax = false})), ElementsAre(Vec2{0, 0}));
}

TEST_F(SceneTest, AnImageRepeatsInfinitelyInPhaseWithItsOffset) {
    map.add_layer(
        {.content = ImageLayer{{"sky.png", nullptr, {50, 20}}, true, false}, .style = {.offset = {10, 5}}});
    camera = make_camera({-1e6, 0, 64, 64});
    EXPECT_THAT(collect_corners(scene.frame(camera)), ElementsAre(Vec2{-40, 5}, Vec2{10, 5}, Vec2{60, 5}));
    camera.zoom = 1e-6;
    EXPECT_THAT(draw_ids().size(), ::testing::AllOf(::testing::Ge(64U), ::testing::Le(66U)));
}

TEST_F(SceneTest, ALayerThatParallaxSendsToInfinityIsNotDrawn) {
    map.add_layer({.content = ImageLayer{{"sky.png", nullptr, {50, 20}}, true, true},
                   .style = {.parallax = {1.7e308, NAN}}});
    EXPECT_EQ(std::ranges::distance(scene.frame(camera)), 0);
}

TEST_F(SceneTest, AnOversizedTileStaysWhileAnyOfItShows) {
    map.add_layer({}).tiles()->set({-3, 7}, map.cell({make_row_tileset({49, 65}), 5}));
    EXPECT_THAT(draw_ids(), ElementsAre(5));
    camera.center.x += 200;
    EXPECT_THAT(draw_ids(), IsEmpty());
}

TEST_F(SceneTest, OverlapFollowsCellOrderAcrossChunksAndTilesets) {
    const auto other = make_row_tileset({32, 32});
    TileLayer& layer = *map.add_layer({}).tiles();
    for (TileId i = 0; i < 4; ++i)
        layer.set({31 + static_cast<int>(i % 2), 31 + static_cast<int>(i / 2)},
                  map.cell({i % 3 == 0 ? other : tileset, i}));
    camera = make_camera({480, 480, 64, 64});
    EXPECT_THAT(draw_ids(), ElementsAre(0, 1, 2, 3));
    map.layout.render_order = RenderOrder::LeftUp;
    EXPECT_THAT(draw_ids(), ElementsAre(3, 2, 1, 0));
}

TEST_F(SceneTest, ChunksFarApartAreDrawnWithoutTraversingTheGap) {
    TileLayer& layer = *map.add_layer({}).tiles();
    layer.set({100'000'000, 100'000'000}, map.cell({tileset, 2}));
    layer.set({-100'000'000, -100'000'000}, map.cell({tileset, 1}));
    camera.zoom = 1e-8;
    EXPECT_THAT(draw_ids(), ElementsAre(1, 2));
}

TEST_F(SceneTest, ObjectsFollowTheirDrawOrderAndEdits) {
    ObjectLayer& objects = add_objects();
    const ObjectId lower_id = map.add_object(objects, {.position = {0, 40}, .tile = {tileset, 1}}).id;
    map.add_object(objects, {.position = {0, 20}, .tile = {tileset, 2}});
    map.add_object(objects, {.position = {900, 20}, .tile = {tileset, 3}});
    EXPECT_THAT(draw_ids(), ElementsAre(2, 1));
    objects.draw_order = DrawOrder::Index;
    EXPECT_THAT(draw_ids(), ElementsAre(1, 2));
    map.edit_object(ObjectId{3}, [](Object& object) { object.position.x = 0; });
    EXPECT_THAT(draw_ids(), ElementsAre(1, 2, 3));
    map.remove_object(lower_id);
    EXPECT_THAT(draw_ids(), ElementsAre(2, 3));
    scene.hide_objects([](const Object& object) { return object.tile.id == 2; });
    EXPECT_THAT(draw_ids(), ElementsAre(3));
}

TEST_F(SceneTest, ShapesAreOmittedByDefault) {
    ObjectLayer& objects = add_objects();
    map.add_object(objects, {.size = {9, 9}});
    map.add_object(objects, {.shape = Shape::Text, .size = {9, 9}, .text = std::make_shared<Text>()});
    EXPECT_EQ(scene.frame(camera, {.objects = ObjectKinds::Tiles}).size(), 0U);
    EXPECT_EQ(scene.frame(camera).size(), 1U);
    EXPECT_EQ(scene.frame(camera, {.objects = ObjectKinds::All}).size(), 3U);
}

TEST_F(SceneTest, SeveralCamerasShareOneList) {
    ObjectLayer& objects = add_objects();
    DrawList list;
    for (TileId i = 0; i < 7; ++i)
        map.add_object(objects, {.position = {1000.0 * i, 20}, .tile = {tileset, i}});
    for (int i = 0; i < 7; ++i)
        scene.draw(list, make_camera({1000.0 * i, 0, 64, 64}).view());
    EXPECT_THAT(collect_ids(list), ElementsAre(0, 1, 2, 3, 4, 5, 6));
}

TEST_F(SceneTest, ReportsEachUnknownLayerNameOnce) {
    add_tile_layer(1, "Ground");
    scene.set_flash("Bos", white);
    scene.set_sorting("Tres", Sorting::ByY);
    scene.set_flash("Ground", white);
    draw_ids({LayerRange::between("Ground", "Rofs")});
    const auto names = [](const char* text) {
        return ::testing::AllOf(::testing::Field(&Diagnostic::code, ErrorCode::NotFound),
                                ::testing::Field(&Diagnostic::message, ::testing::HasSubstr(text)));
    };
    EXPECT_THAT(scene.take_warnings(), ElementsAre(names("Bos"), names("Tres"), names("Rofs")));
    draw_ids({LayerRange::only("Rofs")});
    EXPECT_THAT(scene.take_warnings(), IsEmpty());
}

TEST_F(SceneTest, ALayerNameThatAnotherDrawnMapHasIsNotReported) {
    Map neighbor_map(map.layout);
    neighbor_map.add_layer({"Roofs"});
    Scene neighbor(neighbor_map);
    scene.set_flash("Roofs", white);
    DrawList list;
    Scene::draw(list, {{{&scene}, {&neighbor}}}, camera.view(), {LayerRange::below("Roofs")});
    EXPECT_THAT(scene.take_warnings(), IsEmpty());
    EXPECT_THAT(neighbor.take_warnings(), IsEmpty());
}

TEST_F(SceneTest, AListIsStaleAfterAnEdit) {
    TileLayer& layer = *add_tile_layer(1, "Ground").tiles();
    const DrawList& list = scene.frame(camera);
    EXPECT_TRUE(list.is_current());
    layer.set({1, 1}, layer.at({}));
    EXPECT_FALSE(list.is_current());
}

TEST_F(SceneTest, ASpriteOfAMissingTileShowsTheMarker) {
    const Sprite sprite = *scene.make_sprite({.size = {16, 16}, .tile = {tileset, 5000}}, {3, 4});
    ASSERT_NE(sprite.quad.image, nullptr);
    EXPECT_EQ(sprite.quad.image->path, missing_tile_path);
    EXPECT_EQ(sprite.quad.bounds(), (Rect{0, -16, 16, 16}));
    EXPECT_FALSE(scene.make_sprite({}, {}));
}

TEST_F(SceneTest, PixelSnappingKeepsATrackedSpriteStillAndAStaticOneOnTheMap) {
    camera.zoom = 3;
    camera.snapping = Snapping::Pixel;
    for (int step = 0; step < 50; ++step) {
        const Vec2 position{10 + step * 0.37, 5};
        camera.center = position + Vec2{2.4, 0};
        const std::array<Sprite, 2> sprites{
            {{position, {&tileset->image, {0, 0, 16, 16}}}, {{7, 9}, {&tileset->image, {0, 0, 16, 16}}}}};
        const std::vector<Vec2> corners = collect_corners(scene.frame(camera, {.sprites = sprites}));
        EXPECT_NEAR(corners[0].x, 25, 1e-9); // 32 - 3 * 2.4, rounded.
        EXPECT_NEAR(corners[1].x, camera.to_screen({7, 9}).x, 1e-9);
    }
}

TEST_F(SceneTest, ASingularCameraShowsNothing) {
    add_tile_layer(1, "Ground");
    for (const double zoom : {0.0, std::nan(""), HUGE_VAL}) {
        camera.zoom = zoom;
        EXPECT_THAT(draw_ids(), IsEmpty());
    }
}

} // namespace
} // namespace tz::test
