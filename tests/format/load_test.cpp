#include "fixture.hpp"

#include <locale>

namespace tz::test {
namespace {

using Loading = InMemoryFiles;

TEST_F(Loading, ATemplateResolvesItsGidAgainstItsOwnTileset) {
    files->add("parts/crate.tx", R"(<template><tileset firstgid="1" source="../tiles.tsx"/>
        <object name="crate" gid="2147483652" width="8" height="9" rotation="45"/></template>)");
    const Map map = load(make_xml_map(R"(<tileset firstgid="170" source="tiles.tsx"/><objectgroup>
        <object template="parts/crate.tx" x="1" width="50"/>
        <object template="parts/crate.tx" gid="3221225643" name="other" rotation="0"/></objectgroup>)"));
    EXPECT_EQ(get_object(map).tile, (TileRef{map.tilesets()[0], 3}));
    EXPECT_EQ(get_object(map).flips, Flips::Horizontal);
    EXPECT_EQ(get_object(map).size, (Vec2{8, 9}));
    EXPECT_EQ(get_object(map).overrides, Overrides{});
    EXPECT_EQ(get_object(map, 1).tile.id, 1U);
    EXPECT_EQ(get_object(map, 1).flips, Flips::Horizontal | Flips::Vertical);
    EXPECT_EQ(get_object(map, 1).overrides, (Overrides{.name = true, .rotation = true, .tile = true}));
}

TEST_F(Loading, ASharedTilesetWorksWithAnyFirstGid) {
    files->add("a", make_xml_map(tiles_entry + make_csv_layer("5,0,0,0")));
    files->add("b", make_xml_map(R"(<tileset firstgid="100" source="./x/../tiles.tsx"/>)" +
                                 make_csv_layer("104,0,0,0")));
    const Loader loader(options);
    const Map a = get_value(loader.load_map("a"));
    const Map b = get_value(loader.load_map("b"));
    EXPECT_EQ(a.tilesets()[0], b.tilesets()[0]);
    EXPECT_EQ(get_tile_id(a, {}), 4);
    EXPECT_EQ(get_tile_id(b, {}), 4);
}

TEST_F(Loading, ATileObjectIsUnsignedAndTakesItsTilesSize) {
    const Map map =
        load(make_json_map(R"({"type":"objectgroup","objects":[{"gid":2147483650,"width":40}]})"));
    EXPECT_EQ(get_object(map).tile.id, 1U);
    EXPECT_EQ(get_object(map).flips, Flips::Horizontal);
    EXPECT_EQ(get_object(map).size, (Vec2{40, 16}));
    EXPECT_EQ(map.layers[0].style, LayerStyle{});
}

TEST_F(Loading, ACollectionHasGapsAndPathsRelativeToItsOwnFile) {
    files->add("sets/tree.png", make_png_header(20, 50));
    files->add("sets/props.tsj", R"({"type":"tileset","columns":0,"tilecount":2,"tiles":[
        {"id":4,"image":"tree.png"},{"id":0,"image":"tree.png","x":2,"y":3,"width":4,"height":5}]})");
    const Map map = load(
        make_xml_map(R"(<tileset firstgid="1" source="..\sets\props.tsj"/>)" + make_csv_layer("5,1,0,0")),
        "maps/map");
    const Tileset& props = *map.tilesets()[0];
    EXPECT_EQ(get_tile_id(map, {}), 4);
    EXPECT_FALSE(props.contains(1));
    EXPECT_EQ(props.tile_size, (Size{20, 50}));
    EXPECT_EQ(props.get_image(0).area, (IntRect{2, 3, 4, 5}));
    EXPECT_THAT(dependencies(map), ElementsAre("sets/props.tsj", "sets/tree.png"));
}

TEST_F(Loading, AnAtlasUsesTheActualImageSize) {
    files->add("big.png", make_png_header(432, 396));
    const Map map = load(make_xml_map(
        R"(<tileset firstgid="1" tilewidth="32" tileheight="32" margin="2" spacing="4" columns="3">
        <image source="big.png" width="100" height="100" trans="ff00fe"/></tileset>)"));
    EXPECT_EQ(map.tilesets()[0]->atlas_size(), (Size{12, 11}));
    EXPECT_EQ(map.tilesets()[0]->get_image(13).area, (IntRect{38, 38, 32, 32}));
    EXPECT_EQ(map.tilesets()[0]->image.color_key, (Color{255, 0, 254}));
}

TEST_F(Loading, ImageSizesComeFromHeaders) {
    using namespace std::string_literals;
    const std::string long_comment = "\xFF\xFE\x10\x02"s + std::string(0x1000, ' ');
    for (const std::string& header : {
             "\xFF\xD8"s + long_comment + "\xFF\xC2\0\x11\x08\0\x05\x01\x02"s,
             "BM"s + std::string(12, '\0') + "\x28\0\0\0\x02\x01\0\0\xFB\xFF\xFF\xFF"s,
             "GIF89a\x02\x01\x05\0"s,
             "RIFF....WEBPVP8X........\x01\x01\0\x04\0\0"s,
             "RIFF....WEBPVP8L..../\x01\x01\x01\0"s,
             "RIFF....WEBPVP8 ..........\x02\x01\x05\0"s,
             "BM"s + std::string(12, '\0') + "\x0C\0\0\0\x02\x01\x05\0"s,
             "qoif\0\0\x01\x02\0\0\0\x05"s,
             "8BPS..........\0\0\0\x05\0\0\x01\x02"s,
             "DDS ........\x05\0\0\0\x02\x01\0\0"s,
             "....\xE0\xA5..\x02\x01\x05\0"s,
             "P6\n# note\n258 5\n255\n"s,
             "<svg viewBox='0 0 258 5'/>"s,
             "<map width='129' height='1' tilewidth='2' tileheight='5'/>"s,
         }) {
        files->add("picture", header);
        const Map map = load(make_xml_map("<imagelayer><image source='picture'/></imagelayer>"));
        EXPECT_EQ(map.layers[0].image()->image.size, (Size{258, 5})) << header.substr(0, 16);
    }
}

TEST_F(Loading, AMissingImageIsTriedWithImageExtensions) {
    files->add("sky.png.png", make_png_header(3, 4));
    const Map map = load(make_xml_map("<imagelayer><image source='tiles'/></imagelayer><imagelayer><image "
                                      "source='sky.png'/></imagelayer>"));
    EXPECT_EQ(map.layers[0].image()->image.size, (Size{64, 64}));
    EXPECT_THAT(dependencies(map), ElementsAre("sky.png.png", "tiles.png"));
    EXPECT_THAT(get_value(map_text(map, "map")), HasSubstr(R"(source="tiles")"));
}

TEST_F(Loading, ListsTheIdsThatItAssigns) {
    const Map map = load(make_xml_map("<group id='1'/><objectgroup><object id='1'/><object/></objectgroup>",
                                      "nextlayerid='2' nextobjectid='5'"));
    EXPECT_THAT(map.generated_ids.layers, ElementsAre(LayerId{2}));
    EXPECT_THAT(map.generated_ids.objects, ElementsAre(ObjectId{5}));
}

TEST_F(Loading, ColorsHaveAlphaFirst) {
    const auto background = [&](const std::string& text) {
        return load(make_xml_map("", "backgroundcolor='" + text + "'")).background;
    };
    EXPECT_EQ(background("#80102030"), (Color{0x10, 0x20, 0x30, 0x80}));
    EXPECT_EQ(background("#102030"), (Color{0x10, 0x20, 0x30, 255}));
    EXPECT_EQ(background("#1aF"), (Color{0x11, 0xaa, 0xff}));
    EXPECT_EQ(background("Teal"), (Color{0, 128, 128}));
    EXPECT_EQ(background("#12345"), std::nullopt);
}

TEST_F(Loading, NumbersIgnoreTheLocale) {
    struct DecimalComma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const std::locale original = std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
    const Map map = load(make_xml_map(R"(<objectgroup offsetx="0.25"><object x="1.5"/></objectgroup>)"));
    const std::string saved = get_value(map_text(map, "map.tmx"));
    std::locale::global(original);
    EXPECT_EQ(get_object(map).position.x, 1.5);
    EXPECT_THAT(saved, HasSubstr(R"(offsetx="0.25")"));
    EXPECT_THAT(try_load(make_xml_map(R"(<objectgroup name="A"><object id="7" x="1,5"/></objectgroup>)"))
                    .warnings()
                    .at(0)
                    .text(),
                HasSubstr(R"(object 7: x is "1,5", which is not a number (write a decimal point)"));
}

TEST_F(Loading, ClassAndTypeAreSynonyms) {
    const Map map = load(make_xml_map(
        R"(<objectgroup><object class="Door"/><object type="Door" visible="false"/></objectgroup>)"));
    EXPECT_EQ(map.objects_of_class("Door").size(), 2U);
    EXPECT_FALSE(get_object(map, 1).visible);
    EXPECT_EQ(get_object(map, 1).id, ObjectId{2});
    EXPECT_EQ(map.next_object_id, 3);
}

TEST_F(Loading, OldTerrainsAndWangSetsBecomeWangSets) {
    const Map map = load(make_xml_map(R"(<tileset firstgid="1"><tile id="3" terrain="0,1,,0"/>
        <terraintypes><terrain name="Grass"/><terrain name="Sand"/></terraintypes>
        <wangsets><wangset><wangedgecolor name="road"/><wangcornercolor name="mud"/>
        <wangtile tileid="1" wangid="0x10000001"/></wangset></wangsets></tileset>)"));
    const std::vector<WangSet>& sets = map.tilesets()[0]->wang_sets;
    ASSERT_EQ(sets.size(), 2U);
    EXPECT_EQ(sets[0].type, WangType::Corner);
    EXPECT_THAT(sets[0].tiles, ElementsAre(WangTile{3, {0, 2, 0, 1, 0, 0, 0, 1}}));
    EXPECT_THAT(sets[1].tiles, ElementsAre(WangTile{1, {1, 0, 0, 0, 0, 0, 0, 2}}));
}

TEST_F(Loading, AnImageLayerWithoutOffsetxUsesXAndY) {
    const Map map =
        load(make_xml_map("<imagelayer x='3' y='4' offsety='9'/><imagelayer x='3' offsetx='1'/>"));
    EXPECT_EQ(map.layers[0].style.offset, (Vec2{3, 4}));
    EXPECT_EQ(map.layers[1].style.offset, (Vec2{1, 0}));
}

TEST_F(Loading, OldJsonKeysPropertiesAndTilesByName) {
    const Map map =
        load(R"({"orientation":"isometric","version":1,"properties":{"hp":"3"},"propertytypes":{"hp":"int"},
        "tilesets":[{"firstgid":1,"tiles":{"10":{"type":"Lava"}},"tileproperties":{"2":{"wet":true}}}]})");
    EXPECT_EQ(*properties_of(map).get<int>("hp"), 3);
    EXPECT_EQ(map.tilesets()[0]->tiles.find(10)->class_name, "Lava");
    EXPECT_TRUE(*properties_of(TileRef{map.tilesets()[0], 2}, nullptr).get<bool>("wet"));
}

TEST_F(Loading, TheJavaScriptWrapperIsSkipped) {
    const std::string json = make_json_map(R"({"type":"tilelayer","data":[0,7,0,0]})");
    EXPECT_EQ(get_tile_id(load("define(\"map\",\n" + json + ");\n", "map.js"), {1, 0}), 6);
}

TEST_F(Loading, TheLastShapeWinsAndTemplateTextCanBeOverridden) {
    files->add("sign.tx", "<template><object><text>Usual</text></object></template>");
    const Map map = load(make_xml_map("<objectgroup><object><text>Gone</text><point/></object>"
                                      "<object template='sign.tx'><text>Own</text></object></objectgroup>"));
    EXPECT_EQ(get_object(map).shape, Shape::Point);
    EXPECT_EQ(get_object(map).text, nullptr);
    EXPECT_EQ(get_object(map, 1).text->content, "Own");
    EXPECT_EQ(get_object(map, 1).overrides, Overrides{.text = true});
}

TEST_F(Loading, ATileMergesItsPropertiesAndReadsLegacyAnimation) {
    const Map map = load(make_xml_map(R"(<tileset firstgid="1"><tile id="0">
        <properties><property name="animation-frame0" value="3"/></properties>
        <properties><property name="animation-delay0" type="int" value="20"/></properties>
        <objectgroup><properties><property name="wet" value="yes"/></properties></objectgroup></tile></tileset>)"));
    const Tile& tile = *map.tilesets()[0]->tiles.find(0);
    EXPECT_THAT(tile.animation, ElementsAre(Frame{3, std::chrono::milliseconds(200)}));
    EXPECT_EQ(*properties_of(tile, nullptr).get<std::string>("wet"), "yes");
}

TEST_F(Loading, TilesetsAndWangTilesMayComeInAnyOrder) {
    const Map map = load(make_xml_map(R"(<tileset firstgid="17"><tile id="0"/><wangsets><wangset><wangcolor/>
        <wangtile tileid="5" wangid="0x1"/><wangtile tileid="2" wangid="0x1"/><wangtile tileid="5" wangid="0x10"/>
        </wangset></wangsets></tileset>)" +
                                      tiles_entry + make_csv_layer("16,17,0,0")));
    EXPECT_EQ(get_tile_id(map, {0, 0}), 15);
    EXPECT_EQ(get_tile_id(map, {1, 0}), 0);
    EXPECT_THAT(map.tilesets()[0]->wang_sets[0].tiles, ElementsAre(WangTile{2, {1}}, WangTile{5, {0, 1}}));
}

TEST_F(Loading, EveryTruncationIsAnError) {
    for (const std::string& text : {make_xml_map(tiles_entry + make_csv_layer("1,2,3,4")),
                                    make_json_map(R"({"type":"tilelayer","data":[1,2,3,4]})")})
        for (std::size_t length = 0; length < text.size(); ++length)
            EXPECT_FALSE(try_load(text.substr(0, length))) << text.substr(0, length);
    EXPECT_FALSE(try_load(make_json_map("") + make_json_map("")));
    EXPECT_EQ(get_error_text(load_map("tiles.tsx", options)),
              "tiles.tsx: error: the file is a tileset, not a map");
}

TEST_F(Loading, AMissingTilesetIsAnErrorOrAPlaceholder) {
    const std::string text =
        make_xml_map(R"(<tileset firstgid="1" source="missing.tsx"/>)" + make_csv_layer("9,0,0,0"));
    EXPECT_THAT(error(text), HasSubstr("map:2: error: cannot load the tileset \"missing.tsx\""));
    options.missing_files = MissingFiles::UsePlaceholder;
    const Result<Map> map = try_load(text);
    EXPECT_EQ(map.warnings().size(), 1U);
    EXPECT_EQ(get_tile_id(*map, {}), 8);
    EXPECT_THAT(get_value(map_text(*map, "map.tmx", {.embed_tilesets = true})),
                HasSubstr("source=\"missing.tsx\""));
}

TEST_F(Loading, TheAutomappingTilesetIsBuiltIn) {
    const Map map =
        load(make_xml_map(R"(<tileset firstgid="1" source=":/automap-tiles.tsx"/>)"), "rules/map");
    EXPECT_EQ(map.tilesets()[0]->tile_count(), 5U);
    EXPECT_EQ(*properties_of(TileRef{map.tilesets()[0], 3}, nullptr).get<std::string>("MatchType"), "Empty");
    EXPECT_THAT(dependencies(map), IsEmpty());
}

TEST_F(Loading, AWorldListsMapsAndMatchesPatterns) {
    for (const char* name : {"w/B_1_-2.tmx", "w/a_0_3.tmx", "w/notes.txt", "w/._a_0_3.tmx"})
        files->add(name, "");
    files->add("w/all.world", R"({"maps":[{"fileName":"../m.tmx","x":-5,"width":7,"height":8}],
        "patterns":[{"regexp":"_(?<x>\\d+)_(-?\\d+)\\.","multiplierX":100,"multiplierY":10,"offsetX":1}]})");
    const World world = get_value(Loader(options).load_world("w/all.world"));
    EXPECT_THAT(world.maps,
                ElementsAre(WorldMap{"m.tmx", {-5, 0, 7, 8}}, WorldMap{"w/a_0_3.tmx", {1, 30, 100, 10}, true},
                            WorldMap{"w/B_1_-2.tmx", {101, -20, 100, 10}, true}));
    files->add("w/all.world", get_value(world_text(world, "w/all.world")));
    EXPECT_EQ(get_value(Loader(options).load_world("w/all.world")), world);
    EXPECT_THAT(get_error_text(world_text(world, "all.world")), HasSubstr("own directory"));
}

TEST_F(Loading, MalformedTextIsReportedAtItsLine) {
    const auto group_named = [](const std::string& name) {
        return make_json_map("\n{\"type\":\"group\",\"name\":" + name + ",\n\"id\":1}");
    };
    EXPECT_THAT(error(make_xml_map("\n<group name=\"H\xE4user\"/>\n")),
                HasSubstr("map:3: error: the text is not"));
    EXPECT_THAT(error(group_named("\"H\xE4user\"")), HasSubstr("map:3: error: the text is not"));
    for (const char* name : {"\"open", "\"a\tb\"", "\"a\\qb\"", "tru", "1 2"})
        EXPECT_THAT(error(group_named(name)), HasSubstr("map:3: error: the JSON is malformed")) << name;
}

TEST_F(Loading, JsonStringsOfAnyLengthAndScriptAreRead) {
    std::string name;
    for (const char* fragment : {"a", "\xC2\xA2", "#", "!", "\xDC\xA2", "]", "b", "[", "c", "d", "e", "f"}) {
        name += fragment;
        EXPECT_EQ(load(make_json_map(R"({"type":"group","name":")" + name + "\"}")).layers[0].name, name);
        EXPECT_EQ(load(make_json_map(R"({"type":"group","name":")" + name + R"(\"\\"})")).layers[0].name,
                  name + "\"\\");
    }
}

TEST_F(Loading, AFrameWithoutATileIsSkippedWithAWarning) {
    const auto map = try_load(make_xml_map(R"(<tileset firstgid="1"><tile id="0"><animation>
<frame tileid="-1" duration="5"/><frame tileid="9" duration="7"/></animation></tile></tileset>)"));
    EXPECT_EQ(map.warnings().size(), 1U);
    const std::vector<Frame> frames = get_value(map).tilesets()[0]->tiles.find(0)->animation;
    ASSERT_EQ(frames.size(), 1U);
    EXPECT_EQ(frames[0].tile, 9U);
}

} // namespace
} // namespace tz::test
