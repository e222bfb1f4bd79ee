#include "image/codec/decoders.hpp"
#include "image/codec/encoders.hpp"
#include "image/extensions.hpp"

#include <cstring>
#include <format>
#include <memory>

#include <turbojpeg.h>

namespace tz::image {
namespace {

constexpr int jpeg_quality = 90;
constexpr int jpeg_max_side = 65500;

struct JpegFunctions : ImportTable {
    JpegFunctions() : ImportTable("jpeg", TERRAZZO_JPEG_LIBRARIES) {}

    TERRAZZO_IMPORT(tjCompress2);
    TERRAZZO_IMPORT(tjDecompress2);
    TERRAZZO_IMPORT(tjDecompressHeader3);
    TERRAZZO_IMPORT(tjDestroy);
    TERRAZZO_IMPORT(tjFree);
    TERRAZZO_IMPORT(tjGetErrorCode);
    TERRAZZO_IMPORT(tjGetErrorStr2);
    TERRAZZO_IMPORT(tjInitCompress);
    TERRAZZO_IMPORT(tjInitDecompress);
};

const JpegFunctions& get_jpeg_functions() {
    static const JpegFunctions functions;
    return functions;
}

} // namespace

Result<> decode_jpeg(std::string_view bytes, const Limits&, Image& image) {
    const JpegFunctions& library = get_jpeg_functions();
    if (const Result<> status = library.get_status(); !status)
        return status.error();
    // A file that lacks only its end marker is complete. With it appended, libjpeg reports only missing
    // pixels.
    constexpr std::string_view end_marker = "\xFF\xD9";
    std::string terminated;
    if (!bytes.ends_with(end_marker))
        bytes = terminated.append(bytes).append(end_marker);

    const std::unique_ptr<void, int (*)(tjhandle)> jpeg(library.tjInitDecompress(), library.tjDestroy);
    Size size;
    int subsampling = 0;
    int color_space = 0;
    library.tjDecompressHeader3(jpeg.get(), as_unsigned_bytes(bytes), bytes.size(), &size.width, &size.height,
                                &subsampling, &color_space);
    if (size != image.size())
        return make_corruption_error("JPEG", library.tjGetErrorStr2(jpeg.get()));
    const bool is_cmyk = color_space == TJCS_CMYK || color_space == TJCS_YCCK;
    if (library.tjDecompress2(jpeg.get(), as_unsigned_bytes(bytes), bytes.size(), as_writable_bytes(image), 0,
                              0, 0, is_cmyk ? TJPF_CMYK : TJPF_RGBA, TJFLAG_LIMITSCANS) != 0) {
        // Many valid files produce a warning, so only a premature end is an error.
        const char* message = library.tjGetErrorStr2(jpeg.get());
        if (library.tjGetErrorCode(jpeg.get()) != TJERR_WARNING || std::strstr(message, "remature end"))
            return make_corruption_error("JPEG", message);
    }
    if (is_cmyk) // The samples are inverted: 255 is no ink.
        for (Color& pixel : image.pixels())
            pixel = Color{pixel.r, pixel.g, pixel.b} * Color{pixel.a, pixel.a, pixel.a};
    return Success{};
}

Result<std::string> encode_jpeg(const Image& image) {
    const JpegFunctions& library = get_jpeg_functions();
    if (const Result<> status = library.get_status(); !status)
        return status.error();
    const auto [width, height] = image.size();
    if (std::max(width, height) > jpeg_max_side)
        return make_size_error(image.size(), "JPEG", "65500 pixels a side");
    const Canvas over_black = to_canvas(image);
    const std::unique_ptr<void, int (*)(tjhandle)> jpeg(library.tjInitCompress(), library.tjDestroy);
    unsigned char* bytes = nullptr;
    unsigned long length = 0;
    const int status = library.tjCompress2(jpeg.get(), &over_black.pixels().data()->r, width, 0, height,
                                           TJPF_RGBX, &bytes, &length, TJSAMP_444, jpeg_quality, 0);
    const std::unique_ptr<unsigned char, void (*)(unsigned char*)> owner(bytes, library.tjFree);
    if (status != 0)
        return make_error(ErrorCode::WriteFailed,
                          std::format("the JPEG encoder failed: {}", library.tjGetErrorStr2(jpeg.get())));
    return std::string(reinterpret_cast<const char*>(bytes), length);
}

} // namespace tz::image
