#include "text_maps.hpp"

#include <terrazzo/grid/grid.hpp>
#include <terrazzo/rules/automap.hpp>

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace tz::test {
namespace {

using ::testing::HasSubstr;

RuleSet compile_rules(const Map& rule_map) {
    RuleSet rules;
    const Result<> added = rules.add(rule_map);
    EXPECT_TRUE(added) << added.error().text();
    return rules;
}

/// Returns the layer `layer_name` after running the rules on a map whose layer "g" is `ground`.
std::string run_rules(const Map& rule_map, const std::string& ground, const char* layer_name = "o",
                      std::uint64_t seed = 0) {
    Map map = make_text_map({{"g", ground}});
    EXPECT_TRUE(compile_rules(rule_map).apply(map, {seed}));
    return format_rows(map, layer_name);
}

Properties option(const char* name) {
    return {{name, {true}}};
}

TEST(Automap, WritesRelativeToTheInput) {
    EXPECT_EQ(run_rules(make_text_map({{"input_g", "../ab"}, {"output_o", ".c/.."}}), "ab.a/.abb"),
              "..c./....");
}

TEST(Automap, KeepsACreatedLayerOnlyIfNonEmpty) {
    EXPECT_EQ(run_rules(make_text_map({{"input_g", "a"}, {"output_o", "c"}}), "bb"), "no layer");
    EXPECT_EQ(run_rules(make_text_map({{"input_g", "a"}, {"output_o", "_"}}), "ab"), "no layer");
}

TEST(Automap, SpecialTilesAndStackedInputs) {
    const auto with = [](std::vector<TextLayer> layers) {
        layers.push_back({"output_o", "x."});
        return run_rules(make_text_map(layers), "aa/ab/ac/a.");
    };
    EXPECT_EQ(with({{"input_g", "a_"}}), "../../../x.");
    EXPECT_EQ(with({{"input_g", "a*"}}), "x./x./x./..");
    EXPECT_EQ(with({{"input_g", "a?"}}), "x./x./x./x.");
    EXPECT_EQ(with({{"input_g", "a~"}}), "../x./x./x.");
    EXPECT_EQ(with({{"input_g", "ab"}, {"input_g", ".c"}}), "../x./x./..");
    EXPECT_EQ(with({{"input_g", "ab"}, {"input_g", ".!"}}), "x./../x./x.");
    EXPECT_EQ(with({{"input_g", "ab"}, {"input_g", ".*"}}), "../x./../..");
    EXPECT_EQ(with({{"input_g", "a."}, {"InputNot_g", ".b"}}), "x./../x./x.");
    EXPECT_EQ(with({{"input1_g", "aa"}, {"input2_g", "ac"}}), "x./../x./..");
    EXPECT_EQ(with({{"input_g", "a.", option("AutoEmpty")}, {"input_absent", ".?"}}), "../../../x.");
}

TEST(Automap, FlipsCountUnlessIgnored) {
    for (const bool ignored : {false, true}) {
        Map map = make_text_map({{"g", "a.."}});
        map.layers[0].tiles()->set({1, 0}, make_cell(map, 'a', Flips::Horizontal));
        map.layers[0].tiles()->set({2, 0}, make_cell(map, 'a', Flips::Vertical));
        const Map rules =
            make_text_map({{"input_g", "a", {{"IgnoreHorizontalFlip", {ignored}}}}, {"output_o", "x"}});
        ASSERT_TRUE(compile_rules(rules).apply(map));
        EXPECT_EQ(format_rows(map, "o"), ignored ? "xx." : "x..");
    }
}

TEST(Automap, MatchInOrderSeesEarlierOutput) {
    const std::vector<TextLayer> spread{{"input_g", "ab"}, {"output_g", ".a"}};
    const std::string line = 'a' + std::string(40, 'b');
    EXPECT_EQ(run_rules(make_text_map(spread), line, "g"), "aa" + std::string(39, 'b'));
    EXPECT_EQ(run_rules(make_text_map(spread, option("MatchInOrder")), line, "g"), std::string(41, 'a'));
}

TEST(Automap, Borders) {
    const auto run_with_input = [](const char* left, Properties options) {
        return run_rules(make_text_map({{"input_g", left}, {"output_o", ".x"}}, std::move(options)), "abc");
    };
    EXPECT_EQ(run_with_input("_a", {}), "no layer");
    EXPECT_EQ(run_with_input("_a", option("MatchOutsideMap")), "x..");
    EXPECT_EQ(run_with_input("aa", option("OverflowBorder")), "x..");
    EXPECT_EQ(run_with_input("ca", option("WrapBorder")), "x..");
    EXPECT_EQ(run_rules(make_text_map({{"input_g", "c."}, {"output_o", ".x"}}, option("WrapBorder")), "abc"),
              "x..");
}

TEST(Automap, ModulusOffsetAndOverlap) {
    EXPECT_EQ(run_rules(make_text_map({{"input_g", "a"}, {"output_o", "x"}},
                                      {{"modX", {3}}, {"OffsetX", {std::string("1")}}}),
                        std::string(20, 'a')),
              ".x..x..x..x..x..x..x");
    EXPECT_EQ(run_rules(make_text_map({{"input_g", "aa"}, {"output_o", "xy"}}, option("NoOverlappingOutput")),
                        "aaaaa"),
              "xyxy.");
}

TEST(Automap, OptionRectanglesCoverWholeRules) {
    Map rules = make_text_map({{"input_g", "a.bb"}, {"output_o", "x.yy"}});
    rules.add_layer({"rule_options", ObjectLayer({{.size = {48, 16}, .properties = option("Disabled")}})});
    EXPECT_EQ(run_rules(rules, "abb"), ".yy");
}

TEST(Automap, LockedLayersAreSkipped) {
    for (const bool ignore : {false, true}) {
        Map map = make_text_map({{"g", "a"}});
        Layer& group = map.add_layer({.content = GroupLayer{}, .locked = true});
        map.add_layer({"o"}, group.group());
        ASSERT_TRUE(
            compile_rules(make_text_map({{"input_g", "a"}, {"output_o", "x"}}, {{"IgnoreLock", {ignore}}}))
                .apply(map));
        EXPECT_EQ(format_rows(map, "o"), ignore ? "x" : ".");
    }
}

TEST(Automap, ProbabilitiesFollowTheSeed) {
    const Map rules =
        make_text_map({{"input_g", "a"}, {"output1_o", "x", {{"Probability", {3.0}}}}, {"output2_o", "y"}},
                      {{"Probability", {0.5}}});
    const std::string ground(8000, 'a');
    const std::string result = run_rules(rules, ground);
    EXPECT_NEAR(std::ranges::count(result, 'x'), 3000, 200);
    EXPECT_NEAR(std::ranges::count(result, 'y'), 1000, 150);
    EXPECT_EQ(run_rules(rules, ground), result);
    EXPECT_NE(run_rules(rules, ground, "o", 1), result);
}

TEST(Automap, LegacyBlankIsATileThatTheRuleDoesNotUse) {
    EXPECT_EQ(
        run_rules(make_text_map({{"regions", "rr"}, {"input_g", "a."}, {"output_o", "x."}}), "aa/ab/a."),
        "../x./..");
}

TEST(Automap, CopiesObjectsAndTheirReferences) {
    Map rules = make_text_map({{"input_g", ".a"}});
    const Object lever{
        .id = ObjectId{7}, .position = {20, 4}, .size = {8, 8}, .properties = {{"opens", {ObjectId{8}}}}};
    const Object door{.id = ObjectId{8}, .position = {16, 0}, .size = {16, 16}};
    rules.add_layer({"output_things", ObjectLayer({lever, door})});
    Map map = make_text_map({{"g", "a../..a"}});
    ASSERT_TRUE(compile_rules(rules).apply(map));
    const ObjectLayer& things = *map.find_layer("things")->objects();
    ASSERT_EQ(things.size(), 4U);
    EXPECT_EQ(things[2].position, (Vec2{36, 20}));
    EXPECT_EQ(things[2].properties.find("opens")->data, Value::Data(things[3].id));

    ASSERT_TRUE(compile_rules(rules).apply_around(map, {{0, 0, 1, 1}}));
    EXPECT_EQ(things.size(), 4U);
}

TEST(Automap, IncrementalRunsAddAndRemoveOutput) {
    const RuleSet rules = compile_rules(make_text_map({{"input_g", ".../t.."},
                                                       {"inputnot_g", ".../..t"},
                                                       {"input_top", "..c/..."},
                                                       {"output_top", "c._/..."}}));
    Map map = make_text_map({{"g", "aaa/aaa"}, {"top", "..z/..."}});
    const auto put = [&](char symbol) {
        map.layers[0].tiles()->set({1, 1}, make_cell(map, symbol));
        const Revision before = map.layers[1].tiles()->revision();
        EXPECT_EQ(*rules.apply_around(map, {{1, 1, 1, 1}, "g"}), (IntRect{1, 0, 1, 1}));
        EXPECT_NE(map.layers[1].tiles()->revision(), before);
        return format_rows(map, "top");
    };
    EXPECT_EQ(put('t'), ".cz/...");
    EXPECT_EQ(put('a'), "..z/...");
}

TEST(Automap, EditsWithDeleteTilesEqualAFreshRun) {
    const RuleSet rules =
        compile_rules(make_text_map({{"input_g", "./t"}, {"output1_top", "c/."}, {"output2_top", "d/."}},
                                    {{"DeleteTiles", {true}}, {"AutomappingRadius", {1}}}));
    EXPECT_TRUE(rc::check([&](const std::vector<std::uint8_t>& edits) {
        Map map = make_text_map({{"g", "aaaaa/aaaaa/aaaaa/aaaaa/aaaaa"}, {"top", ""}});
        for (const int edit : edits) {
            const Point cell{edit % 5, edit / 5 % 5};
            map.layers[0].tiles()->set(cell, make_cell(map, edit % 3 ? 't' : 'a'));
            RC_ASSERT(bool(rules.apply_around(map, {{cell.x, cell.y, 1, 1}, "g"})));
        }
        Map rebuilt = make_text_map({{"g", format_rows(map, "g")}, {"top", ""}});
        RC_ASSERT(bool(rules.apply(rebuilt)));
        RC_ASSERT(format_rows(map, "top") == format_rows(rebuilt, "top"));
    }));
}

TEST(Automap, InfiniteMaps) {
    const RuleSet rules = compile_rules(make_text_map({{"input_g", "a"}, {"output_g", "b"}}));
    Map map = make_text_map({{"g", "."}});
    map.layout.infinite = true;
    map.layers[0].tiles()->set({-40, -3}, make_cell(map, 'a'));
    ASSERT_TRUE(rules.apply(map));
    EXPECT_EQ(map.layers[0].tiles()->at({-40, -3}), make_cell(map, 'b'));
    map.layers[0].tiles()->set({1 << 20, 1 << 20}, make_cell(map, 'a'));
    ASSERT_TRUE(rules.apply(map, {.limits = {.memory_bytes = 1 << 20}}));
    EXPECT_EQ(map.layers[0].tiles()->at({1 << 20, 1 << 20}), make_cell(map, 'b'));
    const RuleSet fills_empty = compile_rules(make_text_map({{"input_g", "_"}, {"output_g", "b"}}));
    EXPECT_EQ(fills_empty.apply(map).error().code, ErrorCode::LimitExceeded);
}

/// Returns the layers "g" and "o" after running `rules` on a few tiles in a large map. With `is_dense`, an
/// ignored input layer is full, so that the input is one block.
std::vector<std::string> run_on_scattered_tiles(const RuleSet& rules,
                                                const std::vector<std::tuple<int, int, char>>& tiles,
                                                bool is_dense) {
    Map map({{200, 160}, {16, 16}});
    map.add_layer({"g"});
    map.add_layer({"o"});
    if (is_dense)
        map.add_layer({"unused"}).tiles()->fill({0, 0, 200, 160}, make_cell(map, 'z'));
    for (const auto& [x, y, symbol] : tiles)
        map.layers[symbol == 'x' ? 1 : 0].tiles()->set({x, y}, make_cell(map, symbol));
    EXPECT_TRUE(rules.apply(map));
    return {format_rows(map, "g"), format_rows(map, "o")};
}

TEST(Automap, SparseAndDenseInputGiveTheSameResult) {
    const std::vector<std::vector<TextLayer>> patterns{{{"input_g", "a_/.."}, {"output_g", ".a/.."}},
                                                       {{"input_g", "a./_."}, {"output_g", "../a."}},
                                                       {{"input_g", "__/_a"}, {"output_o", "y./.."}},
                                                       {{"input_g", "_./.."}, {"output_o", "../._"}},
                                                       {{"input_g", "__/.."}, {"output_g", "b./.."}}};
    for (std::vector<TextLayer> layers : patterns) {
        layers.push_back({"input_unused", "?./.."});
        for (const Properties& options :
             {Properties(), option("MatchInOrder"), Properties{{"ModX", {3}}, {"ModY", {7}}}}) {
            const RuleSet rules = compile_rules(make_text_map(layers, options));
            const std::vector<std::tuple<int, int, char>> tiles{
                {63, 63, 'a'}, {64, 128, 'a'}, {0, 0, 'a'}, {190, 15, 'x'}};
            EXPECT_TRUE(run_on_scattered_tiles(rules, tiles, false) ==
                        run_on_scattered_tiles(rules, tiles, true))
                << layers[0].rows << ' ' << options.size();
        }
    }
}

TEST(Automap, ErasingRulesFollowTheCellsInUse) {
    Map map = make_text_map({{"g", "a"}, {"o", "x"}});
    map.layout.infinite = true;
    map.layers[1].tiles()->set({1 << 20, -(1 << 20)}, make_cell(map, 'x'));
    ASSERT_TRUE(compile_rules(make_text_map({{"input_g", "_"}, {"output_o", "_"}}))
                    .apply(map, {.limits = {.memory_bytes = 1 << 20}}));
    EXPECT_EQ(map.layers[1].tiles()->bounds(), (IntRect{0, 0, 1, 1}));
}

TEST(Automap, TheMemoryLimitBoundsOutputAndCompiledRules) {
    const Limits limits{.memory_bytes = 1 << 20};
    Map rule_map = make_text_map({{"input_g", "_"}, {"output_o", "x"}});
    Map map({{1000, 1000}, {16, 16}});
    EXPECT_THAT(compile_rules(rule_map).apply(map, {.limits = limits}).error().message,
                HasSubstr("memory_bytes"));
    EXPECT_LE(map.layers.at(0).tiles()->chunk_count() * sizeof(Chunk), limits.memory_bytes + sizeof(Chunk));
    rule_map.layers[0].tiles()->fill({0, 0, 32, 32}, make_cell(rule_map, 'a'));
    RuleSet rules;
    while (rules.size() < 100 && rules.add(rule_map, "*", limits)) {
    }
    EXPECT_THAT(rules.size(), ::testing::AllOf(::testing::Gt(1U), ::testing::Lt(100U)));
}

TEST(Automap, StaggeredRulesKeepTheirShapeAtEveryPosition) {
    for (int variant = 0; variant < 16; ++variant) {
        const Layout layout{.size = {6, 6},
                            .tile_size = {16, 16},
                            .orientation = variant & 1 ? Orientation::Hexagonal : Orientation::Staggered,
                            .stagger_axis = variant & 2 ? StaggerAxis::X : StaggerAxis::Y,
                            .stagger_index = variant & 4 ? StaggerIndex::Even : StaggerIndex::Odd,
                            .hex_side = 8};
        const Grid grid(layout);
        const Point origin = variant & 8 ? Point{2, 2} : Point{3, 3};
        // The rule needs b at a's first neighbor, and writes x at its third.
        const auto make_pattern = [&](Point center, const char* input_name) {
            Map map(layout);
            TileLayer& tiles = *map.add_layer({input_name}).tiles();
            tiles.set(center, make_cell(map, 'a'));
            tiles.set(grid.neighbors(center)[0], make_cell(map, 'b'));
            return map;
        };
        Map rule_map = make_pattern(origin, "input_g");
        rule_map.add_layer({"output_o"}).tiles()->set(grid.neighbors(origin)[2], make_cell(rule_map, 'x'));
        for (const Point center : {Point{1, 1}, Point{2, 1}, Point{1, 2}, Point{4, 4}}) {
            Map map = make_pattern(center, "g");
            ASSERT_TRUE(compile_rules(rule_map).apply(map));
            const Point expected = grid.neighbors(center)[2];
            ASSERT_TRUE(map.find_layer("o")) << variant;
            EXPECT_EQ(map.find_layer("o")->tiles()->bounds(), (IntRect{expected.x, expected.y, 1, 1}))
                << variant;
        }
    }
}

TEST(Automap, ReportsAnAtlasWhoseColumnCountChanged) {
    for (const int declared_width : {112, 128}) {
        Map rule_map = make_text_map({{"input_g", "a"}, {"output_o", "x"}});
        const auto tileset = make_symbol_tileset();
        tileset->image.declared_size = {declared_width, 48};
        rule_map.replace_tileset(*rule_map.tilesets()[0], tileset);
        const std::vector<Diagnostic> warnings = RuleSet().add(rule_map).warnings();
        ASSERT_EQ(warnings.size(), declared_width == 112 ? 1U : 0U);
        for (const Diagnostic& warning : warnings)
            EXPECT_THAT(warning.message, HasSubstr("\"letters.png\" has changed from 7 to 8 columns"));
    }
}

TEST(Automap, InvalidRulesAreReportedWithTheirLocation) {
    Map rules = make_text_map({{"input_g", "a.b"}, {"output_o", "x.."}});
    rules.path = "walls.tmx";
    EXPECT_EQ(RuleSet().add(rules).warnings().at(0).text(),
              "walls.tmx: warning: rule at (2, 0): the rule has no output");
    rules.add_layer({"notes"});
    EXPECT_EQ(RuleSet().add(rules).error().location, "layer \"notes\"");
    EXPECT_THAT(RuleSet().add(make_text_map({{"input_g", "a"}})).error().message, HasSubstr("output_"));
}

TEST(Automap, TheRadiusIsClamped) {
    Map map = make_text_map({{"g", "a"}});
    map.layout.infinite = true;
    const RuleSet rules = compile_rules(
        make_text_map({{"input_g", "_"}, {"output_o", "c"}}, {{"AutomappingRadius", {1'000'000}}}));
    EXPECT_EQ(*rules.apply_around(map, {{0, 0, 1, 1}}), (IntRect{0, 0, 1, 1}.grown(256)));
}

} // namespace
} // namespace tz::test
