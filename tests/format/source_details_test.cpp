/// What a file contains besides the model survives a load and a save in the same syntax.
#include "fixture.hpp"
#include "support/model_difference.hpp"

#include <rapidcheck.h>

namespace tz::test {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::Not;

using Preserving = InMemoryFiles;

const std::string annotated_xml = R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- License -->
<map version="1.11" tiledversion="1.12.0" orientation="orthogonal" renderorder="right-down" width="2" height="2" tilewidth="16" tileheight="16" infinite="0" nextlayerid="4" nextobjectid="3" author="A &amp; B">
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="16" columns="4">
  <image source="tiles.png" width="64" height="64" dpi="72"/>
  <tile id="3" sound="step"/>
 </tileset>
 <lighting mode="night">
  <!-- Inner -->
  <lamp>warm</lamp>
 </lighting>
 <!-- About the ground -->
 <layer id="1" name="Ground" width="2" height="2" depth="5">
  <data encoding="base64" compression="zlib">
   eJxjZIAAZgaGBgEgDQAC+ACV
  </data>
 </layer>
 <objectgroup id="2" name="Things">
  <object id="1" x="1e+06" y="-0" team="red">
   <properties>
    <property name="big" type="float" value="1e+06" unit="m"/>
    <property name="small" type="float" value="0.0001"/>
   </properties>
  </object>
  <!-- Second -->
  <object id="2" x="1.23457e+06" y="1e-05">
   <text>Hello<!-- Translate --></text>
  </object>
 </objectgroup>
 <objectgroup id="3" name="Other"/>
 <!-- Last -->
</map>
<!-- End -->
)";

TEST_F(Preserving, AnUneditedFileIsReproducedWithEitherLineEnding) {
    EXPECT_EQ(get_value(map_text(load(annotated_xml), "map")), annotated_xml);
    std::string with_crlf;
    for (const char c : annotated_xml)
        with_crlf += c == '\n' ? "\r\n" : std::string(1, c);
    EXPECT_EQ(get_value(map_text(load(with_crlf), "map")), with_crlf);
}

TEST_F(Preserving, UnknownFieldsFollowTheirOwnerThroughEdits) {
    Map map = load(annotated_xml);
    map.layers[2].objects()->add(map.layers[1].objects()->remove(std::size_t{0}));
    map.layers[0].name = "Floor";
    std::ranges::reverse(map.layers);
    EXPECT_THAT(
        get_value(map_text(map, "map")),
        AllOf(ContainsRegex("name=\"Other\">\n *<object id=\"1\"[^>]* team=\"red\""),
              ContainsRegex("About the ground -->\n <layer id=\"1\" name=\"Floor\"[^>]* depth=\"5\"")));
    map.remove_layer(*map.find_layer("Floor"));
    EXPECT_THAT(get_value(map_text(map, "map")), AllOf(Not(HasSubstr("depth")), HasSubstr("<lighting")));
}

TEST_F(Preserving, OwnersWithoutIdsKeepTheirFields) {
    const Map map =
        load(make_xml_map("<group a='1'><objectgroup b='2'><object/><object c='3'/></objectgroup></group>"));
    EXPECT_THAT(get_value(map_text(map, "map")),
                AllOf(HasSubstr(R"(<group id="1" a="1")"), HasSubstr(R"(<objectgroup id="2" b="2")"),
                      HasSubstr(R"(<object id="2" x="0" y="0" c="3")")));
}

TEST_F(Preserving, JsonKeepsUnknownMembersAtEveryLevel) {
    const Map map =
        load(make_json_map(R"({"type":"group","a":null,"layers":[{"type":"objectgroup","objects":[{"id":4},
        {"id":5,"b":{"data":[1,2],"t":"é"},"properties":[{"name":"p","type":"class","c":true,"value":{"text":{"k":1}}}]}]}]})",
                           R"("d":[1.50,"x"],)"));
    const std::string text = get_value(map_text(map, "map.tmj", {.minimize = true}));
    EXPECT_THAT(text, AllOf(HasSubstr(R"({"a":null,"id":1)"),
                            HasSubstr(R"({"b":{"data":[1,2],"t":"\u00e9"},"height":0,"id":5)"),
                            HasSubstr(R"({"c":true,"name":"p")"), HasSubstr(R"("d":[1.50,"x"])")));
    EXPECT_EQ(find_difference(map, load(text)), "");
}

TEST_F(Preserving, TilesetsTemplatesAndWorldsKeepThemToo) {
    files->add("a.tsx", "<!--A--><tileset x1='1'><terraintypes><!--B--><terrain/></terraintypes></tileset>");
    files->add("a.tx", "<template><!--C--><object x2='2'/></template>");
    files->add("a.world", R"({"x3":3,"maps":[{"fileName":"a"},{"fileName":"b","x4":4}]})");
    const Loader loader(options);
    EXPECT_THAT(get_value(tileset_text(**loader.load_tileset("a.tsx"), "a.tsx")),
                AllOf(HasSubstr("<!--A-->"), HasSubstr("<!--B-->"), HasSubstr("x1=\"1\""),
                      Not(HasSubstr("terraintypes"))));
    EXPECT_THAT(get_value(template_text(**loader.load_template("a.tx"), "a.tx")),
                HasSubstr("<!--C-->\n <object x2=\"2\"/>"));
    EXPECT_THAT(get_value(world_text(*loader.load_world("a.world"), "c/a.world")),
                AllOf(HasSubstr("\"x3\": 3"), ContainsRegex("\"../b\"[^}]*\"x4\": 4")));
}

TEST_F(Preserving, AKnownFieldIsNeverRestoredOverAnEdit) {
    Map map = load(
        make_xml_map("<objectgroup extra='1'><object class='A' type='B'><ellipse/></object></objectgroup>"));
    map.edit_object(ObjectId{1}, [](Object& object) { object = {.id = object.id}; });
    EXPECT_THAT(get_value(map_text(map, "map")), HasSubstr(R"(<object id="1" x="0" y="0"/>)"));
}

TEST_F(Preserving, TheyAreOmittedInTheOtherSyntaxOrOnceDiscarded) {
    Map map = load(annotated_xml);
    EXPECT_THAT(get_value(map_text(map, "map.tmj")), Not(HasSubstr("author")));
    map.source_details = {};
    EXPECT_THAT(get_value(map_text(map, "map")), AllOf(Not(HasSubstr("author")), Not(HasSubstr("<!--"))));
}

TEST_F(Preserving, CompressedDataIsReusedOnlyWhileItIsCurrent) {
    // A stored deflate block, which a compressor at the default level would not produce for zeros.
    const std::string payload = "eAEBEADv/wAAAAAAAAAAAAAAAAAAAAAAEAAB";
    Map map = load(make_xml_map(tiles_entry + "<layer><data encoding='base64' compression='zlib'>" + payload +
                                "</data></layer>"));
    EXPECT_THAT(get_value(map_text(map, "map")), HasSubstr(payload));
    EXPECT_THAT(get_value(map_text(map, "map", {.encoding = Encoding::Gzip})), Not(HasSubstr(payload)));
    map.layers[0].tiles()->set({1, 1}, map.cell({map.tilesets()[0], 5}));
    EXPECT_EQ(get_tile_id(load(get_value(map_text(map, "map"))), {1, 1}), 5);
}

TEST_F(Preserving, JsonKeepsItsDeclaredBoundsWhileTheyContainEveryTile) {
    Map map = load(make_json_map(
        R"({"type":"tilelayer","startx":0,"starty":0,"width":30,"height":20,"chunks":[{"x":20,"y":0,"width":1,"height":1,"data":[1]}]})",
        R"("infinite":true,"properties":[{"name":"p","type":"class","value":{}}],)"));
    EXPECT_THAT(get_value(map_text(map, "map.tmj")), AllOf(HasSubstr(R"("width":30)"), HasSubstr("{\n\n")));
    map.layers[0].tiles()->set({40, 0}, map.layers[0].tiles()->at({20, 0}));
    EXPECT_THAT(get_value(map_text(map, "map.tmj")),
                AllOf(HasSubstr(R"("startx":16)"), HasSubstr(R"("width":32)")));
}

TEST_F(Preserving, TheVersionIsKeptUnlessTheFileIsUpgraded) {
    const auto save_with = [&](const std::string& versions) {
        return get_value(
            map_text(load(make_xml_map("<objectgroup><object class='A'/></objectgroup>", versions)), "map"));
    };
    EXPECT_THAT(save_with("version='1.9' tiledversion='1.12.1'"),
                AllOf(HasSubstr(R"(version="1.9" tiledversion="1.12.1")"), HasSubstr("class=\"A\"")));
    EXPECT_THAT(save_with("version='1.4' tiledversion='1.4.3'"),
                AllOf(HasSubstr(R"(version="1.10")"), HasSubstr("type=\"A\"")));
}

TEST_F(Preserving, ACommentBeforeAnyTagSurvivesAndChangesNothing) {
    const Map expected = load(annotated_xml);
    EXPECT_TRUE(rc::check([&] {
        std::string text = annotated_xml;
        const std::size_t offset = text.find('<', *rc::gen::inRange<std::size_t>(1, text.rfind('<')));
        const std::string saved = get_value(map_text(load(text.insert(offset, "<!--marker-->")), "map"));
        RC_ASSERT(saved.contains("<!--marker-->"));
        RC_ASSERT(find_difference(expected, load(saved)) == "");
        RC_ASSERT(get_value(map_text(load(saved), "map")) == saved);
    }));
}

} // namespace
} // namespace tz::test
