// path.sight: fields of view of radius 10 on a 49×49 map with a tenth of its cells opaque, against libtcod's
// symmetric shadowcasting. The two round differently at a shadow's edge and at the radius, so the check is
// that they agree on 97% of the cells within it.

#include "path_bench.hpp"

#include <random>

#ifdef TERRAZZO_HAS_TCOD
#include <libtcod/fov.h>
#endif

namespace tz::bench {

void measure_sight() {
#ifdef TERRAZZO_HAS_TCOD
    constexpr int side = 49;
    constexpr int radius = 10;
    Map map({{side, side}, {16, 16}});
    TileLayer& layer = *map.add_layer({}).tiles();
    const Cell wall = map.cell({make_cost_tileset(), 0});
    const std::unique_ptr<TCOD_Map, void (*)(TCOD_Map*)> baseline(TCOD_map_new(side, side), TCOD_map_delete);
    std::mt19937 random(1);
    std::vector<Point> viewers;
    for (int i = 0; i < side * side; ++i) {
        const Point cell{i % side, i / side};
        const bool is_wall = random() % 10 == 0;
        layer.set(cell, is_wall ? wall : Cell{});
        TCOD_map_set_properties(baseline.get(), cell.x, cell.y, !is_wall, !is_wall);
        if (!is_wall)
            viewers.push_back(cell);
    }
    Pathfinder finder(map);
    FieldOfView view;
    const auto run_baseline = [&](Point viewer) {
        TCOD_map_compute_fov(baseline.get(), viewer.x, viewer.y, radius, true, FOV_SYMMETRIC_SHADOWCAST);
    };
    std::array<int, 2> counts{}; // Of disagreements, then of agreements.
    for (const Point viewer : viewers) {
        run_baseline(viewer);
        finder.compute_field_of_view(viewer, radius, view);
        for (int i = 0; i < side * side; ++i)
            if (const Point cell{i % side, i / side}; length(to_vec2(cell - viewer)) < radius)
                ++counts[view.contains(cell) == TCOD_map_is_in_fov(baseline.get(), cell.x, cell.y) ? 1 : 0];
    }
    require_agreement(counts[0] * 100 < 3 * (counts[0] + counts[1]), "field of view");
    report("path.sight", measure_min_cpu_seconds(9, [&] { std::ranges::for_each(viewers, run_baseline); }) /
                             measure_min_cpu_seconds(9, [&] {
                                 for (const Point viewer : viewers)
                                     finder.compute_field_of_view(viewer, radius, view);
                             }));
#else
    std::fputs("path.sight needs libtcod.\n", stderr);
#endif
}

} // namespace tz::bench
