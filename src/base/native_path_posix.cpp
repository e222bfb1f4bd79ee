#include <terrazzo/base/paths.hpp>

std::string tz::to_path_string(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path tz::native_path(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}
