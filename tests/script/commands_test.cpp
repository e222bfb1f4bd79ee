#include "support/command_test.hpp"

namespace tz::test {
namespace {

using ::testing::HasSubstr;

const std::filesystem::path test_directory = std::filesystem::path(TERRAZZO_SOURCE_DIR) / "tests/script";

using Commands = CommandTest;

TEST_F(Commands, ScriptGetsItsArgumentsAndPrints) {
    directory.write("echo.js", "tiled.log(tiled.scriptArguments.join('|')); tiled.warn('careful')");
    EXPECT_EQ(terrazzo({"script", "echo.js", "a b", "--project", "-5", "render", "[1,2]"}), 0);
    EXPECT_EQ(directory.read("out"), "a b|--project|-5|render|[1,2]\n");
    EXPECT_EQ(directory.read("errors"), "Warning: careful\n");
}

TEST_F(Commands, AnUncaughtExceptionPrintsItsStackAndFails) {
    directory.write("bad.js", "function inner() { throw new Error('no') }\ninner()");
    EXPECT_EQ(terrazzo({"script", "bad.js"}), 1);
    EXPECT_THAT(directory.read("errors"), HasSubstr("Error: no\n    at inner ("));
}

TEST_F(Commands, ExportsTheSameBytesAsTiled) {
    for (const std::filesystem::path name :
         {"platformer/level.tmx.describe", "tactics/hexagonal.tmx.describe", "tactics/isometric.tmx.describe",
          "physics/arena.tmx.edit", "physics/arena.tmx.utilities", "overworld/terrain.tsx.describe"}) {
        const std::filesystem::path output = directory / name.filename();
        EXPECT_EQ(
            terrazzo({"convert", "--extension", to_path_string(test_directory / "extensions"),
                      to_path_string(get_sample_path(name).replace_extension()), to_path_string(output)}),
            0)
            << directory.read("errors");
        EXPECT_EQ(directory.read(output), directory.read(test_directory / "expected" / name.filename()))
            << name;
    }
}

TEST_F(Commands, AScriptNeverSilentlyReplacesABuiltInFormat) {
    directory.write("formats.js", R"(
        for (const [name, extension] of [['summary', 'json'], ['table', 'csv']])
            tiled.registerMapFormat(name, {name, extension, write(map, path) {
                const file = new TextFile(path, TextFile.WriteOnly);
                file.write(name);
                file.commit();
            }});
    )");
    directory.write("map.tmx", "<map/>");
    EXPECT_EQ(terrazzo({"convert", "--extension", "formats.js", "map.tmx", "a.json"}), 1);
    EXPECT_THAT(directory.read("errors"), HasSubstr("name the format to use"));
    EXPECT_EQ(terrazzo({"convert", "--extension", "formats.js", "--format", "summary", "map.tmx", "a.json"}),
              0);
    EXPECT_EQ(terrazzo({"convert", "--extension", "formats.js", "map.tmx", "a.csv"}), 0);
    EXPECT_THAT(directory.read("errors"), HasSubstr("warning: the script format \"table\""));
    EXPECT_EQ(directory.read("a.json") + directory.read("a.csv"), "summarytable");
    EXPECT_EQ(terrazzo({"convert", "--extension", "formats.js", "map.tmx", "formats.js"}), 1);
}

TEST_F(Commands, AScriptFormatMayListSeveralExtensionsAndConvertADirectory) {
    directory.write("scripts/broken.js", "throw new Error('broken')");
    directory.write("scripts/width.js", R"(
        let count = 0;
        tiled.registerMapFormat('width', {name: '', extension: 'c *.h', write(map, path) {
            const file = new TextFile(path, TextFile.WriteOnly);
            file.write(`${map.width} ${++count};`);
            file.commit();
        }});
    )");
    directory.write("maps/a.tmx", "<map width='3'/>");
    directory.write("maps/caves/b.tmx", "<map width='4'/>");
    EXPECT_EQ(terrazzo({"convert", "--extension", "scripts", "maps/a.tmx", "a.h"}), 0);
    EXPECT_EQ(terrazzo({"convert", "--extension", "scripts", "maps", "--output-dir", "build"}), 2);
    EXPECT_THAT(directory.read("errors"), HasSubstr("needs a --format: width"));

    const std::vector<std::string> command{"convert", "--extension",  "scripts", "--format",  "width",
                                           "maps",    "--output-dir", "build",   "--depfile", "build.d"};
    EXPECT_EQ(terrazzo(command), 0);
    const std::string errors = directory.read("errors");
    EXPECT_THAT(errors, HasSubstr("warning"));
    EXPECT_EQ(errors.find("warning"), errors.rfind("warning"));
    EXPECT_EQ(directory.read("a.h") + directory.read("build/a.c") + directory.read("build/caves/b.c"),
              "3 1;3 1;4 1;");
    EXPECT_THAT(directory.read("build.d"), HasSubstr("width.js"));

    const std::filesystem::file_time_type old_time =
        last_write_time(directory / "build/a.c") - std::chrono::hours(1);
    last_write_time(directory / "build/a.c", old_time);
    EXPECT_EQ(terrazzo(command), 0);
    EXPECT_EQ(last_write_time(directory / "build/a.c"), old_time) << "an unchanged output is not rewritten";
}

TEST_F(Commands, ConvertChoosesFormatsByNameOrExtension) {
    directory.write("formats.js", R"(
        const writer = text => (map, path) => {
            const file = new TextFile(path, TextFile.WriteOnly);
            file.write(text(map));
            file.commit();
        };
        tiled.registerMapFormat('width', {name: '', extension: 'txt', write: writer(map => map.width), read(path) {
            const map = new TileMap();
            map.setSize(new TextFile(path).readAll(), 1);
            map.setTileSize(8, 8);
            return map;
        }});
        tiled.registerMapFormat('linked', {name: '', extension: 'txt', write: writer(map => map.tilesets[0].fileName !== '')});
    )");
    const auto convert = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"convert", "--extension", "formats.js"});
        return terrazzo(arguments) == 0 ? directory.read(arguments.back()) : directory.read("errors");
    };
    const std::string level = to_path_string(get_sample_path("platformer/level.tmx"));
    EXPECT_THAT(convert({level, "a.txt"}), HasSubstr("several formats"));
    EXPECT_THAT(convert({level, "a.bin"}), HasSubstr("width (.txt), linked (.txt)"));
    EXPECT_THAT(convert({"--format", "depth", level, "a.txt"}), HasSubstr("no format named"));
    EXPECT_EQ(convert({"--format", "linked", level, "a.bin"}), "true");
    EXPECT_EQ(convert({"--format", "linked", "--embed-tilesets", level, "a.bin"}), "false");
    EXPECT_EQ(convert({"--format", "WIDTH", level, "a.txt"}), "80");
    EXPECT_THAT(convert({"a.txt", "b.tmx"}), HasSubstr(R"(width="80")"));
    EXPECT_THAT(convert({"--format", "width", "a.txt", "c.tmx"}), HasSubstr(R"(width="80")"));
    EXPECT_THAT(convert({"--format", "json", level, "a.bin"}), ::testing::StartsWith("{"));
}

} // namespace
} // namespace tz::test
