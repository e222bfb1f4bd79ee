#pragma once

#include <terrazzo/image/codec.hpp>

namespace tz::image {

Result<std::string> encode_jpeg(const Image& image);
Result<std::string> encode_webp(const Image& image);

Diagnostic make_size_error(Size size, std::string_view format, std::string_view limit);

} // namespace tz::image
