#pragma once

#include "format/interface/reader.hpp"

#include <functional>
#include <mutex>

namespace tz::format {

/// Indexed by `FileKind`, without `Other`.
inline constexpr auto file_kind_names = make_string_array("map", "tileset", "template", "world", "project");

inline std::string get_kind_name(FileKind kind) {
    return std::string(file_kind_names[static_cast<std::size_t>(kind)]);
}

struct ImageFile {
    Size size;
    std::string_view added_extension; ///< Appended to the requested path, if that does not exist.
};

/// Loads files, and caches the tilesets, templates and image sizes that maps share. Paths must be normalized.
/// `outer` is the reader of the referencing file, or null. No lock is held during a load: if two threads load
/// the same file, the first result is kept.
class ResourceCache {
public:
    explicit ResourceCache(LoadOptions options);

    const LoadOptions& options() const { return options_; }

    Result<Map> load_map(const std::string& path, const Reader* outer, ReadObserver* observer = nullptr);
    Result<World> load_world(const std::string& path, ReadObserver* observer = nullptr);
    Result<Project> load_project(const std::string& path, const Reader* outer);
    Result<std::shared_ptr<const Tileset>> get_tileset(const std::string& path, const Reader* outer);
    Result<std::shared_ptr<const Template>> get_template(const std::string& path, const Reader* outer);
    Result<ImageFile> find_image(const std::string& path, const Reader& outer);
    Result<FileKind> identify(const std::string& path);

    /// Both bypass the cache.
    Result<Tileset> load_tileset_uncached(const std::string& path, const Reader* outer,
                                          ReadObserver* observer = nullptr);
    Result<Template> load_template_uncached(const std::string& path, const Reader* outer,
                                            ReadObserver* observer = nullptr);

    void forget(const std::string& path);
    void forget_unused();

private:
    template <class T>
    using CacheTable = std::unordered_map<std::string, Result<std::shared_ptr<const T>>>;

    struct ImageInfo {
        Result<ImageFile> file;
        std::vector<std::string> dependencies; ///< The other files that the result depends on.
    };

    /// Returns the context of `outer`, or creates one in `storage` for a new load.
    LoadContext& get_context(const Reader* outer, std::optional<LoadContext>& storage) const;
    Result<std::string> read_file(const std::string& path, const Reader* outer) const;
    template <class T>
    Result<T> load(const std::string& path, FileKind kind, T (*read)(Reader&, Node), const Reader* outer,
                   ReadObserver* observer);
    template <class T>
    Result<std::shared_ptr<const T>> get_or_load(CacheTable<T>& table, const std::string& path,
                                                 const Reader* outer,
                                                 const std::function<Result<T>()>& load_uncached);
    ImageInfo read_image_size(const std::string& path, const Reader& outer);
    ImageInfo search_for_image(const std::string& path, const Reader& outer);

    LoadOptions options_;
    std::mutex mutex_;
    CacheTable<Tileset> tilesets_;
    CacheTable<Template> templates_;
    std::unordered_map<std::string, ImageInfo> images_;
};

} // namespace tz::format
