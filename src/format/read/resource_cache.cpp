#include "format/interface/resource_cache.hpp"

#include "base/paths.hpp"
#include "format/interface/image_header.hpp"
#include "format/interface/read_file.hpp"
#include "format/read/automap_tileset.hpp"
#include "format/read/read.hpp"

#include <terrazzo/grid/bounds.hpp>

namespace tz::format {
namespace {

bool is_automap_tileset(std::string_view path) {
    return path.substr(path.starts_with("qrc") ? 3 : 0) == automap_tileset_path;
}

/// An empty JSON object is a valid world or project, so only a different detected kind excludes them.
bool is_compatible_kind(FileKind expected, FileKind found, const ParsedFile& document) {
    const bool may_be_empty = expected == FileKind::World || expected == FileKind::Project;
    const Node root = document.root();
    return found == expected ||
           (found == FileKind::Other && may_be_empty && !document.is_xml() && !root.has_children());
}

Tileset read_tileset_file(Reader& in, Node root) {
    Tileset tileset = read_tileset(in, root);
    tileset.path = in.file();
    return tileset;
}

template <class File>
std::span<const Layer> get_layers(const File& file) {
    if constexpr (std::is_same_v<File, Map>)
        return file.layers;
    else
        return {};
}

/// Like Tiled, loading appends these to the path of a missing image. A path that already has one of them is
/// tried only with the first two, which file managers hide.
constexpr auto image_extensions = make_string_array(".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp", ".tga",
                                                    ".svg", ".tif", ".tiff", ".pbm", ".pgm", ".ppm");

} // namespace

FileKind detect_file_kind(const ParsedFile& document) {
    const Node root = document.root();
    if (const auto named = find_index(file_kind_names, document.is_xml() ? root.name() : root["type"].text()))
        return document.is_xml() && *named > 2 ? FileKind::Other : static_cast<FileKind>(*named);
    if (document.is_xml())
        return root.name() == "objecttypes" ? FileKind::Project : FileKind::Other;
    if (root.kind() == NodeKind::Array)
        return root.first_child()["name"] ? FileKind::Project : FileKind::Other;
    if (root["orientation"] || (root["layers"] && root["tilewidth"]))
        return FileKind::Map;
    if (root["tilewidth"] && root["tileheight"])
        return FileKind::Tileset;
    if (root["object"].kind() == NodeKind::Record)
        return FileKind::Template;
    const std::string extension = get_extension(document.path());
    if (extension == ".world" || root["maps"].first_child()["fileName"] ||
        root["patterns"].first_child()["regexp"])
        return FileKind::World;
    return extension == ".tiled-project" || root["propertyTypes"] ? FileKind::Project : FileKind::Other;
}

ResourceCache::ResourceCache(LoadOptions options) : options_(std::move(options)) {
    if (!options_.files)
        options_.files = disk_file_system();
}

LoadContext& ResourceCache::get_context(const Reader* outer, std::optional<LoadContext>& storage) const {
    return outer ? outer->context() : storage.emplace(options_.limits);
}

Result<std::string> ResourceCache::read_file(const std::string& path, const Reader* outer) const {
    if (is_automap_tileset(path))
        return std::string(automap_tileset);
    int depth = 0;
    for (; outer; outer = outer->outer(), ++depth)
        if (outer->file() == path)
            return make_error(ErrorCode::CircularReference, "the file references itself", {path});
    const Limits& limits = options_.limits;
    if (depth > limits.reference_depth)
        return make_error(ErrorCode::LimitExceeded,
                          format_limit_error("the chain of file references is too long", "reference_depth",
                                             limits.reference_depth),
                          {path});
    return read_file_within_limits(options_, path);
}

template <class T>
Result<T> ResourceCache::load(const std::string& path, FileKind kind, T (*read)(Reader&, Node),
                              const Reader* outer, ReadObserver* observer) {
    auto content = read_file(path, outer);
    if (!content)
        return content.error();
    std::optional<LoadContext> own_context;
    LoadContext& context = get_context(outer, own_context);
    const ParsedFile document(path, std::move(*content), options_.limits, context);
    if (document.error())
        return *document.error();
    if (const FileKind found = detect_file_kind(document); !is_compatible_kind(kind, found, document)) {
        return make_error(ErrorCode::WrongFileKind,
                          found == FileKind::Other
                              ? "the file is not a Tiled " + get_kind_name(kind)
                              : "the file is a " + get_kind_name(found) + ", not a " + get_kind_name(kind),
                          {path});
    }
    Reader in(document, *this, context, outer, observer);
    // The model's strings are copies of parts of the text.
    in.charge_memory({}, document.get_text_size());
    T value = read(in, document.root());
    if constexpr (!std::is_same_v<T, Project>)
        if (!in.failed())
            value.source_details = capture_source_details(in, kind, get_layers(value));
    return in.finish(std::move(value));
}

template <class T>
Result<std::shared_ptr<const T>> ResourceCache::get_or_load(CacheTable<T>& table, const std::string& path,
                                                            const Reader* outer,
                                                            const std::function<Result<T>()>& load_uncached) {
    {
        const std::lock_guard lock(mutex_);
        if (const auto cached = table.find(path); cached != table.end())
            return cached->second;
    }
    if (outer && outer->context().failed_files.contains(path))
        return outer->context().failed_files.at(path);
    Result<T> loaded = load_uncached();
    if (!loaded && outer && loaded.error().line > 0)
        outer->context().failed_files.emplace(path, loaded.error());
    if (!loaded)
        return {loaded.error(), loaded.warnings()};
    std::shared_ptr<const T> value = std::make_shared<T>(std::move(*loaded));
    const std::lock_guard lock(mutex_);
    return table.try_emplace(path, std::move(value), loaded.warnings()).first->second;
}

Result<Map> ResourceCache::load_map(const std::string& path, const Reader* outer, ReadObserver* observer) {
    return load(path, FileKind::Map, read_map, outer, observer);
}

Result<World> ResourceCache::load_world(const std::string& path, ReadObserver* observer) {
    return load(path, FileKind::World, read_world, nullptr, observer);
}

Result<Project> ResourceCache::load_project(const std::string& path, const Reader* outer) {
    return load(path, FileKind::Project, read_project, outer, nullptr);
}

Result<Tileset> ResourceCache::load_tileset_uncached(const std::string& path, const Reader* outer,
                                                     ReadObserver* observer) {
    return load(path, FileKind::Tileset, read_tileset_file, outer, observer);
}

Result<Template> ResourceCache::load_template_uncached(const std::string& path, const Reader* outer,
                                                       ReadObserver* observer) {
    return load(path, FileKind::Template, read_template, outer, observer);
}

Result<std::shared_ptr<const Tileset>> ResourceCache::get_tileset(const std::string& path,
                                                                  const Reader* outer) {
    if (path != automap_tileset_path && is_automap_tileset(path))
        return get_tileset(std::string(automap_tileset_path), outer);
    return get_or_load<Tileset>(tilesets_, path, outer, [&] { return load_tileset_uncached(path, outer); });
}

Result<std::shared_ptr<const Template>> ResourceCache::get_template(const std::string& path,
                                                                    const Reader* outer) {
    return get_or_load<Template>(templates_, path, outer,
                                 [&] { return load_template_uncached(path, outer); });
}

Result<FileKind> ResourceCache::identify(const std::string& path) {
    auto content = read_file(path, nullptr);
    if (!content)
        return content.error();
    LoadContext context(options_.limits);
    const ParsedFile document(path, std::move(*content), options_.limits, context);
    if (document.error())
        return *document.error();
    return detect_file_kind(document);
}

Result<ImageFile> ResourceCache::find_image(const std::string& path, const Reader& outer) {
    {
        const std::lock_guard lock(mutex_);
        if (const auto cached = images_.find(path); cached != images_.end())
            return cached->second.file;
    }
    ImageInfo info = search_for_image(path, outer);
    // This load's exhausted budget says nothing about the image.
    if (outer.context().is_exhausted())
        return std::move(info.file);
    const std::lock_guard lock(mutex_);
    return images_.try_emplace(path, std::move(info)).first->second.file;
}

ResourceCache::ImageInfo ResourceCache::search_for_image(const std::string& path, const Reader& outer) {
    // A server's maps often lack all of their images. Listing the directory then saves the further attempts.
    constexpr int misses_before_listing = 2;
    auto& directories = outer.context().image_directories;
    const auto searched = directories.find(get_directory(path));
    if (searched != directories.end() && searched->second.error)
        return {*searched->second.error};
    ImageInfo info = read_image_size(path, outer);
    if (info.file || info.file.error().code != ErrorCode::ReadFailed)
        return info;
    auto& [name, directory] = *directories.try_emplace(std::string(get_directory(path))).first;
    if (directory.miss_count++ == misses_before_listing)
        if (const auto names = options_.files->list(name);
            !names && names.error().code == ErrorCode::NotFound)
            directory.error = info.file.error();
    const std::size_t extension_count =
        find_index(image_extensions, get_extension(path)) ? 2 : image_extensions.size();
    for (const std::string_view extension : std::span(image_extensions).first(extension_count))
        if (ImageInfo extended = read_image_size(path + std::string(extension), outer); extended.file)
            return {ImageFile{extended.file->size, extension}, {path + std::string(extension)}};
    return info;
}

ResourceCache::ImageInfo ResourceCache::read_image_size(const std::string& path, const Reader& outer) {
    if (is_url(path))
        return {make_error(ErrorCode::Unsupported, "URLs are not fetched")};
    std::string header;
    // The size of a JPEG or a TIFF follows any amount of other data.
    for (const std::size_t expected : {std::size_t{256}, std::size_t{1} << 16, options_.limits.file_bytes}) {
        auto bytes = options_.files->read(path, expected);
        if (!bytes)
            return {make_error(ErrorCode::ReadFailed, bytes.error().message)};
        if (const auto size = parse_image_size(*bytes, get_extension(path)))
            return {ImageFile{*size}};
        header = std::move(*bytes);
        if (header.size() < expected)
            break;
    }
    const ParsedFile document(path, std::move(header), options_.limits, outer.context());
    if (detect_file_kind(document) != FileKind::Map)
        return {make_error(ErrorCode::CorruptData, "the file is corrupt, or in an unknown format")};
    const Result<Map> image_map = load_map(path, &outer);
    if (!image_map)
        return {image_map.error()};
    return {ImageFile{picture_bounds(*image_map).size()}, dependencies(*image_map)};
}

void ResourceCache::forget(const std::string& path) {
    const std::lock_guard lock(mutex_);
    std::unordered_set<std::string> stale{path};
    const auto evict = [&](auto& table, auto get_dependencies) {
        return std::erase_if(table, [&](const auto& entry) {
            const auto is_stale = [&](const std::string& file) { return stale.contains(file); };
            const bool is_evicted =
                is_stale(entry.first) || std::ranges::any_of(get_dependencies(entry.second), is_stale);
            if (is_evicted)
                stale.insert(entry.first);
            return is_evicted;
        });
    };
    const auto get_file_dependencies = [](const auto& loaded) { return dependencies(**loaded); };
    const auto get_image_dependencies = [](const ImageInfo& image) { return image.dependencies; };
    while (evict(images_, get_image_dependencies) + evict(tilesets_, get_file_dependencies) +
               evict(templates_, get_file_dependencies) >
           0) {
    }
}

void ResourceCache::forget_unused() {
    const std::lock_guard lock(mutex_);
    const auto is_unused = [](const auto& entry) { return entry.second->use_count() == 1; };
    while (std::erase_if(templates_, is_unused) + std::erase_if(tilesets_, is_unused) > 0) {
    }
    images_.clear();
}

} // namespace tz::format
