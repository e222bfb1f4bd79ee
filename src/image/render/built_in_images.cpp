#include "image/render/built_in_images.hpp"

#include "image/raster/raster_context.hpp"

namespace tz::image {

bool is_built_in(const ImageRef& image) {
    return image.path == white_image_path || image.path == missing_tile_path;
}

Canvas make_built_in_image(const ImageRef& image) {
    Canvas canvas(image.size);
    const IntRect bounds{0, 0, canvas.size().width, canvas.size().height};
    const RasterContext context{
        &get_pixel_kernels(), {as_packed(canvas.pixels().data()), bounds.width}, {}, bounds};
    if (image.path == white_image_path) {
        fill_rect(context, bounds, white);
        return canvas;
    }
    constexpr Color red{255, 0, 0};
    const Rect box = to_rect(bounds).grown(-0.5);
    const std::array<Vec2, 4> corners = box.corners();
    draw_outline(context, {corners, red, {0, 0, 0, 128}, 1}, {});
    for (const std::array diagonal : {std::array{corners[0], corners[2]}, std::array{corners[1], corners[3]}})
        draw_outline(context, {diagonal, red, transparent, 1, Closure::Open}, {});
    return canvas;
}

} // namespace tz::image
