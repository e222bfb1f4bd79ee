#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/base/paths.hpp>

namespace tz::inline base {

inline constexpr std::string_view automap_tileset_path = ":/automap-tiles.tsx";

/// True for a URL or one of Tiled's built-in resources, neither of which is in a file system.
TERRAZZO_API bool is_url(std::string_view path);
/// Accepts both POSIX and Windows roots, because maps are shared between systems.
TERRAZZO_API bool is_absolute(std::string_view path);

/// Includes the trailing slash. Empty if `path` has no directory.
TERRAZZO_API std::string_view get_directory(std::string_view path);
TERRAZZO_API std::string_view get_file_name(std::string_view path);
/// In lower case, including the dot. Empty if `path` has no extension.
TERRAZZO_API std::string get_extension(std::string_view path);

/// Converts a caller's path to the model's normalized form.
TERRAZZO_API std::string normalize_path(const std::filesystem::path& path);
/// Resolves a relative `path` against the working directory.
TERRAZZO_API std::string to_absolute_path(std::string_view path);

/// Makes resolved paths relative to the file `owner`: the inverse of `resolve_path`.
class TERRAZZO_API PathRelativizer {
public:
    explicit PathRelativizer(std::string_view owner);
    std::string operator()(std::string_view target) const;

private:
    std::string working_directory_;
    std::string directory_;
};

} // namespace tz::inline base
