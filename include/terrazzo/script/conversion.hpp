#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/format/save.hpp>
#include <terrazzo/script/script.hpp>

namespace tz {

struct ScriptedConversion {
    std::filesystem::path input;
    std::filesystem::path output;
    /// A format's case-insensitive short name: a script's, or one that `find_syntax` accepts. It selects the
    /// writer, unless the input needs it as the reader and the output does not have its extension. Empty
    /// selects formats by extension.
    std::string format;
    SaveOptions save;
};

/// Like `convert_file`, but reads and writes maps and tilesets through the engine's formats where one
/// matches.
TERRAZZO_API Result<> convert_with_scripts(ScriptEngine& engine, const Loader& loader,
                                           const ScriptedConversion& job);

} // namespace tz
