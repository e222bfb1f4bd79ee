#include "support/image_files.hpp"
#include "support/painted_maps.hpp"

#include <gmock/gmock.h>
#include <turbojpeg.h>

namespace tz::test {
namespace {

using namespace std::string_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<Color> decode_pixels(const std::string& file) {
    const Result<Image> image = decode_image(file);
    if (image)
        return {image->pixels().begin(), image->pixels().end()};
    ADD_FAILURE() << image.error().message;
    return {};
}

std::string get_decoding_error(const std::string& file, const Limits& limits = {}) {
    const Result<Image> image = decode_image(file, limits);
    return image ? "" : image.error().message;
}

/// Returns the size that loading finds for an image that its tileset does not give the size of.
Size load_image_size(const std::string& file) {
    const auto files = std::make_shared<MemoryFileSystem>();
    files->add("image", file);
    files->add("t.tsx",
               R"(<tileset name="t" tilewidth="1" tileheight="1"><image source="image"/></tileset>)");
    return (*Loader({.files = files}).load_tileset("t.tsx"))->image.size;
}

const std::string bmp_palette = pack(4, {0xFF0000, 0xFF00, 0xFF});

TEST(Bmp, DecodesRunLengthEncoding) {
    // A run, the end of a line, a literal of odd length, a delta, and a run that passes the right edge.
    EXPECT_THAT(decode_pixels(make_bmp({3, 3, 8, 1}, bmp_palette, pack(1, {3, 1, 0, 0, 0, 3, 2, 1, 2, 0,
                                                                           0, 0, 0, 2, 1, 0, 9, 2, 0, 1}))),
                ElementsAre(red, blue, blue, blue, green, blue, green, green, green));
    EXPECT_THAT(
        decode_pixels(make_bmp({6, 1, 4, 2}, bmp_palette, pack(1, {3, 0x12, 0, 3, 0x20, 0x20, 0, 1}))),
        ElementsAre(green, blue, green, blue, red, blue));
    EXPECT_THAT(get_decoding_error(make_bmp({3, 3, 8, 1}, bmp_palette, pack(1, {3, 1}))),
                HasSubstr("truncated"));
}

TEST(Bmp, DecodesPalettesAndBitFields) {
    EXPECT_THAT(decode_pixels(make_bmp({2, -2, 1}, bmp_palette, pack(4, {0x40, 0x80}))),
                ElementsAre(red, green, green, red));
    EXPECT_THAT(decode_pixels(make_bmp({2, 1, 16}, "", pack(2, {0x7C00, 0x3E0}))), ElementsAre(red, green));
    EXPECT_THAT(
        decode_pixels(make_bmp({2, 1, 16, 3}, pack(4, {0xF800, 0x7E0, 0x1F}), pack(2, {0x7E0, 0x1F}))),
        ElementsAre(green, blue));
    EXPECT_THAT(decode_pixels("BM" + pack(4, {0, 0, 32, 12}) + pack(2, {2, 1, 1, 1}) +
                              pack(3, {0xFF0000, 0xFF}) + pack(4, {0x80})),
                ElementsAre(blue, red));
    EXPECT_THAT(get_decoding_error(make_bmp({1, 1, 24, 4}, "", "JPEG")), HasSubstr("compression 4"));
}

TEST(Bmp, HasAlphaOnlyIfAMaskDeclaresIt) {
    EXPECT_THAT(decode_pixels(make_bmp({1, 1, 32}, "", pack(4, {0x80FF0000}))), ElementsAre(red));
    EXPECT_THAT(decode_pixels(make_bmp({1, 1, 32, 3, 124}, pack(4, {0xFF000000, 0xFF0000, 0xFF00, 0xFF}),
                                       pack(4, {0x01020304}))),
                ElementsAre(Color{1, 2, 3, 4}));
}

TEST(Netpbm, DecodesEveryVariant) {
    const Color black{0, 0, 0};
    EXPECT_THAT(decode_pixels("P1 3 1\n10 1"), ElementsAre(black, white, black));
    EXPECT_THAT(decode_pixels("P2\r\n# comment\r\n2 1\r\n1000\r\n200 1000"),
                ElementsAre(Color{51, 51, 51}, white));
    EXPECT_THAT(decode_pixels("P3 1 1 15 15 2 5\n"), ElementsAre(Color{255, 34, 85}));
    EXPECT_THAT(decode_pixels("P4 2 2\n\x80\x40"), ElementsAre(black, white, white, black));
    EXPECT_THAT(decode_pixels("P6 1 1 65535\n\xFF\xFF\x40\x40\0\x20"s), ElementsAre(Color{255, 64, 0}));
    EXPECT_THAT(get_decoding_error("P3 1 1 15 15 2"), HasSubstr("truncated"));
    EXPECT_THAT(get_decoding_error("P2 1 1 15 x"), HasSubstr("not a number"));
}

TEST(Jpeg, ConvertsCmyk) {
    const std::unique_ptr<void, int (*)(tjhandle)> encoder(tjInitCompress(), tjDestroy);
    const std::array<unsigned char, 4> inverted_cmyk{255, 128, 0, 128};
    std::string file(tjBufSize(1, 1, TJSAMP_444), '\0');
    auto* buffer = reinterpret_cast<unsigned char*>(file.data());
    unsigned long size = 0;
    ASSERT_EQ(tjCompress2(encoder.get(), inverted_cmyk.data(), 1, 0, 1, TJPF_CMYK, &buffer, &size, TJSAMP_444,
                          100, TJFLAG_NOREALLOC),
              0);
    EXPECT_LE(distance(decode_pixels(file.substr(0, size)).at(0), {128, 64, 0}), 2);
}

TEST(Codec, NamesAnUnsupportedFormat) {
    EXPECT_THAT(get_decoding_error("qoif\0\0\0\1\0\0\0\1"s), HasSubstr("\"qoi\" is not supported"));
}

std::string make_svg(const std::string& attributes) {
    return "<?xml version='1.0'?><!-- <svg> " + std::string(300, '.') +
           " --><svg xmlns='http://www.w3.org/2000/svg' " + attributes +
           "><rect width='1' height='1' fill='red'/><rect x='1' width='1' height='1' fill='blue' "
           "opacity='.2'/></svg>";
}

TEST(ImageSize, IsReadFromSvgAndTiffFiles) {
    // The sizes that Tiled gives these SVG files.
    EXPECT_EQ(load_image_size(make_svg("viewBox='0,0,8,4'")), (Size{8, 4}));
    EXPECT_EQ(load_image_size(make_svg("width='16' viewBox='0 0 8 4'")), (Size{8, 4}));
    EXPECT_EQ(load_image_size(make_svg("width='100%' height='100%' viewBox='0 0 8 4'")), (Size{8, 4}));
    EXPECT_EQ(load_image_size(make_svg("viewBox='0 0 8 4' width='10mm' height='5mm'")), (Size{35, 17}));
    EXPECT_EQ(load_image_size(make_svg("width='16.7px' height='12pt'")), (Size{16, 12}));
    EXPECT_EQ(load_image_size(make_tiff(std::string(400, 'x'))), (Size{100, 1}));
    EXPECT_EQ(load_image_size("MM\0*\0\0\0\x08\0\2\1\0\0\3\0\0\0\1\0\7\0\0\1\1\0\4\0\0\0\1\0\0\0\5"s),
              (Size{7, 5}));
}

TEST(Svg, IsStretchedToItsSize) {
    const std::string file = make_svg("width='2' height='2' viewBox='0 0 2 1'");
#ifdef TERRAZZO_HAS_SVG
    EXPECT_THAT(decode_pixels(file), ElementsAre(red, Color{0, 0, 255, 51}, red, Color{0, 0, 255, 51}));
    EXPECT_THAT(decode_pixels(make_svg("width='1.7' height='1.7'")), ElementsAre(red));
    EXPECT_THAT(get_decoding_error(file.substr(0, file.size() - 20)), HasSubstr("SVG data is corrupt"));
#else
    EXPECT_THAT(get_decoding_error(file), HasSubstr("terrazzo::svg"));
#endif
}

TEST(Tiff, KeepsStraightAlpha) {
    const std::string file = make_tiff(pack(1, {255, 0, 0, 255, 0, 0, 255, 51}));
#ifdef TERRAZZO_HAS_TIFF
    EXPECT_THAT(decode_pixels(file), ElementsAre(red, Color{0, 0, 255, 51}));
    EXPECT_THAT(get_decoding_error(file.substr(0, file.size() - 40)), HasSubstr("TIFF data is corrupt"));
#else
    EXPECT_THAT(get_decoding_error(file), HasSubstr("terrazzo::tiff"));
#endif
}

#ifdef TERRAZZO_HAS_ASEPRITE
using aseprite::make_cel;
using aseprite::make_layer;

std::string pack_rgba(Color color) {
    return pack(1, {color.r, color.g, color.b, color.a});
}

TEST(Aseprite, FlattensTheVisibleLayers) {
    const std::string file = aseprite::make_file(
        {.width = 3}, {make_layer(), make_layer({.opacity = 51}), make_layer({.flags = 0, .type = 1}),
                       make_layer({.depth = 1}), make_layer({.flags = 65}),
                       make_cel({.x = -1, .width = 3}, pack_rgba(green) + pack_rgba(red) + pack_rgba(red)),
                       make_cel({.layer = 1, .x = 1, .width = 2}, pack_rgba(blue) + pack_rgba(blue)),
                       make_cel({.layer = 3}, pack_rgba(green)), make_cel({.layer = 4}, pack_rgba(green))});
    EXPECT_THAT(decode_pixels(file), ElementsAre(red, Color{204, 0, 51}, Color{0, 0, 255, 51}));
    EXPECT_THAT(get_decoding_error(file.substr(0, file.size() - 1)), HasSubstr("truncated"));
    EXPECT_THAT(get_decoding_error(file, {.memory_bytes = 100}), HasSubstr("memory_bytes"));
}

TEST(Aseprite, AppliesBlendModesAndZIndices) {
    const auto blend = [](int mode, Color source, int z_index = 0) {
        return decode_pixels(
                   aseprite::make_file({}, {make_layer(), make_layer({.blend = mode}),
                                            make_cel({}, pack_rgba({200, 100, 50})),
                                            make_cel({.layer = 1, .z_index = z_index}, pack_rgba(source))}))
            .at(0);
    };
    EXPECT_EQ(blend(0, blue, -1), (Color{200, 100, 50}));
    EXPECT_EQ(blend(1, {51, 255, 0}), (Color{40, 100, 0})) << "multiply";
    EXPECT_EQ(blend(11, {255, 0, 255}), (Color{55, 100, 205})) << "exclusion";
    EXPECT_EQ(blend(13, white), (Color{125, 125, 125})) << "saturation";
    EXPECT_EQ(blend(15, white), white) << "luminosity";
    EXPECT_EQ(blend(16, {100, 100, 100}), (Color{255, 200, 150})) << "addition";
    EXPECT_EQ(blend(17, {100, 100, 100}), (Color{100, 0, 0})) << "subtract";
}

TEST(Aseprite, FlattensAGroupBeforeApplyingItsOpacity) {
    EXPECT_THAT(decode_pixels(aseprite::make_file(
                    {.flags = 3}, {make_layer({.type = 1, .opacity = 51}), make_layer({.depth = 1}),
                                   make_layer({.depth = 1}), make_cel({.layer = 1}, pack_rgba(red)),
                                   make_cel({.layer = 2}, pack_rgba(blue))})),
                ElementsAre(Color{0, 0, 255, 51}));
}

TEST(Aseprite, DecodesIndexedGrayAndTilemapLayers) {
    const auto decode_indexed = [](int flags) {
        return decode_pixels(aseprite::make_file({2, 8}, {aseprite::make_palette(), make_layer({flags}),
                                                          make_cel({.width = 2}, pack(1, {0, 2}))}));
    };
    EXPECT_THAT(decode_indexed(1), ElementsAre(transparent, blue));
    EXPECT_THAT(decode_indexed(9), ElementsAre(red, blue)) << "a background layer is opaque";
    EXPECT_THAT(decode_pixels(aseprite::make_file({1, 16}, {make_layer(), make_cel({}, pack(1, {7, 255}))})),
                ElementsAre(Color{7, 7, 7}));
    EXPECT_THAT(decode_pixels(aseprite::make_file(
                    {6, 8}, {aseprite::make_palette(), aseprite::make_tileset(2, pack(1, {0, 0, 1, 2})),
                             make_layer({.type = 2}),
                             aseprite::make_tilemap_cel({.width = 3}, {1, 0, 1 | 1 << 29})})),
                ElementsAre(green, blue, transparent, transparent, blue, green));
}
#else
TEST(Aseprite, NamesTheMissingPart) {
    EXPECT_THAT(get_decoding_error(aseprite::make_file({}, {})), HasSubstr("terrazzo::aseprite"));
}
#endif

} // namespace
} // namespace tz::test
