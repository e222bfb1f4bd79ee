#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace tz::format {

static_assert(std::endian::native == std::endian::little,
              "gids and JSON text are read as little-endian words");

/// Parses an integer in any notation, wrapped to 32 bits: tools without unsigned integers write negative
/// gids.
std::optional<std::uint32_t> parse_gid(std::string_view text);

/// The meaning of an empty field between two commas.
enum class EmptyField { Zero, Error };

/// Reads comma-separated gids, a batch at a time.
class NumberScanner {
public:
    NumberScanner(std::string_view text, EmptyField empty_field);

    /// Returns the number of gids read, which is less than `numbers.size()` at the end of the text or at an
    /// invalid field.
    std::size_t read(std::span<std::uint32_t> numbers);
    bool at_end() const { return offset_ >= text_.size(); }
    const std::optional<std::string_view>& bad_field() const { return bad_field_; }

private:
    bool read_field(std::uint32_t& number);

    std::string_view text_;
    std::size_t offset_ = 0;
    EmptyField empty_field_;
    std::optional<std::string_view> bad_field_;
};

} // namespace tz::format
