#include "path/path_support.hpp"

namespace {
std::size_t allocations = 0;
}

// NOLINTBEGIN: these count the test program's allocations.
void* operator new(std::size_t size) {
    ++allocations;
    return std::malloc(size);
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return operator new(size);
}
void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}
// NOLINTEND

namespace tz::test {
namespace {

TEST(Paths, CostTheSameAsDijkstrasBeforeAndAfterEdits) {
    check_with_random_seeds([](TestRandom& random) {
        const Size size = random.pick(std::array<Size, 4>{{{64, 6}, {5, 70}, {135, 4}, {20, 20}}});
        const IntRect area{0, 0, size.width, size.height};
        const Diagonals diagonals = random.below(4) == 0 ? Diagonals::Never : Diagonals::WhenClear;
        Map map = make_empty_map(random.layout(size));
        Pathfinder finder(map, {.diagonals = diagonals});
        for (const std::string_view ids : {"                  #", "  . #", " .23r#"}) {
            fill_randomly(map, get_ground_layer(map), area, ids, random);
            const ReferenceGraph reference = make_ascii_graph(map, area, diagonals);
            check_paths(finder, reference, area, random);
            finder.prepare();
            check_paths(finder, reference, area, random);
        }
    });
}

TEST(Paths, GoAroundTheTilesOfAnInfiniteMap) {
    check_with_random_seeds([](TestRandom& random) {
        Layout layout = random.layout({});
        layout.infinite = true;
        Map map = make_empty_map(layout);
        const IntRect area{-9, -32, 9, 9};
        fill_randomly(map, get_ground_layer(map), area, random.below(2) == 0 ? " #" : " 3#", random);
        Pathfinder finder(map);
        check_paths(finder, make_ascii_graph(map, area.grown(8), Diagonals::WhenClear), area.grown(1),
                    random);
    });
}

TEST(Paths, StayOptimalAsSingleCellsAndExtraCostsChange) {
    check_with_random_seeds([](TestRandom& random) {
        const IntRect area{0, 0, 40, 9};
        Map map = make_empty_map(random.layout(area.size()));
        fill_randomly(map, get_ground_layer(map), area, random.below(4) == 0 ? "  2#" : "    #", random);
        Pathfinder finder(map);
        finder.prepare();
        ReferenceGraph reference = make_ascii_graph(map, area, Diagonals::WhenClear);
        std::map<std::uint64_t, double> extra_costs;
        reference.get_cost = [&, get_tile_cost = reference.get_cost](Point cell) {
            return get_tile_cost(cell) + extra_costs[to_hash_key(cell)];
        };
        for (int round = 0; round < 3; ++round) {
            for (int i = 0; i < 12; ++i) {
                const Point cell = random.cell_in({16, 0, 6, 9});
                if (random.below(2) == 0)
                    get_ground_layer(map).set(cell,
                                              make_ascii_cell(map, random.pick(std::string_view("   ##r"))));
                else
                    finder.set_extra_cost(cell, extra_costs[to_hash_key(cell)] = random.pick(
                                                    std::array{0.0, 0.0, 1.5, impassable, impassable}));
            }
            if (random.below(2) == 0)
                finder.prepare();
            check_paths(finder, reference, area, random);
        }
    });
}

TEST(Paths, EndAtTheNearestReachableCellOnRequest) {
    const Map map = make_ascii_map({"   #   ", "   # # ", "   #   "});
    Pathfinder finder(map);
    for (const Point goal : {Point{4, 1}, Point{5, 1}, Point{900, 1}}) {
        EXPECT_EQ(finder.find_path({0, 1}, goal).status, PathStatus::Unreachable);
        const Path path = finder.find_path({0, 1}, goal, {.fallback = Fallback::NearestCell});
        EXPECT_EQ(path.status, PathStatus::Partial);
        EXPECT_TRUE(std::ranges::equal(path.cells, std::array<Point, 3>{{{0, 1}, {1, 1}, {2, 1}}}));
    }
    const auto block_column = [](Point cell, double cost) { return cell.x == 2 ? impassable : cost; };
    EXPECT_EQ(finder.find_path({0, 1}, {6, 1}, {.adjust = block_column, .fallback = Fallback::NearestCell})
                  .cells.back(),
              (Point{1, 1}));
}

TEST(Paths, AreTheSameWhenSpreadOverCallsOrThreads) {
    TestRandom random(3);
    const IntRect area{0, 0, 40, 40};
    Map map = make_empty_map({area.size(), {16, 16}});
    fill_randomly(map, get_ground_layer(map), area, "    23##", random);
    Pathfinder finder(map);
    std::vector<PathRequest> requests(60);
    for (PathRequest& request : requests)
        request = {random.cell_in(area), random.cell_in(area.grown(1))};
    finder.find_paths(requests, {}, Executor::make_thread_pool(3));
    const ReferenceGraph reference = make_ascii_graph(map, area, Diagonals::WhenClear);
    int call_count = 0;
    for (const PathRequest& request : requests) {
        PathSearch search(request.start, request.goal);
        Path path;
        do {
            path = finder.continue_search(search, 10);
            ++call_count;
            finder.find_path(request.goal, request.start);
        } while (path.status == PathStatus::InProgress);
        EXPECT_EQ(path.status, request.status);
        if (!path)
            continue;
        EXPECT_NEAR(reference.compute_path_cost(request.cells), request.cost, 1e-8);
        EXPECT_NEAR(reference.compute_path_cost(path.cells), request.cost, 1e-8);
    }
    EXPECT_GT(call_count, 200);
}

TEST(Paths, ASpreadSearchNeverReturnsAPathThatAnEditHasBlocked) {
    Map map = make_ascii_map({"2222222222", "2########2", "2222222222"});
    Pathfinder finder(map);
    PathSearch search({0, 0}, {9, 0});
    ASSERT_EQ(finder.continue_search(search, 5).status, PathStatus::InProgress);
    get_ground_layer(map).set({2, 0}, make_ascii_cell(map, '#'));
    Path path;
    do {
        path = finder.continue_search(search, 5);
    } while (path.status == PathStatus::InProgress);
    EXPECT_EQ(path.cost, 2 * 13);
}

TEST(FlowField, LeadsEveryCellToItsNearestGoalWithinTheRange) {
    check_with_random_seeds([](TestRandom& random) {
        const IntRect area{0, 0, 11, 9};
        Map map = make_empty_map(random.layout(area.size()));
        fill_randomly(map, get_ground_layer(map), area, random.below(2) == 0 ? "   #" : "  23r#", random);
        const std::array goals{random.cell_in(area), random.cell_in(area)};
        for (const Point goal : goals)
            get_ground_layer(map).set(goal, {});
        const Point start = random.cell_in(area);
        Pathfinder finder(map);
        // Like a unit's own cell, `start` is blocked for others but has a route itself.
        if (!std::ranges::contains(goals, start)) {
            get_ground_layer(map).set(start, {});
            finder.set_extra_cost(start, impassable);
        }
        const double range = random.below(2) == 0 ? impassable : random.between(0, 9);
        FlowField field;
        finder.compute_flow_field(goals, field, range);
        for (int i = 0; i < 20; ++i) {
            Point cell = i == 0 ? start : random.cell_in(area);
            if (cell != start && finder.cost_at(cell) == impassable)
                continue;
            const double expected =
                std::min(finder.find_path(cell, goals[0]).cost, finder.find_path(cell, goals[1]).cost);
            RC_ASSERT(field.get_next_cell(cell).has_value() == (expected != impassable && expected <= range));
            if (!field.get_next_cell(cell))
                continue;
            RC_ASSERT(std::abs(field.get_cost(cell) - expected) < 1e-8);
            std::vector cells{cell};
            while (*field.get_next_cell(cell) != cell)
                cells.push_back(cell = *field.get_next_cell(cell));
            RC_ASSERT(std::ranges::contains(goals, cell));
            RC_ASSERT(std::abs(make_ascii_graph(map, area, Diagonals::WhenClear).compute_path_cost(cells) -
                               expected) < 1e-8);
        }
    });
}

TEST(FlowField, CostsTheSameAsDijkstrasWithUniformCosts) {
    check_with_random_seeds([](TestRandom& random) {
        const IntRect area{0, 0, 24, 16};
        Map map = make_empty_map({area.size(), {16, 16}});
        fill_randomly(map, get_ground_layer(map), area, random.below(2) == 0 ? "   #" : "            #",
                      random);
        const Point goal = random.cell_in(area); // It may be solid.
        FlowField field;
        Pathfinder(map).compute_flow_field({&goal, 1}, field);
        // With uniform costs a path costs the same in both directions.
        const auto expected = make_ascii_graph(map, area, Diagonals::WhenClear).compute_costs(goal);
        for (int i = 0; i < area.size().area(); ++i) {
            const Point cell{i % area.width, i / area.width};
            const auto entry = expected.find(to_hash_key(cell));
            const double cost = entry == expected.end() ? impassable : entry->second;
            RC_ASSERT(field.get_cost(cell) == cost || std::abs(field.get_cost(cell) - cost) < 1e-8);
        }
    });
}

TEST(Paths, ASpreadSearchFromBothEndsNeverReturnsAPathThatAnEditHasBlocked) {
    Map map = make_ascii_map({"2222222222", "2########2", "2222222222"});
    Pathfinder finder(map);
    finder.prepare();
    PathSearch search({0, 0}, {9, 0});
    ASSERT_EQ(finder.continue_search(search, 4).status, PathStatus::InProgress);
    get_ground_layer(map).set({8, 0}, make_ascii_cell(map, '#'));
    Path path;
    do {
        path = finder.continue_search(search, 4);
    } while (path.status == PathStatus::InProgress);
    EXPECT_EQ(path.cost, 2 * 13);
}

TEST(Paths, AnAnimationBlocksWithTheShapesOfItsFirstFrame) {
    const auto tileset =
        std::make_shared<Tileset>(Tileset{"frames", {8, 8}, {"frames.png", nullptr, {16, 8}}});
    tileset->tiles.declare(0).animation = {{1, std::chrono::milliseconds(50)}};
    tileset->tiles.declare(1).collision =
        std::make_shared<Layer>(Layer{"", ObjectLayer({Object{.size = {8, 8}}})});
    Map map({{2, 1}, {8, 8}});
    map.add_layer({}).tiles()->set({}, map.cell({tileset, 0}));
    EXPECT_EQ(Pathfinder(map).cost_at({}), impassable);
}

TEST(Paths, CutNoCorners) {
    const Map map = make_ascii_map({" # ", "  #", " # "});
    Pathfinder finder(map);
    EXPECT_EQ(finder.find_path({0, 0}, {1, 1}).cost, 2);
    EXPECT_EQ(finder.find_path({1, 1}, {2, 2}).status, PathStatus::Unreachable);
    EXPECT_EQ(finder.find_path({0, 0}, {0, 0}).cells.size(), 1U);
    EXPECT_FALSE(finder.find_path({0, 0}, {-1, 0}) || finder.find_path({INT32_MIN, 0}, {0, INT32_MAX}));
}

TEST(Paths, ReadCostsFromLayersPropertiesAndCallbacks) {
    Map map = make_ascii_map({"3#/=. 3"});
    TileLayer& roads = *map.add_layer({.name = "Roads"}).tiles();
    roads.fill({0, 0, 2, 1}, make_ascii_cell(map, 'r'));
    roads.set({6, 0}, make_ascii_cell(map, '.'));
    const auto costs = [&](PathOptions options) {
        Pathfinder finder(map, std::move(options));
        std::vector<double> row(7);
        std::ranges::generate(row, [&, x = 0]() mutable { return finder.cost_at({x++, 0}); });
        return row;
    };
    constexpr double wall = impassable;
    EXPECT_EQ(costs({.empty_cost = 9}), (std::vector<double>{0.5, wall, wall, 1, 1, 9, 3}));
    EXPECT_EQ(costs({.layers{.name = "Roads"}, .empty_cost = NAN}),
              (std::vector<double>{0.5, 0.5, wall, wall, wall, wall, 1}));
    EXPECT_EQ(costs({.walls = LayerChoice{.name = "Roads"}}),
              (std::vector<double>{wall, wall, wall, 1, 1, 1, wall}));
    EXPECT_EQ(costs({.tile_cost = [](const TileRef&) { return 7; }}),
              (std::vector<double>{7, 7, 7, 7, 7, 1, 7}));
}

TEST(Paths, RespectAPerQueryAdjustment) {
    const Map map = make_ascii_map({"   ", "   "});
    Pathfinder finder(map);
    const auto guard = [](Point cell, double cost) { return cell == Point{1, 0} ? impassable : cost; };
    EXPECT_EQ(finder.find_path({0, 0}, {2, 0}, guard).cost, 4);
    EXPECT_EQ(finder.find_path({0, 0}, {2, 0}).cost, 2);
    EXPECT_TRUE(finder.reachable({0, 0}, NAN).empty());
}

TEST(Paths, AreCorrectAfterACallbackHasThrown) {
    const Map map = make_empty_map({{30, 30}, {16, 16}});
    Pathfinder finder(map);
    for (int failing_call = 1; failing_call < 3000; failing_call += 97) {
        int call_count = 0;
        const PathQuery query{.adjust = [&](Point, double) {
            if (++call_count == failing_call)
                throw std::runtime_error("adjust");
            return 3.0;
        }};
        EXPECT_THROW(finder.find_path({0, 0}, {29, 0}, query), std::runtime_error);
        EXPECT_EQ(finder.find_path({29, 0}, {0, 0}, query).cost, 29 * 3);

        call_count = 0;
        PathSearch search({0, 0}, {29, 0}, query);
        EXPECT_THROW(finder.continue_search(search, SIZE_MAX), std::runtime_error);
        EXPECT_EQ(finder.continue_search(search, SIZE_MAX).cost, 29 * 3);
    }
}

TEST(Paths, GiveUpOutsideTheDetourLimit) {
    Map map = make_empty_map({.tile_size{16, 16}, .infinite = true});
    get_ground_layer(map).fill({5, -1000, 1, 2000}, make_ascii_cell(map, '#'));
    get_ground_layer(map).set({1'000'000, 1'000'000}, make_ascii_cell(map, '#'));
    Pathfinder finder(map);
    EXPECT_EQ(finder.find_path({0, 0}, {9, 0}).status, PathStatus::GaveUp);
    EXPECT_EQ(finder.find_path({0, 0}, {900'000, 900'000}).status, PathStatus::GaveUp);
    EXPECT_TRUE(finder.find_path({0, 950}, {9, 950}));
    // The detour of 128 cells, rounded outward to chunks, spans x from -640 to -353 and y from -128 to 159.
    EXPECT_EQ(finder.reachable({-500, 0}, HUGE_VAL).size(), 288U * 288U);
    EXPECT_TRUE(Pathfinder(map, {.max_detour = 1010}).find_path({0, 0}, {9, 0}));
}

TEST(Paths, FollowAReloadedOrCopiedMap) {
    Map map = make_ascii_map({"   "});
    Pathfinder finder(map);
    EXPECT_TRUE(finder.find_path({0, 0}, {2, 0}));
    const Map copy = map;
    map = make_ascii_map({" # "});
    EXPECT_FALSE(finder.find_path({0, 0}, {2, 0}));
    finder.set_map(copy);
    EXPECT_TRUE(finder.find_path({0, 0}, {2, 0}));
}

TEST(Paths, AllocateNothingOnceWarm) {
    for (const std::string_view ids : {"     #", "  23r#"}) {
        TestRandom random(1);
        Map map = make_empty_map({{80, 80}, {16, 16}});
        fill_randomly(map, get_ground_layer(map), {1, 1, 78, 78}, ids, random);
        Pathfinder finder(map);
        finder.prepare();
        const auto count_allocations = [&] {
            const std::size_t before = allocations;
            EXPECT_TRUE(finder.find_path({0, 0}, {79, 79}));
            EXPECT_GT(finder.reachable({0, 0}, 30).size(), 30U);
            EXPECT_TRUE(finder.line_of_sight({0, 0}, {79, 0}));
            return allocations - before;
        };
        EXPECT_GT(count_allocations(), 0U);
        EXPECT_EQ(count_allocations(), 0U);
    }
}

} // namespace
} // namespace tz::test
