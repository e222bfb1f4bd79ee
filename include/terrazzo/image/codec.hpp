#pragma once

#include <terrazzo/base/executor.hpp>
#include <terrazzo/base/export.hpp>
#include <terrazzo/base/limits.hpp>
#include <terrazzo/image/bitmap.hpp>
#include <terrazzo/model/result.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace tz {

/// Reads PNG, JPEG, WebP, BMP, GIF, TGA and Netpbm, and with the optional parts of those names, SVG, TIFF and
/// Aseprite. The format is detected from the content. Of several frames or pages, it reads the first.
TERRAZZO_API Result<Image> decode_image(std::string_view bytes, const Limits& limits = {});

/// JPEG has no alpha, so the image is composited over black. The others are lossless.
enum class ImageFormat { Png, Jpeg, Webp, Bmp };

/// Selects by the case-insensitive extension; PNG if it is unknown.
TERRAZZO_API ImageFormat image_format_for(const std::filesystem::path& path);

TERRAZZO_API Result<std::string> encode_image(const Image& image, ImageFormat format,
                                              const Executor& executor = {});

/// Writes to disk in the format of the extension. A failure leaves the old file, if any, as it was.
TERRAZZO_API Result<> save_image(const Image& image, const std::filesystem::path& path,
                                 const Executor& executor = {});

} // namespace tz
