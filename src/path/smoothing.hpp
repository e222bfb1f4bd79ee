#pragma once

#include "path/graph/agent_grid.hpp"

#include <unordered_map>

namespace tz::path {

enum class Endpoint : std::uint8_t { Start, Goal };

/// Shortens polylines among the obstacles of one agent, which it loads on demand. It is valid until the map
/// is edited. Cells are in the grid's coordinates.
class PathSmoother {
public:
    PathSmoother(const AgentGrid& grid, const CostAdjustment& adjust);

    /// Returns the open cell nearest to `position`, within two cells, that the agent can reach from there in
    /// a straight line; or, for a goal, from which it can reach `position`. Only colliders block that line.
    /// A goal on impassable terrain has no such cell.
    std::optional<Point> find_connected_cell(Vec2 position, Endpoint endpoint);
    /// For a `start` without a connected cell: returns a nearby point that the agent can reach in a straight
    /// line, and that has one.
    std::optional<Vec2> find_exit_point(Vec2 start);
    bool overlaps_collider(Vec2 position);
    /// Stores a taut polyline from `start` through the route of `cells` to `goal` in `waypoints`.
    void smooth(Vec2 start, std::span<const Point> cells, Vec2 goal, std::vector<Vec2>& waypoints);

private:
    struct WeightedObstacle {
        Obstacle obstacle;
        double cost;               ///< A segment may cross it if its own cost is at least this.
        std::optional<Point> cell; ///< Empty for a collider.
    };

    bool is_valid_goal(Vec2 position) const;
    double get_cell_cost(Point cell) const;
    const std::vector<WeightedObstacle>& load_block(Point block);
    /// Calls `visit(const Obstacle&)` for a superset of the obstacles that overlap the convex hull of
    /// `points`, until it returns false. Returns false in that case.
    template <class Visit>
    bool for_each_obstacle(std::span<const Vec2> points, Visit&& visit);
    bool is_clear(Vec2 start, Vec2 end);
    bool is_clear_of_colliders(Vec2 start, Vec2 end);
    bool wrap_corner(Vec2 start, Vec2 corner, Vec2 end, std::vector<Vec2>& output);
    void tighten(std::vector<Vec2>& points);
    void take_shortcuts(std::vector<Vec2>& points);

    const AgentGrid& grid_;
    const CostAdjustment& adjust_;
    Vec2 block_size_;
    Vec2 cell_clearance_;      ///< The half size by which impassable cells are inflated.
    Vec2 footprint_clearance_; ///< The half size by which costlier cells are inflated.
    double max_cost_ = 0;      ///< Cells that cost more are obstacles for the current part of the path.
    bool ignores_cells_ = false;
    std::optional<Point> start_cell_;
    std::unordered_map<std::uint64_t, std::vector<WeightedObstacle>> blocks_;
    std::vector<SolidPart> scratch_parts_;
    std::vector<Vec2> scratch_vertices_;
};

} // namespace tz::path
