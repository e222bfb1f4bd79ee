#pragma once

#include <terrazzo/path/options.hpp>

#include <vector>

namespace tz {

/// The cheapest route from every cell to the nearest of some goals, filled by
/// `Pathfinder::compute_flow_field`. It is a snapshot of 9 bytes per cell, which any number of threads may
/// read.
class FlowField {
public:
    /// Returns the cost from `cell` to the nearest goal, or `impassable` if there is none within the range.
    double get_cost(Point cell) const { return area_.contains(cell) ? costs_[get_index(cell)] : impassable; }
    /// Returns the cell to step to. A goal returns itself, and a cell without a route returns no value.
    std::optional<Point> get_next_cell(Point cell) const {
        if (get_cost(cell) == impassable)
            return {};
        const StepIndex step = steps_[get_index(cell)];
        return step == StepIndex::None
                   ? cell
                   : cell + step_offsets_[grid_.is_shifted(cell) ? 1 : 0][std::to_underlying(step)];
    }
    /// Contains every cell that has a route.
    const IntRect& area() const { return area_; }

private:
    friend struct FlowFieldAccess;
    /// An index into `step_offsets_`. Unlike a plain byte it aliases nothing, which speeds up the search.
    enum class StepIndex : std::uint8_t { None = 255 };

    std::size_t get_index(Point cell) const {
        return static_cast<std::size_t>(cell.y - area_.y) * area_.width + (cell.x - area_.x);
    }

    Grid grid_{Layout{}};
    IntRect area_;
    std::array<std::array<Point, 8>, 2> step_offsets_; ///< From unshifted cells, then from shifted ones.
    std::vector<double> costs_;
    std::vector<StepIndex> steps_;
};

} // namespace tz
