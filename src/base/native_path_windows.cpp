#include <terrazzo/base/paths.hpp>

#include <algorithm>

#include <windows.h>

// The conversions of `std::filesystem::path` throw on invalid Unicode, and libstdc++'s generic format drops a
// slash of `\\server\share`. The system's conversions substitute U+FFFD.

std::string tz::to_path_string(const std::filesystem::path& path) {
    std::error_code ignored_error;
    // `C:name` is relative to the working directory of that drive.
    const bool is_drive_relative =
        path.has_root_name() && !path.has_root_directory() && path.native()[1] == L':';
    const std::wstring wide = is_drive_relative ? std::filesystem::absolute(path, ignored_error) : path;
    const int length = static_cast<int>(wide.size());
    std::string text(3 * wide.size(), '\0');
    text.resize(
        WideCharToMultiByte(CP_UTF8, 0, wide.data(), length, text.data(), 3 * length, nullptr, nullptr));
    std::ranges::replace(text, '\\', '/');
    if (text.starts_with("//?/UNC/"))
        text.erase(2, 6);
    else if (text.starts_with("//?/") && text.find(':') == 5)
        text.erase(0, 4);
    return text;
}

std::filesystem::path tz::native_path(std::string_view text) {
    const int length = static_cast<int>(text.size());
    std::wstring wide(text.size(), L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), length, wide.data(), length));
    return wide;
}
