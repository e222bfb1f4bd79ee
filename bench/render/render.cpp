// `terrazzo render MAP OUT.png` against `tmxrasterizer MAP OUT.png`: whole processes, default options, warm
// files. The wall times include Qt's start-up, and Terrazzo uses all cores while tmxrasterizer uses one;
// render.large_cpu and render.worst_cpu are the same ratios in processor time. A time is the best of up to
// three runs, as many as start within a second. Maps that either program refuses are left out. Unless --full
// is given, each class of picture size is sampled evenly.

#include "support.hpp"

#include <terrazzo/image/picture.hpp>

#include <cstdio>

namespace {

using namespace tz::bench;
namespace fs = std::filesystem;

struct Run {
    ProcessMeasurement cost;
    double file_bytes = 0;
};

Run measure_best_run(std::vector<std::string> command, const fs::path& map) {
    const fs::path output = fs::temp_directory_path() / "terrazzo-bench-render.png";
    command.insert(command.end(), {map.string(), output.string()});
    Run best;
    double elapsed = 0;
    for (int run = 0; run < 3 && elapsed < 1; ++run) {
        const ProcessMeasurement cost = run_process(command);
        if (!cost.succeeded)
            return {};
        if (run == 0 || cost.seconds < best.cost.seconds)
            best = {cost, static_cast<double>(fs::file_size(output))};
        elapsed += cost.seconds;
        fs::remove(output);
    }
    return best;
}

struct MapSample {
    fs::path path;
    double megapixels = 0;
};

std::vector<MapSample> select_maps(const Arguments& arguments) {
    std::vector<MapSample> small;
    std::vector<MapSample> large;
    std::vector<MapSample> huge;
    for (const fs::path& path : find_maps(arguments.maps)) {
        if (const tz::Result<tz::Map> map = tz::load_map(path)) {
            const double megapixels = static_cast<double>(tz::Picture(*map).size().area()) / 1e6;
            (megapixels < 4 ? small : megapixels < 100 ? large : huge).push_back({path, megapixels});
        }
    }
    std::vector<MapSample> selected;
    for (const auto& [kind, count] : {std::pair{&small, 40}, {&large, 14}, {&huge, 2}})
        for (const MapSample& sample : arguments.full ? *kind : sample_evenly(*kind, count))
            selected.push_back(sample);
    return selected;
}

} // namespace

int main(int argc, char** argv) {
    const Arguments arguments(argc, argv);
    std::vector<double> all;
    std::vector<double> large;
    std::vector<double> medium;
    std::vector<double> all_cpu;
    std::vector<double> large_cpu;
    std::vector<double> sizes;
    std::vector<double> memory;
    for (const auto& [path, megapixels] : select_maps(arguments)) {
        const Run baseline = measure_best_run({"tmxrasterizer"}, path);
        const Run terrazzo = measure_best_run({TERRAZZO_PROGRAM, "render"}, path);
        if (!baseline.cost.succeeded || !terrazzo.cost.succeeded)
            continue;
        all.push_back(baseline.cost.seconds / terrazzo.cost.seconds);
        sizes.push_back(terrazzo.file_bytes / baseline.file_bytes);
        all_cpu.push_back(baseline.cost.cpu_seconds / terrazzo.cost.cpu_seconds);
        if (megapixels >= 4) {
            large.push_back(all.back());
            large_cpu.push_back(all_cpu.back());
        }
        if (megapixels >= 4 && megapixels <= 30)
            medium.push_back(all.back());
        if (megapixels >= 100)
            memory.push_back(terrazzo.cost.peak_bytes / baseline.cost.peak_bytes);
        if (arguments.verbose)
            std::fprintf(stderr, "%6.1f MP %7.1f ms %5.1fx, size %.2f, %4.0f MB  %s\n", megapixels,
                         1e3 * terrazzo.cost.seconds, all.back(), sizes.back(),
                         terrazzo.cost.peak_bytes / 1e6, path.c_str());
    }
    if (all.empty()) {
        std::fputs("No map was rendered by both programs. Is tmxrasterizer installed?\n", stderr);
        return 1;
    }
    report("render.large", geometric_mean(large));
    report("render.medium", geometric_mean(medium));
    report("render.worst", std::ranges::min(all));
    report("render.large_cpu", geometric_mean(large_cpu));
    report("render.worst_cpu", std::ranges::min(all_cpu));
    report("render.png_size", geometric_mean(sizes));
    report("render.memory", geometric_mean(memory));
}
