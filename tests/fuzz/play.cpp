/// The targets that go on to use what they load, as a game would.

#include "fuzz/round_trip.hpp"

#include <terrazzo/collide/geometry.hpp>
#include <terrazzo/collide/mover.hpp>
#include <terrazzo/grid/bounds.hpp>
#include <terrazzo/image/picture.hpp>
#include <terrazzo/level/spawner.hpp>
#include <terrazzo/level/streamed_world.hpp>
#include <terrazzo/model/edit.hpp>
#include <terrazzo/rules/automap.hpp>
#include <terrazzo/rules/terrain.hpp>

#include <libdeflate.h>

namespace tz::fuzz {
namespace {

using namespace std::chrono_literals;

constexpr Size screen{48, 40};

LevelOptions level_options(const Loader& loader) {
    return {.collision = {.rules = {{}, {.solids = Solids::Objects}}, .curve_segments = 8},
            .paths = {.max_cells = 1 << 14, .max_detour = 8},
            .load = loader.options(),
            .jobs = [](const std::function<void()>& job) { job(); }};
}

const Map& seed_map() {
    static const Map map = *fixture_loader().load_map(seed_path("cells.tmx"));
    return map;
}

/// A cell that has a tile, if any has.
Point find_occupied_cell(const Map& map) {
    Point found;
    for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle&) {
        if (layer.tiles() && layer.tiles()->chunk_count() > 0)
            found = layer.tiles()->bounds().position();
    });
    return found;
}

void draw(Level& level, Vec2 center, const Loader& loader) {
    CpuRenderer renderer{ImageCache(loader.options())};
    Canvas canvas(screen);
    Camera camera{{0, 0, screen.width, screen.height}, center};
    renderer.draw(level.frame(camera, {.objects = ObjectKinds::All}), canvas);
    camera.fit(to_rect(picture_bounds(level.map())));
    camera.rotation = 20;
    renderer.sampling = Sampling::Smooth;
    renderer.edges = Edges::Antialiased;
    renderer.draw(level.frame(camera), canvas);
}

void collide(Colliders& colliders, Vec2 center) {
    const Rect focus_area = Rect{}.moved(center).grown(24);
    colliders.set_focus({&focus_area, 1});
    for (const GeometryForm form : {GeometryForm::Outlines, GeometryForm::Convex}) {
        CollisionGeometry geometry({form});
        for (const ChunkGeometry* chunk : geometry.update(colliders).added)
            for (const Outline& outline : chunk->outlines)
                for (const Vec2 point : outline.points)
                    require(std::isfinite(point.x + point.y), "outlines are finite");
    }
    const Vec2 step{30, 41};
    const Rect box{focus_area.x, focus_area.y, 6, 9};
    for (const auto& hit : {cast_ray(colliders, box.position(), step), cast_box(colliders, box, step)})
        require(!hit || (hit->fraction >= 0 && hit->fraction <= 1), "a hit lies along its cast");
    for (const Perspective perspective : {Perspective::Side, Perspective::TopDown}) {
        const Vec2 end = move_box(colliders, box, step, {.perspective = perspective}).position;
        require(std::isfinite(end.x + end.y), "a box ends at a finite position");
    }
    for (const Collider& found : overlaps(colliders, Circle{center, 20}))
        require(found.layer != nullptr, "a collider has a layer");
}

void search(Pathfinder& paths, Point start) {
    const Point goal = start + Point{2, 1};
    if (const Path path = paths.find_path(start, goal))
        require(path.cells.front() == start && path.cells.back() == goal, "a path joins its ends");
    require(paths.line_of_sight(start, goal) == paths.line_of_sight(goal, start),
            "line of sight is symmetric");
    for (const ReachedCell& reached : paths.reachable(start, 3))
        require(reached.cost <= 3, "reachable cells are within the budget");
}

void paint(Map& map, Point cell) {
    Layer* ground = map.find_layer("Ground");
    const std::optional<TerrainSet> set = TerrainSet::find(map, "Ground");
    if (!ground || !ground->tiles() || !set || set->wang_set().colors.empty())
        return;
    TerrainBrush brush(*set, map.layout);
    brush.paint_cell(cell, Terrain{1});
    brush.apply(map, *ground->tiles());
}

void spawn_doors(Spawner& spawner) {
    spawner.on("Door", [](const Spawn& door) { door.outline(); });
    spawner.on_tile("Wall", [](const Spawn& wall) { wall.entity_of("next"); });
}

void play(Level& level, const Loader& loader) {
    const Point cell = find_occupied_cell(level.map());
    const Vec2 center = level.pose_of(cell).center;
    level.update(120ms);
    draw(level, center, loader);
    collide(level.colliders(), center);
    search(level.paths(), cell);
    if (const std::optional<Pick> picked = level.pick(center, center))
        require(picked->layer != nullptr, "a pick has a layer");
}

StreamedWorld seed_world() {
    StreamedWorld world = *stream_world(seed_path("all.world"), level_options(fixture_loader()));
    world.set_focus(Rect{0, 0, 8, 8});
    return world;
}

/// One edit of every kind that a snapshot records.
void edit_everything(Level& level) {
    Map& map = level.map();
    const Map others = *fixture_loader().load_map(seed_path("objects.tmx"));
    level.remove(level.entity_of(map.layers[0].id, {0, 2}));
    require(set_tile(map, "Ground", {1, 0}, {map.tilesets()[0], 3}, Flips::Vertical) &&
                move_object(map, ObjectId{1}, {3, 4}) && move_layer(map, "Sky", 0),
            "the seed can be edited");
    map.properties = fixture_loader().load_map(seed_path("properties.tmx"))->properties;
    map.layers[0].style.opacity = 0.5;
    map.layers[0].image()->repeat_y = true;
    map.remove_layer(*map.find_layer("Above"));
    ObjectLayer& added = *map.add_layer({"Mine", ObjectLayer()}).objects();
    for (Object object : *others.layers[0].objects()) {
        object.tile.tileset = object.tile ? map.tilesets()[0] : nullptr;
        map.add_object(added, std::move(object));
    }
    level.update(1s);
}

} // namespace

bool play_map(std::string_view content) {
    const Input input = map_input(content);
    const Result<Map> map = input.loader.load_map(input.path);
    if (!check_result(map))
        return false;
    require_round_trip(input, *map, Syntax::Xml);
    require_round_trip(input, *map, Syntax::Json);
    Spawner spawner;
    spawn_doors(spawner);
    Level level(*map, level_options(input.loader));
    level.spawn(spawner);
    play(level, input.loader);
    paint(level.map(), find_occupied_cell(*map));
    check_result(level.restore(level.snapshot()));
    return true;
}

bool apply_rules(std::string_view content) {
    const Input input(content.starts_with('<') || content.starts_with('{') ? "input" : "input.txt", content);
    const Result<RuleSet> rules = load_rules(input.path, input.loader);
    if (!check_result(rules))
        return false;
    Map map = seed_map();
    map.layout.infinite = content.size() % 2 == 0;
    Map copy = map;
    if (check_result(rules->apply(map, {.seed = 1})) && rules->apply(copy, {.seed = 1}))
        require(test::find_difference(map, copy).empty() || content.contains("nan"),
                "a seed gives one result");
    if (!map.layout.infinite)
        check_result(rules->apply_around(map, {{1, 1, 1, 1}, "Ground"}));
    check_result(map_text(map, input.path, {.limits = small_limits}));
    return true;
}

bool restore_snapshot(std::string_view content) {
    constexpr std::size_t checksum_offset = 8;
    constexpr std::size_t body_offset = 12;
    std::string snapshot(content);
    if (snapshot.size() >= body_offset) {
        const std::uint32_t sum = libdeflate_crc32(0, &snapshot[body_offset], snapshot.size() - body_offset);
        for (std::size_t i = 0; i < sizeof sum; ++i)
            snapshot[checksum_offset + i] = static_cast<char>(sum >> 8 * i);
    }
    Spawner spawner;
    spawn_doors(spawner);
    if (snapshot.starts_with("TZWD")) {
        StreamedWorld world = seed_world();
        world.spawn(spawner);
        if (!check_result(world.restore(snapshot)))
            return false;
        world.finish_loading();
        world.update(10ms);
        world.frame({{0, 0, screen.width, screen.height}});
        require(check_result(seed_world().restore(world.snapshot())), "a restored world can be saved again");
        return true;
    }
    const Loader loader({.files = fixture_loader().options().files, .limits = small_limits});
    Level level(seed_map(), level_options(loader));
    level.spawn(spawner);
    const std::string before = level.snapshot();
    if (!check_result(
            level.restore(snapshot, snapshot.size() % 2 == 0 ? Entities::Keep : Entities::Respawn))) {
        require(level.snapshot() == before, "a snapshot that is rejected changes nothing");
        return false;
    }
    play(level, loader);
    check_result(map_text(level.map(), seed_path("input"), {.limits = small_limits}));
    const Result<std::string> reloaded = Level(seed_map()).restore(level.snapshot());
    require(check_result(reloaded), "a restored level can be saved again",
            reloaded ? "" : reloaded.error().text());
    return true;
}

std::vector<std::string> snapshot_seeds() {
    Spawner spawner;
    spawn_doors(spawner);
    Level level(seed_map());
    level.spawn(spawner);
    StreamedWorld world = seed_world();
    world.spawn(spawner);
    world.finish_loading();
    std::vector<std::string> seeds{level.snapshot(), world.snapshot()};
    level.map().edit_object(ObjectId{1}, [](Object& door) { door.name = "back"; });
    seeds.push_back(level.snapshot());
    edit_everything(level);
    edit_everything(*world.levels().back().level);
    level.map().remove_object(ObjectId{1});
    seeds.insert(seeds.end(), {level.snapshot("hp=3"), world.snapshot("hp=3")});
    return seeds;
}

} // namespace tz::fuzz
