#include "base/paths.hpp"

#include "base/text.hpp"

namespace tz::inline base {
namespace {

bool is_separator(char c) {
    return c == '/' || c == '\\';
}

/// The length of `/`, of `//` before a server's name, or of `C:/`; 0 for a relative path.
std::size_t get_root_length(std::string_view path) {
    if (path.size() >= 3 && is_letter(path[0]) && path[1] == ':' && is_separator(path[2]))
        return 3;
    if (path.empty() || !is_separator(path[0]))
        return 0;
    return path.size() > 2 && is_separator(path[1]) && !is_separator(path[2]) ? 2 : 1;
}

/// `path` is normalized, and has no trailing slash except as part of its root.
void append_component(std::string& path, std::size_t root, std::string_view component) {
    if (component.empty() || component == ".")
        return;
    const std::string_view last = get_file_name(std::string_view(path).substr(root));
    if (component == ".." && !last.empty() && last != "..")
        path.resize(std::max(root + 1, path.size() - last.size()) - 1);
    else if (component != ".." || root == 0)
        path.append(path.size() > root ? "/" : "").append(component);
}

/// A fast test that most paths pass: no backslash, and no component that is empty or starts with a dot.
bool is_trivially_normalized(std::string_view path) {
    // Without an early exit this loop becomes vector code.
    unsigned char needs_normalization = 0;
    for (std::size_t i = 1; i < path.size(); ++i)
        needs_normalization |=
            static_cast<unsigned char>(path[i] == '\\') | (static_cast<unsigned char>(path[i - 1] == '/') &
                                                           static_cast<unsigned char>((path[i] | 1) == '/'));
    return needs_normalization == 0 && path.front() != '.' && path.front() != '\\' && path.back() != '/' &&
           !is_url(path);
}

std::string get_working_directory() {
    std::error_code ignored_error;
    return to_path_string(std::filesystem::current_path(ignored_error) / "");
}

/// Resolves `path` against `working_directory`, and spells its root in one way: a drive letter is in upper
/// case, and `/` has the drive of `working_directory`, if that has one.
std::string resolve_with_drive(std::string_view working_directory, std::string_view path) {
    std::string absolute = resolve_path(working_directory, path);
    if (get_root_length(absolute) == 1 && get_root_length(working_directory) == 3)
        absolute.insert(0, working_directory.substr(0, 2));
    if (get_root_length(absolute) == 3 && absolute[0] >= 'a')
        absolute[0] = static_cast<char>(absolute[0] - 'a' + 'A');
    return absolute;
}

} // namespace

bool is_url(std::string_view path) {
    const auto is_scheme_character = [](char c) {
        return is_letter(c) || is_digit(c) || c == '+' || c == '-' || c == '.';
    };
    const auto end = std::ranges::find_if_not(path, is_scheme_character);
    // One letter and a colon is a drive.
    return path.starts_with(":/") ||
           (end - path.begin() > 1 && end != path.end() && *end == ':' && is_letter(path[0]));
}

bool is_absolute(std::string_view path) {
    return get_root_length(path) > 0;
}

std::string_view get_directory(std::string_view path) {
    return path.substr(0, path.rfind('/') + 1);
}

std::string_view get_file_name(std::string_view path) {
    return path.substr(get_directory(path).size());
}

std::string get_extension(std::string_view path) {
    const std::string_view name = get_file_name(path);
    return to_lower_case(name.substr(std::min(name.rfind('.'), name.size())));
}

std::string normalize_path(const std::filesystem::path& path) {
    return resolve_path({}, to_path_string(path));
}

std::string to_absolute_path(std::string_view path) {
    return resolve_path(is_absolute(path) ? "" : get_working_directory(), path);
}

PathRelativizer::PathRelativizer(std::string_view owner)
    : working_directory_(get_working_directory()),
      directory_(get_directory(resolve_with_drive(working_directory_, owner))) {}

std::string PathRelativizer::operator()(std::string_view target) const {
    if (target.empty() || is_url(target))
        return std::string(target);
    std::string absolute = resolve_with_drive(working_directory_, target);
    if (absolute.substr(0, get_root_length(absolute)) != directory_.substr(0, get_root_length(directory_)))
        return absolute;
    if (!absolute.ends_with('/'))
        absolute += '/';
    const std::size_t common_length =
        get_directory({directory_.begin(), std::ranges::mismatch(directory_, absolute).in1}).size();
    std::string relative;
    for (const char c : directory_.substr(common_length))
        relative += c == '/' ? "../" : "";
    relative += absolute.substr(common_length);
    if (relative.empty())
        return ".";
    relative.pop_back();
    return is_url(relative) || is_absolute(relative) ? "./" + relative : relative;
}

} // namespace tz::inline base

std::string tz::resolve_path(std::string_view owner, std::string_view reference) {
    if (reference.empty() || is_url(reference))
        return std::string(reference);
    const std::string_view directory = is_absolute(reference) ? "" : get_directory(owner);
    std::string joined;
    joined.reserve(directory.size() + reference.size());
    if (is_trivially_normalized(joined.append(directory).append(reference)))
        return joined;
    std::ranges::replace(joined, '\\', '/');
    const std::size_t root = get_root_length(joined);
    std::string path = joined.substr(0, root);
    path.reserve(joined.size());
    for (std::string_view rest = std::string_view(joined).substr(root); !rest.empty();)
        append_component(path, root, consume_until('/', rest));
    if (path.empty())
        return ".";
    return is_url(path) ? "./" + path : path;
}
