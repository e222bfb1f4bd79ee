#pragma once

#include "path/search/components.hpp"
#include "path/search/search.hpp"
#include "path/sight/opacity.hpp"

#include <list>

namespace tz::path {

/// The graph of one agent, with the indexes that are built over it on demand. Cells are local.
class AgentGraph {
public:
    AgentGraph(const Terrain& terrain, const Agent& agent, std::uint64_t id)
        : grid_(terrain, agent), id_(id) {}
    AgentGraph(const AgentGraph&) = delete;
    AgentGraph& operator=(const AgentGraph&) = delete;

    const AgentGrid& grid() const { return grid_; }
    Components& components() { return components_; }
    /// Changes when a search that was started on this graph can no longer be resumed.
    std::pair<std::uint64_t, std::uint64_t> get_storage_version() const {
        return {id_, landmarks_.version()};
    }
    /// The number of updates that changed a cell.
    std::uint64_t change_count() const { return change_count_; }

    void update(const TerrainChanges& changes);
    void build_indexes();
    /// Returns null if searches with `query` should take single steps.
    const JumpTable* select_jump_table(const PathQuery& query);
    const Landmarks& landmarks() const { return landmarks_; }
    /// Spends a fraction of the `effort` of a finished search from `start` on building or repairing indexes.
    void record_search(std::size_t effort, Point start);

private:
    AgentGrid grid_;
    std::uint64_t id_;
    std::uint64_t change_count_ = 0;
    std::optional<JumpTable> jump_table_;
    Components components_{grid_};
    Landmarks landmarks_{grid_};
    std::int64_t index_credit_ = 0;
    int search_count_ = 0;
    std::vector<CellChange> scratch_changes_;
};

/// Keeps the terrain and the caches that derive from it synchronized, and searches them. Cells are in the
/// grid's coordinates.
class Navigator {
public:
    explicit Navigator(PathOptions options) : terrain_(std::move(options)) {}

    Terrain& terrain() { return terrain_; }
    const Agent& get_agent(const PathQuery& query) const {
        return query.agent ? *query.agent : terrain_.options().agent;
    }
    /// Selects a window for searches between cells of `endpoints`, after `Terrain::sync`.
    bool open_window(const IntRect& endpoints, const Agent& agent);
    /// Selects a window in which the agent's graph is exact within `radius` cells of `center`.
    bool open_window_around(const IntRect& center, int radius, const Agent& agent);
    /// Both require a window. The result is valid until the next call of either.
    AgentGraph& get_graph(const Agent& agent);
    const OpacityGrid& get_opacity_grid();

    /// Synchronizes, and builds the agent's indexes.
    void prepare(const Agent& agent);

    /// The result of `begin_search`: a graph to search, or else the final status.
    struct SearchPlan {
        AgentGraph* graph = nullptr;
        PathStatus status = PathStatus::InProgress;
    };
    /// Synchronizes, and starts `search` unless its result is already known.
    SearchPlan begin_search(Point start, Point goal, const PathQuery& query, Search& search);
    /// Completes a search whose `status` is final, applying the query's fallback.
    Path end_search(const SearchPlan& plan, const Search& search, Point start, Point goal,
                    const PathQuery& query, std::vector<Point>& cells);
    Path find_path(Point start, Point goal, const PathQuery& query, std::vector<Point>& cells);
    void find_paths(std::span<PathRequest> requests, const PathQuery& query, const Executor& executor);

private:
    template <class Cache>
    struct Tracked {
        std::optional<Cache> cache;
        TerrainChanges pending;
    };
    struct AgentEntry : Tracked<AgentGraph> {
        Agent agent;
    };

    void distribute_changes();
    int get_window_margin(const Agent& agent) const;
    bool may_reach(AgentGraph& graph, Point start, Point goal) const;
    Path find_nearest_path(Point start, Point goal, const PathQuery& query, std::vector<Point>& cells);
    Point find_nearest_candidate(AgentGraph& graph, Point start, Point goal) const;

    Terrain terrain_;
    std::uint64_t window_version_ = 0;
    std::uint64_t graph_count_ = 0;
    std::list<AgentEntry> agents_; ///< Most recently used first.
    Tracked<OpacityGrid> opacity_;
    Search search_;
    std::vector<Search> worker_searches_;
};

inline IntRect get_cell_rect(Point cell) {
    return {cell.x, cell.y, 1, 1};
}

} // namespace tz::path
