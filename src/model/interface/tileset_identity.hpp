#pragma once

#include <terrazzo/model/tileset.hpp>

namespace tz::model {

/// How embedded tilesets are compared. External ones are always compared by path.
enum class TilesetMatch {
    /// By name and atlas image: one tileset in two versions of a map, whatever else was edited.
    Origin,
    /// By images and geometry: tilesets of different maps whose tiles are interchangeable.
    Content,
};

bool is_same_tileset(const Tileset& a, const Tileset& b, TilesetMatch match);

} // namespace tz::model
