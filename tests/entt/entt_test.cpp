#include "support/level_maps.hpp"

#include <terrazzo/adapters/entt.hpp>

#include <entt/entity/snapshot.hpp>

#include <cstring>

namespace tz::test {
namespace {

struct Wired {
    entt::entity target = entt::null;
};
struct Health {
    int hp = 1;
};
struct Shiny {};

constexpr auto describe(Tag<Wired>) {
    return describe_class("Wired", member("target", &Wired::target));
}
constexpr auto describe(Tag<Health>) {
    return describe_class("Health", member("hp", &Health::hp));
}

struct Game {
    entt::registry registry;
    EnttSpawner spawner{registry};
    Level level = LevelFixture().level();

    Game() {
        spawner.blueprint<Wired>("Switch");
        spawner.blueprint<Wired, Shiny>("Door");
        spawner.blueprint("Coin", std::tuple{Health{7}, Shiny{}});
    }
    entt::entity entity(int id) const { return to_entt(level.entity_of(ObjectId{id})); }
    std::size_t children() { return registry.storage<MapChild>().size(); }
};

TEST(Entt, BlueprintsGiveComponentsAPoseAndAParent) {
    Game game;
    game.level.spawn(game.spawner);
    EXPECT_TRUE(game.registry.get<Wired>(game.entity(1)).target == game.entity(2));
    EXPECT_TRUE(game.registry.get<Wired>(game.entity(2)).target == game.entity(1));
    EXPECT_EQ(game.registry.get<Health>(game.entity(3)).hp, 7);
    EXPECT_EQ(game.registry.get<Pose>(game.entity(2)).box(), (Rect{16, 16, 16, 32}));
    EXPECT_TRUE(game.registry.get<MapChild>(game.entity(2)).parent == to_entt(game.level.map_entity()));

    game.spawner.place(game.level, {{100, 0}, 90, {2, 2}});
    EXPECT_EQ(game.registry.get<Pose>(game.entity(2)), (Pose{{68, 32}, {36, 48}, {32, 64}, 90}));
}

TEST(Entt, PrototypesFunctionsAndClassProperties) {
    Game game;
    const entt::entity prototype = game.registry.create();
    game.registry.emplace<Health>(prototype, 3);
    game.registry.emplace<Shiny>(prototype);
    game.spawner.blueprint("Switch", prototype);
    game.spawner.blueprint("Coin", [](entt::registry& registry, entt::entity entity, const Spawn& spawn) {
        registry.emplace<Health>(entity, spawn.properties().get_or("value", 0));
    });
    game.spawner.components<Health>();
    game.level.map().edit_object(
        ObjectId{2}, [](Object& door) { door.properties.set("life", {Properties{{"hp", {40}}}, "Health"}); });
    game.level.spawn(game.spawner);
    EXPECT_TRUE(game.registry.all_of<Shiny>(game.entity(1)));
    EXPECT_EQ(game.registry.get<Health>(game.entity(1)).hp, 3);
    EXPECT_EQ(game.registry.get<Health>(game.entity(2)).hp, 40);
    EXPECT_EQ(game.registry.get<Health>(game.entity(3)).hp, 5);
}

TEST(Entt, RemovingVisualsKeepsEntitiesAndDestroyingTheMapDoesNot) {
    Game game;
    game.level.spawn(game.spawner);
    const auto count_commands = [&] {
        DrawList list;
        draw_maps(game.registry, list, full_map_camera.view());
        return list.size();
    };
    EXPECT_EQ(count_commands(), 1U);
    const entt::entity map = to_entt(game.level.map_entity());
    game.registry.remove<MapVisuals>(map);
    game.level.update({});
    EXPECT_EQ(count_commands(), 0U);
    EXPECT_EQ(game.children(), 3U);
    game.registry.destroy(map);
    EXPECT_THAT(list_object_ids(game.level.update({}), Kind::Despawned), ElementsAre(1, 2, 3));
    EXPECT_EQ(game.children(), 0U);
}

template <class Snapshot, class Archive>
void transfer(Snapshot&& snapshot, Archive archive) {
    snapshot.template get<entt::entity>(archive).template get<MapChild>(archive).template get<Wired>(archive);
}

TEST(Entt, RestoresBesideItsOwnSnapshot) {
    Game played;
    played.level.spawn(played.spawner);
    played.registry.destroy(played.entity(3));
    std::string bytes;
    transfer(entt::snapshot{played.registry},
             [&](const auto& value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof value); });

    Game game;
    const std::string data = *game.level.restore(played.level.snapshot(bytes), Entities::Keep);
    std::size_t offset = 0;
    transfer(entt::snapshot_loader{game.registry}, [&](auto& value) {
        std::memcpy(&value, data.data() + std::exchange(offset, offset + sizeof value), sizeof value);
    });
    game.level.spawn(game.spawner);
    EXPECT_TRUE(game.level.update({}).empty());
    EXPECT_EQ(game.children(), 2U);
    EXPECT_TRUE(game.entity(3) == entt::null);
    EXPECT_TRUE(game.registry.get<Wired>(game.entity(1)).target == game.entity(2));
    EXPECT_TRUE(game.registry.all_of<MapVisuals>(to_entt(game.level.map_entity())));
}

TEST(Entt, AnEntityThatTheGameDestroysStopsColliding) {
    Game game;
    LevelOptions options = LevelFixture().options();
    options.collision.rules = {{{"Things"}, Solids::Objects}};
    game.level = *load_level("game/map.tmx", options);
    game.level.spawn(game.spawner);
    EXPECT_EQ(overlaps(game.level.colliders(), Vec2{20, 40}).size(), 1U);
    game.registry.destroy(game.entity(2));
    game.level.update({});
    EXPECT_TRUE(overlaps(game.level.colliders(), Vec2{20, 40}).empty());
}

TEST(Entt, ReportsRunningOutOfEntities) {
    Game game;
    constexpr std::size_t max_entity_count = (1 << 20) - 1;
    // That leaves one for the map and two for its three objects.
    for (std::size_t i = 0; i < max_entity_count - 3; ++i)
        static_cast<void>(game.registry.create());
    game.level.spawn(game.spawner);
    EXPECT_EQ(game.children(), 2U);
    EXPECT_THAT(list_problems(game.level.update({})), ElementsAre(HasSubstr("1 of 3 could not be created")));
}

TEST(Entt, ReportsAPrototypeThatCannotBeCopied) {
    Game game;
    const entt::entity prototype = game.registry.create();
    game.registry.emplace<std::unique_ptr<int>>(prototype);
    game.registry.emplace<Health>(prototype, 3);
    const entt::entity destroyed = game.registry.create();
    game.registry.destroy(destroyed);
    game.spawner.blueprint("Switch", prototype);
    game.spawner.blueprint("Door", destroyed);
    game.level.spawn(game.spawner);
    EXPECT_EQ(game.registry.get<Health>(game.entity(1)).hp, 3);
    EXPECT_THAT(
        list_problems(game.level.update({})),
        ElementsAre(AllOf(HasSubstr("object 1"), HasSubstr("unique_ptr")), HasSubstr("does not exist")));
}

TEST(Entt, DrawsNothingForALevelThatOutlivedItsSpawnerAndWasThenDestroyed) {
    entt::registry registry;
    std::optional<Level> level = LevelFixture().level();
    {
        EnttSpawner spawner(registry);
        level->spawn(spawner);
    }
    DrawList list;
    draw_maps(registry, list, full_map_camera.view());
    EXPECT_GT(list.size(), 0U);
    list.clear();
    level.reset();
    draw_maps(registry, list, full_map_camera.view());
    EXPECT_EQ(list.size(), 0U);
}

TEST(Entt, ATileBlueprintServesEachCellOfItsClass) {
    Game game;
    game.spawner.tile_blueprint("Spike",
                                [](entt::registry& registry, entt::entity entity, const Spawn& spawn) {
                                    registry.emplace<Health>(entity, spawn.cell.x);
                                });
    ASSERT_TRUE(set_tile(game.level.map(), "Ground", {3, 1}, terrain(game.level, 2)));
    game.level.spawn(game.spawner);
    const entt::entity spike = to_entt(game.level.entity_of(LayerId{1}, {3, 1}));
    EXPECT_EQ(game.registry.get<Health>(spike).hp, 3);
    EXPECT_EQ(game.registry.get<Pose>(spike).box(), (Rect{48, 16, 16, 16}));
}

} // namespace
} // namespace tz::test
