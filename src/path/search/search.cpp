#include "path/search/search.hpp"

namespace tz::path {

void Search::start(const AgentGrid& grid, const JumpTable* jumps, const Landmarks& landmarks, Point start,
                   Point goal, const CostAdjustment& adjust) {
    uses_jumps_ = jumps != nullptr;
    if (jumps)
        jump_search_.start(grid, *jumps, landmarks, start, goal);
    else
        step_search_.start(grid, landmarks, start, goal, adjust);
}

void extract_branch(const Frontier& frontier, Frontier::NodeId last, Point origin,
                    std::vector<Point>& cells) {
    cells.clear();
    for (Frontier::NodeId id = last; id != Frontier::no_node; id = frontier[id].parent)
        cells.push_back(frontier[id].cell + origin);
    std::ranges::reverse(cells);
}

void flood(const AgentGrid& grid, Point start, double budget, const CostAdjustment& adjust,
           Frontier& frontier, std::vector<ReachedCell>& reached) {
    const IntRect& window = grid.terrain().window();
    frontier.start(start);
    for (Frontier::NodeId id = frontier.pop(); id != Frontier::no_node; id = frontier.pop()) {
        const Frontier::Node node = frontier[id];
        const Few<Step>& steps = grid.topology().get_steps(node.cell);
        reached.push_back({node.cell + window.position(), node.cost});
        for_each_step(grid, node.cell, grid.get_outgoing_steps(node.cell), adjust,
                      [&](int step, Point neighbor, double cost) {
                          if (const double total = node.cost + cost * steps[step].length;
                              total <= budget * limit_tolerance)
                              frontier.relax(neighbor, total, id, [] { return 0.0; });
                      });
    }
}

} // namespace tz::path
