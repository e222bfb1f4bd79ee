#include "command.hpp"
#include "input_options.hpp"
#include "map_version.hpp"
#include "report.hpp"

#include <terrazzo/format/save.hpp>
#include <terrazzo/level/map_versions.hpp>

#include <CLI/CLI.hpp>

namespace tz::cli {
namespace {

struct MergeArguments {
    std::string base;
    std::string ours;
    std::string theirs;
    std::string path;
    InputOptions input_options;
};

/// The name of a temporary file has no extension.
Syntax detect_syntax(std::string_view text) {
    return text.find('<') < text.find('{') ? Syntax::Xml : Syntax::Json;
}

/// The working tree has only our version of an image, but the tile ids of each version of the map refer to
/// the size that it declares for an embedded atlas.
Map apply_declared_atlas_sizes(Map map) {
    for (std::size_t i = 0; i < map.tilesets().size(); ++i) {
        const std::shared_ptr<const Tileset> tileset = map.tilesets()[i];
        const ImageRef& image = tileset->image;
        if (!tileset->path.empty() || image.declared_size.empty() || image.size == image.declared_size)
            continue;
        const auto resized = std::make_shared<Tileset>(*tileset);
        resized->image.size = image.declared_size;
        map.replace_tileset(*tileset, resized);
    }
    return map;
}

/// Returns the new content of OURS. If the result equals one side, that side's text is used unchanged,
/// because saving would upgrade an old file format and add ids.
Result<std::string> serialize_merge(const MergeArguments& arguments, const Loader& loader, const Map& merged,
                                    const Map& ours, const Map& theirs) {
    const auto read_text = [&](const std::string& file) {
        return loader.files().read(file, loader.options().limits.file_bytes);
    };
    Result<std::string> our_text = read_text(arguments.ours);
    if (!our_text)
        return our_text;
    const Syntax syntax = detect_syntax(*our_text);
    const auto serialize = [&](const Map& map) {
        return map_text(map, native_path(ours.path), {.syntax = syntax});
    };
    const auto is_equal = [](const Result<std::string>& a, const Result<std::string>& b) {
        return a && b && *a == *b;
    };
    Result<std::string> their_text = read_text(arguments.theirs);
    const Result<std::string> base_text = read_text(arguments.base);
    Result<std::string> merged_text = serialize(merged);
    const bool can_copy_theirs =
        their_text && theirs.path == ours.path && detect_syntax(*their_text) == syntax;
    if (can_copy_theirs && is_equal(our_text, base_text))
        return their_text;
    if (is_equal(their_text, base_text) || is_equal(merged_text, serialize(ours)))
        return our_text;
    return can_copy_theirs && is_equal(merged_text, serialize(theirs)) ? their_text : merged_text;
}

ExitStatus run_merge(const MergeArguments& arguments) {
    const std::string& path = arguments.path.empty() ? arguments.ours : arguments.path;
    const std::optional<Loader> loader =
        arguments.input_options.get_loader(native_path(path), ProjectNotice::Omit);
    if (!loader)
        return ExitStatus::Failure;
    const VersionLoader versions(loader->options());
    const std::optional<Map> ours =
        versions.load_as(arguments.ours, path).transform(apply_declared_atlas_sizes);
    const auto load_other = [&](const std::string& file) {
        return ours ? versions.load_beside(file, *ours).transform(apply_declared_atlas_sizes) : std::nullopt;
    };
    // Git passes an empty base if both branches added the file. All that is equal in both is then added once.
    const std::optional<Map> base = load_other(arguments.base);
    // An empty THEIRS is an error, not the removal of every layer.
    const std::optional<Map> theirs = versions.is_absent(arguments.theirs)
                                          ? versions.load_as(arguments.theirs, path)
                                          : load_other(arguments.theirs);
    if (!ours || !theirs || !base)
        return ExitStatus::Failure;

    const Result<MapMerge> merge = merge_maps(*base, *ours, *theirs, versions.loader());
    if (!report_result(merge))
        return merge.error().code == ErrorCode::Conflict ? ExitStatus::Differences : ExitStatus::Failure;
    const Result<> saved =
        serialize_merge(arguments, *loader, merge->map, *ours, *theirs)
            .and_then([&](const std::string& text) { return save_text(text, native_path(arguments.ours)); });
    if (!report_result(saved))
        return ExitStatus::Failure;
    for (const MergeConflict& conflict : merge->conflicts)
        report(make_error(ErrorCode::Conflict, "conflict in " + conflict.text(), {path}));
    return merge->conflicts.empty() ? ExitStatus::Success : ExitStatus::Differences;
}

} // namespace

Command add_merge_command(CLI::App& app) {
    const auto arguments = std::make_shared<MergeArguments>();
    CLI::App& parser = *app.add_subcommand("merge", "Merge two versions of a map, as a git merge driver");
    parser.footer("The exit status is 0 for a clean merge, 1 for conflicts, and 2 after an error.\n"
                  "Example: git config merge.terrazzo.driver 'terrazzo merge %O %A %B --path %P'");
    parser.add_option("BASE", arguments->base, "The common ancestor")->required();
    parser.add_option("OURS", arguments->ours, "One version, which the result replaces")->required();
    parser.add_option("THEIRS", arguments->theirs, "The other version")->required();
    parser.add_option("--path", arguments->path, "The map's own path, if OURS is a temporary copy")
        ->type_name("FILE");
    arguments->input_options.add_to(parser);
    return {&parser, [arguments] { return run_merge(*arguments); }};
}

} // namespace tz::cli
