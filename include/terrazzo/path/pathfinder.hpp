#pragma once

#include <terrazzo/base/executor.hpp>
#include <terrazzo/base/export.hpp>
#include <terrazzo/path/flow_field.hpp>
#include <terrazzo/path/visibility.hpp>

#include <concepts>
#include <memory>
#include <span>

namespace tz {

enum class PathStatus : std::uint8_t {
    Found,
    Unreachable,
    GaveUp,     ///< There is no path within the bounds of `PathOptions::max_cells`.
    Partial,    ///< The goal cannot be reached, and the path ends as `Fallback::NearestCell` specifies.
    InProgress, ///< `Pathfinder::continue_search` has not finished.
};

struct Path {
    PathStatus status = PathStatus::Unreachable;
    std::span<const Point> cells; ///< From the start to the goal, both included.
    double cost = impassable;

    /// True if there are cells to follow.
    explicit operator bool() const { return status == PathStatus::Found || status == PathStatus::Partial; }
};

struct ReachedCell {
    Point cell;
    double cost = 0;
};

/// One search of `Pathfinder::find_paths`: two inputs, then the results.
struct PathRequest {
    Point start;
    Point goal;
    PathStatus status = PathStatus::InProgress;
    std::vector<Point> cells;
    double cost = impassable;
};

/// The state of a search that is spread over several calls of `Pathfinder::continue_search`.
class TERRAZZO_API PathSearch {
public:
    PathSearch(Point start, Point goal, PathQuery query = {});
    PathSearch(PathSearch&&) noexcept;
    PathSearch& operator=(PathSearch&&) noexcept;
    ~PathSearch();

private:
    friend class Pathfinder;
    struct State;
    std::unique_ptr<State> state_;
};

/// Searches the cells of a map or a world, in any orientation, around its colliders. Every query first
/// synchronizes with the map, so it needs exclusive access to the pathfinder and the colliders. Positions are
/// in map space, or in the world's pixels.
class TERRAZZO_API Pathfinder {
public:
    /// Refers to `map`, which may be edited or assigned to between queries, and owns colliders made from
    /// `PathOptions::collision`.
    explicit Pathfinder(const Map& map, PathOptions options = {});
    Pathfinder(Map&&, PathOptions = {}) = delete;
    /// Refers to `colliders`, and through them to their current map.
    explicit Pathfinder(Colliders& colliders, PathOptions options = {});
    /// Searches across the maps of `space`, on one grid with the first map's cell shape and the world's
    /// origin.
    explicit Pathfinder(const CollisionSpace& space, PathOptions options = {});
    Pathfinder(Pathfinder&&) noexcept;
    Pathfinder& operator=(Pathfinder&&) noexcept;
    ~Pathfinder();

    /// Refers to a moved, copied or different map, as the first constructor does.
    void set_map(const Map& map);
    void set_map(Map&&) = delete;
    /// Copies the list of maps. Call it whenever that list changes. Cells outside all maps are impassable,
    /// and the blocked areas of `space`, which must stay alive, are obstacles.
    void set_space(const CollisionSpace& space);

    /// Converts between positions and this pathfinder's cells.
    const Grid& grid();
    /// Returns the center of an agent at `cell`: that of the cell, or of its whole footprint.
    Vec2 get_position(Point cell, const PathQuery& query = {});
    /// Returns the cells that an agent at `cell` occupies.
    std::vector<Point> get_footprint(Point cell, const PathQuery& query = {});
    /// Builds the agent's indexes now, for example on a loading thread. Otherwise queries build them
    /// gradually.
    void prepare(const PathQuery& query = {});

    /// Adds `cost` to `cell` in all queries, for a unit or a door: `impassable` blocks it and 0 restores it.
    /// A path may start in a blocked cell.
    void set_extra_cost(Point cell, double cost);
    void clear_extra_costs();
    /// Returns the cost of entering `cell`, including its extra cost.
    double cost_at(Point cell, const PathQuery& query = {});

    /// Returns a cheapest path, whose cells are valid until the next such call. `start` may be impassable.
    Path find_path(Point start, Point goal, const PathQuery& query = {});
    template <std::convertible_to<CostAdjustment> Adjust>
    Path find_path(Point start, Point goal, const Adjust& adjust) {
        return find_path(start, goal, PathQuery{.adjust = adjust});
    }
    /// Stores the path in `cells`, which the result refers to.
    Path find_path(Point start, Point goal, std::vector<Point>& cells, const PathQuery& query = {});
    /// Answers all `requests` in parallel. `query.adjust` is called from several threads.
    void find_paths(std::span<PathRequest> requests, const PathQuery& query = {},
                    const Executor& executor = {});
    /// Expands up to `max_node_count` nodes, and returns `InProgress` or the result, whose cells `search`
    /// owns. If an edit between calls invalidates the result, the search restarts with twice the nodes per
    /// call.
    Path continue_search(PathSearch& search, std::size_t max_node_count);

    /// Stores a polyline from `start` to `goal` in `waypoints`. It follows a cheapest path, is pulled taut
    /// around the corners of colliders, and keeps the agent's box clear of them.
    PathStatus find_waypoints(Vec2 start, Vec2 goal, std::vector<Vec2>& waypoints,
                              const PathQuery& query = {});
    /// Stores such a polyline for the `cells` of a path that was found with the same `query`.
    void smooth_path(std::span<const Point> cells, std::vector<Vec2>& waypoints, const PathQuery& query = {});

    /// Returns the cells that cost at most `budget` to reach, cheapest first, beginning with `start`. They
    /// are valid until the next such call. Beyond `max_cells`, only cells within `max_detour` are considered.
    std::span<const ReachedCell> reachable(Point start, double budget, const PathQuery& query = {});
    template <std::convertible_to<CostAdjustment> Adjust>
    std::span<const ReachedCell> reachable(Point start, double budget, const Adjust& adjust) {
        return reachable(start, budget, PathQuery{.adjust = adjust});
    }
    /// Stores the path to a cell of the last `reachable` result in `cells`, without searching.
    Path get_reached_path(Point cell, std::vector<Point>& cells) const;

    /// Fills `field` for the cells from which one of `goals` costs at most `range`. A goal may be impassable.
    void compute_flow_field(std::span<const Point> goals, FlowField& field, double range = impassable,
                            const PathQuery& query = {});

    /// Fills `view` with the cells within `radius` cells of `viewer` that no opaque cell hides. Between two
    /// transparent cells visibility is symmetric. An opaque cell is visible if any part of it is.
    void compute_field_of_view(Point viewer, double radius, FieldOfView& view);
    /// True if no impassable cell lies between the two centers, ignoring extra costs. It is symmetric. The
    /// line may graze one impassable cell but not pass between two. False if `find_path` would give up at
    /// once.
    bool line_of_sight(Point from, Point to);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace tz
