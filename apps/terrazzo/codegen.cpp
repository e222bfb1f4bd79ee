#include "command.hpp"
#include "input_options.hpp"
#include "report.hpp"

#include <CLI/CLI.hpp>

namespace tz::cli {
namespace {

struct CodegenArguments {
    std::string project;
    std::string output;
    std::string name_space = "tiled";
    InputOptions input_options;
};

ExitStatus run_codegen(const CodegenArguments& arguments) {
    const Loader loader(*arguments.input_options.load_options({}));
    const auto project = loader.load_project(native_path(arguments.project));
    if (!report_result(project))
        return ExitStatus::BadInput;
    const Result<std::string> header = generate_header(**project, arguments.name_space);
    if (!report_result(header))
        return ExitStatus::BadUsage;
    const bool written =
        arguments.output.empty()
            ? print(*header)
            : report_result(arguments.input_options.check_output(native_path(arguments.output))) &&
                  report_result(save_text(*header, native_path(arguments.output)));
    return written ? ExitStatus::Success : ExitStatus::BadInput;
}

} // namespace

Command add_codegen_command(CLI::App& app) {
    const auto arguments = std::make_shared<CodegenArguments>();
    CLI::App* command = app.add_subcommand("codegen", "Write a C++ header for a project's enums and classes");
    command->add_option("PROJECT", arguments->project, "A project, an exported types file or objecttypes.xml")
        ->required();
    command->add_option("-o,--output", arguments->output, "The header; by default standard output")
        ->type_name("FILE");
    command->add_option("--namespace", arguments->name_space, "The namespace of the types")
        ->capture_default_str();
    arguments->input_options.add_root(*command);
    command->footer("Example: terrazzo codegen game.tiled-project -o src/map_types.hpp --namespace game");
    return {command, [arguments] { return run_codegen(*arguments); }};
}

} // namespace tz::cli
