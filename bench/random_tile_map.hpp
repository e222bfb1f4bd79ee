#pragma once

#include <terrazzo/image.hpp>

#include <random>

namespace tz::bench {

inline constexpr int tile_side = 16;
inline constexpr int atlas_side = 16;

/// A square map of random tiles, a sixteenth of them animated, and the same as flat arrays of gids.
struct RandomTileMap {
    Map map;
    std::vector<std::vector<std::uint32_t>> gids;

    /// The tiles are distributed among `tileset_count` tilesets, each with an atlas of its own.
    RandomTileMap(int side, std::initializer_list<unsigned> density_divisors, const ImageCache& images,
                  unsigned tileset_count = 1)
        : map({{side, side}, {tile_side, tile_side}}) {
        using namespace std::chrono_literals;
        Image atlas({tile_side * atlas_side, tile_side * atlas_side});
        for (int y = 0; y < atlas.size().height; ++y)
            for (int x = 0; x < atlas.size().width; ++x)
                atlas[{x, y}] = {static_cast<std::uint8_t>(x / tile_side * 97),
                                 static_cast<std::uint8_t>(y / tile_side * 57), 70};
        for (unsigned i = 0; i < tileset_count; ++i) {
            const auto tileset = std::make_shared<Tileset>(
                Tileset{"atlas", {tile_side, tile_side}, images.add(std::to_string(i), atlas)});
            for (TileId id = 0; id < 16; ++id)
                tileset->tiles.declare(id).animation = {{id, 100ms}, {id + 16, 100ms}};
            map.add_tileset(tileset);
        }
        std::vector<Cell> cell_of_gid(1);
        for (TileId id = 0; id < atlas_side * atlas_side; ++id)
            cell_of_gid.push_back(map.cell({map.tilesets()[id % tileset_count], id}));
        std::minstd_rand random(1);
        for (const unsigned density_divisor : density_divisors) {
            std::vector<std::uint32_t>& layer = gids.emplace_back(static_cast<std::size_t>(side) * side);
            std::ranges::generate(layer, [&] {
                return random() % density_divisor == 0 ? 1 + random() % (atlas_side * atlas_side) : 0;
            });
            std::vector<Cell> cells(layer.size());
            std::ranges::transform(layer, cells.begin(), [&](std::uint32_t gid) { return cell_of_gid[gid]; });
            map.add_layer({}).tiles()->write({0, 0, side, side}, cells);
        }
    }

    /// Calls `visit(gid, x, y)` for each visible tile of a layer.
    template <class Visit>
    void scan(std::size_t layer, const Rect& view, const Visit& visit) const {
        const IntRect in_view = rounded_outward(
            {view.x / tile_side, view.y / tile_side, view.width / tile_side, view.height / tile_side});
        const IntRect cells = intersection(in_view, {0, 0, map.layout.size.width, map.layout.size.height});
        for (int y = cells.y; y < cells.bottom(); ++y)
            for (int x = cells.x; x < cells.right(); ++x)
                if (const std::uint32_t gid =
                        gids[layer][static_cast<std::size_t>(y) * map.layout.size.width + x];
                    gid != 0)
                    visit(gid, static_cast<float>(x * tile_side - view.x),
                          static_cast<float>(y * tile_side - view.y));
    }
};

} // namespace tz::bench
