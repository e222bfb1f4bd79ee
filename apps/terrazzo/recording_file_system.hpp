#pragma once

#include <terrazzo/format/file_system.hpp>

#include <mutex>
#include <set>

namespace tz::cli {

/// The paths of the files that a command has read. Thread-safe.
class ReadLog {
public:
    void add(const std::string& path) {
        const std::lock_guard lock(mutex_);
        paths_.insert(path);
    }
    std::vector<std::string> get_paths() const {
        const std::lock_guard lock(mutex_);
        return {paths_.begin(), paths_.end()};
    }

private:
    mutable std::mutex mutex_;
    std::set<std::string> paths_;
};

/// Forwards to another file system, and logs every successful read.
class RecordingFileSystem final : public FileSystem {
public:
    RecordingFileSystem(std::shared_ptr<const FileSystem> files, std::shared_ptr<ReadLog> log)
        : files_(std::move(files)), log_(std::move(log)) {}

    Result<std::string> read(const std::string& path, std::size_t max_bytes) const override {
        Result<std::string> content = files_->read(path, max_bytes);
        if (content)
            log_->add(path);
        return content;
    }
    Result<std::vector<std::string>> list(const std::string& directory) const override {
        return files_->list(directory);
    }

private:
    std::shared_ptr<const FileSystem> files_;
    std::shared_ptr<ReadLog> log_;
};

} // namespace tz::cli
