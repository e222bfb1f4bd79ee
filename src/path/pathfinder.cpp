#include <terrazzo/path/pathfinder.hpp>

#include "path/navigator.hpp"
#include "path/smoothing.hpp"

namespace tz {
namespace {

CollisionOptions make_collision_options(const PathOptions& options) {
    if (options.collision)
        return *options.collision;
    CollisionOptions collision{.property = options.collision_property};
    collision.rules.front().layers = options.layers;
    if (options.tile_cost)
        collision.rules.clear();
    return collision;
}

/// Returns the bounding box of those `cells` that lie in `valid_cells`.
IntRect compute_cell_bounds(std::span<const Point> cells, const IntRect& valid_cells) {
    IntRect bounds;
    for (const Point cell : cells)
        if (valid_cells.contains(cell))
            bounds = united(bounds, path::get_cell_rect(cell));
    return bounds;
}

/// Returns the cost of `cells` on the current graph, which is `impassable` if some step is not possible.
double compute_path_cost(const path::AgentGrid& grid, std::span<const Point> cells,
                         const CostAdjustment& adjust) {
    const Point origin = grid.terrain().window().position();
    double total = 0;
    for (std::size_t i = 1; i < cells.size(); ++i) {
        const Point cell = cells[i - 1] - origin;
        double step_cost = impassable;
        path::for_each_step(grid, cell, grid.get_outgoing_steps(cell), adjust,
                            [&](int step, Point neighbor, double cost) {
                                if (neighbor + origin == cells[i])
                                    step_cost = cost * grid.topology().get_steps(cell)[step].length;
                            });
        total += step_cost;
    }
    return total;
}

} // namespace

struct PathSearch::State {
    Point start;
    Point goal;
    PathQuery query;
    path::Search search;
    std::vector<Point> cells;
    Path result{PathStatus::InProgress};
    /// Identifies the pathfinder that the search was started on. Null if it has not been started.
    std::shared_ptr<const void> owner;
    std::pair<std::uint64_t, std::uint64_t> storage_version;
    std::uint64_t change_count = 0;
    int restart_count = 0;
};

PathSearch::PathSearch(Point start, Point goal, PathQuery query)
    : state_(std::make_unique<State>(start, goal, std::move(query))) {}
PathSearch::PathSearch(PathSearch&&) noexcept = default;
PathSearch& PathSearch::operator=(PathSearch&&) noexcept = default;
PathSearch::~PathSearch() = default;

struct Pathfinder::State {
    path::Navigator navigator;
    path::Terrain& terrain = navigator.terrain();
    std::optional<Colliders> owned_colliders;
    std::shared_ptr<const void> identity = std::make_shared<const char>();
    std::vector<Point> path_cells;
    std::vector<Point> waypoint_cells;
    std::vector<ReachedCell> reached;
    path::Frontier reached_frontier;
    IntRect reached_window;
    path::BucketQueue flow_queue;

    explicit State(PathOptions options) : navigator(std::move(options)) {}

    void set_colliders(Colliders& colliders) { terrain.set_space(colliders, path::GridOrigin::Map); }

    /// Synchronizes, and returns the agent's graph for the cells within `radius` of the valid ones among
    /// `cells`. Returns null if there is none, or if they span too large an area.
    path::AgentGraph* find_graph_at(std::span<const Point> cells, int radius, const PathQuery& query) {
        terrain.sync();
        const IntRect bounds = compute_cell_bounds(cells, terrain.valid_cells());
        const Agent& agent = navigator.get_agent(query);
        return !bounds.empty() && navigator.open_window_around(bounds, radius, agent)
                   ? &navigator.get_graph(agent)
                   : nullptr;
    }

    /// As `find_graph_at`, for the cells that cost at most `range` to or from `cells`.
    path::AgentGraph* find_graph_in_range(std::span<const Point> cells, double range,
                                          const PathQuery& query) {
        terrain.sync();
        double min_cost = std::min(terrain.options().empty_cost, 1.0);
        for (const path::MapReader& map : terrain.maps())
            min_cost = std::min(min_cost, map.min_tile_cost());
        const int radius = terrain.topology().get_cell_radius(min_cost > 0 ? range / min_cost + 1 : HUGE_VAL);
        return range >= 0 ? find_graph_at(cells, radius, query) : nullptr;
    }

    /// Returns the graph that `search` is running on, or null if it must be restarted.
    path::AgentGraph* find_resumable_graph(const PathSearch::State& search) {
        if (search.owner != identity)
            return nullptr;
        terrain.sync();
        const IntRect endpoints =
            compute_cell_bounds(std::array{search.start, search.goal}, terrain.valid_cells());
        const Agent& agent = navigator.get_agent(search.query);
        if (endpoints.empty() || !navigator.open_window(endpoints, agent))
            return nullptr;
        path::AgentGraph& graph = navigator.get_graph(agent);
        return graph.get_storage_version() == search.storage_version ? &graph : nullptr;
    }
};

Pathfinder::Pathfinder(const Map& map, PathOptions options)
    : state_(std::make_unique<State>(std::move(options))) {
    set_map(map);
}

Pathfinder::Pathfinder(Colliders& colliders, PathOptions options)
    : state_(std::make_unique<State>(std::move(options))) {
    state_->set_colliders(colliders);
}

Pathfinder::Pathfinder(const CollisionSpace& space, PathOptions options)
    : state_(std::make_unique<State>(std::move(options))) {
    set_space(space);
}

Pathfinder::Pathfinder(Pathfinder&&) noexcept = default;
Pathfinder& Pathfinder::operator=(Pathfinder&&) noexcept = default;
Pathfinder::~Pathfinder() = default;

void Pathfinder::set_map(const Map& map) {
    if (state_->owned_colliders)
        return state_->owned_colliders->set_map(map);
    state_->set_colliders(
        state_->owned_colliders.emplace(map, make_collision_options(state_->terrain.options())));
}

void Pathfinder::set_space(const CollisionSpace& space) {
    state_->terrain.set_space(space, path::GridOrigin::World);
    state_->owned_colliders.reset();
}

const Grid& Pathfinder::grid() {
    state_->terrain.sync();
    return state_->terrain.topology().grid();
}

Vec2 Pathfinder::get_position(Point cell, const PathQuery& query) {
    state_->terrain.sync();
    return path::AgentShape(state_->navigator.get_agent(query), state_->terrain.topology())
        .get_position(cell);
}

std::vector<Point> Pathfinder::get_footprint(Point cell, const PathQuery& query) {
    state_->terrain.sync();
    std::vector<Point> cells;
    path::AgentShape(state_->navigator.get_agent(query), state_->terrain.topology())
        .for_each_footprint_cell(cell, 1, [&](Point occupied) { cells.push_back(occupied); });
    return cells;
}

void Pathfinder::prepare(const PathQuery& query) {
    state_->navigator.prepare(state_->navigator.get_agent(query));
}

void Pathfinder::set_extra_cost(Point cell, double cost) {
    state_->terrain.set_extra_cost(cell, cost);
}

void Pathfinder::clear_extra_costs() {
    state_->terrain.clear_extra_costs();
}

double Pathfinder::cost_at(Point cell, const PathQuery& query) {
    const path::AgentGraph* graph = state_->find_graph_at({&cell, 1}, 0, query);
    if (!graph)
        return impassable;
    const Point local = cell - state_->terrain.window().position();
    return graph->grid().open().test(local) ? path::get_adjusted_cost(graph->grid(), local, query.adjust)
                                            : impassable;
}

Path Pathfinder::find_path(Point start, Point goal, const PathQuery& query) {
    return find_path(start, goal, state_->path_cells, query);
}

Path Pathfinder::find_path(Point start, Point goal, std::vector<Point>& cells, const PathQuery& query) {
    return state_->navigator.find_path(start, goal, query, cells);
}

void Pathfinder::find_paths(std::span<PathRequest> requests, const PathQuery& query,
                            const Executor& executor) {
    state_->navigator.find_paths(requests, query, executor);
}

Path Pathfinder::continue_search(PathSearch& search, std::size_t max_node_count) {
    PathSearch::State& task = *search.state_;
    if (task.result.status != PathStatus::InProgress)
        return task.result;
    path::Navigator& navigator = state_->navigator;
    path::Navigator::SearchPlan plan{state_->find_resumable_graph(task)};
    if (!plan.graph) {
        task.restart_count += task.owner ? 1 : 0;
        plan = navigator.begin_search(task.start, task.goal, task.query, task.search);
        if (!plan.graph)
            return task.result =
                       navigator.end_search(plan, task.search, task.start, task.goal, task.query, task.cells);
        task.owner = state_->identity;
        task.storage_version = plan.graph->get_storage_version();
        task.change_count = plan.graph->change_count();
    }
    const int doubling_count = std::min(task.restart_count, std::countl_zero(max_node_count | 1));
    // If `adjust` throws, the cleared version makes the next call restart the search.
    const auto storage_version = std::exchange(task.storage_version, {});
    plan.status = task.search.run(max_node_count << doubling_count, task.query.adjust);
    task.storage_version = storage_version;
    if (plan.status == PathStatus::InProgress)
        return task.result;
    if (plan.graph->change_count() == task.change_count)
        return task.result =
                   navigator.end_search(plan, task.search, task.start, task.goal, task.query, task.cells);

    // The graph changed during the search, so only a path that is still possible is a result.
    if (plan.status == PathStatus::Found) {
        task.search.extract_path(task.cells);
        if (const double cost = compute_path_cost(plan.graph->grid(), task.cells, task.query.adjust);
            cost != impassable)
            return task.result = {PathStatus::Found, task.cells, cost};
    }
    task.storage_version = {0, 0};
    return task.result;
}

PathStatus Pathfinder::find_waypoints(Vec2 start, Vec2 goal, std::vector<Vec2>& waypoints,
                                      const PathQuery& query) {
    waypoints.clear();
    if (!is_finite(start) || !is_finite(goal))
        return PathStatus::Unreachable;
    const Vec2 center_offset = get_position({}, query) - grid().center({});
    const std::array cells{grid().cell_at(start - center_offset), grid().cell_at(goal - center_offset)};
    const path::AgentGraph* graph =
        state_->find_graph_at(cells, state_->terrain.topology().get_cell_radius(2), query);
    std::optional<Point> start_cell;
    std::optional<Point> goal_cell;
    std::optional<Vec2> exit_point;
    if (graph) {
        path::PathSmoother smoother(graph->grid(), query.adjust);
        start_cell = smoother.find_connected_cell(start, path::Endpoint::Start);
        if (!start_cell && state_->terrain.valid_cells().contains(cells[0])) {
            exit_point = smoother.find_exit_point(start);
            if (exit_point) {
                start_cell = smoother.find_connected_cell(*exit_point, path::Endpoint::Start);
            } else if (!smoother.overlaps_collider(start)) {
                // Colliders separate the agent from every cell of the graph.
                if (query.fallback == Fallback::None)
                    return PathStatus::Unreachable;
                waypoints.push_back(start);
                return PathStatus::Partial;
            }
        }
        goal_cell = smoother.find_connected_cell(goal, path::Endpoint::Goal);
    }
    if (graph && !goal_cell && query.fallback == Fallback::None)
        return PathStatus::Unreachable;
    const Path path =
        find_path(start_cell.value_or(cells[0]), goal_cell.value_or(cells[1]), state_->waypoint_cells, query);
    if (!path)
        return path.status;
    const bool is_complete = goal_cell && path.status == PathStatus::Found;
    const path::AgentGrid& agent_grid =
        state_->navigator.get_graph(state_->navigator.get_agent(query)).grid();
    path::PathSmoother(agent_grid, query.adjust)
        .smooth(exit_point.value_or(start), path.cells,
                is_complete ? goal : agent_grid.shape().get_position(path.cells.back()), waypoints);
    if (exit_point)
        waypoints.insert(waypoints.begin(), start);
    return is_complete ? PathStatus::Found : PathStatus::Partial;
}

void Pathfinder::smooth_path(std::span<const Point> cells, std::vector<Vec2>& waypoints,
                             const PathQuery& query) {
    waypoints.clear();
    const path::AgentGraph* graph = state_->find_graph_at(cells, 1, query);
    const auto is_in_window = [&](Point cell) { return state_->terrain.window().contains(cell); };
    if (!graph || !std::ranges::all_of(cells, is_in_window))
        return;
    const path::AgentShape& shape = graph->grid().shape();
    path::PathSmoother(graph->grid(), query.adjust)
        .smooth(shape.get_position(cells.front()), cells, shape.get_position(cells.back()), waypoints);
}

std::span<const ReachedCell> Pathfinder::reachable(Point start, double budget, const PathQuery& query) {
    state_->reached.clear();
    state_->reached_window = {};
    if (const path::AgentGraph* graph = state_->find_graph_in_range({&start, 1}, budget, query)) {
        state_->reached_window = state_->terrain.window();
        flood(graph->grid(), start - state_->reached_window.position(), budget, query.adjust,
              state_->reached_frontier, state_->reached);
    }
    return state_->reached;
}

Path Pathfinder::get_reached_path(Point cell, std::vector<Point>& cells) const {
    const IntRect& window = state_->reached_window;
    const path::Frontier& frontier = state_->reached_frontier;
    const path::Frontier::NodeId node =
        window.contains(cell) ? frontier.find(cell - window.position()) : path::Frontier::no_node;
    extract_branch(frontier, node, window.position(), cells);
    return cells.empty() ? Path{} : Path{PathStatus::Found, cells, frontier[node].cost};
}

void Pathfinder::compute_flow_field(std::span<const Point> goals, FlowField& field, double range,
                                    const PathQuery& query) {
    path::clear_flow_field(field);
    if (const path::AgentGraph* graph = state_->find_graph_in_range(goals, range, query))
        fill_flow_field(graph->grid(), goals, compute_cell_bounds(goals, state_->terrain.valid_cells()),
                        range, query.adjust, state_->flow_queue, field);
}

void Pathfinder::compute_field_of_view(Point viewer, double radius, FieldOfView& view) {
    path::Terrain& terrain = state_->terrain;
    terrain.sync();
    if (radius >= 0 && terrain.valid_cells().contains(viewer) &&
        terrain.open_window_around(path::get_cell_rect(viewer),
                                   terrain.topology().get_cell_radius(2 * radius)))
        fill_field_of_view(state_->navigator.get_opacity_grid(), viewer, radius, view);
    else
        path::clear_field_of_view(view);
}

bool Pathfinder::line_of_sight(Point from, Point to) {
    path::Terrain& terrain = state_->terrain;
    terrain.sync();
    const Agent point{.categories = terrain.options().agent.categories,
                      .platforms = terrain.options().agent.platforms};
    if (!terrain.valid_cells().contains(from) || !terrain.valid_cells().contains(to) ||
        !state_->navigator.open_window(united(path::get_cell_rect(from), path::get_cell_rect(to)), point))
        return false;
    const Point origin = terrain.window().position();
    return has_line_of_sight(terrain.topology(), state_->navigator.get_graph(point).grid().static_open(),
                             from - origin, to - origin);
}

} // namespace tz
