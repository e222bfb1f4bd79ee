#pragma once

#include "image/cache/page_space.hpp"

#include <bit>

namespace tz::image {

/// What a stack of layers needs to know about each distinct cell value in its pages.
class TileTable {
public:
    struct Tile {
        Cell cell;
        Rect bounds; ///< Of all frames, relative to the anchor.
        /// False if a page cannot hold the tile: it is animated, or off the pixel grid of
        /// `PageSpace::Kind::Map`.
        bool is_cacheable = true;
        /// True if every frame covers exactly the pixels of the first, opaquely. Set only in a coarse space.
        bool has_solid_silhouette = false;
        std::uint32_t direct_index = HashIndex::npos;
    };

    explicit TileTable(const PageSpace& space) : space_(space) {}

    std::uint32_t find_or_add(Cell cell, const TileAppearanceTable& appearances, FrameImages& images) {
        const std::uint32_t index = index_by_cell_.find(std::bit_cast<std::uint32_t>(cell));
        return index != HashIndex::npos ? index : add(cell, appearances, images);
    }
    const Tile& operator[](std::uint32_t index) const { return tiles_[index]; }
    /// By tile index.
    std::span<const Quad> first_frames() const { return first_frames_; }

    /// Returns the position of a tile in `direct_cells`, to which it is added if necessary.
    std::uint32_t get_direct_index(std::uint32_t index);
    /// The tiles that some page draws directly in each frame.
    std::span<const Cell> direct_cells() const { return direct_cells_; }

    /// True if `cache` now has other pixels for an image that a tile uses.
    bool has_changed_image(const ImageCache& cache) const;

private:
    std::uint32_t add(Cell cell, const TileAppearanceTable& appearances, FrameImages& images);

    PageSpace space_;
    HashIndex index_by_cell_;
    std::vector<Tile> tiles_;
    std::vector<Quad> first_frames_;
    std::vector<Cell> direct_cells_;
    std::map<const ImageRef*, std::shared_ptr<const Canvas>> images_;
};

inline bool is_on_pixel_grid(Vec2 point) {
    return point == Vec2{std::floor(point.x), std::floor(point.y)};
}

} // namespace tz::image
