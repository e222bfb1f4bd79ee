#include "fixture.hpp"
#include "support/temporary_directory.hpp"

#include <terrazzo/grid/bounds.hpp>

#include <sys/stat.h>

namespace tz::test {
namespace {

using Limit = InMemoryFiles;

TEST_F(Limit, HugeDeclarationsNameTheLimit) {
    EXPECT_THAT(
        error(make_xml_map("<layer width='99999' height='99999'><data encoding='csv'>1</data></layer>")),
        HasSubstr("\"cells\""));
    EXPECT_THAT(error(make_xml_map("<layer width='200000000' height='1'><data><tile/></data></layer>")),
                HasSubstr("\"cells\""));
    EXPECT_THAT(
        error(make_xml_map("<layer><data><chunk x='2000000000' width='1' height='1'/></data></layer>")),
        HasSubstr("limit"));
    EXPECT_THAT(error(make_xml_map("<tileset firstgid='1'><tile id='2000000000'/></tileset>")),
                HasSubstr("limit"));
    files->add("tiles.png", make_png_header(0xFFFFFFFF, 70'000));
    EXPECT_THAT(error(make_xml_map(tiles_entry)), HasSubstr("\"image_pixels\""));
}

TEST_F(Limit, AStreamCannotGrowPastItsLayer) {
    const Map big = load(make_xml_map("<layer width='500' height='500'/>"));
    for (const Encoding encoding : {Encoding::Zlib, Encoding::Zstd}) {
        std::string text = get_value(map_text(big, "map", {.encoding = encoding}));
        EXPECT_THAT(error(text.replace(text.find("\"500\""), 5, "\"1\"")),
                    HasSubstr("more than 500 cells, expected 500"));
    }
}

TEST_F(Limit, NestingIsBounded) {
    EXPECT_THAT(error(make_xml_map(repeat_text("<group>", 150) + repeat_text("</group>", 150))),
                HasSubstr("\"nesting\""));
    EXPECT_THAT(error(make_xml_map(repeat_text("<a>", 50'000) + repeat_text("</a>", 50'000))),
                HasSubstr("\"nesting\""));
    EXPECT_THAT(error(repeat_text("[", 50'000) + repeat_text("]", 50'000)), HasSubstr("\"nesting\""));
    options.limits.nesting = 200;
    EXPECT_TRUE(try_load(make_xml_map(repeat_text("<group>", 150) + repeat_text("</group>", 150))));
}

TEST_F(Limit, LimitsComeFromTheOptions) {
    options.limits = {.file_bytes = 200, .objects = 2};
    EXPECT_THAT(error(make_xml_map("<objectgroup><object/><object/><object/></objectgroup>")),
                HasSubstr("\"objects\" is 2"));
    EXPECT_THAT(error(make_xml_map(std::string(200, ' '))), HasSubstr("\"file_bytes\" is 200"));
}

TEST_F(Limit, ReferenceCyclesTerminate) {
    const Result<Map> map = try_load(make_xml_map("<imagelayer><image source='map'/></imagelayer>"));
    ASSERT_EQ(map.warnings().size(), 1U);
    EXPECT_THAT(map.warnings()[0].message, HasSubstr("references itself"));
    files->add("t.tx", "<template><tileset firstgid='1' source='s.tsx'/><object/></template>");
    files->add("s.tsx",
               "<tileset><tile><objectgroup><object template='t.tx'/></objectgroup></tile></tileset>");
    EXPECT_THAT(get_error_text(Loader(options).load_template("t.tx")), HasSubstr("references itself"));
}

TEST_F(Limit, DistantChunksAreSparseOrRejected) {
    const auto make_distant_chunks = [](const std::string& distance) {
        return make_xml_map(tiles_entry + "<layer><data encoding='csv'><chunk x='-" + distance +
                                "' width='1' height='1'>1</chunk><chunk x='" + distance +
                                "' width='1' height='1'>2</chunk></data></layer>",
                            "infinite='1'");
    };
    EXPECT_THAT(error(make_distant_chunks("1000000000")),
                HasSubstr("beyond the limit of 268435456 from the origin"));
    const Map map = load(get_value(map_text(load(make_distant_chunks("200000000")), "map.tmj")));
    EXPECT_EQ(map.layers[0].tiles()->chunk_count(), 2U);
    EXPECT_EQ(get_tile_id(map, {200'000'000, 0}), 1);
    EXPECT_EQ(cell_bounds(map), (IntRect{-200'000'000, 0, 400'000'016, 16}));
}

TEST_F(Limit, AHugeGidTakesOnePaletteEntry) {
    const Map map = load(make_xml_map(tiles_entry + make_csv_layer("2000000000,0,0,0")));
    EXPECT_EQ(map.palette().size(), 2U);
    EXPECT_EQ(get_tile_id(map, {}), 2'000'000'000 % (1 << 28) - 1);
}

TEST_F(Limit, ADecompressionBombIsRejectedEarly) {
    const Map empty = load(make_xml_map("<layer width='1000' height='1000'/>"));
    options.limits.cells = 999'999;
    for (const Encoding encoding : {Encoding::Gzip, Encoding::Zlib, Encoding::Zstd})
        EXPECT_THAT(error(get_value(map_text(empty, "map", {.encoding = encoding}))),
                    HasSubstr("\"cells\" is 999999"));
}

TEST_F(Limit, ValueAndClassNestingIsBounded) {
    options.limits.nesting = 12;
    EXPECT_THAT(error(make_xml_map(repeat_text("<properties><property type='class'>", 13) +
                                   repeat_text("</property></properties>", 13))),
                HasSubstr("\"nesting\" is 12"));
    EXPECT_THAT(error(make_json_map("", R"("properties":[{"value":)" + repeat_text("[", 13) +
                                            repeat_text("]", 13) + "}],")),
                HasSubstr("\"nesting\" is 12"));
    // Each class has four members of the next.
    std::string types = "[";
    for (int i = 0; i < 11; ++i) {
        types += R"({"type":"class","name":")" + std::to_string(i) + R"(","members":[)";
        for (const std::string name : {"a", "b", "c", "d"})
            types += R"({"type":"class","name":")" + name + R"(","propertyType":")" + std::to_string(i + 1) +
                     "\"},";
        types.back() = ']';
        types += i < 10 ? "}," : "}]";
    }
    files->add("types.json", types);
    EXPECT_THAT(get_error_text(Loader(options).load_project("types.json")),
                HasSubstr("1000000 nested members"));
}

TEST_F(Limit, ReferenceDepthIsBounded) {
    files->add("t.tx", "<template>" + tiles_entry + "<object/></template>");
    options.limits.reference_depth = 1;
    EXPECT_THAT(error(make_xml_map("<objectgroup><object template='t.tx'/></objectgroup>")),
                HasSubstr("\"reference_depth\" is 1"));
}

TEST_F(Limit, AnInvalidFileIsReadOnlyOnce) {
    struct CountingFileSystem : FileSystem {
        std::shared_ptr<const FileSystem> inner;
        mutable int reads = 0;

        Result<std::string> read(const std::string& path, std::size_t max_bytes) const override {
            ++reads;
            return inner->read(path, max_bytes);
        }
        Result<std::vector<std::string>> list(const std::string& path) const override {
            return inner->list(path);
        }
    };
    // Each tileset references the next template by three equivalent paths, and every file has an error at its
    // end.
    for (int i = 0; i < 6; ++i) {
        std::string objects;
        for (const char* path_text : {"", "./", "././"})
            objects += "<object template='" + (path_text + std::to_string(i + 1)) + ".tx'/>";
        const std::string name = std::to_string(i);
        files->add(name + ".tx", "<template><tileset firstgid='1' source='" + name + ".tsx'/></template>");
        files->add(name + ".tsx", "<tileset><tile><objectgroup>" + objects +
                                      "<object x='1' id='1e99'/></objectgroup></tile></tileset>");
    }
    const auto counting = std::make_shared<CountingFileSystem>();
    counting->inner = files;
    EXPECT_FALSE(
        Loader({.files = counting, .missing_files = MissingFiles::UsePlaceholder}).load_template("0.tx"));
    EXPECT_EQ(counting->reads, 12 + 3) << "the last template is missing, and is looked up by each path";
}

TEST_F(Limit, InstancesCannotMultiplyATemplateWithoutBound) {
    files->add("t.tx", "<template><object><polygon points='" + repeat_text("1,2 ", 100) +
                           "'/><properties><property name='p' value='" + std::string(2000, 'v') +
                           "'/></properties></object></template>");
    const std::string text =
        make_xml_map("<objectgroup>" + repeat_text("<object template='t.tx'/>", 100) + "</objectgroup>");
    const Map map = load(text);
    options.limits.file_bytes = 100'000;
    EXPECT_THAT(error(text), HasSubstr("copy too much from their templates (the limit \"file_bytes\""));
    EXPECT_TRUE(map_text(map, "map", {.limits = options.limits}));
    EXPECT_THAT(get_error_text(map_text(map, "map", {.detach_templates = true, .limits = options.limits})),
                HasSubstr("the file would be too large"));
}

TEST_F(Limit, NoFileIsWrittenThatIsTooLargeToRead) {
    Map map = load(make_xml_map(tiles_entry + make_csv_layer("1,0,0,0"), "infinite='1'"));
    const std::size_t size = get_value(map_text(map, "map")).size();
    EXPECT_TRUE(map_text(map, "map", {.limits = Limits{.file_bytes = size}}));
    EXPECT_THAT(get_error_text(map_text(map, "map", {.limits = Limits{.file_bytes = size - 1}})),
                HasSubstr("\"file_bytes\""));
    map.storage.chunk_size = {16'000, 16'000};
    EXPECT_THAT(get_error_text(map_text(map, "map", {.encoding = Encoding::Xml})),
                HasSubstr("\"file_bytes\""));
    map.storage.chunk_size = {99'999, 99'999};
    EXPECT_THAT(get_error_text(map_text(map, "map")), HasSubstr("\"cells\""));

    const TemporaryDirectory directory;
    const auto path = directory.write("map.tmx", make_xml_map("<layer width='20' height='20'/>"));
    EXPECT_THAT(get_error_text(convert_file(Loader({.limits = {.cells = 399}}), path, path)),
                HasSubstr("\"cells\" is 399"));
}

TEST_F(Limit, IdCountersStayInTheReadableRange) {
    const Map map =
        load(make_xml_map("<objectgroup id='2147483647'><object id='1073741823'/></objectgroup>"));
    const Map reloaded = load(get_value(map_text(map, "map")));
    EXPECT_EQ(reloaded.next_layer_id, max_coordinate);
    EXPECT_EQ(reloaded.next_object_id, max_coordinate);
}

#ifndef _WIN32 // tests/windows has the equivalent.
TEST(Limits, PipesDevicesAndDirectoriesAreNeverOpened) {
    const TemporaryDirectory directory;
    ASSERT_EQ(mkfifo((directory / "pipe").c_str(), 0600), 0);
    for (const std::string name : {"pipe", "/dev/null"}) {
        const auto path =
            directory.write("map.tmx", make_xml_map("<tileset firstgid='1' source='" + name + "'/>"));
        EXPECT_THAT(get_error_text(load_map(path)), HasSubstr("Not a regular file"));
        directory.write("map.tmx", make_xml_map("<imagelayer><image source='" + name + "'/></imagelayer>"));
        EXPECT_THAT(load_map(path).warnings().at(0).message, HasSubstr("Not a regular file"));
    }
    EXPECT_THAT(get_error_text(load_map(directory.path())), HasSubstr("directory"));
}
#endif

TEST_F(Limit, AnEmptyInfiniteLayerHasNoCellsWhateverItsSize) {
    const Map map = load(R"(<map infinite="1" width="20000" height="20000" tilewidth="8" tileheight="8">
        <layer width="20000" height="20000"><data encoding="csv"/></layer></map>)");
    for (const char* path : {"map.tmx", "map.tmj"})
        EXPECT_EQ(load(get_value(map_text(map, path))).layers[0].tiles()->chunk_count(), 0U);
}

} // namespace
} // namespace tz::test
