#pragma once

#include "path/search/cost_bound.hpp"
#include "path/search/frontier.hpp"
#include "path/search/jump_table.hpp"

#include <terrazzo/path/pathfinder.hpp>

namespace tz::path {

/// A resumable A* search by jumps. The members are those of `Search`.
class JumpSearch {
public:
    void start(const AgentGrid& grid, const JumpTable& jumps, const Landmarks& landmarks, Point start,
               Point goal);
    PathStatus run(std::size_t max_node_count);
    double extract_path(std::vector<Point>& cells) const;
    std::size_t get_effort() const { return 4 * frontier_.node_count(); }

private:
    class Expander;

    const AgentGrid* grid_ = nullptr;
    const JumpTable* jumps_ = nullptr;
    CostBound<Direction::Forward> bound_;
    Point goal_;
    Frontier frontier_;
};

} // namespace tz::path
