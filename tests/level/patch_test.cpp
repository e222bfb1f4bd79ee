/// Combinations of a game's edits and a designer's patch.

#include "support/level_maps.hpp"

#include <format>

namespace tz::test {
namespace {

void resize_atlas(const LevelFixture& files, int width) {
    files.add("tiles.ppm", std::format("P6 {} 32 255\n", width) +
                               std::string(static_cast<std::size_t>(width) * 32 * 3, 'x'));
}

TEST(Patching, AnEditedLayerMayHaveMovedIntoAGroupThatTheGameMoved) {
    const std::string roofs = R"(<objectgroup id="3" name="Roofs"/>)";
    const std::string signs = R"(<imagelayer id="5" name="Signs"/>)";
    const std::string inner = R"(<group id="6" name="Inner"/>)";
    Level played =
        LevelFixture(MapText{.more_layers = R"(<group id="4" name="Town"/>)" + roofs + inner + signs})
            .level();
    ASSERT_TRUE(move_layer(played.map(), "Town", 9));
    played.map().find_layer("Roofs")->style.opacity = 0.5;
    played.map().add_layer({"Smoke", ObjectLayer()}, played.map().find_layer("Inner")->group());

    Level level = LevelFixture(MapText{.more_layers = R"(<group id="4" name="Town">)" + roofs + inner +
                                                      "</group>" + signs})
                      .level();
    const Result<std::string> restored = level.restore(played.snapshot());
    ASSERT_TRUE(restored);
    EXPECT_TRUE(restored.warnings().empty());
    EXPECT_EQ(level.map().layers.back().name, "Town");
    EXPECT_EQ(level.map().find_layer("Town/Roofs")->style.opacity, 0.5);
    EXPECT_TRUE(level.map().find_layer("Town/Inner/Smoke"));
}

TEST(Patching, AMoveOfAnObjectToAMissingLayerIsAWarning) {
    Level played = LevelFixture(MapText{.objects = linked_objects,
                                        .more_layers = R"(<objectgroup id="3" name="Carried"/>)"})
                       .level();
    played.map().find_layer("Carried")->objects()->add(
        played.map().find_layer("Things")->objects()->remove(0));
    const Result<std::string> restored = LevelFixture().level().restore(played.snapshot());
    ASSERT_TRUE(restored);
    ASSERT_EQ(restored.warnings().size(), 1U);
    EXPECT_EQ(restored.warnings()[0].location, "object 1");
}

TEST(Patching, AnItemThatLeftARemovedLayerReturnsWhenAPatchRestoresIt) {
    const auto make_version = [](const std::string& object, const std::string& layer) {
        return MapText{.objects = object,
                       .more_layers = R"(<group id="3" name="Town">)" + layer + "</group>"};
    };
    const LevelFixture original(make_version(R"(<object id="1"/>)", R"(<imagelayer id="4" name="Signs"/>)"));
    Level played = original.level();
    Map& map = played.map();
    Object carried = map.find_layer("Things")->objects()->remove(0);
    map.add_layer({"Carried", ObjectLayer()}).objects()->add(std::move(carried));
    map.layers.push_back(map.remove_layer(*map.find_layer("Signs")));
    map.remove_layer(*map.find_layer("Town"));
    map.remove_layer(*map.find_layer("Things"));

    Level patched = LevelFixture(make_version("", "")).level();
    ASSERT_TRUE(patched.restore(played.snapshot()));
    Level level = original.level();
    ASSERT_TRUE(level.restore(patched.snapshot()));
    EXPECT_TRUE(level.map().find_layer("Signs"));
    EXPECT_FALSE(level.map().find_layer("Town"));
    ASSERT_TRUE(level.map().find_object(ObjectId{1}));
    EXPECT_EQ(level.map().find_object(ObjectId{1}).layer->name, "Carried");
}

TEST(Patching, TileMetadataKeepsItsRowAndColumnWhenTheAtlasGainsAColumn) {
    const LevelFixture files(MapText{.tilesets = R"(<tileset firstgid="1" source="terrain.tsx"/>)"});
    resize_atlas(files, 64);
    Level played = files.level();
    const auto edited = std::make_shared<Tileset>(*played.map().find_tileset("terrain"));
    edited->tiles.declare(5).class_name = "Lava";
    edited->tiles.declare(5).animation = {{7, std::chrono::milliseconds(40)}};
    edited->wang_sets = {{.name = "lava", .tile = 4, .colors = {{.tile = 6}}, .tiles = {{5, {1}}}}};
    played.map().replace_tileset(*played.map().find_tileset("terrain"), edited);
    ASSERT_TRUE(set_tile(played.map(), "Ground", {0, 0}, terrain(played, 5)));

    resize_atlas(files, 80);
    Level level = files.level();
    ASSERT_TRUE(level.restore(played.snapshot()));
    const TileRef lava = tile_at(level.map(), "Ground", {0, 0});
    EXPECT_EQ(lava.id, 6U);
    ASSERT_TRUE(lava.data());
    EXPECT_EQ(lava.data()->class_name, "Lava");
    EXPECT_EQ(lava.data()->animation.at(0).tile, 8U);
    EXPECT_EQ(lava.tileset->wang_sets.at(0),
              (WangSet{.name = "lava", .tile = 5, .colors = {{.tile = 7}}, .tiles = {{6, {1}}}}));

    resize_atlas(files, 48);
    const Result<std::string> refused = files.level().restore(played.snapshot());
    ASSERT_FALSE(refused);
    EXPECT_THAT(refused.error().message, HasSubstr("tile 7"));
}

TEST(Patching, AnEditedCopyOfAnExternalTilesetStaysSeparate) {
    const LevelFixture files;
    Level played = files.level();
    const auto winter = std::make_shared<Tileset>(*played.map().find_tileset("terrain"));
    winter->name = "winter";
    winter->tiles.declare(3).class_name = "Ice";
    ASSERT_TRUE(set_tile(played.map(), "Ground", {0, 0}, {winter, 3}));

    Level level = files.level();
    for (int round = 0; round < 2; ++round) {
        ASSERT_TRUE(level.restore(round == 0 ? played.snapshot() : level.snapshot()));
        const TileRef ice = tile_at(level.map(), "Ground", {0, 0});
        EXPECT_EQ(ice.tileset->name, "winter");
        ASSERT_TRUE(ice.data());
        EXPECT_EQ(ice.data()->class_name, "Ice");
        EXPECT_EQ(tile_at(level.map(), "Ground", {0, 3}), terrain(level, 1));
        EXPECT_EQ(level.map().tilesets().size(), 3U);
    }
}

TEST(Patching, EditsOfAnExternalTilesetThatTheMapDoesNotListAreSaved) {
    const LevelFixture files;
    files.add("extra.tsx", make_terrain_tileset());
    const auto edited =
        std::make_shared<Tileset>(**Loader(files.options().load).load_tileset("game/extra.tsx"));
    edited->tiles.declare(3).class_name = "Ice";
    Level played = files.level();
    ASSERT_TRUE(set_tile(played.map(), "Ground", {0, 0}, {edited, 3}));

    Level level = files.level();
    ASSERT_TRUE(level.restore(played.snapshot()));
    const TileRef ice = tile_at(level.map(), "Ground", {0, 0});
    ASSERT_TRUE(ice.data());
    EXPECT_EQ(ice.data()->class_name, "Ice");
}

TEST(Patching, AnObjectMovedOutOfARemovedLayerReturnsWithItsDestination) {
    const std::string source =
        R"(<objectgroup id="30" name="Source"><object id="90" name="Key"/></objectgroup>)";
    const MapText original{.more_layers = source + R"(<objectgroup id="31" name="Destination"/>)"};
    Level played = LevelFixture(original).level();
    Map& map = played.map();
    Object key = map.find_layer("Source")->objects()->remove(0);
    map.find_layer("Destination")->objects()->insert(0, std::move(key));
    map.remove_layer(*map.find_layer("Source"));

    std::string snapshot = played.snapshot();
    for (int round = 0; round < 2; ++round) {
        Level patched = LevelFixture(MapText{.more_layers = source}).level();
        ASSERT_TRUE(patched.restore(snapshot, Entities::Respawn, Conflicts::Defer));
        snapshot = patched.snapshot();
    }
    Level reverted = LevelFixture(original).level();
    ASSERT_TRUE(reverted.restore(snapshot));
    EXPECT_EQ(reverted.map().find_object(ObjectId{90}).layer_id, LayerId{31});
}

TEST(Patching, AnObjectMovedToAnAddedLayerReturnsWithItsRemovedSource) {
    const MapText original{.more_layers =
                               R"(<objectgroup id="30" name="Source"><object id="90"/></objectgroup>)"};
    Level played = LevelFixture(original).level();
    Map& map = played.map();
    Object key = map.find_layer("Source")->objects()->remove(0);
    map.add_layer({"Added", ObjectLayer{}}).objects()->insert(0, std::move(key));
    map.remove_layer(*map.find_layer("Source"));

    Level patched = LevelFixture().level();
    ASSERT_TRUE(patched.restore(played.snapshot(), Entities::Respawn, Conflicts::Defer));
    Level reverted = LevelFixture(original).level();
    ASSERT_TRUE(reverted.restore(patched.snapshot()));
    EXPECT_TRUE(reverted.map().find_layer("Added")->objects()->find(ObjectId{90}));
    EXPECT_FALSE(reverted.map().find_layer("Source"));
}

TEST(Patching, ATileFromBeforeAReloadIsNotAnEditOfItsTileset) {
    const LevelFixture files;
    Level level = files.level(HotReload::On);
    const TileRef cached = terrain(level, 3);
    files.add("terrain.tsx", make_terrain_tileset("3"));
    wait_for_event(level, Kind::Reloaded);
    ASSERT_TRUE(set_tile(level.map(), "Ground", {0, 0}, cached));
    ASSERT_TRUE(level.restore(level.snapshot()));
    EXPECT_EQ(level.map().tilesets().size(), 2U);
    EXPECT_EQ(tile_at(level.map(), "Ground", {0, 0}), terrain(level, 3));
}

TEST(Patching, ARemovedObjectStaysRemovedWhenItsClassChanges) {
    const LevelFixture files(MapText{R"(<object id="1" type="Door"/>)"});
    SpawnRecorder recorder;
    Level level = files.level(HotReload::On);
    level.spawn(recorder.spawner);
    level.remove(level.entity_of(ObjectId{1}));
    files.add("map.tmx", MapText{R"(<object id="1" type="Switch"/>)"});
    wait_for_event(level, Kind::Reloaded);
    EXPECT_TRUE(recorder.live_entities.empty());
}

TEST(Patching, ReloadEventsDescribeTheMergedMap) {
    const auto make_version = [](int x, const std::string& secrets) {
        return MapText{.objects = std::format(R"(<object id="1" x="{0}"/><object id="2" x="{0}"/>)", x),
                       .more_layers =
                           R"(<objectgroup id="3" name="Carried"/><objectgroup id="4" name="Secrets">)" +
                           secrets + "</objectgroup>"};
    };
    const LevelFixture files(make_version(1, ""));
    Level level = files.level(HotReload::On);
    Map& map = level.map();
    map.find_layer("Carried")->objects()->add(map.find_layer("Things")->objects()->remove(1));
    map.remove_object(ObjectId{1});
    map.remove_layer(*map.find_layer("Secrets"));

    files.add("map.tmx", make_version(9, R"(<object id="3"/>)"));
    const std::vector<LevelEvent> events = wait_for_event(level, Kind::Reloaded);
    EXPECT_THAT(list_object_ids(events, Kind::ObjectAdded), ElementsAre());
    EXPECT_THAT(list_object_ids(events, Kind::ObjectChanged), ElementsAre(2));
    EXPECT_EQ(events.back().source.layer, LayerId{3});
}

TEST(Patching, AnAddedInstanceFollowsItsTemplateInTheFieldsThatTheGameKept) {
    const LevelFixture files(MapText{R"(<object id="1" template="coin.tx"/>)"});
    const auto write_template = [&](int number) {
        files.add("coin.tx", std::format(R"(<template><tileset firstgid="1" source="props.tsx"/>
            <object gid="{0}" width="{0}" height="8" rotation="{0}"/></template>)",
                                         number));
    };
    write_template(1);
    Level played = files.level();
    Object copy = *played.map().find_object(ObjectId{1});
    copy.rotation = 90;
    const ObjectId id = *add_object(played.map(), "Things", copy);

    write_template(3);
    Level level = files.level();
    ASSERT_TRUE(level.restore(played.snapshot()));
    const Object& restored = *level.map().find_object(id);
    EXPECT_EQ(restored.size, (Vec2{3, 8}));
    EXPECT_EQ(restored.tile, (TileRef{level.map().find_tileset("props"), 2}));
    EXPECT_EQ(restored.rotation, 90);
}

TEST(Instances, ARestoredObjectOfAnotherPlaythroughDoesNotInheritAnEntity) {
    const LevelFixture files(MapText{});
    Level other_playthrough = files.level();
    ASSERT_TRUE(add_object(other_playthrough.map(), "Things", {.class_name = "Marker"}));
    SpawnRecorder recorder;
    Level level = files.level();
    Level instance = level.instance();
    instance.spawn(recorder.spawner);
    ASSERT_TRUE(add_object(level.map(), "Things", {.class_name = "Door"}));
    instance.update({});
    ASSERT_EQ(recorder.live_entities.size(), 1U);

    ASSERT_TRUE(level.restore(other_playthrough.snapshot()));
    instance.update({});
    EXPECT_TRUE(recorder.live_entities.empty());
}

TEST(Instances, AnObjectAddedAfterARestoreDoesNotInheritADiscardedEntity) {
    SpawnRecorder recorder;
    Level level = LevelFixture(MapText{}).level();
    Level instance = level.instance();
    instance.spawn(recorder.spawner);
    const std::string snapshot = level.snapshot();
    ASSERT_TRUE(add_object(level.map(), "Things", {.class_name = "Door"}));
    instance.update({});
    ASSERT_EQ(recorder.live_entities.size(), 1U);

    ASSERT_TRUE(level.restore(snapshot));
    ASSERT_TRUE(add_object(level.map(), "Things", {.class_name = "Marker"}));
    instance.update({});
    EXPECT_TRUE(recorder.live_entities.empty());
}

} // namespace
} // namespace tz::test
