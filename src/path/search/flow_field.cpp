/// Dijkstra's algorithm backward from the goals, with a bucket queue. With uniform costs it follows only the
/// steps that jump point search would (Sturtevant and Rabin, 2016), which is one step from most cells.

#include "base/multiversion.hpp"
#include "path/search/search.hpp"

namespace tz::path {
namespace {

/// By the step toward a cell's parent, or 8 for a goal, and by its possible steps: the steps of those paths
/// that take their diagonal steps first.
constexpr auto canonical_steps = [] {
    const auto straight = [](unsigned step) { return 1U << step % 4; };
    const auto diagonal = [](unsigned step) { return 16U << step % 4; }; // Between `step` and `step + 1`.
    std::array<std::array<std::uint8_t, 256>, 9> table{};
    for (unsigned possible = 0; possible < 256; ++possible) {
        for (unsigned back = 0; back < 4; ++back) {
            const unsigned forward = back + 2;
            // A path turns to a side only past an obstacle on that side.
            const unsigned left_turn =
                (possible & diagonal(back)) == 0 ? straight(back + 1) | diagonal(back + 1) : 0;
            const unsigned right_turn =
                (possible & diagonal(back + 3)) == 0 ? straight(back + 3) | diagonal(forward) : 0;
            table[back][possible] =
                static_cast<std::uint8_t>(possible & (straight(forward) | left_turn | right_turn));
            table[4 + back][possible] = static_cast<std::uint8_t>(
                possible & (diagonal(forward) | straight(forward) | straight(forward + 1)));
        }
        table[8][possible] = static_cast<std::uint8_t>(possible);
    }
    return table;
}();

} // namespace
} // namespace tz::path

namespace tz {

/// Fills a `FlowField`. Cells are local to the terrain's window.
struct FlowFieldAccess {

    /// The field extends this many cells beyond those that it can reach, so neighbors need no bounds check.
    static constexpr int padding = 2;
    static constexpr std::size_t batch_size = 64;

    /// How the neighbors of a cell can enter it.
    struct Entrance {
        double cost;
        path::StepMask steps; ///< To those neighbors.
        std::size_t parity;
    };

    const path::AgentGrid& grid;
    const CostAdjustment& adjust;
    path::BucketQueue& queue;
    FlowField& field;
    double limit;
    Point offset;                   ///< From a local cell to its position in the field.
    bool has_weighted_goal = false; ///< A goal that is not open can have a cost and not be nonuniform.

    static void clear(FlowField& field) { field.area_ = {}; }

    void reset(const IntRect& area) {
        const path::GridTopology& topology = grid.topology();
        field.grid_ = topology.grid();
        field.area_ = area.grown(padding);
        offset = grid.terrain().window().position() - field.area_.position();
        for (const Point cell : {Point{0, 0}, Point{1, 1}})
            std::ranges::transform(topology.get_steps(cell),
                                   field.step_offsets_[topology.get_parity(cell)].begin(),
                                   &path::Step::offset);
        field.costs_.assign(static_cast<std::size_t>(field.area_.size().area()), impassable);
        field.steps_.resize(field.costs_.size());
    }

    std::size_t get_index(Point cell) const {
        return static_cast<std::size_t>(cell.y + offset.y) * field.area_.width + (cell.x + offset.x);
    }

    void add_goal(Point cell) {
        has_weighted_goal = has_weighted_goal || grid.get_cost(cell) != 1;
        field.costs_[get_index(cell)] = 0;
        field.steps_[get_index(cell)] = FlowField::StepIndex::None;
        queue.push({0, get_index(cell)});
    }

    void propagate() const {
        const path::GridTopology& topology = grid.topology();
        const path::StepLayout layout(topology, field.area_.width);
        const bool is_uniform = !adjust && topology.is_octile() && grid.nonuniform_count() == 0 &&
                                !grid.has_barriers() && !has_weighted_goal;
        std::array<path::BucketQueue::Entry, batch_size> batch;
        for (auto entries = queue.pop(batch); !entries.empty(); entries = queue.pop(batch))
            is_uniform ? expand_canonically(layout, entries) : expand(layout, entries);
    }

    /// The first loop has no unpredictable branch, so the processor overlaps its cache misses.
    void expand_canonically(const path::StepLayout& layout,
                            std::span<const path::BucketQueue::Entry> entries) const {
        std::array<path::StepMask, batch_size> steps;
        for (std::size_t i = 0; i < entries.size(); ++i) {
            const std::size_t index = entries[i].index;
            const std::size_t back = std::min<std::size_t>(std::to_underlying(field.steps_[index]), 8);
            steps[i] = path::canonical_steps[back][grid.topology().find_square_steps(
                grid.open(), layout.get_cell(index) - offset)];
        }
        for (std::size_t i = 0; i < entries.size(); ++i)
            path::for_each_bit(steps[i], [&](int step) {
                const std::size_t neighbor = entries[i].index + layout.get_strides(0)[step];
                if (const double cost = entries[i].key + layout.get_length(step);
                    cost * path::limit_tolerance < field.costs_[neighbor] && cost <= limit)
                    set_route(neighbor, step, cost);
            });
    }

    void expand(const path::StepLayout& layout, std::span<const path::BucketQueue::Entry> entries) const {
        std::array<Entrance, batch_size> entrances;
        for (std::size_t i = 0; i < entries.size(); ++i) {
            const Point cell = layout.get_cell(entries[i].index) - offset;
            entrances[i] = {get_entry_cost(cell), find_incoming_steps(cell),
                            grid.topology().get_parity(cell)};
            base::prefetch(&field.costs_[entries[i].index - field.area_.width]);
            base::prefetch(&field.costs_[entries[i].index + field.area_.width]);
        }
        for (std::size_t i = 0; i < entries.size(); ++i)
            relax_neighbors(layout, entries[i].index, entrances[i]);
    }

    void relax_neighbors(const path::StepLayout& layout, std::size_t index, const Entrance& entrance) const {
        const path::StepLayout::Strides& strides = layout.get_strides(entrance.parity);
        const double* const costs = &field.costs_[index];
        const std::array candidates{*costs + entrance.cost, *costs + entrance.cost * layout.get_length(4)};
        path::StepMask improved = 0;
        for (int step = 0; step < 8; ++step)
            improved |= path::StepMask{candidates[step >> 2] < costs[strides[step]]} << step;
        if (candidates[1] > limit)
            improved &= candidates[0] <= limit ? 0x0F : 0;
        path::for_each_bit(improved & entrance.steps,
                           [&](int step) { set_route(index + strides[step], step, candidates[step >> 2]); });
    }

    /// `step` leads to the cell at `index` from the next cell of its route.
    void set_route(std::size_t index, int step, double cost) const {
        field.costs_[index] = cost;
        field.steps_[index] = static_cast<FlowField::StepIndex>(grid.topology().get_opposite_step(step));
        queue.push({cost, index});
    }

    /// A goal can be entered even if `adjust` blocks it.
    double get_entry_cost(Point cell) const {
        if (!adjust)
            return grid.get_cost(cell);
        const double cost = path::get_adjusted_cost(grid, cell, adjust);
        return cost == impassable ? grid.get_cost(cell) : cost;
    }

    path::StepMask find_incoming_steps(Point cell) const {
        if (!adjust)
            return grid.get_incoming_steps(cell);
        path::StepMask steps = 0;
        path::for_each_step(grid, cell, grid.get_incoming_steps(cell), adjust,
                            [&](int step, Point, double) { steps |= 1U << step; });
        return steps;
    }

    /// Gives a route to a cell that a unit occupies. No other route passes through it.
    void add_exit(Point cell) const {
        if (!field.area_.grown(-padding).contains(cell + grid.terrain().window().position()) ||
            !grid.terrain().get_local_area().contains(cell))
            return;
        double& best_cost = field.costs_[get_index(cell)];
        path::for_each_step(grid, cell, grid.get_outgoing_steps(cell), adjust,
                            [&](int step, Point neighbor, double cost) {
                                const double total = field.costs_[get_index(neighbor)] +
                                                     cost * grid.topology().get_steps(cell)[step].length;
                                if (total < best_cost && total <= limit) {
                                    best_cost = total;
                                    field.steps_[get_index(cell)] = static_cast<FlowField::StepIndex>(step);
                                }
                            });
    }
};

namespace path {

void clear_flow_field(FlowField& field) {
    FlowFieldAccess::clear(field);
}

void fill_flow_field(const AgentGrid& grid, std::span<const Point> goals, const IntRect& goal_bounds,
                     double range, const CostAdjustment& adjust, BucketQueue& queue, FlowField& field) {
    const Terrain& terrain = grid.terrain();
    const double limit = range * limit_tolerance;
    const int radius =
        grid.topology().get_cell_radius(terrain.min_cost() > 0 ? limit / terrain.min_cost() : HUGE_VAL);
    FlowFieldAccess builder{grid, adjust, queue, field, limit};
    builder.reset(intersection(goal_bounds.grown(radius), terrain.window()));
    queue.reset(std::max(terrain.min_cost(), 1.0 / 16), 32);
    for (const Point goal : goals)
        if (terrain.valid_cells().contains(goal))
            builder.add_goal(goal - terrain.window().position());
    call_multiversioned([&] { builder.propagate(); });
    terrain.for_each_occupied_cell([&](Point occupied) {
        grid.shape().for_each_footprint_cell(occupied, -1, [&](Point cell) { builder.add_exit(cell); });
    });
}

} // namespace path
} // namespace tz
