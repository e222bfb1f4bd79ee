#pragma once

/// terrazzo::script: the JavaScript API that Tiled offers without its editor.

#include <terrazzo/base/export.hpp>
#include <terrazzo/format/load.hpp>
#include <terrazzo/script/process.hpp>

namespace tz {

namespace script {
class Host;
}

enum class ScriptChannel {
    Log,     ///< `tiled.log`.
    Problem, ///< `tiled.warn`, `tiled.error`, `console`, loading warnings, and the stack of an uncaught
             ///< exception.
};

struct ScriptOptions {
    std::vector<std::string> arguments; ///< `tiled.scriptArguments`.
    std::string application_directory;  ///< `tiled.applicationDirPath`.
    LoadOptions load;                   ///< For the built-in formats. Its project is `tiled.project`.
    /// Receives one message per call, without a trailing newline. If unset, messages are discarded.
    std::function<void(ScriptChannel, std::string_view)> print;
    ProcessLauncher launch; ///< If unset, scripts cannot start processes.
};

enum class AssetKind { Map, Tileset };

/// A file format that a script has registered.
struct TERRAZZO_API ScriptFormat {
    std::string name;      ///< The short name.
    std::string extension; ///< Without the dot. Several are separated by spaces.
    AssetKind kind = AssetKind::Map;
    bool can_read = false;
    bool can_write = false;

    /// Returns the extension that the file name ends with, ignoring case; empty if there is none.
    std::string_view match_extension(const std::filesystem::path& path) const;
    bool supports(const std::filesystem::path& path) const { return !match_extension(path).empty(); }
};

enum class ScriptWhitespace { Default, Minimal };

/// One JavaScript context, used by one thread at a time. It is not a sandbox: scripts access files with the
/// permissions of the process. Assets are copied across the boundary, so a script never holds a pointer into
/// a `Map`. An uncaught exception becomes the error of the call that ran the script.
class TERRAZZO_API ScriptEngine {
public:
    explicit ScriptEngine(ScriptOptions options = {});
    ScriptEngine(ScriptEngine&&) noexcept;
    ScriptEngine& operator=(ScriptEngine&&) noexcept;
    ~ScriptEngine();

    /// Runs a `.js` file on disk as a plain script, and any other as a module.
    Result<> run(const std::filesystem::path& file);
    /// Runs a file, or a directory's `.js` and `.mjs` files in name order followed by those of each direct
    /// subdirectory. A file in a directory that fails is skipped with a warning.
    Result<> load_extension(const std::filesystem::path& file_or_directory);

    /// In the order of registration.
    std::vector<ScriptFormat> formats();
    Result<Map> read_map(const ScriptFormat& format, const std::filesystem::path& path);
    Result<std::shared_ptr<const Tileset>> read_tileset(const ScriptFormat& format,
                                                        const std::filesystem::path& path);
    Result<> write(const ScriptFormat& format, const Map& map, const std::filesystem::path& path,
                   ScriptWhitespace whitespace = ScriptWhitespace::Default);
    Result<> write(const ScriptFormat& format, const std::shared_ptr<const Tileset>& tileset,
                   const std::filesystem::path& path,
                   ScriptWhitespace whitespace = ScriptWhitespace::Default);

private:
    std::unique_ptr<script::Host> host_;
};

} // namespace tz
