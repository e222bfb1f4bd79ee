// The time of the shared C library over that of the static C++ libraries, for the same work with equal
// results. The two sides alternate, and each figure is the median ratio of their processor times. In each
// frame the platformer's level is updated, scrolls at 1920×1080, and is drawn into a list.
//
// - c.frame: with 500 moving sprites, rendered on the CPU.
// - c.frame_meshes: without sprites, through the retained layer to a device that only counts vertices.
// - c.frame_sprites: the same with the sprites, so that no rendering dilutes the cost of converting them.
// - c.frame_list: with the sprites, and no renderer.
// - c.read_layer: copying 1024×1024 cells into an array.

#include "game_maps.hpp"

#include <terrazzo/image.hpp>
#include <terrazzo/terrazzo.h>
#include <terrazzo/terrazzo.hpp>

#include <bit>
#include <cstdio>
#include <cstring>

namespace tz::bench {
namespace {

constexpr const char* level_path = ASSETS "platformer/level.tmx";
constexpr const char* sheet_path = ASSETS "platformer/hero.png";

enum class Output { List, Meshes, Pixels };

void require(bool condition, const char* message) {
    if (condition)
        return;
    std::fprintf(stderr, "%s\n", message);
    std::exit(1);
}

/// Each function returns a checksum of its results.
double measure_ratio(const std::function<std::size_t()>& run_c, const std::function<std::size_t()>& run_cpp) {
    std::vector<double> ratios(41);
    for (double& ratio : ratios) {
        std::size_t c_checksum = 0;
        std::size_t cpp_checksum = 0;
        ratio = measure_cpu_seconds([&] { c_checksum = run_c(); });
        ratio /= measure_cpu_seconds([&] { cpp_checksum = run_cpp(); });
        require(c_checksum == cpp_checksum && c_checksum != 0, "the C and C++ results differ");
    }
    std::ranges::sort(ratios);
    return ratios[ratios.size() / 2];
}

Vec2 get_sprite_position(int index, int frame) {
    return to_vec2(Point{(index * 37 + frame) % 1280, 16 + index * 53 % 360});
}

class CountingDevice final : public RenderDevice {
public:
    explicit CountingDevice(std::size_t& vertex_count) : vertex_count_(vertex_count) {}

    Result<> create_texture(TextureId, Size, Sampling) override { return Success{}; }
    void update_texture(TextureId, Point, const Canvas&) override {}
    void destroy_texture(TextureId) override {}
    void draw_mesh(const MeshDraw& draw) override { vertex_count_ += draw.vertices.size(); }

private:
    std::size_t& vertex_count_;
};

double measure_frames(Output output, int sprite_count) {
    const int frame_count = output == Output::Pixels ? 10 : 200;
    std::size_t checksum = 0;
    const tz_device device{
        .user_data = &checksum,
        .create_texture = [](void*, uint32_t, tz_size, bool) -> tz_status { return TZ_OK; },
        .update_texture = [](void*, uint32_t, tz_int_rect, const tz_color*) {},
        .destroy_texture = [](void*, uint32_t) {},
        .draw_mesh =
            [](void* count, const tz_mesh_draw* draw) {
                *static_cast<std::size_t*>(count) += draw->vertex_count;
            }};
    tz_image_cache* images = tz_create_image_cache(nullptr, nullptr);
    tz_level* c_level = tz_load_level(level_path, nullptr, nullptr);
    tz_renderer* c_renderer = output == Output::Pixels
                                  ? tz_create_cpu_renderer(images, {1920, 1080}, nullptr, nullptr)
                                  : tz_create_mesh_renderer(&device, images, nullptr);
    tz_draw_list* c_list = tz_create_draw_list(nullptr);
    tz_sprite c_sprite = tz_default_sprite();
    tz_image* c_sheet = tz_load_image(images, sheet_path, nullptr);
    c_sprite.image = c_sheet;
    c_sprite.source = {0, 0, 16, 16};
    std::vector<tz_sprite> c_sprites(sprite_count, c_sprite);
    tz_draw_options c_options = tz_default_draw_options();
    c_options.sprites = c_sprites.data();
    c_options.sprite_count = c_sprites.size();
    const auto run_c = [&] {
        checksum = 0;
        for (int frame = 0; frame < frame_count; ++frame) {
            tz_level_update(c_level, 1.0 / 60);
            for (int i = 0; i < sprite_count; ++i)
                c_sprites[i].position = std::bit_cast<tz_vec2>(get_sprite_position(i, frame));
            const tz_camera camera{{0, 0, 1920, 1080}, {480.0 + frame, 192}, 2};
            const tz_view view = tz_camera_get_view(&camera);
            tz_draw_list_clear(c_list);
            tz_level_draw(c_level, c_list, &view, &c_options);
            checksum += tz_draw_list_get_command_count(c_list);
            if (output != Output::List)
                tz_renderer_draw(c_renderer, c_list);
        }
        return checksum;
    };

    Result<Level> level = load_level(level_path);
    require(level && c_level && c_sheet, "cannot load the platformer's files");
    MeshRenderer renderer(std::make_unique<CountingDevice>(checksum));
    CpuRenderer cpu_renderer;
    cpu_renderer.clear_color = Color{};
    Canvas canvas({1920, 1080});
    DrawList list;
    const ImageRef sheet{.path = sheet_path, .size = {64, 64}};
    std::vector<Sprite> sprites(sprite_count, Sprite{.quad = {&sheet, {0, 0, 16, 16}}});
    const auto run_cpp = [&] {
        checksum = 0;
        for (int frame = 0; frame < frame_count; ++frame) {
            level->update(std::chrono::duration<double>(1.0 / 60));
            for (int i = 0; i < sprite_count; ++i)
                sprites[i].position = get_sprite_position(i, frame);
            const Camera camera{{0, 0, 1920, 1080}, {480.0 + frame, 192}, 2};
            list.clear();
            level->draw(list, camera.view(), {.sprites = sprites});
            checksum += list.size();
            if (output == Output::Meshes)
                renderer.draw(list);
            if (output == Output::Pixels)
                cpu_renderer.draw(list, canvas);
        }
        return checksum;
    };

    const double ratio = measure_ratio(run_c, run_cpp);
    const tz_color* pixels = nullptr;
    tz_size size{};
    tz_cpu_renderer_get_pixels(c_renderer, &pixels, &size);
    require(output != Output::Pixels ||
                std::memcmp(pixels, canvas.pixels().data(), canvas.pixels().size_bytes()) == 0,
            "the C and C++ pixels differ");
    tz_renderer_destroy(c_renderer);
    tz_draw_list_destroy(c_list);
    tz_level_destroy(c_level);
    tz_image_destroy(c_sheet);
    tz_image_cache_destroy(images);
    return ratio;
}

double measure_layer_reads() {
    constexpr int side = 1024;
    std::vector<Cell> cells(side * side);
    const tz_layout layout{{side, side}, {16, 16}};
    tz_map* c_map = tz_create_map(&layout, nullptr);
    tz_tile tile{};
    tz_layer_id c_layer = 0;
    tz_cell c_cell = 0;
    tz_map_add_tileset(c_map, ASSETS "platformer/tiles.tsx", nullptr, &tile.tileset, nullptr);
    tz_map_add_layer(c_map, TZ_LAYER_TILES, "Ground", 0, &c_layer);
    tz_map_make_cell(c_map, tile, TZ_FLIP_NONE, &c_cell);
    tz_map_fill_tiles(c_map, "Ground", {0, 0, side, side}, tile, TZ_FLIP_NONE, nullptr);
    TileLayer layer;
    layer.fill({0, 0, side, side}, std::bit_cast<Cell>(c_cell));

    const auto repeat_read = [&](const auto& read) {
        std::size_t checksum = 0;
        for (std::size_t i = 0; i < 20; ++i) {
            read();
            checksum += std::exchange(cells[i * 50'000], Cell{}).index();
        }
        return checksum;
    };
    const double ratio = measure_ratio(
        [&] {
            return repeat_read([&] {
                tz_map_read_cells(c_map, c_layer, {0, 0, side, side},
                                  reinterpret_cast<tz_cell*>(cells.data()), cells.size());
            });
        },
        [&] { return repeat_read([&] { layer.read({0, 0, side, side}, cells); }); });
    tz_map_destroy(c_map);
    return ratio;
}

} // namespace
} // namespace tz::bench

int main() {
    using namespace tz::bench;
    report("c.frame", measure_frames(Output::Pixels, 500));
    report("c.frame_meshes", measure_frames(Output::Meshes, 0));
    report("c.frame_sprites", measure_frames(Output::Meshes, 500));
    report("c.frame_list", measure_frames(Output::List, 500));
    report("c.read_layer", measure_layer_reads());
}
