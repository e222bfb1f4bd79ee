#include "support/command_test.hpp"

#include <terrazzo/format/load.hpp>

namespace tz::test {
namespace {

class Automap : public CommandTest {
protected:
    Automap() {
        directory.write("map.tmx", make_map("a", "b"));
        directory.write("good.tmx", make_map("input_a", "output_c"));
        directory.write("wrong.tmx", make_map("input_a", "outptu_b"));
    }

    static std::string make_map(const std::string& first, const std::string& second) {
        const auto layer = [](const std::string& name) {
            return "<layer name='" + name + "' width='1' height='1'><data encoding='csv'>3</data></layer>";
        };
        return "<map width='1' height='1' tilewidth='8' tileheight='8'><tileset firstgid='1' source='" +
               get_sample_path("overworld/terrain.tsx").string() + "'/>" + layer(first) + layer(second) +
               "</map>";
    }
};

TEST_F(Automap, UsesTheRulesNamedOrThoseBesideTheMap) {
    EXPECT_EQ(terrazzo({"automap", "map.tmx", "--rules", "good.tmx", "--seed", "3", "--output", "1.tmj"}), 0);
    directory.write("rules.txt", "good.tmx");
    EXPECT_EQ(terrazzo({"automap", "map.tmx", "--output", "map.tmx"}), 0);
    for (const char* output : {"1.tmj", "map.tmx"})
        EXPECT_TRUE(load_map(directory / output)->find_layer("c"));
}

TEST_F(Automap, SavesNothingIfARuleMapIsInvalidOrMissing) {
    for (const std::string bad : {"wrong.tmx", "missing.tmx"}) {
        directory.write("rules.txt", "good.tmx\n" + bad);
        EXPECT_EQ(terrazzo({"automap", "map.tmx", "--output", "map.tmx"}), 1);
        EXPECT_THAT(directory.read("errors"), ::testing::HasSubstr(bad));
        EXPECT_EQ(directory.read("map.tmx"), make_map("a", "b"));
    }
}

} // namespace
} // namespace tz::test
