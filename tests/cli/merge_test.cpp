/// The commands `diff` and `merge`.

#include "support/command_test.hpp"

#include <terrazzo/format/load.hpp>
#include <terrazzo/image/codec.hpp>

#include <format>

namespace tz::test {
namespace {

using ::testing::HasSubstr;

class MapVersions : public CommandTest {
protected:
    MapVersions() {
        directory.write("art/tiles.ppm", "P6 32 8 255\n" + std::string(std::size_t{32} * 8 * 3, 'x'));
        directory.write(
            "art/tiles.tsx",
            "<tileset name='tiles' tilewidth='8' tileheight='8'><image source='tiles.ppm'/></tileset>");
        directory.write("maps/level.tmx", make_map("1,1,1", ""));
    }

    static std::string make_map(const std::string& cells, const std::string& objects) {
        return std::format(R"(<map width="3" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" source="../art/tiles.tsx"/>
            <layer id="1" name="Ground" width="3" height="1"><data encoding="csv">{}</data></layer>
            <objectgroup id="2" name="Things">{}</objectgroup></map>)",
                           cells, objects);
    }

#ifndef _WIN32 // Git is run through a POSIX shell.
    int run_git(const std::string& arguments) {
        const std::string line = std::format("cd '{}' && GIT_CONFIG_GLOBAL=/dev/null git -c user.name=test "
                                             "-c user.email=test@example.invalid {} >out 2>errors",
                                             directory.path().string(), arguments);
        return WEXITSTATUS(std::system(line.c_str()));
    }

    /// Returns the exit status of `git merge`.
    int merge_branches(const std::string& driver_options, const std::string& ours,
                       const std::string& theirs) {
        directory.write(".gitattributes", "*.tmx merge=terrazzo\n");
        EXPECT_EQ(run_git("init -b main"), 0);
        run_git("config merge.terrazzo.driver '\"" TERRAZZO_PROGRAM "\" merge %O %A %B" + driver_options +
                "'");
        run_git("add art maps .gitattributes");
        run_git("commit -m base");
        run_git("checkout -b other");
        directory.write("maps/level.tmx", theirs);
        run_git("commit -am theirs");
        run_git("checkout main");
        directory.write("maps/level.tmx", ours);
        EXPECT_EQ(run_git("commit -am ours"), 0);
        return run_git("merge other -m merged");
    }

    void expect_clean_merge(const std::string& driver_options) {
        ASSERT_EQ(merge_branches(driver_options, make_map("2,1,1", R"(<object id="1" name="ours"/>)"),
                                 make_map("1,1,4", R"(<object id="1" name="theirs"/>)")),
                  0)
            << directory.read("errors");
        const Result<Map> map = load_map(directory / "maps/level.tmx");
        ASSERT_TRUE(map);
        EXPECT_TRUE(map.warnings().empty());
        EXPECT_THAT(directory.read("maps/level.tmx"), HasSubstr("2,1,4"));
        EXPECT_EQ(map->find_object("ours")->id, ObjectId{1});
        EXPECT_EQ(map->find_object("theirs")->id, ObjectId{2});
    }
#endif
};

#ifndef _WIN32
TEST_F(MapVersions, GitMergesTwoBranches) {
    expect_clean_merge(" --path %P");
}

TEST_F(MapVersions, GitMergesTwoBranchesWithoutThePathOfTheMap) {
    expect_clean_merge("");
}

TEST_F(MapVersions, GitStopsAtAConflictWithBothSidesInAValidMap) {
    EXPECT_EQ(merge_branches(" --path %P", make_map("2,1,1", ""), make_map("3,1,4", "")), 1);
    EXPECT_THAT(
        directory.read("errors"),
        HasSubstr(
            R"(conflict in layer "Ground": cell (0, 0): base "tiles" 0, ours "tiles" 1, theirs "tiles" 2)"));
    EXPECT_THAT(directory.read("maps/level.tmx"), ::testing::AllOf(HasSubstr("2,1,4"), HasSubstr("3,1,4")));
    EXPECT_TRUE(load_map(directory / "maps/level.tmx"));
}
#endif

TEST_F(MapVersions, MergeLeavesOursUnchangedIfAVersionIsInvalid) {
    directory.write("base.tmx", make_map("1,1,1", ""));
    directory.write("theirs.tmx", make_map("1,1", ""));
    EXPECT_EQ(terrazzo({"merge", "base.tmx", "maps/level.tmx", "theirs.tmx"}), 2);
    EXPECT_THAT(directory.read("errors"), HasSubstr("theirs.tmx:3: error"));
    EXPECT_EQ(directory.read("maps/level.tmx"), make_map("1,1,1", ""));
}

TEST_F(MapVersions, MergeKeepsTheTextOfTheOnlySideThatChanged) {
    const std::string base = make_map("1,1,1", "");
    const std::string edited = make_map("1,2,1", R"(<object name="a"/>)");
    directory.write("base.tmx", base);
    for (const auto& [ours, theirs] : {std::pair(base, edited), {edited, base}, {edited, edited}}) {
        directory.write("maps/level.tmx", ours);
        directory.write("theirs.tmx", theirs);
        EXPECT_EQ(terrazzo({"merge", "base.tmx", "maps/level.tmx", "theirs.tmx"}), 0);
        EXPECT_EQ(directory.read("maps/level.tmx"), edited);
    }
}

TEST_F(MapVersions, MergeKeepsTheAtlasSizeOfABranchWhoseImageIsNotCheckedOut) {
    const auto make_version = [](int column_count, int gid, const char* objects) {
        return std::format(R"(<map width="1" height="1" tilewidth="4" tileheight="4">
            <tileset firstgid="1" name="tiles" tilewidth="4" tileheight="4" columns="{}">
            <image source="art/tiles.ppm" width="{}" height="8"/></tileset>
            <layer id="1" width="1" height="1"><data encoding="csv">{}</data></layer>
            <objectgroup id="2">{}</objectgroup></map>)",
                           column_count, 4 * column_count, gid, objects);
    };
    directory.write("base.tmx", make_version(8, 9, ""));
    directory.write("ours.tmx", make_version(8, 9, R"(<object id="1" name="added"/>)"));
    directory.write("theirs.tmx", make_version(10, 11, ""));
    EXPECT_EQ(terrazzo({"merge", "base.tmx", "ours.tmx", "theirs.tmx"}), 0);
    for (const char* expected : {R"(columns="10")", R"(width="40")", "\n11\n", "added"})
        EXPECT_THAT(directory.read("ours.tmx"), HasSubstr(expected));
}

TEST_F(MapVersions, MergeKeepsARemovedObjectThatTheOtherSideNowReferences) {
    const std::string door = R"(<object id="1" name="door"/>)";
    const std::string lever =
        R"(<object id="2"><properties><property name="opens" type="object" value="1"/></properties></object>)";
    directory.write("base.tmx", make_map("1,1,1", door));
    directory.write("theirs.tmx", make_map("1,1,1", door + lever));
    EXPECT_EQ(terrazzo({"merge", "base.tmx", "maps/level.tmx", "theirs.tmx"}), 1);
    EXPECT_THAT(directory.read("errors"),
                HasSubstr(R"(object 1 "door": removed in ours, referenced in theirs)"));
    EXPECT_THAT(directory.read("maps/level.tmx"), HasSubstr(R"(<object id="1" name="door")"));
}

TEST_F(MapVersions, DiffRecognizesObjectsWhoseIdsOnlyOneVersionStores) {
    directory.write("maps/with_ids.tmx",
                    make_map("1,1,1", R"(<object id="7" name="a"/><object id="1" name="b"/>)"));
    directory.write("maps/level.tmx", make_map("1,1,1", R"(<object name="a"/><object name="b"/>)"));
    EXPECT_EQ(terrazzo({"diff", "maps/with_ids.tmx", "maps/level.tmx"}), 0) << directory.read("out");
    EXPECT_EQ(terrazzo({"diff", "maps/level.tmx", "maps/with_ids.tmx"}), 0) << directory.read("out");
}

TEST_F(MapVersions, DiffReportsAReorderInARenamedLayerAsAReorder) {
    directory.write("maps/old.tmx", make_map("1,1,1", R"(<object id="1"/><object id="2"/>)"));
    std::string renamed = make_map("1,1,1", R"(<object id="2"/><object id="1"/>)");
    directory.write("maps/level.tmx", renamed.insert(renamed.find("Things"), "New"));
    EXPECT_EQ(terrazzo({"diff", "maps/old.tmx", "maps/level.tmx"}), 1);
    EXPECT_THAT(directory.read("out"), HasSubstr(R"(reordered in layer "NewThings")"));
}

TEST_F(MapVersions, DiffTreatsTheNullDeviceAsAnAddedOrRemovedMap) {
    EXPECT_EQ(terrazzo({"diff", "/dev/null", "maps/level.tmx"}), 1);
    EXPECT_THAT(directory.read("out"), HasSubstr(R"(layer "Ground": added)"));
    EXPECT_EQ(terrazzo({"diff", "maps/level.tmx", "/dev/null", "--path", "maps/level.tmx"}), 1);
    EXPECT_THAT(directory.read("out"), HasSubstr(R"(layer "Ground": removed)"));
}

TEST_F(MapVersions, MergeKeepsTheInheritedTileOfAnInstanceWhenATilesetIsEmbedded) {
    directory.write("maps/crate.tx", R"(<template><tileset firstgid="1" source="../art/tiles.tsx"/>
        <object gid="2" width="8" height="8"/></template>)");
    const std::string instance = R"(<object id="1" template="crate.tx"/>)";
    directory.write("maps/base.tmx", make_map("1,1,1", instance));
    directory.write("maps/level.tmx", make_map("3,1,1", instance));
    ASSERT_EQ(terrazzo({"convert", "--embed-tilesets", "maps/base.tmx", "maps/theirs.tmx"}), 0);
    EXPECT_EQ(terrazzo({"merge", "maps/base.tmx", "maps/level.tmx", "maps/theirs.tmx"}), 0);
    for (const char* expected : {"3,1,1", R"(name="tiles")", R"(template="crate.tx" x=)"})
        EXPECT_THAT(directory.read("maps/level.tmx"), HasSubstr(expected));
}

TEST_F(MapVersions, DiffIgnoresTheEncodingAndTheDirectory) {
    ASSERT_EQ(terrazzo({"convert", "maps/level.tmx", "converted.tmj", "--encoding", "zstd"}), 0);
    directory.write("copied.tmx", directory.read("maps/level.tmx"));
    for (const char* version : {"converted.tmj", "copied.tmx"}) {
        EXPECT_EQ(terrazzo({"diff", version, "maps/level.tmx"}), 0);
        EXPECT_EQ(directory.read("out"), "");
    }
}

TEST_F(MapVersions, DiffPrintsAndDrawsTheChanges) {
    directory.write("maps/new.tmx", make_map("1,1,0", ""));
    EXPECT_EQ(terrazzo({"diff", "maps/level.tmx", "maps/new.tmx", "--image", "changes.png"}), 1);
    EXPECT_EQ(directory.read("out"), "layer \"Ground\": 1 cell changed\n  (2, 0): \"tiles\" 0 -> empty\n");
    const Image image = *decode_image(directory.read("changes.png"));
    const int panel_width = image.size().width / 2;
    const auto get_pixel = [&](int panel, int cell) {
        return image[{panel * panel_width + (2 * cell + 1) * panel_width / 6, image.size().height / 2}];
    };
    EXPECT_EQ(get_pixel(0, 0), (Color{'x', 'x', 'x', 255}));
    EXPECT_EQ(get_pixel(1, 0), get_pixel(0, 0));
    EXPECT_GT(get_pixel(0, 2).r, get_pixel(0, 2).g);
    EXPECT_GT(get_pixel(1, 2).g, get_pixel(1, 2).r);
    EXPECT_EQ(terrazzo({"diff", "maps/level.tmx", "maps/new.tmx", "--image", "art/tiles.ppm"}), 2);
}

} // namespace
} // namespace tz::test
