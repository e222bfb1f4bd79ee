// The OpenGL and SDL adapters on the first EGL device, which it names. The view is 1920×1080 and scrolls, and
// each frame is waited for. Without a GPU the device is a software rasterizer, where shaders cost far more
// than uploads.
//
// First comes one full layer of 4096×4096 16-pixel tiles at three zooms: our time in milliseconds, and the
// time of a hand-written loop over ours. With `--full`, the milliseconds of each map follow, at zooms of
// 1 and 1/8.

#include "gpu.hpp"

namespace {

using namespace tz;
using namespace tz::bench;

template <class Draw>
double measure_frame_seconds(Backend& backend, Scene& scene, Camera camera, const Draw& draw) {
    const auto draw_frame = [&] {
        camera.pan({3, 0});
        scene.advance(std::chrono::milliseconds(16));
        draw(camera);
        backend.finish();
    };
    for (int frame = 0; frame < 3; ++frame)
        draw_frame();
    // A mean, since a median would omit the frames that composite new pages.
    const auto start = std::chrono::steady_clock::now();
    std::chrono::duration<double> elapsed{};
    int frame_count = 0;
    for (; frame_count < 1000 && elapsed.count() < 0.5; ++frame_count) {
        draw_frame();
        elapsed = std::chrono::steady_clock::now() - start;
    }
    return elapsed.count() / frame_count;
}

double measure_terrazzo(Backend& backend, const Map& map, const Camera& start) {
    Scene scene(map);
    return measure_frame_seconds(backend, scene, start,
                                 [&](const Camera& camera) { backend.draw(scene.frame(camera)); });
}

void compare(Backend& backend, const std::string& prefix, const RandomTileMap& tile_map,
             std::span<const std::pair<const char*, double>> zooms) {
    Scene idle(tile_map.map);
    for (const auto& [name, zoom] : zooms) {
        const Camera start{{0, 0, full_hd.width, full_hd.height},
                           to_vec2(tile_map.map.layout.size) * (tile_side / 2.0),
                           zoom};
        const double terrazzo = measure_terrazzo(backend, tile_map.map, start);
        const double baseline = measure_frame_seconds(
            backend, idle, start, [&](const Camera& camera) { backend.draw_baseline(tile_map, camera); });
        report(prefix + name, baseline / terrazzo);
        report(prefix + name + "_ms", 1e3 * terrazzo);
    }
}

} // namespace

int main(int argc, char** argv) {
    constexpr int side = 4096;
    const Arguments arguments(argc, argv);
    const ImageCache images;
    const RandomTileMap tile_map(side, {1}, images);
    const std::shared_ptr<const Canvas> atlas = images.get(tile_map.map.tilesets()[0]->image);
    const std::array<std::pair<const char*, double>, 3> zooms{
        {{"near", 1.0}, {"far", 0.125}, {"whole_map", 1.0 * full_hd.height / (side * tile_side)}}};

    // SDL would need gigabytes of vertices for the whole map, in the hand-written loop.
    compare(*make_opengl_backend(images, *atlas), "gpu.opengl.", tile_map, zooms);
    compare(*make_sdl_backend(images, *atlas), "gpu.sdl.", tile_map, std::span(zooms).first(2));
    if (!arguments.full)
        return 0;
    for_each_benchmark_map(arguments.only, [&](const BenchmarkMap& benchmark_map) {
        for (const auto& [prefix, make] :
             {std::pair{"gpu.opengl.", &make_opengl_backend}, {"gpu.sdl.", &make_sdl_backend}}) {
            const std::unique_ptr<Backend> backend = make(ImageCache(), *atlas);
            for (const auto& [name, zoom] : std::span(zooms).first(2))
                report(prefix + benchmark_map.name + "." + name + "_ms",
                       1e3 * measure_terrazzo(*backend, benchmark_map.map, benchmark_map.camera(zoom)));
        }
    });
}
