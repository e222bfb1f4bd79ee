#include <terrazzo/grid/placement.hpp>

namespace tz {
namespace {

Vec2 get_image_size(const TileRef& tile) {
    return to_vec2(tile.tileset->get_image(tile.id).area.size());
}

/// Returns a tile object's position within its box, from 0 to 1 on each axis.
Vec2 get_alignment_point(Alignment alignment, Orientation orientation) {
    if (alignment == Alignment::Unspecified)
        alignment = orientation == Orientation::Isometric ? Alignment::Bottom : Alignment::BottomLeft;
    const int reading_order = static_cast<int>(alignment) - static_cast<int>(Alignment::TopLeft);
    return to_vec2(Point{reading_order % 3, reading_order / 3}) / 2;
}

Transform compute_object_transform(const Grid& grid, const Object& object) {
    const Transform rotation = object.rotation == 0 ? Transform{} : Transform::rotation(object.rotation);
    return rotation.moved(grid.object_to_map(object.position));
}

} // namespace

TileBox compute_cell_tile_box(const Grid& grid, const TileRef& tile, Point cell) {
    const bool uses_image_size =
        tile && tile.tileset->render_size == RenderSize::Tile && tile.tileset->contains(tile.id);
    const Vec2 size = uses_image_size ? get_image_size(tile) : to_vec2(grid.layout().tile_size);
    return {size, Transform::translation(grid.anchor(cell) - Vec2{0, size.y})};
}

TileBox compute_object_tile_box(const Grid& grid, const Object& object) {
    assert(object.tile);
    Vec2 size = object.size;
    if (size.x == 0 || size.y == 0) {
        const Vec2 natural = get_image_size(object.tile);
        size = {size.x == 0 ? natural.x : size.x, size.y == 0 ? natural.y : size.y};
    }
    const Vec2 origin =
        size * get_alignment_point(object.tile.tileset->object_alignment, grid.layout().orientation);
    return {size, compute_object_transform(grid, object) * Transform::translation(-origin)};
}

Transform compute_tile_transform(const Grid& grid, const TileBox& box, const TileRef& frame_tile,
                                 Flips flips) {
    assert(frame_tile);
    const Tileset& tileset = *frame_tile.tileset;
    Vec2 size = get_image_size(frame_tile);
    if (size.x == 0 || size.y == 0)
        size = {std::max(1.0, box.size.x), std::max(1.0, box.size.y)};

    Vec2 scale{box.size.x / size.x, box.size.y / size.y};
    if (tileset.fill_mode == FillMode::PreserveAspectFit)
        scale.x = scale.y = std::min(scale.x, scale.y);
    Vec2 center = box.size / 2 + scale * to_vec2(tileset.tile_offset);

    const Transform mirror = Transform::scaling(
        {has(flips, Flips::Horizontal) ? -1.0 : 1.0, has(flips, Flips::Vertical) ? -1.0 : 1.0});
    Transform flip = mirror;
    if (grid.layout().orientation == Orientation::Hexagonal) {
        if (has(flips, Flips::Diagonal | Flips::Rotate120))
            flip = Transform::rotation((has(flips, Flips::Diagonal) ? 60 : 0) +
                                       (has(flips, Flips::Rotate120) ? 120 : 0)) *
                   mirror;
    } else if (has(flips, Flips::Diagonal)) {
        flip = mirror * Transform{{0, 1}, {1, 0}, {}};
        // Keeps the bottom-left corner of a tile that is not square where it was.
        center += Vec2{1, 1} * ((box.size.y - box.size.x) / 2);
    }
    return box.to_map * flip.moved(center) * Transform::scaling(scale) * Transform::translation(-size / 2);
}

Transform compute_shape_transform(const Grid& grid, const Object& object) {
    const Transform object_transform = compute_object_transform(grid, object);
    if (object.shape == Shape::Point || object.shape == Shape::Text)
        return object_transform;
    return object_transform * Transform{grid.object_projection().x_axis, grid.object_projection().y_axis, {}};
}

Transform compute_collision_shape_transform(const TileRef& tile, const Object& shape) {
    const Tileset& tileset = *tile.tileset;
    const Size cell = tileset.grid_size.empty() ? tileset.tile_size : tileset.grid_size;
    const bool isometric = tileset.grid_orientation == Orientation::Isometric;
    const Grid grid({{1, 1}, cell, isometric ? Orientation::Isometric : Orientation::Orthogonal});
    return compute_shape_transform(grid, shape)
        .moved({0, isometric ? get_image_size(tile).y - cell.height : 0});
}

} // namespace tz
