#pragma once

/// Locale-independent text utilities.

#include <algorithm>
#include <bit>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace tz::inline base {

constexpr bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
constexpr char to_lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
constexpr bool is_letter(char c) {
    return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

inline std::string to_lower_case(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), to_lower);
    return lower;
}

constexpr std::string_view trim_whitespace(std::string_view text) {
    while (!text.empty() && is_space(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && is_space(text.back()))
        text.remove_suffix(1);
    return text;
}

/// Quotes `text` for a message, truncating it to 300 bytes at a character boundary.
inline std::string quote_text(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 300);
    while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80)
        --length;
    std::string quoted;
    quoted.reserve(length + 5);
    quoted.append("\"").append(text.substr(0, length)).append(length < text.size() ? "...\"" : "\"");
    return quoted;
}

/// A fast path for most numbers in a map: parses up to nine decimal digits. Returns -1 for other text.
constexpr int parse_small_uint(std::string_view text) {
    if (text.empty() || text.size() > 9)
        return -1;
    int value = 0;
    for (const char c : text) {
        if (!is_digit(c))
            return -1;
        value = value * 10 + (c - '0');
    }
    return value;
}

/// `std::from_chars` for `double`, which some standard libraries lack.
std::from_chars_result parse_double(std::string_view text, double& value);

/// Returns empty unless all of `text` is one number in the range of `T`.
template <class T, class... Base>
std::optional<T> parse_number(std::string_view text, Base... base) {
    T value{};
    const char* end = text.data() + text.size();
    std::from_chars_result parsed{};
    if constexpr (std::is_floating_point_v<T>)
        parsed = parse_double(text, value);
    else
        parsed = std::from_chars(text.data(), text.data() + text.size(), value, base...);
    return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(value) : std::nullopt;
}

/// Removes the prefix of `rest` up to and including `separator`, and returns it without the separator.
constexpr std::string_view consume_until(char separator, std::string_view& rest) {
    const std::string_view prefix(rest.begin(), std::ranges::find(rest, separator));
    rest.remove_prefix(std::min(prefix.size() + 1, rest.size()));
    return prefix;
}

/// Removes and returns the first code point of `text`, which is non-empty UTF-8.
constexpr char32_t consume_code_point(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const auto length =
        std::clamp<std::size_t>(std::countl_one(lead), 1, std::min<std::size_t>(text.size(), 4));
    char32_t code = length == 1 ? lead : lead & (0x7F >> length);
    for (const char next : text.substr(1, length - 1))
        code = code << 6 | (next & 0x3F);
    text.remove_prefix(length);
    return code;
}

/// Formats the message for input that exceeds one of the `Limits`.
template <class Number>
std::string format_limit_error(std::string_view problem, std::string_view limit_name, Number limit) {
    return std::string(problem) + " (the limit \"" + std::string(limit_name) + "\" is " +
           std::to_string(limit) + ")";
}

} // namespace tz::inline base
