#include "map_version.hpp"

#include "report.hpp"

namespace tz::cli {

/// Reads `file` when `path` is requested.
class VersionLoader::RedirectingFileSystem final : public FileSystem {
public:
    std::string path;
    std::string file;

    explicit RedirectingFileSystem(std::shared_ptr<const FileSystem> files) : files_(std::move(files)) {}

    Result<std::string> read(const std::string& requested, std::size_t max_bytes) const override {
        return files_->read(requested == path ? file : requested, max_bytes);
    }
    Result<std::vector<std::string>> list(const std::string& directory) const override {
        return files_->list(directory);
    }

private:
    std::shared_ptr<const FileSystem> files_;
};

VersionLoader::VersionLoader(LoadOptions options)
    : files_(std::make_shared<RedirectingFileSystem>(options.files)) {
    options.files = files_;
    options.missing_files = MissingFiles::UsePlaceholder;
    loader_ = Loader(std::move(options));
}

bool VersionLoader::is_absent(const std::string& file) const {
    if (file == "/dev/null" || file == "nul")
        return true;
    files_->path.clear();
    const Result<std::string> start = files_->read(file, 1);
    return start && start->empty();
}

std::optional<Map> VersionLoader::load_as(const std::string& file, const std::string& path) const {
    // References that reach one file from different directories compare equal only as absolute paths.
    files_->path = resolve_path({}, to_path_string(std::filesystem::absolute(native_path(path))));
    files_->file = file;
    Result<Map> map = loader_.load_map(native_path(files_->path));
    const auto report_in_file = [&](Diagnostic diagnostic) {
        diagnostic.file = diagnostic.file == files_->path ? file : diagnostic.file;
        report(diagnostic);
    };
    for (const Diagnostic& warning : map.warnings())
        if (warning.code != ErrorCode::ReadFailed && warning.code != ErrorCode::NotFound)
            report_in_file(warning);
    if (map)
        return std::move(*map);
    report_in_file(map.error());
    return {};
}

std::optional<Map> VersionLoader::load_beside(const std::string& file, const Map& other) const {
    if (is_absent(file))
        return Map(other.layout);
    std::optional<Map> relocated = load_as(file, other.path);
    if (!relocated)
        return {};
    const std::vector<std::string> expected = dependencies(other, FileProperties::Include);
    const auto count_common_references = [&](const Map& map) {
        return std::ranges::count_if(
            dependencies(map, FileProperties::Include),
            [&](const std::string& path) { return std::ranges::binary_search(expected, path); });
    };
    files_->path.clear();
    Result<Map> at_own_path = loader_.load_map(std::filesystem::absolute(native_path(file)));
    if (at_own_path && count_common_references(*at_own_path) > count_common_references(*relocated))
        return std::move(*at_own_path);
    return relocated;
}

} // namespace tz::cli
