#pragma once

/// What the collision and path benchmarks share.

#include "support.hpp"

#include <terrazzo/format/load.hpp>

#include <ctime>

namespace tz::bench {

/// The name of the layer on which the map's walls are painted, as the games in the kit do; empty if it has
/// none.
inline std::string find_collision_layer_name(const Map& map) {
    for (const Layer& layer : map.layers)
        if (layer.tiles() && (layer.name.starts_with("Collision") || layer.name.starts_with("collision")))
            return layer.name;
    return {};
}

/// The maps that load and fit: all of them with `--full`, else at most `count`, evenly spread.
inline std::vector<Map> load_matching_maps(const Arguments& arguments, std::size_t count,
                                           const std::function<bool(const Map&)>& is_suitable) {
    std::vector<Map> maps;
    for (const std::filesystem::path& path : find_maps(arguments.maps))
        if (Result<Map> map = load_map(path); map && is_suitable(*map))
            maps.push_back(std::move(*map));
    return sample_evenly(maps, arguments.full ? maps.size() : count);
}

/// Processor time, which other programs disturb less than they do the clock.
inline double measure_cpu_seconds(const std::function<void()>& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

inline double measure_min_cpu_seconds(int runs, const std::function<void()>& work) {
    double best = HUGE_VAL;
    for (int i = 0; i < runs; ++i)
        best = std::min(best, measure_cpu_seconds(work));
    return best;
}

} // namespace tz::bench
