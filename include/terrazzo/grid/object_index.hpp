#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/grid/grid.hpp>

#include <array>
#include <vector>

namespace tz {

/// Returns a box in map space, before the layer's offset, that contains the object's outline, its image in
/// any animation frame, its tile's collision shapes and the editor's marker for a point or an empty shape.
TERRAZZO_API Rect compute_object_bounds(const Grid& grid, const Object& object);

/// The spatial index of an object layer, which drawing, picking and collision share. It is a hierarchical
/// hash grid: updating one object takes constant time.
class TERRAZZO_API ObjectIndex {
public:
    /// Returns the index of `layer`, after building it or applying the layer's changes. The reference is
    /// valid until the layer is edited. Threads that share a const map may call this concurrently.
    static const ObjectIndex& get_synchronized(const ObjectLayer& layer, const Grid& grid);

    /// The result of `compute_object_bounds`. `slot` must be occupied.
    const Rect& get_bounds(ObjectSlot slot) const { return entries_[std::to_underlying(slot)].bounds; }
    /// Contains all finite bounds, and does not shrink when objects move or are removed. Empty if no object
    /// has had finite bounds.
    const std::optional<Rect>& extent() const { return extent_; }
    /// True if the bounds of the object in `slot` are finite, and overlap or touch `area`.
    bool intersects(ObjectSlot slot, const Rect& area) const {
        const Entry& entry = entries_[std::to_underlying(slot)];
        return entry.level >= 0 && entry.bounds.x <= area.right() && area.x <= entry.bounds.right() &&
               entry.bounds.y <= area.bottom() && area.y <= entry.bounds.bottom();
    }
    /// Appends each object whose bounds overlap or touch `area` to `slots`, in unspecified order. Objects
    /// whose bounds are not finite are never found.
    void query(const Rect& area, std::vector<ObjectSlot>& slots) const;

private:
    struct Cache;

    /// A level holds the objects that fit its cells, which are four times as wide as those of the level
    /// below. The last level holds all larger objects too, in a single cell.
    static constexpr int level_count = 12;

    struct Entry {
        Rect bounds;
        std::uint32_t previous = HashIndex::npos; ///< The entries of one cell form a doubly linked list.
        std::uint32_t next = HashIndex::npos;
        int level = -1; ///< -1 if the entry is in no cell.
    };
    struct GridLevel {
        HashIndex first_entry_by_cell; ///< By the cell that contains an entry's top-left corner.
        std::size_t entry_count = 0;
    };

    static Point get_cell(Vec2 point, int level);
    void link(std::uint32_t slot, const Rect& bounds);
    void unlink(std::uint32_t slot);

    std::vector<Entry> entries_; ///< By slot.
    std::array<GridLevel, level_count> levels_;
    std::optional<Rect> extent_;
};

} // namespace tz
