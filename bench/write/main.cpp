/// `write.convert` is `terrazzo convert` against `tiled --export-map`, each a process that writes one map in
/// the other syntax, including its start-up. It is the geometric mean of the ratios of the best of three
/// runs, over an even sample of the maps that both convert. `write.batch` is one `terrazzo convert` of 200
/// maps to JSON, on all cores, against one run of Tiled for each. Terrazzo flushes every output to the
/// device.

#include "support.hpp"

#include <algorithm>
#include <cstdio>
#include <optional>
#include <random>
#include <set>

namespace {

using namespace tz;
namespace fs = std::filesystem;

std::optional<double> measure_min_seconds(const std::vector<std::string>& command) {
    double best = 1e9;
    for (int run = 0; run < 3; ++run) {
        // Terrazzo would not rewrite an unchanged output.
        fs::remove(command.back());
        const bench::ProcessMeasurement cost = bench::run_process(command);
        if (!cost.succeeded)
            return {};
        best = std::min(best, cost.seconds);
    }
    return best;
}

void measure_batch(const bench::Arguments& arguments, const fs::path& scratch) {
    std::vector<fs::path> maps;
    std::set<fs::path> names;
    for (const fs::path& map : bench::find_maps(arguments.maps))
        if (map.extension() == ".tmx" && names.insert(map.stem()).second)
            maps.push_back(map);
    std::vector<std::string> command{TERRAZZO_PROGRAM, "convert",      "--no-project",   "--format",
                                     "json",           "--output-dir", scratch / "batch"};
    double tiled_seconds = 0;
    for (const fs::path& map : bench::sample_evenly(maps, 200)) {
        if (!bench::run_process({TERRAZZO_PROGRAM, "convert", "--no-project", map, scratch / "map.json"})
                 .succeeded)
            continue;
        if (const auto tiled =
                bench::run_process({"tiled", "--export-map", "json", map, scratch / "map.json"});
            tiled.succeeded) {
            tiled_seconds += tiled.seconds;
            command.push_back(map);
        }
    }
    if (const auto batch = bench::run_process(command); batch.succeeded)
        bench::report("write.batch", tiled_seconds / batch.seconds);
}

} // namespace

int main(int argc, char** argv) {
    const bench::Arguments arguments(argc, argv);
    const fs::path scratch =
        fs::temp_directory_path() / ("terrazzo-write-" + std::to_string(std::random_device()()));
    fs::create_directories(scratch);
    std::vector<double> ratios;
    for (const fs::path& map :
         bench::sample_evenly(bench::find_maps(arguments.maps), arguments.full ? SIZE_MAX : 50)) {
        const bool from_xml = map.extension() == ".tmx";
        const fs::path output = scratch / (from_xml ? "map.json" : "map.tmx");
        const auto terrazzo_seconds = measure_min_seconds({TERRAZZO_PROGRAM, "convert", map, output});
        const auto tiled_seconds =
            terrazzo_seconds
                ? measure_min_seconds({"tiled", "--export-map", from_xml ? "json" : "tmx", map, output})
                : terrazzo_seconds;
        if (!tiled_seconds)
            continue;
        ratios.push_back(*tiled_seconds / *terrazzo_seconds);
        if (arguments.verbose)
            std::fprintf(stderr, "%6.1f %8.1f ms %7.1f ms %s\n", ratios.back(), *tiled_seconds * 1e3,
                         *terrazzo_seconds * 1e3, map.c_str());
    }
    measure_batch(arguments, scratch);
    fs::remove_all(scratch);
    if (ratios.empty()) {
        std::fputs("No map was converted by both programs. Is tiled installed?\n", stderr);
        return 1;
    }
    bench::report("write.convert", bench::geometric_mean(ratios));
}
