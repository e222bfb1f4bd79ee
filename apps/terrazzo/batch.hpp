#pragma once

#include "command.hpp"
#include "input_options.hpp"

namespace tz::cli {

struct FileJob {
    std::filesystem::path input;
    std::filesystem::path output;
    Loader loader; ///< Shared by the jobs that have the same project.
};

/// The file arguments of `convert` and `render`: `IN OUT`, or many inputs with `--output-dir`.
class Batch {
public:
    /// Returns the extension, with its dot, of the output for `input`.
    using GetExtension = std::function<std::string(const std::filesystem::path& input)>;

    using SetProgress = std::function<void(double fraction)>;
    /// Reports its own errors, and returns false if it fails.
    using RunJob = std::function<bool(std::size_t job_index, const SetProgress& set_progress)>;

    /// Also adds `--depfile` and `--quiet`. This object must outlive the parsing.
    void add_to(CLI::App& command, const std::string& help);

    bool is_quiet() const { return is_quiet_; }
    bool has_output_directory() const { return !output_directory_.empty(); }
    /// Reports an error and returns false if the number of paths is wrong.
    bool check_usage() const;
    /// Returns the jobs, after creating their directories. Reports the error and returns empty if an input
    /// cannot be listed, two inputs have the same output, or an output would replace another job's input.
    std::optional<std::vector<FileJob>> plan_jobs(const InputOptions& input_options,
                                                  const GetExtension& get_extension) const;
    /// Runs the jobs in parallel and shows their progress. A failure stops no other job, and returns false.
    bool run_jobs(std::string_view label, std::size_t job_count, const RunJob& run_job) const;
    /// Writes the depfile, if one was requested: each of `outputs` depends on every file that was read.
    bool write_depfile(const InputOptions& input_options, std::span<const std::filesystem::path> outputs,
                       std::vector<std::string> other_inputs = {}) const;

private:
    std::vector<std::string> paths_;
    std::string output_directory_;
    std::string depfile_;
    bool is_quiet_ = false;
};

} // namespace tz::cli
