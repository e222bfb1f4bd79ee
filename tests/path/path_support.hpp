#pragma once

#include "support/collision_maps.hpp"

#include <terrazzo/path/pathfinder.hpp>

#include <map>
#include <numbers>
#include <queue>

namespace tz::test {

/// The graph of a grid, straight from its neighbors, with Dijkstra's algorithm.
struct ReferenceGraph {
    Grid grid;
    Diagonals diagonals = Diagonals::WhenClear;
    std::function<double(Point)> get_cost;
    std::function<bool(Point, Point)> is_step_clear = [](Point, Point) { return true; };

    /// Returns the cost of each possible step, by the key of its target.
    std::map<std::uint64_t, double> list_steps(Point cell) const {
        const Few<Point> sides = grid.neighbors(cell);
        const Few<Point> corners = diagonals == Diagonals::Never ? Few<Point>{} : grid.corner_neighbors(cell);
        std::map<std::uint64_t, double> steps;
        const auto add_step = [&](Point target, double length) {
            if (get_cost(target) != impassable && is_step_clear(cell, target))
                steps[to_hash_key(target)] = get_cost(target) * length;
        };
        for (const Point side : sides)
            add_step(side, 1);
        for (std::size_t i = 0; i < corners.size(); ++i)
            if (get_cost(sides[i]) + get_cost(sides[(i + 1) % 4]) != impassable)
                add_step(corners[i], std::numbers::sqrt2);
        return steps;
    }

    std::map<std::uint64_t, double> compute_costs(Point start) const {
        std::map<std::uint64_t, double> costs;
        std::priority_queue<std::pair<double, std::uint64_t>> queue;
        for (queue.emplace(0, to_hash_key(start)); !queue.empty();) {
            const auto [negated_cost, key] = queue.top();
            queue.pop();
            if (costs.emplace(key, -negated_cost).second)
                for (const auto& [next, cost] :
                     list_steps({static_cast<int>(key), static_cast<int>(key >> 32)}))
                    if (!costs.contains(next))
                        queue.emplace(negated_cost - cost, next);
        }
        return costs;
    }

    /// Throws if some step is not possible.
    double compute_path_cost(std::span<const Point> cells) const {
        double total = 0;
        for (std::size_t i = 1; i < cells.size(); ++i)
            total += list_steps(cells[i - 1]).at(to_hash_key(cells[i]));
        return total;
    }
};

/// For a map of the tiles " .23r#" of `make_ascii_tileset`. Cells outside `area` are impassable.
inline ReferenceGraph make_ascii_graph(const Map& map, IntRect area, Diagonals diagonals) {
    return {Grid(map.layout), diagonals, [&map, area](Point cell) {
                const TileId id = map.tile(map.layers[0].tiles()->at(cell)).id;
                if (!area.contains(cell) || id == '#')
                    return impassable;
                return id == 'r' ? 0.5 : (id == '2' || id == '3' ? id - '0' : 1);
            }};
}

/// Compares paths and the reachable cells from `start` with `reference`.
inline void check_paths_from(Pathfinder& finder, const ReferenceGraph& reference, Point start,
                             const IntRect& area, TestRandom& random) {
    const std::map<std::uint64_t, double> costs = reference.compute_costs(start);
    for (int i = 0; i < 25; ++i) {
        const Point goal = random.cell_in(area);
        const Path path = finder.find_path(start, goal);
        RC_ASSERT(path.status ==
                  (costs.contains(to_hash_key(goal)) ? PathStatus::Found : PathStatus::Unreachable));
        if (!path)
            continue;
        RC_ASSERT(path.cells.front() == start && path.cells.back() == goal);
        RC_ASSERT(std::abs(path.cost - costs.at(to_hash_key(goal))) < 1e-8);
        RC_ASSERT(std::abs(reference.compute_path_cost(path.cells) - path.cost) < 1e-8);
    }
    const double budget = random.between(0, 3);
    const std::span<const ReachedCell> reached = finder.reachable(start, budget);
    RC_ASSERT(std::ssize(reached) ==
              std::ranges::count_if(costs, [&](const auto& entry) { return entry.second <= budget; }));
    std::vector<Point> cells;
    for (const auto& [cell, cost] : reached) {
        RC_ASSERT(std::abs(cost - costs.at(to_hash_key(cell))) < 1e-8);
        RC_ASSERT(finder.get_reached_path(cell, cells).cost == cost && cells.front() == start &&
                  cells.back() == cell);
        RC_ASSERT(std::abs(reference.compute_path_cost(cells) - cost) < 1e-8);
    }
}

inline void check_paths(Pathfinder& finder, const ReferenceGraph& reference, const IntRect& area,
                        TestRandom& random) {
    check_paths_from(finder, reference, random.cell_in(area), area, random);
}

/// The default rule, and every object of the layer "Walls".
inline CollisionOptions make_wall_rules() {
    return {.rules = {{}, {{.name = "Walls"}, Solids::Objects}}};
}

/// Returns a rotated rectangle, an ellipse or a polyline somewhere on the map.
inline Object generate_wall(const Map& map, TestRandom& random) {
    const Grid grid(map.layout);
    Object wall = make_box_shape({0, 0, random.between(1, 30), random.between(1, 30)},
                                 random.pick(std::array{Shape::Rectangle, Shape::Ellipse}));
    if (random.below(2) == 0)
        wall = make_polygon_shape({{}, random.point_in({-40, -40, 80, 80})}, Shape::Polyline);
    wall.position = grid.map_to_object(grid.center(random.cell_in(map.layout.valid_cells())) +
                                       random.point_in({-8, -8, 16, 16}));
    wall.rotation = random.below(2) == 0 ? 0 : random.between(0, 360);
    return wall;
}

/// Returns a map with random `tiles`, sometimes a layer offset, and a few objects for `make_wall_rules`.
inline Map make_obstacle_map(const Layout& layout, std::string_view tiles, TestRandom& random) {
    Map map = make_empty_map(layout);
    fill_randomly(map, get_ground_layer(map), layout.valid_cells(), tiles, random);
    map.layers[0].style.offset = random.below(4) == 0 ? random.point_in({-20, -20, 40, 40}) : Vec2{};
    ObjectLayer& walls = *map.add_layer({"Walls", ObjectLayer{}}).objects();
    for (int count = random.below(4); count > 0; --count)
        map.add_object(walls, generate_wall(map, random));
    return map;
}

} // namespace tz::test
