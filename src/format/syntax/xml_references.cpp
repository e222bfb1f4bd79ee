#include "format/syntax/xml_references.hpp"

#include "format/interface/keywords.hpp"

namespace tz::format {
namespace {

/// `name` is the text between `&` and `;`.
bool is_valid_reference(std::string_view name) {
    if (!name.starts_with('#'))
        return find_index(make_string_array("amp", "lt", "gt", "quot", "apos"), name).has_value();
    const bool is_hexadecimal = name.starts_with("#x");
    const auto code =
        parse_number<std::uint32_t>(name.substr(is_hexadecimal ? 2 : 1), is_hexadecimal ? 16 : 10)
            .value_or(0);
    return code != 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

/// Returns the text between the `&` at the start of `text` and its `;`, or empty if it starts no reference.
std::string_view get_reference_name(std::string_view text) {
    const auto is_name_character = [](char c) {
        return is_letter(c) || is_digit(c) || std::string_view("#_-.:").contains(c);
    };
    const auto end = std::find_if_not(text.begin() + 1, text.end(), is_name_character);
    return end != text.end() && *end == ';' ? std::string_view(text.begin() + 1, end) : std::string_view();
}

/// Returns the length of the comment, CDATA section or processing instruction at the start of `text`, or 1.
std::size_t get_skipped_length(std::string_view text) {
    using Delimiters = std::pair<std::string_view, std::string_view>;
    for (const auto& [opening, closing] : {Delimiters{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}})
        if (text.starts_with(opening))
            return std::min(text.find(closing, opening.size()), text.size());
    return 1;
}

std::optional<SyntaxError> find_in_narrow_text(std::string_view xml) {
    // `scanned` trails behind, and advances only to find out whether an invalid reference is in literal text.
    std::size_t scanned = 0;
    for (std::size_t offset = xml.find('&'); offset != std::string_view::npos;
         offset = xml.find('&', offset + 1)) {
        const std::string_view name = get_reference_name(xml.substr(offset));
        if (name.empty() || is_valid_reference(name))
            continue;
        while (scanned < offset)
            scanned += get_skipped_length(xml.substr(scanned));
        if (scanned == offset)
            return SyntaxError{
                "the reference " + quote_text('&' + std::string(name) + ';') +
                    (name.starts_with('#') ? " is not a valid character" : " is not a predefined entity") +
                    "; write the character itself",
                offset};
    }
    return {};
}

} // namespace

std::optional<SyntaxError> find_invalid_reference(std::string_view xml) {
    if (!xml.substr(0, 4).contains('\0'))
        return find_in_narrow_text(xml);
    // In UTF-16 and UTF-32, dropping the zero bytes leaves the ASCII markup.
    std::string narrow(xml);
    std::erase(narrow, '\0');
    return find_in_narrow_text(narrow);
}

} // namespace tz::format
