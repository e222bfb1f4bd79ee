/// Each figure is a ratio of the least processor times of 25 alternating rounds. After each edit, the level
/// is updated, a frame is listed, the collider outlines are updated and a short path is searched.
///
/// level.edit_growth: one tile is toggled in a 1920×1080 view; a map of 4096×4096 cells over one of 256×256.
///
/// level.object_growth: one object in view is moved, removed or added; 100,000 objects over 1,000, at equal
/// density and in random file order. All are solid, half are drawn and half spawn. The worst of the three.
///
/// level.pick_growth: a pick at each of 250 objects of those two maps.

#include "level_bench.hpp"

#include <terrazzo/terrazzo.hpp>

#include <random>

namespace tz::bench {
namespace {

using namespace std::chrono_literals;

Map make_walled_map(int side) {
    auto tiles =
        std::make_shared<Tileset>(Tileset{"walls", {16, 16}, {.path = "walls.png", .size = {32, 16}}});
    tiles->tiles.declare(1).properties.set("collision", {std::string("solid")});
    Map map({{side, side}, {16, 16}});
    TileLayer& ground = *map.add_layer({"Ground"}).tiles();
    ground.fill({0, 0, side, side}, map.cell({tiles, 0}));
    const Cell wall = map.cell({tiles, 1});
    for (int y = 0; y < side; y += 8)
        for (int x = y % 16; x < side; x += 16)
            ground.fill(intersection({x, y, 6, 1}, {0, 0, side, side}), wall);
    return map;
}

constexpr int round_count = 25;

/// A level together with everything that must be current after an edit.
struct EditedLevel {
    Spawner spawner;
    Level level;
    Camera camera;
    CollisionGeometry geometry;

    EditedLevel(Map map, const LevelOptions& options, const Camera& view)
        : level(std::move(map), options), camera(view) {
        spawner.on("Enemy", [](const Spawn&) {});
        level.spawn(spawner);
        geometry.update(level.colliders());
    }

    /// The edit must have changed a collider.
    void synchronize(Point path_start) {
        level.update(16ms);
        level.frame(camera);
        if (geometry.update(level.colliders()).added.empty() ||
            !level.paths().find_path(path_start, path_start + Point{6, 0}))
            std::abort();
    }
};

struct TileEdits {
    Point cell;
    EditedLevel game;
    double min_seconds = 1;

    explicit TileEdits(int side)
        : cell{side / 2 + 9, side / 2 + 11},
          game(make_walled_map(side), {}, {{0, 0, 1920, 1080}, to_vec2(cell) * 16}) {}

    void run_round() {
        constexpr TileId edit_count = 100;
        const auto edit = [&] {
            for (TileId i = 1; i <= edit_count; ++i) {
                if (!set_tile(game.level.map(), "Ground", cell, {game.level.map().tilesets()[0], i % 2}))
                    std::abort();
                game.synchronize(cell - Point{3, 0});
            }
        };
        min_seconds = std::min(min_seconds, measure_cpu_seconds(edit) / edit_count);
    }
};

Map make_object_map(int object_count) {
    const int column_count = ceil_to_int(std::sqrt(object_count));
    const auto tiles =
        std::make_shared<Tileset>(Tileset{"props", {16, 16}, {.path = "props.png", .size = {16, 16}}});
    std::vector<Object> objects;
    objects.reserve(object_count);
    for (int i = 0; i < object_count; ++i)
        objects.push_back({.class_name = i % 2 == 0 ? "Enemy" : "Prop",
                           .position = to_vec2(Point{i % column_count, i / column_count}) * 64 + Vec2{16, 48},
                           .size = {16, 16},
                           .tile = {tiles}});
    std::ranges::shuffle(objects, std::mt19937(1));
    Map map({{4 * column_count, 4 * column_count}, {16, 16}});
    map.add_tileset(tiles);
    map.add_layer({"Things", ObjectLayer(std::move(objects))});
    return map;
}

struct ObjectEdits {
    static constexpr std::size_t edits_per_round = 10;

    EditedLevel game;
    std::vector<Object> visible_objects;
    std::array<double, 3> min_edit_seconds{1, 1, 1}; ///< To move, remove and add.
    double min_pick_seconds = 1;

    explicit ObjectEdits(int object_count)
        : game(make_object_map(object_count), {.collision = {.rules = {{{"Things"}, Solids::Objects}}}},
               {{0, 0, 1024, 1024}, {512, 512}}) {
        for (const Object& object : *game.level.map().layers[0].objects())
            if (object.position.x < 1024 && object.position.y < 1024)
                visible_objects.push_back(object);
    }

    void run_round(std::size_t round) {
        Map& map = game.level.map();
        const std::array<std::function<bool(const Object&)>, 3> edits{
            [&](const Object& object) {
                return static_cast<bool>(move_object(map, object.id, object.position + Vec2{5, 3}));
            },
            [&](const Object& object) { return map.remove_object(object.id); },
            [&](const Object& object) { return static_cast<bool>(add_object(map, "Things", object)); }};
        for (std::size_t i = 0; i < edits.size(); ++i) {
            const auto edit = [&] {
                for (const Object& object :
                     std::span(visible_objects).subspan(round * edits_per_round, edits_per_round)) {
                    if (!edits[i](object))
                        std::abort();
                    game.synchronize({0, 0});
                }
            };
            min_edit_seconds[i] = std::min(min_edit_seconds[i], measure_cpu_seconds(edit) / edits_per_round);
        }
        const auto pick = [&] {
            for (const Object& object : visible_objects)
                if (!game.level.pick(object.position + Vec2{8, -8}))
                    std::abort();
        };
        min_pick_seconds = std::min(min_pick_seconds, measure_cpu_seconds(pick) / visible_objects.size());
    }
};

} // namespace

void measure_tile_edits(const Arguments& arguments) {
    TileEdits large(4096);
    TileEdits small(256);
    for (int round = 0; round < round_count; ++round) {
        large.run_round();
        small.run_round();
    }
    report_ratio(arguments, "level.edit_growth", large.min_seconds, small.min_seconds);
}

void measure_object_edits(const Arguments& arguments) {
    ObjectEdits large(100'000);
    ObjectEdits small(1000);
    for (int round = 0; round < round_count; ++round) {
        large.run_round(round);
        small.run_round(round);
    }
    const int worst = std::ranges::max(
        {0, 1, 2}, {}, [&](int i) { return large.min_edit_seconds[i] / small.min_edit_seconds[i]; });
    report_ratio(arguments, "level.object_growth", large.min_edit_seconds[worst],
                 small.min_edit_seconds[worst]);
    report_ratio(arguments, "level.pick_growth", large.min_pick_seconds, small.min_pick_seconds);
}

} // namespace tz::bench
