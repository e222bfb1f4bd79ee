#include "path/path_support.hpp"
#include "support/temporary_directory.hpp"

#include <terrazzo/level/streamed_world.hpp>

namespace tz::test {
namespace {

TEST(WorldPaths, CrossTheLoadedMapsAndAvoidTheirColliders) {
    StreamedWorld world = *stream_world(get_sample_path("overworld/overworld.world"));
    const Agent agent{.size = {8, 4}};
    std::vector<Vec2> waypoints;
    const Vec2 start{776, 776};
    EXPECT_EQ(world.paths().find_waypoints(start, start, waypoints), PathStatus::Unreachable);

    world.set_focus(world.bounds());
    world.finish_loading();
    const Vec2 goal{1200, 776};
    world.paths().find_waypoints(start, goal, waypoints, {.agent = agent, .fallback = Fallback::NearestCell});
    ASSERT_GE(waypoints.size(), 2U);
    EXPECT_GT(waypoints.back().x, 1024) << "the path must end in the next map";
    for (std::size_t i = 1; i < waypoints.size(); ++i)
        EXPECT_FALSE(cast_box(world.colliders(), Rect{-4, -2, 8, 4}.moved(waypoints[i - 1]),
                              waypoints[i] - waypoints[i - 1]));
}

TEST(WorldPaths, KeepAnAgentsBoxWithinTheLoadedMaps) {
    const Map map = make_ascii_map({"     ", "     ", "  #  ", "  #  ", "  #  ", "  #  "});
    Colliders colliders(map);
    const std::vector<PlacedColliders> maps{{&colliders}};
    Pathfinder finder{CollisionSpace(maps)};
    const PathQuery wide{.agent = Agent{.size = {18, 16}}};
    EXPECT_EQ(finder.cost_at({0, 0}, wide), impassable);
    EXPECT_EQ(finder.cost_at({4, 0}, wide), impassable);
    EXPECT_EQ(finder.find_path({1, 0}, {3, 0}, wide).cost, 2);
    // In row 0 this box would extend above the map, and in row 1 into the wall.
    EXPECT_FALSE(finder.find_path({1, 3}, {3, 3}, {.agent = Agent{.size = {16, 18}}}));
}

TEST(WorldPaths, WaypointsDoNotEndOutsideTheLoadedMapsOrOnImpassableTerrain) {
    const Map map = make_ascii_map({"... "});
    Colliders colliders(map);
    const std::vector<PlacedColliders> maps{{&colliders}};
    Pathfinder finder(CollisionSpace(maps), {.empty_cost = impassable, .agent = {.size = {8, 8}}});
    std::vector<Vec2> waypoints;
    EXPECT_EQ(finder.find_waypoints({24, 8}, {4, 12}, waypoints), PathStatus::Found);
    for (const Vec2 goal : {Vec2{-8, 8}, Vec2{3, 8}, Vec2{56, 8}}) {
        EXPECT_EQ(finder.find_waypoints({24, 8}, goal, waypoints), PathStatus::Unreachable) << goal.x;
        EXPECT_EQ(finder.find_waypoints({24, 8}, goal, waypoints, {.fallback = Fallback::NearestCell}),
                  PathStatus::Partial);
    }
}

struct BlockedRectangles : BlockedAreas {
    std::vector<Rect> items;

    void query(const Rect& area, std::vector<Rect>& rectangles) const override {
        std::ranges::copy_if(items, std::back_inserter(rectangles),
                             [&](const Rect& item) { return item.grown(1e-9).overlaps(area); });
    }
};

TEST(WorldPaths, FollowChangesOfTheBlockedAreas) {
    const Map map = make_ascii_map({"     ", "     ", "     "});
    Colliders colliders(map);
    BlockedRectangles blocked;
    const CollisionSpace space = CollisionSpace(colliders).with_blocked_areas(&blocked);
    Pathfinder finder(space, {.diagonals = Diagonals::Never});
    EXPECT_EQ(finder.find_path({0, 0}, {4, 0}).cost, 4);

    // This one lies between the centers of columns 1 and 2, in rows 0 and 1.
    blocked.items = {{30, -100, 4, 130}};
    EXPECT_EQ(finder.find_path({0, 0}, {4, 0}).cost, 8);
    std::vector<Vec2> waypoints;
    ASSERT_EQ(finder.find_waypoints({8, 8}, {72, 8}, waypoints, {.agent = Agent{.size = {8, 8}}}),
              PathStatus::Found);
    EXPECT_EQ(waypoints.size(), 4U);
    for (std::size_t i = 1; i < waypoints.size(); ++i)
        EXPECT_FALSE(
            cast_box(space, Rect{-4, -4, 8, 8}.moved(waypoints[i - 1]), waypoints[i] - waypoints[i - 1]));

    blocked.items = {{30, -1e12, 1e12, 2e12}};
    EXPECT_EQ(finder.find_path({0, 0}, {4, 0}).status, PathStatus::Unreachable);
    blocked.items.clear();
    EXPECT_EQ(finder.find_path({0, 0}, {4, 0}).cost, 4);
}

TEST(WorldPaths, AvoidAnUnloadedMapThatOverlapsALoadedOne) {
    const TemporaryDirectory directory;
    directory.write(
        "large.tmx",
        R"(<map orientation="orthogonal" width="40" height="4" tilewidth="16" tileheight="16"/>)");
    directory.write("small.tmx",
                    R"(<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16"/>)");
    StreamedWorld world = *stream_world(directory.write("overlap.world", R"({"maps": [
        {"fileName": "large.tmx", "x": 0, "y": 0, "width": 640, "height": 64},
        {"fileName": "small.tmx", "x": 547, "y": 3, "width": 32, "height": 32}]})"),
                                        {}, {.load_margin = 0});
    world.set_focus(Rect{0, 0, 16, 16});
    world.finish_loading();
    ASSERT_EQ(world.levels().size(), 1U);
    const Agent agent{.size = {8, 8}};
    const Path detour = world.paths().find_path({30, 0}, {39, 0}, {.agent = agent});
    EXPECT_NEAR(detour.cost, 5 + 4 * std::numbers::sqrt2, 1e-9);
    for (std::size_t i = 1; i < detour.cells.size(); ++i) {
        const Vec2 from = world.paths().get_position(detour.cells[i - 1]);
        EXPECT_FALSE(cast_box(world.colliders(), Rect{-4, -4, 8, 8}.moved(from),
                              world.paths().get_position(detour.cells[i]) - from));
    }

    world.set_focus(world.bounds());
    world.finish_loading();
    EXPECT_EQ(world.paths().find_path({30, 0}, {39, 0}, {.agent = agent}).cost, 9);
}

TEST(WorldPaths, AnEndlessMapIsSearchedOnlyAroundItsRemainingTiles) {
    Map map = make_empty_map({.tile_size{16, 16}, .infinite = true});
    // The distance covered exceeds what a window of this many cells could span.
    Pathfinder finder(map, {.max_cells = 256 * 128});
    for (int x = 0; x < 100 * 32; x += 32) {
        get_ground_layer(map).fill({x, 0, 32, 1}, make_ascii_cell(map, '#'));
        get_ground_layer(map).fill({x - 32, 0, 32, 1}, {});
        ASSERT_EQ(finder.find_path({x, -1}, {x, 1}).cost, 4) << x;
    }
}

} // namespace
} // namespace tz::test
