#include "support/layouts.hpp"

#include <gtest/gtest.h>

namespace tz::test {
namespace {

std::shared_ptr<Tileset> make_tileset(std::string name) {
    return std::make_shared<Tileset>(Tileset{std::move(name), {16, 16}, {"t.png", nullptr, {64, 64}}});
}

Map make_town() {
    Map map({{8, 4}, {16, 16}});
    map.add_layer({"Ground"});
    GroupLayer& houses = *map.add_layer({"Houses", GroupLayer{}}).group();
    map.add_layer({.name = "Ground", .class_name = "Floor"}, &houses);
    ObjectLayer& people = *map.add_layer({"People/Animals", ObjectLayer{}}, &houses).objects();
    map.add_object(people, {.name = "Mayor", .class_name = "Person"});
    map.add_object(people, {.name = "Cat"});
    return map;
}

TEST(Map, AssignsIdsAndSizes) {
    const Map map = make_town();
    EXPECT_EQ(map.find_layer(LayerId{4})->name, "People/Animals");
    EXPECT_EQ(map.find_object(ObjectId{2})->name, "Cat");
    EXPECT_EQ(map.layers[0].tiles()->size, (Size{8, 4}));
}

TEST(Map, FindsByNamePathAndClassInsideGroups) {
    const Map map = make_town();
    EXPECT_EQ(map.find_layer("Ground")->id, LayerId{1});
    EXPECT_EQ(map.find_layer("Houses/Ground")->id, LayerId{3});
    EXPECT_EQ(map.find_layer("Houses/People/Animals")->id, LayerId{4});
    EXPECT_EQ(map.find_layer("Houses/Roof"), nullptr);
    EXPECT_EQ(map.layers_of_class("Floor"), std::vector{map.find_layer(LayerId{3})});
    EXPECT_EQ(map.find_object("Houses/People/Animals/Cat")->id, ObjectId{2});
    EXPECT_EQ(map.find_object("Mayor").layer->id, LayerId{4});
    EXPECT_FALSE(map.find_object("Ground/Cat"));
    ASSERT_EQ(map.objects_of_class("Person").size(), 1U);
}

TEST(Map, ObjectEditsAreLogged) {
    Map map = make_town();
    const ObjectLayer& people = *map.find_layer(LayerId{4})->objects();
    const Revision seen = people.revision();
    EXPECT_TRUE(map.edit_object(ObjectId{2}, [](Object& cat) { cat.position.x = 9; }));
    std::vector<ObjectSlot> changed;
    people.for_each_change(seen, [&](ObjectSlot slot) { changed.push_back(slot); });
    EXPECT_EQ(changed, std::vector{people.get_slot(1)});
    EXPECT_TRUE(map.remove_object(ObjectId{1}));
    EXPECT_FALSE(map.remove_object(ObjectId{1}));
    EXPECT_EQ(people[0].position.x, 9);
}

TEST(Map, ACopiedLayerGetsNewIdsAndRefersToItsOwnObjects) {
    Map map = make_town();
    map.edit_object(ObjectId{1}, [](Object& mayor) { mayor.properties.set("pet", {ObjectId{2}}); });
    const Layer& copy = map.add_layer(*map.find_layer("People/Animals"));
    EXPECT_EQ(copy.id, LayerId{5});
    const ObjectLayer& objects = *copy.objects();
    EXPECT_EQ(objects[0].id, ObjectId{3});
    EXPECT_EQ(objects[1].id, ObjectId{4});
    EXPECT_EQ(*objects[0].properties.find("pet"), Value{ObjectId{4}});
    EXPECT_EQ(*map.find_object(ObjectId{1})->properties.find("pet"), Value{ObjectId{2}});
    EXPECT_EQ(map.find_object(ObjectId{4}).layer_id, LayerId{5});
}

TEST(Map, AnAddedLayerKeepsFreeIdsAndLaterOnesDoNotRepeatThem) {
    Map map;
    ObjectLayer& objects =
        *map.add_layer({"a", ObjectLayer({{.id = ObjectId{2}}, {}}), LayerId{1}}).objects();
    EXPECT_EQ(objects[0].id, ObjectId{2});
    EXPECT_EQ(objects[1].id, ObjectId{3});
    EXPECT_EQ(map.add_object(objects, {}).id, ObjectId{4});
    EXPECT_EQ(map.add_layer({"b"}).id, LayerId{2});
}

TEST(Map, TileReferencesSurviveGrowthOfThePalette) {
    Map map;
    const auto tileset = make_tileset("a");
    const TileRef* first = &map.tile(map.cell({tileset, 0}));
    for (TileId id = 1; id < 1000; ++id)
        map.cell({tileset, id});
    EXPECT_EQ(&map.tile(map.cell({tileset, 0})), first);
}

TEST(Map, RemovesALayerAtAnyDepth) {
    Map map = make_town();
    EXPECT_EQ(map.remove_layer(*map.find_layer("Houses/Ground")).class_name, "Floor");
    EXPECT_EQ(map.find_layer("Houses")->group()->layers.size(), 1U);
}

TEST(Map, ACellStoresItsTileAndFlips) {
    Map map;
    const TileRef tile{make_tileset("a"), 7};
    const Cell cell = map.cell(tile, Flips::Diagonal | Flips::Vertical);
    EXPECT_EQ(map.tile(cell), tile);
    EXPECT_EQ(cell.flips(), Flips::Diagonal | Flips::Vertical);
    EXPECT_EQ(map.cell(tile), cell.with_flips(Flips::None));
    EXPECT_NE(map.cell({make_tileset("b"), 7}).index(), cell.index());
    EXPECT_EQ(map.tilesets().size(), 2U);
    EXPECT_FALSE(map.tile({}));
}

TEST(Map, ReplacingAndRemovingATilesetAffectCellsAndObjects) {
    Map map = make_town();
    const auto old = make_tileset("old");
    const auto replacement = make_tileset("replacement");
    TileLayer& ground = *map.layers[0].tiles();
    ground.set({1, 1}, map.cell({old, 3}));
    ground.set({2, 1}, map.cell({make_tileset("kept"), 3}));
    const ObjectId id = map.add_object(*map.find_layer(LayerId{4})->objects(), {.tile = {old, 5}}).id;

    const Revision seen = map.palette_revision();
    map.replace_tileset(*old, replacement);
    EXPECT_NE(map.palette_revision(), seen);
    EXPECT_EQ(ground.at({1, 1}), map.cell({replacement, 3}));
    EXPECT_EQ(map.find_object(id)->tile, (TileRef{replacement, 5}));

    map.remove_tileset(*replacement);
    EXPECT_TRUE(ground.at({1, 1}).empty());
    EXPECT_EQ(ground.at({2, 1}), map.cell({map.find_tileset("kept"), 3}));
    EXPECT_FALSE(map.find_object(id));
}

TEST(Map, GroupsCombineStylesButNotBlendModes) {
    Map map = make_town();
    map.layers[1].style = {false, 0.5, {255, 0, 128, 255}, {1, 2}, {0.5, 2}, BlendMode::Add};
    map.find_layer(LayerId{3})->style = {true, 0.5, {128, 255, 128, 255}, {10, 20}, {0.5, 1}};
    LayerStyle found;
    for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle& style) {
        found = layer.id == LayerId{3} ? style : found;
    });
    EXPECT_EQ(found, (LayerStyle{false, 0.25, {128, 0, 64, 255}, {11, 22}, {0.25, 2}}));
}

TEST(Map, FindsAnObjectByItsCurrentId) {
    Map map;
    ObjectLayer& layer =
        *map.add_layer({"Things", ObjectLayer({{.name = "a"}, {.name = "b"}, {.name = "c"}})}).objects();
    layer.insert(1, {.id = ObjectId{4}, .name = "d"});
    layer.remove(0);
    layer.edit(1, [](Object& object) { object.id = ObjectId{9}; });
    EXPECT_FALSE(map.find_object(ObjectId{1}));
    EXPECT_FALSE(map.find_object(ObjectId{2}));
    EXPECT_EQ(map.find_object(ObjectId{4})->name, "d");
    EXPECT_EQ(map.find_object(ObjectId{9})->name, "b");
}

} // namespace
} // namespace tz::test
