#pragma once

#include <terrazzo/model/result.hpp>

namespace tz::cli {

/// Prints one line on standard error.
void report(const Diagnostic& diagnostic);

/// Prints a result's warnings, and its error if it has one. True if it succeeded.
template <class T>
bool report_result(const Result<T>& result) {
    for (const Diagnostic& warning : result.warnings())
        report(warning);
    if (!result)
        report(result.error());
    return static_cast<bool>(result);
}

/// Prints on standard error which project a command uses.
void report_project(const std::string& path);

/// Writes to standard output. Reports an error and returns false if the write fails.
bool print(std::string_view text);

} // namespace tz::cli
