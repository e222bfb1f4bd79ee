#include "support/painted_maps.hpp"
#include "support/temporary_directory.hpp"

#include <terrazzo/image/codec.hpp>
#include <terrazzo/image/picture.hpp>

#include <gmock/gmock.h>

namespace tz::test {
namespace {

using ::testing::HasSubstr;

class Viewer : public ::testing::Test {
protected:
    TemporaryDirectory directory;

    bool run(const std::filesystem::path& file, const std::string& options) const {
        const auto quoted = [](const std::filesystem::path& path) { return '"' + path.string() + "\" "; };
        const std::string command = quoted(TERRAZZO_VIEW) + quoted(file) + options +
                                    " --size 512,512 --screenshot " + quoted(directory / "shot.png") + '>' +
                                    quoted(directory / "log") + "2>&1";
        return std::system(command.c_str()) == 0;
    }

    Image take_screenshot(const std::filesystem::path& file, const std::string& options) const {
        EXPECT_TRUE(run(file, options)) << directory.read("log");
        const Result<Image> image = decode_image(directory.read("shot.png"));
        return image ? *image : Image();
    }
};

/// Returns the number of pixels for which `predicate(Point)` is true.
template <class Predicate>
int count_pixels(Size size, const Predicate& predicate) {
    int count = 0;
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x)
            count += predicate(Point{x, y}) ? 1 : 0;
    return count;
}

TEST_F(Viewer, ShowsWhatTheCpuRendererDraws) {
    const auto path = get_sample_path("overworld/island_0_0.tmx");
    Map map = *load_map(path);
    Picture picture(map);
    picture.options.y_sorting = true;
    const auto count_errors = [&](const std::string& options) {
        const Image expected = *picture.render();
        const Image actual = take_screenshot(path, "--frames 1 --no-panels " + options);
        return actual.size() == expected.size() ? count_differing_pixels(actual, expected, 3) : -1;
    };
    EXPECT_EQ(count_errors(""), 0);
    map.find_layer("Trees")->style.visible = false;
    EXPECT_GT(count_errors(""), 100) << "the trees are still drawn";
    EXPECT_EQ(count_errors("--toggle Trees"), 0);
}

TEST_F(Viewer, DrawsEachOverlayWhereItBelongs) {
    const auto path = get_sample_path("overworld/island_1_1.tmx");
    const Image baseline = take_screenshot(path, "--frames 1 --no-panels");
    const Image grid = take_screenshot(path, "--frames 1 --no-panels --grid");
    // The map's 16-pixel cells fill the window, so a grid line covers one of the two pixels beside a
    // boundary.
    const auto is_changed = [&](Point pixel) { return grid[pixel] != baseline[pixel]; };
    EXPECT_GT(count_pixels(grid.size(), is_changed), 2 * 30 * 480);
    EXPECT_EQ(count_pixels(grid.size(),
                           [&](Point pixel) {
                               return is_changed(pixel) && (pixel.x + 1) % 16 > 1 && (pixel.y + 1) % 16 > 1;
                           }),
              0);
    const Image colliders = take_screenshot(path, "--frames 1 --no-panels --colliders");
    constexpr Color solid_outline{255, 32, 64};
    EXPECT_GT(std::ranges::count(colliders.pixels(), solid_outline), 500);
    EXPECT_EQ(count_pixels(baseline.size(),
                           [&](Point pixel) {
                               return colliders[pixel] != baseline[pixel] &&
                                      colliders[pixel] != solid_outline;
                           }),
              0);
    const Point in_caption{500, 14};
    EXPECT_EQ(take_screenshot(path, "--frames 1")[in_caption], baseline[in_caption]);
    EXPECT_NE(take_screenshot(path, "--frames 1 --cursor 200,200")[in_caption], baseline[in_caption]);
}

TEST_F(Viewer, StreamsAWorldOfTenThousandMaps) {
    // Each map is one color that encodes its position.
    directory.write("dot.ppm", "P6 1 1 255\n\xff\xff\xff");
    directory.write("dot.tsx", R"(<tileset name="dot" tilewidth="1" tileheight="1" tilerendersize="grid">
                               <image source="dot.ppm"/></tileset>)");
    for (int i = 0; i < 10'000; ++i) {
        std::array<char, 8> tint{};
        std::snprintf(tint.data(), tint.size(), "#%02x%02x80", i % 100, i / 100);
        directory.write(
            "m_" + std::to_string(i % 100) + '_' + std::to_string(i / 100) + ".tmx",
            R"(<map width="1" height="1" tilewidth="512" tileheight="512"><tileset firstgid="1" source="dot.tsx"/>
                        <layer name="Ground" width="1" height="1" tintcolor=")" +
                std::string(tint.data()) + R"("><data encoding="csv">1</data></layer></map>)");
    }
    const auto world = directory.write(
        "big.world",
        R"({"patterns":[{"regexp":"m_(\\d+)_(\\d+)\\.tmx","multiplierX":512,"multiplierY":512}]})");
    const Image last = take_screenshot(world, "--frames 199 --scroll 256,256");
    EXPECT_EQ((last[{256, 256}]), (Color{99, 99, 0x80}));
    EXPECT_THAT(directory.read("log"), ::testing::ContainsRegex(", 1?[0-9] of 10000 maps loaded"));
}

TEST_F(Viewer, ReportsALoadError) {
    EXPECT_FALSE(run(directory.write("broken.tmx", "<map"), "--frames 1"));
    EXPECT_THAT(directory.read("log"), HasSubstr("broken.tmx:1: error"));
}

} // namespace
} // namespace tz::test
