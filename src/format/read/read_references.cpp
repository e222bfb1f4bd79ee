/// Reads references to other files.

#include "base/paths.hpp"
#include "format/interface/base64.hpp"
#include "format/interface/image_header.hpp"
#include "format/interface/resource_cache.hpp"
#include "format/read/read.hpp"

namespace tz::format {
namespace {

/// Returns the loaded file. On failure, reports an error or a warning according to
/// `LoadOptions::missing_files`, and returns a placeholder.
template <class T>
std::shared_ptr<const T> get_or_placeholder(Reader& in, Node field,
                                            const Result<std::shared_ptr<const T>>& loaded,
                                            std::string_view kind_name, T (*placeholder)(const std::string&),
                                            const std::string& path) {
    in.merge_warnings(loaded.warnings());
    if (loaded)
        return *loaded;
    Diagnostic error = loaded.error();
    if (error.line == 0)
        error = in.make_diagnostic(field,
                                   "cannot load the " + std::string(kind_name) + ' ' + quote_text(path) +
                                       ": " + error.message,
                                   Severity::Error, error.code);
    if (in.cache().options().missing_files == MissingFiles::Fail || in.context().is_exhausted()) {
        in.fail(std::move(error));
    } else {
        error.severity = in.observer() ? Severity::Error : Severity::Warning;
        in.warn(std::move(error));
    }
    return std::make_shared<T>(placeholder(path));
}

Tileset make_placeholder_tileset(const std::string& path) {
    const std::string_view name = get_file_name(path);
    return {.name = std::string(name.substr(0, name.rfind('.'))),
            .tile_size = {32, 32},
            .path = path,
            .placeholder = true};
}

Template make_placeholder_template(const std::string& path) {
    return {path, {}, true};
}

Size read_embedded_image_size(Reader& in, Node image, const std::string& bytes) {
    const auto size = parse_image_size(bytes, '.' + to_lower_case(image["format"].text()));
    if (!size)
        in.fail(image, "the embedded image is corrupt, or in an unknown format", ErrorCode::CorruptData);
    return size.value_or(Size{});
}

/// Sets the size of `image`, and completes its path if that lacks the file's extension.
void find_image_file(Reader& in, Node field, ImageRef& image) {
    const Result<ImageFile> file = in.cache().find_image(image.path, in);
    if (!file)
        return in.report_content_error(
            field, "cannot load the image " + quote_text(image.path) + ": " + file.error().message,
            file.error().code);
    image.size = file->size;
    if (!file->added_extension.empty())
        in.source_data.added_extensions.emplace(image.path += file->added_extension, file->added_extension);
}

} // namespace

GidRange read_tileset_entry(Reader& in, Node node) {
    const int first = in.read_int(node["firstgid"]);
    if (first < 1 || std::cmp_greater(first, Cell::max_index))
        in.fail(node, std::format("firstgid is {}, expected 1 to {}", first, Cell::max_index));
    in.charge_memory(node, sizeof(Tileset));
    const Node source = node["source"];
    if (in.read_string(source).empty())
        return {static_cast<std::uint32_t>(first), std::make_shared<Tileset>(read_tileset(in, node))};
    const std::string path = in.read_path(source, FileRole::Tileset);
    auto& tileset = in.tilesets[path];
    if (!tileset)
        tileset = get_or_placeholder(in, source, in.cache().get_tileset(path, &in), "tileset",
                                     make_placeholder_tileset, path);
    return {static_cast<std::uint32_t>(first), tileset};
}

std::shared_ptr<const Template> read_template_reference(Reader& in, Node field) {
    auto& cached = in.templates[field.text()];
    if (!cached) {
        const std::string path = in.read_path(field, FileRole::Template);
        cached = get_or_placeholder(in, field, in.cache().get_template(path, &in), "template",
                                    make_placeholder_template, path);
    }
    return cached;
}

ImageRef read_image(Reader& in, Node owner) {
    const Node node = owner["image"];
    if (!node || in.failed())
        return {};
    const Node source = in.is_xml() ? node["source"] : node;
    ImageRef image;
    image.path = in.read_path(source, FileRole::Image);
    image.color_key = in.read_color(in.is_xml() ? node["trans"] : owner["transparentcolor"]);
    if (image.color_key)
        image.color_key->a = 255;
    // Tiled writes -1 for a size that it does not know.
    const Point declared = in.is_xml() ? in.read_point(node["width"], node["height"])
                                       : in.read_point(owner["imagewidth"], owner["imageheight"]);
    image.declared_size = {std::max(declared.x, 0), std::max(declared.y, 0)};
    if (!image.path.empty()) {
        find_image_file(in, source, image);
    } else if (const Node data = node["data"]; !trim_whitespace(data.text()).empty()) {
        image.embedded = std::make_shared<std::string>(decode_base64(data.text()));
        image.size = read_embedded_image_size(in, node, *image.embedded);
    }
    if (image.size.area() > in.limits().image_pixels)
        in.fail_limit(
            node,
            std::format("the image {} of size {} has too many pixels", quote_text(image.path), image.size),
            "image_pixels", in.limits().image_pixels);
    if (in.observer())
        in.observer()->on_image(in, node, image);
    return image;
}

} // namespace tz::format
