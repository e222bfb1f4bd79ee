#include <terrazzo/image/codec.hpp>

#include "base/text.hpp"
#include "image/codec/encoders.hpp"
#include "image/codec/png_stream.hpp"
#include "image/codec/stb_codecs.hpp"
#include "image/extensions.hpp"
#include "model/interface/formatters.hpp"

#include <terrazzo/format/atomic_file.hpp>
#include <terrazzo/format/file_system.hpp>

#include <cstring>

namespace tz {
namespace {

std::string encode_png(const Image& image, const Executor& executor) {
    std::string file;
    const auto copy_strip = [&](const IntRect& strip, const image::PngRows& rows) {
        for (int y = 0; y < strip.height; ++y)
            std::memcpy(rows.get_row_pixels(y), &image[{0, strip.y + y}], rows.stride - 1);
    };
    image::stream_png(
        image.size(), executor, [&] { return copy_strip; },
        [&](std::string_view bytes) {
            file += bytes;
            return true;
        });
    return file;
}

} // namespace

Diagnostic image::make_size_error(Size size, std::string_view format, std::string_view limit) {
    return make_error(
        ErrorCode::LimitExceeded,
        std::format("image size {} is too large for {}, whose limit is {}; use PNG", size, format, limit));
}

ImageFormat image_format_for(const std::filesystem::path& path) {
    const std::string extension = to_lower_case(to_path_string(path.extension()));
    if (extension == ".jpg" || extension == ".jpeg")
        return ImageFormat::Jpeg;
    return extension == ".webp"  ? ImageFormat::Webp
           : extension == ".bmp" ? ImageFormat::Bmp
                                 : ImageFormat::Png;
}

Result<std::string> encode_image(const Image& image, ImageFormat format, const Executor& executor) {
    if (image.size().empty())
        return make_error(ErrorCode::InvalidArgument, "the image is empty");
    switch (format) {
    case ImageFormat::Jpeg:
#ifdef TERRAZZO_HAS_JPEG
        return image::encode_jpeg(image);
#else
        return image::make_missing_part_error("jpeg");
#endif
    case ImageFormat::Webp:
#ifdef TERRAZZO_HAS_WEBP
        return image::encode_webp(image);
#else
        return image::make_missing_part_error("webp");
#endif
    case ImageFormat::Bmp:
        if (image.size().area() > 500'000'000)
            return image::make_size_error(image.size(), "BMP", "500 megapixels");
        return image::stb::encode_bmp(image);
    default: return encode_png(image, executor);
    }
}

Result<> save_image(const Image& image, const std::filesystem::path& path, const Executor& executor) {
    const Result<std::string> bytes = encode_image(image, image_format_for(path), executor);
    if (!bytes)
        return make_error(bytes.error().code, bytes.error().message, {to_path_string(path)});
    AtomicFile file(path);
    file.write(*bytes);
    return file.commit();
}

} // namespace tz
