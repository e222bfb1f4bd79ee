#include "format/fixture.hpp"
#include "support/command_test.hpp"

#include <terrazzo/image/codec.hpp>

namespace tz::test {
namespace {

using ::testing::AllOf;
using ::testing::Not;
using ::testing::StartsWith;

/// A small valid game: a project, and below it a map with an external tileset and a template instance.
class Pipeline : public CommandTest {
protected:
    Pipeline() {
        directory.write("game.tiled-project", R"({"folders":["maps"],"propertyTypes":[{"id":1,"name":"Chest",
"type":"class","useAs":["object"],"members":[{"name":"gold","type":"int","value":7}]}]})");
        directory.write("maps/tiles.png", *encode_image(Image({64, 64}), ImageFormat::Png));
        directory.write(
            "maps/tiles.tsx",
            R"(<tileset name="tiles" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>)");
        directory.write("maps/chest.tx", R"(<template><object name="Hoard" type="Chest"/></template>)");
        directory.write("maps/level.tmx", level("1,2,3,4"));
    }

    /// The cells are on line 3.
    static std::string level(const std::string& cells) {
        return make_xml_map(
            tiles_entry + '\n' + make_csv_layer(cells) +
            R"(<objectgroup name="Things"><object id="1" template="chest.tx"/></objectgroup>)");
    }

    std::string run_convert(const std::string& output, std::vector<std::string> options = {}) {
        options.insert(options.begin(), "convert");
        options.insert(options.end(), {"maps/level.tmx", output});
        EXPECT_EQ(terrazzo(options), 0) << errors();
        return directory.read(output);
    }

    std::string out() const { return directory.read("out"); }
    std::string errors() const { return directory.read("errors"); }
};

TEST_F(Pipeline, EveryCommandHasHelpAndRefusesBadUsageAndMissingFiles) {
    for (const std::string command : {"convert", "info", "check", "codegen"}) {
        EXPECT_EQ(terrazzo({command, "--help"}), 0);
        EXPECT_THAT(out(), HasSubstr("Example: terrazzo " + command));
        EXPECT_EQ(terrazzo({command}), 2);
        std::vector<std::string> line{command, "absent.tmx"};
        if (command == "convert")
            line.emplace_back("new.tmj");
        EXPECT_EQ(terrazzo(line), 1);
        EXPECT_THAT(out() + errors(), HasSubstr("absent.tmx: error: "));
        line.emplace_back("--no-such-option");
        EXPECT_EQ(terrazzo(line), 2);
    }
    EXPECT_EQ(terrazzo({"convert", "--encoding", "lzma", "maps/level.tmx", "new.tmj"}), 2);
    EXPECT_EQ(terrazzo({"codegen", "game.tiled-project", "--namespace", "two words"}), 2);
}

TEST_F(Pipeline, ConvertRewritesPathsAndReportsItsProject) {
    EXPECT_THAT(run_convert("level.tmj"), AllOf(HasSubstr(R"("source":"maps\/tiles.tsx")"),
                                                HasSubstr(R"("template":"maps\/chest.tx")")));
    EXPECT_EQ(errors(), "Using the project game.tiled-project\n");
    run_convert("level.tmj", {"--no-project"});
    EXPECT_EQ(errors(), "");
}

TEST_F(Pipeline, ConvertAppliesEachOption) {
    EXPECT_THAT(run_convert("a.tmx", {"--embed-tilesets"}), HasSubstr(R"(<image source="maps/tiles.png")"));
    EXPECT_THAT(run_convert("a.tmx", {"--detach-templates"}),
                AllOf(HasSubstr(R"(name="Hoard" type="Chest")"), Not(HasSubstr("chest.tx"))));
    EXPECT_THAT(run_convert("a.tmx", {"--resolve-types-and-properties"}),
                HasSubstr(R"(<property name="gold" type="int" value="7"/>)"));
    EXPECT_THAT(run_convert("a.tmj", {"--minimize"}), Not(HasSubstr("\n")));
    EXPECT_THAT(run_convert("a.tmx", {"--encoding", "base64"}), HasSubstr("AQAAAAIAAAADAAAABAAAAA=="));
    directory.write("types.xml", R"(<objecttypes><objecttype name="Chest">
<property name="gold" type="int" default="9"/></objecttype></objecttypes>)");
    EXPECT_THAT(run_convert("a.tmx", {"--resolve-types-and-properties", "--project", "types.xml"}),
                HasSubstr(R"(name="gold" type="int" value="9")"));
}

TEST_F(Pipeline, ConvertSelectsAFormatByNameAndWritesToStandardOutput) {
    EXPECT_THAT(run_convert("level.bin", {"--format", "LUA"}), StartsWith("return {"));
    EXPECT_EQ(run_convert("level.csv"), "0,1\n2,3\n");
    run_convert("-", {"--format", "json"});
    EXPECT_THAT(out(), HasSubstr(R"("source":"maps\/tiles.tsx")"));
    run_convert("-");
    EXPECT_THAT(out(), StartsWith("<?xml"));
    EXPECT_EQ(terrazzo({"convert", "--format", "yaml", "maps/level.tmx", "a"}), 2);
    EXPECT_EQ(terrazzo({"convert", "--format", "csv", "maps/level.tmx", "maps/level.tmx"}), 1);
    EXPECT_EQ(directory.read("maps/level.tmx"), level("1,2,3,4"));
}

TEST_F(Pipeline, AFailedConversionReportsItsLocationAndKeepsTheOutput) {
    const std::string before = run_convert("level.tmj");
    directory.write("maps/level.tmx", level("1,2,x,4"));
    EXPECT_EQ(terrazzo({"convert", "maps/level.tmx", "level.tmj"}), 1);
    EXPECT_THAT(errors(), AllOf(HasSubstr("maps/level.tmx:3: error: "), HasSubstr("Ground")));
    EXPECT_EQ(directory.read("level.tmj"), before);
}

TEST_F(Pipeline, InfoListsDependenciesAsTextJsonAndARule) {
    EXPECT_EQ(terrazzo({"info", "maps/level.tmx", "--depfile", "level.d", "--target", "level.tmj"}), 0);
    EXPECT_THAT(out(), AllOf(HasSubstr("Ground"), HasSubstr("Chest"), HasSubstr("maps/tiles.png")));
    EXPECT_THAT(directory.read("level.d"),
                AllOf(StartsWith("level.tmj:"), HasSubstr("maps/level.tmx"), HasSubstr("maps/tiles.png"),
                      HasSubstr("maps/chest.tx"), HasSubstr("game.tiled-project")));
    EXPECT_EQ(terrazzo({"info", "--json", "maps/level.tmx"}), 0);
    EXPECT_THAT(out(), AllOf(StartsWith("{"), HasSubstr(R"("maps/tiles.tsx")")));
}

TEST_F(Pipeline, CheckPrintsOnlyFindings) {
    EXPECT_EQ(terrazzo({"check", "game.tiled-project"}), 0);
    EXPECT_EQ(out(), "");
    directory.write("maps/level.tmx", level("1,2,17,4"));
    EXPECT_EQ(terrazzo({"check", "maps"}), 1);
    EXPECT_THAT(out(), AllOf(StartsWith("maps/level.tmx:3: error: "), HasSubstr("tile 16 is beyond")));
    EXPECT_EQ(terrazzo({"check", "--json", "maps"}), 1);
    EXPECT_THAT(out(), AllOf(StartsWith("{"), HasSubstr(R"("line": 3)")));
}

TEST_F(Pipeline, CheckFailsOnErrorsAndOptionallyOnWarnings) {
    directory.write("maps/level.tmx", level("0,0,0,0"));
    EXPECT_EQ(terrazzo({"check", "maps"}), 0);
    EXPECT_EQ(terrazzo({"check", "--strict", "--json", "maps"}), 1);
    directory.write("baseline", out());
    EXPECT_EQ(terrazzo({"check", "--strict", "--baseline", "baseline", "maps"}), 0);
    directory.write("terrazzo-check.json", R"({"severity":{"unused-tileset":"error"}})");
    EXPECT_EQ(terrazzo({"check", "--format", "sarif", "maps"}), 1);
    EXPECT_THAT(out(), HasSubstr(R"("level": "error")"));
    directory.write("maps/tiles.png", make_png_header(64, 64));
    EXPECT_EQ(terrazzo({"check", "maps/tiles.tsx"}), 1);
    EXPECT_THAT(out(), HasSubstr("[undecodable-image]"));
}

TEST_F(Pipeline, CheckReportsMapsThatRenderRejects) {
    for (const std::string size :
         {"width='0' height='0'", "width='2000000' height='1'", "width='16384' height='16384'"}) {
        directory.write("map.tmx", "<map tilewidth='16' tileheight='16' " + size + "/>");
        EXPECT_EQ(terrazzo({"render", "map.tmx", "map.png"}), 1) << size;
        EXPECT_EQ(terrazzo({"check", "map.tmx"}), 0);
        EXPECT_THAT(out(), HasSubstr("[undrawable-map]")) << size;
    }
}

TEST_F(Pipeline, CheckReportsTextWithoutAFont) {
    directory.write(
        "map.tmx",
        make_xml_map(
            R"(<objectgroup><object id="4" width="50" height="20"><text>Hello</text></object></objectgroup>)"));
    directory.write("fonts.conf", "<fontconfig/>");
    environment = "FONTCONFIG_FILE=\"$PWD/fonts.conf\"";
    EXPECT_EQ(terrazzo({"check", "map.tmx"}), 0);
    EXPECT_THAT(out(), AllOf(HasSubstr("object 4"), HasSubstr("[undrawable-text]")));
}

TEST_F(Pipeline, BatchesMirrorDirectoriesAndExpandWorlds) {
    directory.write("maps/deep/empty.tmx", make_xml_map(""));
    directory.write("maps/notes.json", "{}");
    directory.write("all.world", R"({"maps":[{"fileName":"maps/level.tmx"},{"fileName":"maps/level.tmx"}]})");
    for (int run = 0; run < 2; ++run)
        EXPECT_EQ(terrazzo({"convert", "maps", "--output-dir", "maps/built", "--format", "json", "--depfile",
                            "rules.d", "--quiet"}),
                  0);
    EXPECT_EQ(errors(), "");
    EXPECT_THAT(directory.read("maps/built/level.tmj"), HasSubstr(R"("source":"..\/tiles.tsx")"));
    EXPECT_THAT(directory.read("maps/built/deep/empty.tmj"), StartsWith("{"));
    EXPECT_FALSE(std::filesystem::exists(directory / "maps/built/built"));
    EXPECT_THAT(directory.read("rules.d"),
                AllOf(HasSubstr("maps/built/level.tmj:"), HasSubstr("maps/chest.tx")));
    EXPECT_EQ(terrazzo({"render", "all.world", "maps/deep/empty.tmx", "--output-dir", "images"}), 0);
    for (const char* name : {"images/maps/level.png", "images/empty.png"})
        EXPECT_EQ(decode_image(directory.read(name))->size(), (Size{32, 32}));
}

TEST_F(Pipeline, BatchesRejectConflictsAndContinueAfterAFailure) {
    directory.write("other/level.tmx", make_xml_map(""));
    EXPECT_EQ(terrazzo({"convert", "maps", "other", "--output-dir", "built"}), 1);
    EXPECT_THAT(errors(), HasSubstr("would be written to this file"));
    directory.write("tiles.tmx", make_xml_map(""));
    EXPECT_EQ(terrazzo({"render", "tiles.tmx", "maps/level.tmx", "--output-dir", "maps"}), 1);
    EXPECT_THAT(errors(), HasSubstr("would replace the input file"));
    directory.write("maps/broken.tmx", "<map");
    EXPECT_EQ(terrazzo({"convert", "maps", "--output-dir", "built"}), 1);
    EXPECT_THAT(directory.read("built/level.tmx"), HasSubstr("Ground"));
    EXPECT_EQ(terrazzo({"convert", "a", "b", "c"}), 2);
}

TEST_F(Pipeline, CodegenWritesToStandardOutputOrAFile) {
    EXPECT_EQ(terrazzo({"codegen", "game.tiled-project", "--namespace", "game"}), 0);
    const std::string header = out();
    EXPECT_THAT(header, AllOf(HasSubstr("namespace game"), HasSubstr("struct Chest {")));
    EXPECT_EQ(terrazzo({"codegen", "game.tiled-project", "--namespace", "game", "-o", "types.hpp"}), 0);
    EXPECT_EQ(directory.read("types.hpp"), header);
}

} // namespace
} // namespace tz::test
