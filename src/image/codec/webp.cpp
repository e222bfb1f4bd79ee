#include "image/codec/decoders.hpp"
#include "image/codec/encoders.hpp"
#include "image/extensions.hpp"

#include <webp/decode.h>
#include <webp/encode.h>

namespace tz::image {
namespace {

struct WebpFunctions : ImportTable {
    WebpFunctions() : ImportTable("webp", TERRAZZO_WEBP_LIBRARIES) {}

    TERRAZZO_IMPORT(WebPConfigInitInternal);
    TERRAZZO_IMPORT(WebPConfigLosslessPreset);
    TERRAZZO_IMPORT(WebPDecodeRGBAInto);
    TERRAZZO_IMPORT(WebPEncode);
    TERRAZZO_IMPORT(WebPGetFeaturesInternal);
    TERRAZZO_IMPORT(WebPPictureFree);
    TERRAZZO_IMPORT(WebPPictureImportRGBA);
    TERRAZZO_IMPORT(WebPPictureInitInternal);
};

const WebpFunctions& get_webp_functions() {
    static const WebpFunctions functions;
    return functions;
}

} // namespace

Result<> decode_webp(std::string_view bytes, const Limits&, Image& image) {
    const WebpFunctions& library = get_webp_functions();
    if (const Result<> status = library.get_status(); !status)
        return status.error();
    WebPBitstreamFeatures features{};
    library.WebPGetFeaturesInternal(as_unsigned_bytes(bytes), bytes.size(), &features,
                                    WEBP_DECODER_ABI_VERSION);
    if (features.has_animation != 0)
        return make_error(ErrorCode::Unsupported, "animated WebP images are not supported");
    if (!library.WebPDecodeRGBAInto(as_unsigned_bytes(bytes), bytes.size(), as_writable_bytes(image),
                                    image.pixels().size_bytes(), 4 * image.size().width))
        return make_corruption_error("WebP", "the bitstream is truncated or invalid");
    return Success{};
}

Result<std::string> encode_webp(const Image& image) {
    const WebpFunctions& library = get_webp_functions();
    if (const Result<> status = library.get_status(); !status)
        return status.error();
    const auto [width, height] = image.size();
    if (std::max(width, height) > WEBP_MAX_DIMENSION)
        return make_size_error(image.size(), "WebP", "16383 pixels a side");
    // The documented initializers are inline wrappers of these functions.
    constexpr float default_quality = 75;
    WebPConfig config;
    WebPPicture picture;
    const bool ready = library.WebPConfigInitInternal(&config, WEBP_PRESET_DEFAULT, default_quality,
                                                      WEBP_ENCODER_ABI_VERSION) &&
                       library.WebPConfigLosslessPreset(&config, 0) &&
                       library.WebPPictureInitInternal(&picture, WEBP_ENCODER_ABI_VERSION);
    if (!ready)
        return make_error(ErrorCode::Unsupported, "this build does not match the installed libwebp");
    std::string file;
    picture.use_argb = 1;
    picture.width = width;
    picture.height = height;
    picture.custom_ptr = &file;
    picture.writer = [](const std::uint8_t* bytes, std::size_t count, const WebPPicture* owner) {
        static_cast<std::string*>(owner->custom_ptr)->append(reinterpret_cast<const char*>(bytes), count);
        return 1;
    };
    const bool encoded = library.WebPPictureImportRGBA(&picture, &image.pixels().data()->r, 4 * width) &&
                         library.WebPEncode(&config, &picture);
    library.WebPPictureFree(&picture);
    if (!encoded)
        return make_error(ErrorCode::WriteFailed, "the WebP encoder ran out of memory");
    return file;
}

} // namespace tz::image
