#pragma once

#include <terrazzo/base/export.hpp>

#include <string>
#include <string_view>

namespace tz::format {

/// Skips characters outside the alphabet.
TERRAZZO_API std::string decode_base64(std::string_view text);
TERRAZZO_API std::string encode_base64(std::string_view bytes);

} // namespace tz::format
