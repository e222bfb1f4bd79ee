#include "support/level_maps.hpp"

#include <terrazzo/format/save.hpp>

#include <format>

namespace tz::test {
namespace {

/// Restores a snapshot of `played` into a level of the map in `files`.
Level restore_into(const LevelFixture& files, const Level& played) {
    Level level = files.level();
    const Result<std::string> restored = level.restore(played.snapshot());
    EXPECT_TRUE(restored) << restored.error().text();
    return level;
}

std::string make_tile_layer(const std::string& name, const std::string& first_row = "2,2,2,2") {
    return std::format(
        R"(<layer name="{}" width="4" height="4"><data encoding="csv">{},0,0,0,0,0,0,0,0,0,0,0,0</data></layer>)",
        name, first_row);
}

std::string make_map(const std::string& layers) {
    return R"(<map width="4" height="4" tilewidth="16" tileheight="16">)" + MapText{}.tilesets + layers +
           "</map>";
}

TEST(Merge, CombinesFieldsPropertiesAndClassMembers) {
    const auto make_version = [](int number) {
        return MapText{
            std::format(R"(<object id="1" x="{0}"><text bold="1" pixelsize="{0}">sign</text><properties>
            <property name="loot" type="int" value="{0}"/><property name="stats" type="class" propertytype="Stats"><properties>
            <property name="hp" type="int" value="{0}"/><property name="mp" type="int" value="{0}"/></properties></property>
            </properties></object>)",
                        number)};
    };
    Level played = LevelFixture(make_version(1)).level();
    played.map().edit_object(ObjectId{1}, [](Object& object) {
        object.properties.set("seen", {true});
        std::get<Properties>(object.properties.find("stats")->data).set("hp", {99});
        Text text = *object.text;
        text.content = "read";
        object.text = std::make_shared<Text>(text);
    });
    const Level level = restore_into(LevelFixture(make_version(5)), played);
    const Object& object = *level.map().find_object(ObjectId{1});
    EXPECT_EQ(object.position.x, 5);
    EXPECT_EQ(*object.text, (Text{.content = "read", .pixel_size = 5, .bold = true}));
    EXPECT_EQ(object.properties, (Properties{{"loot", {5}},
                                             {"seen", {true}},
                                             {"stats", {Properties{{"hp", {99}}, {"mp", {5}}}, "Stats"}}}));
}

TEST(Merge, CoversTheFieldsOfMapsLayersAndTilesets) {
    const LevelFixture files;
    Level played = files.level();
    Map& map = played.map();
    map.background = Color{1, 2, 3};
    map.parallax_origin = {4, 5};
    map.class_name = "Cave";
    map.layout.size.width = 9;
    map.layers[1].locked = true;
    map.layers[1].objects()->color = Color{6, 7, 8};
    const auto edited = std::make_shared<Tileset>(*map.find_tileset("terrain"));
    edited->tiles.declare(3).animation = {{1, std::chrono::milliseconds(40)}};
    edited->tiles.declare(3).collision =
        std::make_shared<Layer>(Layer{.content = ObjectLayer({{.size = {4, 4}}})});
    map.replace_tileset(*map.find_tileset("terrain"), edited);
    const auto generated =
        std::make_shared<Tileset>(Tileset{"generated", {8, 8}, {"game/tiles.ppm", nullptr, {64, 16}}});
    generated->wang_sets = {{.name = "grass", .colors = {{"green"}}, .tiles = {{3, {1, 1, 1}}}}};
    ASSERT_TRUE(set_tile(map, "Ground", {0, 0}, {generated, 15}));
    map.remove_tileset(*map.find_tileset("props"));

    const SaveOptions options{.embed_tilesets = true};
    EXPECT_EQ(*map_text(restore_into(files, played).map(), map.path, options),
              *map_text(map, map.path, options));
    ASSERT_TRUE(played.restore(played.snapshot()));
    EXPECT_EQ(map.find_tileset("generated"), generated);
}

TEST(Merge, AnAddedInstanceKeepsItsTemplate) {
    const LevelFixture files(MapText{R"(<object id="1" template="coin.tx"/>)"});
    files.add(
        "coin.tx",
        R"(<template><tileset firstgid="1" source="props.tsx"/><object gid="1" name="coin"/></template>)");
    Level played = files.level();
    const ObjectId copy = *add_object(played.map(), "Things", *played.map().find_object(ObjectId{1}));
    const Level level = restore_into(files, played);
    EXPECT_EQ(level.map().find_object(copy)->from_template,
              level.map().find_object(ObjectId{1})->from_template);
    EXPECT_EQ(level.map().find_object(copy)->tile, level.map().find_object(ObjectId{1})->tile);
}

TEST(Merge, ReorderingOneObjectEditsNoSibling) {
    Level played =
        LevelFixture(MapText{R"(<object id="1"/><object id="2"/><object id="3"/><object id="4"/>)"}).level();
    ObjectLayer& objects = *played.map().find_layer("Things")->objects();
    objects.insert(0, objects.remove(3));
    const Level level = restore_into(
        LevelFixture(MapText{R"(<object id="3"/><object id="2" x="50"/><object id="4"/>)"}), played);
    std::string contents;
    for (const Object& object : *level.map().find_layer("Things")->objects())
        contents += std::format("{}:{} ", static_cast<int>(object.id), object.position.x);
    EXPECT_EQ(contents, "4:0 3:0 2:50 ");
}

TEST(Merge, RecognizesLayersWithoutIdsByNameAndContent) {
    Level played = LevelFixture(make_map(make_tile_layer("A") + make_tile_layer("A", "2,2,2,1") +
                                         make_tile_layer("B", "2,2,1,1")))
                       .level();
    played.map().layers[1].tiles()->set({0, 0}, {});
    played.map().layers[2].tiles()->set({1, 0}, {});
    const Level level = restore_into(
        LevelFixture(make_map(make_tile_layer("A", "1,1,1,1") + make_tile_layer("A") +
                              make_tile_layer("A", "2,2,2,1") + make_tile_layer("Renamed", "2,2,1,1"))),
        played);
    std::string empty_cells;
    for (const Layer& layer : level.map().layers)
        empty_cells +=
            std::format("{:d}{:d} ", layer.tiles()->at({0, 0}).empty(), layer.tiles()->at({1, 0}).empty());
    EXPECT_EQ(empty_cells, "00 00 10 01 ");
}

TEST(Merge, DistinguishesTilesetsThatShareANameAndAnImage) {
    const auto make_tileset = [](int first_gid, int side) {
        return std::format(
            R"(<tileset firstgid="{0}" name="t" tilewidth="{1}" tileheight="{1}"><image source="tiles.ppm"/></tileset>)",
            first_gid, side);
    };
    Level played = LevelFixture(MapText{.tilesets = make_tileset(1, 16) + make_tileset(5, 8)}).level();
    ASSERT_TRUE(set_tile(played.map(), "Ground", {0, 0}, {played.map().tilesets()[1], 1}));
    const Level level =
        restore_into(LevelFixture(MapText{.tilesets = make_tileset(1, 8) + make_tileset(17, 16)}), played);
    EXPECT_EQ(tile_at(level.map(), "Ground", {0, 0}), (TileRef{level.map().tilesets()[0], 1}));
    EXPECT_FALSE(LevelFixture(MapText{.tilesets = make_tileset(1, 16)}).level().restore(played.snapshot()));
}

TEST(Merge, DistinguishesTilesetsThatDifferOnlyInMetadata) {
    const auto make_tileset = [](int first_gid, const std::string& tile_class) {
        return std::format(
            R"(<tileset firstgid="{}" name="t" tilewidth="16" tileheight="16"><image source="tiles.ppm"/>
            <tile id="1" type="{}"/></tileset>)",
            first_gid, tile_class);
    };
    Level played =
        LevelFixture(MapText{.tilesets = make_tileset(1, "Wall") + make_tileset(5, "Secret")}).level();
    ASSERT_TRUE(set_tile(played.map(), "Ground", {0, 0}, {played.map().tilesets()[1], 1}));
    const Level level = restore_into(
        LevelFixture(MapText{.tilesets = make_tileset(1, "Secret") + make_tileset(5, "Wall")}), played);
    EXPECT_EQ(tile_at(level.map(), "Ground", {0, 0}).data()->class_name, "Secret");
}

TEST(Merge, FollowsGeneratedIdsOnceTheFileContainsThem) {
    Level played = LevelFixture(MapText{R"(<object x="1"/><object x="2"/>)"}).level();
    played.map().edit_object(ObjectId{2}, [](Object& object) { object.rotation = 45; });
    const Level level =
        restore_into(LevelFixture(MapText{R"(<object id="2" x="20"/><object id="1" x="10"/>)"}), played);
    EXPECT_EQ(level.map().find_object(ObjectId{2})->rotation, 45);
}

TEST(Merge, ATileKeepsItsRowAndColumnWhenTheAtlasGainsAColumn) {
    const LevelFixture files(MapText{.tilesets = R"(<tileset firstgid="1" source="terrain.tsx"/>)"});
    const auto resize_atlas = [&](int width) {
        files.add("tiles.ppm", std::format("P6 {} 32 255\n", width) +
                                   std::string(static_cast<std::size_t>(width) * 32 * 3, 'x'));
    };
    resize_atlas(64);
    Level played = files.level();
    ASSERT_TRUE(set_tile(played.map(), "Ground", {0, 0}, terrain(played, 7)));
    const ObjectId id = *add_object(played.map(), "Things", {.tile = terrain(played, 4)});
    resize_atlas(80);
    const Level level = restore_into(files, played);
    EXPECT_EQ(tile_at(level.map(), "Ground", {0, 0}).id, 8U);
    EXPECT_EQ(level.map().find_object(id)->tile.id, 5U);
    resize_atlas(48);
    EXPECT_THAT(files.level().restore(played.snapshot()).error().message, HasSubstr("tile 7"));
}

TEST(Merge, AnAddedObjectWhoseIdIsTakenIsRenumberedWithItsReferences) {
    Level played = LevelFixture().level();
    const ObjectId key = *add_object(played.map(), "Things", {.name = "key"});
    played.map().properties.set("goal", {key});
    const Level level = restore_into(
        LevelFixture(MapText{std::format(R"(<object id="{}" name="tree"/>)", static_cast<int>(key))}),
        played);
    EXPECT_EQ(level.map().find_object(key)->name, "tree");
    EXPECT_EQ(level.map().find_object(*level.map().properties.find("goal")->get_if<ObjectId>())->name, "key");
}

TEST(Merge, OnlyLostContentIsAConflict) {
    Level played = LevelFixture().level();
    played.map().find_layer("Things")->style.visible = false;
    ASSERT_TRUE(move_object(played.map(), ObjectId{1}, {5, 5}));
    const LevelFixture without_things(make_map(make_tile_layer("Ground")));
    EXPECT_EQ(without_things.level().restore(played.snapshot()).warnings().size(), 2U);
    ASSERT_TRUE(add_object(played.map(), "Things", {}));
    const Result<std::string> refused = without_things.level().restore(played.snapshot());
    ASSERT_FALSE(refused);
    EXPECT_EQ(refused.error().code, ErrorCode::Conflict);
    EXPECT_EQ(refused.error().location, "object 500000000");
}

TEST(Merge, DeferredConflictsAreListedAndKept) {
    const LevelFixture files;
    Level played = files.level();
    ASSERT_TRUE(fill_tiles(played.map(), "Ground", {1, 1, 3, 1}, terrain(played, 3)));
    Level cropped = LevelFixture(replace_first(MapText{}, R"(width="4")", R"(width="3")")).level();
    const Result<std::string> restored =
        cropped.restore(played.snapshot(), Entities::Respawn, Conflicts::Defer);
    ASSERT_TRUE(restored);
    ASSERT_EQ(restored.warnings().size(), 1U);
    EXPECT_THAT(restored.warnings()[0].message, HasSubstr("cell (3, 1)"));
    EXPECT_TRUE(tile_at(cropped.map(), "Ground", {2, 1}));
    EXPECT_FALSE(tile_at(cropped.map(), "Ground", {3, 1}));
    EXPECT_TRUE(cropped.restore(cropped.snapshot()));
    EXPECT_EQ(tile_at(restore_into(files, cropped).map(), "Ground", {3, 1}).id, 3U);
}

} // namespace
} // namespace tz::test
