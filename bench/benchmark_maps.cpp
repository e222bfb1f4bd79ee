#include "benchmark_maps.hpp"

#include <terrazzo/format/file_system.hpp>
#include <terrazzo/format/load.hpp>
#include <terrazzo/format/save.hpp>
#include <terrazzo/grid/grid.hpp>
#include <terrazzo/image/codec.hpp>

#include <random>

namespace tz::bench {
namespace {

namespace fs = std::filesystem;

constexpr int side = 32;

template <class T>
T get_or_throw(Result<T> result) {
    if (!result)
        throw std::runtime_error(result.error().text());
    return std::move(*result);
}

/// Even tiles are opaque ground. Odd ones are round with a soft rim, and every other one of those is solid.
class MapGenerator {
public:
    explicit MapGenerator(fs::path directory) : directory_(std::move(directory)) {}

    Map plain(Layout layout) { return make_filled_map(layout, {atlas(16)}); }

    Map sparse() {
        Map map = make_filled_map({{64, 64}, {side, side}, Orientation::Orthogonal, true}, {atlas(16)});
        for (int i = 0; i < 2000; ++i)
            fill_layers(map, {next_int(2'000'000) - 1'000'000, next_int(2'000'000) - 1'000'000, 24, 24});
        return map;
    }

    Map objects() {
        Map map = plain({{512, 512}, {side, side}});
        ObjectLayer& layer = *map.add_layer({"things", ObjectLayer{}}).objects();
        for (int i = 0; i < 100'000; ++i) {
            Object object{.name = "thing " + std::to_string(i),
                          .class_name = i % 2 == 0 ? "Crate" : "",
                          .position = to_vec2(Point{next_int(512 * side), next_int(512 * side)}),
                          .size = {side, side},
                          .properties = {{"weight", {i % 7}}, {"open", {i % 3 == 0}}}};
            if (i % 4 == 0) {
                object.shape = Shape::Polygon;
                object.points = {{0, 0}, {30, 4}, {16, 12}, {24, 30}, {-4, 20}};
            } else {
                object.tile = choose_tile(map, 1);
            }
            map.add_object(layer, std::move(object));
        }
        return map;
    }

    Map tilesets() {
        std::vector<Tileset> many(1000);
        std::ranges::generate(many, [&] { return atlas(2); });
        return make_filled_map({{512, 512}, {side, side}}, std::move(many));
    }

    Map collection() {
        Tileset tileset{"collection", {2 * side, 3 * side}};
        for (TileId id = 0; id < 2000; ++id)
            tileset.tiles.declare(id).image =
                id % 2 == 0 ? image({side, side}, {1, 1}, id) : image({2 * side, 3 * side}, {1, 1}, id);
        return make_filled_map({{512, 512}, {side, side}}, {add_solid_tiles(tileset)});
    }

    Map animated() {
        Tileset tileset = atlas(16);
        for (TileId id = 0; id < 256; ++id)
            for (TileId frame = 0; frame < 16; ++frame)
                tileset.tiles.declare(id).animation.push_back(
                    {(id + 4 * frame) % 256, std::chrono::milliseconds(20 + id)});
        return make_filled_map({{512, 512}, {side, side}}, {tileset});
    }

    Map effects() {
        Map map = plain({{512, 512}, {side, side}});
        map.layers[0].style.tint = {255, 220, 180};
        map.layers[1].style = {.opacity = 0.8, .blend = BlendMode::Multiply};
        map.layers[2].style = {.tint = {120, 160, 255, 200}, .blend = BlendMode::Overlay};
        return map;
    }

    Map backdrops() {
        Map map = plain({{512, 512}, {side, side}});
        map.layers[0] = {"sky", ImageLayer{image({2, 2}, {1, 1}, 0), true, true}, map.layers[0].id};
        map.add_layer({.name = "mist",
                       .content = ImageLayer{image({700, 500}, {1, 1}, 1), true, true},
                       .style = {.parallax = {0.5, 0.5}}});
        return map;
    }

private:
    int next_int(unsigned limit) { return static_cast<int>(random_() % limit); }

    ImageRef image(Size tile, Size tiles, TileId first) {
        Image pixels({tile.width * tiles.width, tile.height * tiles.height});
        for (int y = 0; y < pixels.size().height; ++y) {
            for (int x = 0; x < pixels.size().width; ++x) {
                const int id = static_cast<int>(first) + y / tile.height * tiles.width + x / tile.width;
                const double radius = length(
                    {2.0 * (x % tile.width) / tile.width - 1, 2.0 * (y % tile.height) / tile.height - 1});
                const auto shade = [&](int base) {
                    return static_cast<std::uint8_t>(base + 16 * next_int(2));
                };
                const double alpha = id % 2 == 0 ? 255 : std::clamp(2000 * (0.95 - radius), 0.0, 255.0);
                pixels[{x, y}] = alpha == 0 ? transparent
                                            : Color{shade(id * 37 % 200), shade(id * 91 % 200), 90,
                                                    static_cast<std::uint8_t>(alpha)};
            }
        }
        const fs::path path = directory_ / (std::to_string(++images_) + ".png");
        get_or_throw(save_text(get_or_throw(encode_image(pixels, ImageFormat::Png)), path));
        return {to_path_string(path), nullptr, pixels.size()};
    }

    static Tileset add_solid_tiles(Tileset tileset) {
        for (TileId id = 3; id < tileset.tile_count(); id += 4)
            tileset.tiles.declare(id).properties.set("collision", {std::string("solid")});
        return tileset;
    }

    Tileset atlas(int columns) {
        return add_solid_tiles(
            {"atlas " + std::to_string(images_), {side, side}, image({side, side}, {columns, columns}, 0)});
    }

    TileRef choose_tile(const Map& map, TileId parity) {
        const auto& tileset = map.tilesets()[next_int(map.tilesets().size())];
        return {tileset, next_int(tileset->tile_count() / 2) * 2 + parity};
    }

    /// Fills the ground layer, and one cell in eight of each of the two layers above it.
    void fill_layers(Map& map, const IntRect& area) {
        std::vector<Cell> cells(static_cast<std::size_t>(area.size().area()));
        for (Layer& layer : map.layers) {
            const bool ground = layer.name == "ground";
            std::ranges::generate(cells, [&] {
                return ground || next_int(8) == 0 ? map.cell(choose_tile(map, ground ? 0 : 1)) : Cell{};
            });
            layer.tiles()->write(area, cells);
        }
    }

    Map make_filled_map(const Layout& layout, std::vector<Tileset> tilesets) {
        Map map(layout);
        for (Tileset& tileset : tilesets)
            map.add_tileset(std::make_shared<Tileset>(std::move(tileset)));
        for (const char* name : {"ground", "low", "high"})
            map.add_layer({name});
        fill_layers(map, {0, 0, layout.size.width, layout.size.height});
        return map;
    }

    fs::path directory_;
    int images_ = 0;
    std::minstd_rand random_;
};

} // namespace

Camera BenchmarkMap::camera(double zoom) const {
    const Point middle{map.layout.size.width / 2, map.layout.size.height / 2};
    return {
        {0, 0, full_hd.width, full_hd.height}, Grid(map.layout).center(middle), zoom, 0, {}, Snapping::Pixel};
}

void for_each_benchmark_map(std::string_view only, const std::function<void(const BenchmarkMap&)>& visit) {
    const auto plain = [](Layout layout) {
        return [layout](MapGenerator& generator) { return generator.plain(layout); };
    };
    const auto with_orientation = [&](Orientation orientation) {
        const bool flat = orientation == Orientation::Isometric || orientation == Orientation::Staggered;
        return plain({.size = {512, 512},
                      .tile_size = {side, flat ? side / 2 : side},
                      .orientation = orientation,
                      .hex_side = orientation == Orientation::Hexagonal ? side / 2 : 0,
                      .skew = {orientation == Orientation::Oblique ? side / 4 : 0, 0}});
    };
    const std::pair<const char*, std::function<Map(MapGenerator&)>> generators[] = {
        {"tiny", plain({{16, 16}, {side, side}})},
        {"large", plain({{1536, 1536}, {side, side}})},
        {"isometric", with_orientation(Orientation::Isometric)},
        {"staggered", with_orientation(Orientation::Staggered)},
        {"hexagonal", with_orientation(Orientation::Hexagonal)},
        {"oblique", with_orientation(Orientation::Oblique)},
        {"sparse", &MapGenerator::sparse},
        {"objects", &MapGenerator::objects},
        {"tilesets", &MapGenerator::tilesets},
        {"collection", &MapGenerator::collection},
        {"animated", &MapGenerator::animated},
        {"effects", &MapGenerator::effects},
        {"backdrops", &MapGenerator::backdrops},
    };
    const fs::path directory =
        fs::temp_directory_path() / ("terrazzo-" + std::to_string(std::random_device()()));
    for (const auto& [name, make] : generators) {
        if (!only.empty() && only != name)
            continue;
        fs::create_directory(directory);
        MapGenerator generator(directory);
        const fs::path path = directory / "map.tmx";
        get_or_throw(save_map(make(generator), path));
        visit({name, path, get_or_throw(load_map(path))});
        fs::remove_all(directory);
    }
}

} // namespace tz::bench
