#include <terrazzo/terrazzo.hpp>

// Made once for the map: tz::Pathfinder finder(map);
std::vector<tz::Vec2> waypoints(tz::Pathfinder& finder, const tz::Grid& grid, tz::Vec2 from, tz::Vec2 to) {
    std::vector<tz::Vec2> points;
    if (const tz::Path path = finder.find_path(grid.cell_at(from), grid.cell_at(to)))
        for (const tz::Point cell : path.cells)
            points.push_back(grid.center(cell));
    return points;
}

tz::Path go_around(tz::Pathfinder& finder, tz::Point start, tz::Point goal, tz::Point guard) {
    return finder.find_path(start, goal, [guard](tz::Point cell, double cost) {
        return cell == guard ? tz::impassable : cost;
    });
}

tz::Pathfinder make_boat_finder(const tz::Map& map) {
    const auto on_water = [](const tz::TileRef& tile) {
        return tile.data() && tile.data()->class_name == "Water" ? 1 : tz::impassable;
    };
    return tz::Pathfinder(map, {.layers = {.name = "Ground"}, .tile_cost = on_water, .empty_cost = tz::impassable});
}
