#include "format/io/system_calls.hpp"

#include "base/large_pages.hpp"

#include <algorithm>
#include <cerrno>
#include <memory>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tz::format {
namespace {

namespace fs = std::filesystem;

std::error_code get_last_error() {
    return {errno, std::generic_category()};
}

/// Returns the number of bytes read, which is less than `size` at the end of the file or after an error.
std::size_t read_into(int descriptor, char* bytes, std::size_t size, std::error_code& error) {
    std::size_t total = 0;
    while (total < size && !error) {
        const auto count = read(descriptor, bytes + total, std::min(size - total, max_transfer_size));
        if (count == 0)
            break;
        if (count > 0)
            total += static_cast<std::size_t>(count);
        else if (errno != EINTR)
            error = get_last_error();
    }
    return total;
}

/// Returns false if another process has removed or replaced the file that `descriptor` was opened from.
bool is_linked_at(int descriptor, const fs::path& path) {
    struct stat opened{};
    struct stat linked{};
    return fstat(descriptor, &opened) == 0 && lstat(path.c_str(), &linked) == 0 &&
           opened.st_ino == linked.st_ino;
}

void remove_if_unlocked(const fs::path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0)
        close_and_remove(descriptor, path);
    else
        close(descriptor);
}

bool flush_to_device(int descriptor) {
#ifdef F_FULLFSYNC
    // On Apple's systems `fsync` leaves the data in the drive's cache.
    if (fcntl(descriptor, F_FULLFSYNC) == 0)
        return true;
#endif
    // A file system that has no flush operation reports EINVAL.
    return fsync(descriptor) == 0 || errno == EINVAL;
}

} // namespace

std::expected<std::string, std::error_code> read_regular_file(const std::string& path,
                                                              std::size_t max_bytes) {
    // A `std::filesystem::path` and a `std::filebuf` take longer to construct than a small file takes to
    // read.
    const int descriptor = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0)
        return std::unexpected(get_last_error());
    const std::unique_ptr<const int, void (*)(const int*)> closer(&descriptor,
                                                                  [](const int* opened) { close(*opened); });
    struct stat status{};
    if (fstat(descriptor, &status) != 0)
        return std::unexpected(get_last_error());
    if (!S_ISREG(status.st_mode))
        return std::unexpected(std::make_error_code(S_ISDIR(status.st_mode) ? std::errc::is_a_directory
                                                                            : std::errc::not_supported));
    const auto size = static_cast<std::size_t>(std::min<std::uint64_t>(status.st_size, max_bytes));
    std::string content;
    reserve_with_large_pages(content, size);
    std::error_code error;
    content.resize_and_overwrite(
        size, [&](char* bytes, std::size_t) { return read_into(descriptor, bytes, size, error); });
    if (error)
        return std::unexpected(error);
    return content;
}

std::uint64_t get_write_time(const fs::path& path, std::error_code& error) {
    return static_cast<std::uint64_t>(fs::last_write_time(path, error).time_since_epoch().count());
}

bool is_link(const fs::path& path) {
    std::error_code ignored_error;
    return fs::is_symlink(path, ignored_error);
}

fs::path follow_symlinks(fs::path path, std::error_code& error) {
    constexpr int max_link_count = 40;
    for (int link_count = 0; !error && is_link(path); ++link_count) {
        path = path.parent_path() / fs::read_symlink(path, error);
        if (link_count == max_link_count)
            error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
    }
    return path;
}

fs::path resolve_links(const fs::path& path, std::error_code& error) {
    return fs::weakly_canonical(fs::absolute(path, error), error);
}

std::error_code check_writable(const fs::path& path) {
#ifdef __ANDROID__
    // Bionic rejects AT_EACCESS, and Android has no set-user-id programs.
    constexpr int flags = 0;
#else
    constexpr int flags = AT_EACCESS;
#endif
    return faccessat(AT_FDCWD, path.c_str(), W_OK, flags) == 0 ? std::error_code() : get_last_error();
}

std::expected<FileHandle, std::error_code> create_locked_file(const fs::path& path) {
    remove_if_unlocked(path);
    const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return std::unexpected(get_last_error());
    // Until it is locked, another process may mistake the new file for a stale one.
    const bool is_contended = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (!is_contended && is_linked_at(descriptor, path))
        return descriptor;
    close(descriptor);
    return std::unexpected(std::make_error_code(std::errc::file_exists));
}

void copy_permissions(const fs::path& from, FileHandle file, const fs::path&) {
    const auto descriptor = static_cast<int>(file);
    struct stat status{};
    if (stat(from.c_str(), &status) != 0)
        return;
    // Only a privileged process can change the owner, but any member of the group can set the group.
    const bool has_group = fchown(descriptor, status.st_uid, status.st_gid) == 0 ||
                           fchown(descriptor, static_cast<uid_t>(-1), status.st_gid) == 0;
    // A different group must not inherit the old group's permissions.
    fchmod(descriptor,
           has_group ? status.st_mode & 07777 : (status.st_mode & 0707) | (status.st_mode & 07) << 3);
}

std::error_code write_all(FileHandle file, std::string_view bytes) {
    while (!bytes.empty()) {
        const auto written =
            write(static_cast<int>(file), bytes.data(), std::min(bytes.size(), max_transfer_size));
        if (written >= 0)
            bytes.remove_prefix(static_cast<std::size_t>(written));
        else if (errno != EINTR)
            return get_last_error();
    }
    return {};
}

void start_flush([[maybe_unused]] FileHandle file) {
#if defined(__linux__) && !defined(__ANDROID__)
    sync_file_range(static_cast<int>(file), 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
}

std::error_code flush_and_rename(FileHandle file, const fs::path& from, const fs::path& to) {
    const auto descriptor = static_cast<int>(file);
    if (!flush_to_device(descriptor))
        return get_last_error();
    // Locks are not shared between machines on every network file system.
    if (!is_linked_at(descriptor, from))
        return std::make_error_code(std::errc::device_or_resource_busy);
    if (rename(from.c_str(), to.c_str()) != 0)
        return get_last_error();
    close(descriptor);
    return {};
}

void close_and_remove(FileHandle file, const fs::path& path) {
    const auto descriptor = static_cast<int>(file);
    if (is_linked_at(descriptor, path))
        unlink(path.c_str());
    close(descriptor);
}

} // namespace tz::format
