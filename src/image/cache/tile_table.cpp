#include "image/cache/tile_table.hpp"

#include <terrazzo/image/blit.hpp>

namespace tz::image {
namespace {

/// True if both quads have the same transform and the same alphas, all of them 0 or 255.
bool have_same_solid_silhouette(const Quad& a, const Quad& b, FrameImages& images) {
    const std::shared_ptr<const Canvas> a_pixels = images.get(*a.image);
    const std::shared_ptr<const Canvas>& b_pixels = images.get(*b.image);
    const auto contains_source = [](const std::shared_ptr<const Canvas>& pixels, const IntRect& source) {
        return pixels && intersection(source, pixels->bounds()) == source;
    };
    if (a.transform != b.transform || a.source.size() != b.source.size() ||
        !contains_source(a_pixels, a.source) || !contains_source(b_pixels, b.source))
        return false;
    for (int y = 0; y < a.source.height; ++y)
        for (int x = 0; x < a.source.width; ++x) {
            const int alpha = (*a_pixels)[a.source.position() + Point{x, y}].a;
            if (alpha % 255 != 0 || alpha != (*b_pixels)[b.source.position() + Point{x, y}].a)
                return false;
        }
    return true;
}

} // namespace

std::uint32_t TileTable::add(Cell cell, const TileAppearanceTable& appearances, FrameImages& images) {
    const Quad first = appearances.flipped(cell.index(), cell.flips(), 0);
    const std::size_t frame_count =
        space_.playback == Playback::FirstFrame
            ? 1
            : std::max<std::size_t>(1, appearances.animation(cell.index()).size());
    const bool is_aligned = space_.kind != PageSpace::Kind::Map ||
                            (is_unscaled(first.transform) && is_on_pixel_grid(first.transform.origin));
    Tile tile{cell, first.bounds(), frame_count == 1 && is_aligned,
              space_.kind == PageSpace::Kind::Coarse && space_.playback == Playback::CurrentFrame &&
                  appearances.has_animations()};
    for (std::size_t frame = 0; frame < frame_count && first.image; ++frame) {
        const Quad quad = frame == 0 ? first : appearances.flipped(cell.index(), cell.flips(), frame);
        images_.try_emplace(quad.image, images.get(*quad.image));
        tile.bounds = united(tile.bounds, quad.bounds());
        tile.has_solid_silhouette =
            tile.has_solid_silhouette && have_same_solid_silhouette(first, quad, images);
    }
    const auto index = static_cast<std::uint32_t>(tiles_.size());
    tiles_.push_back(tile);
    first_frames_.push_back(first);
    index_by_cell_.set(std::bit_cast<std::uint32_t>(cell), index);
    return index;
}

std::uint32_t TileTable::get_direct_index(std::uint32_t index) {
    Tile& tile = tiles_[index];
    if (tile.direct_index == HashIndex::npos) {
        tile.direct_index = static_cast<std::uint32_t>(direct_cells_.size());
        direct_cells_.push_back(tile.cell);
    }
    return tile.direct_index;
}

bool TileTable::has_changed_image(const ImageCache& cache) const {
    return std::ranges::any_of(images_,
                               [&](const auto& entry) { return cache.get(*entry.first) != entry.second; });
}

} // namespace tz::image
