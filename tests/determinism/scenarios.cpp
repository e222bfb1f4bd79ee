#include "determinism/scenarios.hpp"

#include "rules/text_maps.hpp"

#include <terrazzo/image.hpp>
#include <terrazzo/terrazzo.hpp>

namespace tz::test {
namespace {

constexpr std::chrono::duration<double> frame_duration(1.0 / 60);

Map load_sample(const std::string& name) {
    return require_value(load_map(native_path("examples/assets/" + name)));
}

/// Adds solid objects of every shape, at angles whose sines are inexact.
void add_rotated_obstacles(Map& map, const Rect& area, int count) {
    Random random;
    map.add_layer({.name = "Obstacles", .content = ObjectLayer(), .properties = {{"collision", {true}}}});
    for (int i = 0; i < count; ++i) {
        Object object;
        object.shape = std::array{Shape::Rectangle, Shape::Ellipse, Shape::Capsule, Shape::Polygon}[i % 4];
        object.position = random.generate_position(area);
        object.size = random.generate_position({8, 8, 40, 24});
        object.rotation = random.generate_double(-360, 360);
        if (object.shape == Shape::Polygon)
            object.points = {{0, 0}, {40, 4}, {18, 12}, {36, 30}, {-4, 22}};
        require_value(add_object(map, "Obstacles", std::move(object)));
    }
}

void hash_contact(Hasher& hasher, const Contact& contact) {
    hasher.add(contact.point, contact.normal, contact.velocity, contact.collider.cell,
               contact.collider.object_id, contact.collider.body);
}

/// Returns the number of contacts.
std::size_t hash_bodies(Hasher& hasher, Level& level) {
    Random random;
    Bodies& bodies = level.bodies();
    const Rect area = level.bounds().grown(-48);
    std::vector<std::pair<BodyId, Vec2>> actors(24);
    for (std::size_t i = 0; i < actors.size(); ++i) {
        const Vec2 position = random.generate_position(area);
        const Rect box{position.x, position.y, 10, 15};
        const ActorOptions options{
            .movement = {.perspective = i % 4 == 0 ? Perspective::TopDown : Perspective::Side,
                         .max_slope = 47}};
        actors[i].first = bodies.add_actor(
            std::array<ActorShape, 3>{box, Circle{position, 6}, Capsule{box}}[i % 3], options);
    }
    std::vector<BodyId> platforms(8);
    for (BodyId& platform : platforms) {
        const Vec2 position = random.generate_position(area);
        platform = bodies.add_kinematic(Rect{position.x, position.y, 48, 8});
    }

    std::size_t contact_count = 0;
    for (int frame = 0; frame < 3000; ++frame) {
        if (frame % 90 == 0)
            for (const BodyId platform : platforms)
                bodies.set_velocity(platform, random.generate_position({-40, -40, 80, 80}));
        for (auto& [actor, velocity] : actors) {
            velocity = random.generate_index(40) == 0 ? random.generate_position({-3, -6, 6, 6})
                                                      : Vec2{velocity.x, std::min(velocity.y + 0.3, 7.0)};
            const MoveResult moved = *bodies.move(actor, velocity);
            hasher.add(moved.position, moved.buried, moved.inherited_velocity);
            for (const Contact& contact : moved.get_contacts()) {
                hash_contact(hasher, contact);
                ++contact_count;
            }
            if (!level.bounds().contains(moved.position))
                bodies.set_position(actor, random.generate_position(area));
        }
        level.update(frame_duration);
        for (const BodyEvent& event : bodies.events())
            hasher.add(event.kind, event.actor, event.other.body, event.other.object_id, event.other.cell);
    }
    return contact_count;
}

void hash_queries(Hasher& hasher, Level& level) {
    Random random;
    const CollisionSpace space = level.bodies().space();
    for (int i = 0; i < 2000; ++i) {
        const Vec2 from = random.generate_position(level.bounds());
        const Vec2 displacement = random.generate_position({-200, -200, 400, 400});
        for (const auto& hit :
             {cast_ray(space, from, displacement), cast_shape(space, Circle{from, 5}, displacement)})
            if (hit)
                hash_contact(hasher, *hit);
        for (const Collider& collider : overlaps(space, Circle{from, 20}))
            hasher.add(collider.cell, collider.object_id, collider.body);
        if (i % 100 == 0)
            hasher.add(compute_visibility_polygon(space, from, 120));
    }
    for (const GeometryForm form : {GeometryForm::Outlines, GeometryForm::Convex}) {
        CollisionGeometry geometry({form});
        for (const ChunkGeometry* chunk : geometry.update(level.colliders()).added) {
            for (const Outline& outline : chunk->outlines)
                hasher.add(outline.points, outline.closed);
            for (const ConvexPiece& piece : chunk->pieces)
                hasher.add(piece.points);
        }
    }
}

/// Returns the number of paths found.
int hash_searches(Hasher& hasher, Pathfinder& pathfinder, Size size) {
    Random random;
    int found_count = 0;
    std::vector<Vec2> waypoints;
    FlowField field;
    FieldOfView view;
    for (int i = 0; i < 120; ++i) {
        const Point start = random.generate_cell(size);
        const Point goal = random.generate_cell(size);
        // The first searches have uniform costs, which is a separate algorithm.
        if (i >= 60)
            pathfinder.set_extra_cost(random.generate_cell(size), i % 2 == 0 ? 2.5 : 900);
        const Path path = pathfinder.find_path(start, goal);
        hasher.add(path.status, path.cost, path.cells);
        found_count += path ? 1 : 0;
        if (i % 10 != 0)
            continue;
        const Vec2 start_position = pathfinder.get_position(start);
        hasher.add(pathfinder.find_waypoints(start_position, pathfinder.get_position(goal), waypoints),
                   waypoints);
        for (const ReachedCell& reached : pathfinder.reachable(start, 7))
            hasher.add(reached.cell, reached.cost);
        pathfinder.compute_flow_field({&goal, 1}, field);
        hasher.add(field.get_cost(start), field.get_next_cell(start).value_or(Point{}));
        pathfinder.compute_field_of_view(start, 9, view);
        hasher.add(view.cells());
    }
    return found_count;
}

} // namespace

std::string format_map(const Map& map) {
    return require_value(map_text(map, native_path(map.path), {.encoding = Encoding::Csv}));
}

Level load_platformer() {
    return Level(load_sample("platformer/level.tmx"));
}

void hash_loading(Hasher& hasher) {
    for (const char* name : {"platformer/machines.tmx", "overworld/island_1_1.tmx", "physics/arena.tmx",
                             "tactics/hexagonal.tmx", "tactics/isometric.tmx"}) {
        Map map = load_sample(name);
        add_rotated_obstacles(map, {0, 0, 300, 300}, 8);
        const std::string expected = format_map(map);
        hasher.add(expected);
        for (const Syntax syntax : {Syntax::Xml, Syntax::Json})
            for (const Encoding encoding :
                 {Encoding::Csv, Encoding::Base64, Encoding::Gzip, Encoding::Zstd}) {
                const auto files = std::make_shared<MemoryFileSystem>();
                const std::string path = map.path + (syntax == Syntax::Xml ? ".tmx" : ".tmj");
                const SaveOptions options{.encoding = encoding, .embed_tilesets = true};
                files->add(path, require_value(map_text(map, native_path(path), options)));
                hasher.add(format_map(require_value(load_map(native_path(path), {.files = files}))));
            }
    }
}

void hash_collision(Hasher& hasher) {
    Map map = load_sample("platformer/machines.tmx");
    add_rotated_obstacles(map, {0, 0, 1200, 300}, 60);
    Level level(std::move(map), {.placement = {.position = {3, 4}, .rotation = 17}});
    for (const Object& object : *level.map().find_layer("Obstacles")->objects()) {
        const Pose pose = level.pose_of(level.map().find_object(object.id));
        hasher.add(pose.center, pose.angle);
    }
    level.place({});
    require(hash_bodies(hasher, level) > 20'000, "the actors must touch solids");
    hash_queries(hasher, level);
}

void hash_paths(Hasher& hasher) {
    for (const char* name : {"platformer/level.tmx", "tactics/hexagonal.tmx", "tactics/isometric.tmx"}) {
        Map map = load_sample(name);
        add_rotated_obstacles(map, {0, 0, 1200, 300}, 16);
        Pathfinder pathfinder(map);
        require(hash_searches(hasher, pathfinder, map.layout.size) > 20,
                std::string(name) + " must have paths");
    }
}

void hash_automapping(Hasher& hasher) {
    Random random;
    std::string rows;
    for (int i = 0; i < 70 * 71 - 1; ++i)
        rows += i % 71 == 70 ? '/' : "aab."[random.generate_index(4)];
    Map map = make_text_map({{"g", rows}});
    RuleSet rules;
    const Map random_outputs = make_text_map(
        {{"input_g", "ab.aa/a_..b"}, {"output1_o", "cd.ee/...f."}, {"output2_o", "g...h/i...."}});
    const Map spreading = make_text_map({{"input_g", "ab"}, {"output_g", ".a"}},
                                        {{"MatchInOrder", {true}}, {"Probability", {0.4}}});
    for (const Map* rule_map : {&random_outputs, &spreading})
        require(static_cast<bool>(rules.add(*rule_map)), "the rules must compile");
    require(!require_value(rules.apply(map, {.seed = 7})).empty(), "the rules must match");
    hasher.add(format_rows(map, "g"), format_rows(map, "o"));
}

void hash_terrain(Hasher& hasher) {
    Random random;
    Map map = load_sample("overworld/island_1_1.tmx");
    TileLayer& ground = *map.find_layer("Ground")->tiles();
    TerrainBrush brush(*TerrainSet::find(map, "Terrain"), map.layout);
    for (std::uint64_t stroke = 0; stroke < 100; ++stroke) {
        const Point cell = random.generate_cell(map.layout.size);
        brush.paint_cell(cell, static_cast<Terrain>(1 + random.generate_index(3)));
        if (stroke % 25 == 0)
            brush.scatter({cell.x / 2, cell.y / 2, 9, 7});
        hasher.add(brush.apply(map, ground, {.seed = stroke}).unfit);
    }
    hasher.add(format_map(map));
}

void hash_frames(Hasher& hasher) {
    Random random;
    Level level = load_platformer();
    level.map().find_layer("Water")->style = {.opacity = 0.7, .tint = {250, 200, 90, 230}};
    // Text depends on the installed fonts.
    std::vector<ObjectId> text_ids;
    for_each_layer(level.map().layers, [&](const Layer& layer, const LayerStyle&) {
        if (const ObjectLayer* objects = layer.objects())
            for (const Object& object : *objects)
                if (object.shape == Shape::Text)
                    text_ids.push_back(object.id);
    });
    for (const ObjectId id : text_ids)
        level.map().remove_object(id);
    CpuRenderer renderer;
    CameraFollower follower({.look_ahead = {0.2, 0.2}});
    Camera camera{.viewport = {0, 0, 243, 135}};
    for (int frame = 0; frame <= static_cast<int>(BlendMode::Exclusion); ++frame) {
        level.map().find_layer("Ground")->style.blend = static_cast<BlendMode>(frame);
        level.update(10 * frame_duration);
        follower.update(camera, random.generate_position({100, 220, 1000, 80}), 10 * frame_duration);
        camera.zoom = frame % 3 == 0 ? 1 : random.generate_double(0.2, 2.5);
        camera.rotation = frame % 3 == 2 ? random.generate_double(0, 360) : 0;
        renderer.sampling = frame % 2 == 0 ? Sampling::Nearest : Sampling::Smooth;
        renderer.edges = frame % 4 == 0 ? Edges::Antialiased : Edges::Hard;
        Canvas canvas(camera.viewport.size());
        renderer.draw(level.frame(camera, {.objects = ObjectKinds::All}), canvas);
        hasher.add(camera.center);
        for (const Premultiplied pixel : canvas.pixels())
            hasher.add(pixel.r, pixel.g, pixel.b, pixel.a);
    }
    require(renderer.images().get(level.map().tilesets()[0]->image)->size() ==
                level.map().tilesets()[0]->image.size,
            "the tileset's image must decode");
}

} // namespace tz::test
