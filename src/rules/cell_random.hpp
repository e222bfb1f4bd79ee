#pragma once

#include <terrazzo/model/geometry.hpp>

#include <cstdint>

namespace tz::rules {

/// Stateless random numbers: a function of a seed and a cell, independent of the order of calls.
class CellRandom {
public:
    explicit CellRandom(std::uint64_t seed) : state_(mix(seed)) {}

    /// Returns an independent stream that is determined by `stream_id`.
    CellRandom derive(std::uint64_t stream_id) const { return CellRandom(state_ ^ stream_id); }
    /// Returns a uniform value in [0, 1).
    double at(Point cell) const {
        return static_cast<double>(mix(state_ ^ mix(to_hash_key(cell))) >> 11) * 0x1p-53;
    }

private:
    /// SplitMix64, by Steele, Lea and Flood.
    static std::uint64_t mix(std::uint64_t x) {
        x += 0x9E3779B97F4A7C15;
        x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
        x = (x ^ x >> 27) * 0x94D049BB133111EB;
        return x ^ x >> 31;
    }

    std::uint64_t state_;
};

/// Selects an item with probability proportional to its positive `weight`, given `random` in [0, 1). Returns
/// null if `items` is empty.
template <class Items>
const typename Items::value_type* choose_weighted(const Items& items, double random) {
    double total = 0;
    for (const auto& item : items)
        total += item.weight;
    const double selected = random * total;
    double passed = 0;
    for (const auto& item : items) {
        passed += item.weight;
        if (selected < passed)
            return &item;
    }
    return items.empty() ? nullptr : &items.back();
}

} // namespace tz::rules
