#include <terrazzo/format/save.hpp>

#include "format/write/writer.hpp"

#include <terrazzo/format/atomic_file.hpp>

namespace tz {
namespace {

using format::Destination;
using format::Whitespace;
using format::Writer;

Result<std::string> serialize_file(const Map& map, const Destination& destination,
                                   const SaveOptions& options) {
    Writer out(destination, options, map.source_details, map.project.get());
    if (out.syntax() == Syntax::Lua)
        return out.finish(write_lua(out, map), Whitespace::Tiled);
    if (out.syntax() == Syntax::Csv)
        return csv_texts(map, destination.path, options)
            .and_then([&](std::vector<OutputFile> files) -> Result<std::string> {
                if (files.size() == 1)
                    return std::move(files.front().text);
                return make_error(
                    ErrorCode::Unsupported,
                    std::format("the map has {} tile layers, and CSV needs a file for each", files.size()),
                    {map.path});
            });
    const int row_length = (map.layout.infinite ? map.storage.chunk_size : map.layout.size).width;
    return out.finish(write_map(out, map), Whitespace::Tiled, row_length);
}

Result<std::string> serialize_file(const Tileset& tileset, const Destination& destination,
                                   const SaveOptions& options) {
    Writer out(destination, options, tileset.source_details);
    if (out.syntax() == Syntax::Lua)
        return out.finish(write_lua(out, tileset), Whitespace::Tiled);
    if (out.syntax() == Syntax::Csv)
        out.fail(ErrorCode::Unsupported, "a tileset cannot be written as CSV");
    format::OutputNode root{"tileset"};
    out.write_versions(root);
    if (!out.is_xml())
        root.add_text("type", "tileset");
    write_tileset(out, root, tileset);
    return out.finish(std::move(root), Whitespace::Tiled);
}

Result<std::string> serialize_file(const Template& object_template, const Destination& destination,
                                   const SaveOptions& options) {
    Writer out(destination, options, object_template.source_details);
    if (out.syntax() >= Syntax::Lua)
        out.fail(ErrorCode::Unsupported, "a template can be written only as XML or JSON");
    return out.finish(write_template(out, object_template), Whitespace::Tiled);
}

Result<std::string> serialize_file(const World& world, const Destination& destination) {
    Writer out(destination, {.syntax = Syntax::Json}, world.source_details);
    return out.finish(write_world(out, world), Whitespace::Plain);
}

Result<std::string> serialize_file(const Project& project, const Destination& destination) {
    Writer out(destination, {.syntax = Syntax::Json}, {}, &project);
    return out.finish(write_types(out, project), Whitespace::Plain);
}

template <class File, class... Options>
Result<> save_file(const File& file, const std::filesystem::path& path, const Options&... options) {
    return serialize_file(file, format::resolve_destination(path), options...)
        .and_then([&](const std::string& text) { return save_text(text, path); });
}

} // namespace

Result<> save_text(std::string_view text, const std::filesystem::path& path) {
    AtomicFile file(path);
    file.write(text);
    return file.commit();
}

Result<std::string> map_text(const Map& map, const std::filesystem::path& path, const SaveOptions& options) {
    return serialize_file(map, {path}, options);
}

Result<> save_map(const Map& map, const std::filesystem::path& path, const SaveOptions& options) {
    if (format::select_syntax(options, path) != Syntax::Csv)
        return save_file(map, path, options);
    return csv_texts(map, path, options).and_then([](const std::vector<OutputFile>& files) -> Result<> {
        for (const OutputFile& file : files)
            if (Result<> saved = save_text(file.text, file.path); !saved)
                return saved;
        return Success{};
    });
}

Result<std::string> tileset_text(const Tileset& tileset, const std::filesystem::path& path,
                                 const SaveOptions& options) {
    return serialize_file(tileset, {path}, options);
}

Result<> save_tileset(const Tileset& tileset, const std::filesystem::path& path, const SaveOptions& options) {
    return save_file(tileset, path, options);
}

Result<std::string> template_text(const Template& object_template, const std::filesystem::path& path,
                                  const SaveOptions& options) {
    return serialize_file(object_template, {path}, options);
}

Result<> save_template(const Template& object_template, const std::filesystem::path& path,
                       const SaveOptions& options) {
    return save_file(object_template, path, options);
}

Result<std::string> world_text(const World& world, const std::filesystem::path& path) {
    return serialize_file(world, {path});
}

Result<> save_world(const World& world, const std::filesystem::path& path) {
    return save_file(world, path);
}

Result<std::string> types_text(const Project& project, const std::filesystem::path& path) {
    return serialize_file(project, {path});
}

Result<> save_types(const Project& project, const std::filesystem::path& path) {
    return save_file(project, path);
}

} // namespace tz
