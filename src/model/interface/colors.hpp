#pragma once

#include <terrazzo/model/color.hpp>

#include <optional>
#include <string_view>

namespace tz::model {

/// Parses the hexadecimal digits that follow `#`: AARRGGBB, or red, green and blue with 1 to 4 digits each.
std::optional<Color> parse_hex_color(std::string_view digits);

} // namespace tz::model
