#pragma once

#include "base/prefetch.hpp"

#include <terrazzo/model/tile_layer.hpp>

#include <bit>
#include <cstring>
#include <vector>

namespace tz::path {

/// One bit for each cell of a chunk, one word per row.
using ChunkBits = std::array<std::uint32_t, Chunk::side>;

/// Returns the bits of the cells of `area`, which is relative to the chunk and may extend beyond it.
inline ChunkBits make_chunk_mask(const IntRect& area) {
    const IntRect inside = intersection(area, Chunk::area({}));
    ChunkBits mask{};
    for (int y = inside.y; y < inside.bottom(); ++y)
        mask[y] = UINT32_MAX >> (Chunk::side - inside.width) << inside.x;
    return mask;
}

/// Calls `visit(int index)` for each set bit, lowest first.
template <class Visit>
void for_each_bit(std::uint32_t bits, Visit&& visit) {
    for (; bits != 0; bits &= bits - 1)
        visit(std::countr_zero(bits));
}

/// Calls `visit(Point)` for each point of `area`, row by row.
template <class Visit>
void for_each_point(const IntRect& area, Visit&& visit) {
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); ++x)
            visit(Point{x, y});
}

/// One bit for each cell of a rectangle, in lines of 64-bit words. Two lines and one word of padding surround
/// it, so reading a cell's neighbors needs no bounds check.
class BitBoard {
public:
    void reset(Size size, std::uint64_t fill = 0) {
        word_count_ = (size.width + 63) / 64;
        stride_ = word_count_ + 2;
        words_.assign(static_cast<std::size_t>(stride_) * (size.height + 4), fill);
    }

    /// Per line, without the padding.
    int word_count() const { return word_count_; }
    std::uint64_t* line(int y) { return words_.data() + (y + 2) * stride_ + 1; }
    const std::uint64_t* line(int y) const { return words_.data() + (y + 2) * stride_ + 1; }

    bool test(Point cell) const { return (line(cell.y)[cell.x >> 6] >> (cell.x & 63) & 1) != 0; }
    void set(Point cell, bool value) {
        std::uint64_t& word = line(cell.y)[cell.x >> 6];
        word = (word & ~(std::uint64_t{1} << (cell.x & 63))) | std::uint64_t{value} << (cell.x & 63);
    }
    /// Returns the 3×3 cells around `center`, row by row from bit 0.
    unsigned get_neighborhood(Point center) const {
        static_assert(std::endian::native == std::endian::little);
        // The bit of the top-left cell, counted from the start of the padding.
        const auto first = static_cast<std::size_t>((center.y + 1) * stride_ * 64 + center.x + 63);
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(words_.data()) + first / 8;
        std::array<std::uint16_t, 3> rows;
        for (std::size_t row = 0; row < rows.size(); ++row)
            std::memcpy(&rows[row], bytes + row * stride_ * 8, sizeof rows[row]);
        const std::uint64_t lanes =
            (rows[0] | std::uint64_t{rows[1]} << 16 | std::uint64_t{rows[2]} << 32) >> first % 8 &
            0x7'0007'0007;
        // The product moves the three lanes next to each other.
        return static_cast<unsigned>(lanes * (1 << 26 | 1 << 13 | 1) >> 26) & 0x1FF;
    }

    /// The coordinates of `corner` are multiples of `Chunk::side`.
    ChunkBits read_chunk(Point corner) const {
        ChunkBits bits;
        for (int y = 0; y < Chunk::side; ++y)
            bits[y] = static_cast<std::uint32_t>(line(corner.y + y)[corner.x >> 6] >> (corner.x & 63));
        return bits;
    }
    void write_chunk(Point corner, const ChunkBits& bits) {
        const int shift = corner.x & 63;
        for (int y = 0; y < Chunk::side; ++y) {
            std::uint64_t& word = line(corner.y + y)[corner.x >> 6];
            word = (word & ~(std::uint64_t{UINT32_MAX} << shift)) | std::uint64_t{bits[y]} << shift;
        }
    }

private:
    int word_count_ = 0;
    std::ptrdiff_t stride_ = 0;
    std::vector<std::uint64_t> words_;
};

} // namespace tz::path
