#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/draw/tile_appearance.hpp>

#include <cassert>
#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

namespace tz {

/// The filter for scaled and rotated images. Neither reads a tile's neighbors in the atlas.
enum class Sampling { Nearest, Smooth };

/// The pixel operations of a layer or a sprite, applied in this order: tint, flash, opacity, blend.
struct Paint {
    /// Tiled's tint: a straight-alpha color c of alpha α becomes `tint * (α·c + 1 − α)`, of alpha `α *
    /// tint.a`.
    Color tint = white;
    /// A color to interpolate toward. Its alpha is the interpolation factor.
    Color flash = transparent;
    float opacity = 1;
    BlendMode blend = BlendMode::Normal;

    /// Returns this paint combined with the tint, flash and opacity of `quad`.
    Paint on(const Quad& quad) const {
        const Color inherited_tint = quad.takes_tint ? tint : white;
        return {inherited_tint == white ? quad.tint : inherited_tint * quad.tint,
                quad.flash.a > 0 ? quad.flash : flash, opacity * quad.opacity, blend};
    }
    friend bool operator==(const Paint&, const Paint&) = default;
};

/// Offsets of the anchors of cells whose x + y is even, and odd. Tiled applies them on isometric maps with an
/// odd tile size; they are zero elsewhere.
using AnchorShifts = std::array<Vec2, 2>;

/// Which frame animated tiles show.
enum class Playback : std::uint8_t { CurrentFrame, FirstFrame };

/// The visible cells of a tile layer. They are not copied: a GPU can keep the layer's chunks and draw them in
/// one call, and any other renderer gets quads from `for_each_quad`.
struct TERRAZZO_API DrawCells {
    const TileLayer* layer = nullptr;
    const TileAppearanceTable* appearances =
        nullptr;      ///< By `Cell::index`, unflipped, relative to the cell's anchor.
    Rect tile_bounds; ///< Contains every tile, relative to its anchor.
    Rect anchors;     ///< Contains the anchor of every visible cell.
    IntRect cells;    ///< Contains every visible cell. It may be empty.
    AnchorShifts anchor_shifts{};
    Playback playback = Playback::CurrentFrame;

    Vec2 get_anchor(Point cell) const {
        return appearances->grid().anchor(cell) +
               anchor_shifts[static_cast<std::size_t>(cell.x + cell.y) & 1];
    }
    /// Returns the quad of `cell`, relative to its anchor.
    Quad get_quad(Cell cell) const;
    /// Returns a box that contains every tile of the cells in `area`, in the layer's space.
    Rect get_bounds(const IntRect& area) const;
    /// Returns the cells of the same layer whose tiles can overlap `area`, in the layer's space.
    DrawCells select_area(const Rect& area) const;
};

struct QuadInstance {
    Vec2 position;
    std::uint32_t quad = 0;
};

/// Tile objects, y-sorted tiles or sprites, in order.
struct DrawQuads {
    std::span<const QuadInstance> instances;
    const Quad* quads = nullptr;
};

/// An image layer: a copy of the quad at `step * (x, y)` for each point of `copies`. An axis with several
/// copies repeats infinitely, so a renderer may draw more along it.
struct DrawPattern {
    const Quad* quad = nullptr;
    Vec2 step;
    IntRect copies;
};

/// Text, aligned in and clipped to the box from (0, 0) to `size`.
struct DrawTextBox {
    const Text* text = nullptr;
    Vec2 size;
};

enum class Closure : std::uint8_t { Open, Closed };

/// A line through points, antialiased and with round ends, over an even-odd fill. One point gives a dot.
struct DrawOutline {
    std::span<const Vec2> points;
    Color line;
    Color fill = transparent;
    float width = 2; ///< In screen pixels.
    Closure closure = Closure::Closed;

    /// Calls `visit(Vec2 from, Vec2 to)` for each segment that is finite after `transform`.
    template <class Visit>
    void for_each_segment(const Transform& transform, Visit&& visit) const {
        for (std::size_t i = closure == Closure::Closed || points.size() == 1 ? 0 : 1; i < points.size();
             ++i) {
            const Vec2 from = transform(points[(i == 0 ? points.size() : i) - 1]);
            const Vec2 to = transform(points[i]);
            if (std::isfinite(dot(to - from, to - from)))
                visit(from, to);
        }
    }
};

/// Covers the clip rectangle.
struct DrawFill {
    Color color;
};

/// Marks the position in the drawing order of a sprite that the game draws itself.
struct DrawCustom {
    std::uint64_t id = 0;
};

struct DrawCommand {
    std::variant<DrawCells, DrawQuads, DrawPattern, DrawTextBox, DrawOutline, DrawFill, DrawCustom> payload;
    Transform to_screen; ///< Apply it before narrowing to floats, or distant maps lose precision.
    IntRect clip;
    Paint paint;
    std::optional<Sampling> sampling; ///< Overrides the renderer's.
};

/// A frame as plain data, bottom first. It points into the maps and scenes that it was made from, so draw it
/// before they are edited or their clocks advance. Debug builds assert this for edits. A list that is reused
/// between frames does not allocate.
class TERRAZZO_API DrawList {
public:
    void clear();
    void add(const DrawCommand& command) { commands_.push_back(command); }

    /// Storage for a command's data, valid until `clear`.
    std::span<Vec2> make_points(std::size_t count) { return points_.make(count); }
    std::span<Quad> make_quads(std::size_t count) { return quads_.make(count); }
    std::span<QuadInstance> make_instances(std::size_t count) { return instances_.make(count); }
    const ImageRef& store_image(const ImageRef& image) { return images_.make(1).front() = image; }
    void keep_alive(std::shared_ptr<const void> data) { retained_.push_back(std::move(data)); }

    /// Records the current count of `revision`, which must outlive every use of the list before `clear`.
    void add_dependency(const Revision& revision) { dependencies_.emplace_back(&revision, revision.count()); }
    /// False if a layer or palette that the list was built from has been edited since.
    bool is_current() const;

    const DrawCommand* begin() const {
        assert(is_current() && "the map was edited after this draw list was built");
        return commands_.data();
    }
    const DrawCommand* end() const { return commands_.data() + commands_.size(); }
    std::size_t size() const { return commands_.size(); }

private:
    /// Blocks of doubling size that never move, and are reused after a `clear`.
    template <class T>
    struct Pool {
        std::vector<std::vector<T>> blocks;

        std::span<T> make(std::size_t count) {
            if (count == 0)
                return {};
            const auto has_capacity = [&](const auto& block) {
                return block.capacity() - block.size() >= count;
            };
            auto block = std::find_if(blocks.begin(), blocks.end(), has_capacity);
            if (block == blocks.end()) {
                block = blocks.emplace(block);
                block->reserve((std::max)(count, std::size_t{16} << blocks.size()));
            }
            block->resize(block->size() + count);
            return std::span(*block).last(count);
        }
        void clear() {
            for (std::vector<T>& block : blocks)
                block.clear();
        }
    };

    std::vector<DrawCommand> commands_;
    Pool<Vec2> points_;
    Pool<Quad> quads_;
    Pool<QuadInstance> instances_;
    Pool<ImageRef> images_;
    std::vector<std::shared_ptr<const void>> retained_;
    std::vector<std::pair<const Revision*, std::uint64_t>> dependencies_;
};

} // namespace tz
