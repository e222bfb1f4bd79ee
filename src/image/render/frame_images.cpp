#include <terrazzo/image/frame_images.hpp>

#include "image/render/downsample.hpp"

namespace tz {
namespace {

/// A scale that exceeds a power of two by this fraction, through rounding, counts as that power.
constexpr double scale_tolerance = 1e-9;
/// Halved copies of expired images are erased each time that this many pixels have been added.
constexpr std::int64_t halved_pixels_per_sweep = 1 << 18;

} // namespace

int compute_minification_level(const Transform& to_screen, double pixel_density) {
    const double scale = std::max(length(to_screen.x_axis), length(to_screen.y_axis)) * pixel_density;
    return scale > 0.5 + scale_tolerance ? 0 : std::clamp(std::ilogb((1 + scale_tolerance) / scale), 0, 64);
}

void FrameImages::set_pixel_density(double pixel_density) {
    pixel_density_ = pixel_density;
    const double max_scale = (0.5 + scale_tolerance) / pixel_density;
    max_minified_squared_scale_ = minification_ == Minification::Filtered ? max_scale * max_scale : 0;
}

void FrameImages::begin_frame(Minification minification, double pixel_density) {
    minification_ = minification;
    set_pixel_density(pixel_density);
    if (new_halved_pixel_count_ > halved_pixels_per_sweep) {
        std::erase_if(halved_, [](const auto& entry) { return entry.second.image.expired(); });
        new_halved_pixel_count_ = 0;
    }
    index_.clear();
    images_.clear();
    std::erase_if(repeated_, [](const Repeated& cached) { return cached.image.expired(); });
}

const std::shared_ptr<const Canvas>& FrameImages::repeated(const std::shared_ptr<const Canvas>& image,
                                                           Size times) {
    for (const Repeated& cached : repeated_)
        if (cached.times == times && cached.image.lock() == image)
            return cached.pixels;
    const auto [width, height] = image->size();
    Canvas pixels({width * times.width, height * times.height});
    for (int y = 0; y < pixels.size().height; ++y)
        for (int x = 0; x < pixels.size().width; x += width)
            std::copy_n(&(*image)[{0, y % height}], width, &pixels[{x, y}]);
    return repeated_.emplace_back(Repeated{image, times, std::make_shared<const Canvas>(std::move(pixels))})
        .pixels;
}

const std::shared_ptr<const Canvas>& FrameImages::get_halved(const std::shared_ptr<const Canvas>& image,
                                                             const IntRect& source, int level) {
    assert(level > 0);
    Halved& entry = halved_[{reinterpret_cast<std::uintptr_t>(&(*image)[source.position()]),
                             to_hash_key({source.width, source.height}), level}];
    if (!entry.image.expired())
        return entry.pixels;
    const Canvas& finer = level == 1 ? *image : *get_halved(image, source, level - 1);
    const IntRect area = level == 1 ? source : finer.bounds();
    Canvas pixels(image::get_halved_size(area.size()));
    image::halve_into(pixels, {}, finer, area);
    constexpr int entry_overhead_pixel_count = 64;
    new_halved_pixel_count_ += pixels.size().area() + entry_overhead_pixel_count;
    entry = {image, std::make_shared<const Canvas>(std::move(pixels))};
    return entry.pixels;
}

const std::shared_ptr<const Canvas>& FrameImages::bind(const ImageRef& image,
                                                       std::shared_ptr<const Canvas> pixels) {
    index_.set(reinterpret_cast<std::uintptr_t>(&image), static_cast<std::uint32_t>(images_.size()));
    return images_.emplace_back(std::move(pixels));
}

} // namespace tz
