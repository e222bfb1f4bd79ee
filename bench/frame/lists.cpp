// The cost of a frame before any pixel is touched, on generated maps of 16-pixel tiles in a 1920×1080 view.
//  - frame.list_expanded: building the list for three animated layers, one full and two a quarter full, and
//    writing four vertices for each visible cell through `for_each_quad`, against a loop over flat arrays of
//    gids that writes the same vertices.
//  - frame.growth: building the list on 4096×4096 cells over that on 256×256; the median of three rounds.
//  - frame.ysort: 1,000 moving sprites among 20,000 visible tiles, against gathering both and sorting them.
//  - frame.allocations: in 100 such frames from a camera at rest, drawn by the CPU renderer.

#include "frame.hpp"
#include "random_tile_map.hpp"

#include <terrazzo/image.hpp>
#include <terrazzo/terrazzo.hpp>

#include <random>

namespace tz::bench {
namespace {

using namespace std::chrono_literals;

constexpr int frames_per_run = 200;

using Vertices = std::array<float, 16>;

Vertices make_vertices(float x, float y, float u, float v) {
    constexpr float s = tile_side;
    return {x, y, u, v, x + s, y, u + s, v, x + s, y + s, u + s, v + s, x, y + s, u, v + s};
}

template <class Frame>
double measure_scroll_seconds(double zoom, const Frame& frame) {
    return measure_seconds(
        [&] {
            for (int step = 0; step < frames_per_run; ++step)
                frame(Camera{{0, 0, 1920, 1080}, {1700.0 + 3 * step, 1500.0 + 2 * step}, zoom});
        },
        0.5);
}

template <class Use>
double measure_list_seconds(const Map& map, const Use& use) {
    Scene scene(map);
    return measure_scroll_seconds(1, [&](const Camera& camera) {
        scene.advance(16ms);
        use(scene.frame(camera));
    });
}

void measure_tile_lists(const ImageCache& images) {
    const RandomTileMap tile_map(256, {1, 4, 4}, images);
    std::vector<Vertices> quads;
    const double loop = measure_scroll_seconds(1, [&](const Camera& camera) {
        quads.clear();
        for (std::size_t layer = 0; layer < tile_map.gids.size(); ++layer)
            tile_map.scan(layer, camera.view().visible_area(), [&](std::uint32_t gid, float x, float y) {
                const std::uint32_t row = (gid - 1) / atlas_side;
                quads.push_back(make_vertices(x, y, static_cast<float>((gid - 1) % atlas_side * tile_side),
                                              static_cast<float>(row * tile_side)));
            });
    });
    const auto ignore_list = [](const DrawList&) {};
    const auto expand = [&](const DrawList& list) {
        quads.clear();
        for (const DrawCommand& command : list)
            for_each_quad(command, [&](const Quad& quad, Vec2 position) {
                const Vec2 at = command.to_screen(position + quad.transform.origin);
                quads.push_back(make_vertices(static_cast<float>(at.x), static_cast<float>(at.y),
                                              static_cast<float>(quad.source.x),
                                              static_cast<float>(quad.source.y)));
            });
    };
    report("frame.list_expanded", loop / measure_list_seconds(tile_map.map, expand));
    const RandomTileMap large(4096, {1, 4, 4}, images);
    std::array<double, 3> growth{};
    std::ranges::generate(growth, [&] {
        return measure_list_seconds(large.map, ignore_list) / measure_list_seconds(tile_map.map, ignore_list);
    });
    std::ranges::sort(growth);
    report("frame.growth", growth[1]);
}

void measure_sorted_lists(const ImageCache& images) {
    constexpr double zoom = 0.6364; // 20,000 cells in view.
    RandomTileMap tile_map(256, {1}, images);
    tile_map.map.layers[0].properties.set("ysort", {true});
    const Quad sprite_quad{&tile_map.map.tilesets()[0]->image, {0, 0, tile_side, tile_side}};
    std::minstd_rand random(2);
    std::vector<Sprite> sprites(1000);
    for (Sprite& sprite : sprites)
        sprite = {
            to_vec2(Point{800 + static_cast<int>(random() % 2400), 1050 + static_cast<int>(random() % 1300)}),
            sprite_quad};
    const auto move_sprites = [&] {
        for (Sprite& sprite : sprites)
            sprite.position.y += static_cast<double>(random() % 5) - 2;
    };

    struct Item {
        float x;
        float y;
        std::uint32_t gid;
    };
    std::vector<Item> items;
    const double full_sort_seconds = measure_scroll_seconds(zoom, [&](const Camera& camera) {
        move_sprites();
        const Rect view = camera.view().visible_area();
        items.clear();
        tile_map.scan(0, view,
                      [&](std::uint32_t gid, float x, float y) { items.push_back({x, y + tile_side, gid}); });
        for (const Sprite& sprite : sprites)
            items.push_back({static_cast<float>(sprite.position.x - view.x),
                             static_cast<float>(sprite.position.y - view.y), 0});
        std::ranges::stable_sort(items, {}, &Item::y);
    });
    Scene scene(tile_map.map);
    const auto frame = [&](const Camera& camera) -> const DrawList& {
        move_sprites();
        scene.advance(16ms);
        return scene.frame(camera, {.sprites = sprites});
    };
    report("frame.ysort", full_sort_seconds / measure_scroll_seconds(zoom, frame));

    tile_map.map.add_layer({}).tiles()->fill({0, 0, 256, 256}, tile_map.map.layers[0].tiles()->at({}));
    const Camera static_camera{{0, 0, 1920, 1080}, {2000, 1700}};
    CpuRenderer renderer(images);
    Canvas canvas(static_camera.viewport.size());
    const auto count_allocations = [&](int frames) {
        const std::size_t before = allocation_count();
        for (int i = 0; i < frames; ++i)
            renderer.draw(frame(static_camera), canvas);
        return static_cast<double>(allocation_count() - before);
    };
    count_allocations(warm_up_frame_count);
    report("frame.allocations", count_allocations(100));
}

} // namespace

void measure_lists() {
    const ImageCache images;
    measure_tile_lists(images);
    measure_sorted_lists(images);
}

} // namespace tz::bench
