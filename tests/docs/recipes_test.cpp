#include "recipes.cpp"

#include "support/painted_maps.hpp"
#include "support/temporary_directory.hpp"

#include <gtest/gtest.h>

#include <format>

namespace tz::test {
namespace {

/// Two rooms of 8×4 cells. Column 3 is a wall, except in the bottom row.
class Recipes : public ::testing::Test {
protected:
    static constexpr Seconds step{1.0 / 60};

    void SetUp() override {
        const auto files = std::make_shared<MemoryFileSystem>();
        files->add("green.ppm", "P3 1 1 255 0 255 0");
        for (const auto& [path, other] : {std::pair{"a.tmx", "b.tmx"}, {"b.tmx", "a.tmx"}})
            files->add(path, std::format(R"(<map width="8" height="4" tilewidth="16" tileheight="16">
                <tileset firstgid="1" name="walls"><tile id="0"><image source="green.ppm"/>
                    <properties><property name="collision" value="solid"/></properties></tile></tileset>
                <layer id="1" name="Walls"><data encoding="csv">
                    0,0,0,1,0,0,0,0, 0,0,0,1,0,0,0,0, 0,0,0,1,0,0,0,0, 0,0,0,0,0,0,0,0</data></layer>
                <objectgroup id="2" name="Triggers"><object id="1" x="0" y="0" width="8" height="16"><properties>
                    <property name="map" type="file" value="{}"/><property name="entrance" value="Start"/>
                </properties></object></objectgroup>
                <objectgroup id="3" name="Markers"><object id="2" name="Start" x="24" y="8"><point/></object>
                    <object id="3" name="Route" x="70" y="56"><polyline points="0,0 0,-40"/></object>
                </objectgroup></map>)",
                                         other));
        game.options.load.files = files;
        ASSERT_TRUE(game.enter_map("a.tmx", "Start"));
        images = ImageCache(game.options.load);
    }

    Level& get_level() { return *game.level; }
    Rect get_box(BodyId body) { return get_level().bodies().find(body)->box; }

    void walk_through_door() {
        const std::string path = get_level().map().path;
        for (int frame = 0; frame < 60 && get_level().map().path == path; ++frame)
            ASSERT_TRUE(game.update({-60, 0}, step));
    }

    Image render(const DrawList& list, Size size) const {
        CpuRenderer renderer(images);
        renderer.clear_color = white;
        Canvas canvas(size);
        renderer.draw(list, canvas);
        return to_image(std::move(canvas));
    }

    Campaign game;
    ImageCache images;
};

TEST_F(Recipes, ADoorLeadsToAnotherMapAndEditsRemain) {
    ASSERT_TRUE(clear_tile(get_level().map(), "Walls", {3, 0}));
    walk_through_door();
    EXPECT_EQ(get_level().map().path, "b.tmx");
    EXPECT_EQ(get_box(game.player).center(), (Vec2{24, 8}));
    EXPECT_EQ(get_level().colliders().type_at({3, 0}), CollisionType::Solid);
    walk_through_door();
    EXPECT_EQ(get_level().map().path, "a.tmx");
    EXPECT_EQ(get_level().colliders().type_at({3, 0}), CollisionType::None);
    EXPECT_FALSE(game.enter_map("b.tmx", "Nowhere"));
}

TEST_F(Recipes, ALiftCarriesItsRider) {
    Lift lift(get_level(), get_level().map().find_object("Route"));
    const BodyId rider = get_level().bodies().add_actor(Rect{80, 46, 10, 10});
    for (int frame = 0; frame < 30; ++frame) {
        lift.advance(get_level(), step);
        get_level().update(step);
    }
    EXPECT_NEAR(get_box(rider).bottom(), 56 - 40 * 0.5, 0.01);
}

TEST_F(Recipes, AnEnemyWalksAroundTheWall) {
    const BodyId enemy =
        get_level().bodies().add_actor(Rect{67, 3, 10, 10}, {.movement = {Perspective::TopDown}});
    FlowField field;
    for (int frame = 0; frame < 200; ++frame)
        chase_player(get_level(), field, get_box(game.player).center(), {&enemy, 1}, 1);
    EXPECT_TRUE(get_box(enemy).grown(0.5).overlaps(get_box(game.player)));
}

TEST_F(Recipes, FogCoversWhatTheWallHides) {
    Fog fog(get_level().map());
    const auto draw_fog = [&](Vec2 player) {
        fog.reveal(get_level(), player);
        DrawList list;
        fog.draw(list, {.viewport = {0, 0, 128, 64}}, get_level(), images);
        return render(list, {128, 64});
    };
    const Image from_left = draw_fog({24, 8});
    EXPECT_EQ((from_left[{4, 4}]), white);
    EXPECT_EQ((from_left[{124, 4}]), (Color{0, 0, 0}));
    const Image from_right = draw_fog({104, 8});
    EXPECT_EQ((from_right[{4, 4}]), (Color{127, 127, 127}));
    EXPECT_EQ((from_right[{124, 4}]), white);
}

TEST_F(Recipes, ATorchLightsTheNight) {
    CpuRenderer lighting(images);
    DrawList list;
    draw_night(list, {.viewport = {0, 0, 256, 64}}, lighting, white_pixel(), std::array{Vec2{0, 0}});
    const Image night = render(list, {256, 64});
    EXPECT_EQ((night[{10, 10}]), white);
    EXPECT_EQ((night[{200, 10}]), (Color{30, 30, 70}));
}

TEST_F(Recipes, TheMinimapMarksThePlayer) {
    DrawList list;
    draw_minimap(list, get_level(), {64, 32});
    EXPECT_EQ((render(list, {256, 192})[{108, 83}]), red);
}

TEST_F(Recipes, AQuickSaveRestoresTheMapAndThePlayer) {
    const TemporaryDirectory directory;
    ASSERT_TRUE(save_game(get_level(), game.player, directory / "quick.save"));
    ASSERT_TRUE(clear_tile(get_level().map(), "Walls", {3, 0}));
    get_level().bodies().set_position(game.player, {90, 30});
    ASSERT_TRUE(load_game(get_level(), game.player, directory / "quick.save"));
    EXPECT_EQ(get_box(game.player).center(), (Vec2{24, 8}));
    EXPECT_EQ(get_level().colliders().type_at({3, 0}), CollisionType::Solid);
}

} // namespace
} // namespace tz::test
