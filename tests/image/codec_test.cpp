#include "support/painted_maps.hpp"

#include <gmock/gmock.h>
#include <spng.h>

namespace tz::test {
namespace {

using namespace std::string_literals;
using ::testing::ElementsAre;

/// Encodes with libspng. Palette entry 0 is clear red and entry 1 is blue.
std::string encode_png(spng_ihdr header, const std::string& rows,
                       int filter_choice = SPNG_FILTER_CHOICE_ALL) {
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_set_option(png.get(), SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_option(png.get(), SPNG_FILTER_CHOICE, filter_choice);
    spng_set_ihdr(png.get(), &header);
    if (header.color_type == SPNG_COLOR_TYPE_INDEXED) {
        spng_plte palette{2, {{255, 0, 0}, {0, 0, 255}}};
        spng_trns alphas{.n_type3_entries = 1};
        spng_set_plte(png.get(), &palette);
        spng_set_trns(png.get(), &alphas);
    }
    EXPECT_EQ(spng_encode_image(png.get(), rows.data(), rows.size(), SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE), 0);
    std::size_t length = 0;
    int error = 0;
    const std::unique_ptr<void, void (*)(void*)> file(spng_get_png_buffer(png.get(), &length, &error),
                                                      std::free);
    return {static_cast<const char*>(file.get()), length};
}

std::vector<Color> round_trip_png_row(spng_color_type type, std::uint8_t depth, std::uint32_t width,
                                      const std::string& row, std::uint8_t interlace = 0) {
    const Image image =
        *decode_image(encode_png({width, 1, depth, static_cast<std::uint8_t>(type), 0, 0, interlace}, row));
    return {image.pixels().begin(), image.pixels().end()};
}

TEST(Codec, ReadsTruecolorPngWithEveryFilter) {
    EXPECT_TRUE(rc::check([] {
        std::minstd_rand random(generate_int(1, 999));
        // Few distinct values give ties in the Paeth predictor.
        const int step = *rc::gen::element(1, 85);
        const auto byte = [&] { return static_cast<std::uint8_t>(random() % (255 / step + 1) * step); };
        const bool has_alpha = generate_int(0, 1) == 0;
        const Size size{generate_int(1, 70), generate_int(1, 70)};
        const Image image = make_image(size, [&](Point) {
            return Color{byte(), byte(), byte(), has_alpha ? byte() : std::uint8_t{255}};
        });
        std::string rows;
        for (const Color& pixel : image.pixels())
            rows.append(reinterpret_cast<const char*>(&pixel), has_alpha ? 4 : 3);
        const spng_ihdr header{static_cast<std::uint32_t>(size.width),
                               static_cast<std::uint32_t>(size.height), 8,
                               static_cast<std::uint8_t>(has_alpha ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA
                                                                   : SPNG_COLOR_TYPE_TRUECOLOR)};
        std::string file = encode_png(header, rows, SPNG_FILTER_CHOICE_NONE << generate_int(0, 4));
        const Result<Image> decoded = decode_image(file);
        RC_ASSERT(decoded && *decoded == image);
        file[file.find("IDAT") + 7] ^= 1;
        RC_ASSERT(!decode_image(file));
    }));
}

TEST(Codec, ReadsPngOfEveryDepth) {
    const Color black{0, 0, 0};
    EXPECT_THAT(round_trip_png_row(SPNG_COLOR_TYPE_GRAYSCALE, 1, 2, "\x80"), ElementsAre(white, black));
    EXPECT_THAT(round_trip_png_row(SPNG_COLOR_TYPE_GRAYSCALE, 2, 2, "\x70"),
                ElementsAre(Color{85, 85, 85}, white));
    EXPECT_THAT(round_trip_png_row(SPNG_COLOR_TYPE_GRAYSCALE, 4, 2, "\x0F"), ElementsAre(black, white));
    EXPECT_THAT(round_trip_png_row(SPNG_COLOR_TYPE_GRAYSCALE, 16, 1, "\x40\x40"),
                ElementsAre(Color{64, 64, 64}));
    EXPECT_THAT(round_trip_png_row(SPNG_COLOR_TYPE_GRAYSCALE_ALPHA, 8, 1, "\x10\x20"),
                ElementsAre(Color{16, 16, 16, 32}));
    EXPECT_THAT(round_trip_png_row(SPNG_COLOR_TYPE_INDEXED, 1, 2, "\x40"),
                ElementsAre(Color{255, 0, 0, 0}, blue));
    EXPECT_THAT(round_trip_png_row(SPNG_COLOR_TYPE_INDEXED, 8, 2, "\x01\x00"s, 1),
                ElementsAre(blue, Color{255, 0, 0, 0}));
    EXPECT_THAT(round_trip_png_row(SPNG_COLOR_TYPE_TRUECOLOR, 8, 1, "\x01\x02\x03"),
                ElementsAre(Color{1, 2, 3}));
    EXPECT_THAT(
        round_trip_png_row(SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, 16, 1, "\x01\x01\x02\x02\x03\x03\x04\x04"),
        ElementsAre(Color{1, 2, 3, 4}));
}

TEST(Codec, ReadsAGif) {
    // Two pixels, red and then the transparent index. The codes are: clear, 0, 1, end.
    const std::string gif =
        "GIF89a\x02\0\x01\0\x80\0\0\xFF\0\0\0\0\xFF\x21\xF9\x04\x01\0\0\x01\0\x2C\0\0\0\0\x02\0\x01\0\0\x02\x02\x44\x0A\0\x3B"s;
    const Result<Image> image = decode_image(gif);
    ASSERT_TRUE(image);
    EXPECT_EQ(((*image)[{0, 0}]), red);
    EXPECT_EQ(((*image)[{1, 0}].a), 0);
}

TEST(Codec, LosslessFormatsRoundTripEveryPixel) {
    EXPECT_TRUE(rc::check([] {
        std::minstd_rand random(generate_int(1, 999));
        const auto byte = [&] { return static_cast<std::uint8_t>(1 + random() % 255); };
        const ImageFormat format = *rc::gen::element(ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Webp);
        const bool is_streamed = format == ImageFormat::Png && generate_int(0, 9) == 0;
        const Size size{generate_int(1, 20) + (is_streamed ? 300 : 0),
                        generate_int(1, 20) + (is_streamed ? 700 : 0)};
        const Image image = make_image(size, [&](Point) { return Color{byte(), byte(), byte(), byte()}; });
        const Result<Image> decoded = decode_image(*encode_image(image, format));
        RC_ASSERT(decoded && *decoded == image);
    }));
}

TEST(Codec, TheCacheLoadsAnImageWithItsSize) {
    const auto files = std::make_shared<MemoryFileSystem>();
    files->add("hero.pbm", "P1 3 2 1 0 1 0 1 0");
    const ImageCache images({.files = files});
    EXPECT_EQ(images.load("hero.pbm")->size, (Size{3, 2}));
    EXPECT_EQ(images.get(*images.load("hero.pbm")), images.get({.path = "hero.pbm"}));
    EXPECT_EQ(images.load("absent.pbm").error().file, "absent.pbm");
}

TEST(Codec, JpegIsCloseAndCompositedOverBlack) {
    const Image image = make_image({16, 16}, [](Point) { return Color{200, 100, 40, 128}; });
    const Image decoded = *decode_image(*encode_image(image, ImageFormat::Jpeg));
    EXPECT_LE(distance(decoded[{8, 8}], {100, 50, 20}), 3);
}

TEST(Codec, ReadsAJpegWithoutItsEndMarker) {
    const std::string file =
        *encode_image(make_image({16, 16}, [](Point) { return red; }), ImageFormat::Jpeg);
    const Result<Image> image = decode_image(file.substr(0, file.size() - 2));
    ASSERT_TRUE(image);
    EXPECT_LE(distance((*image)[{15, 15}], red), 3);
}

TEST(Codec, ScalesNetpbmSamplesToTheMaximumValue) {
    EXPECT_THAT(decode_image("P6 # comment\n1 1\n15\n\x0F\x02\x05")->pixels(),
                ElementsAre(Color{255, 34, 85}));
    EXPECT_THAT(decode_image("P5 2 1 3\n\x01\x03")->pixels(), ElementsAre(Color{85, 85, 85}, white));
    EXPECT_FALSE(decode_image("P5 1 1 0\n\x01"));
}

TEST(Codec, RejectsCorruptAndOversizedImages) {
    const Image image =
        make_image({40, 40}, [](Point p) { return Color{static_cast<std::uint8_t>(p.x * p.y)}; });
    for (const ImageFormat format :
         {ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Webp, ImageFormat::Bmp}) {
        const std::string file = *encode_image(image, format);
        EXPECT_FALSE(decode_image(file.substr(0, 12)));
        EXPECT_FALSE(decode_image(file.substr(0, file.size() * 3 / 4))) << static_cast<int>(format);
        EXPECT_THAT(decode_image(file, {.image_pixels = 1599}).error().message,
                    ::testing::HasSubstr("image_pixels"));
    }
    EXPECT_FALSE(decode_image("plain words"));
    EXPECT_FALSE(decode_image("P6 1 1 65535\nrrggb"));
    EXPECT_FALSE(decode_image("P6 2573741820 1 255\nrgb"));
    EXPECT_FALSE(encode_image(Image({20'000, 1}), ImageFormat::Webp));
    EXPECT_EQ(image_format_for("a.b.JPEG"), ImageFormat::Jpeg);
    EXPECT_EQ(image_format_for("a.unknown"), ImageFormat::Png);
}

} // namespace
} // namespace tz::test
