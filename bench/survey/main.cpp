// Every feature on every kind of map, to find what is slow rather than to meet a target. A figure is the best
// processor time, in milliseconds, of up to five runs, summed over the threads. Two are lower bounds for
// the rest: `scan` visits each cell and object once, and `copy_frame` copies 1920×1080 pixels.
//
// `--only=NAME` takes one map, and `--only=NAME.FEATURE` repeats one figure for a profiler. A directory's
// largest map is surveyed too, as `real`.

#include "benchmark_maps.hpp"
#include "game_maps.hpp"

#include <terrazzo/image.hpp>
#include <terrazzo/terrazzo.hpp>

#include <random>

namespace {

using namespace tz;
using namespace tz::bench;
using namespace std::chrono_literals;
namespace fs = std::filesystem;

/// Keeps a result from being optimized away.
volatile std::size_t sink = 0;

class Survey {
public:
    Survey(const BenchmarkMap& benchmark_map, std::string_view only_feature)
        : benchmark_map_(benchmark_map), map_(benchmark_map.map), only_feature_(only_feature) {
        std::minstd_rand random;
        const Size size = map_.layout.size;
        for (Point& cell : cells_)
            cell = {static_cast<int>(random() % size.width), static_cast<int>(random() % size.height)};
        for (const Layer& layer : map_.layers)
            if (layer.tiles() && ground_.empty())
                ground_ = layer.name;
    }

    void run() const {
        measure("scan", [&] { scan_map(); });
        measure_files();
        measure_frames();
        measure_collision();
        measure_level();
    }

private:
    void measure(const std::string& feature, const std::function<void()>& work) const {
        if (!only_feature_.empty() && only_feature_ != feature)
            return;
        const bool profiled = !only_feature_.empty();
        double best = HUGE_VAL;
        double total_seconds = 0;
        for (int run = 0; profiled ? total_seconds < 3 : run < 5 && total_seconds < 0.15; ++run) {
            const double seconds = measure_cpu_seconds(work);
            best = std::min(best, seconds);
            total_seconds += seconds;
        }
        report("survey." + benchmark_map_.name + "." + feature, 1e3 * best);
    }

    void scan_map() const {
        std::size_t sum = 0;
        for_each_layer(map_.layers, [&](const Layer& layer, const LayerStyle&) {
            if (layer.tiles())
                layer.tiles()->for_each_cell([&](Point, Cell cell) { sum += cell.index(); });
            if (layer.objects())
                for (const Object& object : *layer.objects())
                    sum += object.tile.id;
        });
        sink = sum;
    }

    void measure_files() const {
        const fs::path& path = benchmark_map_.path;
        measure("load", [&] { sink = load_map(path)->layers.size(); });
        for (const auto& [name, options] : {std::pair{"save_csv", SaveOptions{Syntax::Xml, Encoding::Csv}},
                                            {"save_zlib", SaveOptions{Syntax::Json, Encoding::Zlib}}})
            measure(name, [&] { sink = map_text(map_, path, options)->size(); });
        measure("info", [&] { sink = summarize(Loader(), path)->text.size(); });
        measure("check", [&] { sink = check_files({&path, 1}).findings.size(); });
    }

    void measure_frames() const {
        Canvas canvas(full_hd);
        measure("first_frame", [&] {
            const Map map = *load_map(benchmark_map_.path);
            CpuRenderer().draw(Scene(map).frame(benchmark_map_.camera()), canvas);
        });
        CpuRenderer renderer;
        renderer.clear_color = transparent;
        Scene scene(map_);
        Camera camera = benchmark_map_.camera();
        const auto list_next_frame = [&]() -> const DrawList& {
            camera.pan({3, 1});
            scene.advance(16ms);
            return scene.frame(camera);
        };
        measure("list_x100", [&] {
            for (int i = 0; i < 100; ++i)
                sink = list_next_frame().size();
        });
        const auto measure_raster = [&](const char* name, double zoom, double rotation, Sampling sampling) {
            camera = benchmark_map_.camera(zoom);
            camera.rotation = rotation;
            renderer.sampling = sampling;
            measure(name, [&] { renderer.draw(list_next_frame(), canvas); });
        };
        measure_raster("frame", 1, 0, Sampling::Nearest);
        measure_raster("frame_x3", 3, 0, Sampling::Nearest);
        measure_raster("frame_rotated", 1.3, 30, Sampling::Smooth);
        measure_raster("frame_far", 0.125, 0, Sampling::Nearest);
        measure("thumbnail", [&] {
            Picture picture(map_);
            const double scale = 1024.0 / std::max(picture.area.width, picture.area.height);
            picture.scale = {scale, scale};
            sink = picture.render(renderer.images())->pixels().size();
        });
    }

    void measure_collision() const {
        const Grid grid(map_.layout);
        measure("outlines", [&] {
            Colliders colliders(map_);
            sink = CollisionGeometry().update(colliders).added.size();
        });
        Colliders colliders(map_);
        measure("rays_x1000", [&] {
            for (const Point cell : cells_)
                sink = cast_ray(colliders, grid.center(cell), {300, 170}).has_value();
        });
        measure("moves_x1000", [&] {
            for (const Point cell : cells_)
                sink = move_box(colliders, Rect{0, 0, 12, 12}.moved(grid.center(cell)), {3, 5}).buried;
        });
        Pathfinder paths(map_);
        measure("paths_x10", [&] {
            for (std::size_t i = 0; i < 10; ++i)
                sink = paths.find_path(cells_[i], cells_[i + 1]).cells.size();
        });
    }

    void measure_level() const {
        Spawner spawner;
        spawner.on("Crate", [](const Spawn& spawn) { sink = spawn.properties().get_or("weight", 0); });
        measure("level", [&] { Level(map_).spawn(spawner); });
        Level level(map_);
        level.spawn(spawner);
        std::size_t edit_count = 0;
        measure("edits_x1000", [&] {
            for (const Point cell : cells_) {
                const TileRef tile = map_.palette()[1 + ++edit_count % (map_.palette().size() - 1)];
                sink = set_tile(level.map(), ground_, cell, tile) ? level.update(16ms).size() : 0;
            }
        });
        measure("picks_x100", [&] {
            for (const Point cell : std::span(cells_).first(100))
                sink = level.pick(level.pose_of(cell).center).has_value();
        });
        if (map_.next_object_id > 100)
            measure_objects(level);
        measure("snapshot", [&] { sink = level.snapshot().size(); });
        const std::string snapshot = level.snapshot();
        measure("restore", [&] { sink = level.restore(snapshot, Entities::Keep)->size(); });
        measure("stamp", [&] { place_stamp(level.map(), copy_region(map_, {0, 0, 64, 64}), {3, 3}); });
    }

    void measure_objects(Level& level) const {
        const std::vector<FoundObject> crates = map_.objects_of_class("Crate");
        measure("lookups", [&] {
            for (const FoundObject& crate : crates)
                sink = properties_of(*crate, nullptr).get_or("weight", 0);
        });
        Vec2 position = benchmark_map_.camera().center;
        measure("frame_moving_x100", [&] {
            position.x += 1;
            for (int i = 1; i <= 100; ++i)
                sink = move_object(level.map(), ObjectId{i * (map_.next_object_id / 101)}, position) ? 1 : 0;
            sink = level.update(16ms).size() + level.frame(benchmark_map_.camera()).size();
        });
    }

    const BenchmarkMap& benchmark_map_;
    const Map& map_;
    std::string_view only_feature_;
    std::array<Point, 1000> cells_;
    std::string ground_;
};

BenchmarkMap load_largest_map(const fs::path& directory) {
    const std::vector<fs::path> paths = find_maps(directory);
    const fs::path largest = std::ranges::max(
        paths, {}, [](const fs::path& path) { return path.extension() == ".tmx" ? fs::file_size(path) : 0; });
    return {"real", largest, *load_map(largest)};
}

void measure_programs(const fs::path& directory) {
    const auto measure = [](const char* name, const std::vector<std::string>& command) {
        report(name, 1e3 * measure_seconds([&] { run_process(command); }));
    };
    measure("survey.start_nothing", {"true"});
    measure("survey.start", {TERRAZZO_PROGRAM, "--version"});
    measure("survey.check_directory", {TERRAZZO_PROGRAM, "check", directory});
    const auto compile = [](std::initializer_list<const char*> headers) {
        std::vector<std::string> command{"c++", "-std=c++23",         "-c",    "-o/dev/null",
                                         "-I",  TERRAZZO_INCLUDE_DIR, "-xc++", "/dev/null"};
        for (const char* header : headers)
            command.insert(command.end(), {"-include", header});
        return command;
    };
    measure("survey.compile_umbrella", compile({"terrazzo/terrazzo.hpp"}));
    measure("survey.compile_standard", compile({"algorithm", "chrono", "cmath", "filesystem", "functional",
                                                "map", "memory", "span", "variant"}));
}

} // namespace

int main(int argc, char** argv) {
    const Arguments arguments(argc, argv);
    const std::size_t dot = arguments.only.find('.');
    const std::string name = arguments.only.substr(0, dot);
    const std::string feature = dot == std::string::npos ? "" : arguments.only.substr(dot + 1);
    const auto survey = [&](const BenchmarkMap& benchmark_map) { Survey(benchmark_map, feature).run(); };
    for_each_benchmark_map(name, survey);
    if (name.empty() || name == "real")
        survey(load_largest_map(arguments.maps));
    if (!name.empty())
        return 0;
    const Canvas from(full_hd);
    Canvas to(full_hd);
    report("survey.copy_frame", 1e3 * measure_min_cpu_seconds(5, [&] { to = from; }));
    measure_programs(arguments.maps);
}
