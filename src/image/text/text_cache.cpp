#include "image/text/text_cache.hpp"

#include "image/codec/decode.hpp"
#include "image/render/shared_canvas.hpp"
#include "image/text/text_raster.hpp"

namespace tz::image {
namespace {

constexpr std::int64_t max_cached_pixel_count = 1 << 24;

/// Rounds up to a quarter octave, so that zooming does not rasterize the text in every frame.
double quantize_scale(double requested) {
    return std::exp2(std::ceil(4 * std::log2(requested) - 1e-6) / 4);
}

} // namespace

Result<TextImage> TextCache::get(const DrawTextBox& text, double scale, const ImageCache& images) {
    const bool has_area = text.size.x > 0 && text.size.y > 0 && std::isfinite(text.size.x * text.size.y);
    if (!has_area || !std::isnormal(scale) || scale < 0 || text.text->pixel_size <= 0 ||
        text.text->content.empty())
        return TextImage{};
    scale = quantize_scale(scale);

    const std::lock_guard lock(mutex_);
    for (auto [cached, end] = by_content_.equal_range(text.text->content); cached != end; ++cached)
        if (const Entry& entry = cached->second;
            entry.scale == scale && entry.box == text.size && entry.text == *text.text)
            return entry.image;

    if (const Result<> loaded = load_fonts(); !loaded)
        return make_error(loaded.error().code, "text is not drawn: " + loaded.error().message);
    Result<RasterizedText> rasterized = draw_text_box(*fonts_, text, scale);
    if (!rasterized)
        return rasterized.error();

    if (cached_pixel_count_ > max_cached_pixel_count) {
        by_content_.clear();
        cached_pixel_count_ = 0;
    }
    auto& [canvas, transform] = *rasterized;
    const Result<MemoryReservation> reservation =
        images.reserve_memory(get_byte_count(canvas.size()), "a text object");
    if (!reservation)
        return reservation.error();
    const TextImage image{share_canvas(std::move(canvas), *reservation), transform};
    cached_pixel_count_ += image.pixels->size().area() + 256;
    by_content_.emplace(text.text->content, Entry{*text.text, text.size, scale, image});
    return image;
}

Result<> TextCache::add_font(std::string bytes) {
    const std::lock_guard lock(mutex_);
    by_content_.clear();
    cached_pixel_count_ = 0;
    const Result<> loaded = load_fonts();
    return loaded ? add_font_file(*fonts_, std::move(bytes)) : loaded;
}

Result<> TextCache::load_fonts() {
    if (fonts_)
        return Success{};
    Result<std::shared_ptr<Fonts>> created = create_fonts();
    if (!created)
        return created.error();
    fonts_ = std::move(*created);
    return Success{};
}

} // namespace tz::image
