#pragma once

#include "path/search/jump_search.hpp"
#include "path/search/step_search.hpp"

namespace tz::path {

/// A resumable search for a cheapest path between two local cells, by single steps or by jumps.
class Search {
public:
    /// Allocates the memory of a search by steps now rather than in `start`.
    void reserve_steps(const AgentGrid& grid) { step_search_.reserve(grid); }
    /// Uses jump point search if `jumps` is not null, which requires an empty `adjust`.
    void start(const AgentGrid& grid, const JumpTable* jumps, const Landmarks& landmarks, Point start,
               Point goal, const CostAdjustment& adjust);
    /// Expands about `max_node_count` nodes, with the `adjust` of `start`. Returns `Found`, `Unreachable` or
    /// `InProgress`.
    PathStatus run(std::size_t max_node_count, const CostAdjustment& adjust) {
        return uses_jumps_ ? jump_search_.run(max_node_count) : step_search_.run(max_node_count, adjust);
    }
    /// After `Found`: stores the path in `cells`, in the grid's coordinates, and returns its cost.
    double extract_path(std::vector<Point>& cells) const {
        return uses_jumps_ ? jump_search_.extract_path(cells) : step_search_.extract_path(cells);
    }
    /// The effort so far, in units of the time that `Landmarks` takes for one cell.
    std::size_t get_effort() const {
        return uses_jumps_ ? jump_search_.get_effort() : step_search_.get_effort();
    }

private:
    bool uses_jumps_ = false;
    JumpSearch jump_search_;
    StepSearch step_search_;
};

/// Stores the cells from the root of `frontier` to the node `last`, offset by `origin`, in `cells`.
void extract_branch(const Frontier& frontier, Frontier::NodeId last, Point origin, std::vector<Point>& cells);

/// Runs Dijkstra's algorithm from the local cell `start`, and appends each cell that costs at most `budget`
/// to `reached`, in the grid's coordinates.
void flood(const AgentGrid& grid, Point start, double budget, const CostAdjustment& adjust,
           Frontier& frontier, std::vector<ReachedCell>& reached);

/// `goals` are in the grid's coordinates. The window must contain their bounding box `goal_bounds`.
void fill_flow_field(const AgentGrid& grid, std::span<const Point> goals, const IntRect& goal_bounds,
                     double range, const CostAdjustment& adjust, BucketQueue& queue, FlowField& field);
void clear_flow_field(FlowField& field);

} // namespace tz::path
