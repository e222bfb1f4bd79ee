#pragma once

#include "recording_file_system.hpp"

#include <terrazzo/format/pipeline.hpp>

#include <map>

namespace CLI {
class App;
}

namespace tz::cli {

/// Whether the path of the project in use is printed to standard error.
enum class ProjectNotice { Print, Omit };

/// `--project`, `--no-project` and `--root`: how a command reads its input.
class InputOptions {
public:
    /// This object must outlive the parsing.
    void add_to(CLI::App& command);
    /// Adds only `--root`.
    void add_root(CLI::App& command);
    /// `--allow-missing`, for the commands that can do without a tileset or template.
    void add_allow_missing(CLI::App& command, const std::string& help);

    /// Returns options with the project from --project or, if `input` is set, the nearest one above it, and
    /// prints the project's path to standard error. Reports the error and returns empty if the project cannot
    /// be loaded.
    std::optional<LoadOptions> load_options(const std::filesystem::path& input) const;
    /// Returns a loader with the options of `load_options`. Inputs with the same project share one.
    std::optional<Loader> get_loader(const std::filesystem::path& input, ProjectNotice notice) const;
    std::vector<std::string> list_read_files() const { return read_log_->get_paths(); }
    ProjectSearch search() const { return no_project_ ? ProjectSearch::None : ProjectSearch::Nearest; }

    /// Fails if `output` is one of `other_inputs`, or a file that was read through `load_options`, unless it
    /// is `replaceable_input`.
    Result<> check_output(const std::filesystem::path& output, std::vector<std::string> other_inputs = {},
                          const std::filesystem::path& replaceable_input = {}) const;

private:
    std::shared_ptr<ReadLog> read_log_ = std::make_shared<ReadLog>();
    mutable std::map<std::filesystem::path, std::optional<std::filesystem::path>> project_by_directory_;
    mutable std::map<std::filesystem::path, Loader> loader_by_project_;
    mutable std::set<std::filesystem::path> reported_projects_;
    std::string project_;
    std::string root_;
    bool no_project_ = false;
    bool allow_missing_ = false;
};

} // namespace tz::cli
