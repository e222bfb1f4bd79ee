#pragma once

#include "draw/batch.hpp"

namespace tz::draw {

/// In cells. The parts of a structure that are further than this from the view do not affect its sort key.
inline constexpr int max_structure_side = 64;

/// Returns the cells of `layer` that can overlap `area`.
DrawCells find_visible_cells(const Rect& area, const TileLayer& layer, const TileAppearanceTable& palette,
                             const AnchorShifts& shifts);

/// Fills an empty batch with the union of `areas`, in the order of `options.sorting`.
void fill_tile_batch(Batch& batch, std::span<const DrawCells> areas, const LayerDrawState& state,
                     const BatchOptions& options);

} // namespace tz::draw
