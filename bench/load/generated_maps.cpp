#include "generated_maps.hpp"

#include <terrazzo/base/paths.hpp>
#include <terrazzo/format/save.hpp>
#include <terrazzo/image/codec.hpp>

#include <format>
#include <random>

namespace tz::bench {
namespace {

namespace fs = std::filesystem;
using Tilesets = std::vector<std::shared_ptr<const Tileset>>;

constexpr Size tile_size{16, 16};

void throw_if_failed(const Result<>& result) {
    if (!result)
        throw std::runtime_error(result.error().text());
}

Map make_filled_map(int side, int layer_count, const Tilesets& tilesets) {
    Map map({.size = {side, side}, .tile_size = tile_size});
    map.storage.encoding = Encoding::Csv;
    std::minstd_rand random(1);
    for (int i = 0; i < layer_count; ++i) {
        TileLayer& tiles = *map.add_layer({"Ground", TileLayer({side, side})}).tiles();
        for (int index = 0; index < side * side; ++index) {
            const auto& tileset = tilesets[random() % tilesets.size()];
            const auto id = static_cast<TileId>(random() % tileset->tile_count());
            tiles.set({index % side, index / side}, map.cell({tileset, id}));
        }
    }
    return map;
}

ImageRef save_blank_image(const fs::path& path, Size size) {
    throw_if_failed(save_image(Image(size), path));
    return {to_path_string(path), nullptr, size};
}

std::shared_ptr<const Tileset> save_external_tileset(Tileset tileset, const fs::path& directory) {
    const fs::path path = directory / (tileset.name + ".tsx");
    tileset.path = to_path_string(path);
    throw_if_failed(save_tileset(tileset, path));
    return std::make_shared<Tileset>(std::move(tileset));
}

/// Each has 64 tiles, of which eight have a property.
Tilesets save_atlases(int count, const fs::path& directory) {
    Tilesets atlases;
    for (int i = 0; i < count; ++i) {
        const std::string name = std::format("atlas{}", i);
        Tileset atlas{name, tile_size, save_blank_image(directory / (name + ".png"), {128, 128})};
        for (TileId id = 0; id < 64; id += 8)
            atlas.tiles.declare(id).properties.set("solid", {true});
        atlases.push_back(save_external_tileset(std::move(atlas), directory));
    }
    return atlases;
}

Tilesets save_collection(TileId image_count, const fs::path& directory) {
    Tileset collection{"collection", tile_size};
    for (TileId id = 0; id < image_count; ++id)
        collection.tiles.declare(id).image =
            save_blank_image(directory / std::format("tile{}.png", id), tile_size);
    return {save_external_tileset(std::move(collection), directory)};
}

} // namespace

Map make_cell_map(int side, int layer_count) {
    const auto tileset = std::make_shared<Tileset>(Tileset{.name = "terrain", .tile_size = tile_size});
    for (TileId id = 0; id < 64; ++id)
        tileset->tiles.declare(id);
    return make_filled_map(side, layer_count, {tileset});
}

Map make_object_map(int object_count) {
    Map map({.size = {256, 256}, .tile_size = tile_size});
    ObjectLayer& layer = *map.add_layer({"Things", ObjectLayer()}).objects();
    for (int i = 0; i < object_count; ++i)
        map.add_object(layer, {.name = "crate " + std::to_string(i),
                               .class_name = "Crate",
                               .position = {i % 4096 + 0.5, i / 16.0},
                               .size = {16, 16},
                               .properties = {{"weight", {i % 7}}}});
    return map;
}

std::vector<fs::path> save_generated_maps(const fs::path& directory) {
    std::vector<fs::path> paths;
    const auto save = [&](const Map& map, const char* name, const SaveOptions& options = {}) {
        throw_if_failed(save_map(map, paths.emplace_back(directory / name), options));
    };
    const Tilesets atlases = save_atlases(40, directory);
    save(make_filled_map(100, 3, atlases), "tilesets.tmx");
    save(make_filled_map(100, 3, save_collection(500, directory)), "collection.tmx");
    save(make_filled_map(200, 3, {atlases[0]}), "elements.tmx", {.encoding = Encoding::Xml});
    const Map objects = make_object_map(100'000);
    save(objects, "objects.tmx");
    save(objects, "objects.tmj");
    return paths;
}

} // namespace tz::bench
