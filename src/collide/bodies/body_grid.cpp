#include "collide/bodies/body_grid.hpp"

namespace tz::collide {

void BodyGrid::set_entry(std::uint32_t slot, const Entry& entry) {
    entries_.resize(std::max<std::size_t>(entries_.size(), slot + 1));
    erase(slot);
    if (buckets_.size() < 2 * entries_.size()) {
        buckets_.assign(std::bit_ceil(4 * entries_.size()), no_slot);
        for (std::uint32_t other = 0; other < entries_.size(); ++other)
            if (entries_[other].level >= 0)
                link(other);
    }
    const Vec2 size = entry.bounds.size();
    int level = 0;
    while (level < level_count - 1 && 2 * std::max(size.x, size.y) > get_cell_size(level))
        ++level;
    entries_[slot] = entry;
    entries_[slot].level = static_cast<std::int8_t>(level);
    Vec2& max_size = max_sizes_[level];
    max_size = {std::max(max_size.x, size.x + linear_tolerance),
                std::max(max_size.y, size.y + linear_tolerance)};
    ++entry_counts_[level];
    occupied_levels_ |= 1U << level;
    link(slot);
}

void BodyGrid::erase(std::uint32_t slot) {
    if (entries_[slot].level < 0)
        return;
    unlink(slot);
    const auto level = static_cast<std::uint8_t>(std::exchange(entries_[slot].level, -1));
    if (--entry_counts_[level] == 0) {
        occupied_levels_ &= ~(1U << level);
        max_sizes_[level] = {};
    }
    if (occupied_levels_ == 0)
        bounds_ = empty_aabb;
}

void BodyGrid::link(std::uint32_t slot) {
    Entry& entry = entries_[slot];
    entry.cell = get_cell(entry.bounds.min, entry.level);
    entry.previous = no_slot;
    entry.next = std::exchange(buckets_[get_bucket(entry.cell, entry.level)], slot);
    if (entry.next != no_slot)
        entries_[entry.next].previous = slot;
    // The margin covers moves within the cell.
    bounds_ = bounds_.merged(entry.bounds.grown(get_cell_size(entry.level)));
}

void BodyGrid::unlink(std::uint32_t slot) {
    const Entry& entry = entries_[slot];
    (entry.previous == no_slot ? buckets_[get_bucket(entry.cell, entry.level)]
                               : entries_[entry.previous].next) = entry.next;
    if (entry.next != no_slot)
        entries_[entry.next].previous = entry.previous;
}

} // namespace tz::collide
