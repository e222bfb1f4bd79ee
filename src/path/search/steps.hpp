#pragma once

#include "path/graph/agent_grid.hpp"

namespace tz::path {

/// Widens a cost limit, so that three steps of 0.1 fit a limit of 0.3.
inline constexpr double limit_tolerance = 1 + 1e-12;

/// Scales a cost down by more than the rounding errors of the landmarks, so that equal costs compare as such.
inline constexpr double tie_factor = 1 - 1e-9;

/// As `for_each_bit`, but unrolled for a cell that has all eight steps.
template <class Visit>
void for_each_step_index(StepMask steps, Visit&& visit) {
    if (steps != 0xFF)
        return for_each_bit(steps, visit);
    for (int step = 0; step < 8; ++step)
        visit(step);
}

/// Returns the agent's cost of entering the passable local `cell` under `adjust`, which may be empty.
inline double get_adjusted_cost(const AgentGrid& grid, Point cell, const CostAdjustment& adjust) {
    return grid.has_large_footprint() ? grid.compute_footprint_cost(cell, adjust)
                                      : grid.terrain().get_adjusted_cost(cell, adjust);
}

/// Calls `visit(int step, Point neighbor, double cost)` for each of `steps` from the local `cell` that is
/// still possible under `adjust`. `cost` is that of the neighbor, before the step's length is applied.
template <class Visit>
void for_each_step(const AgentGrid& grid, Point cell, StepMask steps, const CostAdjustment& adjust,
                   Visit&& visit) {
    const Few<Step>& offsets = grid.topology().get_steps(cell);
    if (!adjust)
        return for_each_bit(steps, [&](int step) {
            const Point neighbor = cell + offsets[step].offset;
            visit(step, neighbor, grid.get_cost(neighbor));
        });
    // A diagonal step also depends on the two cells beside it, even if a barrier blocks the steps to them.
    StepMask passable = 0;
    for_each_bit(grid.topology().find_open_steps(grid.open(), cell), [&](int step) {
        if ((passable & offsets[step].sides) != offsets[step].sides)
            return;
        const Point neighbor = cell + offsets[step].offset;
        const double cost = get_adjusted_cost(grid, neighbor, adjust);
        passable |= cost != impassable ? 1U << step : 0;
        if (((passable & steps) >> step & 1) != 0)
            visit(step, neighbor, cost);
    });
}

/// The steps of a topology within a row-major array. It copies what the inner loops of searches read.
class StepLayout {
public:
    /// The differences of the indices, by step.
    using Strides = std::array<std::ptrdiff_t, 8>;

    StepLayout() = default;
    StepLayout(const GridTopology& topology, int row_length)
        : row_length_(static_cast<std::uint32_t>(row_length)),
          diagonal_length_(topology.is_hexagonal() ? 1 : std::numbers::sqrt2) {
        for (const Point cell : {Point{0, 0}, Point{1, 1}})
            std::ranges::transform(
                topology.get_steps(cell), strides_[topology.get_parity(cell)].begin(),
                [&](const Step& step) { return std::ptrdiff_t{step.offset.y} * row_length + step.offset.x; });
    }

    Point get_cell(std::size_t index) const {
        const auto narrow_index = static_cast<std::uint32_t>(index);
        return {static_cast<int>(narrow_index % row_length_), static_cast<int>(narrow_index / row_length_)};
    }
    const Strides& get_strides(std::size_t parity) const { return strides_[parity]; }
    double get_length(int step) const { return step < 4 ? 1 : diagonal_length_; }

private:
    std::array<Strides, 2> strides_{};
    std::uint32_t row_length_ = 1;
    double diagonal_length_ = 1;
};

} // namespace tz::path
