#include <terrazzo/terrazzo.hpp>

bool decorate(tz::Map& map) {
    const tz::Result<tz::RuleSet> rules = tz::load_rules("rules/rules.txt");
    return rules && rules->apply(map, {.seed = 7});
}

bool put_ground(tz::Map& map, const tz::RuleSet& rules, tz::Point cell, tz::Cell tile) {
    map.find_layer("Ground")->tiles()->set(cell, tile);
    return bool(rules.apply_around(map, {.area = {cell.x, cell.y, 1, 1}, .layer = "Ground"}));
}

std::vector<tz::Point> dig_pond(tz::Map& map, tz::Point cell) {
    const tz::TerrainSet land = *tz::TerrainSet::find(map, "Terrain");
    tz::TerrainBrush brush(land, map.layout);
    brush.paint_cell(cell, *land.terrain("Water"));
    brush.paint(cell + tz::Point{2, 0}, tz::WangPlace::TopLeft, *land.terrain("Sand"));
    return brush.apply(map, *map.find_layer("Ground")->tiles(), {.seed = 1}).unfit;
}

void make_island(tz::Map& map, const tz::TerrainSet& land, const std::vector<float>& heights) {
    std::vector<tz::Terrain> terrains;
    for (const float height : heights)
        terrains.push_back(*land.terrain(height < 0.3F ? "Water" : height < 0.4F ? "Sand" : "Grass"));
    tz::fill_terrain(map, *map.add_layer({"Ground"}).tiles(), land, tz::cell_bounds(map), terrains);
}

void copy_house(tz::Map& map) {
    const tz::Map house = tz::copy_region(map, {10, 4, 6, 5});
    tz::place_stamp(map, house, {30, 12}, {.mirror = tz::Mirror::Horizontal});
}
