#include "collide.hpp"

namespace tz::bench {
namespace {

constexpr double frame_time = 1.0 / 60;
constexpr int frame_count = 120;
constexpr double gravity = 600;
constexpr double walk_speed = 80;
constexpr Vec2 walker_size{10, 14};

struct Walker {
    Rect box;
    Vec2 velocity;
    bool is_on_floor = false;
    BodyId body = BodyId::None;

    Vec2 compute_displacement() {
        velocity.y += gravity * frame_time;
        return velocity * frame_time;
    }
    void apply_contacts(bool floor, bool left_wall, bool right_wall) {
        is_on_floor = floor;
        velocity.y = floor ? 0 : velocity.y;
        if (velocity.x < 0 ? left_wall : right_wall)
            velocity.x = -velocity.x;
    }
    void apply_result(const MoveResult& moved) {
        box = moved.box;
        apply_contacts(moved.floor.has_value(), moved.left_wall.has_value(), moved.right_wall.has_value());
    }
};

/// Returns a walker at a random position that is clear of everything in `space`.
Walker make_walker(const CollisionSpace& space, const Map& map, std::mt19937& random) {
    const Rect area = to_rect(Grid(map.layout).bounds(map.layout.valid_cells())).grown(-32);
    for (;;) {
        const Rect box = Rect{0, 0, walker_size.x, walker_size.y}.moved(make_random_point(area, random));
        if (overlaps(space, box.grown(1)).empty())
            return {box, {random() % 2 == 0 ? walk_speed : -walk_speed, 0}};
    }
}

b2Body* create_box_body(b2World& world, b2BodyType type, const Rect& box) {
    b2BodyDef definition;
    definition.type = type;
    definition.fixedRotation = true;
    definition.position = to_meters(box.center());
    const b2Vec2 half_size = to_meters(box.size() / 2);
    b2PolygonShape shape;
    shape.SetAsBox(half_size.x, half_size.y);
    b2Body* body = world.CreateBody(&definition);
    body->CreateFixture(&shape, 1)->SetFriction(0);
    return body;
}

/// Each platform moves diagonally back and forth, once a second.
Vec2 get_platform_velocity(int frame) {
    return Vec2{60, 20} * (frame / 30 % 2 == 0 ? 1 : -1);
}

double compute_mean_y(const auto& items, auto get_y) {
    double sum = 0;
    for (const auto& item : items)
        sum += get_y(item);
    return sum / static_cast<double>(items.size());
}

} // namespace

Map make_platform_level(Size size) {
    auto tiles = std::make_shared<Tileset>(
        Tileset{.tile_size = {16, 16}, .image = {.path = "tiles", .size = {48, 16}}});
    tiles->tiles.declare(0).properties.set("collision", {std::string("solid")});
    tiles->tiles.declare(1).properties.set("collision", {std::string("platform")});
    const Object ramp{.shape = Shape::Polygon, .points = {{0, 16}, {16, 0}, {16, 16}}};
    tiles->tiles.declare(2).collision = std::make_shared<Layer>(Layer{.content = ObjectLayer({ramp})});
    Map map({size, {16, 16}});
    TileLayer& layer = *map.add_layer({}).tiles();
    const Cell block = map.cell({tiles, 0});
    for (int bottom = 16; bottom <= size.height; bottom += 16) {
        std::mt19937 random(bottom);
        for (int x = 0, height = 3; x < size.width; ++x) {
            const unsigned choice = random() % 20;
            const int next_height = std::clamp(height + (choice < 3 ? 1 : (choice < 6 ? -1 : 0)), 1, 7);
            layer.fill({x, bottom - next_height, 1, next_height}, block);
            if (next_height != height && choice % 3 != 0)
                layer.set({x, bottom - std::max(height, next_height)},
                          map.cell({tiles, 2}, next_height > height ? Flips::None : Flips::Horizontal));
            if (choice == 19)
                layer.fill({x, bottom - 10, 4, 1}, map.cell({tiles, 1}));
            height = next_height;
        }
    }
    for (const int x : {0, size.width - 1})
        layer.fill({x, 0, 1, size.height}, block);
    return map;
}

double compare_moves(const Arguments& arguments) {
    const Map map = make_platform_level({1024, 256});
    Colliders colliders(map);
    TreeMover tree_mover(outlines_in(colliders, Rect{}.grown(1e6)), to_meters(walker_size / 2));
    std::mt19937 random(1);
    std::vector<Walker> walkers;
    std::vector<std::pair<Walker, b2Vec2>> baseline_walkers;
    while (walkers.size() < 10'000) {
        const Walker& walker = walkers.emplace_back(make_walker(colliders, map, random));
        baseline_walkers.emplace_back(walker, to_meters(walker.box.center()));
    }
    double our_seconds = 0;
    double baseline_seconds = 0;
    for (int frame = 0; frame < frame_count; ++frame) {
        our_seconds += measure_cpu_seconds([&] {
            for (Walker& walker : walkers)
                walker.apply_result(move_box(colliders, walker.box, walker.compute_displacement()));
        });
        baseline_seconds += measure_cpu_seconds([&] {
            for (auto& [walker, center] : baseline_walkers) {
                const auto contacts =
                    tree_mover.move(center, to_meters(walker.compute_displacement()), walker.is_on_floor);
                walker.apply_contacts(contacts.floor, contacts.left_wall, contacts.right_wall);
            }
        });
    }
    // The baseline keeps a skin and uses floats, so positions agree only approximately.
    double agreeing_count = 0;
    for (std::size_t i = 0; i < walkers.size(); ++i)
        agreeing_count +=
            (to_meters(walkers[i].box.center()) - baseline_walkers[i].second).Length() < 0.5F ? 1 : 0;
    if (arguments.verbose)
        std::fprintf(stderr, "move: %.0f ns against %.0f, %.0f agree\n", our_seconds / frame_count * 1e5,
                     baseline_seconds / frame_count * 1e5, agreeing_count);
    require_agreement("walkers that end within half a tile of the baseline's", agreeing_count, 10'000, 0.05);
    return baseline_seconds / our_seconds;
}

double compare_bodies(const Arguments& arguments) {
    struct Listener : b2ContactListener {
        const Box2dMap* ground = nullptr;
        void PreSolve(b2Contact* contact, const b2Manifold*) override {
            ground->pre_solve(*contact);
        } // NOLINT: Box2D's name
    } listener;
    const Map map = make_platform_level({1024, 256});
    Colliders colliders(map);
    Bodies bodies(colliders);
    b2World world(to_meters({0, gravity}));
    Box2dMap ground(world, {16});
    ground.sync(colliders);
    listener.ground = &ground;
    world.SetContactListener(&listener);

    std::vector<std::pair<BodyId, b2Body*>> platforms;
    for (int i = 0; i < 200; ++i) {
        const int row = i % 16;
        const Rect box{100.0 + 80 * i, 256.0 * row + 56, 48, 8};
        platforms.emplace_back(bodies.add_kinematic(box), create_box_body(world, b2_kinematicBody, box));
    }
    std::mt19937 random(1);
    std::vector<Walker> walkers;
    std::vector<std::pair<b2Body*, float>> baseline_walkers;
    while (walkers.size() < 5000) {
        Walker& walker = walkers.emplace_back(make_walker(bodies.space(), map, random));
        walker.body = bodies.add_actor(walker.box);
        baseline_walkers.emplace_back(create_box_body(world, b2_dynamicBody, walker.box),
                                      to_meters(walker.velocity).x);
        baseline_walkers.back().first->SetLinearVelocity(to_meters(walker.velocity));
    }
    const auto get_our_y = [](const Walker& walker) { return walker.box.center().y; };
    const double start_y = compute_mean_y(walkers, get_our_y);
    double our_seconds = 0;
    double baseline_seconds = 0;
    for (int frame = 0; frame < frame_count; ++frame) {
        our_seconds += measure_cpu_seconds([&] {
            for (const auto& [id, body] : platforms)
                bodies.set_velocity(id, get_platform_velocity(frame));
            bodies.update(std::chrono::duration<double>(frame_time));
            for (Walker& walker : walkers)
                if (const std::optional<MoveResult> moved =
                        bodies.move(walker.body, walker.compute_displacement()))
                    walker.apply_result(*moved);
        });
        baseline_seconds += measure_cpu_seconds([&] {
            for (const auto& [id, body] : platforms)
                body->SetLinearVelocity(to_meters(get_platform_velocity(frame)));
            for (auto& [body, speed] : baseline_walkers) {
                speed = std::abs(body->GetLinearVelocity().x) < 0.1F ? -speed : speed;
                body->SetLinearVelocity({speed, body->GetLinearVelocity().y});
            }
            world.Step(frame_time, 8, 3);
        });
    }
    const double our_fall = compute_mean_y(walkers, get_our_y) - start_y;
    const double baseline_fall =
        compute_mean_y(baseline_walkers,
                       [](const auto& walker) { return 16.0 * walker.first->GetPosition().y; }) -
        start_y;
    if (arguments.verbose)
        std::fprintf(stderr, "bodies: %.2f ms a frame against %.2f, mean fall %.1f against %.1f\n",
                     our_seconds / frame_count * 1e3, baseline_seconds / frame_count * 1e3, our_fall,
                     baseline_fall);
    require_agreement("mean distance fallen", our_fall, baseline_fall, 0.1);
    return baseline_seconds / our_seconds;
}

} // namespace tz::bench
