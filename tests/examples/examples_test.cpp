#include "support/temporary_directory.hpp"

#include <terrazzo/format/file_system.hpp>
#include <terrazzo/image/codec.hpp>
#include <terrazzo/image/picture.hpp>

#include <gmock/gmock.h>

#include <bit>
#include <map>
#include <ranges>
#include <set>

namespace tz::test {
namespace {

struct ExampleInfo {
    const char* name;
    const char* map; ///< A map that uses the same tilesets as the one that the example shows.
};

class Example : public ::testing::TestWithParam<ExampleInfo> {};

TEST_P(Example, RunsUnattendedAndShowsItsMap) {
    const std::string program = PROGRAM_DIRECTORY "/example-" + std::string(GetParam().name);
    if (!std::filesystem::exists(program))
        GTEST_SKIP() << "it is not part of this build";
    const TemporaryDirectory directory;
    ASSERT_EQ(std::system(("cd '" + directory.path().string() + "' && '" + program +
                           "' --frames 70 --screenshot shot.png 2>errors")
                              .c_str()),
              0);
    EXPECT_EQ(directory.read("errors"), "");
    const Result<Image> screenshot = decode_image(directory.read("shot.png"));
    ASSERT_TRUE(screenshot);
    // At least a third of the pixels must have exactly a color of the map's own picture.
    const Map map = *load_map(get_sample_path(GetParam().map));
    Picture picture(map);
    picture.options.background = true;
    const Image reference = *picture.render();
    std::set<std::uint32_t> map_colors;
    for (std::size_t i = 0; i < reference.pixels().size(); i += 3)
        map_colors.insert(std::bit_cast<std::uint32_t>(reference.pixels()[i]));
    // The SDL adapter's fill can be one level lower in blue.
    if (Color fill = map.background.value_or(transparent); fill.b-- > 0)
        map_colors.insert(std::bit_cast<std::uint32_t>(fill));
    std::map<std::uint32_t, std::size_t> histogram;
    constexpr std::size_t stride = 7;
    for (std::size_t i = 0; i < screenshot->pixels().size(); i += stride)
        if (const auto color = std::bit_cast<std::uint32_t>(screenshot->pixels()[i]);
            map_colors.contains(color))
            ++histogram[color];
    EXPECT_GT(histogram.size(), 12U);
    EXPECT_GT(std::ranges::fold_left(histogram | std::views::values, std::size_t{0}, std::plus()),
              screenshot->pixels().size() / stride / 3);
}

INSTANTIATE_TEST_SUITE_P(All, Example,
                         ::testing::Values(ExampleInfo{"minimal", "platformer/level.tmx"},
                                           ExampleInfo{"platformer", "platformer/level.tmx"},
                                           ExampleInfo{"overworld", "overworld/island_1_1.tmx"},
                                           ExampleInfo{"tactics", "tactics/isometric.tmx"},
                                           ExampleInfo{"physics", "physics/arena.tmx"}),
                         [](const auto& test) { return test.param.name; });

TEST(Readme, ShowsTheMinimalExample) {
    const auto read_source_file = [](const std::filesystem::path& name) {
        return *disk_file_system()->read(TERRAZZO_SOURCE_DIR / name, FileSystem::whole_file);
    };
    EXPECT_THAT(read_source_file("README.md"),
                ::testing::HasSubstr("```cpp\n" + read_source_file("examples/minimal/main.cpp") + "```"));
}

} // namespace
} // namespace tz::test
