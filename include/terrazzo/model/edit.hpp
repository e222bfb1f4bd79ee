#pragma once

/// Validated edits. One that fails returns an error and changes nothing. Layers are named as for
/// `Map::find_layer`. `Map` itself adds and removes layers and removes objects; `copy_region` and
/// `place_stamp` copy regions.
///
/// Each `TileRef` must have a tileset, so a misspelled name in `Map::find_tileset` is an error. Each `area`
/// must lie within the map. A call that fills an area fails if it has more than `limits.cells` cells.

#include <terrazzo/base/export.hpp>
#include <terrazzo/base/limits.hpp>
#include <terrazzo/model/map.hpp>
#include <terrazzo/model/result.hpp>

namespace tz {

/// Returns no tile if the cell is empty or there is no such tile layer.
TERRAZZO_API TileRef tile_at(const Map& map, std::string_view layer, Point cell);

/// `tile` must exist in its tileset.
TERRAZZO_API Result<> set_tile(Map& map, std::string_view layer, Point cell, const TileRef& tile,
                               Flips flips = Flips::None);
TERRAZZO_API Result<> clear_tile(Map& map, std::string_view layer, Point cell);

/// Sets every cell of `area`.
TERRAZZO_API Result<> fill_tiles(Map& map, std::string_view layer, const IntRect& area, const TileRef& tile,
                                 Flips flips = Flips::None, const Limits& limits = {});
/// Sets the cells of `area` that have no tile.
TERRAZZO_API Result<> fill_empty_cells(Map& map, std::string_view layer, const IntRect& area,
                                       const TileRef& tile, Flips flips = Flips::None,
                                       const Limits& limits = {});
/// Replaces each occurrence of `old_tile` in `area`, keeping its flips.
TERRAZZO_API Result<> replace_tiles(Map& map, std::string_view layer, const IntRect& area,
                                    const TileRef& old_tile, const TileRef& new_tile);
/// Clears every cell of `area`.
TERRAZZO_API Result<> clear_tiles(Map& map, std::string_view layer, const IntRect& area);
/// Clears the cells of `area` that show `tile`.
TERRAZZO_API Result<> clear_tiles(Map& map, std::string_view layer, const IntRect& area, const TileRef& tile);

/// Appends `object` to an object layer, and returns its new id.
TERRAZZO_API Result<ObjectId> add_object(Map& map, std::string_view layer, Object object);
/// `position` is in object space.
TERRAZZO_API Result<> move_object(Map& map, ObjectId id, Vec2 position);

/// Moves a layer to `index`, counted from the bottom, in `group` or, if that is empty, in the map itself.
TERRAZZO_API Result<> move_layer(Map& map, std::string_view layer, std::size_t index,
                                 std::string_view group = {});

} // namespace tz
