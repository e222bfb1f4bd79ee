#include "support/painted_maps.hpp"

#include <gtest/gtest.h>

namespace tz::test {
namespace {

Image render_object(Object object) {
    Map map({{1, 1}, {120, 80}});
    ObjectLayer& layer = *map.add_layer({"", ObjectLayer{}}).objects();
    layer.color = red;
    map.add_object(layer, std::move(object));
    return *Picture(map).render();
}

Image render_object(Text text, Vec2 box = {120, 80}) {
    return render_object(
        {.shape = Shape::Text, .size = box, .text = std::make_shared<Text>(std::move(text))});
}

IntRect compute_ink_bounds(const Image& image) {
    IntRect box;
    for (int y = 0; y < image.size().height; ++y)
        for (int x = 0; x < image.size().width; ++x)
            box = image[{x, y}].a > 40 ? united(box, {x, y, 1, 1}) : box;
    return box;
}

TEST(Shapes, HaveALineAFaintFillAndAShadow) {
    const Image image = render_object({.position = {10, 10}, .size = {40, 30}});
    EXPECT_EQ((image[{9, 20}]), red);
    EXPECT_EQ((image[{50, 20}]), red);
    EXPECT_EQ((image[{51, 20}]), (Color{0, 0, 0}));
    EXPECT_EQ((image[{30, 25}]), (Color{255, 0, 0, 50}));
    EXPECT_EQ(compute_ink_bounds(image), (IntRect{9, 9, 43, 33}));
}

TEST(Shapes, PolylinesAreOpenAndPointsArePins) {
    const Image line = render_object(
        {.shape = Shape::Polyline, .position = {10, 10}, .points = {{0, 0}, {60, 0}, {60, 60}}});
    EXPECT_EQ((line[{40, 40}]), transparent);
    EXPECT_EQ((line[{60, 20}]), transparent);
    EXPECT_EQ((line[{8, 8}]), red);
    const Image pin = render_object({.shape = Shape::Point, .position = {50, 50}});
    EXPECT_EQ((pin[{50, 30}]), red);
    EXPECT_EQ(compute_ink_bounds(pin), (IntRect{39, 19, 23, 33}));
}

TEST(Shapes, HugeCoordinatesAreClipped) {
    const Image image = render_object({.position = {-1e12, 40}, .size = {2e12, 1e12}});
    EXPECT_EQ((image[{60, 40}]), red);
    EXPECT_EQ((image[{60, 70}]), (Color{255, 0, 0, 50}));
}

#ifdef TERRAZZO_HAS_TEXT
TEST(Text, IsAlignedInItsBox) {
    const IntRect top_left = compute_ink_bounds(render_object(Text{"Hé"}));
    const IntRect bottom_right = compute_ink_bounds(render_object(Text{
        .content = "Hé", .horizontal = HorizontalAlignment::Right, .vertical = VerticalAlignment::Bottom}));
    EXPECT_LT(top_left.right(), 30);
    EXPECT_NEAR(top_left.height, 13, 3);
    EXPECT_NEAR(bottom_right.right(), 119, 3);
    EXPECT_NEAR(bottom_right.bottom(), 76, 3);
}

TEST(Text, WrapsOnlyWhenAskedAndIsClipped) {
    const IntRect clipped = compute_ink_bounds(render_object(Text{"HHH HHH HHH"}, {50, 80}));
    const IntRect wrapped =
        compute_ink_bounds(render_object(Text{.content = "HHH HHH HHH", .wrap = true}, {50, 80}));
    EXPECT_LE(clipped.right(), 50);
    EXPECT_LT(clipped.height, 16);
    EXPECT_GT(wrapped.height, 44);
    EXPECT_EQ(render_object(Text{"HHH\nHHH\nHHH"}, {50, 80}),
              render_object(Text{.content = "HHH HHH HHH", .wrap = true}, {50, 80}));
}

TEST(Text, ALargeBoxDoesNotReduceTheResolution) {
    EXPECT_EQ(render_object(Text{"Hello"}, {50'000, 50'000}), render_object(Text{"Hello"}));
}

TEST(Text, MissingGlyphsUseAFallbackFont) {
    // DejaVu Sans has Hebrew and DejaVu Sans Mono does not, which would show both letters as the same
    // box.
    EXPECT_NE(render_object(Text{"א", "DejaVu Sans Mono"}), render_object(Text{"ב", "DejaVu Sans Mono"}));
}

TEST(Text, TakesItsColorAndStyle) {
    const Image plain = render_object(Text{.content = "HH", .pixel_size = 40, .color = blue});
    EXPECT_GT(std::ranges::count(plain.pixels(), blue), 100);
    EXPECT_GT(
        std::ranges::count(
            render_object(Text{.content = "HH", .pixel_size = 40, .color = blue, .bold = true}).pixels(),
            blue),
        std::ranges::count(plain.pixels(), blue));
    EXPECT_GT(compute_ink_bounds(render_object(Text{.content = "HH", .pixel_size = 40, .underline = true}))
                  .bottom(),
              compute_ink_bounds(plain).bottom());
    EXPECT_FALSE(ImageCache().add_font("not a font"));
}

TEST(Text, HasTiledsLinePitch) {
    for (const auto& [pixel_size, pitch] : {std::pair{8, 10}, {12, 14}, {13, 16}, {18, 21}, {19, 23}}) {
        const auto get_bottom = [&](const char* content) {
            return compute_ink_bounds(render_object(Text{content, "DejaVu Sans", pixel_size})).bottom();
        };
        EXPECT_EQ(get_bottom("H\nH\nH") - get_bottom("H"), 2 * pitch) << pixel_size;
    }
}

TEST(Text, BreaksLinesAsTiledDoes) {
    const auto expect_lines = [](const char* content, const char* lines) {
        EXPECT_EQ(render_object(Text{.content = content, .wrap = true}, {50, 80}),
                  render_object(Text{lines}, {50, 80}))
            << content;
    };
    expect_lines("HH-HHH", "HH-\nHHH");
    expect_lines("HH/HHH", "HH/\nHHH");
    expect_lines("H HH\u00A0H", "H\nHH H");
    expect_lines("HHHHHH", "HHHH\nHH");
    expect_lines("HHHH    H\r\nH", "HHHH\nH\nH");
}

TEST(Text, IsShapedAndOrderedBidirectionally) {
    // U+202D forces left-to-right order.
    EXPECT_EQ(render_object(Text{"a \u05D0\u05D1 b"}), render_object(Text{"a \u202D\u05D1\u05D0\u202C b"}));
    // The initial and final forms of seen and lam.
    EXPECT_EQ(render_object(Text{"\u0633\u0644"}), render_object(Text{"\uFEB3\uFEDE"}));
    EXPECT_EQ(render_object(Text{"e\u0301"}), render_object(Text{"\u00E9"}));
    EXPECT_LT(compute_ink_bounds(render_object(Text{"AVAVAV"})).width,
              compute_ink_bounds(render_object(Text{.content = "AVAVAV", .kerning = false})).width);
}

TEST(Text, ResolvesGenericAndDeclaredFamilies) {
    const auto get_width = [](const char* content, const char* family) {
        return compute_ink_bounds(render_object(Text{content, family})).width;
    };
    EXPECT_EQ(get_width("|iii|", "monospace"), get_width("|WWW|", "monospace"));
    EXPECT_EQ(get_width("|iii|", "dejavu sans mono"), get_width("|WWW|", "DejaVu Sans Mono"));
    EXPECT_LT(get_width("|iii|", "No Such Family"), get_width("|WWW|", "No Such Family"));
}
#else
TEST(Text, NamesTheMissingPart) {
    EXPECT_TRUE(compute_ink_bounds(render_object(Text{"H"})).empty());
    EXPECT_TRUE(ImageCache().add_font("").error().message.contains("terrazzo::text"));
}
#endif

TEST(Marker, ReplacesAMissingTileAndIgnoresTheTint) {
    const ImageCache images;
    const auto tileset = make_solid_color_tileset(images, "t", {16, 16}, {green});
    tileset->tiles.declare(5);
    Map map({{2, 1}, {16, 16}});
    TileLayer& layer = *map.add_layer({.style = {.tint = blue}}).tiles();
    layer.set({0, 0}, map.cell({tileset, 9}));
    layer.set({1, 0}, map.cell({tileset, 5}));
    const Image image = *Picture(map).render(images);
    EXPECT_EQ((image[{0, 8}]), red);
    EXPECT_EQ((image[{4, 4}]), red);
    EXPECT_EQ((image[{8, 2}]), (Color{0, 0, 0, 128}));
    EXPECT_EQ((image[{24, 8}]), blue) << "a declared tile beyond the atlas is white";
}

} // namespace
} // namespace tz::test
