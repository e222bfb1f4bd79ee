/// Jump point search (Harabor and Grastien, 2011), with block-based scans and without nodes at the turn from
/// a diagonal to a straight line (2014). Among paths of equal cost it follows only those that take diagonal
/// steps first. That pruning holds wherever a cell's 3×3 neighborhood is uniform; every other cell is a node
/// and is expanded in all directions.

#include "path/search/jump_search.hpp"

#include "base/multiversion.hpp"

namespace tz::path {
namespace {

int get_sign(int value) {
    return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0);
}

Point swap_axes(Point cell) {
    return {cell.y, cell.x};
}

} // namespace

class JumpSearch::Expander {
public:
    explicit Expander(JumpSearch& search)
        : search_(search), rows_(search.jumps_->rows()), columns_(search.jumps_->columns()),
          goal_(search.goal_), is_start_open_(rows_.open.test(search.frontier_[0].cell)) {}

    void expand(Frontier::NodeId id) {
        id_ = id;
        node_ = search_.frontier_[id];
        if (id == 0 && try_direct_path())
            return;
        successor_count_ = 0;
        find_successors();
        // Relaxing afterward gives the prefetches time to complete.
        for (const Point cell : std::span(successors_).first(successor_count_))
            relax(cell);
    }

private:
    /// A diagonal jump ends in a node after so many steps, so that one which leads away from the goal is not
    /// scanned to its end.
    static constexpr int max_diagonal_length = 20;

    /// Queues the goal if a diagonal line and a straight one lead to it, in either order.
    bool try_direct_path() {
        const Point offset = goal_ - node_.cell;
        const int diagonal_count = std::min(std::abs(offset.x), std::abs(offset.y));
        const Point diagonal{get_sign(offset.x) * diagonal_count, get_sign(offset.y) * diagonal_count};
        if (search_.grid_->nonuniform_count() > 0 || !is_start_open_)
            return false;
        for (const Point corner : {node_.cell + diagonal, goal_ - diagonal})
            if (is_line_clear(node_.cell, corner) && is_line_clear(corner, goal_)) {
                relax(corner);
                id_ = search_.frontier_.find(corner);
                node_ = search_.frontier_[id_];
                relax(goal_);
                return true;
            }
        return false;
    }

    /// The line from `from` to `to` is straight or diagonal.
    bool is_line_clear(Point from, Point to) const {
        const Point step{get_sign(to.x - from.x), get_sign(to.y - from.y)};
        for (Point cell = from; cell != to; cell = cell + step)
            if (!rows_.open.test(cell + step) || !rows_.open.test({cell.x + step.x, cell.y}) ||
                !rows_.open.test({cell.x, cell.y + step.y}))
                return false;
        return true;
    }

    void find_successors() {
        // Pruning assumes that the parent is an open cell.
        if (id_ == 0 || (node_.parent == 0 && !is_start_open_) || rows_.irregular.test(node_.cell))
            return expand_all_steps();
        const Point offset = node_.cell - search_.frontier_[node_.parent].cell;
        if (std::abs(offset.x) == std::abs(offset.y)) { // A diagonal jump reached its length limit here.
            jump_straight({offset.x, 0});
            jump_straight({0, offset.y});
            return jump_diagonally(offset);
        }
        // Any other node is entered by a straight step, along the longer axis of the offset from its parent.
        const Point forward = std::abs(offset.x) > std::abs(offset.y) ? Point{get_sign(offset.x), 0}
                                                                      : Point{0, get_sign(offset.y)};
        jump_straight(forward);
        for (const Point side : {swap_axes(forward), Point{} - swap_axes(forward)})
            if (rows_.open.test(node_.cell + side) && !rows_.open.test(node_.cell + side - forward)) {
                jump_straight(side);
                jump_diagonally(forward + side);
            }
    }

    void expand_all_steps() {
        const AgentGrid& grid = *search_.grid_;
        const Few<Step>& steps = grid.topology().get_steps(node_.cell);
        const bool is_open = rows_.open.test(node_.cell);
        for_each_step(grid, node_.cell, grid.get_outgoing_steps(node_.cell), {},
                      [&](int step, Point neighbor, double cost) {
                          if (!is_open || rows_.irregular.test(neighbor))
                              relax(neighbor, cost * steps[step].length);
                          else if (steps[step].sides == 0)
                              jump_straight(steps[step].offset);
                          else
                              jump_diagonally(steps[step].offset);
                      });
    }

    void jump_straight(Point direction) {
        if (direction.x != 0)
            direction.x > 0 ? jump_along_row<1>(node_.cell) : jump_along_row<-1>(node_.cell);
        else
            direction.y > 0 ? jump_along_column<1>(node_.cell) : jump_along_column<-1>(node_.cell);
    }

    /// Returns true if the first cell of the jump is open.
    template <int Sign>
    bool jump_along_row(Point from) {
        const int stop = rows_.scan<Sign>(from);
        const bool is_open = rows_.open.test({stop, from.y});
        if (from.y == goal_.y && (goal_.x - from.x) * Sign >= 0 && (stop - goal_.x) * Sign >= 0)
            add_successor(goal_);
        else if (is_open)
            add_successor({stop, from.y});
        return is_open || stop != from.x + Sign;
    }

    /// Returns true if the first cell of the jump is open.
    template <int Sign>
    bool jump_along_column(Point from) {
        const int stop = columns_.scan<Sign>(swap_axes(from));
        const bool is_open = columns_.open.test({stop, from.x});
        if (from.x == goal_.x && (goal_.y - from.y) * Sign >= 0 && (stop - goal_.y) * Sign >= 0)
            add_successor(goal_);
        else if (is_open)
            add_successor({from.x, stop});
        return is_open || stop != from.y + Sign;
    }

    void jump_diagonally(Point direction) {
        if (direction.x > 0)
            direction.y > 0 ? jump_diagonally<1, 1>() : jump_diagonally<1, -1>();
        else
            direction.y > 0 ? jump_diagonally<-1, 1>() : jump_diagonally<-1, -1>();
    }

    template <int X, int Y>
    void jump_diagonally() {
        Point cell = node_.cell;
        bool is_clear = rows_.open.test({cell.x + X, cell.y}) && rows_.open.test({cell.x, cell.y + Y});
        while (is_clear && rows_.open.test(cell + Point{X, Y})) {
            cell = cell + Point{X, Y};
            if (rows_.irregular.test(cell) || (cell.x - node_.cell.x) * X == max_diagonal_length)
                return add_successor(cell);
            const bool is_row_clear = jump_along_row<X>(cell);
            is_clear = jump_along_column<Y>(cell) && is_row_clear;
        }
    }

    void add_successor(Point cell) {
        successors_[successor_count_++] = cell;
        search_.bound_.prefetch(search_.grid_->terrain().get_index(cell));
    }
    /// Every cell between the node and `cell` costs 1.
    void relax(Point cell) {
        const int width = std::abs(cell.x - node_.cell.x);
        const int height = std::abs(cell.y - node_.cell.y);
        relax(cell, std::max(width, height) + (std::numbers::sqrt2 - 1) * std::min(width, height));
    }
    void relax(Point cell, double cost) {
        search_.frontier_.relax(cell, node_.cost + cost, id_, [&] {
            return search_.bound_.estimate(cell, search_.grid_->terrain().get_index(cell));
        });
    }

    JumpSearch& search_;
    const JumpTable::Lines& rows_;
    const JumpTable::Lines& columns_;
    Point goal_;
    bool is_start_open_;
    Frontier::NodeId id_ = Frontier::no_node;
    Frontier::Node node_;
    /// Each of four diagonals yields at most two successors per cell, and each of four straight jumps one.
    std::array<Point, 8 * max_diagonal_length + 4> successors_;
    std::size_t successor_count_ = 0;
};

void JumpSearch::start(const AgentGrid& grid, const JumpTable& jumps, const Landmarks& landmarks, Point start,
                       Point goal) {
    grid_ = &grid;
    jumps_ = &jumps;
    bound_ = {grid, landmarks, goal};
    goal_ = goal;
    frontier_.start(start);
}

PathStatus JumpSearch::run(std::size_t max_node_count) {
    return call_multiversioned([&] {
        Expander expander(*this);
        for (std::size_t count = 0; count < max_node_count; ++count) {
            const Frontier::NodeId id = frontier_.pop();
            if (id == Frontier::no_node)
                return PathStatus::Unreachable;
            if (frontier_[id].cell == goal_)
                return PathStatus::Found;
            expander.expand(id);
        }
        return PathStatus::InProgress;
    });
}

double JumpSearch::extract_path(std::vector<Point>& cells) const {
    const Frontier::Node& last = frontier_[frontier_.find(goal_)];
    const Point origin = grid_->terrain().window().position();
    const auto for_each_jump = [&](const auto& visit) {
        for (const Frontier::Node* node = &last; node->parent != Frontier::no_node;
             node = &frontier_[node->parent]) {
            const Point offset = frontier_[node->parent].cell - node->cell;
            visit(offset, std::abs(offset.x), std::abs(offset.y));
        }
    };
    std::size_t count = 1;
    for_each_jump(
        [&](Point, int width, int height) { count += static_cast<std::size_t>(std::max(width, height)); });
    cells.resize(count);
    Point cell = goal_ + origin;
    Point* output = &(cells.back() = cell);
    const auto append_steps = [&](Point step, int step_count) {
        for (int i = 0; i < step_count; ++i)
            *--output = cell = cell + step;
    };
    // Backward, the straight part of a jump precedes the diagonal one.
    for_each_jump([&](Point offset, int width, int height) {
        const Point diagonal{get_sign(offset.x), get_sign(offset.y)};
        append_steps(width > height ? Point{diagonal.x, 0} : Point{0, diagonal.y}, std::abs(width - height));
        append_steps(diagonal, std::min(width, height));
    });
    return last.cost;
}

} // namespace tz::path
