/// The commands on unusual, invalid and untrusted files.

#include "format/fixture.hpp"
#include "support/command_test.hpp"

#include <csignal>

#ifndef _WIN32
#include <sys/resource.h>
#endif

namespace tz::test {
namespace {

using ::testing::AllOf;
using ::testing::Not;
using Arguments = std::vector<std::string>;

class Safety : public CommandTest {
protected:
    Safety() {
        directory.write("mod/rules.txt", "");
        directory.write("secret.tsx", "<tileset name='classified'/>");
    }

    /// Every command that reads a map.
    static std::vector<Arguments> list_commands(const std::string& map) {
        return {{"info", map},
                {"check", map},
                {"convert", "--embed-tilesets", map, "made.tmj"},
                {"render", map, "made.png"},
                {"automap", map, "--output", "made.tmx"}};
    }

    std::string read_output() const { return directory.read("out") + directory.read("errors"); }
};

#ifndef _WIN32 // MinGW's library cannot create links.
TEST_F(Safety, TheRootConfinesEveryCommand) {
    std::filesystem::create_symlink("../secret.tsx", directory / "mod/link.tsx");
    for (const std::string& escape_path :
         {std::string("../secret.tsx"), to_path_string(directory / "secret.tsx"), std::string("link.tsx")}) {
        directory.write("mod/map.tmx", make_xml_map("<tileset firstgid='1' source='" + escape_path + "'/>"));
        for (Arguments line : list_commands("mod/map.tmx")) {
            line.insert(line.end(), {"--root", "mod"});
            terrazzo(line);
            EXPECT_THAT(read_output(), HasSubstr("Outside the root directory"))
                << line[0] << ' ' << escape_path;
            EXPECT_THAT(read_output() + directory.read("made.tmj"), Not(HasSubstr("classified")));
        }
        EXPECT_EQ(terrazzo({"info", "mod/map.tmx"}), 0);
        EXPECT_THAT(read_output(), HasSubstr("classified"));
    }
}
#endif

TEST_F(Safety, TheRootConfinesWorldsImagesAndRules) {
    directory.write("outside.tmx", make_xml_map(""));
    directory.write("outside.ppm", "P6 1 1 255\nabc");
    directory.write("mod/all.world", R"({"maps":[{"fileName":"../outside.tmx","x":0,"y":0}]})");
    directory.write("mod/map.tmx", make_xml_map("<imagelayer><image source='../outside.ppm'/></imagelayer>"));
    directory.write("mod/plain.tmx", make_xml_map(""));
    directory.write("mod/rules.txt", "../outside.tmx");
    for (Arguments line :
         {Arguments{"render", "mod/all.world", "made.png"}, Arguments{"render", "mod/map.tmx", "made.png"},
          Arguments{"automap", "mod/plain.tmx", "--output", "made.tmx"}}) {
        line.insert(line.end(), {"--root", "mod"});
        terrazzo(line);
        EXPECT_THAT(read_output(), HasSubstr("Outside the root directory")) << line[1];
    }
}

TEST_F(Safety, ExponentialRuleListsAreRejected) {
    directory.write("mod/map.tmx", make_xml_map(""));
    directory.write("mod/rules.txt", "0.txt");
    for (int i = 0; i < 9; ++i)
        directory.write("mod/" + std::to_string(i) + ".txt",
                        i == 8 ? "" : repeat_text(std::to_string(i + 1) + ".txt\n", 10));
    EXPECT_EQ(terrazzo({"automap", "mod/map.tmx", "--output", "made.tmx"}), 1);
    EXPECT_THAT(read_output(), HasSubstr("10000 files"));
}

TEST_F(Safety, ControlCharactersAreEscaped) {
    const std::string name = "a&#27;[2J&#155;b";
    for (const std::string& body :
         {"<group name='" + name + "' opacity='" + name + "'/>",
          "<imagelayer name='" + name + "'><image source='" + name + "'/></imagelayer>"}) {
        directory.write("mod/map.tmx", make_xml_map(body));
        for (const Arguments& line : list_commands("mod/map.tmx")) {
            terrazzo(line);
            EXPECT_THAT(read_output(), AllOf(HasSubstr("a\\x1b[2J\\x9bb"), Not(HasSubstr("\x1B"))))
                << line[0];
        }
    }
}

TEST_F(Safety, EveryCommandNamesTheExceededLimit) {
    directory.write("mod/map.tmx", "<map width='99999' height='99999' tilewidth='8' tileheight='8'/>");
    for (const Arguments& line : list_commands("mod/map.tmx")) {
        EXPECT_EQ(terrazzo(line), 1) << line[0];
        EXPECT_THAT(read_output(), HasSubstr("the limit \"cells\"")) << line[0];
    }
    directory.write("mod/map.tmx", "<map width='2' height='2' tilewidth='9999999' tileheight='9999999'/>");
    EXPECT_EQ(terrazzo({"render", "mod/map.tmx", "made.png"}), 1);
    EXPECT_FALSE(std::filesystem::exists(directory / "made.png"));
}

TEST_F(Safety, AMapFromWindowsIsConvertedOntoItself) {
    const std::string name = "Kärtchen 地図.TMX";
    directory.write(name,
                    "\xEF\xBB\xBF" + make_xml_map("<tileset firstgid='1' source='mod\\..\\secret.tsx'/>\r\n"
                                                  "<objectgroup name='Größe' offsetx='0.5'/>\r\n"));
    for (int times = 0; times < 2; ++times) {
        EXPECT_EQ(terrazzo({"convert", name, name}), 0) << read_output();
        EXPECT_THAT(directory.read(name),
                    AllOf(HasSubstr(R"(source="secret.tsx")"), HasSubstr(R"(name="Größe" offsetx="0.5")")));
    }
}

TEST_F(Safety, NoCommandReplacesAFileThatItDependsOn) {
    const std::map<std::string, std::string> inputs{
        {"types.json", R"([{"id":1,"type":"enum","name":"Mood"}])"},
        {"tiles.json", R"({"type":"tileset","tiles":[{"id":0}]})"},
        {"dialog.json", "{}"},
        {"rule.tmx", make_xml_map("<layer name='input_a'/><layer name='output_b'/>")},
        {"rules.txt", "rule.tmx"},
        {"map.tmx",
         make_xml_map("<properties><property name='d' type='file' value='dialog.json'/></properties><tileset "
                      "firstgid='1' source='tiles.json'/>")}};
    for (const auto& [name, content] : inputs)
        directory.write(name, content);
    for (const Arguments& line :
         std::vector<Arguments>{{"convert", "map.tmx", "tiles.json"},
                                {"convert", "map.tmx", "dialog.json"},
                                {"convert", "--project", "types.json", "map.tmx", "types.json"},
                                {"automap", "map.tmx", "-o", "rule.tmx"},
                                {"automap", "map.tmx", "-o", "rules.txt"},
                                {"automap", "map.tmx", "-o", "tiles.json"},
                                {"info", "map.tmx", "--depfile", "map.tmx"},
                                {"info", "map.tmx", "--depfile", "dialog.json"},
                                {"codegen", "types.json", "-o", "types.json"},
                                {"render", "--project", "types.json", "map.tmx", "types.json"}}) {
        EXPECT_EQ(terrazzo(line), 1) << line[0] << ' ' << line.back();
        EXPECT_THAT(read_output(), HasSubstr("would replace the input file"));
    }
    for (const auto& [name, content] : inputs)
        EXPECT_EQ(directory.read(name), content);
}

#ifndef _WIN32 // Windows has no resource limits.
using SafetyDeathTest = Safety;

TEST_F(SafetyDeathTest, HugeDeclarationsAreRejectedInBoundedMemory) {
#if __has_feature(address_sanitizer)
    GTEST_SKIP() << "AddressSanitizer reserves terabytes of addresses";
#endif
    const auto run_with_memory_limit = [&] {
        const rlimit limit{256 << 20, 256 << 20};
        setrlimit(RLIMIT_AS, &limit);
        std::_Exit(terrazzo({"info", "mod/map.tmx"}));
    };
    for (const char* side : {"16000", "99999"}) {
        directory.write(
            "mod/map.tmx",
            make_xml_map(std::string("<layer width='") + side + "' height='" + side +
                         "'><data encoding='base64' compression='zlib'>eJxjYGBgAAAABAAB</data></layer>"));
        EXPECT_EXIT(run_with_memory_limit(), ::testing::ExitedWithCode(1), "") << side;
        EXPECT_THAT(read_output(), HasSubstr("cells"));
    }
}

TEST_F(SafetyDeathTest, AFullDiskKeepsEveryExistingOutput) {
    directory.write("mod/map.tmx",
                    "<map width='300' height='300' tilewidth='8' tileheight='8'><group name='" +
                        std::string(1000, 'g') + "'/></map>");
    const auto run_with_full_disk = [&](const Arguments& line) {
        std::signal(SIGXFSZ, SIG_IGN);
        const rlimit limit{200, 200};
        setrlimit(RLIMIT_FSIZE, &limit);
        std::_Exit(terrazzo(line));
    };
    for (const Arguments& line : list_commands("mod/map.tmx")) {
        if (!line.back().starts_with("made"))
            continue;
        directory.write(line.back(), "old");
        EXPECT_EXIT(run_with_full_disk(line), ::testing::ExitedWithCode(1), "") << line[0];
        EXPECT_THAT(read_output(), HasSubstr("cannot write the file"));
        EXPECT_EQ(directory.read(line.back()), "old");
    }
}
#endif

} // namespace
} // namespace tz::test
