#include "command.hpp"

#include <CLI/CLI.hpp>

#include <iostream>

int main(int argc, char** argv) {
    using namespace tz::cli;

    CLI::App app("Renders, converts and checks maps from the Tiled editor.", "terrazzo");
    app.set_version_flag("-v,--version", "terrazzo " TERRAZZO_VERSION);
    app.require_subcommand(0, 1);
    // Otherwise CLI11 on Windows takes a path that starts with a slash for an option.
    app.allow_windows_style_options(false);
    const std::vector<Command> commands{
        add_render_command(app),  add_convert_command(app), add_info_command(app), add_check_command(app),
        add_codegen_command(app), add_automap_command(app), add_diff_command(app), add_merge_command(app),
#ifdef TERRAZZO_HAS_SCRIPT
        add_script_command(app),
#endif
    };

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return static_cast<int>(app.exit(error) == 0 ? ExitStatus::Success : ExitStatus::BadUsage);
    }
    const auto selected =
        std::ranges::find_if(commands, [](const Command& command) { return command.parser->parsed(); });
    if (selected != commands.end())
        return static_cast<int>(selected->run());
    std::cerr << app.help();
    return static_cast<int>(ExitStatus::BadUsage);
}
