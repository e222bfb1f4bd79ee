#include "fixture.hpp"
#include "support/temporary_directory.hpp"

namespace tz::test {
namespace {

using ::testing::AllOf;
using Info = InMemoryFiles;

TEST(Check, ReportsEachKindOfDefectAtItsLine) {
    const TemporaryDirectory directory;
    directory.write("game.tiled-project",
                    R"({"folders":["."],"propertyTypes":[{"type":"class","name":"Door","useAs":["object"],
        "members":[{"name":"key","type":"int","value":0}]}]})");
    directory.write("package.json", R"({"name":"other"})");
    directory.write("art/tiles.png", make_png_header(32, 32));
    directory.write("tiles.tsx", "<tileset name='tiles' tilewidth='16' tileheight='16'>\n<image "
                                 "source='art/tiles.png' width='16' height='16'/></tileset>");
    directory.write("map.tmx", make_xml_map(tiles_entry + R"(
        <tileset firstgid="50" name="spare"/>
        )" + make_csv_layer("9,0,0,0") + R"(
        <imagelayer><image source="Art/tiles.png"/></imagelayer>
        <objectgroup><object id="1" type="Door"><properties>
        <property name="key" value="gold"/>
        <property name="next" type="object" value="77"/>
        <property name="sound" type="file" value="C:/sounds/creak.wav"/>
        </properties></object><object id="1"/></objectgroup>)"));
    const CheckReport report = check_files(std::array{directory / "game.tiled-project"});
    std::string lines;
    for (const Diagnostic& finding : report.findings)
        lines += to_path_string(native_path(finding.file).filename()) + ':' + std::to_string(finding.line) +
                 ' ' + finding.message + '\n';
    for (const char* expected :
         {"map.tmx:3 the tileset \"spare\" is unused", "map.tmx:4 tile 8 is beyond",
          "map.tmx:5 the path \"Art/tiles.png\" has the wrong letter case",
          "map.tmx:7 the property \"key\" is of type string, but its class says int",
          "map.tmx:8 the property \"next\" refers to object 77", "map.tmx:9 cannot find the file",
          "map.tmx:9 the path \"C:/sounds/creak.wav\" is absolute", "map.tmx:10 duplicate id",
          "tiles.tsx:2 the image", "has changed size, from 16x16 to 32x32"})
        EXPECT_THAT(lines, HasSubstr(expected));
    EXPECT_EQ(report.files.size(), 3U);
    EXPECT_THAT(report.json(), HasSubstr(R"("line": 10,)"));
}

/// Returns "rule severity" for each finding.
std::vector<std::string> list_rules(const CheckReport& report) {
    std::vector<std::string> rules;
    rules.reserve(report.findings.size());
    for (const Finding& finding : report.findings)
        rules.push_back(finding.rule + (finding.severity == Severity::Error ? " error" : " warning"));
    return rules;
}

TEST(Check, FindsMisspellingsStaleCountersAndUndrawableContent) {
    const TemporaryDirectory directory;
    directory.write(
        "game/a.tiled-project",
        R"({"propertyTypes":[{"type":"class","name":"Door1","useAs":["object"],"members":[{"name":"speed"},{"name":"offsetX"}]}]})");
    directory.write("outside.png", make_png_header(16, 16));
    const auto path = directory.write(
        "game/map.tmx",
        make_xml_map(R"(<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="../outside.png"/>
<tile id="0"><animation><frame tileid="0"/><frame tileid="1"/></animation></tile></tileset><objectgroup>
<object id="1" gid="1" type="Dor1"/><object id="2" type="Door2"/><object id="3" type="Window"/>
<object id="4" type="Door1"><properties><property name="sepeed"/><property name="offsetY"/><property name="color"/></properties></object>
<object id="5"><properties><property name="collision" value="soild"/></properties></object>
<object id="6"><properties><property name="collision" value="solid"/></properties></object>
<object id="6"/>
<object id="7"><properties><property name="p" type="object" value="6"/></properties></object></objectgroup>)",
                     "nextobjectid='7'"));
    const auto reject_image = [](std::string_view) -> Result<> {
        return make_error(ErrorCode::CorruptData, "truncated");
    };
    EXPECT_THAT(
        list_rules(check_files(std::array{path}, {}, ProjectSearch::Nearest, reject_image)),
        ElementsAre("stale-id-counter warning", "undecodable-image error", "path-outside-project warning",
                    "missing-frame-tile error", "misspelled-class warning", "misspelled-member warning",
                    "misspelled-collision error", "duplicate-object-id warning", "ambiguous-object error"));
}

TEST(Check, ATypeMismatchIsAnErrorOnlyIfTheValueDoesNotConvert) {
    const TemporaryDirectory directory;
    directory.write("game.tiled-project",
                    R"({"propertyTypes": [{"id": 1, "name": "Door", "type": "class", "useAs": ["map"],
        "members": [{"name": "key", "type": "int", "value": 0}, {"name": "speed", "type": "float", "value": 0},
                    {"name": "label", "type": "string", "value": ""}, {"name": "tint", "type": "color", "value": ""}]}]})");
    const auto check_property = [&](const std::string& attributes) {
        directory.write("map.tmx", "<map class='Door' tilewidth='8' tileheight='8'><properties><property " +
                                       attributes + "/></properties></map>");
        const CheckReport report = check_files(std::array{directory / "map.tmx"});
        return report.findings.empty()
                   ? ""
                   : report.findings[0].rule + (report.count_findings(Severity::Error) > 0 ? " error" : "");
    };
    EXPECT_EQ(check_property("name='speed' type='int' value='3'"), "");
    for (const char* attributes : {"name='key' value='3'", "name='key' type='object' value='0'",
                                   "name='label' type='bool' value='true'", "name='tint' value='#ff0000'"})
        EXPECT_EQ(check_property(attributes), "convertible-property-type") << attributes;
    for (const char* attributes :
         {"name='key' value='three'", "name='key' type='float' value='1.5'", "name='tint' value='reddish'"})
        EXPECT_EQ(check_property(attributes), "property-type error") << attributes;
}

TEST(Check, ReportsACustomTypeOfAnUnknownKind) {
    const TemporaryDirectory directory;
    directory.write("game.tiled-project",
                    R"({"propertyTypes": [{"id": 1, "name": "Side", "type": "Enum"}]})");
    EXPECT_THAT(check_files(std::array{directory / "game.tiled-project"}).text(),
                ::testing::HasSubstr(R"(type is "Enum", expected class or enum)"));
}

TEST(Check, ReportsTilesWithoutPixelsAndAMisspelledCollisionProperty) {
    const TemporaryDirectory directory;
    directory.write("a.png", make_png_header(32, 32));
    directory.write("tiles.tsx", R"(<tileset name="tiles" tilewidth="16" tileheight="16">
        <tile id="0"/>
        <tile id="1" x="20" y="0" width="16" height="16"><image source="a.png"/></tile>
        <tile id="2" x="16" y="0" width="16" height="16"><image source="a.png"/>
        <properties><property name="colision" value="solid"/></properties></tile></tileset>)");
    EXPECT_THAT(check_files(std::array{directory / "tiles.tsx"}).findings,
                ::testing::ElementsAre(::testing::Field(&Finding::rule, "missing-tile-image"),
                                       ::testing::Field(&Finding::rule, "missing-tile-image"),
                                       ::testing::Field(&Finding::rule, "misspelled-member")));
}

class CheckFilters : public ::testing::Test {
protected:
    CheckFilters() {
        for (const char* name : {"a.tmx", "old/b c.tmx", "older/c.tmx"})
            directory.write(name, make_xml_map("<tileset firstgid='1' name='spare'/>\n<group opacity='x'/>"));
    }

    CheckReport check() const { return check_files(std::array{directory.path()}); }

    TemporaryDirectory directory;
};

TEST_F(CheckFilters, TextGroupsRepeatsAndSarifListsEach) {
    EXPECT_THAT(
        check().text(),
        HasSubstr("a.tmx:2: warning: the tileset \"spare\" is unused (and 2 more) [unused-tileset]\n"));
    EXPECT_EQ(std::ranges::count(check().text(), '\n'), 2);
    EXPECT_THAT(check().sarif(), AllOf(HasSubstr(R"("ruleId": "invalid-value")"),
                                       HasSubstr("/old/b%20c.tmx\""), HasSubstr(R"("startLine": 3)")));
}

TEST_F(CheckFilters, TheConfigurationSetsSeveritiesAndIgnoresPaths) {
    CheckReport report = check();
    ASSERT_TRUE(report.apply_config(directory.write(
        "config",
        R"({"severity":{"unused-tileset":"error","invalid-value":"off"},"ignore":[{"path":"old"},{"path":"a.tmx","rule":"path-case"}]})")));
    EXPECT_THAT(list_rules(report), ElementsAre("unused-tileset error", "unused-tileset error"));
    for (const char* text : {R"({"severity":{"unused":"off"}})", R"({"severity":{"path-case":"no"}})",
                             R"({"ignores":[]})", R"({"ignore":[{}]})", "[]"})
        EXPECT_FALSE(report.apply_config(directory.write("config", text))) << text;
}

TEST_F(CheckFilters, ABaselineAcceptsMovedFindingsButNotNewOnes) {
    const auto baseline = directory.write("baseline", check().json());
    directory.write(
        "a.tmx",
        make_xml_map("\n\n<tileset firstgid='1' name='spare'/>\n<group opacity='x'/>\n<group opacity='x'/>"));
    CheckReport report = check();
    ASSERT_TRUE(report.apply_baseline(baseline));
    EXPECT_THAT(list_rules(report), ElementsAre("invalid-value error"));
}

TEST(Check, ReportsNothingForTheSamples) {
    const CheckReport report =
        check_files(std::array{get_sample_path("platformer"), get_sample_path("tactics")});
    EXPECT_GT(report.files.size(), 5U);
    for (const Diagnostic& finding : report.findings)
        ADD_FAILURE() << finding.text();
}

TEST_F(Info, FollowsAWorldToEveryFile) {
    files->add("a.tmx",
               make_xml_map(tiles_entry +
                            "<properties><property name='music' type='file' value='a.ogg'/></properties>"));
    files->add("all.world", R"({"maps":[{"fileName":"a.tmx"}]})");
    EXPECT_THAT(get_value(summarize(Loader(options), "all.world")).dependencies,
                ElementsAre("a.ogg", "a.tmx", "tiles.png", "tiles.tsx"));
}

TEST_F(Info, ShowsTheTreeAndCountsObjects) {
    files->add("map", make_xml_map("<group name='a&#27;b'><objectgroup name='In'><object type='Orc'/><object "
                                   "type='Orc'/></objectgroup></group>"));
    const std::string text = get_value(summarize(Loader(options), "map")).text;
    EXPECT_THAT(text, HasSubstr("\n  name \"a\\x1bb\", type group"));
    EXPECT_THAT(text, HasSubstr("\n    name \"In\", type objectgroup"));
    EXPECT_THAT(text, HasSubstr("class \"Orc\", count 2"));
}

TEST_F(Info, DescribesEachKindOfFile) {
    files->add("inner.tmx", make_xml_map(tiles_entry));
    files->add("map", make_xml_map(tiles_entry + make_csv_layer("1,0,2,3") +
                                   "<imagelayer class='Sky'><image source='inner.tmx'/></imagelayer>"));
    files->add("a.tx", "<template><object name='ball'><ellipse/></object></template>");
    use_project(R"({"propertyTypes":[{"type":"enum","name":"Mood"},{"type":"class","name":"Orc"}]})");
    const auto text = [&](const char* path) {
        const Result<Summary> summary = summarize(Loader(options), path);
        return summary ? summary->text : summary.error().text();
    };
    EXPECT_THAT(text("map"), AllOf(HasSubstr("visible true, tiles 3\n"),
                                   HasSubstr("class \"Sky\", visible true, image inner.tmx")));
    EXPECT_THAT(text("tiles.tsx"),
                HasSubstr("tiles 16, tilewidth 16, tileheight 16, source tiles.tsx, image tiles.png"));
    EXPECT_THAT(text("a.tx"), HasSubstr("name \"ball\", class \"\", shape ellipse"));
    EXPECT_THAT(text("game.tiled-project"), HasSubstr("enums:\n  Mood\nclasses:\n  Orc\n"));
    files->add("other.json", R"({"a":1})");
    EXPECT_THAT(text("other.json"), HasSubstr("not a Tiled file"));
    files->add("all.world", R"({"maps":[{"fileName":"absent.tmx"}]})");
    EXPECT_THAT(text("all.world"), HasSubstr("absent.tmx: error"));
}

TEST_F(Info, FindsFilePropertiesOnEveryOwner) {
    const auto make_file_property = [](const std::string& file) {
        return "<properties><property name='p' type='class'><properties><property name='q' type='list'>"
               "<item type='file' value='" +
               file + "'/></property></properties></property></properties>";
    };
    files->add("a.tx", "<template><object>" + make_file_property("a") + "</object></template>");
    const Map map = load(make_xml_map(
        "<tileset firstgid='1'><tile><objectgroup><object>" + make_file_property("b") +
        "</object></objectgroup></tile><wangsets><wangset>" + make_file_property("c") + "<wangcolor>" +
        make_file_property("d") + "</wangcolor></wangset></wangsets></tileset><objectgroup>" +
        repeat_text("<object template='a.tx'/>", 2) + "</objectgroup>"));
    EXPECT_THAT(dependencies(map), ElementsAre("a.tx"));
    EXPECT_THAT(dependencies(map, FileProperties::Include), ElementsAre("a", "a.tx", "b", "c", "d"));
}

TEST(Check, FollowsAWorldAndChecksValueTypes) {
    const TemporaryDirectory directory;
    directory.write("game.tiled-project",
                    R"({"propertyTypes":[{"type":"enum","name":"Mood","values":["calm"]},
        {"type":"class","name":"Stats","members":[{"name":"mood","propertyType":"Mood","value":"calm"}]}]})");
    directory.write("all.world",
                    R"-({"maps":[{"fileName":"missing.tmx"}],"patterns":[{"regexp":"(\\d)_(\\d)"}]})-");
    directory.write("0_0", make_xml_map("<objectgroup><object template='orc.tx'/></objectgroup>"));
    directory.write("orc.tx", R"(<template><object><properties><property name="all" type="list">
        <item type="class" propertytype="Stats"><properties><property name="mood" value="wild"/>
        <property name="luck"/></properties></item><item propertytype="Lost"/></property></properties></object></template>)");
    directory.write("cut.json", R"({"tileheight":)");
    directory.write("foreign.json", "{");
    directory.write(".hidden/broken.tmx", "");
    std::vector<std::string> lines;
    std::ranges::transform(check_files(std::array{directory.path()}).findings, std::back_inserter(lines),
                           &Diagnostic::text);
    EXPECT_THAT(lines, ElementsAre(HasSubstr("cannot find the file"), HasSubstr("cut.json:1: error"),
                                   HasSubstr("has a member \"luck\" that its class lacks"),
                                   HasSubstr("the property \"all[0].mood\""),
                                   HasSubstr("\"Lost\", which the project does not define")));
}

TEST(Depfile, EscapesOrRejectsSpecialCharacters) {
    EXPECT_EQ(get_value(depfile_text("a b", std::array<std::string, 2>{"$(x)#", "c"})),
              "a\\ b: \\\n  $$(x)\\# \\\n  c\n");
    EXPECT_FALSE(depfile_text("a", std::array<std::string, 1>{"b\n\trm"}));
    EXPECT_FALSE(depfile_text("a", std::array<std::string, 1>{"b;rm"}));
}

TEST(Check, ReportsZeroTileSizeAndJsonComments) {
    const TemporaryDirectory directory;
    directory.write("flat.tmx", "<map width='2' height='2' tilewidth='0' tileheight='8'/>");
    directory.write("noted.world", "// Mine\n{}");
    const CheckReport report = check_files(std::array{directory / "flat.tmx", directory / "noted.world"});
    ASSERT_EQ(report.findings.size(), 2U);
    EXPECT_THAT(report.findings[0].message, HasSubstr("tilewidth"));
    EXPECT_THAT(report.findings[1].message, HasSubstr("comments"));
}

} // namespace
} // namespace tz::test
