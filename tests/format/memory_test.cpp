/// `Limits::memory_bytes` bounds a load across all of its files.
#include "fixture.hpp"

namespace tz::test {
namespace {

class LoadMemory : public InMemoryFiles {
protected:
    LoadMemory() { options.limits.memory_bytes = 1 << 20; }

    /// Returns a small file whose one layer takes `side` × `side` × 4 bytes.
    std::string make_filled_map(int side) const {
        Map map({{side, side}, {1, 1}});
        map.add_layer({}).tiles()->fill({0, 0, side, side},
                                        map.cell({get_value(Loader(options).load_tileset("tiles.tsx")), 0}));
        return get_value(map_text(map, "map", {.encoding = Encoding::Zstd}));
    }

    static void expect_exhausted(const Result<Map>& map) {
        ASSERT_FALSE(map);
        EXPECT_EQ(map.error().code, ErrorCode::LimitExceeded);
        EXPECT_THAT(map.error().message, HasSubstr("\"memory_bytes\" is 1048576"));
    }
};

TEST_F(LoadMemory, CountsDecompressedCells) {
    EXPECT_TRUE(try_load(make_filled_map(256)));
    expect_exhausted(try_load(make_filled_map(512)));
}

TEST_F(LoadMemory, CountsParseTreeNodes) {
    EXPECT_TRUE(try_load(make_json_map("", "\"x\":\"" + std::string(100'000, 'x') + "\",")));
    expect_exhausted(try_load(make_json_map("", "\"x\":[" + repeat_text("0,", 50'000) + "0],")));
}

TEST_F(LoadMemory, CountsTemplateCopiesAndWarnings) {
    files->add("t.tx",
               "<template><object><polygon points='" + repeat_text("1,2 ", 1000) + "'/></object></template>");
    const auto make_instances = [](int count) {
        return make_xml_map("<objectgroup>" + repeat_text("<object template='t.tx'/>", count) +
                            "</objectgroup>");
    };
    EXPECT_TRUE(try_load(make_instances(10)));
    expect_exhausted(try_load(make_instances(100)));
    expect_exhausted(try_load(make_xml_map("<objectgroup name='" + std::string(300, 'n') + "'>" +
                                           repeat_text("<object x='?'/>", 1500) + "</objectgroup>")));
}

TEST_F(LoadMemory, IsSharedByTilesetsEvenIfPlaceholdersAreAllowed) {
    options.missing_files = MissingFiles::UsePlaceholder;
    std::string entries;
    for (int i = 1; i <= 20; ++i) {
        const std::string name = std::to_string(i);
        files->add(name, "<tileset name='" + std::string(100'000, 'n') + "'/>");
        entries += "<tileset firstgid='" + name + "' source='" + name + "'/>";
        if (i == 3) {
            EXPECT_TRUE(try_load(make_xml_map(entries)));
        }
    }
    expect_exhausted(try_load(make_xml_map(entries)));
}

TEST_F(LoadMemory, IsSharedByMapsUsedAsImagesAndDoesNotAffectTheNextLoad) {
    std::string layers;
    for (const std::string name : {"a", "b", "c", "d"}) {
        files->add(name, make_filled_map(256));
        const std::string layer = "<imagelayer><image source='" + name + "'/></imagelayer>";
        files->add(name + ".tmx", make_xml_map(layer));
        layers += layer;
    }
    files->add("all.tmx", make_xml_map(layers));
    const Loader loader(options);
    expect_exhausted(loader.load_map("all.tmx"));
    for (const char* name : {"a.tmx", "b.tmx", "c.tmx", "d.tmx"})
        EXPECT_EQ(get_value(loader.load_map(name)).layers[0].image()->image.size, (Size{256, 256})) << name;
}

} // namespace
} // namespace tz::test
