#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/draw/quad.hpp>
#include <terrazzo/grid/placement.hpp>

#include <chrono>
#include <map>
#include <span>
#include <vector>

namespace tz {

/// The frame of an animation at some time, and the last time at which it is still active.
struct ActiveFrame {
    std::size_t index = 0;
    std::chrono::milliseconds until{};
};

/// Tiled's rule: a frame is still active at the instant it ends, and one without duration stops the
/// animation. `frames` must not be empty.
TERRAZZO_API ActiveFrame find_active_frame(std::span<const Frame> frames, std::chrono::milliseconds time);

/// The tilesets' animations, with the game's overrides.
class TERRAZZO_API Animations {
public:
    /// Empty `frames` make the tile static. The key is the tileset's path and name, so an override survives a
    /// reload.
    void set_frames(const TileRef& tile, std::vector<Frame> frames);
    std::span<const Frame> get_frames(const TileRef& tile) const;

private:
    std::map<std::tuple<TileId, std::string, std::string>, std::vector<Frame>, std::less<>> overrides_;
};

/// The distinct appearances of tiles, each as a quad for the current time. Cells and objects store indices
/// into this table, so the cost of animation is independent of their number.
class TERRAZZO_API TileAppearanceTable {
public:
    explicit TileAppearanceTable(const Grid& grid) : grid_(grid) {}
    TileAppearanceTable(TileAppearanceTable&&) = default;
    TileAppearanceTable& operator=(TileAppearanceTable&&) = default;

    /// Returns the new appearance's index. Call `animate` before drawing.
    std::uint32_t add(const TileRef& tile, const TileBox& box, Flips flips, float opacity,
                      const Animations& animations);
    void animate(std::chrono::milliseconds time);

    std::size_t size() const { return quads_.size(); }
    /// By appearance, at `time()`. The quad of the null tile has no image.
    std::span<const Quad> quads() const { return quads_; }
    /// Returns the quad of `appearance` with other `flips`, at `time()` or at a frame of its `animation`.
    Quad flipped(std::uint32_t appearance, Flips flips) const {
        return flipped(appearance, flips, entries_[appearance].frame);
    }
    Quad flipped(std::uint32_t appearance, Flips flips, std::size_t frame) const;
    /// Empty if the appearance is static.
    std::span<const Frame> animation(std::uint32_t appearance) const { return entries_[appearance].frames; }
    bool has_animations() const { return !animated_.empty(); }
    /// Extends `bounds()` by the appearance under all flips and frames.
    void extend_bounds(std::uint32_t appearance);
    /// Relative to a cell's anchor. Includes the anchor itself.
    const Rect& bounds() const { return bounds_; }

    const Grid& grid() const { return grid_; }
    std::chrono::milliseconds time() const { return time_; }
    /// Gets a new counter when the table is rebuilt. Under one counter, entries are only appended.
    const Revision& revision() const { return revision_counter_.current(); }

private:
    struct Entry {
        TileRef tile;
        TileBox box;
        Flips flips = Flips::None;
        float opacity = 1;
        std::vector<Frame> frames;
        std::size_t frame = 0;
        std::unique_ptr<const ImageRef> marker; ///< Set if the tile or one of its frames is missing.
    };

    Grid grid_;
    Rect bounds_;
    std::vector<Quad> quads_;
    std::vector<Entry> entries_;
    std::vector<std::uint32_t> animated_;
    std::chrono::milliseconds time_{};
    std::chrono::milliseconds unchanged_until_{-1};
    RevisionCounter revision_counter_;
};

} // namespace tz
