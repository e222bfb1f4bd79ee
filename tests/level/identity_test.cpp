#include "support/level_maps.hpp"

namespace tz::test {
namespace {

/// Several games and maps in one file system.
class MapIdentity : public ::testing::Test {
protected:
    std::shared_ptr<MemoryFileSystem> files = std::make_shared<MemoryFileSystem>();

    /// `tileset` is relative to the map.
    Level add_level(const std::string& path, const std::string& tileset,
                    const std::string& cells = MapText{}.cells) {
        files->add(resolve_path(path, tileset), make_terrain_tileset());
        files->add(resolve_path(resolve_path(path, tileset), "tiles.ppm"),
                   "P6 64 16 255\n" + std::string(64 * 16 * 3, 'x'));
        files->add(path, MapText{.tilesets = R"(<tileset firstgid="1" source=")" + tileset + "\"/>",
                                 .cells = cells});
        return *load_level(path, {.load = {files}});
    }

    std::string save_edit(const std::string& path, const std::string& tileset) {
        Level level = add_level(path, tileset);
        EXPECT_TRUE(set_tile(level.map(), "Ground", {1, 1}, terrain(level, 3)));
        return level.snapshot();
    }

    static void expect_restored(Level level, const std::string& snapshot) {
        const Result<std::string> restored = level.restore(snapshot);
        ASSERT_TRUE(restored) << restored.error().text();
        EXPECT_EQ(tile_at(level.map(), "Ground", {1, 1}), terrain(level, 3));
    }

    static void expect_refused(Level level, const std::string& snapshot) {
        const Result<std::string> restored = level.restore(snapshot, Entities::Respawn, Conflicts::Defer);
        ASSERT_FALSE(restored);
        EXPECT_THAT(restored.error().message, HasSubstr("another map"));
    }

    const std::string other_cells = "1,1,1,1, 0,0,0,0, 0,0,0,0, 0,0,0,0";
};

TEST_F(MapIdentity, AMapOfTheSameNameInAnotherDirectoryIsRefused) {
    expect_refused(add_level("game/castle/level.tmx", "../t.tsx"),
                   save_edit("game/forest/level.tmx", "../t.tsx"));
    expect_refused(add_level("b/maps/level.tmx", "../t.tsx", other_cells),
                   save_edit("a/maps/level.tmx", "../t.tsx"));
    expect_refused(add_level("castle/level.tmx", "t.tsx", other_cells),
                   save_edit("forest/level.tmx", "t.tsx"));
}

TEST_F(MapIdentity, AMovedGameRestoresEvenAfterAPatch) {
    const std::string nested = save_edit("/old/game/forest/level.tmx", "../t.tsx");
    const std::string flat = save_edit("/old/game/level.tmx", "t.tsx");
    files = std::make_shared<MemoryFileSystem>();
    expect_restored(add_level("installed/forest/level.tmx", "../t.tsx", other_cells), nested);
    expect_restored(add_level("installed/level.tmx", "t.tsx", other_cells), flat);
    expect_refused(add_level("installed/castle/level.tmx", "../t.tsx"), nested);
}

TEST_F(MapIdentity, ACopiedGameRestores) {
    const std::string snapshot = save_edit("/v1/maps/level.tmx", "../t.tsx");
    expect_restored(add_level("/v2/maps/level.tmx", "../t.tsx"), snapshot);
}

} // namespace
} // namespace tz::test
