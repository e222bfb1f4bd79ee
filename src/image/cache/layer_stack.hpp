#pragma once

#include "image/cache/page_builder.hpp"

#include <unordered_map>

namespace tz::image {

/// The pages of consecutive tile layers that have one transform, in one `PageSpace`.
class LayerStack {
public:
    /// What a frame gives to each stack that it draws.
    struct Frame {
        std::uint64_t number = 0;
        DrawList& output;
        FrameImages& images;
        PageBuilder& builder;
        PageBuilder::Partition partition;
    };

    /// Each of `commands`, here and below, holds the `DrawCells` of one layer.
    LayerStack(std::span<const DrawCommand> commands, const PageSpace& space);

    bool matches(std::span<const DrawCommand> commands, const PageSpace& space) const;
    bool starts_with_layer_of(const DrawCommand& command) const;
    /// Marks the pages that edits have touched since the last call.
    void sync(std::span<const DrawCommand> commands, const ImageCache& cache);
    /// Appends `pages`, which it builds as needed, with the transform and clip of `command`.
    void draw(const Frame& frame, const DrawCommand& command, const IntRect& pages);

    /// The indices of the pages that overlap `area`, in page space.
    static IntRect get_pages_covering(const Rect& area);
    std::unordered_map<std::uint64_t, Page>& pages() { return pages_; }

private:
    /// A coarse page does not contain its layer's paint, so that a fade does not rebuild it.
    Paint get_baked_paint(const DrawCommand& command) const;
    void invalidate_chunk(const DrawCells& cells, Point chunk);
    void draw_direct_tiles(const Frame& frame, const DrawCommand& command, const IntRect& pages);

    PageSpace space_;
    Revision appearances_revision_;
    std::uint64_t image_generation_ = 0;
    std::vector<StackedLayer> layers_;
    TileTable tiles_;
    std::unordered_map<std::uint64_t, Page> pages_;
};

} // namespace tz::image
