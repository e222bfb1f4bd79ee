#pragma once

#include <terrazzo/model/cell.hpp>

#include <span>

namespace tz::format {

inline constexpr std::uint32_t unknown_index = UINT32_MAX;

struct TranslateResult {
    std::size_t count = 0;
    bool has_tile = false;
};

/// Converts gids to cells, and stops at the first gid whose palette index in `table` is `unknown_index`. The
/// last entry of `table` represents all higher gids. Cells beyond the returned count may be overwritten.
TranslateResult translate_gids(std::span<const std::uint32_t> gids, std::span<const std::uint32_t> table,
                               std::span<Cell> cells);

} // namespace tz::format
