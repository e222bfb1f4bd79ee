#include "model/interface/colors.hpp"

#include "base/text.hpp"

namespace tz::model {

std::optional<Color> parse_hex_color(std::string_view digits) {
    const auto bits = parse_number<std::uint64_t>(digits, 16);
    const std::size_t digit_count = digits.size();
    if (!bits || (digit_count != 8 && (digit_count % 3 != 0 || digit_count > 12)))
        return {};
    const std::size_t channel_bits = digit_count == 8 ? 8 : digit_count / 3 * 4;
    const std::uint64_t max_value = (std::uint64_t{1} << channel_bits) - 1;
    const auto get_channel = [&](std::size_t index) {
        const std::uint64_t value = *bits >> index * channel_bits & max_value;
        return static_cast<std::uint8_t>((value * 255 + max_value / 2) / max_value);
    };
    return Color{get_channel(2), get_channel(1), get_channel(0),
                 digit_count == 8 ? get_channel(3) : std::uint8_t{255}};
}

} // namespace tz::model
