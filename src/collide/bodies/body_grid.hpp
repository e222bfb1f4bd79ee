#pragma once

#include "collide/build/collider_chunk.hpp"

namespace tz::collide {

inline constexpr std::uint32_t no_slot = UINT32_MAX;

/// The broad phase of the bodies: a spatial hash with several levels, each four times as coarse as the one
/// below. A body is listed once, in the cell of its top-left corner, so most moves only overwrite its bounds.
class BodyGrid {
public:
    /// All that a query reads to accept or reject a body, in one cache line.
    struct alignas(64) Entry {
        Aabb bounds;
        Categories category = 0;
        Categories collides_with = 0;
        CollisionType type = CollisionType::None;
        PartForm form = PartForm::Box;
        bool is_actor = false;
        std::int8_t level = -1; ///< -1 if the slot is free.
        Point cell;
        std::uint32_t previous = no_slot; ///< The entries of one bucket form a doubly linked list.
        std::uint32_t next = no_slot;
    };

    const Entry& get_entry(std::uint32_t slot) const { return entries_[slot]; }
    /// Contains every body. It does not shrink until the grid is empty.
    const Aabb& bounds() const { return bounds_; }

    /// Inserts or replaces the entry of `slot`. The members of `entry` from `level` on are ignored.
    void set_entry(std::uint32_t slot, const Entry& entry);
    void erase(std::uint32_t slot);
    /// `bounds` must have the size of the entry's, up to rounding.
    void move_entry(std::uint32_t slot, const Aabb& bounds) {
        Entry& entry = entries_[slot];
        entry.bounds = bounds;
        if (const Point cell = get_cell(bounds.min, entry.level); cell != entry.cell) {
            unlink(slot);
            link(slot);
        }
    }

    /// Calls `visit(std::uint32_t slot)` once for each body whose bounds overlap or touch `area`.
    template <class Visit>
    void for_each_entry(const Aabb& area, Visit&& visit) const {
        for (unsigned levels = occupied_levels_; levels != 0; levels &= levels - 1) {
            const int level = std::countr_zero(levels);
            const Point first = get_cell(area.min - max_sizes_[level], level);
            const Point last = get_cell(area.max, level);
            if (std::cmp_greater(Size{last.x - first.x + 1, last.y - first.y + 1}.area(), entries_.size())) {
                for (std::uint32_t slot = 0; slot < entries_.size(); ++slot)
                    if (entries_[slot].level == level && entries_[slot].bounds.overlaps(area))
                        visit(slot);
                continue;
            }
            for (Point cell = first; cell.y <= last.y;
                 cell = cell.x < last.x ? Point{cell.x + 1, cell.y} : Point{first.x, cell.y + 1})
                for (std::uint32_t slot = buckets_[get_bucket(cell, level)]; slot != no_slot;
                     slot = entries_[slot].next)
                    if (const Entry& entry = entries_[slot];
                        entry.bounds.overlaps(area) && entry.cell == cell && entry.level == level)
                        visit(slot);
        }
    }

private:
    static constexpr int level_count = 12;

    static constexpr double get_cell_size(int level) {
        return static_cast<double>(std::uint64_t{64} << 2 * level);
    }
    static Point get_cell(Vec2 point, int level) {
        static constexpr std::array<double, level_count> cells_per_pixel = [] {
            std::array<double, level_count> values{};
            for (int i = 0; i < level_count; ++i)
                values[i] = 1 / get_cell_size(i);
            return values;
        }();
        // The bias makes the value positive, so truncation rounds it down.
        constexpr double bias = 1 << 29;
        const Vec2 cell =
            Aabb{{0, 0}, {2 * bias, 2 * bias}}.clamp_point(point * cells_per_pixel[level] + Vec2{bias, bias});
        return {static_cast<int>(cell.x), static_cast<int>(cell.y)};
    }
    /// Horizontal neighbors get adjacent buckets, which share a cache line.
    std::size_t get_bucket(Point cell, int level) const {
        return (static_cast<std::uint32_t>(cell.x) +
                static_cast<std::uint32_t>(cell.y + 7919 * level) * 0x9E3779B1U) &
               (buckets_.size() - 1);
    }
    void link(std::uint32_t slot);
    void unlink(std::uint32_t slot);

    std::vector<Entry> entries_;         ///< By slot.
    std::vector<std::uint32_t> buckets_; ///< The first slot of each. The size is a power of two.
    std::array<Vec2, level_count> max_sizes_{};
    std::array<std::size_t, level_count> entry_counts_{};
    unsigned occupied_levels_ = 0; ///< One bit for each level that has an entry.
    Aabb bounds_ = empty_aabb;
};

} // namespace tz::collide
