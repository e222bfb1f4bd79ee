#pragma once

/// Build pipeline operations: the implementation of `terrazzo convert`, `info`, `check` and `codegen`.

#include <terrazzo/base/export.hpp>
#include <terrazzo/format/load.hpp>
#include <terrazzo/format/save.hpp>

#include <span>

namespace tz {

/// Returns the `.tiled-project` in the nearest directory at or above `file` that has one; of several, the
/// first by name.
TERRAZZO_API std::optional<std::filesystem::path> find_project(const std::filesystem::path& file,
                                                               const FileSystem& files);

/// Returns the dependencies of `map` and of the maps that it uses as images, including the project file and
/// the values of file properties. A map that cannot be loaded is listed, but not followed.
TERRAZZO_API std::vector<std::string> find_all_dependencies(const Loader& loader, const Map& map);

/// Fails if `output` is the same file on disk as one of `inputs`, by any path or link.
TERRAZZO_API Result<> check_output_path(const std::filesystem::path& output,
                                        std::span<const std::string> inputs);

/// Loads a map, tileset, template or world and saves it as `output`, which may be `input` but not one of its
/// dependencies. The extension of `output` must be valid for the kind of file, unless `options.syntax` is
/// set. `options.project` and `options.limits` default to the loader's.
TERRAZZO_API Result<> convert_file(const Loader& loader, const std::filesystem::path& input,
                                   const std::filesystem::path& output, const SaveOptions& options = {});

/// Returns the text that `convert_file` would write, without accessing `output`.
TERRAZZO_API Result<std::string> convert_to_text(const Loader& loader, const std::filesystem::path& input,
                                                 const std::filesystem::path& output,
                                                 const SaveOptions& options = {});
/// Returns the syntax of a built-in format, by its case-insensitive name: tmx, tsx, tx, xml, json, lua or
/// csv.
TERRAZZO_API std::optional<Syntax> find_syntax(std::string_view format_name);

/// A file's layers, tilesets, object counts by class, and dependencies.
struct Summary {
    std::string text; ///< Human-readable, with control characters escaped.
    std::string json;
    /// Transitive, including through a world's maps and maps that are used as images. Includes the project
    /// file and the values of file properties.
    std::vector<std::string> dependencies;
};

TERRAZZO_API Result<Summary> summarize(const Loader& loader, const std::filesystem::path& path);

/// Returns one rule for Make or Ninja. A path that they cannot escape, such as one with a line break, is an
/// error.
TERRAZZO_API Result<std::string> depfile_text(const std::string& target,
                                              std::span<const std::string> prerequisites);

/// Which project a file is checked against when the load options have none.
enum class ProjectSearch { Nearest, None };

/// A diagnostic, and the id of the rule that produced it, such as "unused-tileset". For a diagnostic of the
/// loader the id is the name of its `ErrorCode`.
struct Finding : Diagnostic {
    std::string rule{get_error_code_name(code)};

    friend bool operator==(const Finding&, const Finding&) = default;
};

struct TERRAZZO_API CheckReport {
    std::vector<Finding> findings;     ///< By file and line.
    std::vector<std::string> files;    ///< The checked files, sorted.
    std::vector<std::string> projects; ///< The projects that the files were checked against, sorted.

    std::size_t count_findings(Severity severity) const;
    /// One line for each finding. Those with the same rule and message are grouped under the first.
    std::string text() const;
    std::string json() const;
    /// SARIF 2.1.0, which code review tools show as annotations.
    std::string sarif() const;

    /// Applies the severities and ignored paths of a JSON configuration file: see docs/checking.md.
    Result<> apply_config(const std::filesystem::path& path);
    /// Removes the findings that are in a file written from `json`. Line numbers are not compared.
    Result<> apply_baseline(const std::filesystem::path& path);
};

/// Decodes the content of an image file, and returns the error if that fails. It is called from several
/// threads at once.
using ImageCheck = std::function<Result<>(std::string_view bytes)>;

/// Returns further findings about a loaded map. It is called from several threads at once.
using MapCheck = std::function<std::vector<Finding>(const Map& map)>;

/// Validates `paths` and their dependencies in parallel, on `options.executor`. A directory on disk expands
/// to the Tiled files under it, and a project to its directories. Without `check_image`, only the headers of
/// images are read.
TERRAZZO_API CheckReport check_files(std::span<const std::filesystem::path> paths,
                                     const LoadOptions& options = {},
                                     ProjectSearch search = ProjectSearch::Nearest,
                                     const ImageCheck& check_image = {}, const MapCheck& check_map = {});

/// Returns a C++ header with an enum or struct for each of the project's types, and their descriptions for
/// `read_as`. Fails if `name_space`, which may be nested, is not a valid identifier.
TERRAZZO_API Result<std::string> generate_header(const Project& project,
                                                 std::string_view name_space = "tiled");

} // namespace tz
