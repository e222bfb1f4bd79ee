#pragma once

#include <terrazzo/format/file_system.hpp>

#include <atomic>
#include <mutex>
#include <span>

namespace tz::level {

/// A file system that records each file's version before its first read, so that it detects every later save
/// and the creation of a missing file. Thread-safe.
class WatchedFiles final : public FileSystem {
public:
    explicit WatchedFiles(std::shared_ptr<const FileSystem> files) : files_(std::move(files)) {}

    Result<std::string> read(const std::string& path, std::size_t max_bytes) const override;
    Result<std::vector<std::string>> list(const std::string& directory) const override {
        return files_->list(directory);
    }

    void watch(const std::string& path) const;
    void unwatch(const std::string& path);

    /// Returns the files that have changed and whose version is the same as in the previous poll.
    std::vector<std::string> poll_changes();
    /// Makes changes visible to `has_changed`. Call it after the caches have dropped those files.
    void publish_changes(std::span<const std::string> paths);
    /// The number of calls of `publish_changes`.
    std::uint64_t change_count() const { return change_count_; }
    bool has_changed(std::span<const std::string> paths, std::uint64_t since_change_count) const;

private:
    struct Entry {
        std::uint64_t accepted_version = 0;
        std::uint64_t polled_version = 0;
        std::uint64_t published_at = 0;
    };

    std::shared_ptr<const FileSystem> files_;
    mutable std::mutex mutex_;
    mutable std::map<std::string, Entry> entries_;
    std::atomic<std::uint64_t> change_count_ = 0;
};

} // namespace tz::level
