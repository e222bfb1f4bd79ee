#include "image/codec/decoders.hpp"
#include "image/extensions.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <memory>

#include <tiffio.h>

namespace tz::image {
namespace {

struct TiffFunctions : ImportTable {
    TiffFunctions() : ImportTable("tiff", TERRAZZO_TIFF_LIBRARIES) {}

    TERRAZZO_IMPORT(TIFFClientOpenExt);
    TERRAZZO_IMPORT(TIFFClose);
    TERRAZZO_IMPORT(TIFFGetField);
    TERRAZZO_IMPORT(TIFFOpenOptionsAlloc);
    TERRAZZO_IMPORT(TIFFOpenOptionsFree);
    TERRAZZO_IMPORT(TIFFOpenOptionsSetErrorHandlerExtR);
    TERRAZZO_IMPORT(TIFFOpenOptionsSetMaxSingleMemAlloc);
    TERRAZZO_IMPORT(TIFFOpenOptionsSetWarningHandlerExtR);
    TERRAZZO_IMPORT(TIFFReadRGBAImageOriented);
};

/// libtiff's callbacks for a read-only file in memory.
struct TiffSource {
    std::string_view bytes;
    toff_t position = 0;
    std::string last_error;

    static tmsize_t read(thandle_t self, void* output, tmsize_t size) {
        auto& source = *static_cast<TiffSource*>(self);
        const std::size_t count =
            source.bytes.copy(static_cast<char*>(output), static_cast<std::size_t>(size),
                              std::min<toff_t>(source.position, source.bytes.size()));
        source.position += count;
        return static_cast<tmsize_t>(count);
    }
    static tmsize_t write(thandle_t, void*, tmsize_t) { return 0; }
    static toff_t seek(thandle_t self, toff_t offset, int origin) {
        auto& source = *static_cast<TiffSource*>(self);
        return source.position = offset + (origin == SEEK_CUR   ? source.position
                                           : origin == SEEK_END ? source.bytes.size()
                                                                : 0);
    }
    static int close(thandle_t) { return 0; }
    static toff_t get_size(thandle_t self) { return static_cast<TiffSource*>(self)->bytes.size(); }
    static int map(thandle_t self, void** data, toff_t* size) {
        *data = const_cast<char*>(static_cast<TiffSource*>(self)->bytes.data());
        *size = get_size(self);
        return 1;
    }
    static void unmap(thandle_t, void*, toff_t) {}
    /// Discards the message if `self` is null. Returning 1 keeps libtiff from printing it.
    static int record_message(TIFF*, void* self, const char*, const char* pattern, va_list arguments) {
        if (std::array<char, 256> message{};
            self && std::vsnprintf(message.data(), message.size(), pattern, arguments) > 0)
            static_cast<TiffSource*>(self)->last_error = message.data();
        return 1;
    }
};

} // namespace

Result<> decode_tiff(std::string_view bytes, const Limits& limits, Image& image) {
    const TiffFunctions api;
    if (Result<> status = api.get_status(); !status)
        return status;
    TiffSource source{bytes};
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(api.TIFFOpenOptionsAlloc(),
                                                                               api.TIFFOpenOptionsFree);
    api.TIFFOpenOptionsSetErrorHandlerExtR(options.get(), TiffSource::record_message, &source);
    api.TIFFOpenOptionsSetWarningHandlerExtR(options.get(), TiffSource::record_message, nullptr);
    api.TIFFOpenOptionsSetMaxSingleMemAlloc(
        options.get(), static_cast<tmsize_t>(std::clamp<std::uint64_t>(limits.memory_bytes, 1, INT32_MAX)));
    const std::unique_ptr<TIFF, void (*)(TIFF*)> file(
        api.TIFFClientOpenExt("image", "r", &source, TiffSource::read, TiffSource::write, TiffSource::seek,
                              TiffSource::close, TiffSource::get_size, TiffSource::map, TiffSource::unmap,
                              options.get()),
        api.TIFFClose);
    if (!file)
        return make_corruption_error("TIFF", source.last_error);
    if (std::uint16_t orientation = 0; api.TIFFGetField(file.get(), TIFFTAG_ORIENTATION, &orientation) != 0 &&
                                       orientation >= ORIENTATION_LEFTTOP)
        return make_error(ErrorCode::Unsupported,
                          "a TIFF orientation that swaps rows and columns is not supported");

    Canvas canvas = Canvas::adopt(std::move(image));
    if (api.TIFFReadRGBAImageOriented(file.get(), static_cast<std::uint32_t>(canvas.size().width),
                                      static_cast<std::uint32_t>(canvas.size().height),
                                      reinterpret_cast<std::uint32_t*>(canvas.pixels().data()),
                                      ORIENTATION_TOPLEFT, 1) == 0)
        return make_error(ErrorCode::CorruptData, "libtiff cannot decode the image: " + source.last_error);
    // libtiff premultiplies color images, but not gray ones with unassociated alpha.
    std::uint16_t photometric = 0;
    std::uint16_t extra_count = 0;
    const std::uint16_t* extra_samples = nullptr;
    api.TIFFGetField(file.get(), TIFFTAG_PHOTOMETRIC, &photometric);
    api.TIFFGetField(file.get(), TIFFTAG_EXTRASAMPLES, &extra_count, &extra_samples);
    const bool is_straight =
        photometric <= PHOTOMETRIC_MINISBLACK && extra_count > 0 && *extra_samples == EXTRASAMPLE_UNASSALPHA;
    if constexpr (std::endian::native == std::endian::big)
        for (Premultiplied& pixel : canvas.pixels())
            pixel = {pixel.a, pixel.b, pixel.g, pixel.r};
    image = is_straight ? Image::adopt(std::move(canvas)) : to_image(std::move(canvas));
    return Success{};
}

} // namespace tz::image
