#include <terrazzo/terrazzo.hpp>

#include <iostream>

tz::Result<tz::Level> open_dungeon() {
    return tz::load_level("dungeon.tmx", {.collision = {.rules = {{{.name = "Walls"}, tz::Solids::EveryCell}}},
                                          .paths = {.walls = tz::LayerChoice{.name = "Walls"}}});
}

const tz::DrawList& play_frame(tz::Level& level, const tz::Camera& camera, tz::Rect& hero, tz::Vec2 step) {
    for (const tz::LevelEvent& event : level.update(std::chrono::milliseconds(16)))
        if (event.problem)
            std::cerr << event.problem->text() << '\n';
    const tz::MoveResult moved = tz::move_box(level.colliders(), hero, step, {tz::Perspective::TopDown});
    hero = hero.moved(moved.position - hero.position());
    return level.frame(camera);
}

struct Switch {
    tz::Entity door = tz::Entity::None;
    double delay = 0;
};

constexpr auto describe(tz::Tag<Switch>) {
    return tz::describe_class("Switch", tz::member("door", &Switch::door), tz::member("delay", &Switch::delay));
}

struct Game {
    std::map<tz::Entity, tz::Rect> coins;
    std::map<tz::Entity, Switch> switches;
    tz::Spawner spawner;

    void start(tz::Level& level) {
        spawner.on("Coin", [this](const tz::Spawn& spawn) { coins[spawn.entity] = spawn.pose.box(); });
        spawner.on("Switch", [this](const tz::Spawn& spawn) {
            switches[spawn.entity] = spawn.read<Switch>().value_or(Switch{});
        });
        spawner.destroy = [this](tz::Entity entity) {
            coins.erase(entity);
            switches.erase(entity);
        };
        level.spawn(spawner);
    }
};

#include <terrazzo/adapters/entt.hpp>

struct Lever {
    entt::entity door = entt::null;
};
struct Health {
    int hp = 3;
};
struct Pickup {};

constexpr auto describe(tz::Tag<Lever>) {
    return tz::describe_class("Lever", tz::member("door", &Lever::door));
}
constexpr auto describe(tz::Tag<Health>) {
    return tz::describe_class("Health", tz::member("hp", &Health::hp));
}

void add_blueprints(tz::EnttSpawner& spawner, entt::entity slime) {
    spawner.blueprint<Lever, Health>("Lever"); // read from the object's properties
    spawner.blueprint("Heart", std::tuple{Pickup{}, Health{1}});
    spawner.blueprint("Slime", slime);
    spawner.blueprint("Boss", [](entt::registry& registry, entt::entity entity, const tz::Spawn& spawn) {
        registry.emplace_or_replace<Health>(entity, 10 * spawn.properties().get_or("level", 1));
    });
    spawner.components<Health>(); // any property of class Health becomes a component
}
