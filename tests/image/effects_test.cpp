#include "support/pixel_rule_scene.hpp"

#include <gtest/gtest.h>

namespace tz::test {
namespace {

/// 21 pixels wide, so that wide vectors, narrow ones and single pixels all take part.
Color composite(Color backdrop, Color source, const LayerStyle& style, Color flash = transparent) {
    const ImageCache images;
    const auto tileset = make_solid_color_tileset(images, "pair", {21, 1}, {backdrop, source});
    Map map({{1, 1}, {21, 1}});
    map.add_layer({"Below"}).tiles()->set({}, map.cell({tileset, 0}));
    map.add_layer({.name = "Above", .style = style}).tiles()->set({}, map.cell({tileset, 1}));
    Scene scene(map);
    scene.set_flash("Above", flash);
    const Image image = render_on_cpu(scene.frame({{0, 0, 21, 1}, {10.5, 0.5}}), images, {21, 1});
    EXPECT_EQ(std::ranges::count(image.pixels(), image.pixels()[0]), 21);
    return image.pixels()[0];
}

TEST(PixelRules, MatchValuesComputedFromTheW3cFormulas) {
    // Source 0.8 over backdrop 0.4, both opaque, in the order of `BlendMode`.
    constexpr std::array expected{204, 255, 82, 224, 163, 102, 204, 255, 64, 194, 138, 102, 143};
    for (std::size_t mode = 0; mode < expected.size(); ++mode)
        EXPECT_EQ(
            composite_pixel({204, 0, 0, 255}, {102, 0, 0, 255}, {.blend = static_cast<BlendMode>(mode)}).r,
            expected[mode])
            << mode;
    EXPECT_EQ(composite_pixel({200, 0, 0, 255}, {0, 0, 100, 255}, {.opacity = 0.5}),
              (Premultiplied{100, 0, 50, 255}));
    EXPECT_EQ(composite_pixel({0, 0, 0, 128}, {}, {.tint = {255, 0, 255}}), (Premultiplied{64, 0, 64, 128}));
    EXPECT_EQ(composite_pixel({0, 0, 255, 255}, {}, {.flash = {255, 0, 0, 51}}),
              (Premultiplied{51, 0, 204, 255}));
}

TEST(PixelRules, TheCpuRendererFollowsThem) {
    const ImageCache images;
    for (const Paint& paint : list_test_paints())
        for (const std::uint8_t backdrop_alpha : {255, 160}) {
            const PixelRuleScene scene(images, paint, backdrop_alpha);
            EXPECT_LE(scene.measure_error(render_on_cpu(scene.list(), images, PixelRuleScene::size)), 3)
                << paint;
        }
}

TEST(Effects, OpacityRoundsAsInTiled) {
    for (const auto& [opacity, alpha] : {std::pair{0.25, 63}, {0.5, 127}, {0.75, 191}, {7.0, 255}})
        EXPECT_EQ(composite(transparent, red, {.opacity = opacity}).a, alpha);
}

TEST(Effects, ATintCompositesTranslucentPixelsOverWhiteFirst) {
    EXPECT_EQ(composite(transparent, {200, 100, 50}, {.tint = {128, 255, 0}}), (Color{100, 100, 0}));
    EXPECT_LE(distance(composite(transparent, {0, 0, 0, 128}, {.tint = {255, 0, 255}}), {127, 0, 127, 128}),
              1);
    EXPECT_EQ(composite(transparent, red, {.tint = {255, 255, 255, 51}}), (Color{255, 0, 0, 51}));
}

TEST(Effects, AFlashInterpolatesTowardAColorAndKeepsTheSilhouette) {
    EXPECT_EQ(composite(transparent, {0, 0, 0, 102}, {}, white), (Color{255, 255, 255, 102}));
    EXPECT_EQ(composite(transparent, blue, {}, {255, 0, 0, 51}), (Color{51, 0, 204}));
}

TEST(Effects, AColorKeyClearsOnlyOpaqueExactMatches) {
    const std::array<Color, 3> colors{{{255, 0, 255}, {255, 0, 254}, {255, 0, 255, 254}}};
    const Image keyed =
        to_image(to_canvas(make_image({3, 1}, [&](Point p) { return colors[p.x]; }), colors[0]));
    EXPECT_TRUE(std::ranges::equal(keyed.pixels(), std::array{transparent, colors[1], colors[2]}));
}

TEST(Effects, TranslucentLayersAccumulateWithoutLoss) {
    const ImageCache images;
    const auto translucent = make_solid_color_tileset(images, "haze", {20, 4}, {{255, 255, 255, 2}});
    Map map({{1, 1}, {20, 4}});
    for (int i = 0; i < 10; ++i)
        map.add_layer({}).tiles()->set({}, map.cell({translucent, 0}));
    // 255 × (1 − (253/255)¹⁰) is 19.3, and Tiled's eight-bit steps each round to a gain of 2.
    EXPECT_EQ(*Picture(map).render(images),
              make_image({20, 4}, [](Point) { return Color{255, 255, 255, 20}; }));
}

} // namespace
} // namespace tz::test
