#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/geometry.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace tz::format {

/// Bytes that read as zero past their end, so that a truncated header gives an empty size.
struct BinaryView {
    std::string_view bytes;

    std::int64_t read_big_endian(std::size_t offset, std::size_t count) const {
        return read_integer(offset, count, true);
    }
    std::int64_t read_little_endian(std::size_t offset, std::size_t count) const {
        return read_integer(offset, count, false);
    }
    /// `count` is at most 7.
    std::int64_t read_integer(std::size_t offset, std::size_t count, bool big_endian) const {
        if (!contains(offset, count))
            return 0;
        std::int64_t value = 0;
        for (std::size_t i = 0; i < count; ++i)
            value = value << 8 | static_cast<unsigned char>(bytes[offset + (big_endian ? i : count - 1 - i)]);
        return value;
    }
    bool contains(std::uint64_t offset, std::uint64_t count) const {
        return offset <= bytes.size() && count <= bytes.size() - offset;
    }
    bool has_signature(std::size_t offset, std::string_view signature) const {
        return get_suffix(offset).bytes.starts_with(signature);
    }
    BinaryView get_suffix(std::size_t offset) const {
        return {offset <= bytes.size() ? bytes.substr(offset) : std::string_view()};
    }
};

/// Returns the standard extension, without a dot, of the image format of `bytes`; empty if the format is
/// unknown.
TERRAZZO_API std::string_view detect_image_format(std::string_view bytes);

/// Returns the size in an image's header, or empty if the format is unknown or `bytes` is truncated. TGA has
/// no signature, so it is detected by `extension`.
TERRAZZO_API std::optional<Size> parse_image_size(std::string_view bytes, std::string_view extension = {});

/// Removes whitespace, comments and a decimal number of at most `max_digit_count` digits from `text`.
/// Returns the number, or -1 if there is none.
TERRAZZO_API int consume_netpbm_number(std::string_view& text, std::size_t max_digit_count = 10);

} // namespace tz::format
