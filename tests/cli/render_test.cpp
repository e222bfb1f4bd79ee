#include "support/command_test.hpp"
#include "support/painted_maps.hpp"

namespace tz::test {
namespace {

/// A map of five 4×2 cells, each drawn by something else: a layer, a layer in a group, a hidden layer, a tile
/// object and an image layer. The first tile turns from red to green after 100 ms.
class Render : public CommandTest {
protected:
    Render() {
        directory.write("tiles.png",
                        *encode_image(make_image({8, 2}, [](Point p) { return p.x < 4 ? red : green; }),
                                      ImageFormat::Png));
        directory.write("map.tmx",
                        R"(<map orientation="orthogonal" width="6" height="1" tilewidth="4" tileheight="2">
 <tileset firstgid="1" name="t" tilewidth="4" tileheight="2"><image source="tiles.png"/>
  <tile id="0"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="100"/></animation></tile>
 </tileset>
 <layer name="Ground" width="6" height="1"><data encoding="csv">1,0,0,0,0,0</data></layer>
 <group name="Häuser"><layer name="Roofs" width="6" height="1"><data encoding="csv">0,2,0,0,0,0</data></layer></group>
 <layer name="Secret" visible="0" width="6" height="1"><data encoding="csv">0,0,2,0,0,0</data></layer>
 <objectgroup name="Things"><object name="Coin" gid="2" x="12" y="2"/></objectgroup>
 <imagelayer name="Sky" offsetx="16" offsety="0"><image source="tiles.png"/></imagelayer>
</map>)");
    }

    Image run_render(std::vector<std::string> options, const std::string& input = "map.tmx",
                     const std::string& output = "out.png") {
        options.insert(options.begin(), "render");
        options.insert(options.end(), {input, output});
        EXPECT_EQ(terrazzo(options), 0) << directory.read("errors");
        return read(output);
    }

    Image read(const std::string& name) const {
        Result<Image> image = decode_image(directory.read(name));
        return image ? *std::move(image) : Image();
    }

    /// Returns the color of each of the first five cells, as a letter.
    static std::string cells(const Image& image) {
        std::string letters;
        for (int x = 0; x < std::min(20, image.size().width); x += 4)
            letters += image[{x, 0}] == red ? 'r' : image[{x, 0}] == green ? 'g' : '.';
        return letters;
    }
};

TEST_F(Render, ChoosesLayersAndObjects) {
    EXPECT_EQ(cells(run_render({})), "rg.gr");
    EXPECT_EQ(cells(run_render({"--ignore-visibility"})), "rgggr");
    EXPECT_EQ(cells(run_render({"--hide-layer", "HÄUSER", "--hide-layer", "sky"})), "r..g.");
    EXPECT_EQ(cells(run_render({"--show-layer", "Häuser", "--show-layer", "Secret"})), ".g...");
    EXPECT_EQ(cells(run_render({"--show-layer", "Roofs", "--hide-layer", "Häuser"})), ".....");
    EXPECT_EQ(cells(run_render({"--hide-object", "coin"})), "rg..r");
    EXPECT_EQ(cells(run_render({"--show-object", "Other"})), "rg..r");
    EXPECT_EQ(cells(run_render({"--hide-tile-layers"})), "...gr");
    EXPECT_EQ(cells(run_render({"--hide-object-layers", "--hide-image-layers"})), "rg...");
}

TEST_F(Render, ImageSizeMatchesTmxrasterizer) {
    EXPECT_EQ(run_render({"-s", "1.9"}).size(), (Size{45, 3}));
    EXPECT_EQ(run_render({"-s", "9", "-t", "8"}).size(), (Size{48, 8}));
    EXPECT_EQ(run_render({"-t", "8", "--size", "12"}).size(), (Size{12, 1}));
    EXPECT_EQ(run_render({"--size", "999", "-a"}).size(), (Size{24, 2}));
    EXPECT_EQ(cells(run_render({"--region", "-4,0,12,2"})), ".rg");

    directory.write("two.world",
                    R"({"maps": [{"fileName": "map.tmx", "x": 0, "y": 0}, {"fileName": "missing.tmx"},
                                           {"fileName": "map.tmx", "x": -6, "y": 5}]})");
    EXPECT_EQ(run_render({"-t", "8"}, "two.world").size(), (Size{30, 7}));
    EXPECT_THAT(directory.read("errors"), ::testing::HasSubstr("missing.tmx"));
}

TEST_F(Render, AnimatesAndNumbersFrames) {
    EXPECT_EQ(cells(run_render({"--advance-animations", "101"})), "gg.gr");
    run_render({"--frames", "3", "--frame-duration", "60"}, "map.tmx", "a.b.png");
    EXPECT_EQ(cells(read("a.b1.png")), "rg.gr");
    EXPECT_EQ(cells(read("a.b2.png")), "gg.gr");
}

TEST_F(Render, WritesTheFormatOfTheExtension) {
    for (const auto& [name, magic] :
         {std::pair{"o.JPG", "\xFF\xD8"}, {"o.webp", "RIFF"}, {"o.bmp", "BM"}, {"o.other", "\x89PNG"}}) {
        EXPECT_EQ(run_render({}, "map.tmx", name).size(), (Size{24, 2}));
        EXPECT_TRUE(directory.read(name).starts_with(magic));
    }
}

TEST_F(Render, FailsWithoutTouchingTheOutput) {
    directory.write("out.png", "old");
    directory.write(
        "lacking.tmx",
        R"(<map width="1" height="1" tilewidth="4" tileheight="4"><tileset firstgid="1" source="missing.tsx"/></map>)");
    EXPECT_EQ(terrazzo({"render", "lacking.tmx", "out.png"}), 1);
    EXPECT_THAT(directory.read("errors"), ::testing::HasSubstr("missing.tsx"));
    EXPECT_EQ(terrazzo({"render", "--scale", "0", "map.tmx", "out.png"}), 2);
    EXPECT_EQ(terrazzo({"render", "--region", "1,2,3", "map.tmx", "out.png"}), 2);
    directory.write("elsewhere/file", "");
    EXPECT_EQ(terrazzo({"render", "--root", "elsewhere", "map.tmx", "out.png"}), 1);
    EXPECT_EQ(directory.read("out.png"), "old");
    EXPECT_EQ(run_render({"--allow-missing"}, "lacking.tmx").size(), (Size{4, 4}));
}

TEST_F(Render, RejectsAnOutputThatIsAnInput) {
    const std::string atlas = directory.read("tiles.png");
    EXPECT_EQ(terrazzo({"render", "map.tmx", "map.tmx"}), 1);
    EXPECT_EQ(terrazzo({"render", "map.tmx", "./tiles.png"}), 1);
    EXPECT_EQ(directory.read("tiles.png"), atlas);
    EXPECT_TRUE(directory.read("map.tmx").starts_with("<map"));
}

TEST_F(Render, ReportsMisspelledNames) {
    EXPECT_EQ(terrazzo({"render", "--hide-layer", "Wals", "map.tmx", "out.png"}), 0);
    EXPECT_THAT(directory.read("errors"), ::testing::HasSubstr("no layer is named \"Wals\""));
    EXPECT_EQ(terrazzo({"rendr", "map.tmx"}), 2);
    EXPECT_THAT(directory.read("errors"), ::testing::HasSubstr("rendr"));
    EXPECT_EQ(terrazzo({}), 2);
}

} // namespace
} // namespace tz::test
