#include <terrazzo/base/hash_index.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace tz {

void HashIndex::set(std::uint64_t key, std::uint32_t index) {
    if (entries_.size() <= 2 * std::size_t{key_count_})
        reserve(key_count_ + 1);
    Entry& entry = entries_[find_slot(key)];
    key_count_ += entry.index == npos ? 1 : 0;
    entry = {key, index};
}

void HashIndex::erase(std::uint64_t key) {
    if (find(key) == npos)
        return;
    // Backward-shift deletion: each later entry of the cluster moves up if its probe sequence covers the gap.
    const std::size_t mask = entries_.size() - 1;
    std::size_t gap = find_slot(key);
    for (std::size_t slot = (gap + 1) & mask; entries_[slot].index != npos; slot = (slot + 1) & mask)
        if (((slot - get_home_slot(entries_[slot].key)) & mask) >= ((slot - gap) & mask))
            entries_[std::exchange(gap, slot)] = entries_[slot];
    entries_[gap] = {};
    --key_count_;
}

void HashIndex::reserve(std::size_t key_count) {
    const std::size_t capacity = std::bit_ceil(std::max<std::size_t>(16, 2 * key_count));
    if (capacity <= entries_.size())
        return;
    const std::vector<Entry> old_entries = std::exchange(entries_, std::vector<Entry>(capacity));
    shift_ = 64 - std::countr_zero(capacity);
    for (const Entry& entry : old_entries)
        if (entry.index != npos)
            entries_[find_slot(entry.key)] = entry;
}

void HashIndex::clear() {
    std::ranges::fill(entries_, Entry{});
    key_count_ = 0;
}

} // namespace tz
