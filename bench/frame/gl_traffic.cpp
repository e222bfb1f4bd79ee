// What the OpenGL adapter asks of the driver, counted between the two, for a full 1024×1024 layer of eight
// tilesets.
//  - frame.gl_calls_per_layer: the most draw calls in a frame, over zooms from 4 down to the whole map.
//  - frame.gl_idle_bytes: all bytes uploaded in 20 frames with animations running, while the camera moves
//    over resident cells and static tile objects.
//  - frame.gl_bytes_per_cell: the textures of cells and tables that a new adapter makes to show the
//    whole map unfiltered.

#include "frame.hpp"
#include "random_tile_map.hpp"

#include "support/egl_context.hpp"

namespace tz::bench {

void measure_gl_traffic() {
    using test::gl_traffic;
    constexpr int side = 1024;
    const test::EglContext context(test::GlFlavor::Desktop, {640, 360});
    const ImageCache images;
    RandomTileMap tile_map(side, {1}, images, 8);
    Scene scene(tile_map.map);
    GlRenderer renderer = *GlRenderer::create(test::counting_loader, images);

    Camera camera{{0, 0, 640, 360}};
    camera.fit({0, 0, side * tile_side, side * tile_side});
    std::int64_t max_call_count = 0;
    const auto draw = [&] {
        gl_traffic = {};
        scene.advance(std::chrono::milliseconds(16));
        renderer.draw(scene.frame(camera));
        max_call_count = std::max(max_call_count, gl_traffic.draw_calls);
    };
    renderer.minification = Minification::Unfiltered;
    renderer.layer_cache_bytes = 0;
    draw();
    const std::int64_t allocated = gl_traffic.allocated_2d_bytes;
    static_cast<RenderSettings&>(renderer) = {};
    draw();
    while (camera.zoom < 4) {
        camera.zoom *= 2;
        draw();
    }
    report("frame.gl_calls_per_layer", static_cast<double>(max_call_count));

    ObjectLayer& objects = *tile_map.map.add_layer({"", ObjectLayer{}}).objects();
    camera.center += {40, 40};
    for (int i = 0; i < 100; ++i)
        tile_map.map.add_object(objects,
                                {.position = camera.center + to_vec2(Point{i % 10 - 5, i / 10 - 5}) * 8,
                                 .tile = {tile_map.map.tilesets()[0], 100}});
    draw();
    std::int64_t idle_bytes = 0;
    for (int frame = 0; frame < 20; ++frame) {
        camera.pan({1, 1});
        draw();
        idle_bytes += gl_traffic.uploaded_bytes;
    }
    report("frame.gl_idle_bytes", static_cast<double>(idle_bytes));
    report("frame.gl_bytes_per_cell", static_cast<double>(allocated) / (side * side));
}

} // namespace tz::bench
