// rules.edit_growth: the time to add or remove one tree and automap around it on a 2048×2048 map, over that
// on a 128×128 one. Both maps are a tenth trees and have been automapped whole. The edits fall at random on
// all of each map, so on the large one they also miss the processor's caches. They are timed in turns, and
// the best turn's processor time counts.
//
// The rates are millions of cells a second on the large map, for automapping it whole and for filling it
// with three terrains.

#include "game_maps.hpp"

#include <terrazzo/rules/automap.hpp>
#include <terrazzo/rules/terrain.hpp>

#include <cstdio>
#include <deque>
#include <random>

namespace {

using namespace tz;

enum ForestTile : TileId { Erase, Grass, Trunk, Crown, FirstShadow };

std::shared_ptr<const Tileset> make_forest_tileset() {
    Tileset tileset{"forest", {16, 16}, {.path = "forest.png", .size = {256, 256}}};
    tileset.tiles.declare(Erase).properties.set("MatchType", {std::string("Empty")});
    WangSet& land = tileset.wang_sets.emplace_back(WangSet{.type = WangType::Corner});
    land.colors.resize(3);
    for (TileId id = 0; id < 81; ++id) {
        const auto digit = [id](TileId unit) { return static_cast<std::uint8_t>(id / unit % 3 + 1); };
        land.tiles.push_back({100 + id, {0, digit(1), 0, digit(3), 0, digit(9), 0, digit(27)}});
    }
    return std::make_shared<const Tileset>(std::move(tileset));
}

/// A crown over each trunk and none elsewhere, and a shadow on grass for each way that trunks can surround
/// it.
RuleSet make_forest_rules(const std::shared_ptr<const Tileset>& tiles) {
    Map map({{80, 3}, {16, 16}});
    for (const char* name : {"input_ground", "inputnot_ground", "output_top", "output_shade"})
        map.add_layer({name});
    const auto put = [&](const char* layer, Point cell, TileId id) {
        map.find_layer(layer)->tiles()->set(cell, map.cell({tiles, id}));
    };
    put("input_ground", {0, 1}, Trunk);
    put("output_top", {0, 0}, Crown);
    put("inputnot_ground", {2, 1}, Trunk);
    put("output_top", {2, 0}, Erase);
    for (int sides = 0; sides < 16; ++sides) {
        const Point center{5 + 4 * sides, 1};
        put("input_ground", center, Grass);
        put("output_shade", center, sides == 0 ? Erase : FirstShadow + sides);
        int side = 0;
        for (const Point neighbor : Grid(map.layout).neighbors(center))
            put("input_ground", neighbor, sides >> side++ & 1 ? Trunk : Grass);
    }
    RuleSet rules;
    return rules.add(map) ? rules : RuleSet();
}

class Forest {
public:
    Forest(int side, const std::shared_ptr<const Tileset>& tiles, const RuleSet& rules)
        : map_({{side, side}, {16, 16}}), rules_(rules), grass_(map_.cell({tiles, Grass})),
          trunk_(map_.cell({tiles, Trunk})) {
        TileLayer& ground = *map_.add_layer({"ground"}).tiles();
        for (int i = 0; i < side * side; ++i)
            ground.set({i % side, i / side}, random_() % 10 == 0 ? trunk_ : grass_);
        automap();
    }

    void automap() { static_cast<void>(rules_.apply(map_)); }

    /// Each edit is reverted much later, so that the density of trees stays about constant.
    void edit(int count) {
        std::uniform_int_distribution coordinate(0, map_.layout.size.width - 1);
        for (int i = 0; i < count; ++i) {
            if (std::ssize(edited_) * 64 < map_.layout.size.area()) {
                toggle(edited_.emplace_back(Point{coordinate(random_), coordinate(random_)}));
            } else {
                toggle(edited_.front());
                edited_.pop_front();
            }
        }
    }

private:
    void toggle(Point cell) {
        TileLayer& ground = *map_.layers[0].tiles();
        ground.set(cell, ground.at(cell) == trunk_ ? grass_ : trunk_);
        static_cast<void>(rules_.apply_around(map_, {{cell.x, cell.y, 1, 1}, "ground"}));
    }

    Map map_;
    const RuleSet& rules_;
    Cell grass_;
    Cell trunk_;
    std::mt19937 random_;
    std::deque<Point> edited_;
};

double measure_fill_seconds(int side, const TerrainSet& set) {
    std::vector<Terrain> terrains;
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            terrains.push_back(
                static_cast<Terrain>(floor_to_int(2.5 + 1.49 * std::sin(x * 0.21) * std::cos(y * 0.17))));
    return bench::measure_seconds([&] {
        Map map({{side, side}, {16, 16}});
        fill_terrain(map, *map.add_layer({}).tiles(), set, {0, 0, side, side}, terrains);
    });
}

} // namespace

int main(int argc, char** argv) {
    const bench::Arguments arguments(argc, argv);
    constexpr int side = 2048;
    constexpr int edits = 2000;
    const auto tiles = make_forest_tileset();
    const RuleSet rules = make_forest_rules(tiles);
    Forest small(128, tiles, rules);
    Forest large(side, tiles, rules);

    double small_time = 1e9;
    double large_time = 1e9;
    for (int round_index = 0; round_index < 60; ++round_index) {
        small_time = std::min(small_time, bench::measure_cpu_seconds([&] { small.edit(edits); }));
        large_time = std::min(large_time, bench::measure_cpu_seconds([&] { large.edit(edits); }));
    }
    if (arguments.verbose)
        std::fprintf(stderr, "%zu rules; an edit takes %.2f µs and %.2f µs\n", rules.size(),
                     small_time / edits * 1e6, large_time / edits * 1e6);
    bench::report("rules.edit_growth", large_time / small_time);
    bench::report("rules.automap_rate", side * side / 1e6 / bench::measure_seconds([&] { large.automap(); }));
    bench::report("rules.terrain_rate", side * side / 1e6 / measure_fill_seconds(side, TerrainSet(tiles)));
}
