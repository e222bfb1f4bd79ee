#pragma once

#include <terrazzo/draw/quad.hpp>
#include <terrazzo/grid/placement.hpp>

namespace tz::draw {

/// True if the tile is drawn as the missing-tile marker.
bool is_tile_missing(const Tileset& tileset, TileId id);
ImageRef make_missing_tile_marker(const TileBox& box);

/// Returns the quad of `tile` in `box`. `marker` is required only if `is_tile_missing`.
Quad make_tile_quad(const Grid& grid, const TileBox& box, const TileRef& tile, Flips flips,
                    const ImageRef* marker);

} // namespace tz::draw
