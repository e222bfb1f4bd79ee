#include "support/command_test.hpp"

#include <terrazzo/image/codec.hpp>

namespace tz::test {
namespace {

/// Four hidden items, 32 pixels apart: a solid tile, a platform, a plain tile and an object.
class RenderColliders : public CommandTest {
protected:
    /// Returns the color on the top edge of each item: red for a solid, yellow for a platform.
    std::string edges(std::vector<std::string> arguments) {
        directory.write("tiles.png", *encode_image(Image({48, 16}), ImageFormat::Png));
        directory.write("map.tmx",
                        R"(<map orientation="orthogonal" width="8" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="tiles.png"/>
  <tile id="0"><properties><property name="collision" value="solid"/></properties></tile>
  <tile id="1"><properties><property name="collision" value="platform"/></properties></tile>
 </tileset>
 <layer name="Ground" visible="0" width="8" height="2"><data encoding="csv">0,0,0,0,0,0,0,0,1,0,2,0,0,0,0,0</data></layer>
 <layer name="Walls" visible="0" width="8" height="2"><data encoding="csv">0,0,0,0,0,0,0,0,0,0,0,0,3,0,0,0</data></layer>
 <objectgroup name="Fences" visible="0"><object x="96" y="16" width="16" height="8"/></objectgroup>
</map>)");
        arguments.insert(arguments.begin(), "render");
        arguments.insert(arguments.end(), {"map.tmx", "out.png"});
        if (terrazzo(arguments) != 0)
            return directory.read("errors");
        const Image image = *decode_image(directory.read("out.png"));
        std::string letters;
        for (int x = 8; x < 128; x += 32) {
            const Color color = image[{x, 16}];
            letters += color.a == 0 ? '.' : (color.g > 128 ? 'y' : 'r');
        }
        return letters;
    }
};

TEST_F(RenderColliders, OutlinesTilesAndTheLayersNamed) {
    EXPECT_EQ(edges({}), "....");
    EXPECT_EQ(edges({"--colliders"}), "ry..");
    EXPECT_EQ(edges({"--solid-layer", "Walls"}), "ryr.");
    EXPECT_EQ(edges({"--solid-layer", "Walls", "--solid-layer", "Fences"}), "ryrr");
}

TEST_F(RenderColliders, ReportsAnUnknownLayerName) {
    edges({"--solid-layer", "Wals"});
    EXPECT_THAT(directory.read("errors"), ::testing::HasSubstr("Wals"));
}

} // namespace
} // namespace tz::test
