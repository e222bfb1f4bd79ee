/// level.spawn: 100,000 objects of two classes, each with an int property, spawned through blueprints into a
/// new registry, over a loop that creates entities with the same four components from a prepared array. The
/// least processor time of nine each.

#include "level_bench.hpp"

#include <terrazzo/adapters/entt.hpp>

#include <random>

namespace tz::bench {
namespace {

using namespace std::chrono_literals;

struct Coin {
    int value = 0;
};
struct Enemy {
    int hp = 0;
};
struct Velocity {
    Vec2 value;
};

constexpr auto describe(Tag<Coin>) {
    return describe_class("Coin", member("value", &Coin::value));
}
constexpr auto describe(Tag<Enemy>) {
    return describe_class("Enemy", member("hp", &Enemy::hp));
}

struct EntityData {
    ObjectId id;
    Pose pose;
    bool is_coin;
    int number;
};

void create_directly(entt::registry& registry, const std::vector<EntityData>& entity_data) {
    const entt::entity parent = registry.create();
    for (const EntityData& data : entity_data) {
        const entt::entity entity = registry.create();
        registry.emplace<Pose>(entity, data.pose);
        registry.emplace<MapChild>(entity, parent, data.id);
        if (data.is_coin)
            registry.emplace<Coin>(entity, data.number);
        else
            registry.emplace<Enemy>(entity, data.number);
        registry.emplace<Velocity>(entity);
    }
}

} // namespace

void measure_spawning(const Arguments& arguments) {
    Map map({{1000, 1000}, {16, 16}});
    ObjectLayer& objects = *map.add_layer({"Things", ObjectLayer()}).objects();
    std::vector<EntityData> entity_data;
    std::mt19937 random(1);
    for (int i = 0; i < 100'000; ++i) {
        const bool is_coin = random() % 2 == 0;
        const Object& object = map.add_object(objects, {.class_name = is_coin ? "Coin" : "Enemy",
                                                        .position = to_vec2(Point{i % 1000, i / 1000}) * 16,
                                                        .size = {16, 16},
                                                        .properties = {{is_coin ? "value" : "hp", {i}}}});
        entity_data.push_back({object.id, GameSpace().pose(Grid(map.layout), object), is_coin, i});
    }
    const Level loaded(std::move(map));
    double level_seconds = 1;
    double direct_seconds = 1;
    for (int round = 0; round < 9; ++round) {
        {
            entt::registry registry;
            direct_seconds = std::min(direct_seconds,
                                      measure_cpu_seconds([&] { create_directly(registry, entity_data); }));
        }
        entt::registry registry;
        EnttSpawner spawner(registry);
        spawner.blueprint<Coin, Velocity>("Coin");
        spawner.blueprint<Enemy, Velocity>("Enemy");
        Level level = loaded.instance();
        level_seconds = std::min(level_seconds, measure_cpu_seconds([&] { level.spawn(spawner); }));
        if (registry.storage<Velocity>().size() != entity_data.size())
            std::abort();
    }
    report_ratio(arguments, "level.spawn", level_seconds, direct_seconds);
}

} // namespace tz::bench
