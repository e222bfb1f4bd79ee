#pragma once

#include <cassert>
#include <cstdint>

namespace tz {

/// How a tile is mirrored or rotated. Combine with `|`.
enum class Flips : std::uint8_t {
    None = 0,
    Rotate120 = 1, ///< Hexagonal maps only: a rotation by 120° clockwise.
    Diagonal = 2, ///< Swaps x and y before mirroring. On hexagonal maps, a rotation by 60° clockwise instead.
    Vertical = 4,
    Horizontal = 8,
};

constexpr Flips operator|(Flips a, Flips b) {
    return Flips(static_cast<int>(a) | static_cast<int>(b));
}
constexpr Flips operator&(Flips a, Flips b) {
    return Flips(static_cast<int>(a) & static_cast<int>(b));
}
constexpr Flips operator^(Flips a, Flips b) {
    return Flips(static_cast<int>(a) ^ static_cast<int>(b));
}
constexpr bool has(Flips flips, Flips mask) {
    return (flips & mask) != Flips::None;
}

/// One element of a tile layer: a tile and its flips in four bytes, all zero when empty. `Map::cell` creates
/// one and `Map::tile` reads it. It has meaning only in that map and in copies of it.
class Cell {
public:
    static constexpr int index_bits = 28;
    static constexpr std::uint32_t max_index = (1U << index_bits) - 1;

    constexpr Cell() = default;
    constexpr Cell(std::uint32_t index, Flips flips)
        : bits_(index == 0 ? 0 : index | static_cast<std::uint32_t>(flips) << index_bits) {
        assert(index <= max_index);
    }

    constexpr bool empty() const { return bits_ == 0; }
    /// The tile's index in `Map::palette`; 0 for an empty cell. Small and dense, so it can index an array.
    constexpr std::uint32_t index() const { return bits_ & max_index; }
    constexpr Flips flips() const { return static_cast<Flips>(bits_ >> index_bits); }
    constexpr Cell with_flips(Flips flips) const { return {index(), flips}; }
    friend constexpr bool operator==(Cell, Cell) = default;

private:
    std::uint32_t bits_ = 0;
};

} // namespace tz
