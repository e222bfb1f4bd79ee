/// Loading, against libtiled in the same process, on one thread.
///
/// Each run starts from nothing, reads the map and all its tilesets and templates from disk, decodes every
/// cell, reads the header of every image and frees the result. libtiled cannot skip pixels, so a first run
/// fills its image cache, and its timed runs then read each header with the same call as Terrazzo does. Its
/// template cache is emptied between runs. A map's ratio is the middle one of three rounds, each of median
/// times. A map counts if both load it. `load.xml` and `load.json` take the maps of 50 KB or more, and
/// `load.worst` all of them. `load.tilesets` takes those with 15 or more external tilesets or 100 collection
/// images, and `load.tile_elements` those of 50 KB or more with a `<tile>` element for each cell. Generated
/// maps join both, and are the only ones of `load.objects`.
///
/// `load.growth` is the worse of two ratios of time per item: four CSV layers of 256×256 cells against ten
/// times as many cells, and 5,000 objects against 50,000. The heap is trimmed before each of those runs, so
/// both sizes pay for untouched pages as a game's first load does; otherwise the allocator would recycle the
/// small map's memory and not the large one's. `load.bytes_per_cell` is the heap that a loaded map with one
/// full 1024×1024 layer holds, by the allocator's count.

#include "generated_maps.hpp"
#include "support.hpp"
#include "tiled_baseline.hpp"

#include <terrazzo/format/load.hpp>
#include <terrazzo/format/save.hpp>

#include <cmath>
#include <cstdio>
#include <ctime>
#include <map>
#include <random>

#include <malloc.h>

namespace {

using namespace tz;
using namespace tz::bench;
namespace fs = std::filesystem;

double compute_median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// Returns the median time of `work` over the runs that fit in `budget` seconds. `prepare` precedes each run,
/// untimed. On a busy machine long runs are interrupted more often than short ones, which would favor the
/// faster program, so a run counts for at most its processor time.
double measure_median_seconds(const std::function<void()>& prepare, const std::function<void()>& work,
                              double budget) {
    std::vector<double> times;
    const auto seconds_since = [](std::clock_t ticks) {
        return static_cast<double>(std::clock() - ticks + 1) / CLOCKS_PER_SEC;
    };
    for (const std::clock_t first = std::clock(); times.size() < 3 || seconds_since(first) < budget;) {
        prepare();
        const std::clock_t ticks = std::clock();
        const auto start = std::chrono::steady_clock::now();
        work();
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
        times.push_back(std::min(elapsed.count(), seconds_since(ticks)));
    }
    return compute_median(std::move(times));
}

/// Records the images whose headers are read.
class HeaderLog final : public FileSystem {
public:
    Result<std::string> read(const std::string& path, std::size_t max_bytes) const override {
        Result<std::string> bytes = disk_->read(path, max_bytes);
        if (bytes && max_bytes < Limits().file_bytes)
            headers_.emplace_back(path, max_bytes);
        return bytes;
    }
    Result<std::vector<std::string>> list(const std::string& directory) const override {
        return disk_->list(directory);
    }

    void read_again() const {
        for (const auto& [path, bytes] : headers_)
            static_cast<void>(disk_->read(path, bytes));
    }

private:
    std::shared_ptr<const FileSystem> disk_ = disk_file_system();
    mutable std::vector<std::pair<std::string, std::size_t>> headers_;
};

bool is_large(const fs::path& path) {
    return fs::file_size(path) >= 50'000;
}

bool uses_templates(const Map& map) {
    bool found = false;
    for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle&) {
        if (layer.objects())
            for (const Object& object : *layer.objects())
                found = found || object.from_template;
    });
    return found;
}

/// Returns libtiled's time over Terrazzo's, or empty unless both load the map.
std::optional<double> compare_with_tiled(const TiledBaseline& tiled, const fs::path& path,
                                         const Arguments& arguments) {
    const auto headers = std::make_shared<HeaderLog>();
    const Result<Map> map = load_map(path, {.files = headers});
    if (!map || !tiled.load(path))
        return {};
    const double budget = is_large(path) ? 0.01 : 0.0015;
    const auto forget = [&, needed = uses_templates(*map)] {
        if (needed)
            tiled.forget_templates();
    };
    const auto load_with_tiled = [&] {
        tiled.load(path);
        headers->read_again();
    };
    std::vector<double> ratios;
    double terrazzo_seconds = 0;
    for (double tiled_seconds = 0; ratios.size() < 3 && tiled_seconds < 0.5;) {
        terrazzo_seconds = measure_median_seconds([] {}, [&] { static_cast<void>(load_map(path)); }, budget);
        tiled_seconds = measure_median_seconds(forget, load_with_tiled, budget);
        ratios.push_back(tiled_seconds / terrazzo_seconds);
    }
    if (arguments.verbose)
        std::fprintf(stderr, "%6.2f %8.4f ms %s %s\n", compute_median(ratios), terrazzo_seconds * 1e3,
                     is_large(path) ? "large" : "small", path.c_str());
    return compute_median(ratios);
}

/// Returns the figures that describe the structure of the map at `path`.
std::vector<std::string_view> classify_map(const fs::path& path) {
    const Map map = *load_map(path);
    std::size_t external_count = 0;
    std::size_t image_count = 0;
    for (const auto& tileset : map.tilesets()) {
        external_count += tileset->path.empty() ? 0 : 1;
        image_count += tileset->image ? 0 : tileset->tile_count();
    }
    std::vector<std::string_view> figures;
    if (external_count >= 15 || image_count >= 100)
        figures.emplace_back("load.tilesets");
    if (map.storage.encoding == Encoding::Xml && is_large(path))
        figures.emplace_back("load.tile_elements");
    if (map.next_object_id > 100'000)
        figures.emplace_back("load.objects");
    return figures;
}

void report_ratios(const Arguments& arguments, const fs::path& scratch_directory) {
    const TiledBaseline tiled;
    std::map<std::string_view, std::vector<double>> ratios;
    double worst = HUGE_VAL;
    const auto add_map = [&](const fs::path& path) {
        const std::optional<double> ratio = compare_with_tiled(tiled, path, arguments);
        if (ratio)
            for (const std::string_view figure : classify_map(path))
                ratios[figure].push_back(*ratio);
        worst = std::min(worst, ratio.value_or(worst));
        return ratio;
    };
    for (const fs::path& path : sample_evenly(find_maps(arguments.maps), arguments.full ? SIZE_MAX : 1000))
        if (const std::optional<double> ratio = add_map(path); ratio && is_large(path))
            ratios[path.extension() == ".tmx" ? "load.xml" : "load.json"].push_back(*ratio);
    for (const fs::path& path : save_generated_maps(scratch_directory))
        add_map(path);
    for (const auto& [figure, values] : ratios)
        report(figure, geometric_mean(values));
    report("load.worst", worst);
}

double measure_load_seconds(const Map& map, const fs::path& path) {
    if (!save_map(map, path) || !load_map(path))
        std::exit(1);
    return measure_median_seconds([] { malloc_trim(0); }, [&] { static_cast<void>(load_map(path)); }, 1);
}

void measure_growth(const fs::path& path, bool verbose) {
    const double cells = measure_load_seconds(make_cell_map(256, 4), path) / (4 * 256 * 256);
    const double more_cells = measure_load_seconds(make_cell_map(810, 4), path) / (4 * 810 * 810);
    const double objects = measure_load_seconds(make_object_map(5'000), path) / 5'000;
    const double more_objects = measure_load_seconds(make_object_map(50'000), path) / 50'000;
    if (verbose)
        std::fprintf(stderr, "ns a cell: %.2f, then %.2f; ns an object: %.0f, then %.0f\n", cells * 1e9,
                     more_cells * 1e9, objects * 1e9, more_objects * 1e9);
    report("load.growth", std::max(more_cells / cells, more_objects / objects));
}

void measure_memory(const fs::path& path) {
    const auto heap_bytes = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    if (!save_map(make_cell_map(1024, 1), path))
        std::exit(1);
    const double before = heap_bytes();
    if (const Result<Map> map = load_map(path))
        report("load.bytes_per_cell", (heap_bytes() - before) / (1024 * 1024));
}

} // namespace

int main(int argc, char** argv) {
    const Arguments arguments(argc, argv);
    const fs::path directory =
        fs::temp_directory_path() / ("terrazzo-load-" + std::to_string(std::random_device()()));
    fs::create_directory(directory);
    report_ratios(arguments, directory);
    measure_growth(directory / "growth.tmx", arguments.verbose);
    measure_memory(directory / "memory.tmx");
    fs::remove_all(directory);
}
