#include "support/painted_maps.hpp"

#include <gtest/gtest.h>

#include <set>

namespace tz::test {
namespace {

using namespace std::chrono_literals;

class LayerCacheTest : public ::testing::Test {
protected:
    static constexpr IntRect screen{0, 0, 96, 64};

    /// Draws with the renderer that keeps its cache between frames.
    Image draw(const DrawList& list) {
        Canvas canvas(screen.size());
        renderer.draw(list, canvas);
        return to_image(std::move(canvas));
    }

    Map make_filled_map(const std::shared_ptr<Tileset>& tileset, int side) const {
        Map map({{side, side}, tileset->tile_size});
        map.add_layer({}).tiles()->fill({0, 0, side, side}, map.cell({tileset, 0}));
        return map;
    }

    ImageCache images;
    CpuRenderer renderer{images};
};

TEST_F(LayerCacheTest, CachedFramesEqualDirectOnes) {
    EXPECT_TRUE(rc::check([&] {
        Map map = make_random_map(images, generate_layout(), generate_int(1, 999));
        map.layers.pop_back();
        map.layers[1].style = {.opacity = 0.7, .tint = {200, 255, 90}};
        Scene scene(map);
        renderer = CpuRenderer(images);
        renderer.sampling = static_cast<Sampling>(generate_int(0, 1));
        Camera camera{screen,         Grid(map.layout).center({}), 1 + 0.5 * generate_int(0, 2), 0, {},
                      Snapping::Pixel};
        for (int frame = 0; frame < 2; ++frame)
            draw(scene.frame(camera));
        camera.pan({1.0 * generate_int(-40, 40), 1.0 * generate_int(-40, 40)});
        draw(scene.frame(camera));
        scene.advance(120ms);
        map.layers[0].tiles()->set({generate_int(-2, 2), 0}, map.layers[0].tiles()->at({3, 3}));
        const DrawList& list = scene.frame(camera);
        RC_ASSERT(count_differing_pixels(
                      draw(list), render_on_cpu(list, images, screen.size(), renderer.sampling), 3) == 0);
    }));
}

TEST_F(LayerCacheTest, ScrollingReusesPagesWithinTheMemoryLimit) {
    const Map map = make_filled_map(make_solid_color_tileset(images, "t", {64, 64}, {red}), 100);
    Scene scene(map);
    LayerCache cache(images);
    FrameImages frame_images(images);
    const RenderSettings settings{.layer_cache_bytes = 1 << 20};
    std::set<std::shared_ptr<const Canvas>> pages;
    for (int x = 50; x < 2500; x += 20) {
        for (const DrawCommand& command :
             cache.apply(scene.frame({screen, {1.0 * x, 100}}), frame_images, settings, {}))
            if (std::holds_alternative<DrawQuads>(command.payload))
                for_each_blit(command, frame_images, {}, [&](const Blit& blit) { pages.insert(blit.image); });
        ASSERT_LE(cache.get_byte_count(), settings.layer_cache_bytes);
    }
    EXPECT_EQ(pages.size(), 2560U / LayerCache::page_side);
}

TEST_F(LayerCacheTest, FollowsFadesAndChangedImages) {
    Map map = make_filled_map(make_solid_color_tileset(images, "t", {16, 16}, {white}), 40);
    for (const double zoom : {1.0, 0.25}) {
        Scene scene(map);
        for (const auto& [tint, color] :
             {std::pair{white, white}, {white, green}, {Color{9, 100, 9}, green}}) {
            map.layers[0].style.tint = tint;
            make_solid_color_tileset(images, "t", {16, 16}, {color});
            for (int frame = 0; frame < 3; ++frame)
                EXPECT_EQ((draw(scene.frame({screen, {300, 300}, zoom}))[{40, 30}]), tint * color) << zoom;
        }
    }
}

TEST_F(LayerCacheTest, AMinifiedCheckerboardIsGrayAtEveryPosition) {
    const Image checkerboard =
        make_image({16, 16}, [](Point p) { return (p.x + p.y) % 2 == 0 ? white : Color{}; });
    Map map = make_filled_map(
        std::make_shared<Tileset>(Tileset{"t", {16, 16}, images.add("t", checkerboard)}), 200);
    const Image gray = make_image(screen.size(), [](Point) { return Color{128, 128, 128}; });
    for (const Sorting sorting : {Sorting::AsInTiled, Sorting::ByY}) {
        Scene scene(map);
        map.layers[0].name = "Ground";
        scene.set_sorting("Ground", sorting);
        for (const double zoom : {0.5, 0.31, 0.125})
            for (const double x : {1600.0, 1601.3})
                EXPECT_EQ(count_differing_pixels(draw(scene.frame({screen, {x, 1600}, zoom})), gray, 1), 0)
                    << zoom;
    }
    EXPECT_EQ(count_differing_pixels(draw(Scene(map).frame({screen, {1600, 1600}, 0.031})), gray, 1), 0);
}

TEST_F(LayerCacheTest, AHugeTileOffsetIsDrawnInAFarView) {
    const auto tileset = make_solid_color_tileset(images, "t", {64, 64}, {red});
    tileset->tile_offset = {1 << 22, 1 << 22};
    const Map map = make_filled_map(tileset, 128);
    const Image image =
        draw(Scene(map).frame({screen, to_vec2(tileset->tile_offset) + Vec2{4096, 4096}, 1.0 / 2048}));
    EXPECT_EQ((image[{48, 32}]), red);
}

TEST_F(LayerCacheTest, MinifiedAnimationLeavesNoSeams) {
    const auto tileset = make_solid_color_tileset(images, "t", {16, 16}, {red, green, blue});
    tileset->tiles.declare(1).animation = {{1, 100ms}, {2, 100ms}};
    Map map = make_filled_map(tileset, 40);
    map.layers[0].tiles()->fill({19, 19, 2, 2}, map.cell({tileset, 1}));
    Scene scene(map);
    scene.set_time(150ms);
    const Image image = draw(scene.frame({screen, {320.7, 320.2}, 0.37}));
    EXPECT_EQ((image[{46, 30}]), blue);
    EXPECT_TRUE(std::ranges::all_of(image.pixels(), [](Color color) { return color.a == 255; }));
}

TEST_F(LayerCacheTest, MinifiedAnimationIsBlendedOnce) {
    const auto tileset = make_solid_color_tileset(images, "t", {16, 16}, {blue, green, blue});
    tileset->tiles.declare(1).animation = {{1, 100ms}, {2, 100ms}};
    Map map = make_filled_map(tileset, 80);
    map.background = red;
    // The view spans four pages. Only one has animated tiles, whose current frame equals the static tile.
    map.layers[0].tiles()->fill({29, 29, 3, 2}, map.cell({tileset, 1}));
    Scene scene(map);
    scene.set_time(150ms);
    const Color purple{127, 0, 128};
    for (const auto& [style, color] : {std::pair{LayerStyle{}, blue},
                                       {LayerStyle{.opacity = 0.5}, purple},
                                       {LayerStyle{.tint = {255, 255, 255, 128}}, purple},
                                       {LayerStyle{.blend = BlendMode::Difference}, Color{255, 0, 255}}}) {
        map.layers[0].style = style;
        const Image expected = make_image(screen.size(), [&](Point) { return color; });
        for (const double zoom : {0.5, 0.37})
            EXPECT_EQ(count_differing_pixels(draw(scene.frame({screen, {512.7, 512.2}, zoom})), expected, 2),
                      0)
                << "zoom " << zoom << ", color " << color;
    }
}

} // namespace
} // namespace tz::test
