#include "format/interface/image_header.hpp"

#include "base/text.hpp"

#include <array>
#include <climits>
#include <cmath>

#include <pugixml.hpp>

namespace tz::format {
namespace {

using namespace std::string_view_literals;

Size clamp_size(std::int64_t width, std::int64_t height) {
    return {static_cast<int>(std::min<std::int64_t>(width, INT_MAX)),
            static_cast<int>(std::min<std::int64_t>(height, INT_MAX))};
}

Size parse_jpeg_size(BinaryView file) {
    for (std::size_t offset = 2; file.read_big_endian(offset, 1) == 0xFF;) {
        const std::int64_t marker = file.read_big_endian(offset + 1, 1);
        const bool starts_frame = marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
        if (starts_frame)
            return clamp_size(file.read_big_endian(offset + 7, 2), file.read_big_endian(offset + 5, 2));
        offset += marker == 0xFF ? 1 : 2 + static_cast<std::size_t>(file.read_big_endian(offset + 2, 2));
    }
    return {};
}

Size parse_bmp_size(BinaryView file) {
    if (file.read_little_endian(14, 4) == 12)
        return clamp_size(file.read_little_endian(18, 2), file.read_little_endian(20, 2));
    // A negative height means top-down row order.
    return clamp_size(file.read_little_endian(18, 4),
                      std::abs(std::int64_t{static_cast<std::int32_t>(file.read_little_endian(22, 4))}));
}

Size parse_webp_size(BinaryView file) {
    if (file.has_signature(12, "VP8X") && file.bytes.size() >= 30)
        return clamp_size(file.read_little_endian(24, 3) + 1, file.read_little_endian(27, 3) + 1);
    if (file.has_signature(12, "VP8L") && file.bytes.size() >= 25)
        return clamp_size((file.read_little_endian(21, 4) & 0x3FFF) + 1,
                          (file.read_little_endian(21, 4) >> 14 & 0x3FFF) + 1);
    return clamp_size(file.read_little_endian(26, 2) & 0x3FFF, file.read_little_endian(28, 2) & 0x3FFF);
}

Size parse_netpbm_size(BinaryView file) {
    std::string_view rest = file.bytes.substr(2);
    const Size size{consume_netpbm_number(rest), consume_netpbm_number(rest)};
    return rest.empty() ? Size{} : size;
}

Size parse_tiff_size(BinaryView file) {
    const bool is_big_endian = file.has_signature(0, "MM");
    // No supported file has an offset or a count of more than 32 bits.
    const auto read = [&](std::size_t offset, std::size_t count) {
        return static_cast<std::size_t>(file.read_integer(offset + (is_big_endian && count == 8 ? 4 : 0),
                                                          std::min<std::size_t>(count, 4), is_big_endian));
    };
    constexpr std::size_t big_tiff_version = 43, width_tag = 256, height_tag = 257, short_type = 3,
                          long_type = 4;
    const std::size_t word_size = read(2, 2) == big_tiff_version ? 8 : 4;
    const std::size_t count_size = word_size == 8 ? 8 : 2;
    std::size_t entry = read(word_size, word_size);
    std::size_t entry_count = read(entry, count_size);
    std::array<std::int64_t, 2> dimensions{};
    for (entry += count_size; entry_count > 0 && entry < file.bytes.size();
         --entry_count, entry += 4 + 2 * word_size)
        if (const std::size_t tag = read(entry, 2), type = read(entry + 2, 2);
            tag == width_tag || tag == height_tag)
            dimensions[tag - width_tag] =
                static_cast<std::int64_t>(read(entry + 4 + word_size, type == short_type  ? 2
                                                                      : type == long_type ? 4
                                                                                          : 8));
    return clamp_size(dimensions[0], dimensions[1]);
}

/// Parses `bytes` into `document` as far as the start tag of its root. Returns the root if it is `svg`.
pugi::xml_node parse_svg_root(std::string_view bytes, pugi::xml_document& document) {
    bytes = bytes.substr(0, std::size_t{1} << 16);
    if (!bytes.contains("<svg"))
        return {};
    // pugixml keeps the nodes that precede an error. A start tag is complete if it precedes the last '>'.
    document.load_buffer(bytes.data(), bytes.rfind('>') + 1);
    return document.document_element().name() == "svg"sv ? document.document_element() : pugi::xml_node();
}

/// Removes a number, and any separators before it, from `text`. Returns 0 if there is none.
double consume_svg_number(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n,+"), text.size()));
    double number = 0;
    text.remove_prefix(static_cast<std::size_t>(parse_double(text, number).ptr - text.data()));
    return std::isfinite(number) ? number : 0;
}

/// As in Tiled, an inch is 90 pixels, a point is one pixel, and an absolute length is truncated.
int parse_svg_length(std::string_view length, double view_box_length) {
    double pixel_count = consume_svg_number(length);
    const std::string_view unit = trim_whitespace(length);
    if (unit == "%")
        pixel_count = std::round(view_box_length * pixel_count / 100);
    else
        pixel_count *= unit == "in" ? 90 : unit == "cm" ? 35.43307 : unit == "mm" ? 3.543307 : 1;
    return static_cast<int>(std::clamp<double>(pixel_count, 0, INT_MAX));
}

Size parse_svg_size(BinaryView file) {
    pugi::xml_document document;
    const pugi::xml_node root = parse_svg_root(file.bytes, document);
    std::string_view text = root.attribute("viewBox").value();
    std::array<double, 4> view_box{};
    for (double& number : view_box)
        number = consume_svg_number(text);
    const Size size{parse_svg_length(root.attribute("width").value(), view_box[2]),
                    parse_svg_length(root.attribute("height").value(), view_box[3])};
    return size.empty() ? Size{parse_svg_length("100%", view_box[2]), parse_svg_length("100%", view_box[3])}
                        : size;
}

struct ImageFormat {
    std::string_view name;
    std::size_t signature_offset;
    std::string_view signature;
    Size (*size)(BinaryView);
};

constexpr ImageFormat image_formats[] = {
    {"png", 0, "\x89PNG\r\n\x1A\n",
     [](BinaryView file) { return clamp_size(file.read_big_endian(16, 4), file.read_big_endian(20, 4)); }},
    {"jpg", 0, "\xFF\xD8\xFF", parse_jpeg_size},
    {"bmp", 0, "BM", parse_bmp_size},
    {"gif", 0, "GIF8",
     [](BinaryView file) {
         return clamp_size(file.read_little_endian(6, 2), file.read_little_endian(8, 2));
     }},
    {"webp", 8, "WEBPVP8", parse_webp_size},
    {"qoi", 0, "qoif",
     [](BinaryView file) { return clamp_size(file.read_big_endian(4, 4), file.read_big_endian(8, 4)); }},
    {"psd", 0, "8BPS",
     [](BinaryView file) { return clamp_size(file.read_big_endian(18, 4), file.read_big_endian(14, 4)); }},
    {"dds", 0, "DDS ",
     [](BinaryView file) {
         return clamp_size(file.read_little_endian(16, 4), file.read_little_endian(12, 4));
     }},
    {"aseprite", 4, "\xE0\xA5",
     [](BinaryView file) {
         return clamp_size(file.read_little_endian(8, 2), file.read_little_endian(10, 2));
     }},
    {"tiff", 0, "II*\0"sv, parse_tiff_size},
    {"tiff", 0, "MM\0*"sv, parse_tiff_size},
    {"tiff", 0, "II+\0"sv, parse_tiff_size},
    {"tiff", 0, "MM\0+"sv, parse_tiff_size},
    {"pbm", 0, "P1", parse_netpbm_size},
    {"pgm", 0, "P2", parse_netpbm_size},
    {"ppm", 0, "P3", parse_netpbm_size},
    {"pbm", 0, "P4", parse_netpbm_size},
    {"pgm", 0, "P5", parse_netpbm_size},
    {"ppm", 0, "P6", parse_netpbm_size},
};

constexpr ImageFormat svg_format{"svg", 0, "", parse_svg_size};

const ImageFormat* find_image_format(BinaryView file) {
    const auto* found = std::ranges::find_if(image_formats, [&](const ImageFormat& format) {
        return file.has_signature(format.signature_offset, format.signature);
    });
    if (found != std::end(image_formats))
        return found;
    pugi::xml_document document;
    return parse_svg_root(file.bytes, document) ? &svg_format : nullptr;
}

} // namespace

int consume_netpbm_number(std::string_view& text, std::size_t max_digit_count) {
    while (!text.empty() && (is_space(text.front()) || text.front() == '#'))
        text.remove_prefix(text.front() == '#' ? std::min(text.find_first_of("\r\n"), text.size()) : 1);
    int number = -1;
    const std::string_view digits = text.substr(0, max_digit_count);
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    text.remove_prefix(static_cast<std::size_t>(end - digits.data()));
    return std::max(number, -1);
}

std::string_view detect_image_format(std::string_view bytes) {
    const ImageFormat* format = find_image_format({bytes});
    return format ? format->name : ""sv;
}

std::optional<Size> parse_image_size(std::string_view bytes, std::string_view extension) {
    const BinaryView file{bytes};
    Size size;
    if (const ImageFormat* format = find_image_format(file))
        size = format->size(file);
    else if (extension == ".tga")
        size = clamp_size(file.read_little_endian(12, 2), file.read_little_endian(14, 2));
    return size.empty() ? std::nullopt : std::optional(size);
}

} // namespace tz::format
