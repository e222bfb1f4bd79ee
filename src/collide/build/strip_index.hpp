#pragma once

/// The spatial index of a chunk. Map space is divided into columns and rows a quarter of a cell wide, called
/// strips.

#include "collide/build/aabb.hpp"

#include <bit>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

namespace tz::collide {

inline constexpr int strip_count_bits = Chunk::side_bits + 2;
inline constexpr int strips_per_chunk = 1 << strip_count_bits;

/// An inclusive range of the strips of one chunk.
struct LocalStrips {
    std::int8_t left = 0;
    std::int8_t top = 0;
    std::int8_t right = 0;
    std::int8_t bottom = 0;
};

/// The inclusive range of strips that an area overlaps.
struct StripRange {
    std::int64_t left = 0;
    std::int64_t top = 0;
    std::int64_t right = 0;
    std::int64_t bottom = 0;

    StripRange(const Aabb& area, Vec2 strips_per_pixel)
        : left(floor_to_strip(area.min.x * strips_per_pixel.x)),
          top(floor_to_strip(area.min.y * strips_per_pixel.y)),
          right(floor_to_strip(area.max.x * strips_per_pixel.x)),
          bottom(floor_to_strip(area.max.y * strips_per_pixel.y)) {}

    IntRect get_chunks() const {
        const auto to_chunk = [](std::int64_t strip) { return static_cast<int>(strip >> strip_count_bits); };
        return IntRect::from_edges(to_chunk(left), to_chunk(top), to_chunk(right) + 1, to_chunk(bottom) + 1);
    }
    LocalStrips clamp_to_chunk(Point position) const {
        const auto to_local = [](std::int64_t strip, std::int64_t chunk) {
            return static_cast<std::int8_t>(
                std::clamp<std::int64_t>(strip - chunk * strips_per_chunk, 0, strips_per_chunk - 1));
        };
        return {to_local(left, position.x), to_local(top, position.y), to_local(right, position.x),
                to_local(bottom, position.y)};
    }

private:
    static std::int64_t floor_to_strip(double strips) {
        constexpr std::int64_t bias = std::int64_t{strips_per_chunk} << 29;
        constexpr double limit = bias - strips_per_chunk;
        // The biased value is positive, so truncation rounds it down.
        return static_cast<std::int64_t>((std::abs(strips) < limit ? strips : std::copysign(limit, strips)) +
                                         bias) -
               bias;
    }
};

/// The strips of 64 parts. Queries are bound by cache misses, so it has only four bytes for each, and tests
/// them all.
class alignas(64) StripGroup {
public:
    static constexpr std::size_t size = 64;

    /// No query overlaps a part that has not been set.
    StripGroup() { rights_.fill(-1); }

    void set(std::size_t index, LocalStrips strips) {
        lefts_[index] = strips.left;
        tops_[index] = strips.top;
        rights_[index] = strips.right;
        bottoms_[index] = strips.bottom;
    }

    /// Returns one bit for each part that shares a strip with `query` on both axes.
    std::uint64_t find_overlaps(LocalStrips query) const {
        std::uint64_t disjoint = 0;
#if defined(__SSE2__) || defined(_M_X64)
        // NOLINTBEGIN(portability-simd-intrinsics): Highway has no SSE2 target.
        for (std::size_t i = 0; i < size; i += sizeof(__m128i)) {
            const auto load = [i](const Column& column) {
                return _mm_load_si128(reinterpret_cast<const __m128i*>(&column[i]));
            };
            const __m128i is_disjoint_in_x =
                _mm_or_si128(_mm_cmpgt_epi8(load(lefts_), _mm_set1_epi8(query.right)),
                             _mm_cmpgt_epi8(_mm_set1_epi8(query.left), load(rights_)));
            const __m128i is_disjoint_in_y =
                _mm_or_si128(_mm_cmpgt_epi8(load(tops_), _mm_set1_epi8(query.bottom)),
                             _mm_cmpgt_epi8(_mm_set1_epi8(query.top), load(bottoms_)));
            const __m128i is_disjoint = _mm_or_si128(is_disjoint_in_x, is_disjoint_in_y);
            disjoint |= static_cast<std::uint64_t>(_mm_movemask_epi8(is_disjoint)) << i;
        }
        // NOLINTEND(portability-simd-intrinsics)
#else
        // The first loop becomes vector code. The multiplication gathers the low bits of eight bytes in the
        // top one.
        static_assert(std::endian::native == std::endian::little);
        std::array<std::uint8_t, size> flags;
        for (std::size_t i = 0; i < size; ++i)
            flags[i] = std::uint8_t{lefts_[i] > query.right} | std::uint8_t{tops_[i] > query.bottom} |
                       std::uint8_t{query.left > rights_[i]} | std::uint8_t{query.top > bottoms_[i]};
        const auto words = std::bit_cast<std::array<std::uint64_t, size / 8>>(flags);
        for (std::size_t i = 0; i < words.size(); ++i)
            disjoint |= words[i] * 0x0102040810204080 >> 56 << 8 * i;
#endif
        return ~disjoint;
    }

private:
    using Column = std::array<std::int8_t, size>;

    Column lefts_{};
    Column tops_{};
    Column rights_{};
    Column bottoms_{};
};

} // namespace tz::collide
