#include "path/path_support.hpp"

#include <terrazzo/collide/mover.hpp>

namespace tz::test {
namespace {

Rect get_box(const Agent& agent, Vec2 center) {
    return Rect::from_corners(center - agent.size / 2, center + agent.size / 2);
}

/// Drives the top-down mover along `waypoints`, and returns true if it reaches each of them.
bool can_follow(const CollisionSpace& space, const Agent& agent, std::span<const Vec2> waypoints) {
    Vec2 position = waypoints.front();
    for (const Vec2 target : waypoints) {
        for (int remaining_steps = 3; remaining_steps > 0; --remaining_steps)
            position = move_box(space, get_box(agent, position), (target - position) / remaining_steps,
                                {.perspective = Perspective::TopDown,
                                 .platforms = agent.platforms,
                                 .categories = agent.categories})
                           .position +
                       agent.size / 2;
        if (length(position - target) > 1e-4)
            return false;
    }
    return true;
}

/// Checks paths, smoothed paths and flow fields between random cells of `area`. Returns the number of paths.
int check_promise(Pathfinder& finder, const CollisionSpace& space, const Agent& agent, const IntRect& area,
                  TestRandom& random) {
    const PathQuery query{agent};
    int path_count = 0;
    for (int i = 0; i < 8; ++i) {
        const Point start = random.cell_in(area);
        const Point goal = random.cell_in(area);
        std::vector<Point> cells;
        if (finder.cost_at(start, query) == impassable || !finder.find_path(start, goal, cells, query))
            continue;
        ++path_count;
        std::vector<Vec2> waypoints;
        waypoints.reserve(cells.size());
        for (const Point cell : cells)
            waypoints.push_back(finder.get_position(cell, query));
        RC_ASSERT(can_follow(space, agent, waypoints));
        finder.smooth_path(cells, waypoints, query);
        RC_ASSERT(waypoints.front() == finder.get_position(start, query) &&
                  waypoints.back() == finder.get_position(goal, query));
        RC_ASSERT(can_follow(space, agent, waypoints));

        const Vec2 position = finder.get_position(start, query) + random.point_in({-6, -6, 12, 12});
        if (can_follow(
                space, agent,
                std::array{finder.get_position(start, query), position, finder.get_position(start, query)}) &&
            finder.find_waypoints(position, finder.get_position(goal, query), waypoints, query) ==
                PathStatus::Found)
            RC_ASSERT(waypoints.front() == position && can_follow(space, agent, waypoints));

        FlowField field;
        finder.compute_flow_field({&goal, 1}, field, impassable, query);
        RC_ASSERT(std::abs(field.get_cost(start) - finder.find_path(start, goal, query).cost) < 1e-8);
        RC_ASSERT(can_follow(space, agent,
                             std::array{finder.get_position(start, query),
                                        finder.get_position(*field.get_next_cell(start), query)}));
    }
    return path_count;
}

Agent generate_agent(TestRandom& random) {
    return {.size = random.pick(std::array<Vec2, 4>{
                {{}, {16, 16}, random.point_in({1, 1, 12, 12}), random.point_in({1, 1, 30, 30})}}),
            .footprint = random.below(5) == 0 ? Size{2, 2} : Size{1, 1}};
}

TEST(PathsAndColliders, TheMoverFollowsEveryPathBeforeAndAfterEdits) {
    int path_count = 0;
    check_with_random_seeds([&](TestRandom& random) {
        const IntRect area{26, 0, 12, 10};
        Map map =
            make_obstacle_map(random.layout({38, 10}),
                              std::string(45, ' ') + (random.below(2) == 0 ? "####" : "#/oL|=_2"), random);
        Colliders colliders(map, make_wall_rules());
        Pathfinder finder(colliders);
        const Agent agent = generate_agent(random);
        for (int round = 0; round < 2; ++round) {
            path_count += check_promise(finder, colliders, agent, area, random);
            get_ground_layer(map).set(random.cell_in(area), make_ascii_cell(map, '#'));
            for (int i = 0; i < 4; ++i)
                map.add_object(*map.layers[1].objects(), generate_wall(map, random));
        }
    });
    EXPECT_GT(path_count, 50);
}

TEST(PathsAndColliders, TheMoverFollowsEveryPathAcrossTheMapsOfAWorld) {
    int path_count = 0;
    check_with_random_seeds([&](TestRandom& random) {
        const Layout layout = random.layout({6, 8});
        const std::string tiles = std::string(30, ' ') + "#o|";
        std::array maps{make_obstacle_map(layout, tiles, random), make_obstacle_map(layout, tiles, random)};
        std::array colliders{Colliders(maps[0], make_wall_rules()), Colliders(maps[1], make_wall_rules())};
        const Vec2 misalignment = random.below(3) == 0 ? Vec2{-3, 5} : Vec2{};
        const Vec2 offset = Grid(layout).center({6, 0}) - Grid(layout).center({}) + misalignment;
        const std::vector<PlacedColliders> space{{&colliders[0]}, {&colliders[1], offset}};
        Pathfinder finder{CollisionSpace(space)};
        const Point origin = finder.grid().cell_at(Grid(layout).center({}));
        path_count +=
            check_promise(finder, space, generate_agent(random), {origin.x, origin.y, 12, 8}, random);
    });
    EXPECT_GT(path_count, 25);
}

TEST(PathsAndColliders, CostsAroundFencesEqualDijkstrasOnTheCollidersOwnCasts) {
    check_with_random_seeds([](TestRandom& random) {
        // The map is small next to its window, so orthogonal ones are searched by jumps.
        const Layout layout = random.layout({34, 7});
        Map map = make_obstacle_map(layout, std::string(50, ' ') + "###=", random);
        map.layers[0].style.offset = {};
        Colliders colliders(map, make_wall_rules());
        const Agent agent{.size = {3, 5}, .platforms = Platforms::Ignore};
        Pathfinder finder(colliders, {.agent = agent});
        const Grid grid(layout);
        const auto is_solid = [](const Collider& collider) {
            return collider.surface.type == CollisionType::Solid;
        };
        std::map<std::uint64_t, double> costs;
        const auto get_cost = [&](Point cell) {
            const auto [entry, is_new] = costs.try_emplace(to_hash_key(cell), 1);
            if (is_new &&
                (!layout.valid_cells().contains(cell) || colliders.type_at(cell) == CollisionType::Solid ||
                 std::ranges::any_of(overlaps(colliders, get_box(agent, grid.center(cell))), is_solid)))
                entry->second = impassable;
            return entry->second;
        };
        const ReferenceGraph reference{grid, Diagonals::WhenClear, get_cost, [&](Point from, Point to) {
                                           return !cast_box(colliders, get_box(agent, grid.center(from)),
                                                            grid.center(to) - grid.center(from),
                                                            {.platforms = Platforms::Ignore});
                                       }};
        for (int round = 0; round < 2; ++round) {
            if (const Point start = random.cell_in(layout.valid_cells()); get_cost(start) == 1)
                check_paths_from(finder, reference, start, layout.valid_cells(), random);
            finder.prepare();
            ObjectLayer& walls = *map.layers[1].objects();
            if (!walls.empty())
                walls.remove(0);
            map.add_object(walls, generate_wall(map, random));
            costs.clear();
        }
    });
}

TEST(PathsAndColliders, ASolidCellIsImpassable) {
    check_with_random_seeds([](TestRandom& random) {
        Map map = make_obstacle_map(random.layout({8, 8}), " .#B=P/as_Lo|H", random);
        Colliders colliders(map, make_wall_rules());
        Pathfinder finder(colliders);
        for (int i = 0; i < 64; ++i)
            RC_ASSERT(colliders.type_at({i % 8, i / 8}) != CollisionType::Solid ||
                      finder.cost_at({i % 8, i / 8}) == impassable);
    });
}

TEST(PathsAndColliders, PropertiesOfLayersTilesAndShapesApplyInTheSameOrder) {
    const auto tileset = make_ascii_tileset();
    const auto declare = [&](TileId id, const char* tile_type, Object shape, const char* shape_type) {
        shape.properties = *shape_type ? make_string_property("collision", shape_type) : Properties();
        tileset->tiles.declare(id).properties =
            *tile_type ? make_string_property("collision", tile_type) : Properties();
        set_shapes(tileset->tiles.declare(id), {shape});
    };
    declare(1, "solid", make_box_shape({0, 0, 16, 16}), "sensor");
    declare(2, "platform", make_box_shape({0, 0, 16, 16}), "solid");
    declare(3, "", make_box_shape({0, 0, 16, 16}, Shape::Text), "");
    Map map({{4, 1}, {16, 16}});
    map.add_layer({.properties = make_string_property("collision", "none")})
        .tiles()
        ->set({}, map.cell({tileset, 'B'}));
    TileLayer& layer = *map.add_layer({}).tiles();
    for (const int id : {1, 2, 3})
        layer.set({id, 0}, map.cell({tileset, static_cast<TileId>(id)}));
    Pathfinder finder(map);
    for (const auto& [x, expected] : {std::pair{0, 1.0}, {1, 1}, {2, impassable}, {3, 1}})
        EXPECT_EQ(finder.cost_at({x, 0}), expected) << x;
}

TEST(PathsAndColliders, AnOversizedTileBlocksTheCellsUnderItsShape) {
    const auto tileset =
        std::make_shared<Tileset>(Tileset{"trees", {48, 16}, {"trees.png", nullptr, {48, 16}}});
    set_shapes(tileset->tiles.declare(0), {make_box_shape({32, 0, 16, 16})});
    Map map({{40, 1}, {16, 16}});
    TileLayer& layer = *map.add_layer({}).tiles();
    Pathfinder finder(map);
    EXPECT_EQ(finder.cost_at({33, 0}), 1);
    layer.set({31, 0}, map.cell({tileset, 0}));
    EXPECT_EQ(finder.cost_at({32, 0}), 1);
    EXPECT_EQ(finder.cost_at({33, 0}), impassable);
    layer.set({31, 0}, {});
    EXPECT_EQ(finder.cost_at({33, 0}), 1);
}

TEST(PathsAndColliders, SizesFootprintsAndCategoriesShareOnePathfinder) {
    Map map = make_ascii_map({"   #   ", "       ", "   #   ", "   #   ", "   #   ", "       ", "       "});
    Object door = make_box_shape({48, 16, 16, 16});
    door.properties.set("category", {2});
    map.add_object(*map.add_layer({"Walls", ObjectLayer{}}).objects(), door);
    Pathfinder finder(map, {.diagonals = Diagonals::Never, .collision = make_wall_rules()});
    const auto get_cost = [&](const Agent& agent) { return finder.find_path({1, 1}, {5, 1}, {agent}).cost; };
    EXPECT_EQ(get_cost({}), 12);
    EXPECT_EQ(get_cost({.size = {16, 16}, .categories = 1}), 4);
    EXPECT_EQ(get_cost({.size = {16, 17}, .categories = 1}), 14);
    EXPECT_EQ(get_cost({.footprint = {2, 2}, .categories = 1}), 12);
    EXPECT_EQ(get_cost({.footprint = {2, 3}, .categories = 1}), impassable);
    EXPECT_EQ(finder.get_position({1, 1}, {Agent{.footprint = {2, 2}}}), (Vec2{32, 32}));
    EXPECT_TRUE(
        (finder.get_footprint({1, 1}, {Agent{.footprint = {2, 1}}}) == std::vector<Point>{{1, 1}, {2, 1}}));
}

TEST(PathsAndColliders, AFootprintPaysTheHighestCostOfItsCells) {
    check_with_random_seeds([](TestRandom& random) {
        const IntRect area{0, 0, 12, 10};
        Map map = make_empty_map(random.layout(area.size()));
        // Few costly cells select jump point search.
        fill_randomly(map, get_ground_layer(map), area, std::string(random.below(2) * 150, '.') + "....23r",
                      random);
        Pathfinder finder(map, {.agent = {.footprint = {2, 1 + random.below(2)}}});
        const ReferenceGraph cells = make_ascii_graph(map, area, Diagonals::WhenClear);
        ReferenceGraph reference = cells;
        reference.get_cost = [&](Point cell) {
            double cost = 0;
            for (const Point occupied : finder.get_footprint(cell))
                cost = std::max(cost, cells.get_cost(occupied));
            return cost;
        };
        for (int round = 0; round < 2; ++round) {
            if (const Point start = random.cell_in(area); reference.get_cost(start) != impassable)
                check_paths_from(finder, reference, start, area, random);
            finder.prepare();
            get_ground_layer(map).set(random.cell_in(area),
                                      make_ascii_cell(map, random.pick(std::string("3r"))));
        }
    });
}

TEST(PathsAndColliders, ExtraCostsCallbacksAndFlowFieldsCoverTheWholeFootprint) {
    const Map map = make_ascii_map({"      ", "   3  "});
    Pathfinder finder(map, {.agent = {.footprint = {2, 2}}});
    const Point goal{4, 0};
    FlowField field;
    finder.compute_flow_field({&goal, 1}, field);
    EXPECT_EQ(field.get_cost({0, 0}), 1 + 3 + 3 + 1);
    finder.set_extra_cost({5, 1}, 10);
    EXPECT_EQ(finder.cost_at(goal), 11);
    EXPECT_EQ(finder.find_path({0, 0}, goal).cost, 1 + 3 + 3 + 11);
    EXPECT_FALSE(finder.find_path(
        {0, 0}, goal, [](Point cell, double cost) { return cell == Point{2, 1} ? impassable : cost; }));
}

TEST(PathsAndColliders, WaypointsDoNotLeaveAnEnclosedStartThroughAFence) {
    // The fence is at x = 24. The agent fits between it and the wall at x = 32, but in no cell on that side.
    const Map map = make_ascii_map({"####", " |##", "####"});
    Pathfinder finder(map, {.agent = {.size = {6, 6}}});
    std::vector<Vec2> waypoints;
    EXPECT_EQ(finder.find_waypoints({28, 24}, {8, 24}, waypoints), PathStatus::Unreachable);
    EXPECT_EQ(finder.find_waypoints({28, 24}, {8, 24}, waypoints, {.fallback = Fallback::NearestCell}),
              PathStatus::Partial);
    EXPECT_TRUE((waypoints == std::vector<Vec2>{{28, 24}}));
}

TEST(PathsAndColliders, WaypointsLeaveANarrowGapAroundACorner) {
    const Map map = make_ascii_map({"    ", " |##", " |##", "####"});
    Colliders colliders(map);
    const Agent agent{.size = {6, 6}};
    Pathfinder finder(colliders, {.agent = agent});
    std::vector<Vec2> waypoints;
    // The second start penetrates the fence by less than the mover's tolerance.
    for (const Vec2 start : {Vec2{28, 40}, Vec2{27 - 5e-7, 40}}) {
        ASSERT_EQ(finder.find_waypoints(start, {8, 40}, waypoints), PathStatus::Found);
        EXPECT_EQ(waypoints.front(), start);
        EXPECT_TRUE(can_follow(colliders, agent, waypoints));
    }
}

TEST(PathsAndColliders, APlatformBlocksOnlyDownwardSteps) {
    const Map map = make_ascii_map({" ", "=", " "});
    Pathfinder finder(map);
    EXPECT_FALSE(finder.find_path({0, 0}, {0, 2}));
    EXPECT_TRUE(finder.find_path({0, 2}, {0, 0}));
    EXPECT_TRUE(finder.find_path({0, 0}, {0, 2}, {Agent{.platforms = Platforms::Ignore}}));
}

/// Dijkstra's algorithm on the visibility graph of the solid cells' corners, inflated by the agent's box.
double compute_any_angle_length(Colliders& colliders, const Agent& agent, Vec2 start, Vec2 goal) {
    const Map& map = colliders.map();
    const Rect bounds =
        to_rect(Grid(map.layout).bounds(map.layout.valid_cells())).grown(-agent.size.x / 2 + 1e-9);
    std::vector<Vec2> nodes{start, goal};
    map.layers[0].tiles()->for_each_cell([&](Point cell, Cell) {
        for (const Vec2 corner : Rect{16.0 * cell.x, 16.0 * cell.y, 16, 16}.grown(agent.size.x / 2).corners())
            if (bounds.contains(corner) && overlaps(colliders, get_box(agent, corner)).empty())
                nodes.push_back(corner);
    });
    std::vector<double> distances(nodes.size(), impassable);
    std::priority_queue<std::pair<double, std::size_t>> queue;
    for (queue.emplace(distances[0] = 0, 0); queue.top().second != 1;) {
        const std::size_t from = queue.top().second;
        queue.pop();
        for (std::size_t to = 0; to < nodes.size(); ++to)
            if (const double total = distances[from] + length(nodes[to] - nodes[from]);
                total < distances[to] &&
                !cast_box(colliders, get_box(agent, nodes[from]), nodes[to] - nodes[from]))
                queue.emplace(-(distances[to] = total) - length(goal - nodes[to]), to);
    }
    return distances[1];
}

TEST(Waypoints, AreWithinTwoPercentOfTheShortestAnyAnglePath) {
    TestRandom random(5);
    const IntRect area{0, 0, 16, 16};
    const Agent agent{.size = {6, 6}};
    std::vector<double> ratios;
    while (ratios.size() < 60) {
        Map map = make_empty_map({area.size(), {16, 16}});
        fill_randomly(map, get_ground_layer(map), area, ratios.size() % 2 == 0 ? "    #" : "         #",
                      random);
        Colliders colliders(map);
        Pathfinder finder(colliders, {.agent = agent});
        const Point start = random.cell_in({0, 0, 5, 16});
        const Vec2 goal = finder.get_position(random.cell_in({11, 0, 5, 16}));
        std::vector<Vec2> waypoints;
        if (finder.cost_at(start) == impassable ||
            finder.find_waypoints(finder.get_position(start), goal, waypoints) != PathStatus::Found)
            continue;
        double total = 0;
        for (std::size_t i = 1; i < waypoints.size(); ++i)
            total += length(waypoints[i] - waypoints[i - 1]);
        ratios.push_back(total / compute_any_angle_length(colliders, agent, waypoints.front(), goal));
    }
    const double mean = std::ranges::fold_left(ratios, 0.0, std::plus()) / static_cast<double>(ratios.size());
    RecordProperty("mean_ratio", std::to_string(mean));
    EXPECT_GT(std::ranges::min(ratios), 1 - 1e-6);
    EXPECT_LT(mean, 1.02);
}

TEST(Waypoints, StayOutOfTerrainThatThePathAvoids) {
    const Map map = make_ascii_map({" 333 ", " 333 ", "     "});
    Pathfinder finder(map);
    std::vector<Vec2> waypoints;
    ASSERT_EQ(finder.find_waypoints({8, 8}, {72, 8}, waypoints), PathStatus::Found);
    EXPECT_TRUE(std::ranges::equal(waypoints, std::vector<Vec2>{{8, 8}, {16, 32}, {64, 32}, {72, 8}},
                                   [](Vec2 a, Vec2 b) { return length(a - b) < 0.01; }));
}

} // namespace
} // namespace tz::test
