// script.export: `tiled --export-map` over `terrazzo convert --extension`, each a whole process that runs
// cells.js, which visits every cell. It is the geometric mean over maps of the best of three runs in turns. A
// map counts only if both programs export it; any difference between their files fails the benchmark.
//
// script.export_largest is the ratio on the map with the largest output, where start-up matters least. The
// largest map file is always in the sample.

#include "support.hpp"

#include <terrazzo/format/file_system.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>

namespace fs = std::filesystem;
using namespace tz;

namespace {

struct Comparison {
    double terrazzo_seconds = 1e9;
    double tiled_seconds = 1e9;
    std::size_t bytes = 0;
    bool same = false;
};

std::optional<Comparison> compare(const fs::path& map, const fs::path& directory) {
    const std::string terrazzo_file = directory / "ours.cells";
    const std::string tiled_file = directory / "theirs.cells";
    Comparison result;
    for (int round_index = 0; round_index < 3; ++round_index) {
        // Terrazzo would not rewrite an unchanged output.
        fs::remove(terrazzo_file);
        const auto terrazzo_run = bench::run_process(
            {TERRAZZO_PROGRAM, "convert", "--extension", TERRAZZO_EXPORTER, map, terrazzo_file});
        const auto tiled_run = bench::run_process({"tiled", "--export-map", "cells", map, tiled_file});
        if (!terrazzo_run.succeeded || !tiled_run.succeeded)
            return std::nullopt;
        result.terrazzo_seconds = std::min(result.terrazzo_seconds, terrazzo_run.seconds);
        result.tiled_seconds = std::min(result.tiled_seconds, tiled_run.seconds);
    }
    const std::string written = *disk_file_system()->read(terrazzo_file, FileSystem::whole_file);
    result.bytes = written.size();
    result.same = written == *disk_file_system()->read(tiled_file, FileSystem::whole_file);
    return result;
}

} // namespace

int main(int argc, char** argv) {
    const bench::Arguments arguments(argc, argv);
    const fs::path directory =
        fs::temp_directory_path() / ("terrazzo-bench-" + std::to_string(std::random_device()()));
    fs::create_directories(directory / "tiled/extensions");
    fs::copy(TERRAZZO_EXPORTER, directory / "tiled/extensions");
    setenv("XDG_CONFIG_HOME", directory.c_str(), 1);

    std::vector<fs::path> maps = bench::find_maps(arguments.maps);
    std::ranges::sort(maps, {}, [](const fs::path& map) { return fs::file_size(map); });
    std::vector<fs::path> sample = bench::sample_evenly(maps, arguments.full ? maps.size() : 20);
    if (sample.size() < maps.size())
        sample.push_back(maps.back());

    std::vector<double> ratios;
    Comparison largest;
    bool all_same = true;
    for (const fs::path& map : sample) {
        const std::optional<Comparison> result = compare(map, directory);
        if (!result)
            continue;
        if (arguments.verbose || !result->same)
            std::fprintf(stderr, "%s: %.1f ms, Tiled %.1f ms%s\n", map.c_str(),
                         result->terrazzo_seconds * 1e3, result->tiled_seconds * 1e3,
                         result->same ? "" : "; the files differ");
        all_same &= result->same;
        ratios.push_back(result->tiled_seconds / result->terrazzo_seconds);
        largest = result->bytes > largest.bytes ? *result : largest;
    }
    fs::remove_all(directory);
    if (ratios.empty() || !all_same) {
        std::fprintf(stderr, "There is nothing to compare: this needs maps that `tiled` exports as we do.\n");
        return 1;
    }
    bench::report("script.export", bench::geometric_mean(ratios));
    bench::report("script.export_largest", largest.tiled_seconds / largest.terrazzo_seconds);
}
