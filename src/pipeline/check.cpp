#include <terrazzo/format/pipeline.hpp>

#include "base/paths.hpp"

#include "format/interface/resource_cache.hpp"
#include "pipeline/validator.hpp"
#include <terrazzo/base/executor.hpp>

#include <map>
#include <set>

namespace tz::pipeline {
namespace {

using format::ResourceCache;

struct CheckJob {
    std::string file;
    ResourceCache* cache = nullptr;
    /// False if the file was found by scanning a directory, so it may not be a Tiled file.
    bool is_explicit = true;
    bool checked = true;
    std::vector<Finding> findings;
    std::vector<std::string> referenced;

    /// Skips warnings about other files, which their own jobs report.
    template <class T>
    void add_diagnostics(const Result<T>& result) {
        for (const Diagnostic& warning : result.warnings())
            if (warning.file == file)
                findings.push_back({warning});
        if (!result)
            findings.push_back({result.error()});
    }
};

bool has_tiled_extension(const std::string& file) {
    return format::find_index(format::make_string_array(".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj",
                                                        ".world", ".json", ".xml"),
                              get_extension(file))
        .has_value();
}

/// Other programs also use `.json`, `.xml` and `.tsx`. A malformed file counts as a Tiled file if it contains
/// "tileheight".
bool is_non_tiled_file(const CheckJob& job, const Result<FileKind>& kind) {
    if (job.is_explicit ||
        !format::find_index(format::make_string_array(".json", ".xml", ".tsx"), get_extension(job.file)))
        return false;
    if (kind)
        return *kind >= FileKind::Project;
    const LoadOptions& options = job.cache->options();
    const auto content = options.files->read(job.file, options.limits.file_bytes);
    return content && !content->contains("tileheight");
}

void run_job(CheckJob& job, FileChecks& file_checks) {
    ResourceCache& cache = *job.cache;
    const Result<FileKind> kind = cache.identify(job.file);
    job.checked = !is_non_tiled_file(job, kind);
    if (!job.checked)
        return;
    Validator validator(file_checks);
    if (!kind) {
        job.add_diagnostics(kind);
    } else if (*kind == FileKind::Tileset) {
        job.add_diagnostics(cache.load_tileset_uncached(job.file, nullptr, &validator));
    } else if (*kind == FileKind::Template) {
        job.add_diagnostics(cache.load_template_uncached(job.file, nullptr, &validator));
    } else if (*kind == FileKind::Project) {
        job.add_diagnostics(cache.load_project(job.file, nullptr));
    } else if (*kind == FileKind::World) {
        const Result<World> world = cache.load_world(job.file, &validator);
        job.add_diagnostics(world);
        for (const WorldMap& map : world ? std::span(world->maps) : std::span<const WorldMap>())
            if (map.from_pattern)
                job.referenced.push_back(map.path);
    } else {
        const Result<Map> map = cache.load_map(job.file, nullptr, &validator);
        job.add_diagnostics(map);
        if (map)
            validator.finish_map(*map);
        if (map && file_checks.check_map)
            job.findings.append_range(file_checks.check_map(*map));
    }
    job.findings.append_range(validator.findings());
    job.referenced.append_range(validator.referenced());
}

class Checker {
public:
    Checker(const LoadOptions& options, ProjectSearch search, const ImageCheck& check_image,
            const MapCheck& check_map)
        : default_cache_(enable_placeholders(options)),
          file_checks_{CaseChecker(*default_cache_.options().files), ImageChecker(check_image), check_map},
          searches_for_projects_(search == ProjectSearch::Nearest && !options.project) {
        if (options.project)
            projects_.insert(options.project->path);
    }

    void add(const std::string& path) {
        if (get_extension(path) != ".tiled-project")
            return add_path(path, nullptr);
        ResourceCache* cache = get_cache_for_project(path);
        files_.insert(path);
        if (const auto& project = cache->options().project)
            for (const std::string& directory : project->folders)
                add_path(directory, cache);
    }

    CheckReport run() {
        while (!queue_.empty()) {
            std::vector<CheckJob> jobs = std::exchange(queue_, {});
            default_cache_.options().executor.run_parallel(
                jobs.size(), [&] { return [&](std::size_t i) { run_job(jobs[i], file_checks_); }; });
            for (CheckJob& job : jobs) {
                if (job.checked)
                    files_.insert(job.file);
                else
                    queued_.erase(to_absolute_path(job.file));
                findings_.append_range(job.findings);
            }
            for (const CheckJob& job : jobs)
                for (const std::string& file : job.referenced)
                    enqueue(file, job.cache, true);
        }
        std::ranges::sort(findings_, {}, [](const Diagnostic& d) {
            return std::tie(d.file, d.line, d.location, d.message);
        });
        findings_.erase(std::ranges::unique(findings_).begin(), findings_.end());
        return {std::move(findings_), {files_.begin(), files_.end()}, {projects_.begin(), projects_.end()}};
    }

private:
    static LoadOptions enable_placeholders(LoadOptions options) {
        options.missing_files = MissingFiles::UsePlaceholder;
        return options;
    }

    void add_path(const std::string& path, ResourceCache* cache) {
        namespace fs = std::filesystem;
        std::error_code error;
        if (!fs::is_directory(native_path(path), error) || !default_cache_.options().files->list(path))
            return enqueue(path, cache, true);
        std::set<std::string> found;
        for (fs::recursive_directory_iterator next(native_path(path), error); !error && next != end(next);
             next.increment(error)) {
            const std::string file = normalize_path(next->path());
            if (get_file_name(file).starts_with('.'))
                next.disable_recursion_pending();
            else if (std::error_code dangling; has_tiled_extension(file) && !next->is_directory(dangling))
                found.insert(file);
        }
        if (error)
            findings_.push_back(
                {make_error(ErrorCode::ReadFailed, "cannot list the directory: " + error.message(), {path})});
        for (const std::string& file : found)
            enqueue(file, cache, false);
    }

    void enqueue(const std::string& file, ResourceCache* cache, bool is_explicit) {
        if (queued_.insert(to_absolute_path(file)).second)
            queue_.push_back({file, cache ? cache : get_cache_for_file(file), is_explicit});
    }

    ResourceCache* get_cache_for_file(const std::string& file) {
        ResourceCache*& cache = cache_by_directory_[std::string(get_directory(file))];
        if (!cache) {
            const auto project = searches_for_projects_
                                     ? find_project(native_path(file), *default_cache_.options().files)
                                     : std::nullopt;
            cache = project ? get_cache_for_project(to_path_string(*project)) : &default_cache_;
        }
        return cache;
    }

    ResourceCache* get_cache_for_project(const std::string& path) {
        if (const auto cached = cache_by_project_.find(path); cached != cache_by_project_.end())
            return &cached->second;
        Result<Project> project = default_cache_.load_project(path, nullptr);
        for (const Diagnostic& warning : project.warnings())
            findings_.push_back({warning});
        LoadOptions options = default_cache_.options();
        if (project) {
            options.project = std::make_shared<Project>(std::move(*project));
            projects_.insert(path);
        } else {
            findings_.push_back({project.error()});
        }
        return &cache_by_project_.try_emplace(path, std::move(options)).first->second;
    }

    ResourceCache default_cache_;
    FileChecks file_checks_;
    bool searches_for_projects_;
    std::map<std::string, ResourceCache> cache_by_project_;
    std::map<std::string, ResourceCache*> cache_by_directory_;
    std::set<std::string> queued_;
    std::vector<CheckJob> queue_;
    std::set<std::string> files_;
    std::set<std::string> projects_;
    std::vector<Finding> findings_;
};

} // namespace
} // namespace tz::pipeline

namespace tz {

CheckReport check_files(std::span<const std::filesystem::path> paths, const LoadOptions& options,
                        ProjectSearch search, const ImageCheck& check_image, const MapCheck& check_map) {
    pipeline::Checker checker(options, search, check_image, check_map);
    for (const std::filesystem::path& path : paths)
        checker.add(normalize_path(path));
    return checker.run();
}

} // namespace tz
