#include "path_bench.hpp"

int main(int argc, char** argv) {
    const tz::bench::Arguments arguments(argc, argv);
    tz::bench::measure_scenarios(arguments);
    tz::bench::measure_sight();
    if (arguments.only.empty())
        tz::bench::measure_game_paths(arguments);
}
