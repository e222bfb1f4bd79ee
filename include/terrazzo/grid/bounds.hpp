#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/map.hpp>

namespace tz {

/// Returns Tiled's bounds of a tile layer: the box around its non-empty 16×16 blocks.
TERRAZZO_API IntRect compute_block_bounds(const Layer& layer);

/// The cells that a map spans: its size or, if it is infinite, the blocks of its tile layers. An infinite map
/// without tiles spans one cell.
TERRAZZO_API IntRect cell_bounds(const Map& map);

/// The part of map space that Tiled's picture of the map shows: `cell_bounds`, grown for image layers and for
/// the offsets of tile layers. Objects and oversized tiles may extend beyond it.
TERRAZZO_API IntRect picture_bounds(const Map& map);

} // namespace tz
