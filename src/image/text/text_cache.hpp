#pragma once

#include <terrazzo/image/image_cache.hpp>

#include <mutex>
#include <unordered_map>

namespace tz::image {

class Fonts;

/// Caches rasterized text, up to a fixed number of pixels. Thread-safe.
class TextCache {
public:
    /// Fails if there is no font, or the memory budget of `images` is exhausted.
    Result<TextImage> get(const DrawTextBox& text, double scale, const ImageCache& images);
    Result<> add_font(std::string bytes);

private:
    struct Entry {
        Text text;
        Vec2 box;
        double scale = 1;
        TextImage image;
    };

    /// Loads the text libraries on first use. `mutex_` must be locked.
    Result<> load_fonts();

    std::mutex mutex_;
    std::shared_ptr<Fonts> fonts_;
    std::unordered_multimap<std::string, Entry> by_content_;
    std::int64_t cached_pixel_count_ = 0;
};

} // namespace tz::image
