#pragma once

#include "image/cache/tile_table.hpp"
#include "image/raster/compositor.hpp"

namespace tz::image {

/// Instances in drawing order, grouped by layer.
struct LayeredInstances {
    std::vector<QuadInstance> instances;
    std::vector<std::size_t> layer_ends;

    std::span<const QuadInstance> get_layer(std::size_t layer) const {
        return std::span(instances).first(layer_ends[layer]).subspan(layer == 0 ? 0 : layer_ends[layer - 1]);
    }
};

/// One square of a stack of layers: a composited image, and the tiles to draw over it in each frame. Its
/// quads point to `image`, so it must not move.
struct Page {
    ImageRef image;
    std::shared_ptr<const Canvas> pixels; ///< Null if all are transparent.
    std::vector<Quad> quads;              ///< The visible parts of `pixels`.
    std::vector<QuadInstance> instances;  ///< Of `quads`, in page space.
    LayeredInstances direct;              ///< Of `TileTable::direct_cells`, in the layers' space.
    bool needs_clip = false;              ///< True if a direct tile extends beyond the page.

    std::optional<std::uint64_t> content_hash;
    bool is_current = false; ///< False if its cells may have been edited since it was built.
    std::uint64_t last_used_frame = 0;
};

struct StackedLayer {
    DrawCells cells;
    Paint paint;
    Revision revision;
};

class PageBuilder {
public:
    enum class Partition {
        Bounds,  ///< One quad for a page.
        ByAlpha, ///< Separate quads for its opaque parts, and none for the transparent ones.
    };

    struct Input {
        const PageSpace& space;
        std::span<const StackedLayer> layers;
        TileTable& tiles;
        Partition partition;
    };

    explicit PageBuilder(const ImageCache& images) : images_(images) {}

    /// Brings the page whose top-left pixel is `corner` up to date. It keeps its pixels if its cells are the
    /// same.
    void update(Page& page, Vec2 corner, const Input& input);

private:
    /// Returns a hash of the page's cells, and whether all are cacheable.
    std::pair<std::uint64_t, bool> scan_cells(const Input& input, const Transform& to_page);
    void split_cells(Page& page, const Input& input, const Transform& to_page);
    /// Returns an empty canvas if there is nothing to draw. `depth` is the number of halvings.
    Canvas render(const Input& input, const Transform& to_canvas, int depth);

    FrameImages images_;
    Compositor compositor_;
    LayeredInstances composited_; ///< Of `TileTable::first_frames`. Without layers, all cells are composited.
};

} // namespace tz::image
