#include "path/navigator.hpp"

#include <atomic>

namespace tz::path {
namespace {

constexpr std::size_t max_cached_agent_count = 16;
/// A cache that is this many changes behind is discarded.
constexpr std::size_t max_pending_change_count = 1 << 14;
/// Jump point search is used if at most one cell in this many is nonuniform.
constexpr std::size_t min_cells_per_nonuniform_cell = 64;
/// Indexes are not built for a pathfinder that answers fewer queries.
constexpr int min_search_count_for_index = 16;
/// Queries spend this fraction of their time on the indexes, as its reciprocal.
constexpr std::size_t search_effort_per_index_effort = 4;

} // namespace

void AgentGraph::update(const TerrainChanges& changes) {
    scratch_changes_.clear();
    grid_.update(changes, scratch_changes_);
    change_count_ += scratch_changes_.empty() ? 0 : 1;
    if (jump_table_)
        jump_table_->update(scratch_changes_);
    components_.update(scratch_changes_);
    landmarks_.update(scratch_changes_);
}

void AgentGraph::build_indexes() {
    select_jump_table({});
    if (const std::optional<Point> origin = components_.label_all())
        landmarks_.advance(SIZE_MAX, *origin);
}

const JumpTable* AgentGraph::select_jump_table(const PathQuery& query) {
    if (query.adjust || !grid_.topology().is_octile() ||
        grid_.nonuniform_count() > grid_.terrain().get_cell_count() / min_cells_per_nonuniform_cell)
        return nullptr;
    return jump_table_ ? &*jump_table_ : &jump_table_.emplace(grid_);
}

void AgentGraph::record_search(std::size_t effort, Point start) {
    if (landmarks_.is_complete())
        return;
    index_credit_ += static_cast<std::int64_t>(effort / search_effort_per_index_effort);
    if (!landmarks_.is_allocated()) {
        // Labeling and allocating are not resumable, so they wait until the credit covers them.
        const auto setup_effort = static_cast<std::int64_t>(grid_.terrain().get_cell_count());
        search_count_ = std::min(search_count_ + 1, min_search_count_for_index);
        if (search_count_ < min_search_count_for_index || index_credit_ < setup_effort)
            return;
        start = components_.label_all().value_or(start);
        index_credit_ = 1;
    }
    if (index_credit_ > 0)
        index_credit_ -=
            static_cast<std::int64_t>(landmarks_.advance(static_cast<std::size_t>(index_credit_), start));
}

int Navigator::get_window_margin(const Agent& agent) const {
    return terrain_.has_all_cells() ? 0 : AgentShape(agent, terrain_.topology()).cell_margin();
}

bool Navigator::open_window(const IntRect& endpoints, const Agent& agent) {
    return terrain_.open_window(endpoints, get_window_margin(agent));
}

bool Navigator::open_window_around(const IntRect& center, int radius, const Agent& agent) {
    return terrain_.open_window_around(center, radius + get_window_margin(agent));
}

void Navigator::prepare(const Agent& agent) {
    terrain_.sync();
    if (!open_window({}, agent) || !terrain_.is_window_complete())
        return;
    AgentGraph& graph = get_graph(agent);
    graph.build_indexes();
    if (!graph.select_jump_table({}))
        search_.reserve_steps(graph.grid());
}

void Navigator::distribute_changes() {
    if (std::exchange(window_version_, terrain_.window_version()) != terrain_.window_version()) {
        agents_.clear();
        opacity_.cache.reset();
    }
    TerrainChanges& changes = terrain_.changes();
    if (changes.empty())
        return;
    const auto enqueue = [&](auto& tracked) {
        auto& [areas, costs] = tracked.pending;
        if (areas.size() + costs.size() > max_pending_change_count)
            tracked.cache.reset();
        if (tracked.cache) {
            areas.append_range(changes.areas);
            costs.append_range(changes.costs);
        }
    };
    std::ranges::for_each(agents_, enqueue);
    enqueue(opacity_);
    changes.clear();
}

AgentGraph& Navigator::get_graph(const Agent& agent) {
    distribute_changes();
    auto entry = std::ranges::find(agents_, agent, &AgentEntry::agent);
    if (entry == agents_.end()) {
        if (agents_.size() == max_cached_agent_count)
            agents_.pop_back();
        entry = agents_.emplace(agents_.begin());
        entry->agent = agent;
    }
    if (entry != agents_.begin())
        agents_.splice(agents_.begin(), agents_, entry);
    if (!entry->cache)
        entry->cache.emplace(terrain_, agent, ++graph_count_);
    else if (!entry->pending.empty())
        entry->cache->update(entry->pending);
    entry->pending.clear();
    return *entry->cache;
}

const OpacityGrid& Navigator::get_opacity_grid() {
    distribute_changes();
    if (opacity_.cache)
        opacity_.cache->update(opacity_.pending);
    else
        opacity_.cache.emplace(terrain_);
    opacity_.pending.clear();
    return *opacity_.cache;
}

bool Navigator::may_reach(AgentGraph& graph, Point start, Point goal) const {
    const Point origin = terrain_.window().position();
    return start == goal || (graph.grid().open().test(goal - origin) &&
                             graph.components().may_connect(start - origin, goal - origin));
}

Navigator::SearchPlan Navigator::begin_search(Point start, Point goal, const PathQuery& query,
                                              Search& search) {
    terrain_.sync();
    if (!terrain_.valid_cells().contains(start) || !terrain_.valid_cells().contains(goal))
        return {nullptr, PathStatus::Unreachable};
    if (!open_window(united(get_cell_rect(start), get_cell_rect(goal)), get_agent(query)))
        return {nullptr, PathStatus::GaveUp};
    AgentGraph& graph = get_graph(get_agent(query));
    const Point origin = terrain_.window().position();
    if (!may_reach(graph, start, goal))
        return {nullptr, terrain_.is_window_complete() || !graph.grid().open().test(goal - origin)
                             ? PathStatus::Unreachable
                             : PathStatus::GaveUp};
    search.start(graph.grid(), graph.select_jump_table(query), graph.landmarks(), start - origin,
                 goal - origin, query.adjust);
    return {&graph};
}

Path Navigator::end_search(const SearchPlan& plan, const Search& search, Point start, Point goal,
                           const PathQuery& query, std::vector<Point>& cells) {
    Path path{plan.status};
    cells.clear();
    if (plan.graph) {
        const Point origin = terrain_.window().position();
        if (path.status == PathStatus::Found) {
            path.cost = search.extract_path(cells);
            path.cells = cells;
        } else if (!query.adjust) {
            plan.graph->components().separate(start - origin, goal - origin);
        }
        if (!path && !terrain_.is_window_complete())
            path.status = PathStatus::GaveUp;
        plan.graph->record_search(search.get_effort(), start - origin);
    }
    if (path || query.fallback == Fallback::None || !terrain_.valid_cells().contains(start))
        return path;
    return find_nearest_path(start, goal, query, cells);
}

Path Navigator::find_path(Point start, Point goal, const PathQuery& query, std::vector<Point>& cells) {
    SearchPlan plan = begin_search(start, goal, query, search_);
    if (plan.graph)
        plan.status = search_.run(SIZE_MAX, query.adjust);
    return end_search(plan, search_, start, goal, query, cells);
}

/// Returns the cell nearest to `goal` that the component labels do not rule out, by scanning square rings.
Point Navigator::find_nearest_candidate(AgentGraph& graph, Point start, Point goal) const {
    const GridTopology& topology = terrain_.topology();
    const IntRect& window = terrain_.window();
    const Point center{std::clamp(goal.x, window.x, window.right() - 1),
                       std::clamp(goal.y, window.y, window.bottom() - 1)};
    const auto get_squared_distance = [&](Point cell) {
        return topology.get_squared_distance(to_vec2(topology.to_axial(cell) - topology.to_axial(goal)));
    };
    Point nearest = start;
    double min_squared_distance = get_squared_distance(start);
    for (int ring = 0; ring < std::max(window.width, window.height); ++ring) {
        if (topology.get_cell_radius(std::sqrt(min_squared_distance)) < ring)
            break;
        const IntRect square = get_cell_rect(center).grown(ring);
        for (const IntRect& side : {IntRect{square.x, square.y, square.width, 1},
                                    {square.x, square.bottom() - 1, square.width, 1},
                                    {square.x, square.y, 1, square.height},
                                    {square.right() - 1, square.y, 1, square.height}})
            for_each_point(intersection(side, window), [&](Point cell) {
                if (const double distance = get_squared_distance(cell);
                    distance < min_squared_distance && may_reach(graph, start, cell)) {
                    min_squared_distance = distance;
                    nearest = cell;
                }
            });
    }
    return nearest;
}

Path Navigator::find_nearest_path(Point start, Point goal, const PathQuery& query,
                                  std::vector<Point>& cells) {
    goal = {std::clamp(goal.x, -TileLayer::max_cell, TileLayer::max_cell),
            std::clamp(goal.y, -TileLayer::max_cell, TileLayer::max_cell)};
    const Agent& agent = get_agent(query);
    if (!open_window(intersection(united(get_cell_rect(start), get_cell_rect(goal)), terrain_.valid_cells()),
                     agent) &&
        !open_window(get_cell_rect(start), agent))
        return {PathStatus::GaveUp};
    AgentGraph& graph = get_graph(agent);
    const Point origin = terrain_.window().position();
    // The labels cannot account for an adjustment or a one-way platform, and may be stale.
    for (int attempt = 0; attempt < 2 && !query.adjust; ++attempt) {
        const Point candidate = find_nearest_candidate(graph, start, goal);
        search_.start(graph.grid(), graph.select_jump_table(query), graph.landmarks(), start - origin,
                      candidate - origin, {});
        if (search_.run(SIZE_MAX, {}) == PathStatus::Found) {
            const double cost = search_.extract_path(cells);
            return {PathStatus::Partial, cells, cost};
        }
        if (attempt == 0)
            graph.components().label_all();
    }
    Frontier frontier;
    std::vector<ReachedCell> reached;
    flood(graph.grid(), start - origin, impassable, query.adjust, frontier, reached);
    const GridTopology& topology = terrain_.topology();
    const ReachedCell nearest = std::ranges::min(reached, {}, [&](const ReachedCell& entry) {
        return topology.get_squared_distance(
            to_vec2(topology.to_axial(entry.cell) - topology.to_axial(goal)));
    });
    extract_branch(frontier, frontier.find(nearest.cell - origin), origin, cells);
    return {PathStatus::Partial, cells, nearest.cost};
}

void Navigator::find_paths(std::span<PathRequest> requests, const PathQuery& query,
                           const Executor& executor) {
    terrain_.sync();
    IntRect endpoints;
    std::vector<PathRequest*> searchable;
    for (PathRequest& request : requests) {
        request.status = PathStatus::InProgress;
        if (terrain_.valid_cells().contains(request.start) && terrain_.valid_cells().contains(request.goal)) {
            searchable.push_back(&request);
            endpoints = united(endpoints, united(get_cell_rect(request.start), get_cell_rect(request.goal)));
        }
    }
    if (!searchable.empty() && open_window(endpoints, get_agent(query)) && terrain_.is_window_complete()) {
        AgentGraph& graph = get_graph(get_agent(query));
        std::erase_if(searchable, [&](const PathRequest* request) {
            return !may_reach(graph, request->start, request->goal);
        });
        const JumpTable* jumps = graph.select_jump_table(query);
        const Point origin = terrain_.window().position();
        worker_searches_.resize(std::max(worker_searches_.size(), executor.get_concurrency()));
        std::atomic<std::size_t> worker_count = 0;
        std::atomic<std::size_t> effort = 0;
        executor.run_parallel(searchable.size(), [&] {
            return [&, &search = worker_searches_[worker_count++]](std::size_t index) {
                PathRequest& request = *searchable[index];
                search.start(graph.grid(), jumps, graph.landmarks(), request.start - origin,
                             request.goal - origin, query.adjust);
                request.status = search.run(SIZE_MAX, query.adjust);
                if (request.status == PathStatus::Found)
                    request.cost = search.extract_path(request.cells);
                effort += search.get_effort();
            };
        });
        for (const PathRequest* request : searchable) {
            if (request->status != PathStatus::Found && !query.adjust &&
                may_reach(graph, request->start, request->goal))
                graph.components().separate(request->start - origin, request->goal - origin);
            graph.record_search(effort / searchable.size(), request->start - origin);
        }
    }
    // These need a window of their own or a fallback, or are now known to be unreachable.
    for (PathRequest& request : requests) {
        if (request.status == PathStatus::Found)
            continue;
        const Path path = find_path(request.start, request.goal, query, request.cells);
        request.status = path.status;
        request.cost = path.cost;
    }
}

} // namespace tz::path
