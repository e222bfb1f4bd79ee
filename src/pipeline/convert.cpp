#include "pipeline/interface/convert.hpp"

#include "base/paths.hpp"
#include "format/interface/resource_cache.hpp"

namespace tz {
namespace {

/// Indexed by `FileKind`. Each extension is surrounded by spaces.
constexpr auto output_extensions =
    format::make_string_array(" .tmx .tmj .xml .json .js .lua .csv ", " .tsx .tsj .xml .json .lua ",
                              " .tx .tj .xml .json ", " .world .json ");

/// Returns the kind of `input`, if it can be converted to `output`.
Result<FileKind> identify_for_conversion(const Loader& loader, const std::filesystem::path& input,
                                         const std::filesystem::path& output, const SaveOptions& options) {
    // A map-only extension avoids parsing the largest kind of file twice.
    const auto has_map_extension = [](const std::filesystem::path& path) {
        const std::string extension = get_extension(to_path_string(path));
        return extension == ".tmx" || extension == ".tmj";
    };
    Result<FileKind> kind =
        has_map_extension(output) || has_map_extension(input) ? FileKind::Map : loader.identify(input);
    if (!kind)
        return kind;
    if (*kind >= FileKind::Project)
        return make_error(ErrorCode::WrongFileKind, "the file is not a map, a tileset, a template or a world",
                          {to_path_string(input)});
    if (*kind == FileKind::World && options.syntax.value_or(Syntax::Json) != Syntax::Json)
        return make_error(ErrorCode::Unsupported, "a world can be written only as JSON",
                          {to_path_string(output)});
    if (!options.syntax && !pipeline::is_valid_extension(*kind, output))
        return make_error(ErrorCode::InvalidArgument,
                          "the name of a " + format::get_kind_name(*kind) + " must end in one of " +
                              std::string(trim_whitespace(output_extensions[std::to_underlying(*kind)])),
                          {to_path_string(output)});
    // An export cannot be loaded again, so it must not replace its source.
    if (std::error_code ignored_error;
        options.syntax >= Syntax::Lua && std::filesystem::equivalent(input, output, ignored_error))
        return make_error(ErrorCode::WriteFailed,
                          "a Lua or CSV export cannot replace its input; choose another name",
                          {to_path_string(output)});
    return kind;
}

} // namespace

bool pipeline::is_valid_extension(FileKind kind, const std::filesystem::path& output) {
    return output_extensions[static_cast<std::size_t>(kind)].contains(
        ' ' + get_extension(to_path_string(output)) + ' ');
}

SaveOptions pipeline::apply_loader_defaults(SaveOptions options, const Loader& loader) {
    options.project = options.project ? options.project : loader.options().project;
    options.limits = options.limits.value_or(loader.options().limits);
    return options;
}

std::optional<std::filesystem::path> find_project(const std::filesystem::path& file,
                                                  const FileSystem& files) {
    const std::string start = normalize_path(file);
    const std::string absolute_path = to_absolute_path(start);
    // Appending ".." keeps a relative path relative.
    std::string step = "./";
    for (auto levels = std::ranges::count(absolute_path, '/'); levels > 0; --levels, step += "../") {
        auto names = files.list(resolve_path(start, step));
        if (!names)
            continue;
        std::erase_if(*names,
                      [](const std::string& name) { return get_extension(name) != ".tiled-project"; });
        if (!names->empty())
            return native_path(resolve_path(start, step + std::ranges::min(*names)));
    }
    return {};
}

Result<> pipeline::save_converted_map(const Loader& loader, const Map& map,
                                      const std::filesystem::path& input, const std::filesystem::path& output,
                                      const SaveOptions& options) {
    if (options.syntax ? options.syntax != Syntax::Csv : get_extension(to_path_string(output)) != ".csv")
        return check_not_a_dependency(loader, map, input, output).and_then([&](Success) {
            return save_map(map, output, options);
        });
    return csv_texts(map, output, options).and_then([&](const std::vector<OutputFile>& files) -> Result<> {
        for (const OutputFile& file : files)
            if (Result<> allowed = check_not_a_dependency(loader, map, input, file.path); !allowed)
                return allowed;
        for (const OutputFile& file : files)
            if (Result<> saved = save_text(file.text, file.path); !saved)
                return saved;
        return Success{};
    });
}

Result<> convert_file(const Loader& loader, const std::filesystem::path& input,
                      const std::filesystem::path& output, const SaveOptions& options) {
    const Result<FileKind> kind = identify_for_conversion(loader, input, output, options);
    if (!kind)
        return kind.error();
    const SaveOptions settings = pipeline::apply_loader_defaults(options, loader);
    const auto load_then_save = [&](auto loaded, auto save) {
        return std::move(loaded).and_then([&](const auto& file) {
            return pipeline::check_not_a_dependency(loader, file, input, output).and_then([&](Success) {
                return save(file);
            });
        });
    };
    switch (*kind) {
    case FileKind::Map:
        return loader.load_map(input).and_then([&](const Map& map) {
            return pipeline::save_converted_map(loader, map, input, output, settings);
        });
    case FileKind::Tileset:
        return load_then_save(loader.load_tileset(input),
                              [&](const auto& tileset) { return save_tileset(*tileset, output, settings); });
    case FileKind::Template:
        return load_then_save(loader.load_template(input),
                              [&](const auto& source) { return save_template(*source, output, settings); });
    default:
        return load_then_save(loader.load_world(input),
                              [&](const World& world) { return save_world(world, output); });
    }
}

Result<std::string> convert_to_text(const Loader& loader, const std::filesystem::path& input,
                                    const std::filesystem::path& output, const SaveOptions& options) {
    const Result<FileKind> kind = identify_for_conversion(loader, input, output, options);
    if (!kind)
        return kind.error();
    const SaveOptions settings = pipeline::apply_loader_defaults(options, loader);
    switch (*kind) {
    case FileKind::Map:
        return loader.load_map(input).and_then(
            [&](const Map& map) { return map_text(map, output, settings); });
    case FileKind::Tileset:
        return loader.load_tileset(input).and_then(
            [&](const auto& tileset) { return tileset_text(*tileset, output, settings); });
    case FileKind::Template:
        return loader.load_template(input).and_then(
            [&](const auto& source) { return template_text(*source, output, settings); });
    default:
        return loader.load_world(input).and_then(
            [&](const World& world) { return world_text(world, output); });
    }
}

std::optional<Syntax> find_syntax(std::string_view format_name) {
    const std::string name = to_lower_case(format_name);
    if (name == "tmx" || name == "tsx" || name == "tx" || name == "xml")
        return Syntax::Xml;
    if (name == "json")
        return Syntax::Json;
    if (name == "lua")
        return Syntax::Lua;
    return name == "csv" ? std::optional(Syntax::Csv) : std::nullopt;
}

} // namespace tz
