#include "fixture.hpp"
#include "support/temporary_directory.hpp"

#include <terrazzo/format/atomic_file.hpp>

#include <csignal>
#include <iostream>

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace tz::test {
namespace {

namespace fs = std::filesystem;

#ifndef _WIN32 // tests/windows has the equivalents.
/// Death tests run the save in a child process, which alone has the limit on a file's size.
class AtomicFileDeathTest : public ::testing::Test {
protected:
    /// Saves with files limited to `max_file_size` bytes. A write beyond that raises SIGXFSZ, and then fails.
    void save_with_size_limit(rlim_t max_file_size, void (*signal_handler)(int)) const {
        std::signal(SIGXFSZ, signal_handler);
        const rlimit limit{max_file_size, max_file_size};
        setrlimit(RLIMIT_FSIZE, &limit);
        const Result<> saved = save_map(map, path);
        std::cerr << get_error_text(saved);
        std::_Exit(saved ? 0 : 1);
    }

    const TemporaryDirectory directory;
    const std::string old_text = make_xml_map("");
    const fs::path path = directory.write("map.tmx", old_text);
    const Map map = [] {
        Map large({{100, 100}, {8, 8}});
        large.storage.encoding = Encoding::Csv;
        large.add_layer({});
        return large;
    }();
    const std::string new_text = get_value(map_text(map, path));
};

TEST_F(AtomicFileDeathTest, KillAtAnyByteLeavesTheOldOrNewContent) {
    const auto die = [](int) { std::raise(SIGKILL); };
    for (const rlim_t max_file_size :
         std::array<rlim_t, 5>{0, 1, 4096, new_text.size() / 2, new_text.size() - 1}) {
        EXPECT_EXIT(save_with_size_limit(max_file_size, die), ::testing::KilledBySignal(SIGKILL), "");
        EXPECT_EQ(directory.read("map.tmx"), old_text) << max_file_size;
    }
    EXPECT_EXIT(save_with_size_limit(new_text.size(), die), ::testing::ExitedWithCode(0), "");
    EXPECT_EQ(directory.read("map.tmx"), new_text);
    EXPECT_THAT(get_value(disk_file_system()->list(to_path_string(directory.path()))), ElementsAre("map.tmx"))
        << "each save removes the temporary file of the killed one";
}

TEST_F(AtomicFileDeathTest, AFullDiskIsAnErrorThatLeavesOnlyTheOldFile) {
    for (const rlim_t max_file_size : std::array<rlim_t, 2>{1000, new_text.size() - 1}) {
        EXPECT_EXIT(save_with_size_limit(max_file_size, SIG_IGN), ::testing::ExitedWithCode(1),
                    "map.tmx: error: cannot write the file: File too large");
        EXPECT_EQ(directory.read("map.tmx"), old_text);
        EXPECT_THAT(get_value(disk_file_system()->list(to_path_string(directory.path()))),
                    ElementsAre("map.tmx"));
    }
}

TEST(AtomicReplace, ReplacesOnCommitAndKeepsLinksAndPermissions) {
    const TemporaryDirectory directory;
    constexpr auto private_file = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(directory.write("real", "old"), private_file);
    fs::create_symlink("real", directory / "link");
    EXPECT_TRUE(AtomicFile(directory / "link").write("abandoned"));
    AtomicFile file(directory / "link");
    EXPECT_TRUE(file.write(std::string(100'000, 'n')));
    EXPECT_EQ(directory.read("real"), "old");
    EXPECT_TRUE(file.commit());
    EXPECT_EQ(directory.read("real"), std::string(100'000, 'n'));
    EXPECT_TRUE(fs::is_symlink(directory / "link"));
    EXPECT_EQ(fs::status(directory / "real").permissions(), private_file);
    EXPECT_EQ(get_value(disk_file_system()->list(to_path_string(directory.path()))).size(), 2U);
}

TEST(AtomicReplace, RejectsDirectoryPipeAndMissingParent) {
    const TemporaryDirectory directory;
    ASSERT_EQ(mkfifo((directory / "pipe").c_str(), 0600), 0);
    for (const fs::path& path : {directory.path(), directory / "pipe", directory / "absent/map.tmx"})
        EXPECT_THAT(get_error_text(save_text("new", path)), HasSubstr("cannot write the file")) << path;
    EXPECT_TRUE(fs::is_fifo(directory / "pipe"));
}
#endif

TEST(AtomicReplace, RejectsAReadOnlyFile) {
    const TemporaryDirectory directory;
    fs::permissions(directory.write("a", "old"), fs::perms::owner_read);
    EXPECT_EQ(save_text("new", directory / "a").error().code, ErrorCode::WriteFailed);
    EXPECT_EQ(directory.read("a"), "old");
}

#ifndef _WIN32
TEST(AtomicReplace, KeepsTheOwner) {
    const TemporaryDirectory directory;
    const fs::path path = directory.write("a", "old");
    if (chown(path.c_str(), 1234, 5678) != 0)
        GTEST_SKIP() << "changing a file's owner needs privileges";
    ASSERT_TRUE(save_text("new", path));
    struct stat status{};
    ASSERT_EQ(stat(path.c_str(), &status), 0);
    EXPECT_EQ(status.st_uid, 1234U);
    EXPECT_EQ(status.st_gid, 5678U);
}
#endif

TEST(AtomicReplace, LeavesAnUnchangedFileUntouched) {
    const TemporaryDirectory directory;
    const fs::path path = directory.write("a", "same");
    const auto old_time = fs::last_write_time(path) - std::chrono::hours(1);
    fs::last_write_time(path, old_time);
    ASSERT_TRUE(save_text("same", path));
    EXPECT_EQ(fs::last_write_time(path), old_time);
    ASSERT_TRUE(save_text("sane", path));
    EXPECT_EQ(directory.read("a"), "sane");
}

TEST(AtomicReplace, OverlappingSavesInOneDirectoryAreIndependent) {
    const TemporaryDirectory directory;
    AtomicFile first(directory / "a");
    AtomicFile second(directory / "b");
    EXPECT_TRUE(first.write("1") && second.write("2") && first.commit());
    AtomicFile third(directory / "c");
    EXPECT_TRUE(third.write("3") && second.commit() && third.commit());
    EXPECT_EQ(directory.read("a") + directory.read("b") + directory.read("c"), "123");
}

#ifndef _WIN32 // MinGW's library cannot create links.
TEST(AtomicReplace, PathsAreRelativeToTheTargetOfALink) {
    const TemporaryDirectory directory;
    directory.write("tiles.tsx", "<tileset/>");
    const Map map = get_value(load_map(directory.write("map.tmx", make_xml_map(tiles_entry))));
    fs::create_directories(directory / "real/maps");
    fs::create_symlink("real/maps/new.tmx", directory / "link.tmx");
    ASSERT_TRUE(save_map(map, directory / "link.tmx"));
    EXPECT_TRUE(fs::is_symlink(directory / "link.tmx"));
    EXPECT_THAT(directory.read("real/maps/new.tmx"), HasSubstr(R"(source="../../tiles.tsx")"));
}

TEST(Converting, NeverReplacesADependency) {
    const TemporaryDirectory directory;
    const std::string tileset = R"({"type":"tileset"})";
    directory.write("tiles.json", tileset);
    fs::create_symlink("tiles.json", directory / "alias.json");
    directory.write("map.tmx", make_xml_map("<tileset firstgid='1' source='tiles.json'/>"));
    directory.write("all.world", R"({"maps":[{"fileName":"map.tmx"}]})");
    for (const char* input : {"map.tmx", "all.world"})
        for (const char* output : {"tiles.json", "alias.json"})
            EXPECT_THAT(get_error_text(convert_file(Loader(), directory / input, directory / output)),
                        HasSubstr("would replace the input file"));
    EXPECT_EQ(directory.read("tiles.json"), tileset);
}
#endif

TEST(Converting, EveryKindOfFileOntoItselfKeepsItsContent) {
    const TemporaryDirectory directory;
    for (const auto& [name, text] :
         std::map<std::string, std::string>{{"a.tmj", R"({"type":"map","class":"Kept"})"},
                                            {"a.tsj", R"({"name":"Kept","tilewidth":8,"tileheight":8})"},
                                            {"a.tj", R"({"object":{"name":"Kept"}})"},
                                            {"a.world", R"({"gridWidth":8,"maps":[{"fileName":"Kept"}]})"}}) {
        const fs::path path = directory.write(name, text);
        EXPECT_EQ(get_error_text(convert_file(Loader(), path, path)), "no error");
        EXPECT_THAT(directory.read(name), ::testing::AllOf(HasSubstr("\"Kept\""), ::testing::Ne(text)));
        directory.write(name, text.substr(0, 20));
        EXPECT_THAT(get_error_text(convert_file(Loader(), path, path)), HasSubstr("truncated"));
        EXPECT_EQ(directory.read(name), text.substr(0, 20));
    }
    ASSERT_TRUE(save_types({.classes = {{1, "Door"}}}, directory / "types.json"));
    EXPECT_THAT(get_error_text(convert_file(Loader(), directory / "types.json", directory / "types.json")),
                HasSubstr("not a map, a tileset, a template or a world"));
    EXPECT_EQ(get_value(Loader().load_project(directory / "types.json"))->classes.at(0).name, "Door");
}

} // namespace
} // namespace tz::test
