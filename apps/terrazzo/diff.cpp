#include "command.hpp"
#include "diff_image.hpp"
#include "input_options.hpp"
#include "map_version.hpp"
#include "report.hpp"

#include <terrazzo/image/codec.hpp>

#include <CLI/CLI.hpp>

namespace tz::cli {
namespace {

struct DiffArguments {
    std::string before;
    std::string after;
    std::string path;
    std::string image;
    bool all_cells = false;
    InputOptions input_options;
};

ExitStatus run_diff(const DiffArguments& arguments) {
    const std::string& path = arguments.path.empty() ? arguments.after : arguments.path;
    const std::optional<Loader> loader =
        arguments.input_options.get_loader(native_path(path), ProjectNotice::Omit);
    if (!loader)
        return ExitStatus::Failure;
    const VersionLoader versions(loader->options());
    const bool is_removed = versions.is_absent(arguments.after);
    std::optional<Map> after = versions.load_as(is_removed ? arguments.before : arguments.after, path);
    std::optional<Map> before =
        after ? versions.load_beside(is_removed ? arguments.after : arguments.before, *after) : std::nullopt;
    if (is_removed)
        std::swap(before, after);
    if (!after || !before)
        return ExitStatus::Failure;
    const MapComparison comparison =
        compare_maps(*before, *after, arguments.all_cells ? CompareOptions{SIZE_MAX} : CompareOptions{});
    if (!print(comparison.text))
        return ExitStatus::Failure;
    if (!arguments.image.empty()) {
        const std::filesystem::path output = native_path(arguments.image);
        std::vector<std::string> inputs = find_all_dependencies(*loader, *before);
        inputs.append_range(find_all_dependencies(*loader, *after));
        inputs.push_back(path);
        const Result<> saved =
            arguments.input_options.check_output(output, std::move(inputs))
                .and_then([&](Success) {
                    return draw_changes(*before, *after, comparison.changes, loader->options());
                })
                .and_then([&](const Image& image) { return save_image(image, output); });
        if (!report_result(saved))
            return ExitStatus::Failure;
    }
    return comparison.changes.empty() ? ExitStatus::Success : ExitStatus::Differences;
}

} // namespace

Command add_diff_command(CLI::App& app) {
    const auto arguments = std::make_shared<DiffArguments>();
    CLI::App& parser = *app.add_subcommand("diff", "Show what changed between two versions of a map");
    parser.footer("The exit status is 0 if they are equal, 1 if they differ, and 2 after an error.\n"
                  "Example: terrazzo diff old/level.tmx level.tmx --image changes.png");
    parser.add_option("A", arguments->before, "The old version")->required();
    parser.add_option("B", arguments->after, "The new version")->required();
    parser.add_option("--image", arguments->image, "Also draw both versions, with the changes outlined")
        ->type_name("FILE");
    parser.add_flag("--all-cells", arguments->all_cells,
                    "List every changed cell, not only 20 lines a layer");
    parser.add_option("--path", arguments->path, "The map's own path, if B is a temporary copy")
        ->type_name("FILE");
    arguments->input_options.add_to(parser);
    return {&parser, [arguments] { return run_diff(*arguments); }};
}

} // namespace tz::cli
