#pragma once

#include "image/raster/occlusion.hpp"
#include "image/raster/prepared_tiles.hpp"
#include "image/raster/raster_context.hpp"

#include <terrazzo/image/cell_blits.hpp>

#include <vector>

namespace tz::image {

/// Queues drawing tasks and runs them band by band, so each band stays in the cache for all layers. Tasks
/// that opaque tiles occlude are skipped.
class Compositor {
public:
    /// The top-left pixel of `canvas` is the screen pixel `corner`. `clear_color`, if set, is applied first.
    void begin(Canvas& canvas, Point corner = {}, Edges edges = Edges::Hard,
               std::optional<Color> clear_color = {});
    /// A command with an outline or a fill must stay alive until `flush`.
    void add(const DrawCommand& command, FrameImages& images, Sampling sampling);
    void flush();

private:
    enum class Kind : std::uint8_t { Tile, Blit, Command };

    struct Task {
        IntRect area;
        Kind kind = Kind::Tile;
        bool opaque = false;
        BlendMode blend = BlendMode::Normal; ///< This and the next three are for a tile.
        std::uint8_t opacity = 255;
        Point corner;
        const PreparedTile* tile = nullptr;
        std::size_t index = 0; ///< Into `instances_` or `commands_`.
    };
    struct OwnedBlit {
        std::shared_ptr<const Canvas> image;
        IntRect source;
        Transform to_screen;
        Paint paint;
        Sampling sampling;
        AlphaHint alpha_hint;
    };

    struct BlitInstance {
        std::size_t owned = 0;
        Vec2 shift;
    };
    /// The data shared by all translated instances of a blit.
    struct Prototype {
        Task task; ///< A tile task whose `index` refers to `blits_`.
        Rect bounds;
        Edges edges = Edges::Hard;
        /// When the prepared tile is identical to the rasterized blit.
        enum class TileReuse : std::uint8_t { Never, AtIntegerOffsets, Always } tile_reuse = TileReuse::Never;
    };

    void add_blits(const DrawCommand& command, FrameImages& images, Sampling sampling, const IntRect& clip);
    void add_primitive(const DrawCommand& command, const IntRect& clip);
    Prototype make_prototype(const Blit& blit);
    void add_instance(const Prototype& prototype, Vec2 shift, const IntRect& clip);
    inline void add_task(const Task& task, Point corner, const IntRect& area);
    void draw_tasks();
    void sort_into_bands(int top, int band_height, std::size_t band_count);
    void draw_band(const IntRect& band, std::span<std::uint32_t> tasks);
    void draw_tile(const Task& task, const IntRect& area) const;
    void run_task(const Task& task, const IntRect& area) const;

    RasterContext context_;
    std::optional<Color> clear_color_;
    PreparedTiles prepared_;
    Occlusion occlusion_;
    std::optional<Point> tile_corner_;
    std::vector<Task> tasks_;
    CellBlits<Prototype> cells_;
    std::vector<OwnedBlit> blits_;
    std::vector<BlitInstance> instances_;
    std::vector<const DrawCommand*> commands_;
    std::vector<std::uint32_t> by_band_;
    std::vector<std::size_t> band_ends_;
};

} // namespace tz::image
