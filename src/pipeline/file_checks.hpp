#pragma once

#include <terrazzo/format/pipeline.hpp>

#include <mutex>
#include <unordered_map>

namespace tz::pipeline {

/// Detects paths whose letter case differs from the file system's. Thread-safe.
class CaseChecker {
public:
    explicit CaseChecker(const FileSystem& files) : files_(files) {}

    /// Returns `path` in its actual letter case, if that differs. Directories shared with `owner` are not
    /// checked.
    std::optional<std::string> find_actual_case(std::string_view owner, std::string_view path);

private:
    using Names = std::unordered_multimap<std::string, std::string>; ///< Keyed by lower-case name.
    const Names& list_names(const std::string& directory);

    const FileSystem& files_;
    std::mutex mutex_;
    std::unordered_map<std::string, Names> names_by_directory_;
};

/// Decodes each image file once. Thread-safe.
class ImageChecker {
public:
    explicit ImageChecker(ImageCheck check) : check_(std::move(check)) {}

    /// Returns why `image` cannot be decoded, or empty if it can or there is no `ImageCheck`.
    std::string find_error(const ImageRef& image, const LoadOptions& options);

private:
    std::string decode(std::string_view bytes) const;

    ImageCheck check_;
    std::mutex mutex_;
    std::unordered_map<std::string, std::string> error_by_path_;
};

/// The state that the validators of one check share.
struct FileChecks {
    CaseChecker case_checker;
    ImageChecker image_checker;
    MapCheck check_map; ///< May be empty.
};

} // namespace tz::pipeline
