#include "support/temporary_directory.hpp"

#include <terrazzo/script/script.hpp>

#include <gmock/gmock.h>

#include <pthread.h>

namespace tz::test {
namespace {

using ::testing::HasSubstr;

class Scripts : public ::testing::Test {
protected:
    ScriptEngine start() {
        return ScriptEngine(
            {.arguments = {to_path_string(directory.path()), to_path_string(get_sample_path(""))},
             .print = [this](ScriptChannel channel, std::string_view text) {
                 (channel == ScriptChannel::Log ? log : problems).append(text) += '\n';
             }});
    }

    TemporaryDirectory directory;
    std::string log;
    std::string problems;
    ScriptEngine engine = start();
};

/// Each of these modules checks a part of the API that Tiled 1.8.2 lacks, and throws if it is wrong.
class ScriptChecks : public Scripts, public ::testing::WithParamInterface<const char*> {};

TEST_P(ScriptChecks, Pass) {
    const Result<> result =
        engine.run(std::filesystem::path(TERRAZZO_SOURCE_DIR) / "tests/script/checks" / GetParam());
    EXPECT_TRUE(result) << problems << result.error().text();
    EXPECT_EQ(log, "checked\n");
}

INSTANTIATE_TEST_SUITE_P(, ScriptChecks,
                         ::testing::Values("lifetime.mjs", "qt.mjs", "rules.mjs", "types.mjs", "values.mjs"));

TEST_F(Scripts, PlainScriptsShareAScopeAndModulesImport) {
    directory.write("lib/deep/answer.mjs", "export const answer = 42;");
    directory.write("a.js", "\xEF\xBB\xBFvar shared = FileInfo.fileName(__filename);");
    directory.write("b.mjs", "import {answer} from './lib/deep/answer.mjs'; tiled.log(shared + answer);");
    directory.write("lib/c.js", "tiled.log(new TextFile('ext:data.txt').readAll());");
    directory.write("lib/deep/never.js", "tiled.log('too deep');");
    directory.write("data.txt", "data");
    EXPECT_TRUE(engine.load_extension(directory.path()));
    EXPECT_EQ(log, "a.js42\ndata\n");
}

TEST_F(Scripts, EachScriptHasItsOwnTopLevelConstants) {
    directory.write("a.js", "const label = 'a'; function getA() { return label; }");
    directory.write("b.js", "const label = 'b'; function getB() { return label; } // No newline");
    directory.write("c.js", "var label = 'c'; tiled.log(getA() + getB() + label);");
    EXPECT_THAT(engine.load_extension(directory.path()).warnings(), ::testing::IsEmpty());
    EXPECT_EQ(log, "abc\n");
}

TEST_F(Scripts, RecursionThrowsOnASmallThreadStack) {
    const auto path = directory.write(
        "deep.js", "try { (function recurse() { recurse(); })(); } catch (error) { tiled.log('caught'); }");
    std::function<void()> run_script = [&] { EXPECT_TRUE(engine.run(path)); };
    const auto call = [](void* function) -> void* {
        return (*static_cast<std::function<void()>*>(function))(), nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 512 << 10);
    pthread_t thread{};
    ASSERT_EQ(pthread_create(&thread, &attributes, call, &run_script), 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    EXPECT_EQ(log, "caught\n");
}

TEST_F(Scripts, RunningOneFileRunsNoOther) {
    directory.write("other.js", "tiled.log('other');");
    EXPECT_TRUE(engine.load_extension(directory.write("one.js", "tiled.log('one');")));
    EXPECT_EQ(log, "one\n");
}

TEST_F(Scripts, AnExceptionHasItsLocationAndStack) {
    for (const char* name : {"bad.js", "bad.mjs"}) {
        const Result<> result =
            engine.run(directory.write(name, "function inner() {\n new TileMap().layerAt(0);\n}\ninner();"));
        ASSERT_FALSE(result);
        EXPECT_EQ(result.error().text(),
                  to_path_string(directory / name) + ":2: error: Error: Index out of range");
        EXPECT_THAT(std::exchange(problems, {}), HasSubstr("at inner"));
    }
    EXPECT_EQ(engine.run(directory.write("syntax.js", "\n\nlet = = 1")).error().line, 3);
    EXPECT_FALSE(engine.run(directory.write("rejects.js", "Promise.reject(new Error('late'))")));
    EXPECT_FALSE(engine.run(directory.write("deep.js", "(function again() { again(); })()")));
    EXPECT_FALSE(engine.run(directory.write("odd.js", "throw Object.create(null)")));
    EXPECT_THAT(engine.run(directory / "absent.js").error().message, HasSubstr("cannot read"));
}

TEST_F(Scripts, AFailingExtensionDoesNotStopTheOthers) {
    directory.write("a.js", "throw new Error('first')");
    directory.write("b.js", "tiled.registerTool('t', {}); tiled.extendMenu('File', []); tiled.log('second')");
    const Result<> loaded = engine.load_extension(directory.path());
    ASSERT_TRUE(loaded);
    EXPECT_THAT(loaded.warnings().at(0).text(),
                ::testing::AllOf(HasSubstr("a.js:1: warning"), HasSubstr("first")));
    EXPECT_EQ(log, "second\n");
}

TEST_F(Scripts, UnavailableApisThrow) {
    for (const char* call : {"tiled.alert('')", "new Dialog()", "new TileMap().resize()"})
        EXPECT_THAT(engine.run(directory.write("gui.js", call)).error().message,
                    HasSubstr("needs Tiled's editor"));
    EXPECT_THAT(engine.run(directory.write("run.js", "new Process().exec('true')")).error().message,
                HasSubstr("start programs"));
}

TEST_F(Scripts, FormatsReadAndWriteTheModel) {
    ASSERT_TRUE(engine.run(directory.write("width.js", R"(tiled.registerMapFormat('width', {
        name: 'Width', extension: 'W.txt',
        read(path) { const map = new TileMap(); map.width = new TextFile(path).readAll(); return map; },
        write: (map, path, options) => `${map.width} is too wide, ${options}`,
    }))")));
    const ScriptFormat format = engine.formats().at(0);
    EXPECT_TRUE(format.supports("a.w.TXT"));
    EXPECT_FALSE(format.supports("aw.txt"));
    const Result<Map> map = engine.read_map(format, directory.write("in.w.txt", "12"));
    EXPECT_EQ(map->layout.size.width, 12);
    EXPECT_THAT(engine.write(format, *map, "out", ScriptWhitespace::Minimal).error().message,
                HasSubstr("12 is too wide, 1"));
}

} // namespace
} // namespace tz::test
