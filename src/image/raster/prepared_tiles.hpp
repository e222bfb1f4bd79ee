#pragma once

#include "image/raster/pixel_kernels.hpp"

#include <vector>

namespace tz::image {

/// A rasterized blit: scaled, flipped and shaded. It is stored in read order, as columns one vector wide
/// without their transparent rows.
struct PreparedTile {
    struct alignas(max_lane_count * sizeof(PackedPixel)) Row {
        std::array<PackedPixel, max_lane_count> pixels;
    };
    enum class Alpha { Opaque, Binary, Any };
    struct Column {
        IntRect area; ///< From the tile's top-left corner.
        std::size_t first_row = 0;
        Alpha alpha = Alpha::Opaque;
    };

    std::vector<Row> rows;
    std::vector<Column> columns;
    IntRect visible;
    bool opaque = true;
};

class PreparedTiles {
public:
    /// `blit` must be axis-aligned, with corners on or snapped to integer pixels. Returns null if it is too
    /// large to cache. The tile is valid until `trim`.
    const PreparedTile* get_or_prepare(const Blit& blit);
    /// Clears the cache if it exceeds its size limit.
    void trim();

private:
    struct Key {
        const Canvas* image = nullptr;
        IntRect source;
        Flips flips = Flips::None;
        Color tint;
        Color flash;
        Size screen_size;
        Sampling sampling = Sampling::Nearest;

        friend bool operator==(const Key&, const Key&) = default;
    };
    struct Entry {
        Key key;
        std::weak_ptr<const Canvas> image;
        PreparedTile tile;
    };

    HashIndex index_;
    std::vector<std::unique_ptr<Entry>> entries_;
    std::size_t cached_row_count_ = 0;
};

} // namespace tz::image
