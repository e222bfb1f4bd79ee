#include <terrazzo/image/blit.hpp>

#include "image/raster/pixel_kernels.hpp"

#include <bit>

namespace tz {
namespace {

void visit_solid_quad(FrameImages& images, const Transform& unit_square, Color color, Paint paint,
                      const std::function<void(const Blit&)>& visit) {
    paint.tint = color;
    visit({images.get(white_pixel()), {0, 0, 1, 1}, unit_square, paint});
}

void visit_lines(const DrawCommand& command, const DrawOutline& outline, FrameImages& images,
                 const std::function<void(const Blit&)>& visit) {
    outline.for_each_segment(command.to_screen, [&](Vec2 from, Vec2 to) {
        const Vec2 along = (from == to ? Vec2{1, 0} : (to - from) / length(to - from)) * outline.width;
        const Vec2 across{-along.y, along.x};
        visit_solid_quad(images, {to - from + along, across, from - (along + across) / 2}, outline.line,
                         command.paint, visit);
    });
}

void visit_text(const DrawCommand& command, const DrawTextBox& text, const ImageCache& cache,
                const std::function<void(const Blit&)>& visit) {
    if (!command.to_screen.bounds({0, 0, text.size.x, text.size.y}).overlaps(to_rect(command.clip)))
        return;
    const TextImage rasterized = cache.text(text, std::sqrt(std::abs(command.to_screen.determinant())));
    if (rasterized.pixels && !rasterized.pixels->size().empty())
        visit({rasterized.pixels,
               {0, 0, rasterized.pixels->size().width, rasterized.pixels->size().height},
               command.to_screen * rasterized.transform,
               command.paint,
               Sampling::Smooth});
}

/// A small image is first repeated into a larger one, since each blit costs as much as thousands of pixels.
void visit_pattern(const DrawCommand& command, const DrawPattern& pattern, FrameImages& images,
                   Sampling sampling, const std::function<void(const Blit&)>& visit) {
    constexpr int min_block_side = 256;
    constexpr std::int64_t max_pixel_count = 1 << 20;
    const Quad& quad = *pattern.quad;
    const IntRect& copies = pattern.copies;
    const std::shared_ptr<const Canvas> image = quad.image ? images.get(*quad.image) : nullptr;
    const Size size = quad.source.size();
    // An image one pixel thick was already scaled along that axis.
    const auto times = [](int count, int side) {
        return count > 1 && side > 1 ? std::max(1, min_block_side / side) : 1;
    };
    const Size block{times(copies.width, size.width), times(copies.height, size.height)};
    const bool is_seamless = image &&
                             quad.source == IntRect{0, 0, image->size().width, image->size().height} &&
                             quad.transform.direction(to_vec2(size)) == pattern.step;
    if (!is_seamless || block.area() == 1 || block.area() * size.area() > max_pixel_count)
        return for_each_quad(command, [&](const Quad& copy, Vec2 at) {
            visit_blit(command, copy, at, images, sampling, visit);
        });
    const std::shared_ptr<const Canvas>& block_image = images.repeated(image, block);
    // Blocks start at multiples of their size, so that their borders do not move with the view.
    for (int y = copies.y - floor_mod(copies.y, block.height); y < copies.bottom(); y += block.height)
        for (int x = copies.x - floor_mod(copies.x, block.width); x < copies.right(); x += block.width) {
            const Blit blit{block_image, block_image->bounds(),
                            command.to_screen * quad.transform.moved(pattern.step * to_vec2(Point{x, y})),
                            command.paint.on(quad), command.sampling.value_or(sampling)};
            visit(images.is_minified(command.to_screen) ? detail::minify_blit(blit, images) : blit);
        }
}

} // namespace

Sampler Blit::sampler() const {
    const Vec2 bias = sample_point - Vec2{0.5, 0.5};
    const Transform to_source = to_screen.inverse();
    if (snaps())
        return {Sampling::Nearest,
                {to_source.x_axis, to_source.y_axis,
                 to_source(bounds().position() - to_vec2(pixels_in(bounds()).position()))}};
    // Tiled breaks a tie between two source pixels toward the lower index, regardless of flips.
    return {sampling, sampling == Sampling::Nearest ? to_source.moved(bias) : to_source};
}

std::array<Vec2, 4> Blit::corners() const {
    if (is_axis_aligned())
        return to_rect(pixels_in(bounds())).corners();
    const Vec2 size = to_vec2(source.size());
    return {to_screen({0, 0}), to_screen({size.x, 0}), to_screen(size), to_screen({0, size.y})};
}

Blit detail::minify_blit(const Blit& blit, FrameImages& images) {
    const auto max_side = static_cast<unsigned>(std::max(blit.source.width, blit.source.height));
    const int level = std::min(compute_minification_level(blit.to_screen, images.pixel_density()),
                               static_cast<int>(std::bit_width(max_side - 1)));
    if (level == 0)
        return blit;
    const std::shared_ptr<const Canvas>& halved = images.get_halved(blit.image, blit.source, level);
    const Vec2 scale{1.0 * blit.source.width / halved->size().width,
                     1.0 * blit.source.height / halved->size().height};
    return {halved, halved->bounds(), blit.to_screen * Transform::scaling(scale), blit.paint,
            Sampling::Smooth};
}

void detail::for_each_other_blit(const DrawCommand& command, FrameImages& images, Sampling sampling,
                                 const std::function<void(const Blit&)>& visit) {
    if (const auto* fill = std::get_if<DrawFill>(&command.payload))
        visit_solid_quad(
            images, Transform::scaling(to_vec2(command.clip.size())).moved(to_vec2(command.clip.position())),
            fill->color, command.paint, visit);
    else if (const auto* outline = std::get_if<DrawOutline>(&command.payload))
        visit_lines(command, *outline, images, visit);
    else if (const auto* text = std::get_if<DrawTextBox>(&command.payload))
        visit_text(command, *text, images.cache(), visit);
    else if (const auto* pattern = std::get_if<DrawPattern>(&command.payload))
        visit_pattern(command, *pattern, images, sampling, visit);
}

void shade(Canvas& canvas, Color tint, Color flash) {
    image::PackedPixel* pixels = image::as_packed(canvas.pixels().data());
    image::get_pixel_kernels().shade({pixels, canvas.size().width}, {pixels, canvas.size().width},
                                     canvas.size(), tint, flash);
}

} // namespace tz
