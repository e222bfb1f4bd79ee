#include <terrazzo/format/file_system.hpp>

#include "format/io/system_calls.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <shared_mutex>

namespace tz {
namespace {

Diagnostic make_read_error(const std::string& path, std::error_code code) {
    return make_error(ErrorCode::ReadFailed, code.message(), {path});
}

std::string normalize_key(const std::string& path) {
    return resolve_path({}, path);
}

class DiskFileSystem : public FileSystem {
public:
    Result<std::string> read(const std::string& path, std::size_t max_bytes) const override {
        auto content = format::read_regular_file(path, max_bytes);
        if (content)
            return std::move(*content);
        return content.error() == std::errc::not_supported
                   ? make_error(ErrorCode::ReadFailed, "Not a regular file", {path})
                   : make_read_error(path, content.error());
    }

    Result<std::vector<std::string>> list(const std::string& directory) const override {
        std::vector<std::string> names;
        std::error_code error;
        std::filesystem::directory_iterator entry(native_path(directory.empty() ? "." : directory), error);
        for (; !error && entry != std::filesystem::directory_iterator(); entry.increment(error))
            if (std::error_code dangling; entry->is_regular_file(dangling))
                names.push_back(to_path_string(entry->path().filename()));
        if (error == std::errc::no_such_file_or_directory)
            return make_error(ErrorCode::NotFound, error.message(), {directory});
        if (error)
            return make_read_error(directory, error);
        return names;
    }

    std::uint64_t version(const std::string& path) const override {
        std::error_code error;
        const std::uint64_t write_time = format::get_write_time(native_path(path), error);
        const std::uintmax_t size = error ? 0 : std::filesystem::file_size(native_path(path), error);
        return error ? 0 : write_time * 31 + size;
    }
};

class RootedFileSystem final : public DiskFileSystem {
public:
    explicit RootedFileSystem(const std::filesystem::path& root) : root_(get_real_path(root)) {}

    Result<std::string> read(const std::string& path, std::size_t max_bytes) const override {
        return is_inside_root(path) ? DiskFileSystem::read(path, max_bytes) : make_outside_root_error(path);
    }

    Result<std::vector<std::string>> list(const std::string& directory) const override {
        return is_inside_root(directory.empty() ? "." : directory) ? DiskFileSystem::list(directory)
                                                                   : make_outside_root_error(directory);
    }

    std::uint64_t version(const std::string& path) const override {
        return is_inside_root(path) ? DiskFileSystem::version(path) : 0;
    }

private:
    /// Returns the canonical path without a trailing separator, or empty on failure.
    static std::filesystem::path get_real_path(const std::filesystem::path& path) {
        std::error_code error;
        const auto real = format::resolve_links(path, error);
        return real.has_filename() ? real : real.parent_path();
    }

    bool is_inside_root(const std::string& path) const {
        const std::filesystem::path real = get_real_path(native_path(path));
        return !root_.empty() && std::ranges::mismatch(root_, real).in1 == root_.end();
    }

    static Diagnostic make_outside_root_error(const std::string& path) {
        return make_error(ErrorCode::ReadFailed, "Outside the root directory", {path});
    }

    std::filesystem::path root_;
};

} // namespace

std::uint64_t FileSystem::version(const std::string& path) const {
    const Result<std::string> content = read(path, whole_file);
    return content ? std::hash<std::string>()(*content) : 0;
}

std::shared_ptr<const FileSystem> disk_file_system() {
    return std::make_shared<DiskFileSystem>();
}

std::shared_ptr<const FileSystem> rooted_file_system(const std::filesystem::path& root) {
    return std::make_shared<RootedFileSystem>(root);
}

struct MemoryFileSystem::State {
    std::shared_mutex mutex;
    std::map<std::string, std::string> files;
};

MemoryFileSystem::MemoryFileSystem() : state_(std::make_unique<State>()) {}

MemoryFileSystem::~MemoryFileSystem() = default;

void MemoryFileSystem::add(const std::string& path, std::string content) {
    const std::unique_lock lock(state_->mutex);
    state_->files[normalize_key(path)] = std::move(content);
}

Result<std::string> MemoryFileSystem::read(const std::string& path, std::size_t max_bytes) const {
    const std::shared_lock lock(state_->mutex);
    const auto found = state_->files.find(normalize_key(path));
    if (found == state_->files.end())
        return make_read_error(path, std::make_error_code(std::errc::no_such_file_or_directory));
    return found->second.substr(0, max_bytes);
}

Result<std::vector<std::string>> MemoryFileSystem::list(const std::string& directory) const {
    std::string prefix = normalize_key(directory);
    if (prefix == ".")
        prefix.clear();
    if (!prefix.empty() && !prefix.ends_with('/'))
        prefix += '/';
    std::vector<std::string> names;
    const std::shared_lock lock(state_->mutex);
    for (auto file = state_->files.lower_bound(prefix);
         file != state_->files.end() && file->first.starts_with(prefix); ++file)
        if (file->first.find('/', prefix.size()) == std::string::npos)
            names.push_back(file->first.substr(prefix.size()));
    return names;
}

} // namespace tz
