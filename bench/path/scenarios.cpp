// Moving AI benchmark maps (NAME.map beside NAME.map.scen), from the given directory or from `paths` beside
// the conformance kit. Every scenario is checked against its published length. The figures are geometric
// means over the maps of `TextbookSearch`'s processor time over Terrazzo's, on 100 evenly spaced scenarios
// (all with --full), after `prepare`. Both sides return the cells, and must agree on each cost.
//  - path.uniform; path.weighted: with smooth regions of cost 1, 2 and 4, about half of the cells at 1.
//  - path.blocked: 200 units block a cell each, and all take a step after every 20 queries.
//  - path.edit_query: before each query a random cell changes between wall and floor.
//  - path.unreachable: the goal is walled in.
//  - path.flow: a flow field over the whole map, with uniform and with varied costs.
//  - path.first_query_ms, path.prepare_ms: a new pathfinder's first query, and `prepare` after it.

#include "path_bench.hpp"
#include "textbook_search.hpp"

#include <fstream>
#include <map>
#include <random>

namespace tz::bench {
namespace {

struct Scenario {
    Point start;
    Point goal;
    double length = 0;
};

Map read_grid_map(const std::filesystem::path& path) {
    std::ifstream file(path);
    std::string word;
    Size size;
    file >> word >> word >> word >> size.height >> word >> size.width >> word;
    Map map({size, {16, 16}});
    TileLayer& layer = *map.add_layer({}).tiles();
    const Cell wall = map.cell({make_cost_tileset(), 0});
    for (int y = 0; y < size.height && file >> word; ++y)
        for (int x = 0; x < std::min<int>(size.width, static_cast<int>(word.size())); ++x)
            layer.set({x, y}, std::string_view(".GS").contains(word[x]) ? Cell{} : wall);
    return map;
}

std::vector<Scenario> read_scenarios(const std::filesystem::path& path) {
    std::ifstream file(path);
    std::vector<Scenario> scenarios;
    std::string ignored;
    std::getline(file, ignored);
    for (Scenario next; file >> ignored >> ignored >> ignored >> ignored >> next.start.x >> next.start.y >>
                        next.goal.x >> next.goal.y >> next.length;)
        scenarios.push_back(next);
    return scenarios;
}

/// Adds regions about 25 cells across, from thresholds on a sum of waves.
Map add_varied_costs(Map map) {
    TileLayer& layer = *map.layers[0].tiles();
    for (int i = 0; i < map.layout.size.area(); ++i) {
        const Point cell{i % map.layout.size.width, i / map.layout.size.width};
        const double height = std::sin(cell.x * 0.11 + cell.y * 0.03) +
                              std::sin(cell.y * 0.13 - cell.x * 0.04) + std::sin((cell.x + cell.y) * 0.047);
        if (height > 0 && layer.at(cell).empty())
            layer.set(cell, map.cell({map.tilesets()[0], height > 0.9 ? 4U : 2U}));
    }
    return map;
}

/// Both searches on their own copy of one map.
class Comparison {
public:
    Comparison(Map map, std::string name)
        : map_(std::move(map)), name_(std::move(name)), wall_(map_.cell({map_.tilesets()[0], 0})) {
        finder_.prepare();
    }

    /// Returns the ratio of the times for `scenarios`. `before_query(index, set_blocked)` may change cells,
    /// and must do the same on every call with the same index.
    template <class BeforeQuery, class SetBlocked>
    double compare_queries(std::span<const Scenario> scenarios, int round_count,
                           const BeforeQuery& before_query, const SetBlocked& set_blocked) {
        std::vector<double> expected(scenarios.size());
        const double baseline_seconds = measure_cpu_seconds([&] {
            for (std::size_t i = 0; i < scenarios.size(); ++i) {
                before_query(i, [&](Point cell, bool is_blocked) {
                    baseline_.set_cost(cell, is_blocked ? impassable : 1);
                });
                expected[i] = baseline_.find_path(scenarios[i].start, scenarios[i].goal);
            }
        });
        const auto run_queries = [&] {
            for (std::size_t i = 0; i < scenarios.size(); ++i) {
                before_query(i, set_blocked);
                const double cost = finder_.find_path(scenarios[i].start, scenarios[i].goal).cost;
                require_agreement(cost == expected[i] || std::abs(cost - expected[i]) < 1e-6, name_);
            }
        };
        return baseline_seconds * round_count / measure_cpu_seconds([&] {
                   for (int round = 0; round < round_count; ++round)
                       run_queries();
               });
    }

    double compare_static(std::span<const Scenario> scenarios, int round_count) {
        return compare_queries(scenarios, round_count, [](std::size_t, const auto&) {}, 0);
    }

    double compare_blocked(std::span<const Scenario> scenarios) {
        constexpr std::size_t queries_per_move = 20;
        std::vector<std::vector<Point>> positions{{}};
        while (positions[0].size() < 200)
            if (const Point cell = generate_cell(); is_floor(cell) && !is_endpoint(scenarios, cell))
                positions[0].push_back(cell);
        while (positions.size() * queries_per_move < scenarios.size()) {
            positions.push_back(positions.back());
            for (Point& cell : positions.back())
                if (const Point next = Grid(map_.layout).neighbors(cell)[random_() % 4];
                    is_floor(next) && !is_endpoint(scenarios, next))
                    cell = next;
        }
        const auto move_units = [&](std::size_t query, const auto& set_blocked) {
            if (query % queries_per_move != 0)
                return;
            const std::size_t move = query / queries_per_move;
            for (const Point cell : positions[(move + positions.size() - 1) % positions.size()])
                set_blocked(cell, false);
            for (const Point cell : positions[move])
                set_blocked(cell, true);
        };
        return compare_queries(scenarios, 1, move_units, [&](Point cell, bool is_blocked) {
            finder_.set_extra_cost(cell, is_blocked ? impassable : 0);
        });
    }

    double compare_edited(std::span<const Scenario> scenarios) {
        std::vector<std::pair<Point, bool>> edits;
        while (edits.size() < scenarios.size())
            if (const Point cell = generate_cell(); !is_endpoint(scenarios, cell))
                edits.emplace_back(cell, is_floor(cell));
        const auto edit_cell = [&](std::size_t query, const auto& set_blocked) {
            set_blocked(edits[query].first, edits[query].second);
        };
        return compare_queries(scenarios, 1, edit_cell,
                               [&](Point cell, bool is_blocked) { set_wall(cell, is_blocked); });
    }

    double compare_unreachable(std::span<const Scenario> scenarios) {
        const Point goal = scenarios.back().goal;
        for (const Point cell : Grid(map_.layout).neighbors(goal))
            if (map_.layout.valid_cells().contains(cell)) {
                set_wall(cell, true);
                baseline_.set_cost(cell, impassable);
            }
        finder_.prepare();
        std::vector<Scenario> queries = sample_evenly(std::vector(scenarios.begin(), scenarios.end()), 10);
        for (Scenario& query : queries)
            query.goal = goal;
        return compare_static(queries, 1000);
    }

    double compare_flow(Point goal) {
        FlowField field;
        const double ratio =
            measure_min_cpu_seconds(3, [&] { baseline_.compute_flow_field(goal); }) /
            measure_min_cpu_seconds(3, [&] { finder_.compute_flow_field({&goal, 1}, field); });
        for (int i = 0; i < 1000; ++i) {
            const Point cell = generate_cell();
            const double expected = baseline_.get_distance(cell);
            require_agreement(
                field.get_cost(cell) == expected || std::abs(field.get_cost(cell) - expected) < 1e-6, name_);
        }
        return ratio;
    }

private:
    static bool is_endpoint(std::span<const Scenario> scenarios, Point cell) {
        return std::ranges::any_of(scenarios,
                                   [&](const Scenario& scenario) { return scenario.goal == cell; });
    }
    bool is_floor(Point cell) const {
        return map_.layout.valid_cells().contains(cell) && map_.layers[0].tiles()->at(cell) != wall_;
    }
    void set_wall(Point cell, bool is_wall) { map_.layers[0].tiles()->set(cell, is_wall ? wall_ : Cell{}); }
    Point generate_cell() {
        return {static_cast<int>(random_() % map_.layout.size.width),
                static_cast<int>(random_() % map_.layout.size.height)};
    }

    Map map_;
    std::string name_;
    Cell wall_;
    Pathfinder finder_{map_};
    TextbookSearch baseline_{map_.layout.size, finder_};
    std::mt19937 random_{1};
};

std::vector<std::filesystem::path> find_scenario_files(const std::filesystem::path& directory) {
    std::vector<std::filesystem::path> files;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(directory, error))
        if (entry.path().extension() == ".scen")
            files.push_back(entry.path());
    std::ranges::sort(files);
    return files;
}

} // namespace

void measure_scenarios(const Arguments& arguments) {
    std::vector<std::filesystem::path> files = find_scenario_files(arguments.maps);
    if (files.empty())
        files = find_scenario_files(arguments.maps / "../../paths");
    std::map<std::string, std::vector<double>> figures;
    for (const std::filesystem::path& file : files) {
        const std::string name = file.stem().stem().string();
        if (!arguments.only.empty() && arguments.only != name)
            continue;
        const auto record = [&](const std::string& figure, double value) {
            figures[figure].push_back(value);
            if (arguments.verbose)
                std::fprintf(stderr, "%-14s %-20s %10.2f\n", name.c_str(), figure.c_str(), value);
        };
        const Map map = read_grid_map(file.parent_path() / file.stem());
        const std::vector<Scenario> all_scenarios = read_scenarios(file);
        const std::vector<Scenario> scenarios =
            sample_evenly(all_scenarios, arguments.full ? all_scenarios.size() : 100);

        Pathfinder finder(map);
        const Scenario& median = all_scenarios[all_scenarios.size() / 2];
        record("path.first_query_ms",
               1e3 * measure_cpu_seconds([&] { finder.find_path(median.start, median.goal); }));
        record("path.prepare_ms", 1e3 * measure_cpu_seconds([&] { finder.prepare(); }));
        for (const auto& [start, goal, length] : all_scenarios)
            require_agreement(std::abs(finder.find_path(start, goal).cost - length) < 0.0051,
                              name + ", published length");

        Comparison uniform(map, name);
        record("path.uniform", uniform.compare_static(scenarios, 1));
        record("path.flow", uniform.compare_flow(median.goal));
        record("path.unreachable", uniform.compare_unreachable(scenarios));
        Comparison weighted(add_varied_costs(map), name);
        record("path.weighted", weighted.compare_static(scenarios, 1));
        record("path.flow", weighted.compare_flow(median.goal));
        record("path.blocked", Comparison(map, name).compare_blocked(scenarios));
        record("path.edit_query", Comparison(map, name).compare_edited(scenarios));
    }
    if (figures.empty())
        std::fputs("No .scen file was found, so the scenario figures are omitted.\n", stderr);
    for (const auto& [figure, values] : figures)
        report(figure, geometric_mean(values));
}

} // namespace tz::bench
