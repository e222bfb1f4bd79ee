#include "level_bench.hpp"

/// `--only=NAME` runs one of the measurements below.
int main(int argc, char** argv) {
    using namespace tz::bench;
    const Arguments arguments(argc, argv);
    for (const auto& [name, measure] : {std::pair{"tiles", &measure_tile_edits},
                                        {"objects", &measure_object_edits},
                                        {"spawn", &measure_spawning},
                                        {"stall", &measure_stream_stall},
                                        {"memory", &measure_stream_memory}})
        if (arguments.only.empty() || arguments.only == name)
            measure(arguments);
}
