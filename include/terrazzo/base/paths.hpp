#pragma once

#include <terrazzo/base/export.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace tz {

/// Converts to the path format of the model and of `FileSystem`: UTF-8 with forward slashes.
TERRAZZO_API std::string to_path_string(const std::filesystem::path& path);
/// The inverse of `to_path_string`.
TERRAZZO_API std::filesystem::path native_path(std::string_view text);

/// Resolves `reference` against the file `owner` lexically: backslashes become slashes and `..` collapses.
/// Absolute paths, URLs and the empty path do not depend on `owner`.
TERRAZZO_API std::string resolve_path(std::string_view owner, std::string_view reference);

} // namespace tz
