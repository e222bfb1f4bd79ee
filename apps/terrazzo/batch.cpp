#include "batch.hpp"

#include "progress_line.hpp"
#include "report.hpp"

#include <CLI/CLI.hpp>

#include <atomic>
#include <map>

namespace tz::cli {
namespace {

namespace fs = std::filesystem;

struct BatchInput {
    fs::path path;
    fs::path relative_path; ///< Determines the output's path within the output directory.
};

fs::path get_real_path(const fs::path& path) {
    std::error_code ignored_error;
    return fs::weakly_canonical(fs::absolute(path, ignored_error), ignored_error);
}

bool is_map_file(const fs::path& path, const Loader& loader) {
    const std::string extension = CLI::detail::to_lower(to_path_string(path.extension()));
    if (extension != ".json")
        return extension == ".tmx" || extension == ".tmj";
    const Result<FileKind> kind = loader.identify(path);
    return kind && *kind == FileKind::Map;
}

/// Skips hidden files, and the output directory.
Result<std::vector<BatchInput>> list_directory_maps(const fs::path& directory,
                                                    const fs::path& output_directory, const Loader& loader) {
    std::vector<BatchInput> inputs;
    std::error_code error;
    std::error_code ignored_error;
    for (fs::recursive_directory_iterator entry(directory, error); !error && entry != end(entry);
         entry.increment(error)) {
        const fs::path& path = entry->path();
        if (to_path_string(path.filename()).starts_with('.') ||
            fs::equivalent(path, output_directory, ignored_error))
            entry.disable_recursion_pending();
        else if (entry->is_regular_file(ignored_error) && is_map_file(path, loader))
            inputs.push_back({path, path.lexically_relative(directory)});
    }
    if (error)
        return make_error(ErrorCode::ReadFailed, "cannot list the directory: " + error.message(),
                          {to_path_string(directory)});
    if (inputs.empty())
        return make_error(ErrorCode::NotFound, "the directory has no maps", {to_path_string(directory)});
    std::ranges::sort(inputs, {}, &BatchInput::path);
    return inputs;
}

Result<std::vector<BatchInput>> expand_input(const fs::path& path, const fs::path& output_directory,
                                             const Loader& loader) {
    if (std::error_code ignored_error; fs::is_directory(path, ignored_error))
        return list_directory_maps(path, output_directory, loader);
    if (CLI::detail::to_lower(to_path_string(path.extension())) != ".world")
        return std::vector<BatchInput>{{path, path.filename()}};
    return loader.load_world(path).transform([&](const World& world) {
        std::vector<BatchInput> inputs;
        for (const WorldMap& entry : world.maps) {
            const fs::path map = native_path(entry.path);
            const fs::path relative = map.lexically_relative(native_path(world.path).parent_path());
            inputs.push_back(
                {map, relative.empty() || *relative.begin() == ".." ? map.filename() : relative});
        }
        return inputs;
    });
}

/// Fails if an existing output is the input or a dependency of a different job.
Result<> check_shared_inputs(const std::vector<FileJob>& jobs) {
    std::map<fs::path, const FileJob*> job_by_output;
    for (const FileJob& job : jobs)
        if (std::error_code ignored_error; fs::exists(job.output, ignored_error))
            job_by_output.emplace(get_real_path(job.output), &job);
    if (job_by_output.empty())
        return Success{};
    std::vector<std::vector<std::string>> dependency_lists(jobs.size());
    Executor().run_parallel(jobs.size(), [&] {
        return [&](std::size_t i) {
            if (const Result<Map> map = jobs[i].loader.load_map(jobs[i].input))
                dependency_lists[i] = find_all_dependencies(jobs[i].loader, *map);
        };
    });
    std::set<std::string> inputs;
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        inputs.insert_range(dependency_lists[i]);
        if (get_real_path(jobs[i].input) != get_real_path(jobs[i].output))
            inputs.insert(to_path_string(jobs[i].input));
    }
    for (const std::string& input : inputs)
        if (const auto found = job_by_output.find(get_real_path(native_path(input)));
            found != job_by_output.end() && get_real_path(found->second->input) != found->first)
            return check_output_path(found->second->output, {&input, 1});
    return Success{};
}

/// Removes repeated jobs, and fails if two different inputs have the same output.
Result<> remove_duplicate_jobs(std::vector<FileJob>& jobs) {
    std::map<fs::path, fs::path> input_by_output;
    for (FileJob& job : std::exchange(jobs, {})) {
        const auto [entry, is_new] = input_by_output.emplace(job.output.lexically_normal(), job.input);
        if (is_new)
            jobs.push_back(std::move(job));
        else if (get_real_path(entry->second) != get_real_path(job.input))
            return make_error(ErrorCode::InvalidArgument,
                              "both " + to_path_string(entry->second) + " and " + to_path_string(job.input) +
                                  " would be written to this file",
                              {to_path_string(job.output)});
    }
    return Success{};
}

} // namespace

void Batch::add_to(CLI::App& command, const std::string& help) {
    command
        .add_option("PATH", paths_,
                    help + "; or, with --output-dir, any number of maps, directories and worlds")
        ->required();
    command.add_option("--output-dir", output_directory_, "Write the output of each map to this directory")
        ->type_name("DIRECTORY");
    command.add_option("--depfile", depfile_, "Also write rules for Make or Ninja to this file")
        ->type_name("FILE");
    command.add_flag("-q,--quiet", is_quiet_, "Print only warnings and errors");
}

bool Batch::check_usage() const {
    const bool is_valid = has_output_directory() || paths_.size() == 2;
    if (!is_valid)
        report(make_error(ErrorCode::InvalidArgument,
                          "expected an input and an output, or inputs and --output-dir"));
    return is_valid;
}

std::optional<std::vector<FileJob>> Batch::plan_jobs(const InputOptions& input_options,
                                                     const GetExtension& get_extension) const {
    const ProjectNotice notice = is_quiet_ ? ProjectNotice::Omit : ProjectNotice::Print;
    std::vector<FileJob> jobs;
    if (!has_output_directory()) {
        const auto loader = input_options.get_loader(native_path(paths_[0]), notice);
        if (!loader)
            return {};
        jobs.push_back({native_path(paths_[0]), native_path(paths_[1]), *loader});
        return jobs;
    }
    const fs::path output_directory = native_path(output_directory_);
    for (const std::string& path : paths_) {
        const auto lister = input_options.get_loader(native_path(path), ProjectNotice::Omit);
        if (!lister)
            return {};
        const auto inputs = expand_input(native_path(path), output_directory, *lister);
        if (!report_result(inputs))
            return {};
        for (const auto& [input, relative_path] : *inputs) {
            const auto loader = input_options.get_loader(input, notice);
            if (!loader)
                return {};
            jobs.push_back(
                {input,
                 (output_directory / relative_path).replace_extension(native_path(get_extension(input))),
                 *loader});
        }
    }
    if (!report_result(remove_duplicate_jobs(jobs)) || !report_result(check_shared_inputs(jobs)))
        return {};
    // A directory that cannot be created is reported when its file is written.
    std::error_code ignored_error;
    for (const FileJob& job : jobs)
        fs::create_directories(job.output.parent_path(), ignored_error);
    return jobs;
}

bool Batch::run_jobs(std::string_view label, std::size_t job_count, const RunJob& run_job) const {
    ProgressLine progress(is_quiet_ ? "" : label, job_count);
    std::atomic<bool> has_failed = false;
    Executor().run_parallel(job_count, [&] {
        return [&](std::size_t index) {
            if (!run_job(index, [&](double fraction) { progress.set_fraction(index, fraction); }))
                has_failed = true;
            progress.set_fraction(index, 1);
        };
    });
    return !has_failed;
}

bool Batch::write_depfile(const InputOptions& input_options, std::span<const fs::path> outputs,
                          std::vector<std::string> other_inputs) const {
    if (depfile_.empty())
        return true;
    other_inputs.append_range(input_options.list_read_files());
    std::string rules;
    for (const fs::path& output : outputs) {
        const Result<std::string> rule = depfile_text(to_path_string(output), other_inputs);
        if (!report_result(rule))
            return false;
        rules += *rule;
    }
    for (const fs::path& output : outputs)
        other_inputs.push_back(to_path_string(output));
    return report_result(check_output_path(native_path(depfile_), other_inputs)) &&
           report_result(save_text(rules, native_path(depfile_)));
}

} // namespace tz::cli
