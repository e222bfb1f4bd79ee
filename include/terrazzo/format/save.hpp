#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/base/limits.hpp>
#include <terrazzo/model/map.hpp>
#include <terrazzo/model/result.hpp>
#include <terrazzo/model/world.hpp>

#include <filesystem>
#include <optional>
#include <string>

namespace tz {

enum class Syntax {
    Xml,
    Json,
    Lua, ///< Tiled's Lua export of a map or tileset. It cannot be loaded again.
    Csv, ///< Tiled's CSV export of a map's tile layers. It cannot be loaded again.
};

struct SaveOptions {
    /// By default JSON for `.tmj`, `.tsj`, `.tj`, `.json` and `.js`, Lua for `.lua`, CSV for `.csv`, and XML
    /// for any other name.
    std::optional<Syntax> syntax;
    /// By default the map's own, `Storage::encoding`. In JSON both `Xml` and `Csv` give plain arrays.
    std::optional<Encoding> encoding;
    bool embed_tilesets = false;
    /// Writes each template instance as a plain object, including the fields that it inherits.
    bool detach_templates = false;
    /// Writes the effective class and properties of every owner, including inherited ones.
    bool resolve_types_and_properties = false;
    /// Omits optional whitespace.
    bool minimize = false;
    /// The source of class defaults. Null for a map's own, or for none.
    std::shared_ptr<const Project> project;
    /// A file that would exceed `file_bytes` or `cells` is not written. Unset means the default limits.
    std::optional<Limits> limits;
};

/// Each function replaces the file at `path` atomically, through `AtomicFile`. External tilesets and
/// templates are referenced, not written. Data that the syntax cannot represent is an error, never omitted.
TERRAZZO_API Result<> save_map(const Map& map, const std::filesystem::path& path,
                               const SaveOptions& options = {});
TERRAZZO_API Result<> save_tileset(const Tileset& tileset, const std::filesystem::path& path,
                                   const SaveOptions& options = {});
TERRAZZO_API Result<> save_template(const Template& object_template, const std::filesystem::path& path,
                                    const SaveOptions& options = {});
/// Worlds are always JSON.
TERRAZZO_API Result<> save_world(const World& world, const std::filesystem::path& path);
/// A project's enums and classes, as the JSON file that Tiled's Custom Types Editor imports.
TERRAZZO_API Result<> save_types(const Project& project, const std::filesystem::path& path);

/// Each function returns the text that its `save_` counterpart would write. Paths in the text are relative to
/// `path`, which is not accessed.
TERRAZZO_API Result<std::string> map_text(const Map& map, const std::filesystem::path& path,
                                          const SaveOptions& options = {});
TERRAZZO_API Result<std::string> tileset_text(const Tileset& tileset, const std::filesystem::path& path,
                                              const SaveOptions& options = {});
TERRAZZO_API Result<std::string> template_text(const Template& object_template,
                                               const std::filesystem::path& path,
                                               const SaveOptions& options = {});
TERRAZZO_API Result<std::string> world_text(const World& world, const std::filesystem::path& path);
TERRAZZO_API Result<std::string> types_text(const Project& project, const std::filesystem::path& path);

struct OutputFile {
    std::filesystem::path path;
    std::string text;
};

/// Returns the files that `save_map` writes for `Syntax::Csv`: `path` if the map has one tile layer, and
/// otherwise `STEM_GROUP_LAYER.csv` for each.
TERRAZZO_API Result<std::vector<OutputFile>> csv_texts(const Map& map, const std::filesystem::path& path,
                                                       const SaveOptions& options = {});

/// Replaces a file with `text`, atomically.
TERRAZZO_API Result<> save_text(std::string_view text, const std::filesystem::path& path);

} // namespace tz
