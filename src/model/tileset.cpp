#include <terrazzo/model/tileset.hpp>

namespace tz {

const Tile* TileRef::data() const {
    return tileset ? tileset->tiles.find(id) : nullptr;
}

Tile& TileList::declare(TileId id) {
    if (const std::uint32_t position = index_.find(id); position != HashIndex::npos)
        return tiles_[position];
    index_.set(id, static_cast<std::uint32_t>(tiles_.size()));
    Tile& tile = tiles_.emplace_back();
    tile.id = id;
    return tile;
}

Size Tileset::atlas_size() const {
    if (tile_size.empty() || image.size.empty())
        return {};
    // Tiled requires the margin before the first tile only.
    const auto count_tiles = [&](std::int64_t image_length, std::int64_t tile) {
        const std::int64_t count =
            (image_length - margin + spacing) / std::max<std::int64_t>(1, tile + spacing);
        return static_cast<int>(std::clamp<std::int64_t>(count, 0, image_length));
    };
    return {count_tiles(image.size.width, tile_size.width), count_tiles(image.size.height, tile_size.height)};
}

bool Tileset::contains(TileId id) const {
    return id < atlas_size().area() || tiles.find(id);
}

std::size_t Tileset::tile_count() const {
    const std::int64_t atlas_tile_count = atlas_size().area();
    return static_cast<std::size_t>(atlas_tile_count + std::ranges::count_if(tiles, [&](const Tile& t) {
                                        return t.id >= atlas_tile_count;
                                    }));
}

TileId Tileset::next_id() const {
    auto next = static_cast<TileId>(atlas_size().area());
    for (const Tile& tile : tiles)
        next = std::max(next, tile.id + 1);
    return next;
}

TileImage Tileset::get_image(TileId id) const {
    if (const Size atlas = atlas_size(); id < atlas.area()) {
        const auto start = [&](std::int64_t index, std::int64_t tile) {
            return floor_to_int(static_cast<double>(margin + index * (tile + spacing)));
        };
        const auto columns = static_cast<TileId>(atlas.width);
        return {&image,
                {start(id % columns, tile_size.width), start(id / columns, tile_size.height), tile_size.width,
                 tile_size.height}};
    }
    const Tile* tile = tiles.find(id);
    if (!tile)
        return {};
    if (!image.size.empty())
        return {nullptr, {0, 0, tile_size.width, tile_size.height}};
    const Size image_size = tile->image.size;
    return {image_size.empty() ? nullptr : &tile->image,
            tile->image_area.empty() ? IntRect{0, 0, image_size.width, image_size.height} : tile->image_area};
}

const ObjectLayer* find_collision_layer(const TileRef& tile) {
    const Tile* data = tile.data();
    const ObjectLayer* shapes = data && data->collision ? data->collision->objects() : nullptr;
    return shapes && !shapes->empty() ? shapes : nullptr;
}

TileRef find_collision_tile(const TileRef& tile) {
    const Tile* data = tile.data();
    if (!data || data->animation.empty() || find_collision_layer(tile))
        return tile;
    return {tile.tileset, data->animation.front().tile};
}

} // namespace tz
