#include "pipeline/file_checks.hpp"

#include "base/paths.hpp"
#include "format/interface/read_file.hpp"

namespace tz::pipeline {

const CaseChecker::Names& CaseChecker::list_names(const std::string& directory) {
    const std::lock_guard lock(mutex_);
    const auto [entry, is_new] = names_by_directory_.try_emplace(directory);
    if (!is_new)
        return entry->second;
    if (const auto listed = files_.list(directory)) {
        for (const std::string& name : *listed)
            entry->second.emplace(to_lower_case(name), name);
        // `FileSystem::list` omits directories.
        std::error_code error;
        for (std::filesystem::directory_iterator next(native_path(directory.empty() ? "." : directory),
                                                      error);
             !error && next != std::filesystem::directory_iterator(); next.increment(error))
            if (std::error_code dangling; next->is_directory(dangling))
                entry->second.emplace(to_lower_case(to_path_string(next->path().filename())),
                                      to_path_string(next->path().filename()));
    }
    return entry->second;
}

std::optional<std::string> CaseChecker::find_actual_case(std::string_view owner, std::string_view path) {
    std::string actual(get_directory({owner.begin(), std::ranges::mismatch(owner, path).in1}));
    for (std::string_view rest = path.substr(actual.size()); !rest.empty();) {
        const std::string_view component = consume_until('/', rest);
        const auto [first, last] = list_names(actual).equal_range(to_lower_case(component));
        const bool matches_case = first == last || std::any_of(first, last, [&](const auto& name) {
                                      return name.second == component;
                                  });
        actual.append(matches_case ? component : first->second).append(rest.empty() ? "" : "/");
    }
    return actual == path ? std::nullopt : std::optional(actual);
}

std::string ImageChecker::decode(std::string_view bytes) const {
    const Result<> decoded = check_(bytes);
    return decoded ? "" : decoded.error().message;
}

std::string ImageChecker::find_error(const ImageRef& image, const LoadOptions& options) {
    if (!check_)
        return {};
    if (image.path.empty())
        return decode(*image.embedded);
    {
        const std::lock_guard lock(mutex_);
        if (const auto cached = error_by_path_.find(image.path); cached != error_by_path_.end())
            return cached->second;
    }
    const Result<std::string> bytes = format::read_file_within_limits(options, image.path);
    std::string error = bytes ? decode(*bytes) : bytes.error().message;
    const std::lock_guard lock(mutex_);
    return error_by_path_[image.path] = std::move(error);
}

} // namespace tz::pipeline
