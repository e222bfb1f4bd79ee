#pragma once

#include <terrazzo/base/export.hpp>

#include <cstdint>
#include <vector>

namespace tz {

/// An open-addressing hash table from 64-bit keys to array indices.
class TERRAZZO_API HashIndex {
public:
    static constexpr std::uint32_t npos = UINT32_MAX;

    /// Returns `npos` if `key` is absent.
    std::uint32_t find(std::uint64_t key) const {
        return entries_.empty() ? npos : entries_[find_slot(key)].index;
    }
    /// Inserts `key`, or replaces its index.
    void set(std::uint64_t key, std::uint32_t index);
    /// Does nothing if `key` is absent.
    void erase(std::uint64_t key);
    void reserve(std::size_t key_count);
    /// Keeps the capacity.
    void clear();

private:
    struct Entry {
        std::uint64_t key = 0;
        std::uint32_t index = npos;
    };

    /// Fibonacci hashing: the top bits of the product depend on every bit of the key.
    std::size_t get_home_slot(std::uint64_t key) const {
        return static_cast<std::size_t>(key * 0x9E3779B97F4A7C15 >> shift_);
    }
    std::size_t find_slot(std::uint64_t key) const {
        const std::size_t mask = entries_.size() - 1;
        std::size_t slot = get_home_slot(key);
        while (entries_[slot].index != npos && entries_[slot].key != key)
            slot = (slot + 1) & mask;
        return slot;
    }

    std::vector<Entry> entries_;
    std::uint32_t key_count_ = 0;
    int shift_ = 0;
};

} // namespace tz
