#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/image/image_cache.hpp>
#include <terrazzo/image/render_settings.hpp>

#include <map>

namespace tz {

/// Returns how often an image can be halved before `to_screen` magnifies it. `pixel_density` is the number of
/// output pixels for each screen pixel.
TERRAZZO_API int compute_minification_level(const Transform& to_screen, double pixel_density = 1);

/// A renderer's lock-free lookup table: it queries the cache once per frame for each image, and keeps the
/// images that it derives from them. Not thread-safe.
class TERRAZZO_API FrameImages {
public:
    explicit FrameImages(ImageCache cache) : cache_(std::move(cache)) {}

    /// Call before each draw list.
    void begin_frame(Minification minification = Minification::Unfiltered, double pixel_density = 1);
    /// As `ImageCache::get`. The reference is valid until the next call.
    const std::shared_ptr<const Canvas>& get(const ImageRef& image) {
        const std::uint32_t cached_index = index_.find(reinterpret_cast<std::uintptr_t>(&image));
        return cached_index == HashIndex::npos ? bind(image, cache_.get(image)) : images_[cached_index];
    }
    /// Makes `get` return `pixels` for the object `image`, during this frame.
    const std::shared_ptr<const Canvas>& bind(const ImageRef& image, std::shared_ptr<const Canvas> pixels);
    /// Returns `image` tiled `times.width` by `times.height`. The result is cached, and the reference is
    /// valid until the next call.
    const std::shared_ptr<const Canvas>& repeated(const std::shared_ptr<const Canvas>& image, Size times);

    /// True if a command with this transform is to be drawn from halved images.
    bool is_minified(const Transform& to_screen) const {
        return (std::max)(dot(to_screen.x_axis, to_screen.x_axis), dot(to_screen.y_axis, to_screen.y_axis)) <
               max_minified_squared_scale_;
    }
    /// Returns `source`, a part of `image`, halved `level` times, which is at least once. The result is
    /// cached, and the reference is valid during this frame.
    const std::shared_ptr<const Canvas>& get_halved(const std::shared_ptr<const Canvas>& image,
                                                    const IntRect& source, int level);

    double pixel_density() const { return pixel_density_; }
    void set_pixel_density(double pixel_density);
    const ImageCache& cache() const { return cache_; }

private:
    struct Repeated {
        std::weak_ptr<const Canvas> image;
        Size times;
        std::shared_ptr<const Canvas> pixels;
    };
    struct Halved {
        std::weak_ptr<const Canvas> image;
        std::shared_ptr<const Canvas> pixels;
    };
    /// The address of the first source pixel, the source's size, and the level.
    using HalvedKey = std::tuple<std::uintptr_t, std::uint64_t, int>;

    ImageCache cache_;
    HashIndex index_;
    std::vector<std::shared_ptr<const Canvas>> images_;
    std::vector<Repeated> repeated_;
    std::map<HalvedKey, Halved> halved_;
    std::int64_t new_halved_pixel_count_ = 0; ///< Since expired entries were last erased.
    Minification minification_ = Minification::Unfiltered;
    double pixel_density_ = 1;
    double max_minified_squared_scale_ = 0;
};

} // namespace tz
