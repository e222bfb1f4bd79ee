#include "support/layouts.hpp"
#include "support/level_maps.hpp"

#include <terrazzo/collide/queries.hpp>
#include <terrazzo/grid/outline.hpp>

namespace tz::test {
namespace {

struct Wiring {
    Entity target = Entity::None;
    std::vector<Entity> others;
    int value = 0;
};

constexpr auto describe(Tag<Wiring>) {
    return describe_class("Wiring", member("target", &Wiring::target), member("others", &Wiring::others),
                          member("value", &Wiring::value));
}

TEST(Spawning, ReferencesArriveAsEntitiesEvenInACycle) {
    Level level = LevelFixture().level();
    std::map<Entity, Entity> targets;
    Spawner spawner;
    spawner.on("Switch", [&](const Spawn& spawn) { targets[spawn.entity] = spawn.entity_of("target"); });
    spawner.on("Door", [&](const Spawn& spawn) { targets[spawn.entity] = spawn.read<Wiring>()->target; });
    level.spawn(spawner);
    const Entity lever = level.entity_of(ObjectId{1});
    const Entity door = level.entity_of(ObjectId{2});
    EXPECT_EQ(targets, (std::map<Entity, Entity>{{lever, door}, {door, lever}}));
    EXPECT_EQ(level.source_of(door)->object, ObjectId{2});
    EXPECT_THAT(list_object_ids(level.update({}), Kind::Spawned), ElementsAre(1, 2));
    EXPECT_TRUE(level.update({}).empty());
}

TEST(Spawning, AReferenceToWhatIsNotSpawnedIsEmpty) {
    Level level = LevelFixture().level();
    level.map().edit_object(ObjectId{1}, [](Object& object) {
        object.properties.set("others", {ValueList{{ObjectId{1}}, {ObjectId{99}}}});
    });
    Wiring wiring;
    Spawner spawner;
    spawner.on("Switch", [&](const Spawn& spawn) { wiring = *spawn.read<Wiring>(); });
    level.spawn(spawner);
    EXPECT_EQ(wiring.target, Entity::None);
    EXPECT_THAT(wiring.others, ElementsAre(level.entity_of(ObjectId{1}), Entity::None));
}

TEST(Spawning, APropertyThatDoesNotFitIsAProblem) {
    Level level = LevelFixture().level();
    level.map().edit_object(ObjectId{2}, [](Object& object) { object.properties.set("value", {true}); });
    Spawner spawner;
    spawner.on("Door", [&](const Spawn& spawn) { EXPECT_FALSE(spawn.read<Wiring>()); });
    level.spawn(spawner);
    EXPECT_THAT(level.update({}).back().problem->text(), AllOf(HasSubstr("object 2"), HasSubstr("value")));
}

TEST(Spawning, GivesInheritedPropertiesAndThePoseInGameSpace) {
    Level level =
        LevelFixture(MapText{.more_layers = R"(<group id="3" offsetx="100"><objectgroup id="4" offsety="10">
        <object id="1" gid="5" x="32" y="32" width="16" height="16"/></objectgroup></group>)"})
            .level();
    level.place({.y_axis = YAxis::Up, .units_per_pixel = 0.5, .anchor = anchor::bottom_left});
    Pose pose;
    Spawner spawner;
    spawner.on("Coin", [&](const Spawn& spawn) {
        pose = spawn.pose;
        EXPECT_EQ(spawn.properties().get_or("value", 0), 5);
        EXPECT_THAT(spawn.outline(), ::testing::Contains(Vec2{74, 19}));
    });
    level.spawn(spawner);
    EXPECT_EQ(pose, (Pose{{66, 11}, {70, 15}, {8, 8}, 0}));
    EXPECT_EQ(level.pose_of(level.map().find_object(ObjectId{1})), pose);
    EXPECT_EQ(level.pick(pose.center)->object_id, ObjectId{1});
    EXPECT_EQ(level.pick({12, 4})->cell, (Point{1, 3}));
    EXPECT_FALSE(level.pick({12, 20}));
}

TEST(Spawning, SkipsWhatIsHiddenUnlessAsked) {
    const LevelFixture files(
        MapText{.objects = R"(<object id="1" type="Door" visible="0"/>)",
                .more_layers = R"(<group id="3" name="Later" visible="0"><objectgroup id="4">
                                                <object id="2" type="Door"/></objectgroup></group>)"});
    SpawnRecorder recorder;
    Level level = files.level();
    level.spawn(recorder.spawner);
    EXPECT_EQ(recorder.factory_call_count, 0);
    level.map().find_layer("Later")->style.visible = true;
    EXPECT_THAT(list_object_ids(level.update({}), Kind::Spawned), ElementsAre(2));
    recorder.spawner.hidden = Hidden::Spawn;
    level.spawn(recorder.spawner);
    EXPECT_THAT(list_object_ids(level.update({}), Kind::Spawned), ElementsAre(1));
}

TEST(Spawning, ATileObjectIsDrawnByTheLevelOrByTheGame) {
    Level level = LevelFixture().level();
    EXPECT_EQ(count_quads(level.frame(full_map_camera)), 1U);
    SpawnRecorder recorder;
    level.spawn(recorder.spawner);
    EXPECT_EQ(count_quads(level.frame(full_map_camera)), 0U);

    level.update(std::chrono::milliseconds(150));
    const Sprite sprite = *level.sprite_of(*level.map().find_object(ObjectId{3}), {32, 32});
    EXPECT_EQ(sprite.quad.source, (IntRect{48, 0, 16, 16}));
    EXPECT_EQ(sprite.quad.bounds(), (Rect{0, -16, 16, 16}));
    EXPECT_EQ(count_quads(level.frame(full_map_camera, {.sprites = {&sprite, 1}})), 1U);

    const Object& coin = *level.map().find_object(ObjectId{3});
    level.scene().set_animation(coin.tile, {{1, std::chrono::milliseconds(0)}});
    EXPECT_EQ(level.sprite_of(coin, {})->quad.source, (IntRect{16, 0, 16, 16}));
    EXPECT_FALSE(level.sprite_of(Object{.size = {8, 8}}, {}));
}

TEST(Spawning, DrawsThroughThePlacement) {
    Level level = LevelFixture().level();
    level.place({.position = {5, 7}, .scale = {0.5, 0.5}});
    EXPECT_EQ(level.frame(full_map_camera).begin()->to_screen({16, 16}), (Vec2{13, 15}));
}

TEST(Spawning, FollowsEditsOfObjectsAndTiles) {
    SpawnRecorder recorder;
    Level level = LevelFixture().level();
    level.spawn(recorder.spawner);
    level.update({});
    const ObjectId added = *add_object(level.map(), "Things", {.class_name = "Door"});
    level.map().remove_object(ObjectId{1});
    ASSERT_TRUE(set_tile(level.map(), "Ground", {2, 1}, terrain(level, 2)));
    const auto events = level.update({});
    EXPECT_THAT(list_object_ids(events, Kind::Despawned), ElementsAre(1));
    EXPECT_THAT(list_object_ids(events, Kind::Spawned), ElementsAre(0, static_cast<int>(added)));
    const Entity spike = level.entity_of(LayerId{1}, {2, 1});
    EXPECT_EQ(level.source_of(spike)->cell, (Point{2, 1}));

    ASSERT_TRUE(clear_tile(level.map(), "Ground", {2, 1}));
    EXPECT_EQ(level.update({}).front().entity, spike);
    EXPECT_EQ(recorder.live_entities.size(), 3U);
}

TEST(Spawning, WhatIsRemovedStaysRemovedUntilRespawned) {
    SpawnRecorder recorder;
    {
        Level level = LevelFixture().level();
        level.spawn(recorder.spawner);
        const Entity coin = level.entity_of(ObjectId{3});
        EXPECT_TRUE(level.remove(coin));
        EXPECT_FALSE(level.remove(coin));
        level.despawn();
        EXPECT_TRUE(recorder.live_entities.empty());
        EXPECT_EQ(count_quads(level.frame(full_map_camera)), 0U);
        level.spawn(recorder.spawner);
        EXPECT_EQ(recorder.live_entities.size(), 2U);
        level.respawn(ObjectId{3});
        EXPECT_EQ(recorder.live_entities.size(), 3U);
    }
    EXPECT_TRUE(recorder.live_entities.empty());
}

TEST(Spawning, ObjectsThatShareAnIdEachSpawn) {
    SpawnRecorder recorder;
    Level level =
        LevelFixture(MapText{R"(<object id="1" type="Door"/><object id="1" type="Door"/>)"}).level();
    level.spawn(recorder.spawner);
    level.despawn();
    EXPECT_EQ(recorder.factory_call_count, 2);
    EXPECT_TRUE(recorder.live_entities.empty());
}

TEST(Spawning, StartsOverAfterTheGameDestroysEverything) {
    SpawnRecorder recorder;
    recorder.spawner.on_map = [&](Entity entity, Level&) { recorder.live_entities.push_back(entity); };
    recorder.spawner.alive = [&](Entity entity) {
        return std::ranges::contains(recorder.live_entities, entity);
    };
    Level level = LevelFixture().level();
    level.spawn(recorder.spawner);
    level.remove(level.entity_of(ObjectId{3}));
    recorder.live_entities.clear();
    level.spawn(recorder.spawner);
    EXPECT_THAT(recorder.live_entities,
                ElementsAre(level.map_entity(), level.entity_of(ObjectId{1}), level.entity_of(ObjectId{2})));
}

TEST(Spawning, AnObjectHasOneSourceInEveryEventAndLookup) {
    SpawnRecorder recorder;
    Level level = LevelFixture().level();
    level.spawn(recorder.spawner);
    const LevelEvent spawned = level.update({}).front();
    EXPECT_EQ(spawned.source, (SpawnSource{ObjectId{1}, LayerId{2}}));
    EXPECT_EQ(level.source_of(spawned.entity), spawned.source);
    level.remove(spawned.entity);
    EXPECT_EQ(level.update({}).front().source, spawned.source);
}

TEST(Spawning, AnObjectKeepsItsEntityInAnotherLayer) {
    SpawnRecorder recorder;
    Level level = LevelFixture().level();
    level.spawn(recorder.spawner);
    level.update({});
    const Entity door = level.entity_of(ObjectId{2});
    Object moved = level.map().find_layer("Things")->objects()->remove(1);
    const LayerId layer = level.map().add_layer({"Other", ObjectLayer({std::move(moved)})}).id;
    EXPECT_TRUE(level.update({}).empty());
    EXPECT_EQ(level.source_of(door), (SpawnSource{ObjectId{2}, layer}));
}

TEST(Spawning, CopiesInsertedDirectlyGetIdsAndEntitiesOfTheirOwn) {
    SpawnRecorder recorder;
    Level level = LevelFixture().level();
    level.spawn(recorder.spawner);
    Map& map = level.map();
    map.layers[1].objects()->insert(0, *map.find_object(ObjectId{2}));
    map.layers.insert(map.layers.begin(), Layer(map.layers[1]));
    level.update({});
    EXPECT_EQ(recorder.live_entities.size(), 8U);
    EXPECT_EQ(map.layers[2].id, LayerId{2});
    EXPECT_EQ(map.find_object(ObjectId{2}).object, &(*map.layers[2].objects())[2]);
    ASSERT_TRUE(level.restore(level.snapshot()));
    EXPECT_EQ(map.layers.size(), 3U);
    EXPECT_EQ(recorder.live_entities.size(), 8U);
}

TEST(Spawning, ARemovedObjectStopsCollidingInItsOwnLevelOnly) {
    LevelOptions options = LevelFixture().options();
    options.collision.rules = {{{"Things"}, Solids::Objects}};
    SpawnRecorder recorder;
    Level level = *load_level("game/map.tmx", options);
    Level instance = level.instance();
    const auto has_solid_door = [](Level& tested) {
        return !overlaps(tested.colliders(), Vec2{20, 40}).empty();
    };
    level.spawn(recorder.spawner);
    const std::string before_removal = level.snapshot();
    level.remove(level.entity_of(ObjectId{2}));
    EXPECT_FALSE(has_solid_door(level));
    EXPECT_TRUE(has_solid_door(instance));
    ASSERT_TRUE(instance.restore(level.snapshot()));
    EXPECT_FALSE(has_solid_door(instance));
    instance.respawn(ObjectId{2});
    EXPECT_TRUE(has_solid_door(instance));
    ASSERT_TRUE(level.restore(before_removal));
    EXPECT_TRUE(has_solid_door(level));
}

TEST(Spawning, TheGamesObjectFilterAndTheLevelsAreIndependent) {
    SpawnRecorder recorder;
    Level level = LevelFixture().level();
    ASSERT_TRUE(add_object(level.map(), "Things",
                           {.name = "secret", .position = {8, 24}, .tile = terrain(level, 0)}));
    level.scene().hide_objects([](const Object& object) { return object.name == "secret"; });
    level.spawn(recorder.spawner);
    EXPECT_EQ(count_quads(level.frame(full_map_camera)), 0U);
    level.scene().hide_objects({});
    EXPECT_EQ(count_quads(level.frame(full_map_camera)), 1U);
}

TEST(Spawning, TheSpriteOfAMissingTileIsTheMarker) {
    const Level level = LevelFixture().level();
    const std::optional<Sprite> sprite = level.sprite_of({.size = {16, 16}, .tile = terrain(level, 99)}, {});
    ASSERT_TRUE(sprite && sprite->quad.image);
    EXPECT_EQ(sprite->quad.image->path, missing_tile_path);
}

TEST(Spawning, AFactoryThatThrowsLosesOnlyItsOwnEntity) {
    SpawnRecorder recorder;
    Level level = LevelFixture().level();
    recorder.spawner.on("Door", [](const Spawn&) { throw std::runtime_error("factory failure"); });
    EXPECT_THROW(level.spawn(recorder.spawner), std::runtime_error);
    EXPECT_THAT(recorder.live_entities,
                ElementsAre(level.entity_of(ObjectId{1}), level.entity_of(ObjectId{3})));
    EXPECT_EQ(level.entity_of(ObjectId{2}), Entity::None);
    EXPECT_THAT(list_object_ids(level.update({}), Kind::Despawned), ElementsAre(2));

    recorder.spawner.on("Door", [](const Spawn&) {});
    level.spawn(recorder.spawner);
    EXPECT_THAT(list_object_ids(level.update({}), Kind::Spawned), ElementsAre(2));
}

TEST(Spawning, ADestroyHookThatThrowsDoesNotStopTheOthers) {
    SpawnRecorder recorder;
    Level level = LevelFixture().level();
    level.spawn(recorder.spawner);
    recorder.spawner.destroy = [&](Entity entity) {
        std::erase(recorder.live_entities, entity);
        throw std::runtime_error("hook failure");
    };
    EXPECT_THROW(level.despawn(), std::runtime_error);
    EXPECT_TRUE(recorder.live_entities.empty());
}

TEST(Drawing, AYUpLevelIsUpright) {
    Level level = LevelFixture().level();
    level.place({.y_axis = YAxis::Up, .anchor = anchor::bottom_left});
    EXPECT_EQ(level.frame(full_map_camera).begin()->to_screen({16, 8}), (Vec2{16, 8}));
}

TEST(Drawing, AMisspelledLayerIsAProblem) {
    Level level = LevelFixture().level();
    level.frame(full_map_camera, {.layers = LayerRange::below("Thngs")});
    EXPECT_THAT(list_problems(level.update({})), ElementsAre(HasSubstr("Thngs")));
}

TEST(Spawning, ComputesPosesAndPicksInEveryOrientation) {
    /// In map pixels: a coin rotated by 90° about its origin, and cell 1,3.
    struct Case {
        std::string orientation;
        Vec2 origin;
        Vec2 center;
        Vec2 cell;
    };
    const std::string staggering = R"( staggeraxis="y" staggerindex="odd")";
    for (const Case& expected :
         {Case{R"("orthogonal")", {32, 16}, {40, 24}, {48, 56}},
          Case{R"("isometric")", {80, 24}, {88, 24}, {32, 40}},
          Case{R"("staggered")" + staggering, {32, 16}, {40, 24}, {64, 32}},
          Case{R"("hexagonal" hexsidelength="8")" + staggering, {32, 16}, {40, 24}, {64, 44}},
          Case{R"("oblique" skewx="8")", {40, 16}, {48, 24}, {76, 56}}}) {
        SCOPED_TRACE(expected.orientation);
        std::string text = MapText{
            .objects = R"(<object id="1" gid="5" x="32" y="16" width="16" height="16" rotation="90"/>)",
            .cells = "0,0,0,0, 0,0,0,0, 0,0,0,0, 0,3,0,0"};
        text.replace(text.find("tilewidth"), 14, R"(tilewidth="32" orientation=)" + expected.orientation);
        Level level = LevelFixture(text).level();
        level.place({.position = {100, 200}, .y_axis = YAxis::Up, .units_per_pixel = 2});
        const auto in_game = [](Vec2 pixel) { return Vec2{100 + 2 * pixel.x, 200 - 2 * pixel.y}; };
        Pose coin;
        Pose spike;
        Spawner spawner;
        spawner.on("Coin", [&](const Spawn& spawn) { coin = spawn.pose; });
        spawner.on_tile("Spike", [&](const Spawn& spawn) { spike = spawn.pose; });
        level.spawn(spawner);
        EXPECT_LT(length(coin.origin - in_game(expected.origin)), 1e-9);
        EXPECT_LT(length(coin.center - in_game(expected.center)), 1e-9);
        EXPECT_NEAR(coin.angle, -90, 1e-9);
        EXPECT_EQ(spike.center, in_game(expected.cell));
        const std::optional<Pick> on_coin = level.pick(in_game(expected.center));
        const std::optional<Pick> on_spike = level.pick(in_game(expected.cell));
        ASSERT_TRUE(on_coin && on_spike);
        EXPECT_TRUE(on_coin->object && !on_spike->object);
        EXPECT_EQ(on_spike->cell, (Point{1, 3}));
        EXPECT_FALSE(level.pick(in_game(expected.center - Vec2{0, 12})));
    }
}

TEST(Picking, FindsAnObjectJustInsideEachOfItsCorners) {
    EXPECT_TRUE(rc::check([] {
        Map map(test::generate_layout());
        const auto tileset =
            std::make_shared<Tileset>(Tileset{"tall", {8, 40}, {.path = "tall.png", .size = {8, 40}}});
        tileset->object_alignment = static_cast<Alignment>(test::generate_int(0, 9));
        const Object object{.flips = static_cast<Flips>(test::generate_int(0, 15)),
                            .position = {70, -30},
                            .size = {test::generate_double(1, 500), test::generate_double(1, 500)},
                            .rotation = test::generate_double(0, 360),
                            .tile = {test::generate_int(0, 1) == 0 ? tileset : nullptr}};
        map.add_object(*map.add_layer({"Things", ObjectLayer{}}).objects(), object);
        const std::vector<Vec2> corners = compute_map_outline(Grid(map.layout), object);
        const Vec2 center = compute_bounds(corners).center();
        const Level level(map);
        for (const Vec2 corner : corners)
            RC_ASSERT(level.pick(center + (corner - center) * 0.99).has_value());
    }));
}

} // namespace
} // namespace tz::test
