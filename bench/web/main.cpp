/// Times loading and frames on a tiny and a large map. The same program runs natively and as a page, so the
/// two outputs can be compared. Each figure is the shortest of several batches, in microseconds. Maps have
/// three layers of random tiles and are loaded from memory. A frame is 1280×720, and scrolls.

#include "random_tile_map.hpp"

#include <terrazzo/terrazzo.hpp>

#include <cstdio>
#include <cstdlib>

namespace tz::bench {
namespace {

template <class T>
T get_value_or_exit(Result<T> result) {
    if (!result) {
        std::fprintf(stderr, "%s\n", result.error().text().c_str());
        std::exit(1);
    }
    return *std::move(result);
}

/// A batch lasts at least 5 ms, because a browser's clock has a resolution of 0.1 ms.
void print_duration(int side, const char* name, const std::function<void()>& work) {
    using Clock = std::chrono::steady_clock;
    constexpr int batch_count = 12;
    std::chrono::duration<double, std::micro> shortest = std::chrono::hours(1);
    for (int batch = 0; batch < batch_count; ++batch) {
        const Clock::time_point start = Clock::now();
        double run_count = 0;
        for (; Clock::now() - start < std::chrono::milliseconds(5); ++run_count)
            work();
        shortest = std::min<decltype(shortest)>(shortest, (Clock::now() - start) / run_count);
    }
    std::printf("web.%s.%d %.1f\n", name, side, shortest.count());
}

void time_loading(int side, Map& map) {
    struct Format {
        const char* name;
        const char* path;
        Encoding encoding;
    };
    for (const auto& [name, path, encoding] :
         {Format{"load_csv", "map.tmx", Encoding::Csv}, Format{"load_zlib", "map.tmx", Encoding::Zlib},
          Format{"load_json", "map.tmj", Encoding::Csv}}) {
        map.storage.encoding = encoding;
        const auto files = std::make_shared<MemoryFileSystem>();
        files->add(path, get_value_or_exit(map_text(map, path)));
        print_duration(side, name, [&] { get_value_or_exit(Loader({.files = files}).load_map(path)); });
    }
}

void time_frames(int side, const Map& map, const ImageCache& images) {
    Scene scene(map);
    Camera camera{.viewport = {0, 0, 1280, 720}};
    int frame = 0;
    const auto make_draw_list = [&]() -> const DrawList& {
        camera.center = Vec2{side * tile_side / 2.0 + ++frame % 64, side * tile_side / 2.0};
        return scene.frame(camera);
    };
    print_duration(side, "draw_list", make_draw_list);
    CpuRenderer renderer(images);
    renderer.clear_color = white;
    Canvas canvas(camera.viewport.size());
    print_duration(side, "cpu_frame", [&] { renderer.draw(make_draw_list(), canvas); });
}

} // namespace
} // namespace tz::bench

int main() {
    for (const int side : {32, 1024}) {
        const tz::ImageCache images;
        tz::bench::RandomTileMap generated(side, {1, 4, 16}, images);
        tz::bench::time_loading(side, generated.map);
        tz::bench::time_frames(side, generated.map, images);
    }
}
