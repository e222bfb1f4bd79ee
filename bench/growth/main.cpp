// How much more a map costs with ten times as many of one thing: 10 is linear, and 100 is quadratic. Time is
// the least processor time of five runs. Memory is the peak of what `new` has allocated while loading and
// using it.

#include "game_maps.hpp"
#include "support.hpp"

#include <terrazzo/terrazzo.hpp>

#include <atomic>
#include <random>

#include <malloc.h>

namespace {

using namespace tz;
using namespace tz::bench;

std::atomic<std::int64_t> allocated_bytes = 0;
std::atomic<std::int64_t> peak_bytes = 0;

Map make_square_map(int side) {
    return Map({{side, side}, {16, 16}});
}

std::shared_ptr<Tileset> make_solid_tileset(int number = 0) {
    auto tiles =
        std::make_shared<Tileset>(Tileset{"tiles" + std::to_string(number), {16, 16}, {.path = "tiles.ppm"}});
    tiles->image.size = {64, 64};
    tiles->tiles.declare(0).properties.set("collision", {true});
    return tiles;
}

/// On a square just large enough for them, one in three cells being solid.
Map make_map_from_tilesets(int count, const std::function<std::shared_ptr<Tileset>(int)>& get_tileset) {
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    Map map = make_square_map(side);
    TileLayer& tiles = *map.add_layer({}).tiles();
    std::minstd_rand random;
    for (int i = 0; i < count; ++i)
        tiles.set({i % side, i / side}, map.cell({get_tileset(i), static_cast<TileId>(random() % 3)}));
    return map;
}

Map make_map_with_cells(int count) {
    return make_map_from_tilesets(count, [tiles = make_solid_tileset()](int) { return tiles; });
}

Map make_map_with_tilesets(int count) {
    return make_map_from_tilesets(count, make_solid_tileset);
}

Map make_map_with_layers(int count) {
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    Map map = make_square_map(4);
    const Cell cell = map.cell({make_solid_tileset(), 0});
    for (int i = 0; i < count; ++i) {
        Layer& layer = map.add_layer({"layer" + std::to_string(i)});
        layer.style.offset = to_vec2(Point{i % side, i / side}) * 32;
        if (i % 2 == 0)
            layer.tiles()->set({}, cell);
        else
            layer.content = ObjectLayer({{.id = ObjectId{i}, .size = {8, 8}}});
    }
    return map;
}

Map make_map_with_objects(int count) {
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    Map map = make_square_map(4 * side);
    ObjectLayer& objects = *map.add_layer({.content = ObjectLayer()}).objects();
    std::minstd_rand random;
    for (int i = 0; i < count; ++i)
        map.add_object(objects, {.position = to_vec2(Point{static_cast<int>(random() % (64 * side)),
                                                           static_cast<int>(random() % (64 * side))}),
                                 .size = {12, 12}});
    return map;
}

Map make_map_with_properties(int count) {
    std::vector<Property> all;
    all.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i)
        all.push_back({"property" + std::to_string(i), {i}});
    Map map = make_map_with_cells(1);
    map.layers[0].properties = Properties(std::move(all));
    return map;
}

/// One polygon: a long, jagged height profile.
Map make_map_with_points(int count) {
    Object polygon{.shape = Shape::Polygon, .points = {{8.0 * count, 200}, {0, 200}}};
    std::minstd_rand random;
    for (int i = 0; i <= count; ++i)
        polygon.points.push_back({8.0 * i, static_cast<double>(random() % 10'000) / 100});
    Map map({{count / 2, 13}, {16, 16}});
    map.add_layer({.content = ObjectLayer({polygon})});
    return map;
}

std::map<std::string, double> measure_costs(const Map& map) {
    const auto files = std::make_shared<MemoryFileSystem>();
    files->add("tiles.ppm", "P6 64 64 255\n");
    const auto load = [&](const char* name) { return *load_map(name, {files}); };
    const auto draw = [](const Map& drawn) {
        Camera camera{{0, 0, 1920, 1080}};
        camera.fit(to_rect(picture_bounds(drawn)));
        Scene(drawn).frame(camera, {.objects = ObjectKinds::All});
    };
    const auto collide = [](const Map& solid) {
        Colliders colliders(solid, {{{}, {.solids = Solids::Objects}}});
        CollisionGeometry().update(colliders);
    };
    std::map<std::string, double> costs;
    costs["save"] = measure_min_cpu_seconds(5, [&] {
        for (const char* name : {"map.tmx", "map.tmj"})
            files->add(name, *map_text(map, name));
    });
    costs["load_xml"] = measure_min_cpu_seconds(5, [&] { load("map.tmx"); });
    costs["load_json"] = measure_min_cpu_seconds(5, [&] { load("map.tmj"); });
    costs["draw"] = measure_min_cpu_seconds(5, [&] { draw(map); });
    costs["collide"] = measure_min_cpu_seconds(5, [&] { collide(map); });
    const std::int64_t before = peak_bytes = allocated_bytes.load();
    const Map loaded = load("map.tmx");
    draw(loaded);
    collide(loaded);
    costs["memory"] = static_cast<double>(peak_bytes - before);
    return costs;
}

} // namespace

void* operator new(std::size_t size) {
    void* block = std::malloc(size);
    if (!block)
        throw std::bad_alloc();
    peak_bytes =
        std::max(peak_bytes.load(), allocated_bytes += static_cast<std::int64_t>(malloc_usable_size(block)));
    return block;
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
    allocated_bytes -= static_cast<std::int64_t>(malloc_usable_size(block));
    std::free(block);
}

void operator delete(void* block, std::size_t) noexcept {
    operator delete(block);
}

int main(int argc, char** argv) {
    const Arguments arguments(argc, argv);
    // Otherwise only the larger maps would pay for new pages on every run.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, INT32_MAX);
    struct Kind {
        std::string name;
        Map (*make)(int);
        int count;
    };
    for (const auto& [name, make, count] : {Kind{"cells", make_map_with_cells, 100'000},
                                            {"objects", make_map_with_objects, 10'000},
                                            {"tilesets", make_map_with_tilesets, 1000},
                                            {"layers", make_map_with_layers, 1000},
                                            {"properties", make_map_with_properties, 10'000},
                                            {"points", make_map_with_points, 2000}}) {
        if (!arguments.only.empty() && arguments.only != name)
            continue;
        const std::map<std::string, double> base_costs = measure_costs(make(count));
        for (const auto& [stage, cost] : measure_costs(make(10 * count))) {
            // The clock counts microseconds.
            report("growth." + name + '.' + stage,
                   std::max(cost, 1e-6) / std::max(base_costs.at(stage), 1e-6));
            if (arguments.verbose)
                std::fprintf(stderr, "\t%.4g to %.4g\n", base_costs.at(stage), cost);
        }
    }
}
