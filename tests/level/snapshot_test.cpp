#include "support/collision_maps.hpp"
#include "support/level_maps.hpp"

#include <terrazzo/format/save.hpp>

namespace tz::test {
namespace {

using namespace std::chrono_literals;

/// The coin is taken, the door moved and a wall built, 1.5 seconds in.
std::string make_played_snapshot(const LevelFixture& files) {
    SpawnRecorder recorder;
    Level level = files.level();
    level.spawn(recorder.spawner);
    level.remove(level.entity_of(ObjectId{3}));
    EXPECT_TRUE(move_object(level.map(), ObjectId{2}, {0.5, 2}));
    EXPECT_TRUE(set_tile(level.map(), "Ground", {1, 2}, terrain(level, 1), Flips::Horizontal));
    level.update(1500ms);
    return level.snapshot("hp=3");
}

void expect_played(Level& level, std::string_view snapshot) {
    const Result<std::string> data = level.restore(snapshot, Entities::Keep);
    ASSERT_TRUE(data) << data.error().text();
    EXPECT_EQ(*data, "hp=3");
    EXPECT_EQ(level.scene().time(), 1500ms);
    EXPECT_EQ(level.map().find_layer("Ground")->tiles()->at({1, 2}),
              level.map().cell(terrain(level, 1), Flips::Horizontal));
    EXPECT_EQ(level.colliders().type_at({1, 2}), CollisionType::Solid);
    EXPECT_EQ(level.map().find_object(ObjectId{2})->position, (Vec2{0.5, 2}));
    EXPECT_EQ(level.entity_of(ObjectId{2}), Entity{2});
    EXPECT_EQ(level.entity_of(ObjectId{3}), Entity::None);
    EXPECT_EQ(count_quads(level.frame(full_map_camera)), 0U);
}

TEST(Snapshot, RestoresWithoutRunningAFactory) {
    const LevelFixture files;
    Level level = files.level();
    expect_played(level, make_played_snapshot(files));
    SpawnRecorder recorder;
    level.spawn(recorder.spawner);
    EXPECT_EQ(recorder.factory_call_count, 0);
    level.respawn(ObjectId{3});
    EXPECT_GT(level.entity_of(ObjectId{3}), Entity{2});
}

TEST(Snapshot, CanRespawnWhatWasNotRemoved) {
    const LevelFixture files;
    SpawnRecorder recorder;
    Level level = files.level();
    level.spawn(recorder.spawner);
    level.remove(level.entity_of(ObjectId{1}));
    ASSERT_TRUE(clear_tile(level.map(), "Ground", {0, 3}));
    ASSERT_TRUE(level.restore(make_played_snapshot(files), Entities::Respawn));
    EXPECT_THAT(recorder.live_entities,
                ElementsAre(level.entity_of(ObjectId{1}), level.entity_of(ObjectId{2})));
    EXPECT_EQ(tile_at(level.map(), "Ground", {0, 3}), terrain(level, 1));
}

TEST(Snapshot, Version1StaysReadable) {
    const auto bytes =
        disk_file_system()->read(TERRAZZO_SOURCE_DIR "/tests/level/version-1/level.snapshot", 1000);
    ASSERT_TRUE(bytes);
    Level level = LevelFixture().level();
    expect_played(level, *bytes);
}

TEST(Snapshot, SurvivesReorderedTilesetsAndNewLayersAndObjects) {
    Level before = LevelFixture().level();
    before.map().add_layer({"Mine", ObjectLayer({{.name = "mine"}})});
    const std::string with_own_layer = before.snapshot();

    MapText text{linked_objects + R"(<object id="4" name="theirs"/>)",
                 R"(<tileset firstgid="1" source="props.tsx"/><tileset firstgid="9" source="terrain.tsx"/>)",
                 "9,0,0,0, 0,0,0,0, 0,0,0,0, 10,10,10,10", R"(<objectgroup id="3" name="Theirs"/>)"};
    text.objects.replace(text.objects.find("gid=\"5\""), 7, "gid=\"1\"");
    Level level = LevelFixture(text).level();
    expect_played(level, make_played_snapshot(LevelFixture()));
    EXPECT_EQ(tile_at(level.map(), "Ground", {0, 0}), terrain(level, 0));

    ASSERT_TRUE(level.restore(with_own_layer));
    EXPECT_TRUE(level.map().find_layer("Mine") && level.map().find_layer("Theirs"));
    EXPECT_NE(level.map().find_object("mine")->id, level.map().find_object("theirs")->id);
}

TEST(Snapshot, DamageChangesNothing) {
    const std::string good = make_played_snapshot(LevelFixture());
    Level level = LevelFixture().level();
    const std::string initial = level.snapshot();
    for (std::size_t i = 0; i < good.size(); ++i) {
        std::string flipped = good;
        flipped[i] ^= 4;
        EXPECT_FALSE(level.restore(flipped));
        EXPECT_FALSE(level.restore(good.substr(0, i)));
    }
    EXPECT_THAT(level.restore(good + ' ').error().message, HasSubstr("checksum"));
    EXPECT_THAT(level.restore(std::string(good).replace(4, 1, "\3")).error().message, HasSubstr("version 3"));
    EXPECT_EQ(level.snapshot(), initial);
}

TEST(Snapshot, OneThatNoLongerFitsChangesNothing) {
    const std::string saved = make_played_snapshot(LevelFixture());
    const auto restore_after_replacing = [&](const std::string& from, const std::string& to,
                                             const char* name = "map.tmx") {
        std::string text = MapText{linked_objects};
        const LevelFixture files;
        files.add(
            "small.tsx",
            R"(<tileset name="terrain" tilewidth="64" tileheight="16"><image source="tiles.ppm"/></tileset>)");
        files.add(name, text.replace(text.find(from), from.size(), to));
        files.add("terrain.tsx", to == "small.tsx" ? "" : make_terrain_tileset());
        Level level = *load_level("game/" + std::string(name), files.options());
        const std::string initial = level.snapshot();
        const Result<std::string> restored = level.restore(saved);
        EXPECT_EQ(level.snapshot(), initial);
        return restored ? "" : restored.error().text();
    };
    EXPECT_THAT(restore_after_replacing("id=\"1\" name=\"Ground", "id=\"7\" name=\"Sky"),
                HasSubstr("layer \"Ground\""));
    EXPECT_THAT(restore_after_replacing("height=\"4\"", "height=\"2\""), HasSubstr("cell (1, 2)"));
    EXPECT_THAT(restore_after_replacing("tilewidth=\"16\"", "tilewidth=\"8\""), HasSubstr("tile size"));
    EXPECT_THAT(restore_after_replacing("terrain.tsx", "small.tsx"), HasSubstr("tileset \"terrain\""));
    EXPECT_THAT(restore_after_replacing("", "", "other.tmx"), HasSubstr("another map"));
}

void edit_randomly(Map& map, TestRandom& random) {
    std::vector<Layer*> layers;
    for_each_layer(map.layers, [&](Layer& layer, const LayerStyle&) { layers.push_back(&layer); });
    Layer& layer = *layers[random.below(layers.size())];
    const std::string name = 'n' + std::to_string(map.next_layer_id);
    const Cell cell = make_ascii_cell(map, "# B2"[random.below(4)], random.flips());
    const Point at = random.cell_in({0, 0, 35, 35});
    const int kind = random.below(10);
    ObjectLayer* objects = layer.objects();
    if (kind == 0)
        map.add_layer({name, random.pick(std::vector<decltype(Layer::content)>{TileLayer(), ObjectLayer(),
                                                                               GroupLayer()})},
                      layer.group());
    else if (kind == 1 && map.layers.size() > 2)
        map.remove_layer(layer);
    else if (kind == 2)
        static_cast<void>(
            move_layer(map, std::string(layer.name), random.below(3), random.below(2) == 0 ? "Group" : ""));
    else if (kind == 3)
        layer.style.offset = to_vec2(at);
    else if (kind == 4)
        layer.properties.set(name,
                             {ValueList{{0.1}, {FilePath{"game/a.ogg"}}, {Properties{{"x", {true}}}, "C"}}});
    else if (layer.tiles())
        layer.tiles()->fill({at.x, at.y, random.below(6), random.below(6)}, cell);
    else if (objects && (kind < 7 || objects->empty()))
        map.add_object(*objects,
                       {.name = name, .position = to_vec2(at), .size = {3, 4}, .tile = map.tile(cell)});
    else if (objects && kind == 7)
        objects->edit(random.below(objects->size()), [&](Object& object) { object.rotation = at.x; });
    else if (Object removed = objects ? objects->remove(random.below(objects->size())) : Object{};
             objects && kind == 8)
        objects->insert(random.below(objects->size() + 1), std::move(removed));
}

TEST(Snapshot, RandomEditsAreRestoredInEveryOrientation) {
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        TestRandom random(seed);
        Map map = make_empty_map(random.layout({40, 40}));
        map.path = "game/map.tmx";
        map.add_layer({"Things", ObjectLayer()});
        map.add_layer({"Group", GroupLayer()});
        for (int i = 0; i < 30; ++i)
            edit_randomly(map, random);
        Level played(map);
        for (int i = 0; i < 30; ++i)
            edit_randomly(played.map(), random);
        Level restored(map);
        ASSERT_TRUE(restored.restore(played.snapshot()));
        const SaveOptions csv{.encoding = Encoding::Csv};
        ASSERT_EQ(*map_text(restored.map(), map.path, csv), *map_text(played.map(), map.path, csv)) << seed;
    }
}

TEST(Snapshot, EditsFollowAnObjectToAnotherLayer) {
    Level played = LevelFixture().level();
    played.map().remove_object(ObjectId{1});
    ASSERT_TRUE(move_object(played.map(), ObjectId{2}, {5, 6}));
    played.map().edit_object(ObjectId{3}, [](Object& object) { object.name = "mine"; });
    Level level = LevelFixture(MapText{.more_layers = R"(<objectgroup id="3" name="New">)" + linked_objects +
                                                      "</objectgroup>"})
                      .level();
    ASSERT_TRUE(level.restore(played.snapshot()));
    EXPECT_FALSE(level.map().find_object(ObjectId{1}));
    EXPECT_EQ(level.map().find_object(ObjectId{2})->position, (Vec2{5, 6}));
    EXPECT_EQ(level.map().find_object(ObjectId{3})->name, "mine");
}

TEST(Snapshot, PathsAreRestoredVerbatim) {
    for (const char* owner : {"game/map.tmx", "/game/map.tmx", "../game/map.tmx", ""}) {
        Map map = LevelFixture().level().map();
        map.path = owner;
        Level played(map);
        for (const char* path : {"sounds/a.ogg", "/sounds/a.ogg", "../a.ogg", "game/a.ogg", ""})
            played.map().properties.set('p' + std::string(path), {FilePath{path}});
        Level restored(map);
        ASSERT_TRUE(restored.restore(played.snapshot()));
        EXPECT_TRUE(restored.map().properties == played.map().properties) << owner;
    }
}

/// Uses every record of the format, with values that tell adjacent fields apart.
void edit_everything(Level& level) {
    Map& map = level.map();
    map.properties = {{"a", {std::string("text"), "Enum"}},
                      {"b", {-7}},
                      {"c", {std::optional(Color{1, 2, 3, 4})}},
                      {"d", {ObjectId{2}}},
                      {"e", {ValueList{{0.1}, {FilePath{"game/a.ogg"}}, {Properties{{"x", {true}}}, "C"}}}}};
    map.remove_object(ObjectId{1});
    map.edit_object(ObjectId{3}, [](Object& object) { object.flips = Flips::Vertical; });
    map.find_layer("Things")->objects()->draw_order = DrawOrder::Index;
    Layer& ground = *map.find_layer("Ground");
    ground.tiles()->fill({1, 0, 2, 2}, map.cell(terrain(level, 2), Flips::Horizontal));
    ground.name = "Soil";
    ground.class_name = "Soft";
    ground.style = {false, 0.5, Color{5, 6, 7, 8}, {1, 2}, {3, 4}, BlendMode::Exclusion};
    Text text;
    text.content = "sign";
    text.bold = true;
    Object sign{.name = "sign", .position = {1, 2}, .size = {3, 4}};
    sign.shape = Shape::Text;
    sign.rotation = 30;
    sign.text = std::make_shared<Text>(text);
    Object fence{.class_name = "Fence"};
    fence.shape = Shape::Polyline;
    fence.points = {{0, 1}, {2, 3}};
    EXPECT_TRUE(add_object(map, "Things", sign) && add_object(map, "Things", fence));
    ImageLayer sky;
    sky.image = {"game/tiles.ppm", nullptr, {64, 16}};
    sky.image.color_key = Color{9, 8, 7};
    sky.repeat_y = true;
    map.add_layer({"Sky", sky}, map.add_layer({"Group", GroupLayer()}).group());
}

TEST(Snapshot, Version1OfAWorldStaysReadable) {
    const LevelFixture files;
    files.add("one.world", R"({"maps":[{"fileName":"map.tmx","x":0,"y":0,"width":64,"height":64}]})");
    SpawnRecorder recorder;
    recorder.spawner.hidden = Hidden::Spawn;
    const auto loaded = [&](StreamedWorld& world) -> Level& {
        world.set_focus({0, 0, 64, 64});
        world.finish_loading();
        return *world.levels().front().level;
    };
    StreamedWorld played = *stream_world("game/one.world", files.options());
    Level& edited = loaded(played);
    edit_everything(edited);
    played.spawn(recorder.spawner);
    EXPECT_TRUE(played.remove(edited.entity_of(ObjectId{2})));
    EXPECT_TRUE(played.remove(edited.entity_of(LayerId{1}, {2, 1})));
    played.update(250ms);

    const auto bytes =
        disk_file_system()->read(TERRAZZO_SOURCE_DIR "/tests/level/version-1/world.snapshot", 10'000);
    ASSERT_TRUE(bytes);

    StreamedWorld world = *stream_world("game/one.world", files.options());
    ASSERT_TRUE(world.restore(*bytes));
    const SaveOptions csv{.encoding = Encoding::Csv};
    EXPECT_EQ(*map_text(loaded(world).map(), "game/map.tmx", csv),
              *map_text(edited.map(), "game/map.tmx", csv));
    SpawnRecorder respawned;
    respawned.spawner.hidden = Hidden::Spawn;
    world.spawn(respawned.spawner);
    EXPECT_EQ(respawned.live_entities.size(), recorder.live_entities.size());
    EXPECT_EQ(loaded(world).entity_of(LayerId{1}, {2, 1}), Entity::None);
}

/// The snapshots and the expected maps were written by the release that introduced format 1.
TEST(Snapshot, Version1RestoresEveryRecordedMap) {
    const std::string directory = TERRAZZO_SOURCE_DIR "/tests/level/version-1/";
    for (const std::string name : {"with-ids", "no-layer-ids", "no-ids", "infinite"})
        for (const std::string variant : {"-1", "-2"}) {
            SCOPED_TRACE(name + variant);
            Level level = *load_level(directory + name + ".tmx");
            std::string snapshot =
                *disk_file_system()->read(directory + name + variant + ".snapshot", 10'000);
            // The second round restores the snapshot of format 2 that the first one writes.
            for (int round = 0; round < 2; ++round) {
                const Result<std::string> data = level.restore(snapshot);
                ASSERT_TRUE(data) << data.error().text();
                EXPECT_EQ(*data, "hp=3");
                EXPECT_TRUE(data.warnings().empty());
                EXPECT_EQ(level.scene().time(), 250ms);
                const SaveOptions options{
                    .syntax = Syntax::Xml, .encoding = Encoding::Csv, .detach_templates = true};
                Map expected = *load_map(directory + name + variant + ".expected.tmj");
                expected.source_details = level.map().source_details;
                EXPECT_EQ(*map_text(level.map(), level.map().path, options),
                          *map_text(expected, level.map().path, options));

                Spawner spawner;
                spawner.on("Person", [](const Spawn&) { ADD_FAILURE() << "the mayor was removed"; });
                level.spawn(spawner);
                snapshot = level.snapshot("hp=3");
            }
        }
}

TEST(Snapshot, ByDefaultIsAQuickLoad) {
    SpawnRecorder recorder;
    Level level = LevelFixture().level();
    level.spawn(recorder.spawner);
    const std::string snapshot = level.snapshot();
    level.remove(level.entity_of(ObjectId{3}));
    ASSERT_TRUE(add_object(level.map(), "Things", {.class_name = "Door"}));
    level.update({});
    ASSERT_TRUE(level.restore(snapshot));
    EXPECT_THAT(recorder.live_entities,
                ElementsAre(level.entity_of(ObjectId{1}), level.entity_of(ObjectId{2}),
                            level.entity_of(ObjectId{3})));
}

TEST(Snapshot, DestroyHooksCannotAlterTheRestoredState) {
    Spawner spawner;
    Level level = LevelFixture().level();
    spawner.on("Door", [](const Spawn&) {});
    spawner.on("Coin", [](const Spawn&) {});
    level.spawn(spawner);
    const std::string snapshot = level.snapshot();
    spawner.destroy = [&](Entity) {
        level.map().remove_object(ObjectId{1});
        level.remove(level.entity_of(ObjectId{3}));
    };
    ASSERT_TRUE(level.restore(snapshot));
    spawner.destroy = {};
    EXPECT_TRUE(level.map().find_object(ObjectId{1}));
    EXPECT_NE(level.entity_of(ObjectId{3}), Entity::None);
}

TEST(Snapshot, IsBoundedByTheLevelsLimits) {
    Level played = LevelFixture().level();
    played.map().layout.infinite = true;
    ASSERT_TRUE(fill_tiles(played.map(), "Ground", {0, 0, 320, 1}, terrain(played, 1)));
    LevelOptions options = LevelFixture().options();
    options.load.limits.cells = 5000;
    EXPECT_EQ(load_level("game/map.tmx", options)->restore(played.snapshot()).error().code,
              ErrorCode::LimitExceeded);
}

TEST(Snapshot, ValuesThatNoMapCanHoldAreRefused) {
    const auto restore_after_editing = [](const std::function<void(Map&)>& edit) {
        Level faulty = LevelFixture().level();
        edit(faulty.map());
        const Result<std::string> restored = LevelFixture().level().restore(faulty.snapshot());
        return restored ? "" : restored.error().message;
    };
    const auto text = std::make_shared<Text>(Text{.vertical = VerticalAlignment{3}});
    EXPECT_THAT(restore_after_editing(
                    [&](Map& map) { map.edit_object(ObjectId{1}, [&](Object& o) { o.text = text; }); }),
                HasSubstr("malformed"));
    EXPECT_THAT(restore_after_editing([](Map& map) { map.layers[1].objects()->draw_order = DrawOrder{2}; }),
                HasSubstr("malformed"));
    EXPECT_THAT(restore_after_editing([](Map& map) { map.next_object_id = INT32_MAX; }),
                HasSubstr("malformed"));
    EXPECT_THAT(restore_after_editing([](Map& map) {
                    GroupLayer* group = nullptr;
                    for (int depth = 0; depth <= 1000; ++depth)
                        group = map.add_layer({.content = GroupLayer()}, group).group();
                }),
                HasSubstr("nested more than 1000"));
}

} // namespace
} // namespace tz::test
