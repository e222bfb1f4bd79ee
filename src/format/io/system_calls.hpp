#pragma once

/// The file operations that standard C++ lacks, or that MinGW's library gets wrong. They are implemented in
/// system_calls_posix.cpp and system_calls_windows.cpp.

#include <cstdint>
#include <expected>
#include <filesystem>
#include <string>
#include <system_error>

namespace tz::format {

/// A file descriptor, or a `HANDLE`.
using FileHandle = std::intptr_t;
inline constexpr FileHandle invalid_file_handle = -1;

/// The most bytes for one read or write, whose size has 32 bits on Windows.
inline constexpr std::size_t max_transfer_size = 1 << 30;

/// Reads up to `max_bytes` of the file at the UTF-8 `path`. A device or a pipe is never read, and gives
/// `std::errc::not_supported`.
std::expected<std::string, std::error_code> read_regular_file(const std::string& path, std::size_t max_bytes);

/// Returns the time of the last write in unspecified units, at the file system's full resolution.
std::uint64_t get_write_time(const std::filesystem::path& path, std::error_code& error);

bool is_link(const std::filesystem::path& path);
/// Follows `path` while it is a symbolic link. The final target need not exist.
std::filesystem::path follow_symlinks(std::filesystem::path path, std::error_code& error);
/// Returns the absolute path with all links resolved. Its last components need not exist.
std::filesystem::path resolve_links(const std::filesystem::path& path, std::error_code& error);

/// Fails if this process may not write to the existing file `path`.
std::error_code check_writable(const std::filesystem::path& path);

/// Creates `path`, replacing a file that no process has locked, and locks it until it is closed.
/// `std::errc::file_exists` means that `path` is in use.
std::expected<FileHandle, std::error_code> create_locked_file(const std::filesystem::path& path);
/// Gives the open file `to` the owner and permissions of `from`, as far as this process may.
void copy_permissions(const std::filesystem::path& from, FileHandle file, const std::filesystem::path& to);
std::error_code write_all(FileHandle file, std::string_view bytes);
/// Starts writing the cached data of `file` to the device without waiting, where the system can.
void start_flush(FileHandle file);
/// Flushes the open file `from` to the device and renames it. On success, `file` is closed.
std::error_code flush_and_rename(FileHandle file, const std::filesystem::path& from,
                                 const std::filesystem::path& to);
void close_and_remove(FileHandle file, const std::filesystem::path& path);

} // namespace tz::format
