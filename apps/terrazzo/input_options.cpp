#include "input_options.hpp"

#include "report.hpp"

#include <CLI/CLI.hpp>

namespace tz::cli {

void InputOptions::add_to(CLI::App& command) {
    auto* project_option =
        command
            .add_option("--project", project_,
                        "The project or types file; by default the nearest above the input")
            ->type_name("FILE");
    command.add_flag("--no-project", no_project_, "Use no project")->excludes(project_option);
    add_root(command);
}

void InputOptions::add_root(CLI::App& command) {
    command.add_option("--root", root_, "Read no file outside this directory")->check(CLI::ExistingDirectory);
}

void InputOptions::add_allow_missing(CLI::App& command, const std::string& help) {
    command.add_flag("--allow-missing", allow_missing_, help);
}

std::optional<LoadOptions> InputOptions::load_options(const std::filesystem::path& input) const {
    return get_loader(input, input.empty() ? ProjectNotice::Omit : ProjectNotice::Print)
        .transform([](const Loader& loader) { return loader.options(); });
}

std::optional<Loader> InputOptions::get_loader(const std::filesystem::path& input,
                                               ProjectNotice notice) const {
    const auto record = [&](std::shared_ptr<const FileSystem> files) {
        return std::make_shared<RecordingFileSystem>(std::move(files), read_log_);
    };
    LoadOptions options{
        .files = record(root_.empty() ? disk_file_system() : rooted_file_system(native_path(root_))),
        .missing_files = allow_missing_ ? MissingFiles::UsePlaceholder : MissingFiles::Fail,
        .repeated_object_ids = RepeatedObjectIds::Keep};
    std::optional<std::filesystem::path> path;
    if (!project_.empty()) {
        path = native_path(project_);
    } else if (!no_project_ && !input.empty()) {
        const auto [entry, is_new] = project_by_directory_.try_emplace(input.parent_path());
        path = is_new ? entry->second = find_project(input, *options.files) : entry->second;
    }
    if (path && notice == ProjectNotice::Print && reported_projects_.insert(*path).second)
        report_project(to_path_string(*path));
    if (path && !loader_by_project_.contains(*path)) {
        // A project given by --project is trusted, and may be outside the root.
        const auto project =
            Loader(project_.empty() ? options : LoadOptions{.files = record(disk_file_system())})
                .load_project(*path);
        if (!report_result(project))
            return {};
        options.project = *project;
    }
    return loader_by_project_.try_emplace(path.value_or(""), options).first->second;
}

Result<> InputOptions::check_output(const std::filesystem::path& output,
                                    std::vector<std::string> other_inputs,
                                    const std::filesystem::path& replaceable_input) const {
    if (std::error_code ignored_error; std::filesystem::equivalent(output, replaceable_input, ignored_error))
        return Success{};
    other_inputs.append_range(read_log_->get_paths());
    return check_output_path(output, other_inputs);
}

} // namespace tz::cli
