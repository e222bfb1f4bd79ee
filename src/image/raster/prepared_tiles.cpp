#include "image/raster/prepared_tiles.hpp"

#include "image/raster/raster_context.hpp"

#include <bit>

namespace tz::image {
namespace {

constexpr std::int64_t max_prepared_pixel_count = 1 << 18;
constexpr std::size_t max_cached_row_count = 1 << 18;
/// The memory of an entry without its pixels, in rows.
constexpr std::size_t entry_overhead_rows = 2;

Canvas rasterize(const Blit& blit, Size size) {
    Canvas canvas(size);
    const IntRect bounds{0, 0, canvas.size().width, canvas.size().height};
    draw_blit({&get_pixel_kernels(), {as_packed(canvas.pixels().data()), bounds.width}, {}, bounds},
              {blit.image,
               blit.source,
               blit.to_screen.moved(-blit.bounds().position()),
               {blit.paint.tint, blit.paint.flash},
               blit.sampling});
    return canvas;
}

using Alpha = PreparedTile::Alpha;

/// Returns nothing if all pixels are transparent.
std::optional<Alpha> classify_alpha(std::span<const PackedPixel> pixels) {
    PackedPixel any = 0;
    Alpha alpha = Alpha::Opaque;
    for (const PackedPixel pixel : pixels) {
        any |= pixel;
        alpha = std::max(alpha, pixel >> 24 == 255 ? Alpha::Opaque : pixel == 0 ? Alpha::Binary : Alpha::Any);
    }
    return any == 0 ? std::nullopt : std::optional(alpha);
}

/// Splits the column at `x` around transparent runs, and around long runs that need no blending.
void add_column(PreparedTile& tile, const Canvas& canvas, int x) {
    constexpr int min_run_length = 8;
    const int width = std::min(max_lane_count, canvas.size().width - x);
    const auto row = [&](int y) {
        return std::span(as_packed(&canvas[{x, y}]), static_cast<std::size_t>(width));
    };
    const std::size_t first_column = tile.columns.size();
    bool previous_is_copy_run = false;
    for (int y = 0, end = 0; y < canvas.size().height; y = end) {
        std::optional<Alpha> alpha = classify_alpha(row(y));
        for (end = y + 1; end < canvas.size().height; ++end) {
            const std::optional<Alpha> next = classify_alpha(row(end));
            if (next.has_value() != alpha.has_value() || (next == Alpha::Any) != (alpha == Alpha::Any))
                break;
            alpha = std::max(alpha, next);
        }
        if (!alpha)
            continue;
        const bool is_copy_run = alpha != Alpha::Any && end - y >= min_run_length;
        const bool extends_previous = tile.columns.size() > first_column &&
                                      tile.columns.back().area.bottom() == y && !is_copy_run &&
                                      !previous_is_copy_run;
        previous_is_copy_run = is_copy_run;
        if (!extends_previous)
            tile.columns.push_back({{x, y, width, 0}, tile.rows.size()});
        tile.columns.back().area.height += end - y;
        tile.columns.back().alpha = std::max(tile.columns.back().alpha, *alpha);
        for (int i = y; i < end; ++i)
            std::ranges::copy(row(i), tile.rows.emplace_back().pixels.begin());
    }
}

PreparedTile split_into_columns(const Canvas& canvas) {
    PreparedTile tile;
    for (int x = 0; x < canvas.size().width; x += max_lane_count)
        add_column(tile, canvas, x);
    std::int64_t opaque_pixels = 0;
    for (const PreparedTile::Column& column : tile.columns) {
        tile.visible = united(tile.visible, column.area);
        opaque_pixels += column.alpha == Alpha::Opaque ? column.area.size().area() : 0;
    }
    tile.opaque = opaque_pixels == canvas.size().area();
    return tile;
}

} // namespace

const PreparedTile* PreparedTiles::get_or_prepare(const Blit& blit) {
    const Rect box = blit.bounds();
    const Key key{blit.image.get(),
                  blit.source,
                  blit.flips(),
                  blit.paint.tint,
                  blit.paint.flash,
                  pixels_in({0, 0, box.width, box.height}).size(),
                  blit.snaps() ? Sampling::Nearest : blit.sampling};
    const std::uint64_t key_hash =
        std::bit_cast<PackedPixel>(key.tint) * std::uint64_t{31} + std::bit_cast<PackedPixel>(key.flash) +
        to_hash_key({key.source.width << 4 | static_cast<int>(key.flips), key.source.height}) * 8191 +
        to_hash_key({key.screen_size.width << 1 | static_cast<int>(key.sampling), key.screen_size.height}) *
            131071;
    const std::uint64_t hash = reinterpret_cast<std::uintptr_t>(&(*blit.image)[blit.source.position()]) ^
                               key_hash * 0x9E3779B97F4A7C15;
    if (const std::uint32_t cached = index_.find(hash); cached != HashIndex::npos)
        if (const Entry& entry = *entries_[cached]; entry.key == key && !entry.image.expired())
            return &entry.tile;
    if (std::max(blit.source.size().area(), key.screen_size.area()) > max_prepared_pixel_count ||
        cached_row_count_ > 2 * max_cached_row_count)
        return nullptr;
    index_.set(hash, static_cast<std::uint32_t>(entries_.size()));
    const PreparedTile& tile =
        entries_
            .emplace_back(std::make_unique<Entry>(
                Entry{key, blit.image, split_into_columns(rasterize(blit, key.screen_size))}))
            ->tile;
    cached_row_count_ += tile.rows.size() + entry_overhead_rows;
    return &tile;
}

void PreparedTiles::trim() {
    if (cached_row_count_ > max_cached_row_count)
        *this = {};
}

} // namespace tz::image
