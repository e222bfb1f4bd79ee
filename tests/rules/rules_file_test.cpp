#include <terrazzo/rules/automap.hpp>

#include <gmock/gmock.h>

namespace tz::test {
namespace {

/// One-cell layers. Gids 1 to 5 are the special tiles.
std::string make_one_cell_map(const std::vector<std::pair<std::string, int>>& layers) {
    std::string text = R"(<map width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source=":/automap-tiles.tsx"/>)";
    for (const auto& [name, gid] : layers)
        text += "<layer name='" + name + "' width='1' height='1'><data encoding='csv'>" +
                std::to_string(gid) + "</data></layer>";
    return text + "</map>";
}

class RulesFile : public ::testing::Test {
protected:
    RulesFile() {
        // Each of these erases the layer of its name.
        for (const std::string name : {"a", "b", "c"})
            files->add("rules/" + name + ".tmx",
                       make_one_cell_map({{"input_" + name, 3}, {"output_" + name, 4}}));
    }

    std::string list_erased_layers(const std::string& map_path) {
        files->add(map_path, make_one_cell_map({{"a", 1}, {"b", 1}, {"c", 1}}));
        Map map = *loader.load_map(map_path);
        EXPECT_TRUE(load_rules(rules_path_for(map, loader), loader)->apply(map));
        std::string names;
        for (const Layer& layer : map.layers)
            names += layer.tiles()->bounds().empty() ? layer.name : "";
        return names;
    }

    std::shared_ptr<MemoryFileSystem> files = std::make_shared<MemoryFileSystem>();
    Loader loader{{.files = files}};
};

TEST_F(RulesFile, FiltersAreInheritedAndEndWithTheirList) {
    files->add("rules.txt",
               "\xEF\xBB\xBF# comment\r\n [Town*] \r\nrules\\more.TXT\r\n\r\n// too\r\nrules/c.tmx");
    files->add("rules/more.TXT", "# CR only\ra.tmx\r[*_[0-9].tm?]\rb.tmx\r");
    EXPECT_EQ(list_erased_layers("town.tmx"), "ac");
    EXPECT_EQ(list_erased_layers("TOWN_2.tmx"), "abc");
    EXPECT_EQ(list_erased_layers("cave_1.tmx"), "b");
    EXPECT_EQ(list_erased_layers("cave_x.tmx"), "");
}

TEST_F(RulesFile, AMissingFileOrALoopIsAnErrorOnItsLine) {
    for (const std::string entry : {"absent.tmx", "absent.txt", "./rules.txt"}) {
        files->add("rules.txt", "rules/a.tmx\n" + entry);
        const Result<RuleSet> rules = load_rules("rules.txt", loader);
        ASSERT_FALSE(rules);
        EXPECT_THAT(rules.error().text(), ::testing::StartsWith("rules.txt:2: error"));
    }
}

TEST_F(RulesFile, AListRespectsTheFileSizeLimit) {
    files->add("rules.txt", std::string(101, '#'));
    const Result<RuleSet> rules =
        load_rules("rules.txt", Loader({.files = files, .limits = {.file_bytes = 100}}));
    EXPECT_THAT(rules.error().message, ::testing::HasSubstr("file_bytes"));
}

TEST_F(RulesFile, AnInvalidRuleMapIsReportedAndSkipped) {
    files->add("wrong.tmx", make_one_cell_map({{"ground", 1}}));
    files->add("rules.txt", "wrong.tmx\nrules/b.tmx");
    const Diagnostic reported = load_rules("rules.txt", loader).warnings().at(0);
    EXPECT_EQ(reported.file, "wrong.tmx");
    EXPECT_EQ(reported.severity, Severity::Error);
    EXPECT_EQ(list_erased_layers("map.tmx"), "b");
    EXPECT_FALSE(load_rules("wrong.tmx", loader));
}

TEST_F(RulesFile, TheProjectsRulesAreTheFallback) {
    Map map;
    map.path = "maps/town.tmx";
    map.project = std::make_shared<Project>(Project{.automapping_rules = "all.txt"});
    EXPECT_EQ(rules_path_for(map, loader), "all.txt");
    files->add("maps/rules.txt", "");
    EXPECT_EQ(rules_path_for(map, loader), "maps/rules.txt");
}

} // namespace
} // namespace tz::test
