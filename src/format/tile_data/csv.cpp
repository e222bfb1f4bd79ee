#include "format/tile_data/csv.hpp"

#include "base/text.hpp"
#include "format/tile_data/text_kernels.hpp"

#include <cmath>

namespace tz::format {

std::optional<std::uint32_t> parse_gid(std::string_view text) {
    if (const auto integer = parse_number<std::int64_t>(text))
        return static_cast<std::uint32_t>(*integer);
    const auto floating = parse_number<double>(text);
    if (floating && std::abs(*floating) < 0x1p53 && *floating == std::trunc(*floating))
        return static_cast<std::uint32_t>(static_cast<std::int64_t>(*floating));
    return {};
}

NumberScanner::NumberScanner(std::string_view text, EmptyField empty_field)
    : text_(trim_whitespace(text)), empty_field_(empty_field) {}

std::size_t NumberScanner::read(std::span<std::uint32_t> numbers) {
    constexpr std::size_t fields_between_attempts = 8;
    std::size_t count = 0;
    while (count < numbers.size() && !at_end()) {
        if (offset_ >= number_lookbehind) {
            const DecodeResult decoded = decode_number_blocks(text_.substr(offset_), numbers.subspan(count));
            offset_ += decoded.read;
            count += decoded.written;
        }
        const std::size_t batch_end = std::min(numbers.size(), count + fields_between_attempts);
        for (; count < batch_end && !at_end(); ++count)
            if (!read_field(numbers[count]))
                return count;
    }
    return count;
}

bool NumberScanner::read_field(std::uint32_t& number) {
    const std::size_t start = offset_;
    std::size_t offset = start;
    while (offset < text_.size() && is_space(text_[offset]))
        ++offset;
    const std::size_t first_digit = offset;
    std::uint32_t value = 0;
    for (; offset < text_.size() && is_digit(text_[offset]); ++offset)
        value = value * 10 + static_cast<std::uint32_t>(text_[offset] - '0');
    if (offset == first_digit || (offset < text_.size() && text_[offset] != ',')) {
        offset = std::min(text_.find(',', offset), text_.size());
        const std::string_view field = trim_whitespace(text_.substr(start, offset - start));
        const auto gid = field.empty() && empty_field_ == EmptyField::Zero ? 0 : parse_gid(field);
        if (!gid) {
            bad_field_ = field;
            return false;
        }
        value = *gid;
    }
    number = value;
    offset_ = offset + 1;
    return true;
}

} // namespace tz::format
