#include "format/tile_data/gid_kernels.hpp"

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "format/tile_data/gid_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tz::format::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Processes full vectors, and returns false at an unknown gid. Gids and cells store their flips in the same
/// bits.
template <class D>
HWY_INLINE bool translate_vectors(D d, std::span<const std::uint32_t> gids,
                                  std::span<const std::uint32_t> table, std::uint32_t* cells,
                                  TranslateResult& result) {
    const auto last = hn::Set(d, static_cast<std::uint32_t>(table.size() - 1));
    const auto index_mask = hn::Set(d, Cell::max_index);
    std::size_t count = result.count;
    auto tile_bits = hn::Zero(d);
    std::intptr_t unknown_lane = -1;
    while (count + hn::Lanes(d) <= gids.size()) {
        const auto gid = hn::LoadU(d, gids.data() + count);
        const auto tile = hn::And(gid, index_mask);
        const auto offsets = hn::BitCast(hn::RebindToSigned<D>(), hn::Min(tile, last));
        const auto index = hn::GatherIndex(d, table.data(), offsets);
        const auto cell = hn::IfThenZeroElse(hn::Eq(index, hn::Zero(d)), hn::Or(hn::Xor(gid, tile), index));
        tile_bits = hn::Or(tile_bits, tile);
        unknown_lane = hn::FindFirstTrue(d, hn::Eq(index, hn::Set(d, unknown_index)));
        if (unknown_lane >= 0) {
            hn::StoreU(cell, d, cells + count);
            count += static_cast<std::size_t>(unknown_lane);
            break;
        }
        // A gather is slow, and runs of one tile are common.
        do {
            hn::StoreU(cell, d, cells + count);
            count += hn::Lanes(d);
        } while (count + hn::Lanes(d) <= gids.size() &&
                 hn::AllTrue(d, hn::Eq(hn::LoadU(d, gids.data() + count), gid)));
    }
    result = {count, result.has_tile || !hn::AllTrue(d, hn::Eq(tile_bits, hn::Zero(d)))};
    return unknown_lane < 0;
}

TranslateResult translate_gids(std::span<const std::uint32_t> gids, std::span<const std::uint32_t> table,
                               std::span<Cell> cells) {
    auto* words = reinterpret_cast<std::uint32_t*>(cells.data());
    TranslateResult result;
    if (translate_vectors(hn::ScalableTag<std::uint32_t>(), gids, table, words, result))
        translate_vectors(hn::CappedTag<std::uint32_t, 1>(), gids, table, words, result);
    return result;
}

} // namespace tz::format::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tz::format {

TranslateResult translate_gids(std::span<const std::uint32_t> gids, std::span<const std::uint32_t> table,
                               std::span<Cell> cells) {
    static const auto kernel = TERRAZZO_SELECT_KERNEL(translate_gids);
    return kernel(gids, table, cells);
}

} // namespace tz::format
#endif
