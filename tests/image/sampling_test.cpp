#include "support/painted_maps.hpp"

#include <gtest/gtest.h>

namespace tz::test {
namespace {

TEST(Sampling, APackedAtlasShowsNoSeamAtAnyZoomOffsetOrRotation) {
    const ImageCache images;
    const auto tileset = make_solid_color_tileset(images, "packed", {16, 16}, {red, green, red});
    Map map({{64, 64}, {16, 16}});
    TileLayer& layer = *map.add_layer({.style = {.opacity = 0.5}}).tiles();
    for (int i = 0; i < 64 * 64; ++i)
        layer.set({i % 64, i / 64}, map.cell({tileset, 1}, static_cast<Flips>(i % 7 * 2)));
    Scene scene(map);
    // At half opacity a pixel drawn twice stands out as much as one not drawn.
    const Image expected = make_image({64, 48}, [](Point) { return Color{0, 255, 0, 127}; });
    EXPECT_TRUE(rc::check([&] {
        const double zoom = *rc::gen::element(1.0, 1.94, 0.5, 3.0, generate_double(0.15, 6));
        const Vec2 center =
            Vec2{500, 500} + (generate_int(0, 1) == 0 ? Vec2{generate_double(0, 16), generate_double(0, 16)}
                                                      : Vec2{0.5, 0.25});
        const Camera camera{
            {0, 0, 64, 48}, center, zoom, generate_int(0, 2) == 0 ? generate_double(0, 360) : 0};
        for (const Sampling sampling : {Sampling::Nearest, Sampling::Smooth})
            RC_ASSERT(render_on_cpu(scene.frame(camera), images, {64, 48}, sampling) == expected);
    }));
}

TEST(Sampling, ACulledFrameEqualsACropOfTheWholePicture) {
    EXPECT_TRUE(rc::check([] {
        const ImageCache images;
        const Map map = make_random_map(images, generate_layout(), generate_int(1, 999));
        Camera camera{{0, 0, 320, 320},
                      Grid(map.layout).center({}),
                      generate_int(0, 1) == 0 ? 1 : generate_double(0.4, 2),
                      generate_int(0, 3) == 0 ? generate_double(0, 360) : 0};
        Scene scene(map);
        const Image full_image = render_on_cpu(scene.frame(camera), images, {320, 320});
        for (int sample = 0; sample < 4; ++sample) {
            const IntRect crop{generate_int(60, 240), generate_int(60, 240), generate_int(1, 40),
                               generate_int(1, 40)};
            DrawList list;
            scene.draw(list, {camera.view().to_screen.moved(-to_vec2(crop.position())),
                              {0, 0, crop.width, crop.height}});
            // A sample that falls within a float's rounding of a source pixel's edge may go either way.
            RC_ASSERT(count_differing_pixels(render_on_cpu(list, images, crop.size()), full_image, 0,
                                             crop.position()) <= 1);
        }
    }));
}

TEST(Sampling, AMapAMillionPixelsAwayRendersIdentically) {
    const ImageCache images;
    Map map = make_random_map(images, {{8, 8}, {16, 16}}, 1);
    Scene scene(map);
    Camera camera{{0, 0, 100, 100}, {0.3, 0.7}, 1.37};
    const Image expected = render_on_cpu(scene.frame(camera), images, {100, 100});
    for (Layer& layer : map.layers)
        layer.style.offset += {1e6, -1e6};
    camera.center += {1e6, -1e6};
    EXPECT_LE(count_differing_pixels(render_on_cpu(scene.frame(camera), images, {100, 100}), expected), 1);
}

Image render_ramp(Sampling sampling, Edges edges, Vec2 offset, double scale) {
    const ImageCache images;
    Map map({{4, 1}, {1, 1}});
    const ImageRef image = images.add(
        "ramp", make_image({2, 1}, [](Point p) { return p.x == 0 ? Color{0, 0, 0} : Color{200, 0, 0}; }));
    map.add_layer({.content = ImageLayer{image}, .style = {.offset = offset}});
    Picture picture(map);
    picture.scale.x = scale;
    picture.sampling = sampling;
    picture.edges = edges;
    return *picture.render(images);
}

std::vector<int> get_first_four(const Image& image, std::uint8_t Color::* channel) {
    return {image[{0, 0}].*channel, image[{1, 0}].*channel, image[{2, 0}].*channel, image[{3, 0}].*channel};
}

TEST(Sampling, SmoothIsBilinearAtPixelCenters) {
    EXPECT_EQ(get_first_four(render_ramp(Sampling::Smooth, Edges::Hard, {}, 2), &Color::r),
              (std::vector{0, 50, 150, 200}));
    EXPECT_EQ(get_first_four(render_ramp(Sampling::Nearest, Edges::Hard, {}, 2), &Color::r),
              (std::vector{0, 0, 200, 200}));
}

TEST(Sampling, EveryCopyOfAScaledTileIsSampledAlike) {
    const ImageCache images;
    const ImageRef image = images.add(
        "ramp", make_image({2, 1}, [](Point p) { return p.x == 0 ? Color{0, 0, 0} : Color{200, 0, 0}; }));
    const TileRef tile{std::make_shared<Tileset>(Tileset{"ramp", {2, 1}, image}), 0};
    Map map({{4, 1}, {2, 1}});
    TileLayer& layer = *map.add_layer({}).tiles();
    layer.fill({0, 0, 4, 1}, map.cell(tile));
    layer.set({2, 0}, map.cell(tile, Flips::Horizontal));
    Scene scene(map);
    CpuRenderer renderer(images);
    const auto render_red_channel = [&](int zoom, Sampling sampling) {
        Canvas canvas({8 * zoom, 1});
        renderer.sampling = sampling;
        renderer.draw(scene.frame({{0, 0, 8 * zoom, zoom}, {4, 0.5}, 1.0 * zoom}), canvas);
        std::vector<int> reds(canvas.pixels().size());
        std::ranges::transform(canvas.pixels(), reds.begin(), &Premultiplied::r);
        return reds;
    };
    EXPECT_EQ(render_red_channel(2, Sampling::Smooth),
              (std::vector{0, 50, 150, 200, 0, 50, 150, 200, 200, 150, 50, 0, 0, 50, 150, 200}));
    EXPECT_EQ(render_red_channel(2, Sampling::Nearest),
              (std::vector{0, 0, 200, 200, 0, 0, 200, 200, 200, 200, 0, 0, 0, 0, 200, 200}));
    EXPECT_EQ(render_red_channel(1, Sampling::Smooth), (std::vector{0, 200, 0, 200, 200, 0, 0, 200}));
}

TEST(Sampling, ARepeatingImageOfAnySizeTilesExactly) {
    EXPECT_TRUE(rc::check([] {
        const ImageCache images;
        const Size size{*rc::gen::element(1, 2, 3, 100, 129, 300), *rc::gen::element(1, 5, 128)};
        const auto color_at = [](Point p) {
            return Color{static_cast<std::uint8_t>(p.x), static_cast<std::uint8_t>(p.y), 9};
        };
        const bool repeats_y = generate_int(0, 1) == 0;
        Map map({{1, 1}, {16, 16}});
        map.add_layer(
            {.content = ImageLayer{images.add("motif", make_image(size, color_at)), true, repeats_y}});
        const Point corner{generate_int(-900, 900), generate_int(-20, 5)};
        const Camera camera{{0, 0, 400, 30}, to_vec2(corner + Point{200, 15})};
        RC_ASSERT(render_on_cpu(Scene(map).frame(camera), images, {400, 30}) ==
                  make_image({400, 30}, [&](Point p) {
                      const Point source = corner + p;
                      const bool outside = !repeats_y && (source.y < 0 || source.y >= size.height);
                      return outside ? transparent
                                     : color_at({(source.x + 900 * size.width) % size.width,
                                                 (source.y + 20 * size.height) % size.height});
                  }));
    }));
}

TEST(Sampling, TheClearColorShowsWhereverTilesDoNot) {
    const ImageCache images;
    Map map({{256, 8}, {16, 16}});
    TileLayer& layer = *map.add_layer({}).tiles();
    layer.fill({0, 0, 256, 8}, map.cell({make_solid_color_tileset(images, "t", {16, 16}, {red})}));
    layer.set({255, 5}, {});
    CpuRenderer renderer(images);
    renderer.clear_color = blue;
    Canvas canvas({4090, 130});
    renderer.draw(Scene(map).frame({{0, 0, 4090, 130}, {2045, 68}}), canvas);
    EXPECT_EQ(to_image(canvas), make_image({4090, 130}, [](Point p) {
                  return p.y + 3 >= 128 || (p.x / 16 == 255 && (p.y + 3) / 16 == 5) ? blue : red;
              }));
}

TEST(Sampling, UnscaledImagesSnapAndOnlyScaledEdgesAreAntialiased) {
    for (const Edges edges : {Edges::Hard, Edges::Antialiased})
        EXPECT_EQ(get_first_four(render_ramp(Sampling::Smooth, edges, {0.5, 0}, 1), &Color::r),
                  (std::vector{0, 0, 200, 0}));
    EXPECT_EQ(get_first_four(render_ramp(Sampling::Smooth, Edges::Antialiased, {0.125, 0}, 2), &Color::a),
              (std::vector{191, 255, 255, 255}));
}

TEST(Sampling, ATintLeavesNoLightFringeOnASmoothedEdge) {
    const ImageCache images;
    Map map({{2, 1}, {1, 1}});
    const Image half_black =
        make_image({2, 1}, [](Point p) { return p.x == 0 ? Color{0, 0, 0} : transparent; });
    map.add_layer({.content = ImageLayer{images.add("edge", half_black)}, .style = {.tint = red}});
    Picture picture(map);
    picture.scale.x = 2;
    EXPECT_EQ(get_first_four(*picture.render(images), &Color::r), (std::vector{0, 0, 0, 0}));
}

TEST(Sampling, TheViewportClips) {
    const ImageCache images;
    Map map({{1, 1}, {16, 16}});
    map.background = blue;
    map.add_layer({}).tiles()->set({}, map.cell({make_solid_color_tileset(images, "t", {16, 16}, {red})}));
    const Image image = render_on_cpu(Scene(map).frame({{2, 2, 4, 4}, {16, 8}}), images, {8, 8});
    EXPECT_EQ(image, make_image({8, 8}, [](Point p) {
                  return !IntRect{2, 2, 4, 4}.contains(p) ? transparent : p.x < 4 ? red : blue;
              }));
}

} // namespace
} // namespace tz::test
