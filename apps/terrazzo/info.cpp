#include "command.hpp"
#include "input_options.hpp"
#include "report.hpp"

#include <CLI/CLI.hpp>

namespace tz::cli {
namespace {

struct InfoArguments {
    std::string file;
    std::string depfile;
    std::string target;
    bool json = false;
    InputOptions input_options;
};

bool write_depfile(const InfoArguments& arguments, const Summary& summary, const FileSystem& files) {
    std::vector<std::string> prerequisites;
    if (!arguments.target.empty())
        prerequisites.push_back(to_path_string(native_path(arguments.file)));
    // Make fails on a missing prerequisite, and a missing image has already been reported.
    std::ranges::copy_if(summary.dependencies, std::back_inserter(prerequisites),
                         [&](const std::string& path) { return static_cast<bool>(files.read(path, 0)); });
    const auto rule = depfile_text(
        to_path_string(native_path(arguments.target.empty() ? arguments.file : arguments.target)),
        prerequisites);
    return report_result(rule) &&
           report_result(
               arguments.input_options.check_output(native_path(arguments.depfile), summary.dependencies)) &&
           report_result(save_text(*rule, native_path(arguments.depfile)));
}

ExitStatus run_info(const InfoArguments& arguments) {
    const auto options = arguments.input_options.load_options(native_path(arguments.file));
    if (!options)
        return ExitStatus::BadInput;
    const Loader loader(*options);
    const Result<Summary> summary = summarize(loader, native_path(arguments.file));
    const bool done = report_result(summary) && print(arguments.json ? summary->json : summary->text) &&
                      (arguments.depfile.empty() || write_depfile(arguments, *summary, loader.files()));
    return done ? ExitStatus::Success : ExitStatus::BadInput;
}

} // namespace

Command add_info_command(CLI::App& app) {
    const auto arguments = std::make_shared<InfoArguments>();
    CLI::App* command =
        app.add_subcommand("info", "Show a file's layers, tilesets, objects and dependencies");
    command->add_option("FILE", arguments->file, "A map, tileset, template, world or project")->required();
    command->add_flag("--json", arguments->json, "Print JSON");
    auto* depfile =
        command
            ->add_option("--depfile", arguments->depfile, "Also write a rule for Make or Ninja to this file")
            ->type_name("FILE");
    command->add_option("--target", arguments->target, "The rule's target; by default FILE itself")
        ->needs(depfile);
    arguments->input_options.add_to(*command);
    command->footer("Example: terrazzo info level.tmx --depfile build/level.d --target build/level.tmj");
    return {command, [arguments] { return run_info(*arguments); }};
}

} // namespace tz::cli
