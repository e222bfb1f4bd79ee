#include "draw/tile_quad.hpp"

namespace tz {

const ImageRef& white_pixel() {
    static const ImageRef image{std::string(white_image_path), nullptr, {1, 1}};
    return image;
}

namespace draw {

bool is_tile_missing(const Tileset& tileset, TileId id) {
    // Tiled draws a tile that is declared beyond the end of its atlas in white instead.
    return !tileset.get_image(id).image && (tileset.image.size.empty() || !tileset.tiles.find(id));
}

ImageRef make_missing_tile_marker(const TileBox& box) {
    const auto to_side = [](double length) { return std::clamp(ceil_to_int(std::abs(length)), 1, 1024); };
    return {std::string(missing_tile_path), nullptr, {to_side(box.size.x), to_side(box.size.y)}};
}

Quad make_tile_quad(const Grid& grid, const TileBox& box, const TileRef& tile, Flips flips,
                    const ImageRef* marker) {
    const auto [image, source] = tile.tileset->get_image(tile.id);
    if (image)
        return {image, source, compute_tile_transform(grid, box, tile, flips)};
    if (!is_tile_missing(*tile.tileset, tile.id))
        return {&white_pixel(),
                {0, 0, 1, 1},
                compute_tile_transform(grid, box, tile, flips) * Transform::scaling(to_vec2(source.size()))};
    const auto [width, height] = marker->size;
    const Transform scaling = Transform::scaling({box.size.x / width, box.size.y / height});
    return {marker, {0, 0, width, height}, box.to_map * scaling, 1, false};
}

} // namespace draw
} // namespace tz
