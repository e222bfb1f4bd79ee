// path.astar: 24 long paths on each game map of 10,000 cells or more that has a collision layer, against
// `TextbookSearch`. A path is long if its ends are connected and at least half the map's longer side apart.
// Both sides are prepared, return the cells, and must agree on the cost. Best of three, in processor time.
// path.astar_weighted is the same with a cost of 2 on a fifth of the cells.

#include "path_bench.hpp"
#include "textbook_search.hpp"

#include <random>

namespace tz::bench {
namespace {

std::vector<std::pair<Point, Point>> generate_long_queries(Pathfinder& finder, Size size) {
    std::mt19937 random(1);
    const auto generate_cell = [&] {
        return Point{static_cast<int>(random() % size.width), static_cast<int>(random() % size.height)};
    };
    std::vector<std::pair<Point, Point>> queries;
    for (int i = 0; i < 20'000 && queries.size() < 24; ++i) {
        const Point start = generate_cell();
        const Point goal = generate_cell();
        if (length(to_vec2(goal - start)) * 2 >= std::max(size.width, size.height) &&
            finder.cost_at(start) != impassable && finder.find_path(start, goal))
            queries.emplace_back(start, goal);
    }
    return queries;
}

/// Adds the map's ratio, if it has long paths.
void compare(const Map& map, const Arguments& arguments, std::vector<double>& ratios) {
    Pathfinder finder(
        map, {.layers{.name = "Rough ground"}, .walls = LayerChoice{find_collision_layer_name(map)}});
    finder.prepare();
    TextbookSearch textbook(map.layout.size, finder);
    const auto queries = generate_long_queries(finder, map.layout.size);
    if (queries.empty())
        return;
    double difference = 0;
    const double baseline_seconds = measure_min_cpu_seconds(3, [&] {
        for (const auto& [start, goal] : queries)
            difference += textbook.find_path(start, goal);
    });
    const double seconds = measure_min_cpu_seconds(3, [&] {
        for (const auto& [start, goal] : queries)
            difference -= finder.find_path(start, goal).cost;
    });
    require_agreement(std::abs(difference) < 1e-4, map.path);
    ratios.push_back(baseline_seconds / seconds);
    if (arguments.verbose)
        std::fprintf(stderr, "%7.1f us %5.1fx %s\n", seconds / queries.size() * 1e6,
                     baseline_seconds / seconds, map.path.c_str());
}

void add_rough_ground(Map& map) {
    const Cell rough = map.cell({make_cost_tileset(), 2});
    TileLayer& layer = *map.add_layer({.name = "Rough ground"}).tiles();
    std::mt19937 random(2);
    for (int y = 0; y < map.layout.size.height; y += 4)
        for (int x = 0; x < map.layout.size.width; x += 4)
            layer.fill({x, y, 4, 4}, random() % 5 == 0 ? rough : Cell{});
}

} // namespace

void measure_game_paths(const Arguments& arguments) {
    std::vector<double> uniform;
    std::vector<double> weighted;
    const auto is_suitable = [](const Map& map) {
        const bool is_bounded_lattice = !Grid(map.layout).is_staggered() && !map.layout.infinite;
        return is_bounded_lattice && map.layout.size.area() >= 10'000 &&
               !find_collision_layer_name(map).empty();
    };
    for (Map& map : load_matching_maps(arguments, 60, is_suitable)) {
        compare(map, arguments, uniform);
        add_rough_ground(map);
        compare(map, arguments, weighted);
    }
    report("path.astar", geometric_mean(uniform));
    report("path.astar_weighted", geometric_mean(weighted));
}

} // namespace tz::bench
