#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

namespace tz::level {

/// What to do when a key has different numbers of old and new items.
enum class UnequalCounts {
    Skip,        ///< The pairing is ambiguous.
    PairInOrder, ///< The items are interchangeable.
};

/// Pairs the items of two versions of a list one to one, by a series of keys from strongest to weakest.
template <class Item>
class Matcher {
public:
    Matcher(std::span<const Item> old_items, std::span<const Item> new_items)
        : old_items_(old_items), new_items_(new_items), matches_(old_items.size()),
          is_matched_(new_items.size()) {}

    /// Pairs, in list order, the unmatched items for which `get_key(item)` is equal and not 0.
    template <class GetKey>
    void match_by(GetKey get_key, UnequalCounts policy = UnequalCounts::Skip) {
        match_by_keys(get_key, get_key, policy);
    }

    /// As `match_by`, with separate functions for the old and the new items.
    template <class GetOldKey, class GetNewKey>
    void match_by_keys(GetOldKey get_old_key, GetNewKey get_new_key,
                       UnequalCounts policy = UnequalCounts::Skip) {
        std::unordered_map<std::uint64_t, Group> groups;
        for (std::size_t i = 0; i < old_items_.size(); ++i)
            if (const std::uint64_t key = matches_[i] ? 0 : get_old_key(old_items_[i]); key != 0)
                groups[key].old_indices.push_back(i);
        for (std::size_t i = 0; i < new_items_.size() && !groups.empty(); ++i)
            if (const auto group = groups.find(is_matched_[i] ? 0 : get_new_key(new_items_[i]));
                group != groups.end())
                group->second.new_indices.push_back(i);
        for (const auto& [key, group] : groups) {
            if (policy == UnequalCounts::Skip && group.old_indices.size() != group.new_indices.size())
                continue;
            for (std::size_t i = 0; i < group.old_indices.size() && i < group.new_indices.size(); ++i) {
                matches_[group.old_indices[i]] = &new_items_[group.new_indices[i]];
                is_matched_[group.new_indices[i]] = true;
            }
        }
    }

    /// Returns the new item that is paired with an old one, or null.
    const Item* find_match(std::size_t old_index) const { return matches_[old_index]; }

private:
    struct Group {
        std::vector<std::size_t> old_indices;
        std::vector<std::size_t> new_indices;
    };

    std::span<const Item> old_items_;
    std::span<const Item> new_items_;
    std::vector<const Item*> matches_;
    std::vector<bool> is_matched_;
};

} // namespace tz::level
