#include "child_process.hpp"
#include "command.hpp"
#include "report.hpp"
#include "scripting.hpp"

#include <CLI/CLI.hpp>

namespace tz::cli {
namespace {

struct ScriptArguments {
    std::vector<std::string> extensions;
    std::string project;
};

/// `argument_list` is the script's path followed by its arguments.
ExitStatus run_script(const ScriptArguments& arguments, const std::vector<std::string>& argument_list) {
    if (argument_list.empty() || argument_list[0].starts_with('-')) {
        report(make_error(ErrorCode::InvalidArgument, "expected: terrazzo script [OPTIONS] FILE [ARGS...]"));
        return ExitStatus::BadUsage;
    }
    LoadOptions load_options;
    if (!arguments.project.empty()) {
        std::error_code ignored_error;
        const auto project =
            Loader().load_project(std::filesystem::absolute(native_path(arguments.project), ignored_error));
        if (!report_result(project))
            return ExitStatus::BadInput;
        load_options.project = *project;
    }
    auto engine = start_engine(load_options, arguments.extensions,
                               {argument_list.begin() + 1, argument_list.end()}, stdout);
    return report_result(engine) && report_result(engine->run(native_path(argument_list[0])))
               ? ExitStatus::Success
               : ExitStatus::BadInput;
}

} // namespace

Result<ScriptEngine> start_engine(const LoadOptions& load_options, const std::vector<std::string>& extensions,
                                  std::vector<std::string> arguments, std::FILE* log) {
    const auto print = [log](ScriptChannel channel, std::string_view text) {
        std::FILE* stream = channel == ScriptChannel::Log ? log : stderr;
        // One write keeps the lines of parallel engines apart.
        std::fwrite(std::string(text).append(1, '\n').data(), 1, text.size() + 1, stream);
        std::fflush(stream);
    };
    ScriptEngine engine({std::move(arguments), to_path_string(get_program_path().parent_path()), load_options,
                         print, launch_process});
    std::vector<Diagnostic> warnings;
    for (const std::string& extension : extensions) {
        const Result<> loaded = engine.load_extension(native_path(extension));
        if (!loaded)
            return loaded.error();
        warnings.append_range(loaded.warnings());
    }
    return {std::move(engine), std::move(warnings)};
}

Command add_script_command(CLI::App& app) {
    const auto arguments = std::make_shared<ScriptArguments>();
    CLI::App& parser = *app.add_subcommand("script", "Run a Tiled script, as tiled --evaluate does");
    parser.footer(
        "After the options come FILE, a plain .js script or a module, and its tiled.scriptArguments.\n\n"
        "Example:\n  terrazzo script count_tiles.js level.tmx");
    // Passes the script's arguments through unparsed.
    parser.prefix_command();
    parser
        .add_option("--extension", arguments->extensions,
                    "Load this script, or the scripts in this directory, first")
        ->allow_extra_args(false);
    parser.add_option("--project", arguments->project, "A .tiled-project, which becomes tiled.project");
    return {&parser, [arguments, &parser] { return run_script(*arguments, parser.remaining()); }};
}

} // namespace tz::cli
