/// The Lua and CSV exports. The expected text follows Tiled's layout.
#include "fixture.hpp"
#include "support/temporary_directory.hpp"

namespace tz::test {
namespace {

using ::testing::AllOf;

using Export = InMemoryFiles;

TEST_F(Export, LuaMapHasTiledsLayout) {
    const Map map = load(make_xml_map(
        R"(<properties><property name="a&quot;" value="x\&#10;"/><property name="o" type="object" value="1"/></properties>)" +
            tiles_entry + make_csv_layer("1,0,2147483650,4"),
        "backgroundcolor='#80010203'"));
    EXPECT_EQ(get_value(map_text(map, "out/map.lua")), R"(return {
  version = "1.10",
  luaversion = "5.1",
  tiledversion = "1.12.2",
  class = "",
  orientation = "orthogonal",
  renderorder = "right-down",
  width = 2,
  height = 2,
  tilewidth = 16,
  tileheight = 16,
  nextlayerid = 2,
  nextobjectid = 1,
  backgroundcolor = { 1, 2, 3, 128 },
  properties = {
    ["a\""] = "x\\\n",
    ["o"] = { id = 1 }
  },
  tilesets = {
    {
      name = "tiles",
      firstgid = 1,
      filename = "../tiles.tsx"
    }
  },
  layers = {
    {
      type = "tilelayer",
      x = 0,
      y = 0,
      width = 2,
      height = 2,
      id = 1,
      name = "Ground",
      class = "",
      visible = true,
      opacity = 1,
      offsetx = 0,
      offsety = 0,
      parallaxx = 1,
      parallaxy = 1,
      properties = {},
      encoding = "lua",
      data = {
        1, 0,
        2147483650, 4
      }
    }
  }
}
)");
}

TEST_F(Export, LuaResolvesTemplatesAndWritesShapesAndChunks) {
    files->add("a.tx", "<template>" + tiles_entry +
                           "<object name='n' gid='3'><properties><property name='p' type='float' "
                           "value='0.12345678'/></properties></object></template>");
    const Map map = load(make_xml_map(
        tiles_entry +
            R"(<layer><data encoding="csv"><chunk x="-1" y="0" width="1" height="1">2</chunk></data></layer>
        <objectgroup><object template="a.tx"/><object><polygon points="0,0 1.5,2"/></object><object><text color="#ff0000" bold="1">Hi</text></object></objectgroup>)",
        "infinite='1'"));
    EXPECT_THAT(get_value(map_text(map, "map", {.syntax = Syntax::Lua, .minimize = true})),
                AllOf(HasSubstr("chunks={{x=-16,y=0,width=16,height=16,data={0,"), HasSubstr(R"(name="n")"),
                      HasSubstr(R"(gid=3,visible=true,properties={["p"]=0.12345678})"),
                      HasSubstr("polygon={{x=0,y=0},{x=1.5,y=2}}"),
                      HasSubstr(R"(text="Hi",color={255,0,0},bold=true)")));
}

TEST_F(Export, LuaTilesetListsTilesAndTerrains) {
    files->add(
        "a.tsx",
        R"(<tileset name="a" tilewidth="16" tileheight="16"><image source="tiles.png"/><tile id="2" type="T"><animation><frame tileid="1" duration="9"/></animation></tile>
        <wangsets><wangset name="w" type="edge"><wangcolor color="#010203"/><wangtile tileid="2" wangid="1,0,0,0,0,0,0,0"/></wangset></wangsets></tileset>)");
    EXPECT_THAT(
        get_value(tileset_text(**Loader(options).load_tileset("a.tsx"), "a.lua", {.minimize = true})),
        AllOf(HasSubstr(R"(columns=4,image="tiles.png",imagewidth=64)"),
              HasSubstr("wangtiles={{wangid={1,0,0,0,0,0,0,0},tileid=2}}"),
              HasSubstr(R"(tilecount=16,tiles={{id=2,type="T",animation={{tileid=1,duration=9}}}})")));
    EXPECT_EQ(template_text({}, "a.lua").error().code, ErrorCode::Unsupported);
}

TEST_F(Export, CsvWritesIdsNamesAndFlips) {
    const Map map =
        load(make_xml_map(R"(<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/>
        <tile id="0"><properties><property name="name" value="water"/></properties></tile></tileset>)" +
                          make_csv_layer("1,0,2147483650,4")));
    EXPECT_EQ(get_value(map_text(map, "map.csv")), "water,-1\n-2147483647,3\n");
}

TEST_F(Export, CsvWritesOneFileForEachLayer) {
    Map map = load(make_xml_map(tiles_entry + make_csv_layer("1,1,1,1") + "<group name='../A'>" +
                                make_csv_layer("2,2,2,2") + "</group>"));
    const TemporaryDirectory directory;
    ASSERT_TRUE(save_map(map, directory / "map.csv"));
    EXPECT_EQ(directory.read("map_Ground.csv"), "0,0\n0,0\n");
    EXPECT_EQ(directory.read("map_.._A_Ground.csv"), "1,1\n1,1\n");
    map.add_layer({"Ground"});
    EXPECT_THAT(get_error_text(csv_texts(map, "map.csv")),
                HasSubstr("two layers would be written to \"map_Ground.csv\""));
}

} // namespace
} // namespace tz::test
