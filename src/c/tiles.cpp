#include "c/handles.hpp"

using namespace tz;
using namespace tz::c;

namespace tz::c {

Check require_tileset(const Map& map, tz_tile tile) {
    return require_found(tile.tileset <= map.tilesets().size(),
                         "`tile.tileset` exceeds the map's `tileset_count`");
}

Check require_tile(const Map& map, tz_tile tile) {
    TZ_REQUIRE(require_tileset(map, tile), require_found(tile.tileset != 0));
    return require_found(map.tilesets()[tile.tileset - 1]->contains(tile.id));
}

tz_tile to_c(const Map& map, const TileRef& tile) {
    const auto tilesets = map.tilesets();
    const auto found = tile ? std::ranges::find(tilesets, tile.tileset) : tilesets.end();
    return found == tilesets.end() ? tz_tile{}
                                   : tz_tile{static_cast<uint32_t>(found - tilesets.begin() + 1), tile.id};
}

TileRef from_c(const Map& map, tz_tile tile) {
    return tile.tileset == 0 ? TileRef{} : TileRef{map.tilesets()[tile.tileset - 1], tile.id};
}
} // namespace tz::c

tz_status tz_map_get_tileset(const tz_map* map, uint32_t index, tz_tileset* tileset) {
    return run(TZ_CHECK(map, tileset), [&]() -> Check {
        TZ_REQUIRE(require_found(index != 0), require_tileset(map->get(), {index, 0}));
        const Tileset& source = *map->get().tilesets()[index - 1];
        *tileset = {index,
                    source.name.c_str(),
                    source.class_name.c_str(),
                    source.path.c_str(),
                    source.image.path.c_str(),
                    to_c(source.tile_size),
                    to_c(source.tile_offset),
                    static_cast<uint32_t>(source.tile_count()),
                    source.next_id()};
        return {};
    });
}

uint32_t tz_map_find_tileset(const tz_map* map, const char* name) {
    return get_or(uint32_t{0}, TZ_CHECK(map, name),
                  [&] { return to_c(map->get(), TileRef{map->get().find_tileset(name)}).tileset; });
}

tz_status tz_map_get_tile_info(tz_map* map, tz_tile tile, tz_tile_info* info) {
    return run(TZ_CHECK(map, info), [&]() -> Check {
        TZ_REQUIRE(require_tile(map->get(), tile));
        const TileRef source = from_c(map->get(), tile);
        const Tile defaults;
        const Tile& data = source.data() ? *source.data() : defaults;
        const auto [image, area] = source.tileset->get_image(tile.id);
        convert_all(data.animation, map->frames, [](const Frame& frame) {
            return tz_frame{frame.tile, static_cast<int32_t>(frame.duration.count())};
        });
        *info = {to_c_string(data.class_name),
                 image ? image->path.c_str() : "",
                 to_c(area),
                 data.probability,
                 map->frames.data(),
                 map->frames.size()};
        return {};
    });
}

tz_status tz_map_get_cell_tile(const tz_map* map, tz_cell cell, tz_tile* tile) {
    return run(TZ_CHECK(map, tile), [&]() -> Check {
        TZ_REQUIRE(require_found(TZ_CELL_INDEX(cell) < map->get().palette().size()));
        *tile = to_c(map->get(), map->get().palette()[TZ_CELL_INDEX(cell)]);
        return {};
    });
}

tz_status tz_map_get_cell(const tz_map* map, tz_layer_id layer, tz_point position, tz_cell* cell) {
    return run(TZ_CHECK(map, is_cell(position), cell), [&]() -> Check {
        const Layer* source = map->get().find_layer(LayerId{layer});
        TZ_REQUIRE(require_layer(source, TZ_LAYER_TILES));
        *cell = std::bit_cast<tz_cell>(source->tiles()->at(from_c(position)));
        return {};
    });
}

tz_status tz_map_read_cells(const tz_map* map, tz_layer_id layer, tz_int_rect area, tz_cell* cells,
                            size_t count) {
    static_assert(std::bit_cast<tz_cell>(Cell(5, Flips::Vertical)) == (5 | tz_cell{TZ_FLIP_VERTICAL} << 28));
    return run(TZ_CHECK(map, is_cell_area(area), is_array(cells, count), has_cell_count(area, count)),
               [&]() -> Check {
                   const Layer* source = map->get().find_layer(LayerId{layer});
                   TZ_REQUIRE(require_layer(source, TZ_LAYER_TILES));
                   source->tiles()->read(from_c(area), {reinterpret_cast<Cell*>(cells), count});
                   return {};
               });
}

tz_status tz_map_get_layer_bounds(const tz_map* map, tz_layer_id layer, tz_int_rect* bounds) {
    return run(TZ_CHECK(map, bounds), [&]() -> Check {
        const Layer* source = map->get().find_layer(LayerId{layer});
        TZ_REQUIRE(require_layer(source, TZ_LAYER_TILES));
        *bounds = to_c(source->tiles()->bounds());
        return {};
    });
}
