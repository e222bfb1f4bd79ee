#pragma once

#include <terrazzo/image/codec.hpp>

namespace tz::image {

/// Fills `image`, which is transparent and has the size that `format::parse_image_size` gives for `bytes`.
using Decoder = Result<> (*)(std::string_view bytes, const Limits& limits, Image& image);

Result<> decode_png(std::string_view bytes, const Limits& limits, Image& image);
Result<> decode_bmp(std::string_view bytes, const Limits& limits, Image& image);
Result<> decode_jpeg(std::string_view bytes, const Limits& limits, Image& image);
Result<> decode_webp(std::string_view bytes, const Limits& limits, Image& image);
Result<> decode_netpbm(std::string_view bytes, const Limits& limits, Image& image);
Result<> decode_aseprite(std::string_view bytes, const Limits& limits, Image& image);
Result<> decode_svg(std::string_view bytes, const Limits& limits, Image& image);
Result<> decode_tiff(std::string_view bytes, const Limits& limits, Image& image);

inline constexpr std::string_view truncation_message = "the file is truncated";
Diagnostic make_corruption_error(std::string_view format_name, std::string_view cause);

inline const std::uint8_t* as_unsigned_bytes(std::string_view bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

inline std::uint8_t* as_writable_bytes(Image& image) {
    return reinterpret_cast<std::uint8_t*>(image.pixels().data());
}

/// Scales `sample`, clamped to `max_value`, to 8 bits.
constexpr std::uint8_t scale_sample(std::int64_t sample, std::int64_t max_value) {
    return static_cast<std::uint8_t>((std::min(sample, max_value) * 255 + max_value / 2) / max_value);
}

/// Returns element `index` of an array of `bit_count`-bit integers, packed from the most significant bit.
constexpr int read_packed_bits(std::string_view bytes, std::size_t index, std::size_t bit_count) {
    const std::size_t offset = index * bit_count;
    return static_cast<unsigned char>(bytes[offset / 8]) >> (8 - bit_count - offset % 8) &
           ((1 << bit_count) - 1);
}

} // namespace tz::image
