#include <terrazzo/image/bitmap.hpp>

#include "image/raster/pixel_kernels.hpp"

#include <bit>

namespace tz {

Canvas to_canvas(Image image, std::optional<Color> color_key) {
    const Color key = color_key ? Color{color_key->r, color_key->g, color_key->b} : transparent;
    image::get_pixel_kernels().premultiply(image::as_packed(image.pixels().data()), image.pixels().size(),
                                           std::bit_cast<image::PackedPixel>(key));
    return Canvas::adopt(std::move(image));
}

Image to_image(Canvas canvas) {
    image::PackedPixel* pixels = image::as_packed(canvas.pixels().data());
    image::get_pixel_kernels().unpremultiply(reinterpret_cast<std::uint8_t*>(pixels), pixels,
                                             canvas.pixels().size());
    return Image::adopt(std::move(canvas));
}

} // namespace tz
