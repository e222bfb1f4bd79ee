#pragma once

#include <terrazzo/base/executor.hpp>
#include <terrazzo/base/export.hpp>
#include <terrazzo/base/limits.hpp>
#include <terrazzo/format/file_system.hpp>
#include <terrazzo/model/map.hpp>
#include <terrazzo/model/result.hpp>
#include <terrazzo/model/world.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace tz {

/// The handling of a tileset or template that cannot be loaded. A missing image is always a warning.
enum class MissingFiles {
    Fail,
    /// Warns and substitutes an empty tileset or template, as Tiled does, so that references survive saving.
    UsePlaceholder,
};

/// The handling of an object whose id occurs earlier in the same map, which Tiled tolerates.
enum class RepeatedObjectIds {
    Renumber, ///< Warns and assigns a new id. References keep selecting the first object.
    Keep,     ///< For tools that must write the same ids as Tiled.
};

struct LoadOptions {
    std::shared_ptr<const FileSystem> files; ///< Null for the disk.
    /// Gives class members their types, and becomes `Map::project`. May be null.
    std::shared_ptr<const Project> project;
    Limits limits;
    MissingFiles missing_files = MissingFiles::Fail;
    Executor executor; ///< Runs the parallel work: decoding images, rendering and checking files.
    RepeatedObjectIds repeated_object_ids = RepeatedObjectIds::Renumber;
};

/// Loads a map in either syntax, with its tilesets and templates. Paths in the model are resolved against
/// `path`, so they are relative only if it is. To share tilesets between maps, use a `Loader`.
TERRAZZO_API Result<Map> load_map(const std::filesystem::path& path, const LoadOptions& options = {});

/// The kind of a file, detected from its content.
enum class FileKind { Map, Tileset, Template, World, Project, Other };

/// Loads files, and shares tilesets, templates and image sizes between all that it loads. Any number of
/// threads may use one at once. Copies share one cache.
class TERRAZZO_API Loader {
public:
    explicit Loader(LoadOptions options = {});

    Result<Map> load_map(const std::filesystem::path& path) const;
    /// Returns the same pointer and warnings for the same file until `forget` evicts it.
    Result<std::shared_ptr<const Tileset>> load_tileset(const std::filesystem::path& path) const;
    Result<std::shared_ptr<const Template>> load_template(const std::filesystem::path& path) const;
    /// Resolves the world's patterns to map paths, but loads no map.
    Result<World> load_world(const std::filesystem::path& path) const;
    /// A `.tiled-project`, an exported types file, or an old object types file in XML or JSON.
    Result<std::shared_ptr<const Project>> load_project(const std::filesystem::path& path) const;
    /// Fails if the file cannot be read, or is neither XML nor JSON.
    Result<FileKind> identify(const std::filesystem::path& path) const;

    /// Evicts a changed file from the cache, with every tileset and template that depends on it. Maps that
    /// are already loaded are unaffected.
    void forget(const std::filesystem::path& path) const;
    /// Evicts every tileset and template that only the cache references.
    void forget_unused() const;

    const FileSystem& files() const;
    /// The constructor's options, except that `files` is never null.
    const LoadOptions& options() const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

/// Whether `dependencies` includes the values of file properties.
enum class FileProperties { Skip, Include };

/// Returns the resolved paths of the tilesets, templates and images that the argument references, directly or
/// indirectly, sorted and without duplicates. Excludes its own file, URLs and built-in files, and does not
/// open a map that is used as an image.
TERRAZZO_API std::vector<std::string> dependencies(const Map& map,
                                                   FileProperties properties = FileProperties::Skip);
TERRAZZO_API std::vector<std::string> dependencies(const Tileset& tileset,
                                                   FileProperties properties = FileProperties::Skip);
TERRAZZO_API std::vector<std::string> dependencies(const Template& object_template,
                                                   FileProperties properties = FileProperties::Skip);

} // namespace tz
