/// level.stream_stall: a 1280×720 camera crosses a world of 100×100 maps, copies of the overworld sample,
/// back and forth at a map every eight frames. A frame sets the focus, updates, spawns into EnTT, lists the
/// view and moves a box; between frames the main thread sleeps a few milliseconds, as it would until the next
/// refresh. The 99th percentile of its wall time, over the median `load_level` of one map with its images.
///
/// level.stream_memory: live heap bytes after sweeping over all 10,000 maps, over those after the first 100.

#include "level_bench.hpp"

#include <terrazzo/adapters/entt.hpp>
#include <terrazzo/image/image_cache.hpp>
#include <terrazzo/terrazzo.hpp>

#include <malloc.h>

#include <thread>

namespace tz::bench {
namespace {

using namespace std::chrono_literals;

const std::filesystem::path overworld = TERRAZZO_SOURCE_DIR "/examples/assets/overworld";

struct Spawned {
    Vec2 velocity;
};

template <class Work>
double measure_wall_seconds(Work&& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The sample's directory, in which every "copy_N.tmx" is its central map.
class CopiedMaps final : public FileSystem {
public:
    Result<std::string> read(const std::string& path, std::size_t max_bytes) const override {
        const bool is_copy = native_path(path).filename().string().starts_with("copy_");
        return disk_->read(is_copy ? to_path_string(overworld / "island_1_1.tmx") : path, max_bytes);
    }
    Result<std::vector<std::string>> list(const std::string& directory) const override {
        return disk_->list(directory);
    }

private:
    std::shared_ptr<const FileSystem> disk_ = disk_file_system();
};

constexpr int world_side = 100;
constexpr int map_pixels = 512;

/// A game in the large world.
struct StreamingGame {
    entt::registry registry;
    EnttSpawner spawner{registry};
    StreamedWorld world;
    Camera camera{{0, 0, 1280, 720}};

    StreamingGame()
        : world(make_large_world(), {.load = {std::make_shared<CopiedMaps>()}, .images = ImageCache()}) {
        const Result<Map> sample = load_map(overworld / "island_1_1.tmx");
        for (const Object& object : *sample->find_layer("Entities")->objects())
            spawner.blueprint<Spawned>(std::string(class_of(object)));
        world.spawn(spawner);
    }

    static World make_large_world() {
        World world;
        for (int i = 0; i < world_side * world_side; ++i)
            world.maps.push_back(
                {to_path_string(overworld / ("copy_" + std::to_string(i) + ".tmx")),
                 {i % world_side * map_pixels, i / world_side * map_pixels, map_pixels, map_pixels}});
        return world;
    }

    /// Returns the number of maps that loaded.
    std::ptrdiff_t run_frame() {
        world.set_focus(camera.view().visible_area());
        const auto loaded_count =
            std::ranges::count(world.update(16ms), LevelEvent::Kind::MapLoaded, &LevelEvent::kind);
        world.frame(camera);
        move_box(world.colliders(), {camera.center.x, camera.center.y, 12, 12}, {2, 1},
                 {.perspective = Perspective::TopDown});
        return loaded_count;
    }
};

double count_live_bytes() {
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

} // namespace

void measure_stream_stall(const Arguments& arguments) {
    const double blocking_seconds = measure_seconds(
        [] { static_cast<void>(load_level(overworld / "island_1_1.tmx", {.images = ImageCache()})); });
    StreamingGame game;
    std::vector<double> frames;
    constexpr int steps = world_side * 8;
    for (int frame = 0; frame < 2 * steps; ++frame) {
        const int row = frame / steps;
        const int step = row % 2 == 0 ? frame % steps : steps - 1 - frame % steps;
        game.camera.center = {step * map_pixels / 8.0, (2 + frame / 200.0) * map_pixels};
        frames.push_back(measure_wall_seconds([&] { game.run_frame(); }));
        std::this_thread::sleep_for(game.world.loading() ? 4ms : 1ms);
    }
    std::ranges::sort(frames);
    if (arguments.verbose)
        std::fprintf(stderr, "median frame %.4g\n", frames[frames.size() / 2]);
    report_ratio(arguments, "level.stream_stall", frames[frames.size() * 99 / 100], blocking_seconds);
}

void measure_stream_memory(const Arguments& arguments) {
    const double before = count_live_bytes();
    StreamingGame game;
    std::ptrdiff_t maps = 0;
    double early_bytes = 0;
    // The last row ends in the middle of the world, where as many maps are near as when the first figure is
    // taken.
    for (int pass = 0; pass <= world_side / 3 + 1; ++pass) {
        const bool last = pass > world_side / 3;
        const int row = last ? world_side / 2 : 1 + 3 * pass;
        for (int column = 0; column < (last ? world_side / 2 : world_side); ++column) {
            game.camera.center = (to_vec2(Point{column, row}) + Vec2{0.5, 0.5}) * map_pixels;
            game.world.set_focus(game.camera.view().visible_area());
            game.world.finish_loading();
            for (std::size_t loaded = 0; loaded != game.world.levels().size();) {
                loaded = game.world.levels().size();
                maps += game.run_frame();
            }
            if (early_bytes == 0 && maps >= 100)
                early_bytes = count_live_bytes() - before;
        }
    }
    if (maps < world_side * world_side)
        std::abort();
    report_ratio(arguments, "level.stream_memory", count_live_bytes() - before, early_bytes);
}

} // namespace tz::bench
