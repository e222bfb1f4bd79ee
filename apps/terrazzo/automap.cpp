#include "command.hpp"
#include "input_options.hpp"
#include "report.hpp"

#include <terrazzo/format/save.hpp>
#include <terrazzo/rules/automap.hpp>

#include <CLI/CLI.hpp>

namespace tz::cli {
namespace {

struct AutomapArguments {
    std::string map;
    std::string rules;
    std::string output;
    AutomapOptions options;
    InputOptions input_options;
};

ExitStatus automap(const AutomapArguments& arguments) {
    const std::optional<LoadOptions> load_options =
        arguments.input_options.load_options(native_path(arguments.map));
    if (!load_options)
        return ExitStatus::BadInput;
    const Loader loader(*load_options);
    Result<Map> map = loader.load_map(native_path(arguments.map));
    if (!report_result(map))
        return ExitStatus::BadInput;
    const Result<RuleSet> rules = load_rules(
        arguments.rules.empty() ? rules_path_for(*map, loader) : native_path(arguments.rules), loader);
    if (!report_result(rules))
        return ExitStatus::BadInput;
    // The valid rule maps may erase cells that the invalid one would have restored, and the output may be the
    // input.
    if (std::ranges::count(rules.warnings(), Severity::Error, &Diagnostic::severity) > 0) {
        report(make_error(ErrorCode::InvalidValue, "not saved, because a rule map is invalid",
                          {arguments.output}));
        return ExitStatus::BadInput;
    }
    const std::filesystem::path output = native_path(arguments.output);
    const bool saved =
        report_result(arguments.input_options.check_output(output, find_all_dependencies(loader, *map),
                                                           native_path(arguments.map))) &&
        report_result(rules->apply(*map, arguments.options)) && report_result(save_map(*map, output));
    return saved ? ExitStatus::Success : ExitStatus::BadInput;
}

} // namespace

Command add_automap_command(CLI::App& app) {
    const auto arguments = std::make_shared<AutomapArguments>();
    CLI::App& parser = *app.add_subcommand("automap", "Apply automapping rules to a map");
    parser.footer("Example:\n  terrazzo automap draft.tmx --rules rules.txt --output level.tmx");
    parser.add_option("map", arguments->map, "The map to start from")->required();
    parser.add_option("-o,--output", arguments->output, "The output file; its extension selects the format")
        ->required();
    parser.add_option("--rules", arguments->rules,
                      "A rules.txt or a rule map (rules.txt beside the map, else the project's)");
    parser.add_option("--seed", arguments->options.seed, "The seed of the random choices (0)");
    arguments->input_options.add_to(parser);
    return {&parser, [arguments] { return automap(*arguments); }};
}

} // namespace tz::cli
