/// The diagnostics for invalid and unusual files.

#include "fixture.hpp"

namespace tz::test {
namespace {

struct Case {
    std::string text;
    std::string message;
};

std::string wrap_in_tileset(const std::string& body) {
    return make_xml_map("<tileset firstgid='1'>" + body + "</tileset>");
}

std::string wrap_in_wang_set(const std::string& body) {
    return wrap_in_tileset("<wangsets><wangset>" + body + "</wangset></wangsets>");
}

std::string make_data_map(const std::string& data) {
    return make_xml_map(tiles_entry + "<layer><data" + data + "</data></layer>");
}

std::string make_json_property_map(const std::string& property) {
    return make_json_map("", R"("properties":[)" + property + "],");
}

using Diagnostics = InMemoryFiles;

TEST_F(Diagnostics, ErrorsNameTheFieldAndValue) {
    for (const auto& [text, message] : std::vector<Case>{
             {make_xml_map("") + "<map/>", "a second root element"},
             {make_xml_map("", "orientation='round'"),
              "orientation is \"round\", which is not one of orthogonal, isometric"},

             {make_xml_map("<tileset firstgid='0'/><tileset firstgid='1'/>"),
              "firstgid is 0, expected 1 to 268435455"},
             {wrap_in_tileset("<image source='tiles.png'/>"), "tilewidth and tileheight are 0x0"},
             {wrap_in_tileset("<image><data>AAAA</data></image>"), "the embedded image is corrupt"},
             {make_data_map(" encoding='hex'>00"), "\"hex\", which is not one of csv, base64"},
             {make_data_map(" encoding='base64' compression='lzma'>AAAA"), "not one of gzip, zlib, zstd"},
             {make_data_map(">1,2,3,4"), "has no encoding"},
             {make_data_map(" encoding='csv'>1"), "has 1 cells, expected 4"},
             {make_data_map(" encoding='base64'>AQAAAA=="), "has 1 cells, expected 4"},
             {make_data_map("><tile/><tile/><tile/><tile/><tile/>"), "has 5 cells, expected 4"},

             {make_json_map(R"({"type":"tilelayer","data":{"a":1}})"), "data must be an array or a string"},

             {R"({"type":"map","tilesets":[{"firstgid":1,"tiles":{"x":{}}}]})", "\"x\" is not a tile id"},
             {wrap_in_wang_set("<wangtile wangid='0,0,0'/>"), "expected 8 color indices"},
             {wrap_in_wang_set("<wangtile wangid='0,0,0,0,0,0,0,x'/>"), "expected 8 color indices"},
             {wrap_in_wang_set("<wangtile wangid='grass'/>"), "expected 8 color indices"},
             {wrap_in_wang_set("<wangcolor/><wangtile wangid='0,0,0,0,0,0,0,2'/>"),
              "color index 2, but the set has 1 colors"},
             {wrap_in_wang_set(repeat_text("<wangcolor/>", 255)), "more than 254 colors"},
         })
        EXPECT_THAT(error(text), HasSubstr(message)) << text;
}

TEST_F(Diagnostics, RecoverableProblemsGiveOneWarning) {
    files->add("notes.png", "words");
    for (const auto& [text, message] : std::vector<Case>{
             {make_xml_map("", "renderorder='spiral'"), "\"spiral\", which is not one of right-down"},
             {make_xml_map("", "infinite='maybe'"), "not one of 0, 1, false and true"},
             {make_data_map("><tile gid='grass'/>"), "gid is \"grass\", which is not a gid"},
             {make_json_map(R"({"type":"group","name":["a"]})"),
              "name is ignored: it must be a single value"},
             {make_json_map("7"), "layers must be an array of objects"},
             {make_json_property_map("null"), "properties must be an array of objects"},
             {make_json_property_map(R"({"name":"p","type":"class","value":3})"),
              "value is of type int, expected class"},
             {make_json_property_map(R"({"name":"p","type":"list","value":"a"})"),
              "value is of type string, expected list"},
             {make_json_property_map(R"({"name":"p","type":"int","value":[1]})"),
              "value is of type list, expected int"},
             {make_json_property_map(R"({"name":"p","type":"int","value":null})"), "value is null"},
             {make_json_property_map(R"({"name":"p","type":"int","value":1e30})"), "does not fit 32 bits"},
             {make_xml_map("<properties><property name='p' type='float' value='null'/></properties>"),
              "value is \"null\", which is not a number"},
             {make_xml_map("<group id='1.4'/>"), "rounded to an integer"},
             {make_xml_map("<imagelayer><image source='notes.png'/></imagelayer>"),
              "corrupt, or in an unknown format"},
             {make_xml_map("<imagelayer><image source='https://example.org/a.png'/></imagelayer>"),
              "URLs are not fetched"},
             {wrap_in_tileset("<tile><objectgroup><object gid='1'/></objectgroup></tile>"),
              "cannot be a tile"},
             {wrap_in_tileset("<terraintypes><terrain/></terraintypes><tile terrain='0,0'/>"),
              "not 4 integers"},
             {make_json_property_map(R"({"name":"p","type":"int","value":4294967297})"), "wraps around"},
             {R"({"type":"map","layers":[{"type":"tilelayer","width":2,"height":1,"data":[7,8]}]})",
              "gid 7 belongs to no tileset"},
         }) {
        const Result<Map> map = try_load(text);
        EXPECT_TRUE(map) << text;
        EXPECT_THAT(map.warnings(), ElementsAre(::testing::Field(&Diagnostic::message, HasSubstr(message))))
            << text;
    }
}

TEST_F(Diagnostics, EachCauseHasItsCode) {
    files->add("loop.tx", "<template><tileset firstgid='1' source='loop.tx'/><object/></template>");
    for (const auto& [text, code] : std::vector<std::pair<std::string, ErrorCode>>{
             {"<map", ErrorCode::SyntaxError},
             {"<tileset/>", ErrorCode::WrongFileKind},
             {make_xml_map("", "orientation='round'"), ErrorCode::InvalidValue},
             {make_xml_map("<tileset firstgid='1' source='absent.tsx'/>"), ErrorCode::ReadFailed},
             {make_xml_map(make_csv_layer("1,2,3,4")), ErrorCode::NotFound},
             {make_data_map(" encoding='base64' compression='zlib'>AAAAAAAA"), ErrorCode::CorruptData},
             {make_xml_map("<objectgroup><object template='loop.tx'/></objectgroup>"),
              ErrorCode::CircularReference},
             {"<map width='99999' height='99999'/>", ErrorCode::LimitExceeded},
         })
        EXPECT_EQ(try_load(text).error().code, code) << text;
}

TEST_F(Diagnostics, AnUnusableValueLeavesTheRestOfTheMap) {
    const Result<Map> map = try_load(
        make_xml_map("<objectgroup name='A' opacity='half'>\n<object id='7' x='nan' y='3'/>\n<object "
                     "id='8'><polygon points='0,0 inf,1 2,3'/></object></objectgroup>"));
    ASSERT_EQ(map.warnings().size(), 3U);
    EXPECT_EQ(
        map.warnings()[1].text(),
        R"(map:3: warning: layer "A", object 7: x is "nan", which is not a finite number; the default is used)");
    EXPECT_EQ(map->layers[0].style.opacity, 1);
    EXPECT_EQ(get_object(*map).position, (Vec2{0, 3}));
    EXPECT_THAT(get_object(*map, 1).points, ElementsAre(Vec2{0, 0}, Vec2{2, 3}));
}

TEST_F(Diagnostics, InvalidXmlReferencesAreErrors) {
    for (const std::string reference :
         {"&#0;", "&#xD800;", "&#xDFFF;", "&#x110000;", "&#99999999999;", "&nbsp;"}) {
        EXPECT_THAT(error(make_xml_map("<!-- &a; -->\n<group name='a" + reference + "'/>")),
                    HasSubstr("map:3: error: the reference \"" + reference));
        EXPECT_TRUE(try_load(make_xml_map("<!-- " + reference + " --><![CDATA[" + reference + "]]>")));
    }
    EXPECT_EQ(load(make_xml_map("<group name='&#xE9;&#128512;&amp;#0;'/>")).layers[0].name, "é😀&#0;");
}

TEST_F(Diagnostics, ARepeatedLayerIdIsReplacedWithAWarning) {
    const Result<Map> map =
        try_load(make_xml_map("<group id='4'>\n<group id='4' name='B'/></group><group id='6'/>"));
    ASSERT_EQ(map.warnings().size(), 1U);
    EXPECT_EQ(map.warnings()[0].text(),
              R"(map:3: warning: layer "B": id 4 is already in use, and is changed to 7)");
    EXPECT_EQ(map->find_layer("B")->id, LayerId{7});
    EXPECT_EQ(map->next_layer_id, 8);
}

TEST_F(Diagnostics, ARepeatedObjectIdIsReplacedUnlessTheOptionsKeepIt) {
    const auto memory = std::make_shared<MemoryFileSystem>();
    memory->add("map", make_xml_map("<objectgroup><object id='4'/><object id='9'/></objectgroup>"
                                    "<objectgroup><object id='4' name='B'/></objectgroup>"));
    const Result<Map> map = load_map("map", {memory});
    ASSERT_EQ(map.warnings().size(), 1U);
    EXPECT_EQ(map.warnings()[0].message, "id 4 is already in use, and is changed to 10");
    EXPECT_EQ(map->find_object("B")->id, ObjectId{10});
    const Result<Map> kept =
        load_map("map", {.files = memory, .repeated_object_ids = RepeatedObjectIds::Keep});
    EXPECT_EQ(kept->find_object("B")->id, ObjectId{4});
}

TEST_F(Diagnostics, ReplacingARepeatedIdKeepsTheCounterInTheReadableRange) {
    const std::string group = "<group id='" + std::to_string(max_coordinate - 1) + "'/>";
    EXPECT_EQ(try_load(make_xml_map(group + group))->next_layer_id, max_coordinate);
}

TEST_F(Diagnostics, LongValuesAreTruncatedAtACharacterBoundary) {
    EXPECT_THAT(error(make_xml_map("", "orientation='a" + repeat_text("é", 200) + "'")),
                HasSubstr("\"a" + repeat_text("é", 149) + "...\""));
}

TEST_F(Diagnostics, ASharedTilesetsWarningIsReportedOnce) {
    files->add("tiles.png", "");
    files->add("t.tx", "<template>" + tiles_entry + "<object gid='1'/></template>");
    const Result<Map> map =
        try_load(make_xml_map(tiles_entry + "<objectgroup><object template='t.tx'/></objectgroup>"));
    ASSERT_EQ(map.warnings().size(), 1U);
    EXPECT_EQ(map.warnings()[0].file, "tiles.tsx");
    files->add("t.tx", "<template/>");
    EXPECT_THAT(get_error_text(Loader(options).load_template("t.tx")), HasSubstr("has no object"));
}

TEST_F(Diagnostics, WorldsReportInvalidMapsAndPatterns) {
    files->add("9999999_1.tmx", "");
    const auto load_diagnostic = [&](const std::string& text) {
        files->add("w.world", text);
        const Result<World> world = Loader(options).load_world("w.world");
        return world ? world.warnings().at(0).text() : world.error().text();
    };
    EXPECT_THAT(load_diagnostic(R"({"maps":[{"x":1}]})"),
                HasSubstr("error: a map of the world has no fileName"));
    for (const auto& [pattern, message] : std::vector<Case>{
             {R"-("(\\d+)_(\\d+)","multiplierX":1000)-",
              "error: the pattern puts \"9999999_1.tmx\" at (9999999000, 1), beyond the limit"},
             {R"-("(\\d+)_(\\d+)","multiplierX":0)-", "warning: the pattern is ignored"},
             {R"-("(\\d+)")-", "has 1 capture groups, expected 2"},
             {R"-("(")-", "is not a supported regular expression"},
         })
        EXPECT_THAT(load_diagnostic(R"({"patterns":[{"regexp":)" + pattern + "}]}"), HasSubstr(message));
}

TEST_F(Diagnostics, UnrepresentableDataIsNotSaved) {
    const auto tiles = get_value(Loader(options).load_tileset("tiles.tsx"));
    Tileset tileset = *tiles;
    tileset.tiles.declare(0).collision =
        std::make_shared<Layer>(Layer{.content = ObjectLayer({{.tile = {tiles, 0}}})});
    EXPECT_THAT(get_error_text(tileset_text(tileset, "a.tsx")),
                HasSubstr("a collision shape cannot be a tile"));
    EXPECT_THAT(get_error_text(tileset_text({.name = "caf\xE9"}, "a.tsj")), HasSubstr("not valid UTF-8"));
    EXPECT_THAT(get_error_text(tileset_text({.placeholder = true}, "a.tsx")), HasSubstr("placeholder"));
    EXPECT_THAT(get_error_text(template_text({.placeholder = true}, "a.tx")), HasSubstr("placeholder"));
    Map map;
    map.cell({tiles, Cell::max_index - 1});
    map.add_tileset(std::make_shared<Tileset>());
    EXPECT_THAT(get_error_text(map_text(map, "a.tmx")), HasSubstr("gids, but a file can have at most"));
}

} // namespace
} // namespace tz::test
