#include "support/collision_maps.hpp"

#include <terrazzo/collide/mover.hpp>

namespace tz::test {
namespace {

std::string format_cell_types(const Map& map, CollisionOptions options) {
    Colliders colliders(map, std::move(options));
    std::string types;
    for (int x = 0; x < map.layout.size.width; ++x)
        types += ".s=#"[static_cast<int>(colliders.type_at({x, 0}))];
    return types;
}

TEST(Rules, SelectWhatIsSolid) {
    const Map map = make_ascii_map({"#/=PH "});
    EXPECT_EQ(format_cell_types(map, {}), "##==..");
    EXPECT_EQ(format_cell_types(map, {{{.solids = Solids::TileShapes}}}), ".#=...");
    EXPECT_EQ(format_cell_types(map, {{{.solids = Solids::MarkedCells}}}), "#.==..");
    EXPECT_EQ(format_cell_types(map, {{{.solids = Solids::EveryCell}}}), "##==#.");
    EXPECT_EQ(format_cell_types(map, {.property = "blocks"}), ".##...");
}

TEST(Rules, SelectHiddenAndGroupedLayers) {
    Map map = make_ascii_map({"#"});
    Layer ground = map.remove_layer(map.layers.front());
    ground.class_name = "Walls";
    ground.style = {.visible = false, .offset = {100, 0}, .parallax = {0.5, 0.5}};
    ground.properties.set("hard", {true});
    ground.properties.set("soft", {false});
    map.add_layer({.name = "Group", .content = GroupLayer{{ground}}, .style = {.offset = {0, 50}}});
    const auto is_selected = [&](LayerChoice choice) {
        Colliders colliders(map, {{{std::move(choice)}}});
        return !overlaps(colliders, Vec2{108, 58}).empty();
    };
    EXPECT_TRUE(is_selected({.name = "Ground"}) && is_selected({.name = "Group"}));
    EXPECT_TRUE(is_selected({.class_name = "Walls"}) && is_selected({.property = "hard"}));
    EXPECT_TRUE(is_selected({.predicate = [](const Layer& layer) { return !layer.style.visible; }}));
    EXPECT_FALSE(is_selected({.name = "Other"}) || is_selected({.property = "soft"}));
}

TEST(Rules, GiveLaddersACategoryOfTheirOwn) {
    const Map map = make_ascii_map({"H.#"});
    Colliders colliders(
        map,
        {{{}, {.solids = Solids::EveryCell, .surface = {CollisionType::Sensor, 2}, .class_name = "Ladder"}}});
    EXPECT_EQ(overlaps(colliders, Rect{0, 0, 48, 16}, 2).size(), 1U);
    EXPECT_EQ(move_box(colliders, {-20, 0, 8, 8}, {90, 0}).position.x, 24);
    EXPECT_EQ(move_box(colliders, {-20, 0, 8, 8}, {90, 0}, {.categories = 2}).position.x, 70);
}

TEST(Rules, MakeTheObjectsOfAnExplicitlySelectedLayerSolid) {
    Map map = make_ascii_map({" "});
    const Layer walls{.name = "Walls",
                      .content = ObjectLayer({make_box_shape({0, 0, 8, 8})}),
                      .class_name = "Blocking",
                      .properties = {{"hard", {true}}}};
    map.add_layer({.name = "Group", .content = GroupLayer{{walls}}});
    const auto count_colliders = [&](CollisionRule rule) {
        Colliders colliders(map, {{std::move(rule)}});
        return overlaps(colliders, Vec2{4, 4}).size();
    };
    EXPECT_EQ(count_colliders({{.name = "Walls"}}), 1U);
    EXPECT_EQ(count_colliders({{.class_name = "Blocking"}}), 1U);
    EXPECT_EQ(count_colliders({{.property = "hard"}}), 1U);
    EXPECT_EQ(count_colliders({}), 0U);
    EXPECT_EQ(count_colliders({{.name = "Group"}}), 0U);
    EXPECT_EQ(count_colliders({{.name = "Group"}, Solids::Objects}), 1U);
}

TEST(Rules, ThatNameNoLayerAreListed) {
    const CollisionOptions options{{{}, {{.name = "Gruond"}}, {{.name = "Ground"}}, {{.name = "Walls"}}}};
    EXPECT_EQ(find_unmatched_rules(make_ascii_map({"#"}), options), (std::vector<std::size_t>{1, 3}));
}

TEST(Surfaces, AreOverriddenByTheLayerThenTheTileThenTheShape) {
    Map map = make_ascii_map({"B"});
    const auto get_type = [&] { return Colliders(map).type_at({}); };
    map.layers[0].properties = make_string_property("collision", "none");
    EXPECT_EQ(get_type(), CollisionType::None);

    const std::shared_ptr<Tileset> tileset = make_ascii_tileset();
    Tile& tile = tileset->tiles.declare('B');
    tile.properties = make_string_property("collision", "platform");
    map.replace_tileset(*map.tilesets()[0], tileset);
    EXPECT_EQ(get_type(), CollisionType::Platform);

    Object shape = make_box_shape({0, 0, 16, 16});
    shape.properties = make_string_property("collision", "sensor");
    set_shapes(tile, {shape, make_box_shape({0, 0, 16, 16}, Shape::Text)});
    EXPECT_EQ(get_type(), CollisionType::Sensor);
}

} // namespace
} // namespace tz::test
