#include "format/io/system_calls.hpp"

#include <terrazzo/base/paths.hpp>

#include <algorithm>
#include <memory>
#include <vector>

#include <windows.h>

namespace tz::format {
namespace {

namespace fs = std::filesystem;

using OwnedHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// Returns a POSIX code where there is an equivalent, so that messages are the same on every system.
std::error_code get_last_error() {
    const std::error_code error(static_cast<int>(GetLastError()), std::system_category());
    const std::error_condition condition = error.default_error_condition();
    if (error.value() == ERROR_SHARING_VIOLATION)
        return std::make_error_code(std::errc::device_or_resource_busy);
    return condition.category() == std::generic_category()
               ? std::error_code(condition.value(), std::generic_category())
               : error;
}

/// Returns `path` in a form that is not limited to MAX_PATH, whatever the program's manifest says.
std::wstring to_extended_path(const fs::path& path) {
    std::wstring full_path(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), L'\0');
    full_path.resize(
        GetFullPathNameW(path.c_str(), static_cast<DWORD>(full_path.size()), full_path.data(), nullptr));
    if (full_path.size() < MAX_PATH || full_path.starts_with(LR"(\\?\)") || full_path.starts_with(LR"(\\.\)"))
        return full_path;
    return full_path.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full_path.substr(1) : LR"(\\?\)" + full_path;
}

/// Opens a file or a directory, and does not keep others from writing, renaming or removing it. Returns null
/// on failure.
OwnedHandle open_existing(const fs::path& path, DWORD access) {
    const HANDLE handle = CreateFileW(to_extended_path(path).c_str(), access,
                                      FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                      OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, &CloseHandle};
}

HANDLE to_handle(FileHandle file) {
    return reinterpret_cast<HANDLE>(file);
}

std::uint64_t join_halves(DWORD high, DWORD low) {
    return std::uint64_t{high} << 32 | low;
}

/// Returns the path of an open file, without the prefix of extended paths.
fs::path get_final_path(HANDLE handle, std::error_code& error) {
    std::wstring path(GetFinalPathNameByHandleW(handle, nullptr, 0, 0) + 1, L'\0');
    path.resize(GetFinalPathNameByHandleW(handle, path.data(), static_cast<DWORD>(path.size()), 0));
    if (path.empty())
        error = get_last_error();
    if (path.starts_with(LR"(\\?\UNC\)"))
        return L'\\' + path.substr(7);
    return path.starts_with(LR"(\\?\)") ? path.substr(4) : path;
}

} // namespace

std::expected<std::string, std::error_code> read_regular_file(const std::string& path,
                                                              std::size_t max_bytes) {
    const OwnedHandle file = open_existing(native_path(path), GENERIC_READ);
    if (!file)
        return std::unexpected(get_last_error());
    BY_HANDLE_FILE_INFORMATION status{};
    if (GetFileType(file.get()) != FILE_TYPE_DISK || !GetFileInformationByHandle(file.get(), &status))
        return std::unexpected(std::make_error_code(std::errc::not_supported));
    if (status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
        return std::unexpected(std::make_error_code(std::errc::is_a_directory));
    const auto size = static_cast<std::size_t>(
        std::min<std::uint64_t>(join_halves(status.nFileSizeHigh, status.nFileSizeLow), max_bytes));
    std::string content;
    std::error_code error;
    content.resize_and_overwrite(size, [&](char* bytes, std::size_t) {
        std::size_t total = 0;
        for (DWORD count = 1; total < size && count > 0 && !error; total += count)
            if (!ReadFile(file.get(), bytes + total,
                          static_cast<DWORD>(std::min(size - total, max_transfer_size)), &count, nullptr))
                error = get_last_error();
        return total;
    });
    if (error)
        return std::unexpected(error);
    return content;
}

std::uint64_t get_write_time(const fs::path& path, std::error_code& error) {
    const OwnedHandle file = open_existing(path, FILE_READ_ATTRIBUTES);
    FILETIME time{};
    if (!file || !GetFileTime(file.get(), nullptr, nullptr, &time))
        error = get_last_error();
    return join_halves(time.dwHighDateTime, time.dwLowDateTime);
}

bool is_link(const fs::path& path) {
    WIN32_FIND_DATAW entry{};
    const HANDLE search = FindFirstFileW(to_extended_path(path).c_str(), &entry);
    if (search == INVALID_HANDLE_VALUE)
        return false;
    FindClose(search);
    // Other reparse points, such as the placeholders of cloud storage, are ordinary files.
    return (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           IsReparseTagNameSurrogate(entry.dwReserved0);
}

fs::path follow_symlinks(fs::path path, std::error_code& error) {
    return is_link(path) ? resolve_links(path, error) : path;
}

fs::path resolve_links(const fs::path& path, std::error_code& error) {
    fs::path existing = to_extended_path(path);
    fs::path missing;
    for (;; existing = existing.parent_path()) {
        if (const OwnedHandle file = open_existing(existing, 0)) {
            const fs::path resolved = get_final_path(file.get(), error);
            return missing.empty() || error ? resolved : resolved / missing;
        }
        // The target of a dangling link is unknown, so the link is an error.
        if (const std::error_code open_error = get_last_error();
            !existing.has_relative_path() || is_link(existing)) {
            error = open_error;
            return {};
        }
        missing = missing.empty() ? existing.filename() : existing.filename() / missing;
    }
}

std::error_code check_writable(const fs::path& path) {
    // A reader that denies writing may close the file before the rename.
    return open_existing(path, FILE_WRITE_DATA) || GetLastError() == ERROR_SHARING_VIOLATION
               ? std::error_code()
               : get_last_error();
}

std::expected<FileHandle, std::error_code> create_locked_file(const fs::path& path) {
    const std::wstring name = to_extended_path(path);
    // The open handle is the lock: a file can be opened without sharing only if no process has it open.
    const HANDLE stale = CreateFileW(name.c_str(), DELETE, 0, nullptr, OPEN_EXISTING,
                                     FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT, nullptr);
    if (stale != INVALID_HANDLE_VALUE)
        CloseHandle(stale);
    // A file whose removal is pending also denies access.
    else if (GetLastError() == ERROR_SHARING_VIOLATION || GetLastError() == ERROR_ACCESS_DENIED)
        return std::unexpected(std::make_error_code(std::errc::file_exists));
    const HANDLE handle = CreateFileW(name.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                                      nullptr, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle == INVALID_HANDLE_VALUE)
        return std::unexpected(get_last_error());
    return reinterpret_cast<FileHandle>(handle);
}

void copy_permissions(const fs::path& from, FileHandle, const fs::path& to) {
    const std::wstring source = to_extended_path(from);
    DWORD size = 0;
    GetFileSecurityW(source.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<std::byte> descriptor(size);
    if (size > 0 &&
        GetFileSecurityW(source.c_str(), DACL_SECURITY_INFORMATION, descriptor.data(), size, &size))
        SetFileSecurityW(to_extended_path(to).c_str(), DACL_SECURITY_INFORMATION, descriptor.data());
}

std::error_code write_all(FileHandle file, std::string_view bytes) {
    for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count))
        if (!WriteFile(to_handle(file), bytes.data(),
                       static_cast<DWORD>(std::min(bytes.size(), max_transfer_size)), &count, nullptr))
            return get_last_error();
    return {};
}

void start_flush(FileHandle) {}

std::error_code flush_and_rename(FileHandle file, const fs::path& from, const fs::path& to) {
    if (!FlushFileBuffers(to_handle(file)))
        return get_last_error();
    // An open file cannot be replaced, and virus scanners, indexers and hot reload open files briefly. The
    // file stays open, so that no other save takes it for a stale one.
    constexpr DWORD max_delay_milliseconds = 512;
    for (DWORD delay_milliseconds = 1;; delay_milliseconds *= 2) {
        if (MoveFileExW(to_extended_path(from).c_str(), to_extended_path(to).c_str(),
                        MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            break;
        const bool is_in_use =
            GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
        if (!is_in_use || delay_milliseconds > max_delay_milliseconds)
            return get_last_error();
        Sleep(delay_milliseconds);
    }
    CloseHandle(to_handle(file));
    return {};
}

void close_and_remove(FileHandle file, const fs::path& path) {
    DeleteFileW(to_extended_path(path).c_str());
    CloseHandle(to_handle(file));
}

} // namespace tz::format
