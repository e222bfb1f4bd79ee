#include "fixture.hpp"
#include "support/temporary_directory.hpp"

#include <future>

namespace tz::test {
namespace {

using LoaderCache = InMemoryFiles;

TEST(Paths, AreResolvedLexically) {
    EXPECT_EQ(resolve_path("a/b/map.tmx", "..\\c/./d.png"), "a/c/d.png");
    EXPECT_EQ(resolve_path("map.tmx", "../../d.png"), "../../d.png");
    EXPECT_EQ(resolve_path("/map.tmx", "../d.png"), "/d.png");
    EXPECT_EQ(resolve_path("a/map.tmx", "C:\\art\\d.png"), "C:/art/d.png");
    EXPECT_EQ(resolve_path("a/map.tmx", "https://example.org/a/../b"), "https://example.org/a/../b");
    EXPECT_EQ(resolve_path("a/map.tmx", ".."), ".");
    EXPECT_EQ(resolve_path("a/map.tmx", ""), "");
    for (const char* path_text : {"b/c", "b//c", "b/c/", "b\\c", "./b/c", "b/./c", "b/c/.", "b/c/d/.."}) {
        EXPECT_EQ(resolve_path("a/map.tmx", path_text), "a/b/c") << path_text;
        EXPECT_EQ(resolve_path("map.tmx", path_text), "b/c") << path_text;
    }
}

#ifndef _WIN32 // MinGW's library cannot create links.
TEST(RootedFiles, RejectEveryPathOutsideTheRoot) {
    const TemporaryDirectory directory;
    const std::string secret = to_path_string(directory.write("mods-private/secret", "x"));
    const std::string inside = to_path_string(directory.write("mods/map", "y"));
    std::filesystem::create_symlink(secret, directory / "mods/link");
    std::filesystem::create_directory_symlink(directory / "mods-private", directory / "mods/door");
    const auto files = rooted_file_system(directory / "mods/");
    EXPECT_EQ(get_value(files->read(inside, 9)), "y");
    for (const char* escape_path : {"../mods-private/secret", secret.c_str(), "link", "door/secret",
                                    "door/../mods-private/secret", "missing/../link"})
        EXPECT_FALSE(files->read(to_path_string(directory / "mods" / escape_path), 9)) << escape_path;
    EXPECT_FALSE(files->list(to_path_string(directory.path())));
    EXPECT_NE(files->version(inside), 0U);
    EXPECT_EQ(files->version(secret), 0U);
}
#endif

TEST_F(LoaderCache, AFilesVersionFollowsItsContent) {
    const TemporaryDirectory directory;
    const std::string path = to_path_string(directory.write("a", "one"));
    const std::array before{files->version("tiles.png"), disk_file_system()->version(path)};
    files->add("tiles.png", "other");
    directory.write("a", "other");
    EXPECT_NE(files->version("tiles.png"), before[0]);
    EXPECT_NE(disk_file_system()->version(path), before[1]);
    EXPECT_EQ(files->version("absent"), 0U);
}

TEST_F(LoaderCache, EvictingAnImageReloadsItsDependents) {
    files->add("crate.tx", "<template>" + tiles_entry + "<object gid='1'/></template>");
    const Loader loader(options);
    const auto before = get_value(loader.load_template("crate.tx"));
    files->add("tiles.png", make_png_header(32, 16));
    EXPECT_EQ(get_value(loader.load_template("crate.tx")), before);
    loader.forget("./tiles.png");
    EXPECT_EQ(get_value(loader.load_template("crate.tx"))->object.tile.tileset->tile_count(), 2U);
    EXPECT_EQ(before->object.tile.tileset->tile_count(), 16U);
}

TEST_F(LoaderCache, UnusedTilesetsCanBeEvicted) {
    const Loader loader(options);
    auto retained = get_value(loader.load_tileset("tiles.tsx"));
    const std::weak_ptr<const Tileset> weak_reference = retained;
    loader.forget_unused();
    EXPECT_EQ(get_value(loader.load_tileset("tiles.tsx")), retained);
    retained.reset();
    loader.forget_unused();
    EXPECT_TRUE(weak_reference.expired());
}

TEST_F(LoaderCache, ConcurrentLoadsShareOneTileset) {
    files->add("map", make_xml_map(tiles_entry));
    const Loader loader(options);
    std::array<std::future<Result<Map>>, 8> loads;
    for (auto& pending : loads)
        pending = std::async(std::launch::async, [&] { return loader.load_map("map"); });
    for (auto& pending : loads)
        EXPECT_EQ(get_value(pending.get()).tilesets()[0], get_value(loader.load_tileset("tiles.tsx")));
}

TEST_F(LoaderCache, TheNearestProjectIsFound) {
    files->add("outer.tiled-project", "{}");
    files->add("game/inner.tiled-project", "{}");
    EXPECT_EQ(find_project("game/maps/a.tmx", *files), "game/inner.tiled-project");
    EXPECT_EQ(find_project("other/a.tmx", *files), "outer.tiled-project");
    EXPECT_EQ(find_project("a.tmx", MemoryFileSystem()), std::nullopt);
}

TEST(Converting, OntoItselfWorksAndAFailureLeavesTheOldFile) {
    const TemporaryDirectory directory;
    const auto path = directory.write("map.tmx", make_xml_map("<group name='Kept'/>"));
    EXPECT_TRUE(convert_file(Loader(), path, path));
    EXPECT_THAT(get_error_text(convert_file(Loader(), path, directory / "map.png")),
                HasSubstr("must end in one of .tmx"));
    Map map = get_value(load_map(path));
    map.layers[0].name = "\x01";
    EXPECT_THAT(get_error_text(save_map(map, path)), HasSubstr("XML cannot hold"));
    EXPECT_EQ(get_value(load_map(path)).layers[0].name, "Kept");
    EXPECT_THAT(get_value(disk_file_system()->list(to_path_string(directory.path()))),
                ElementsAre("map.tmx"));
}

} // namespace
} // namespace tz::test
