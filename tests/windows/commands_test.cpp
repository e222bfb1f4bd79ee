#include "format/fixture.hpp"
#include "support/command_test.hpp"

#include <terrazzo/image/codec.hpp>

namespace tz::test {
namespace {

using WindowsCommands = CommandTest;

TEST_F(WindowsCommands, TakeNonAsciiPathsWithDriveLettersAndBackslashes) {
    const std::string subdirectory = to_path_string(directory.path()) + "\\地図 é";
    std::filesystem::copy(get_sample_path("physics"), native_path(subdirectory),
                          std::filesystem::copy_options::recursive);
    EXPECT_EQ(terrazzo({"convert", "--root", "地図 é", subdirectory + "\\arena.tmx", "Ω😀.tmj"}), 0)
        << directory.read("errors");
    EXPECT_THAT(directory.read(L"Ω😀.tmj"), HasSubstr(R"("\u5730\u56f3 \u00e9\/tiles.tsx")"));
    EXPECT_EQ(terrazzo({"render", "Ω😀.tmj", "地図 é\\ü.png"}), 0) << directory.read("errors");
    EXPECT_EQ(get_value(decode_image(directory.read(L"地図 é/ü.png"))).size(), (Size{640, 384}));
    EXPECT_EQ(terrazzo({"info", "ñ.tmx"}), 1);
    EXPECT_THAT(directory.read("errors"), HasSubstr("ñ.tmx: error"));
}

TEST_F(WindowsCommands, ScriptsStartProcessesWithExactArgumentsAndEnvironment) {
    directory.write(
        L"子/child.js",
        R"(tiled.log(JSON.stringify([tiled.scriptArguments, new Process().getEnv('TZ_TEST')]));)");
    directory.write("parent.js", R"(
        const child = new Process();
        child.workingDirectory = '子';
        child.setEnv('tz_test', 'é');
        const status = child.exec(tiled.applicationDirPath + '/terrazzo.exe', ['script', 'child.js', ...tiled.scriptArguments]);
        tiled.log(`${tiled.platform} ${status} ${child.readStdOut().trim()} ${new Process().start('absent-program')}`);)");
    EXPECT_EQ(terrazzo({"script", "parent.js", "a b", "", R"(q"\" e\)", "地%PATH%&*"}), 0)
        << directory.read("errors");
    EXPECT_EQ(directory.read("out"), R"(windows 0 [["a b","","q\"\\\" e\\","地%PATH%&*"],"é"] false)"
                                     "\n");
}

TEST_F(WindowsCommands, ScriptsExchangeDataWithProcessesAndKillThem) {
    directory.write("loop.js", "for (;;);");
    directory.write("parent.js", R"(
        const shell = new Process();
        shell.start('cmd', ['/q']);
        shell.writeLine('exit 7');
        shell.closeWriteChannel();
        shell.waitForFinished();
        const loop = new Process();
        loop.start(tiled.applicationDirPath + '/terrazzo.exe', ['script', 'loop.js']);
        const hasFinishedEarly = loop.waitForFinished(10);
        loop.kill();
        tiled.log(`${shell.exitCode} ${hasFinishedEarly} ${loop.waitForFinished()}`);)");
    EXPECT_EQ(terrazzo({"script", "parent.js"}), 0) << directory.read("errors");
    EXPECT_EQ(directory.read("out"), "7 false true\n");
}

TEST_F(WindowsCommands, ScriptsEditMapsAndSurviveUnboundedRecursion) {
    directory.write(L"é.tmx", make_xml_map(""));
    directory.write("edit.js", R"(
        const format = tiled.mapFormat('tmx');
        const map = format.read('é.tmx');
        map.setProperty('edited', true);
        format.write(map, 'é.tmx');
        try { (function recurse() { recurse(); })(); } catch (error) { tiled.log('caught'); })");
    EXPECT_EQ(terrazzo({"script", "edit.js"}), 0) << directory.read("errors");
    EXPECT_EQ(directory.read("out"), "caught\n");
    EXPECT_THAT(directory.read(L"é.tmx"), HasSubstr(R"(name="edited")"));
}

} // namespace
} // namespace tz::test
