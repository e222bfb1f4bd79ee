#pragma once

#include <functional>

namespace CLI {
class App;
}

namespace tz::cli {

enum class ExitStatus {
    Success = 0,
    BadInput = 1,
    BadUsage = 2,
    // As in `diff` and `git merge-file`, these commands reserve 1 for their answer.
    Differences = 1,
    Failure = 2
};

/// A subcommand: its argument parser, and the function to run after parsing.
struct Command {
    CLI::App* parser = nullptr;
    std::function<ExitStatus()> run;
};

Command add_automap_command(CLI::App& app);
Command add_render_command(CLI::App& app);
Command add_check_command(CLI::App& app);
Command add_codegen_command(CLI::App& app);
Command add_convert_command(CLI::App& app);
Command add_diff_command(CLI::App& app);
Command add_info_command(CLI::App& app);
Command add_merge_command(CLI::App& app);
/// Only where terrazzo::script is built.
Command add_script_command(CLI::App& app);

} // namespace tz::cli
