#pragma once

/// SIMD kernels for the bulk of a map's text. Each decoder consumes the well-formed prefix of its input and
/// returns the sizes read and written; the caller's scalar loop handles the rest.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace tz::format {

/// Returns the first offset at or after `from` at which `word` starts, or `text.size()`.
std::size_t find_word(std::string_view text, std::string_view word, std::size_t from);
/// Returns the offset of the first `<`, `>` or `&` at or after `from`, or `text.size()`.
std::size_t find_markup(std::string_view text, std::size_t from);

struct DecodeResult {
    std::size_t read = 0;
    std::size_t written = 0;
};

/// The number of characters before the start of `text` that `decode_number_blocks` reads.
inline constexpr std::size_t number_lookbehind = 11;

/// Decodes numbers of up to ten digits, each followed directly by a comma and optional whitespace. `text`
/// starts just after a comma, and decoding stops just after one.
DecodeResult decode_number_blocks(std::string_view text, std::span<std::uint32_t> numbers);

/// Decodes complete groups of four base64 characters.
DecodeResult decode_base64_blocks(std::string_view text, std::span<char> bytes);

} // namespace tz::format
