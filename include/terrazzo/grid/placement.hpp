#pragma once

/// The transforms of tiles and objects, shared by drawing, collision and picking.
/// Results are in map space, before the layer's offset.

#include <terrazzo/base/export.hpp>
#include <terrazzo/grid/grid.hpp>

namespace tz {

/// The box that a tile is fitted to.
struct TileBox {
    Vec2 size;
    Transform to_map; ///< From the box's own space, where its top-left corner is (0, 0).
};

/// The box of a tile in a cell. For another cell, move it by the difference of their anchors.
TERRAZZO_API TileBox compute_cell_tile_box(const Grid& grid, const TileRef& tile, Point cell);
/// The box of a tile object, aligned and rotated about the object's position.
TERRAZZO_API TileBox compute_object_tile_box(const Grid& grid, const Object& object);

/// From a tile's image, in pixels from its top-left corner, to map space: fill mode, tile offset, flips and
/// hexagonal rotations. `frame_tile` is the box's tile, or a frame of its animation.
TERRAZZO_API Transform compute_tile_transform(const Grid& grid, const TileBox& box, const TileRef& frame_tile,
                                              Flips flips);

/// From the space of `compute_outline(object)` to map space, for an object that is not a tile object. Shapes
/// are projected and then rotated; points and text are only rotated.
TERRAZZO_API Transform compute_shape_transform(const Grid& grid, const Object& object);

/// From the space of `compute_outline(shape)` to the image of the tile that has this collision shape.
/// `compute_tile_transform` maps that to map space.
TERRAZZO_API Transform compute_collision_shape_transform(const TileRef& tile, const Object& shape);

} // namespace tz
