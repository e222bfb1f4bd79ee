#include "path/search/step_search.hpp"

#include "base/multiversion.hpp"

namespace tz::path {

void StepSearch::Tree::clear(std::size_t cell_count) {
    for (const std::uint32_t index : visited)
        costs[index] = impassable;
    visited.clear();
    min_key = 0;
    if (capacity >= cell_count)
        return;
    costs = std::make_unique_for_overwrite<double[]>(cell_count);     // NOLINT(modernize-avoid-c-arrays)
    arrivals = std::make_unique_for_overwrite<Arrival[]>(cell_count); // NOLINT(modernize-avoid-c-arrays)
    capacity = cell_count;
    initialized_begin = initialized_end = 0;
}

[[gnu::noinline]] void StepSearch::Tree::initialize_around(std::size_t index, std::size_t margin) {
    if (initialized_end == 0)
        initialized_begin = initialized_end = index;
    const std::size_t begin = std::min(initialized_begin, index - std::min(index, margin));
    const std::size_t end = std::max(initialized_end, std::min(index + margin + 1, capacity));
    std::fill(costs.get() + begin, costs.get() + std::exchange(initialized_begin, begin), impassable);
    std::fill(costs.get() + std::exchange(initialized_end, end), costs.get() + end, impassable);
}

void StepSearch::Tree::add_root(std::size_t index, double key, double bucket_width) {
    costs[index] = 0;
    arrivals[index] = {{}, true};
    visited.push_back(static_cast<std::uint32_t>(index));
    min_key = key;
    queue.reset(bucket_width, 256);
    queue.push({key, index});
}

void StepSearch::reserve(const AgentGrid& grid) {
    for (Tree& tree : trees_) {
        tree.clear(grid.terrain().get_cell_count());
        tree.initialize_around(0, tree.capacity);
    }
}

inline double StepSearch::compute_potential(std::size_t index) const {
    if (!uses_distances_)
        return (bound_to_goal_.estimate_by_landmarks(index) -
                bound_from_start_.estimate_by_landmarks(index)) /
               2;
    const Point cell = layout_.get_cell(index);
    const double remaining = bound_to_goal_.estimate(cell, index);
    return is_bidirectional_ ? (remaining - bound_from_start_.estimate(cell, index)) / 2 : remaining;
}

void StepSearch::start(const AgentGrid& grid, const Landmarks& landmarks, Point start, Point goal,
                       const CostAdjustment& adjust) {
    constexpr double buckets_per_step = 8;
    // Where the landmarks exceed the distance by this factor, the distance is not worth computing.
    constexpr double min_landmark_gain = 1.1;
    constexpr double min_bucket_width = 1.0 / 256;
    const Terrain& terrain = grid.terrain();
    grid_ = &grid;
    bound_to_goal_ = {grid, landmarks, goal};
    bound_from_start_ = {grid, landmarks, start};
    layout_ = {grid.topology(), terrain.window().width};
    const std::size_t start_index = terrain.get_index(start);
    const std::size_t goal_index = terrain.get_index(goal);
    // The landmarks have no distances for an impassable start.
    is_bidirectional_ = bound_to_goal_.has_landmarks() && grid.static_open().test(start) && !adjust;
    uses_distances_ =
        !is_bidirectional_ || bound_to_goal_.estimate_by_landmarks(start_index) <=
                                  min_landmark_gain * bound_to_goal_.estimate_by_distance(start);
    meeting_index_ = goal_index;
    best_cost_ = start == goal ? 0 : impassable;

    auto& [forward, backward] = trees_;
    forward.root = start_index;
    backward.root = goal_index;
    forward.clear(terrain.get_cell_count());
    backward.clear(0);
    max_stride_ = 2 * static_cast<std::size_t>(terrain.window().width) + 2;
    if (is_bidirectional_)
        reserve(grid);
    forward.initialize_around(start_index, max_stride_);
    const double bucket_width = std::max(terrain.min_cost() / buckets_per_step, min_bucket_width);
    forward.add_root(start_index, grid.static_open().test(start) ? compute_potential(start_index) : 0,
                     bucket_width);
    if (is_bidirectional_)
        backward.add_root(goal_index, -compute_potential(goal_index), bucket_width);
}

template <Direction SearchDirection>
std::uint32_t* StepSearch::relax_neighbors(std::size_t index, const CostAdjustment& adjust,
                                           std::uint32_t* output) {
    constexpr bool is_forward = SearchDirection == Direction::Forward;
    Tree& tree = trees_[is_forward ? 0 : 1];
    if (is_forward && (index < tree.initialized_begin + max_stride_ ||
                       index + max_stride_ >= tree.initialized_end)) [[unlikely]]
        tree.initialize_around(index, 2 * max_stride_);
    const Point cell = layout_.get_cell(index);
    const StepLayout::Strides& strides = layout_.get_strides(grid_->topology().get_parity(cell));
    double* const costs = &tree.costs[index];
    const StepMask possible = is_forward ? grid_->get_outgoing_steps(cell) : grid_->get_incoming_steps(cell);
    std::array<double, 8> candidates;
    StepMask improved = 0;
    // The comparisons are unpredictable, so they are collected in a mask instead of being branched on.
    const auto test_step = [&, cost = *costs](int step, double entry_cost) {
        candidates[step] = cost + entry_cost * layout_.get_length(step);
        improved |= StepMask{candidates[step] * limit_tolerance < costs[strides[step]]} << step;
    };
    const double* const entry_costs = grid_->terrain().get_cost_array();
    if (is_forward && (adjust || grid_->has_large_footprint()))
        for_each_step(*grid_, cell, possible, adjust,
                      [&](int step, Point, double cost) { test_step(step, cost); });
    else if (is_forward && entry_costs)
        for_each_step_index(possible, [&](int step) { test_step(step, entry_costs[index + strides[step]]); });
    else
        for_each_step_index(possible, [&, cost = grid_->get_cost(cell)](int step) { test_step(step, cost); });
    for_each_bit(improved, [&](int step) {
        const std::size_t neighbor = index + strides[step];
        bound_to_goal_.prefetch(neighbor);
        tree.visited.push_back(static_cast<std::uint32_t>(neighbor));
        costs[strides[step]] = candidates[step];
        tree.arrivals[neighbor] = {static_cast<StepIndex>(step), true};
        *output++ = static_cast<std::uint32_t>(neighbor);
    });
    return output;
}

template <Direction SearchDirection>
void StepSearch::enqueue(std::span<const std::uint32_t> indices) {
    constexpr bool is_forward = SearchDirection == Direction::Forward;
    Tree& tree = trees_[is_forward ? 0 : 1];
    const Tree& opposite = trees_[is_forward ? 1 : 0];
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const std::size_t index = indices[i];
        const double cost = tree.costs[index];
        keys_[i] = is_forward ? cost + compute_potential(index) : cost - compute_potential(index);
        const double remaining =
            is_bidirectional_ ? opposite.costs[index] : (index == opposite.root ? 0 : impassable);
        if (cost + remaining < best_cost_) {
            best_cost_ = cost + remaining;
            meeting_index_ = index;
        }
    }
    for (std::size_t i = 0; i < indices.size(); ++i)
        tree.queue.push({keys_[i], indices[i]});
}

template <Direction SearchDirection>
bool StepSearch::advance(std::size_t max_cell_count, const CostAdjustment& adjust) {
    constexpr bool is_forward = SearchDirection == Direction::Forward;
    Tree& tree = trees_[is_forward ? 0 : 1];
    // A path that is not yet known costs at least the sum of a forward and a backward key.
    const double max_key = best_cost_ * tie_factor - trees_[is_forward ? 1 : 0].min_key;
    const std::span<const BucketQueue::Entry> entries =
        tree.queue.pop(std::span(batch_).first(max_cell_count));
    if (entries.empty() || tree.queue.min_key() >= max_key)
        return false;
    tree.min_key = tree.queue.min_key();

    std::size_t count = 0;
    for (const BucketQueue::Entry entry : entries) {
        bool& is_pending = tree.arrivals[entry.index].is_pending;
        const bool was_pending = is_pending;
        is_pending &= entry.key >= max_key;
        batch_[count].index = entry.index;
        count += was_pending != is_pending ? 1 : 0;
    }
    std::array<std::uint32_t, 8 * max_batch_size> improved;
    std::uint32_t* end = improved.data();
    for (std::size_t i = 0; i < count; ++i)
        end = relax_neighbors<SearchDirection>(batch_[i].index, adjust, end);
    enqueue<SearchDirection>({improved.data(), end});
    return true;
}

PathStatus StepSearch::run(std::size_t max_node_count, const CostAdjustment& adjust) {
    // Batches start small, since a search with an exact bound is fastest depth first.
    constexpr std::size_t visited_count_per_batch_entry = 32;
    return call_multiversioned([&] {
        for (std::size_t remaining = max_node_count; remaining > 0;) {
            const std::size_t batch_size = std::min(
                {remaining, max_batch_size, 1 + trees_[0].visited.size() / visited_count_per_batch_entry});
            if (!advance<Direction::Forward>(batch_size, adjust) ||
                (is_bidirectional_ && !advance<Direction::Backward>(batch_size, adjust)))
                return best_cost_ == impassable ? PathStatus::Unreachable : PathStatus::Found;
            remaining -= std::min(remaining, is_bidirectional_ ? 2 * batch_size : batch_size);
        }
        return PathStatus::InProgress;
    });
}

void StepSearch::append_ancestors(const Tree& tree, std::vector<Point>& cells) const {
    const GridTopology& topology = grid_->topology();
    for (Point cell = layout_.get_cell(meeting_index_); grid_->terrain().get_index(cell) != tree.root;) {
        const int step = std::to_underlying(tree.arrivals[grid_->terrain().get_index(cell)].step);
        cell = cell + topology.get_steps(cell)[topology.get_opposite_step(step)].offset;
        cells.push_back(cell + grid_->terrain().window().position());
    }
}

double StepSearch::extract_path(std::vector<Point>& cells) const {
    cells.assign(1, layout_.get_cell(meeting_index_) + grid_->terrain().window().position());
    append_ancestors(trees_[0], cells);
    std::ranges::reverse(cells);
    append_ancestors(trees_[1], cells);
    return best_cost_;
}

} // namespace tz::path
