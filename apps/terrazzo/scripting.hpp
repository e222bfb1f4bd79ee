#pragma once

#include <terrazzo/script/script.hpp>

#include <cstdio>

namespace tz::cli {

/// Returns an engine that has loaded `extensions`, can start processes, and prints `tiled.log` to `log` and
/// other messages to standard error.
Result<ScriptEngine> start_engine(const LoadOptions& load_options, const std::vector<std::string>& extensions,
                                  std::vector<std::string> arguments, std::FILE* log);

} // namespace tz::cli
