#include "format/fixture.hpp"
#include "support/temporary_directory.hpp"

#include <terrazzo/format/atomic_file.hpp>

#include <thread>

#include <windows.h>

namespace tz::test {
namespace {

namespace fs = std::filesystem;

class WindowsFiles : public ::testing::Test {
protected:
    std::vector<std::string> list_files() const {
        return get_value(disk_file_system()->list(to_path_string(directory.path())));
    }
    /// Opens a file as a virus scanner does, so that it cannot be replaced.
    HANDLE open_for_reading(const fs::path& name) const {
        return CreateFileW((directory / name).c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING,
                           0, nullptr);
    }

    const TemporaryDirectory directory;
};

TEST(WindowsPaths, ConvertToUtf8WithForwardSlashes) {
    EXPECT_EQ(to_path_string(L"C:\\maps\\é地😀.tmx"), "C:/maps/é地😀.tmx");
    EXPECT_EQ(to_path_string(LR"(\\server\share\a.tmx)"), "//server/share/a.tmx");
    EXPECT_EQ(to_path_string(LR"(\\?\C:\a.tmx)"), "C:/a.tmx");
    EXPECT_EQ(to_path_string(LR"(\\?\UNC\server\share\a.tmx)"), "//server/share/a.tmx");
    EXPECT_EQ(to_path_string(fs::current_path().root_name().native() + L"a.tmx"),
              to_path_string(fs::current_path() / "a.tmx"));
    EXPECT_EQ(native_path("é地😀").native(), L"é地😀");
}

TEST(WindowsPaths, InvalidUnicodeIsReplaced) {
    EXPECT_EQ(native_path("a\xFF").native(), L"a\uFFFD");
    EXPECT_EQ(to_path_string(std::wstring(1, wchar_t{0xD800})), "\uFFFD");
}

TEST_F(WindowsFiles, ReferencesStayRelativeHoweverTheDriveIsSpelled) {
    directory.write(L"美術/tiles.tsx", "<tileset/>");
    const fs::path path = directory.write(
        L"mäps/map.tmx", make_xml_map("<tileset firstgid='1' source='..\\美術\\tiles.tsx'/>"));
    const Map map = get_value(load_map(fs::path(path).make_preferred()));
    const std::wstring output = (directory / L"öut.tmx").native();
    for (const std::wstring& spelling :
         {output, static_cast<wchar_t>(output[0] | 0x20) + output.substr(1), LR"(\\?\)" + output}) {
        fs::remove(output);
        EXPECT_EQ(get_error_text(save_map(map, spelling)), "no error");
        EXPECT_THAT(directory.read(L"öut.tmx"), HasSubstr("source=\"美術/tiles.tsx\""));
    }
    const std::wstring other_drive = output[0] == L'Q' ? L"R:/map.tmx" : L"Q:/map.tmx";
    EXPECT_THAT(get_value(map_text(map, other_drive)),
                HasSubstr(to_path_string(directory / L"美術/tiles.tsx")));
}

TEST_F(WindowsFiles, PathsMayExceedMaxPath) {
    const fs::path subdirectory = directory / std::wstring(150, L'd');
    fs::create_directory(subdirectory);
    const fs::path path = subdirectory / std::wstring(150, L'f');
    ASSERT_EQ(get_error_text(save_text("text", path)), "no error");
    EXPECT_EQ(get_value(disk_file_system()->read(to_path_string(path), 9)), "text");
    EXPECT_TRUE(DeleteFileW((LR"(\\?\)" + path.native()).c_str()));
}

TEST_F(WindowsFiles, ASaveIsBinaryAndInvisibleUntilItsCommit) {
    directory.write("a", "old");
    EXPECT_TRUE(AtomicFile(directory / "a").write("abandoned"));
    AtomicFile file(directory / "a");
    EXPECT_TRUE(file.write("1\n\x1A"
                           "2\r\n"));
    EXPECT_EQ(directory.read("a"), "old");
    EXPECT_EQ(get_error_text(file.commit()), "no error");
    EXPECT_EQ(get_value(disk_file_system()->read(to_path_string(directory / "a"), 9)), "1\n\x1A"
                                                                                       "2\r\n");
    EXPECT_THAT(list_files(), ElementsAre("a"));
}

TEST_F(WindowsFiles, ASaveRemovesTheTemporaryFileOfAKilledProcess) {
    directory.write(".terrazzo-0.tmp", "partial");
    EXPECT_TRUE(save_text("new", directory / "a"));
    EXPECT_THAT(list_files(), ElementsAre("a"));
}

TEST_F(WindowsFiles, ParallelSavesInOneDirectoryKeepTheirContent) {
    Executor().run_parallel(200, [&] {
        return [&](std::size_t index) {
            EXPECT_EQ(get_error_text(save_text(std::to_string(index), directory / std::to_string(index))),
                      "no error");
        };
    });
    EXPECT_EQ(list_files().size(), 200U);
    for (const std::string& name : list_files())
        EXPECT_EQ(directory.read(name), name);
}

TEST_F(WindowsFiles, ASaveWaitsForAReaderAndFailsCleanlyIfItStays) {
    directory.write("a", "old");
    const HANDLE reader = open_for_reading("a");
    EXPECT_THAT(get_error_text(save_text("new", directory / "a")), HasSubstr("cannot write the file"));
    EXPECT_EQ(directory.read("a"), "old");
    EXPECT_THAT(list_files(), ElementsAre("a"));

    const std::jthread closer([reader] {
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
        CloseHandle(reader);
    });
    EXPECT_EQ(get_error_text(save_text("new", directory / "a")), "no error");
    EXPECT_EQ(directory.read("a"), "new");
}

TEST_F(WindowsFiles, ReadOnlyFilesDevicesAndDirectoriesAreRejected) {
    SetFileAttributesW(directory.write("a", "old").c_str(), FILE_ATTRIBUTE_READONLY);
    for (const fs::path& path : {directory / "a", directory.path(), directory / "absent/a"})
        EXPECT_THAT(get_error_text(save_text("new", path)), HasSubstr("cannot write the file")) << path;
    EXPECT_EQ(directory.read("a"), "old");
    SetFileAttributesW((directory / "a").c_str(), FILE_ATTRIBUTE_NORMAL);
    EXPECT_THAT(get_error_text(load_map("nul")), HasSubstr("Not a regular file"));
    EXPECT_THAT(get_error_text(load_map(directory.path())), HasSubstr("directory"));
    EXPECT_THAT(get_error_text(load_map(directory / "absent.tmx")), HasSubstr("No such file"));
}

TEST_F(WindowsFiles, AVersionChangesWithinOneSecond) {
    const std::string path = to_path_string(directory.write("a", "same size"));
    std::vector<std::uint64_t> versions;
    for (const DWORD ticks : {0, 10'000}) {
        const HANDLE file =
            CreateFileW((directory / "a").c_str(), GENERIC_WRITE, 0, nullptr, OPEN_EXISTING, 0, nullptr);
        const FILETIME time{ticks, 31'000'000};
        SetFileTime(file, nullptr, nullptr, &time);
        CloseHandle(file);
        versions.push_back(disk_file_system()->version(path));
    }
    EXPECT_NE(versions[0], versions[1]);
}

TEST_F(WindowsFiles, ARootIgnoresCaseAndConfinesBackslashes) {
    directory.write("Mods/map", "inside");
    directory.write("secret", "outside");
    const auto files = rooted_file_system(directory / "mods");
    EXPECT_EQ(get_value(files->read(to_path_string(directory / "Mods/map"), 9)), "inside");
    EXPECT_THAT(get_error_text(files->read(to_path_string(directory / "Mods") + "\\..\\secret", 9)),
                HasSubstr("Outside the root"));
}

} // namespace
} // namespace tz::test
