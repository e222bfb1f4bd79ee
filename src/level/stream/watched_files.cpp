#include "level/stream/watched_files.hpp"

#include <algorithm>

namespace tz::level {

Result<std::string> WatchedFiles::read(const std::string& path, std::size_t max_bytes) const {
    watch(path);
    return files_->read(path, max_bytes);
}

void WatchedFiles::watch(const std::string& path) const {
    const std::uint64_t current = files_->version(path);
    const std::lock_guard lock(mutex_);
    entries_.try_emplace(path, Entry{current, current});
}

void WatchedFiles::unwatch(const std::string& path) {
    const std::lock_guard lock(mutex_);
    entries_.erase(path);
}

std::vector<std::string> WatchedFiles::poll_changes() {
    std::unique_lock lock(mutex_);
    const std::map<std::string, Entry> watched = entries_;
    lock.unlock();

    std::vector<std::string> changed;
    for (const auto& [path, previous] : watched) {
        const std::uint64_t current = files_->version(path);
        const std::lock_guard entry_lock(mutex_);
        const auto entry = entries_.find(path);
        if (entry == entries_.end())
            continue;
        entry->second.polled_version = current;
        if (current == previous.polled_version && current != previous.accepted_version) {
            entry->second.accepted_version = current;
            changed.push_back(path);
        }
    }
    return changed;
}

void WatchedFiles::publish_changes(std::span<const std::string> paths) {
    const std::lock_guard lock(mutex_);
    ++change_count_;
    for (const std::string& path : paths)
        if (const auto entry = entries_.find(path); entry != entries_.end())
            entry->second.published_at = change_count_;
}

bool WatchedFiles::has_changed(std::span<const std::string> paths, std::uint64_t since_change_count) const {
    const std::lock_guard lock(mutex_);
    return std::ranges::any_of(paths, [&](const std::string& path) {
        const auto entry = entries_.find(path);
        return entry != entries_.end() && entry->second.published_at > since_change_count;
    });
}

} // namespace tz::level
