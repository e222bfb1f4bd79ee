#include "format/tile_data/tile_elements.hpp"

#include "base/text.hpp"

#include <array>

namespace tz::format {
namespace {

bool consume_prefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix))
        return false;
    text.remove_prefix(prefix.size());
    return true;
}

void skip_xml_whitespace(std::string_view& text) {
    while (!text.empty() && (text[0] == ' ' || text[0] == '\n' || text[0] == '\r' || text[0] == '\t'))
        text.remove_prefix(1);
}

/// Leaves `rest` unchanged if it does not start with a complete element.
bool consume_tile_element(std::string_view& rest, std::uint32_t& gid) {
    constexpr std::size_t max_digit_count = 10;
    std::string_view text = rest;
    if (!consume_prefix(text, "<tile"))
        return false;
    std::uint32_t value = 0;
    if (consume_prefix(text, " gid=\"")) {
        std::size_t digit_count = 0;
        for (; digit_count < text.size() && is_digit(text[digit_count]); ++digit_count)
            value = value * 10 + static_cast<std::uint32_t>(text[digit_count] - '0');
        text.remove_prefix(digit_count);
        if (digit_count == 0 || digit_count > max_digit_count || !consume_prefix(text, "\""))
            return false;
    }
    if (!consume_prefix(text, "/>") && !consume_prefix(text, " />"))
        return false;
    skip_xml_whitespace(text);
    rest = text;
    gid = value;
    return true;
}

} // namespace

TileElementScanner::TileElementScanner(std::string_view text) : rest_(text) {
    skip_xml_whitespace(rest_);
}

std::size_t TileElementScanner::read(std::span<std::uint32_t> gids) {
    // A local copy stays in registers.
    std::string_view rest = rest_;
    std::size_t count = 0;
    while (count < gids.size() && consume_tile_element(rest, gids[count]))
        ++count;
    rest_ = rest;
    return count;
}

std::size_t TileElementScanner::skip_remaining() {
    std::array<std::uint32_t, 256> discarded;
    std::size_t total = 0;
    while (const std::size_t count = read(discarded))
        total += count;
    return total;
}

} // namespace tz::format
