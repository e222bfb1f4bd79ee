#pragma once

/// The tests that every adapter must pass, each a comparison of its real output with the CPU renderer's. A
/// test program defines `make_target` and instantiates `AdapterTest` with the names that it takes.

#include "support/pixel_rule_scene.hpp"

#include <terrazzo/draw/primitives.hpp>
#include <terrazzo/grid/bounds.hpp>

#include <gtest/gtest.h>

namespace tz::test {

inline constexpr Size target_size{160, 120};
inline constexpr IntRect target_area{0, 0, target_size.width, target_size.height};

/// An adapter and the pixels that it draws on.
class Target {
public:
    virtual ~Target() = default;
    /// Clears, draws and reads back.
    virtual Image draw(const DrawList& list, Sampling sampling, const CustomDrawer& custom) = 0;
};

std::unique_ptr<Target> make_target(const std::string& name, const ImageCache& images);

class AdapterTest : public ::testing::TestWithParam<const char*> {
protected:
    /// The fraction of pixels that differ by more than rounding.
    double measure_difference(const DrawList& list, Sampling sampling = Sampling::Nearest) {
        const int tolerance = sampling == Sampling::Smooth ? 10 : 5;
        return count_differing_pixels(target->draw(list, sampling, {}),
                                      render_on_cpu(list, images, target_size, sampling), tolerance) /
               static_cast<double>(target_size.area());
    }

    ImageCache images;
    std::unique_ptr<Target> target = make_target(GetParam(), images);
};

TEST_P(AdapterTest, DrawsEveryOrientationLikeTheCpu) {
    EXPECT_TRUE(rc::check([&] {
        Map map = make_random_map(images, generate_layout(), generate_int(1, 999));
        map.background = Color{20, 40, 60};
        map.layers[1].style.tint = generate_int(0, 1) == 0 ? white : Color{200, 255, 90, 220};
        map.layers[0].style.opacity = generate_int(0, 1) == 0 ? 1 : 0.6;
        const bool is_unscaled = generate_int(0, 2) == 0;
        Scene scene(map);
        scene.advance(std::chrono::milliseconds(generate_int(0, 400)));
        scene.set_flash("Things", generate_int(0, 3) == 0 ? Color{255, 0, 0, 128} : transparent);
        scene.set_sorting("Things", static_cast<Sorting>(generate_int(0, 1)));
        const Sprite sprite{Grid(map.layout).center({}), {&map.tilesets()[0]->image, {1, 1, 9, 9}}};
        const Camera camera{{3, 2, 150, 110},
                            sprite.position + Vec2{generate_double(-40, 40), generate_double(-40, 40)},
                            is_unscaled ? 1 : generate_double(0.6, 3),
                            is_unscaled || generate_int(0, 1) == 0 ? 0 : generate_double(0, 360)};
        RC_ASSERT(measure_difference(scene.frame(camera, {.sprites = {&sprite, 1}}),
                                     static_cast<Sampling>(generate_int(0, 1))) < 0.015);
    }));
}

TEST_P(AdapterTest, ShowsNoSeamOrBleedingAtAnyZoom) {
    const auto tileset = make_solid_color_tileset(images, "packed", {16, 16}, {red, green, red});
    Map map({{128, 128}, {16, 16}});
    map.add_layer({}).tiles()->fill({0, 0, 128, 128}, map.cell({tileset, 1}, Flips::Horizontal));
    Scene scene(map);
    const Image expected = make_image(target_size, [](Point) { return green; });
    for (int step = 0; step < 60; ++step) {
        const double zoom = step < 3 ? 1.94 : 0.1 * std::pow(1.07, step);
        const Camera camera{
            target_area, {1000 + 0.37 * step, 1000 + 0.25 * step}, zoom, step % 5 == 4 ? 7.0 * step : 0};
        for (const Sampling sampling : {Sampling::Nearest, Sampling::Smooth})
            EXPECT_EQ(count_differing_pixels(target->draw(scene.frame(camera), sampling, {}), expected, 3), 0)
                << zoom;
    }
}

TEST_P(AdapterTest, StaysLikeTheCpuWhileScrollingEditingAndAnimating) {
    Map map = make_random_map(images, {{8, 8}, {16, 16}}, 3);
    for (const double zoom : {1.0, 3.0, 0.4, 0.1}) {
        Scene scene(map);
        for (int step = 0; step < 6; ++step) {
            scene.advance(std::chrono::milliseconds(70));
            map.layers[0].tiles()->set({step - 2, 0}, map.layers[0].tiles()->at({step - 2, 1}));
            const Camera camera{target_area, Vec2{7.0 * step - 20, 9 - 3.0 * step}, zoom};
            EXPECT_LT(
                measure_difference(scene.frame(camera), zoom < 1 ? Sampling::Smooth : Sampling::Nearest),
                0.005)
                << "zoom " << zoom << ", step " << step;
        }
    }
}

TEST_P(AdapterTest, DrawsPaintedSpritesShapesAndUpdatedImages) {
    const Map map = make_random_map(images, {{8, 8}, {16, 16}}, 2);
    Scene scene(map);
    std::vector<Sprite> sprites(3, scene.make_tile_sprite({map.tilesets()[0], 1}, {}));
    sprites[0] = {{-20, 0}, sprites[0].quad, 0, {.tint = {255, 90, 40, 200}}, Flips::Horizontal};
    sprites[1] = {{20, 5}, sprites[1].quad, 0, {.flash = {255, 255, 255, 180}, .opacity = 0.5F}};
    sprites[2] = {{0, 9}, sprites[2].quad, 0, {.opacity = 0.5F, .blend = BlendMode::Add}, Flips::Diagonal};
    const View view = Camera{target_area, {}, 2}.view();
    for (const Color light : {Color{40, 60, 200}, Color{250, 200, 90}}) {
        DrawList list;
        scene.draw(list, view, {.sprites = sprites});
        draw_rectangle(list, view, {-30, -20, 10, 8}, {0, 0, 255, 128});
        draw_line(list, view, {-30, 20}, {30, 20}, red, 3);
        const Image night = make_image({4, 3}, [&](Point p) { return p.x == 1 ? light : Color{90, 90, 90}; });
        draw_image(list, view, images.add("night", night), {-40, -30, 80, 60}, {.blend = BlendMode::Multiply},
                   Sampling::Smooth);
        EXPECT_EQ(measure_difference(list), 0);
    }
}

TEST_P(AdapterTest, BlendsInEachMode) {
    Map map = make_random_map(images, {{8, 8}, {16, 16}}, 5);
    map.background = Color{90, 140, 200};
    for (std::size_t i = 1; i < map.layers[2].objects()->size(); ++i)
        map.layers[2].objects()->edit(
            i, [](Object& object) { object = {.position = object.position, .tile = object.tile}; });
    map.layers[2].objects()->remove(0);
    Scene scene(map);
    for (int index = 0; index <= static_cast<int>(BlendMode::Exclusion); ++index) {
        const auto mode = static_cast<BlendMode>(index);
        map.layers[1].style.blend = map.layers[2].style.blend = mode;
        const double fraction = measure_difference(scene.frame({target_area}));
        // Dodge and burn magnify the rounding of whatever was drawn before.
        EXPECT_LE(fraction, mode == BlendMode::ColorDodge || mode == BlendMode::ColorBurn ? 0.02 : 0.001)
            << index;
    }
    EXPECT_TRUE(images.take_warnings().empty());
}

TEST_P(AdapterTest, FollowsThePixelRules) {
    for (const Paint& paint : list_test_paints()) {
        const PixelRuleScene scene(images, paint, paint.blend == BlendMode::Multiply ? 120 : 255);
        EXPECT_LE(scene.measure_error(target->draw(scene.list(), Sampling::Nearest, {})), 3) << paint;
    }
}

TEST_P(AdapterTest, DrawsTextAndImagesBeyondTheTextureLimit) {
    Map map({{8, 8}, {16, 16}});
    map.background = white;
    const Image strip = make_image({40'000, 20}, [](Point p) {
        return Color{static_cast<std::uint8_t>(p.x), static_cast<std::uint8_t>(p.x >> 8),
                     static_cast<std::uint8_t>(9 * p.y)};
    });
    map.add_layer(
        {.content = ImageLayer{images.add("strip", strip), true, true}, .style = {.offset = {-32'650, 0}}});
    map.add_object(
        *map.add_layer({"", ObjectLayer{}}).objects(),
        {.shape = Shape::Text, .size = {150, 60}, .text = std::make_shared<Text>(Text{"Terrazzo", "", 30})});
    Scene scene(map);
    const Camera camera{target_area, {80, 60}};
    EXPECT_EQ(measure_difference(scene.frame(camera)), 0);
#ifndef TERRAZZO_LACKS_TEXT
    EXPECT_GT(
        std::ranges::count(target->draw(scene.frame(camera), Sampling::Nearest, {}).pixels(), Color{0, 0, 0}),
        100);
#endif
}

TEST_P(AdapterTest, RepeatsThinAndTinyImages) {
    for (const Size size : {Size{1, 40}, Size{2, 2}, Size{30, 1}}) {
        const Image pattern = make_image(size, [](Point p) { return (p.x + p.y) % 2 == 0 ? red : blue; });
        Map map({{1, 1}, {16, 16}});
        map.add_layer({.content = ImageLayer{images.add("motif", pattern), true, true}});
        const Image actual = target->draw(Scene(map).frame({target_area, {1280, 60}}), Sampling::Nearest, {});
        EXPECT_EQ(actual, make_image(target_size,
                                     [&](Point p) { return pattern[{p.x % size.width, p.y % size.height}]; }))
            << size.width;
    }
}

TEST_P(AdapterTest, TracksEditsScrollingAndChangedImages) {
    const auto tileset = make_solid_color_tileset(images, "t", {4, 4}, {red, green, blue});
    Map map({{300, 300}, {4, 4}});
    TileLayer& layer = *map.add_layer({}).tiles();
    Scene scene(map);
    std::minstd_rand random(1);
    const auto random_below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
    for (int step = 0; step < 40; ++step) {
        const Point position{step * 9 - 100 + random_below(60), random_below(90) - 45};
        layer.fill({position.x - 30, position.y - 20, random_below(50), random_below(50)},
                   step % 5 == 4 ? Cell{} : map.cell({tileset, static_cast<TileId>(random_below(3))}));
        if (step == 20)
            make_solid_color_tileset(images, "t", {4, 4}, {white, red, green});
        EXPECT_EQ(measure_difference(scene.frame({target_area, to_vec2(position) * 4})), 0) << step;
    }
}

TEST_P(AdapterTest, CallsTheCustomDrawerInOrder) {
    const Map map({{1, 1}, {16, 16}});
    const std::array<Sprite, 2> sprites{{{{0, 9}, {}, 1}, {{0, 4}, {}, 2}}};
    std::vector<std::uint64_t> drawn_ids;
    target->draw(Scene(map).frame({target_area}, {.sprites = sprites}), Sampling::Nearest,
                 [&](std::uint64_t id, const DrawCommand&) { drawn_ids.push_back(id); });
    EXPECT_EQ(drawn_ids, (std::vector<std::uint64_t>{2, 1}));
}

TEST_P(AdapterTest, DrawsADirectoryOfMapsLikeTheCpu) {
    const char* directory = std::getenv("TERRAZZO_TEST_MAPS");
    int compared = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator(
             directory ? directory : TERRAZZO_SOURCE_DIR "/examples/assets")) {
        if (file.path().extension() != ".tmx")
            continue;
        Result<Map> map = load_map(file.path());
        ASSERT_TRUE(map) << map.error().text();
        map->background = Color{60, 70, 80};
        Scene scene(*map);
        scene.advance(std::chrono::milliseconds(757));
        Camera camera{target_area, to_rect(picture_bounds(*map)).center(), 1, 0, {}, Snapping::Pixel};
        for (int step = 0; step < 4; ++step) {
            EXPECT_LT(measure_difference(scene.frame(camera)), 0.005) << file.path() << ", step " << step;
            camera.pan({9, -5});
            scene.advance(std::chrono::milliseconds(90));
            const Point cell = Grid(map->layout).cell_at(camera.center);
            for_each_layer(map->layers, [&](Layer& layer, const LayerStyle&) {
                if (TileLayer* tiles = layer.tiles())
                    tiles->set(cell, tiles->at(cell + Point{1, 0}));
            });
        }
        ++compared;
    }
    EXPECT_GT(compared, 0);
}

} // namespace tz::test
