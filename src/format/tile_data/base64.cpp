#include "format/interface/base64.hpp"

#include "base/text.hpp"
#include "format/tile_data/text_kernels.hpp"

#include <array>

namespace tz::format {
namespace {

constexpr std::string_view base64_alphabet =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

constexpr std::array<std::int16_t, 256> base64_values = [] {
    std::array<std::int16_t, 256> values{};
    values.fill(-1);
    for (std::size_t i = 0; i < base64_alphabet.size(); ++i)
        values[static_cast<unsigned char>(base64_alphabet[i])] = static_cast<std::int16_t>(i);
    return values;
}();

} // namespace

std::string decode_base64(std::string_view text) {
    text = trim_whitespace(text);
    std::string bytes(text.size() / 4 * 3 + 3, '\0');
    std::size_t size = 0;
    std::uint32_t bits = 0;
    int bit_count = 0;
    while (!text.empty()) {
        const DecodeResult decoded = decode_base64_blocks(text, std::span(bytes).subspan(size));
        size += decoded.written;
        // Decode in scalar code up to the first group boundary after the character that stopped the vector
        // kernel.
        std::size_t offset = decoded.read;
        for (bool saw_invalid = false; offset < text.size() && (!saw_invalid || bit_count != 0); ++offset) {
            const int value = base64_values[static_cast<unsigned char>(text[offset])];
            saw_invalid = saw_invalid || value < 0;
            if (value < 0)
                continue;
            bits = bits << 6 | static_cast<std::uint32_t>(value);
            bit_count += 6;
            if (bit_count >= 8) {
                bit_count -= 8;
                bytes[size++] = static_cast<char>(bits >> bit_count);
            }
        }
        text.remove_prefix(offset);
    }
    bytes.resize(size);
    return bytes;
}

std::string encode_base64(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    const auto get_byte = [&](std::size_t i) -> std::uint32_t {
        return i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0;
    };
    char* out = text.data();
    for (std::size_t i = 0; i < bytes.size(); i += 3) {
        const std::uint32_t group = get_byte(i) << 16 | get_byte(i + 1) << 8 | get_byte(i + 2);
        for (const int shift : {18, 12, 6, 0})
            *out++ = base64_alphabet[group >> shift & 63];
    }
    std::fill(out - (3 - bytes.size() % 3) % 3, out, '=');
    return text;
}

} // namespace tz::format
