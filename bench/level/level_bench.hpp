#pragma once

#include "game_maps.hpp"

#include <cstdio>

namespace tz::bench {

inline void report_ratio(const Arguments& arguments, const char* name, double numerator, double denominator) {
    if (arguments.verbose)
        std::fprintf(stderr, "%s: %.4g over %.4g\n", name, numerator, denominator);
    report(name, numerator / denominator);
}

void measure_tile_edits(const Arguments& arguments);
void measure_object_edits(const Arguments& arguments);
void measure_spawning(const Arguments& arguments);
void measure_stream_stall(const Arguments& arguments);
void measure_stream_memory(const Arguments& arguments);

} // namespace tz::bench
