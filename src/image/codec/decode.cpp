#include "image/codec/decode.hpp"

#include "base/text.hpp"
#include "format/interface/image_header.hpp"
#include "image/codec/decoders.hpp"
#include "image/codec/stb_codecs.hpp"
#include "image/extensions.hpp"
#include "model/interface/formatters.hpp"

namespace tz {
namespace {

Result<> decode_gif_or_tga(std::string_view bytes, const Limits&, Image& image) {
    if (!image::stb::decode(bytes, image))
        return image::make_corruption_error(bytes.starts_with("GIF") ? "GIF" : "TGA",
                                            "the pixel data is truncated or invalid");
    return Success{};
}

/// `name` is a result of `detect_image_format`.
Result<image::Decoder> find_decoder(std::string_view name) {
    constexpr std::pair<std::string_view, image::Decoder> decoders[] = {
        {"png", image::decode_png},           {"gif", decode_gif_or_tga},    {"", decode_gif_or_tga},
        {"bmp", image::decode_bmp},           {"pbm", image::decode_netpbm}, {"pgm", image::decode_netpbm},
        {"ppm", image::decode_netpbm},
#ifdef TERRAZZO_HAS_ASEPRITE
        {"aseprite", image::decode_aseprite},
#endif
#ifdef TERRAZZO_HAS_JPEG
        {"jpg", image::decode_jpeg},
#endif
#ifdef TERRAZZO_HAS_WEBP
        {"webp", image::decode_webp},
#endif
#ifdef TERRAZZO_HAS_SVG
        {"svg", image::decode_svg},
#endif
#ifdef TERRAZZO_HAS_TIFF
        {"tiff", image::decode_tiff},
#endif
    };
    for (const auto& [format_name, decoder] : decoders)
        if (format_name == name)
            return decoder;
    if (name == "aseprite" || name == "svg" || name == "tiff" || name == "jpg" || name == "webp")
        return image::make_missing_part_error(name == "jpg" ? "jpeg" : name);
    return make_error(
        ErrorCode::Unsupported,
        std::format("the image format {} is not supported; export the image as PNG", quote_text(name)));
}

} // namespace

Diagnostic image::make_corruption_error(std::string_view format_name, std::string_view cause) {
    return make_error(ErrorCode::CorruptData, std::format("the {} data is corrupt: {}", format_name, cause));
}

Diagnostic image::make_memory_limit_error(std::string_view purpose, std::uint64_t byte_count,
                                          std::uint64_t limit) {
    return make_error(ErrorCode::LimitExceeded,
                      std::format("allocating {} bytes for {} exceeds the limit memory_bytes ({})",
                                  byte_count, purpose, limit));
}

Result<Image> decode_image(std::string_view bytes, const Limits& limits) {
    return image::decode_within_budget(bytes, limits, [&](Size size) -> Result<> {
        if (image::get_byte_count(size) > limits.memory_bytes)
            return image::make_memory_limit_error("the decoded image", image::get_byte_count(size),
                                                  limits.memory_bytes);
        return Success{};
    });
}

Result<Image> image::decode_within_budget(std::string_view bytes, const Limits& limits,
                                          const ReservePixels& reserve) {
    const std::string_view format_name = format::detect_image_format(bytes);
    const Result<Decoder> decoder = find_decoder(format_name);
    if (!decoder)
        return decoder.error();
    // TGA has no signature.
    const Size size =
        format_name.empty() ? stb::read_size(bytes) : format::parse_image_size(bytes).value_or(Size{});
    if (size.empty() && format_name.empty())
        return make_error(
            ErrorCode::Unsupported,
            "the file is not a PNG, JPEG, WebP, BMP, GIF, TGA, Netpbm, TIFF, SVG or Aseprite image");
    if (size.empty())
        return make_error(ErrorCode::CorruptData,
                          std::format("the header of the {} image gives no size", format_name));
    if (const std::int64_t limit = std::min<std::int64_t>(limits.image_pixels, INT32_MAX / 4);
        size.area() > limit)
        return make_error(ErrorCode::LimitExceeded,
                          std::format("image size {} exceeds the limit image_pixels ({})", size, limit));
    if (const Result<> reserved = reserve(size); !reserved)
        return reserved.error();
    Image image(size);
    if (const Result<> decoded = (*decoder)(bytes, limits, image); !decoded)
        return decoded.error();
    return image;
}

} // namespace tz
