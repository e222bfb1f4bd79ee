#include "fixture.hpp"
#include "support/model_difference.hpp"

#include <rapidcheck.h>

#include <format>
#include <random>

namespace tz::test {
namespace {

using Cells = InMemoryFiles;

TEST_F(Cells, EveryEncodingGivesTheSameCells) {
    // The gids are 1, 0, 0x80000003 and 16.
    const std::string open = tiles_entry + R"(<layer width="2" height="2"><data )";
    for (const std::string& text : {
             make_xml_map(
                 open + R"(><tile gid="1"/><tile/><tile gid="2147483651"/><tile gid="16"/></data></layer>)"),
             make_xml_map(tiles_entry +
                          make_csv_layer("\r\n1,,\r\n\r\n2147483651 ,<!-- <data> --><![CDATA[16]]>,\r\n")),
             make_xml_map(open + "encoding='base64'>AQAAAAAAAA\n  ADAACAEAAAAA==</data></layer>"),
             make_xml_map(open +
                          "encoding='base64' compression='zlib'>eJxjZIAAZgaGBgEgDQAC+ACV</data></layer>"),
             make_xml_map(open +
                          "encoding='base64' "
                          "compression='zlib'>H4sIAAAAAAACA2NkgABmBoYGASANACo6oy0QAAAA</data></layer>"),
             make_xml_map(open +
                          "encoding='base64' "
                          "compression='zstd'>KLUv/QRYgQAAAQAAAAAAAAADAACAEAAAAG1X5xg=</data></layer>"),
             make_json_map(R"({"type":"tilelayer","width":2,"height":2,"data":[1,0,2147483651,16]})"),
             make_json_map(
                 R"({"type":"tilelayer","width":2,"height":2,"data":[1.0, 0, -2147483645, 1.6e1]})"),
         }) {
        const Map map = load(text);
        EXPECT_THAT((std::vector{get_tile_id(map, {0, 0}), get_tile_id(map, {1, 0}), get_tile_id(map, {0, 1}),
                                 get_tile_id(map, {1, 1})}),
                    ElementsAre(0, -1, 2, 15))
            << text;
        EXPECT_EQ(map.layers[0].tiles()->at({0, 1}).flips(), Flips::Horizontal);
    }
}

TEST_F(Cells, NumbersOfAnyLengthAndSpacingAreRead) {
    EXPECT_TRUE(rc::check([&](unsigned seed) {
        std::mt19937 random(seed);
        const Size size{static_cast<int>(1 + random() % 90), static_cast<int>(1 + random() % 40)};
        const std::uint32_t range = std::array{1U, 10U, 200U, 12'000U, 0U}[random() % 5];
        const std::string separator = std::array{",", ", ", ",\r\n        ", " ,"}[random() % 4];
        std::vector<std::uint32_t> gids(static_cast<std::size_t>(size.area()));
        std::string text;
        for (std::uint32_t& gid : gids) {
            gid = static_cast<std::uint32_t>(range == 0 || random() % 300 == 0 ? random() : random() % range);
            text += (text.empty() ? "" : separator) + (random() % 500 == 0 ? "00000000000" : "") +
                    std::to_string(gid);
        }
        const Map map = load(make_xml_map(tiles_entry + "<layer width='" + std::to_string(size.width) +
                                          "' height='" + std::to_string(size.height) +
                                          "'><data encoding='csv'>" + text + "</data></layer>"));
        for (int i = 0; i < size.area(); ++i) {
            const Point at{i % size.width, i / size.width};
            const auto tile = static_cast<int>(gids[i] & 0x0FFFFFFF);
            RC_ASSERT(get_tile_id(map, at) == tile - 1);
            RC_ASSERT(tile == 0 ||
                      static_cast<unsigned>(map.layers[0].tiles()->at(at).flips()) == gids[i] >> 28);
        }
    }));
}

TEST_F(Cells, RunsOfEqualCellsEndWhereTheTextChanges) {
    EXPECT_TRUE(rc::check([&](unsigned seed) {
        // Some of these gids are a prefix or a suffix of another.
        constexpr std::array choices{0, 1, 10, 11, 101, 111, 1111, 11111};
        std::mt19937 random(seed);
        const Size size{static_cast<int>(1 + random() % 200), static_cast<int>(1 + random() % 40)};
        const bool has_elements = random() % 2 == 0;
        const std::string space = std::array{"", " ", "\r\n\t"}[random() % 3];
        std::vector<int> gids;
        std::string text;
        for (int gid = 0; std::cmp_less(gids.size(), size.area()); gids.push_back(gid)) {
            gid = random() % 40 == 0 ? choices[random() % choices.size()] : gid;
            text += gids.size() % size.width == 0 ? "\n" : space;
            text += !has_elements ? std::format("{},", gid)
                    : gid == 0    ? "<tile />"
                                  : std::format("<tile gid=\"{}\"/>", gid);
        }
        const Map map = load(
            make_xml_map(std::format("{}<layer width='{}' height='{}'><data{}>{}</data></layer>", tiles_entry,
                                     size.width, size.height, has_elements ? "" : " encoding='csv'", text)));
        for (int i = 0; i < size.area(); ++i)
            RC_ASSERT(get_tile_id(map, {i % size.width, i / size.width}) == gids[i] - 1);
    }));
}

TEST_F(Cells, ManyTileElementsFollowTheRulesOfAFew) {
    std::string elements;
    for (int gid = 1; gid <= 8; ++gid)
        elements += std::format("<tile gid=\"{}\"/>\n", gid);
    const auto make_map = [](int width, const std::string& data) {
        return make_xml_map(
            std::format("{}<layer width='{}' height='1'><data>{}</data></layer>", tiles_entry, width, data));
    };
    EXPECT_THAT(error(make_map(5, elements)), HasSubstr("has 8 cells, expected 5"));
    const Map incomplete = load(make_map(9, elements));
    EXPECT_EQ(get_tile_id(incomplete, {7, 0}), 7);
    EXPECT_EQ(get_tile_id(incomplete, {8, 0}), -1);
    EXPECT_EQ(get_tile_id(load(make_map(9, elements + "<!-- last --><tile gid='3'></tile>")), {8, 0}), 2);
    EXPECT_THAT(error(make_map(9, elements + "<tile gid=\"3\">")),
                HasSubstr("map:10: error: the XML is malformed"));

    const Map unknown = load(make_xml_map("<extension><data>" + elements + "</data></extension>"));
    EXPECT_THAT(get_value(map_text(unknown, "map")), HasSubstr("<tile gid=\"8\"/>"));
}

TEST_F(Cells, InvalidDataReportsLayerAndLine) {
    EXPECT_EQ(error(make_xml_map(tiles_entry + '\n' + make_csv_layer("1,2,3"))),
              "map:3: error: layer \"Ground\": tile data has 3 cells, expected 4 (width 2, height 2)");
    EXPECT_THAT(error(make_xml_map(tiles_entry + make_csv_layer("1,2,3,4,5"))),
                HasSubstr("has 5 cells, expected 4"));
    EXPECT_THAT(error(make_xml_map(tiles_entry + make_csv_layer("1,x,3,4"))), HasSubstr("contains \"x\""));
    EXPECT_THAT(error(make_xml_map(tiles_entry + make_csv_layer("1,2\n3,4"))), HasSubstr("a comma"));
    EXPECT_THAT(error(make_xml_map(make_csv_layer("1,2,3,4"))), HasSubstr("belongs to no tileset"));
    EXPECT_THAT(error(make_json_map(R"({"type":"tilelayer","width":2,"height":2,"data":[1,,3,4]})")),
                HasSubstr("map:2"));
    EXPECT_THAT(
        error(make_xml_map("<layer><data encoding='base64' compression='zlib'>AAAAAAAA</data></layer>")),
        HasSubstr("not a valid zlib"));
}

TEST_F(Cells, AZstdStreamOf64KibOrMoreIsAccepted) {
    // The stream's size times the maximum compression ratio, 65536, does not fit 32 bits.
    Map map({{256, 256}, {16, 16}});
    const auto tileset = get_value(Loader(options).load_tileset("tiles.tsx"));
    TileLayer& tiles = *map.add_layer({}).tiles();
    std::mt19937 random(1);
    for (int i = 0; i < 256 * 256; ++i)
        tiles.set({i % 256, i / 256},
                  map.cell({tileset, static_cast<TileId>(random() % 16)}, static_cast<Flips>(random() % 16)));
    const std::string text = get_value(map_text(map, "map", {.encoding = Encoding::Zstd}));
    ASSERT_GT(text.size(), 65536U * 4 / 3);
    EXPECT_EQ(find_difference(map, load(text)), "");
}

TEST_F(Cells, LinesAreCountedAcrossCellData) {
    const std::string rows = "1,2," + std::string(100, '\n') + "3,4";
    EXPECT_THAT(error(make_xml_map(tiles_entry + make_csv_layer(rows) + "\n<group x='1e99'/>")),
                HasSubstr("map:103:"));
    EXPECT_THAT(error(make_json_map(R"({"type":"tilelayer","width":2,"height":2,"data":[)" + rows +
                                    "]},\n{\"type\":\"x\"}")),
                HasSubstr("map:103:"));
}

TEST_F(Cells, TextResemblingTileDataStaysText) {
    const std::string text = "<data>" + std::string(80, '1') + "</data>";
    const Map xml =
        load(make_xml_map("<properties><property name='p'><![CDATA[" + text + "]]></property></properties>"));
    EXPECT_EQ(*properties_of(xml).get<std::string>("p"), text);
    const Map json =
        load(make_json_map("", R"("properties":[{"name":"p","type":"class","value":{"data":[1,2]}}],)"));
    EXPECT_THAT(*properties_of(json).get<std::vector<int>>("p.data"), ElementsAre(1, 2));
}

TEST_F(Cells, HexagonalChunksKeepNegativePositionsAndRotate120) {
    const Map map = load(make_xml_map(
        tiles_entry +
            R"(<layer><data encoding="csv"><chunk x="-16" y="-1" width="2" height="1">0,268435458</chunk></data></layer>)",
        R"(orientation="hexagonal" infinite="1")"));
    EXPECT_EQ(get_tile_id(map, {-15, -1}), 1);
    EXPECT_EQ(map.layers[0].tiles()->at({-15, -1}).flips(), Flips::Rotate120);
}

TEST_F(Cells, JsonChunksNeedNeitherEncodingNorData) {
    const Map map =
        load(make_json_map(R"({"type":"tilelayer","chunks":[{"x":-2,"y":0,"width":2,"height":1,"data":[1,2]},
        {"x":-1,"y":0,"width":2,"height":1,"data":[0,4]}]})",
                           R"("infinite":true,)"));
    EXPECT_THAT((std::vector{get_tile_id(map, {-2, 0}), get_tile_id(map, {-1, 0}), get_tile_id(map, {0, 0})}),
                ElementsAre(0, -1, 3));
}

TEST_F(Cells, ATileBeyondItsTilesetIsKeptWithAWarning) {
    const Result<Map> map = try_load(make_xml_map(tiles_entry + make_csv_layer("99,98,0,0")));
    EXPECT_EQ(get_tile_id(*map, {0, 0}), 98);
    ASSERT_EQ(map.warnings().size(), 1U);
    EXPECT_THAT(map.warnings()[0].text(), HasSubstr("tile 98 is beyond the tileset \"tiles\""));
}

} // namespace
} // namespace tz::test
