/// Comparing and merging separately loaded versions of a map.

#include "support/level_maps.hpp"

#include <terrazzo/format/save.hpp>
#include <terrazzo/level/map_versions.hpp>

#include <format>
#include <map>
#include <ranges>

namespace tz::test {
namespace {

Map load_version(const std::string& text) {
    return *load_map("game/map.tmx", {LevelFixture(text).memory});
}

Result<MapMerge> merge_versions(const std::string& base, const std::string& ours, const std::string& theirs) {
    return merge_maps(load_version(base), load_version(ours), load_version(theirs),
                      Loader({LevelFixture().memory}));
}

std::vector<std::string> list_conflicts(const MapMerge& merge) {
    return merge.conflicts | std::views::transform(&MergeConflict::text) | std::ranges::to<std::vector>();
}

std::string make_chest(int x, int gold) {
    return std::format(R"(<object id="1" name="chest" x="{}"><properties>
        <property name="gold" type="int" value="{}"/></properties></object>)",
                       x, gold);
}

TileId get_tile_id(const Map& map, std::string_view layer, Point cell) {
    return map.tile(map.find_layer(layer)->tiles()->at(cell)).id;
}

TEST(CompareMaps, NamesChangedCellsObjectsAndProperties) {
    const Map before = load_version(MapText{make_chest(8, 5) + R"(<object id="2" type="Door"/>)"});
    const Map after =
        load_version(MapText{.objects = make_chest(24, 7) + R"(<object id="3" name="key" x="2"/>)",
                             .cells = "0,5,5,0, 0,0,0,0, 0,0,0,0, 2,2,2,2147483650"});
    const MapComparison comparison = compare_maps(before, after);
    EXPECT_EQ(comparison.text, R"(layer "Ground": 3 cells changed
  (1, 0) to (2, 0): empty -> "props" 0
  (3, 3): "terrain" 1 -> "terrain" 1 flipped horizontal
object 2 "Door": removed from layer "Things"
object 1 "chest": position: (8, 0) -> (24, 0)
object 1 "chest": properties.gold: 5 -> 7
object 3 "key": added to layer "Things"
  position: (2, 0)
)");
    EXPECT_THAT(comparison.changes.front().cells, ElementsAre(Point{1, 0}, Point{2, 0}, Point{3, 3}));
    EXPECT_THAT(compare_maps(before, after, {.max_cell_lines = 1}).text, HasSubstr("  and 1 more\n"));
}

TEST(CompareMaps, IgnoresSyntaxEncodingAndFirstGids) {
    const Map map = load_version(MapText{make_chest(8, 5)});
    EXPECT_EQ(compare_maps(map, load_version(*map_text(map, map.path, {Syntax::Json, Encoding::Zstd}))).text,
              "");
    const MapText renumbered{
        make_chest(8, 5),
        R"(<tileset firstgid="1" source="props.tsx"/><tileset firstgid="9" source="terrain.tsx"/>)",
        "0,0,0,0, 0,0,0,0, 0,0,0,0, 10,10,10,10"};
    EXPECT_EQ(compare_maps(map, load_version(renumbered)).text, "");
}

TEST(CompareMaps, RecognizesObjectsWithoutIds) {
    const MapComparison comparison =
        compare_maps(load_version(MapText{R"(<object name="a" x="1"/><object name="b" x="2"/>)"}),
                     load_version(MapText{R"(<object name="b" x="3"/>)"}));
    ASSERT_EQ(comparison.changes.size(), 2U);
    EXPECT_EQ(comparison.changes[0].kind, MapChange::Kind::Removed);
    EXPECT_EQ(comparison.changes[1].old_object, ObjectId{2});
    EXPECT_EQ(comparison.changes[1].new_object, ObjectId{1});
}

TEST(MergeMaps, CombinesSeparateEditsOfOneLayerAndOneObject) {
    const auto merge =
        merge_versions(MapText{make_chest(8, 5)},
                       MapText{.objects = make_chest(24, 5), .cells = "3,4,0,0, 0,0,0,0, 0,0,0,0, 2,2,2,2"},
                       MapText{.objects = make_chest(8, 7), .cells = "0,4,1,0, 0,0,0,0, 0,0,0,0, 0,2,2,2"});
    EXPECT_THAT(list_conflicts(*merge), ElementsAre());
    const MapText expected{.objects = make_chest(24, 7), .cells = "3,4,1,0, 0,0,0,0, 0,0,0,0, 0,2,2,2"};
    EXPECT_EQ(*map_text(merge->map, "game/map.tmx"), *map_text(load_version(expected), "game/map.tmx"));
}

TEST(MergeMaps, RenumbersClashingIdsWithTheirReferencesButAddsEqualItemsOnce) {
    const std::string sign = R"(<object id="4" name="sign"/>)";
    const auto make_pair = [](int x) {
        return std::format(
            R"(<object id="2" type="Switch"><properties><property name="target" type="object" value="3"/>
            </properties></object><object id="3" type="Door" x="{}"/>)",
            x);
    };
    const auto merge =
        merge_versions(MapText{}, MapText{make_pair(10) + sign}, MapText{make_pair(20) + sign});
    EXPECT_THAT(list_conflicts(*merge), ElementsAre());
    EXPECT_EQ(merge->map.find_layer("Things")->objects()->size(), 5U);
    std::map<bool, double> door_x_by_side;
    for (const FoundObject& trigger : merge->map.objects_of_class("Switch"))
        door_x_by_side[trigger->id == ObjectId{2}] =
            merge->map.find_object(*trigger->properties.find("target")->get_if<ObjectId>())->position.x;
    EXPECT_EQ(door_x_by_side, (std::map<bool, double>{{true, 10}, {false, 20}}));
    EXPECT_EQ(merge->map.next_object_id, 7);
}

TEST(MergeMaps, AConflictKeepsOurValueAndRecordsTheirs) {
    const auto merge =
        merge_versions(MapText{make_chest(8, 5)},
                       MapText{.objects = make_chest(8, 6), .cells = "3,0,0,0, 0,0,0,0, 0,0,0,0, 2,2,2,2"},
                       MapText{.objects = make_chest(9, 7), .cells = "4,1,0,0, 0,0,0,0, 0,0,0,0, 2,2,2,2"});
    EXPECT_THAT(
        list_conflicts(*merge),
        ElementsAre(R"(layer "Ground": cell (0, 0): base empty, ours "terrain" 2, theirs "terrain" 3)",
                    R"(object 1 "chest": properties.gold: base 5, ours 6, theirs 7)"));
    const Map& map = merge->map;
    EXPECT_EQ(get_tile_id(map, "Ground", {0, 0}), 2U);
    EXPECT_EQ(get_tile_id(map, "Merge conflicts/Ground (theirs)", {0, 0}), 3U);
    EXPECT_EQ(map.find_object("chest")->position.x, 9);
    EXPECT_EQ(*map.find_object("chest")->properties.find("gold"), Value{6});
    EXPECT_EQ(*map.find_object(R"(object 1 "chest": properties.gold)")->properties.find("theirs"),
              Value{"7"});
}

TEST(MergeMaps, KeepsALayerThatOneSideRemovedAndTheOtherEdited) {
    const auto make_version = [](const std::string& objects) {
        return MapText{.more_layers = R"(<group id="3" name="Town"><objectgroup id="4" name="People">)" +
                                      objects + R"(<object id="2" name="mayor"/></objectgroup></group>)"};
    };
    for (const bool ours_removes : {true, false}) {
        const MapText edited = make_version(make_chest(8, 6));
        const auto merge = merge_versions(make_version(make_chest(8, 5)), ours_removes ? MapText{} : edited,
                                          ours_removes ? edited : MapText{});
        EXPECT_THAT(list_conflicts(*merge),
                    ::testing::Contains(ours_removes
                                            ? R"(object 1 "chest": removed in ours, edited in theirs)"
                                            : R"(object 1 "chest": edited in ours, removed in theirs)"));
        EXPECT_EQ(*merge->map.find_object("Town/People/chest")->properties.find("gold"), Value{6});
        EXPECT_TRUE(merge->map.find_object("Town/People/mayor"));
    }
}

TEST(MergeMaps, CombinesEditsOfAnEmbeddedTileset) {
    const auto make_version = [](const std::string& tiles) {
        return MapText{.tilesets = R"(<tileset firstgid="1" name="t" tilewidth="16" tileheight="16">
                                      <image source="tiles.ppm"/>)" +
                                   tiles + "</tileset>"};
    };
    const auto merge = merge_versions(make_version(""), make_version(R"(<tile id="1" type="Wall"/>)"),
                                      make_version(R"(<tile id="2" type="Lava"/>)"));
    ASSERT_EQ(merge->map.tilesets().size(), 1U);
    const Tileset& tileset = *merge->map.tile(merge->map.find_layer("Ground")->tiles()->at({0, 3})).tileset;
    EXPECT_EQ(tileset.tiles.find(1)->class_name, "Wall");
    EXPECT_EQ(tileset.tiles.find(2)->class_name, "Lava");
}

TEST(MergeMaps, KeepsARemovedTilesetThatTheOtherSideNowUses) {
    const auto merge =
        merge_versions(MapText{}, MapText{.tilesets = R"(<tileset firstgid="1" source="terrain.tsx"/>)"},
                       MapText{.cells = "6,0,0,0, 0,0,0,0, 0,0,0,0, 2,2,2,2"});
    EXPECT_EQ(merge->map.tile(merge->map.find_layer("Ground")->tiles()->at({0, 0})),
              (TileRef{merge->map.find_tileset("props"), 1}));
}

TEST(MergeMaps, RefusesAResizeThatShiftsOrCropsTheOtherSidesEdits) {
    const auto resize = [](int height, const std::string& cells) {
        const std::string size = std::format(R"(width="4" height="{}")", height);
        const std::string text = replace_first(MapText{.cells = cells}, R"(width="4" height="4")", size);
        return replace_first(text, R"(width="4" height="4")", size);
    };
    const MapText painted{.cells = "0,0,0,0, 0,0,0,0, 0,0,0,0, 3,2,2,2"};
    const auto extended =
        merge_versions(MapText{}, painted, resize(5, "0,0,0,0, 0,0,0,0, 0,0,0,0, 2,2,2,2, 0,0,0,4"));
    EXPECT_EQ(get_tile_id(extended->map, "Ground", {0, 3}), 2U);
    EXPECT_EQ(get_tile_id(extended->map, "Ground", {3, 4}), 3U);
    EXPECT_THAT(merge_versions(MapText{}, painted, resize(5, "0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,0, 2,2,2,2"))
                    .error()
                    .message,
                HasSubstr("theirs resizes the map to 4x5 with an offset"));
    EXPECT_THAT(merge_versions(MapText{}, resize(3, "0,0,0,0, 0,0,0,0, 0,0,0,0"), painted).error().message,
                HasSubstr("ours resizes the map to 4x3, which excludes cell (0, 3)"));
}

TEST(MergeMaps, RefusesTileIdsThatOneSideAdjustedToAWiderExternalAtlas) {
    const auto make_version = [](const std::string& first_row, const std::string& last_row) {
        return MapText{.tilesets = R"(<tileset firstgid="1" source="terrain.tsx"/>)",
                       .cells = first_row + ", 0,0,0,0, 0,0,0,0, " + last_row};
    };
    const MapText base = make_version("0,0,0,0", "2,5,6,10");
    const MapText painted = make_version("7,0,0,0", "2,5,6,10");
    // From 4 columns to 5, the ids 4, 5 and 9 become 5, 6 and 11.
    const MapText widened = make_version("0,0,0,0", "2,6,7,12");
    EXPECT_THAT(merge_versions(base, painted, widened).error().message,
                HasSubstr("theirs adjusts its tile ids"));
    EXPECT_TRUE(merge_versions(base, make_version("7,0,0,0", "2,6,7,12"), widened));
    EXPECT_TRUE(merge_versions(base, painted, make_version("0,0,0,0", "2,3,6,1")));
}

TEST(MergeMaps, CombinesCommentsAndUnknownFields) {
    const auto merge =
        merge_versions(MapText{R"(<!-- old --><object id="1"/>)"},
                       MapText{R"(<!-- old --><object id="1" a="1"/><object id="2" x="1"/>)"},
                       MapText{R"(<object id="1" a="2"/><object id="2" x="2" b="3"/><!-- new -->)"});
    EXPECT_THAT(list_conflicts(*merge), ElementsAre("object 1: a: base unknown, ours 1, theirs 2"));
    const std::string text = *map_text(merge->map, "game/map.tmx");
    EXPECT_THAT(text, HasSubstr(R"(<object id="3" x="2" y="0" b="3"/>)"));
    EXPECT_THAT(text, HasSubstr("<!-- new -->"));
    EXPECT_THAT(text, ::testing::Not(HasSubstr("<!-- old -->")));
}

} // namespace
} // namespace tz::test
