#include "report.hpp"

#include <cstdio>

namespace tz::cli {

void report(const Diagnostic& diagnostic) {
    std::fprintf(stderr, "%s\n", diagnostic.text().c_str());
}

void report_project(const std::string& path) {
    std::fprintf(stderr, "Using the project %s\n", escape_control_characters(path).c_str());
}

bool print(std::string_view text) {
    const bool printed =
        std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
    if (!printed)
        report(make_error(ErrorCode::WriteFailed, "cannot write to standard output"));
    return printed;
}

} // namespace tz::cli
