#pragma once

#include "game_maps.hpp"

#include <terrazzo/path/pathfinder.hpp>

#include <cstdio>

namespace tz::bench {

void measure_game_paths(const Arguments& arguments);
void measure_scenarios(const Arguments& arguments);
void measure_sight();

/// Ends the benchmark unless both sides gave the same answer.
inline void require_agreement(bool agrees, const std::string& subject) {
    if (agrees)
        return;
    std::fprintf(stderr, "%s: Terrazzo and the baseline disagree\n", subject.c_str());
    std::exit(1);
}

/// Tile 0 is solid, and tile N costs N.
inline std::shared_ptr<Tileset> make_cost_tileset() {
    auto tileset = std::make_shared<Tileset>();
    tileset->tiles.declare(0).properties.set("collision", {true});
    for (const int cost : {2, 4})
        tileset->tiles.declare(cost).properties.set("cost", {cost});
    return tileset;
}

} // namespace tz::bench
