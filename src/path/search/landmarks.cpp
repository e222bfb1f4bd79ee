#include "path/search/landmarks.hpp"

#include "base/multiversion.hpp"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace tz::path {
namespace {

/// The fixed-point length of the cheapest step. Its product with √2 exceeds an integer by only 1e-5, so a
/// diagonal step loses almost nothing to truncation. Distances saturate at 64,000 such steps, and remain
/// bounds.
constexpr double units_per_min_cost = 33'461;
/// Keeps the fixed-point scale finite if some cell is free.
constexpr double min_scaled_cost = 1.0 / 16;

/// A repair that processes at most this many cells of a field is done at once.
constexpr std::size_t max_local_repair_count = 48;

/// Searches read the rows in no order, and would otherwise miss the TLB on most of them.
void request_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
    if (constexpr std::size_t page_size = 2 << 20; std::align(page_size, page_size, memory, size))
        madvise(memory, size - size % page_size, MADV_HUGEPAGE);
#endif
}

} // namespace

bool Landmarks::is_field_valid(int field) const {
    return field < started_field_count_ && field != active_field_ && dirty_cells_[field].empty();
}

bool Landmarks::is_complete() const {
    if (rows_.empty())
        return grid_->terrain().get_cell_count() << get_row_shift() >
               grid_->terrain().options().max_index_bytes / sizeof(Row);
    return started_field_count_ == get_field_count() && !active_field_ && !has_dirty_cells_;
}

Landmarks::Estimator Landmarks::make_estimator(Point endpoint, Direction direction) const {
    Estimator estimator;
    if (rows_.empty())
        return estimator;
    const std::size_t row = grid_->terrain().get_index(endpoint) << row_shift_;
    estimator.endpoint_from_ = rows_[row];
    estimator.endpoint_to_ = rows_[row + row_shift_];
    // These values make the differences of an invalid field non-positive.
    const Distance invalid_from = direction == Direction::Forward ? 0 : max_distance;
    const bool are_all_valid = is_complete();
    estimator.rows_ = are_all_valid ? rows_.data() : nullptr;
    for (int i = 0; i < landmark_count && !are_all_valid; ++i) {
        const bool has_from = is_field_valid(i << row_shift_);
        const bool has_to = is_field_valid((i << row_shift_) + static_cast<int>(row_shift_));
        if (!has_from)
            estimator.endpoint_from_.distances[i] = invalid_from;
        if (!has_to)
            estimator.endpoint_to_.distances[i] = max_distance - invalid_from;
        if (has_from || has_to)
            estimator.rows_ = rows_.data();
    }
    estimator.row_shift_ = row_shift_;
    estimator.cost_per_unit_ = 1 / units_per_cost_;
    return estimator;
}

void Landmarks::update(std::span<const CellChange> changes) {
    if (rows_.empty())
        return;
    if (row_shift_ != get_row_shift())
        return discard();
    if (std::ranges::none_of(changes, &CellChange::shortens_paths))
        return;
    for (int field = 0; field < started_field_count_; ++field) {
        const bool was_valid = is_field_valid(field);
        std::vector<Point>& cells = dirty_cells_[field];
        for (const CellChange& change : changes) {
            if (!change.shortens_paths)
                continue;
            for (const Step& step : grid_->topology().get_steps(change.cell))
                if (grid_->static_open().test(change.cell + step.offset))
                    cells.push_back(change.cell + step.offset);
            cells.push_back(change.cell);
        }
        if (cells.size() > grid_->terrain().get_cell_count())
            return discard();
        if (was_valid)
            repair_locally(field);
        has_dirty_cells_ = has_dirty_cells_ || !cells.empty();
    }
}

template <class OnImproved>
void Landmarks::relax_neighbors(int field, std::size_t index, OnImproved&& on_improved) {
    const Terrain& terrain = grid_->terrain();
    const bool is_to_landmark = (static_cast<std::size_t>(field) & row_shift_) != 0;
    const Point cell = layout_.get_cell(index);
    const StepLayout::Strides& strides = layout_.get_strides(grid_->topology().get_parity(cell));
    const double base = get_distance(field, index);
    // Truncation rounds each step down, so the bounds never exceed the true costs.
    const auto compute_candidate = [&](int step) {
        const double cost = terrain.get_static_cost(is_to_landmark ? index : index + strides[step]);
        return static_cast<Distance>(
            std::min<double>(base + cost * layout_.get_length(step) * units_per_cost_, max_distance));
    };
    StepMask improved = 0;
    for_each_step_index(grid_->get_undirected_steps(grid_->static_open(), cell), [&](int step) {
        improved |= StepMask{compute_candidate(step) < get_distance(field, index + strides[step])} << step;
    });
    for_each_bit(improved, [&](int step) {
        const std::size_t neighbor = index + strides[step];
        prefetch(&get_distance(field, std::min(neighbor + strides[step], terrain.get_cell_count() - 1)));
        on_improved(get_distance(field, neighbor) = compute_candidate(step), neighbor);
    });
}

void Landmarks::repair_locally(int field) {
    std::vector<Point>& cells = dirty_cells_[field];
    std::size_t count = 0;
    for (; count < std::min(cells.size(), max_local_repair_count); ++count)
        if (const Point cell = cells[count];
            grid_->static_open().test(cell) &&
            get_distance(field, grid_->terrain().get_index(cell)) < max_distance)
            relax_neighbors(field, grid_->terrain().get_index(cell), [&](Distance, std::size_t neighbor) {
                cells.push_back(layout_.get_cell(neighbor));
            });
    cells.erase(cells.begin(), cells.begin() + static_cast<std::ptrdiff_t>(count));
}

void Landmarks::discard() {
    ++version_;
    rows_ = {};
    started_field_count_ = 0;
    active_field_.reset();
    dirty_cells_ = {};
    has_dirty_cells_ = false;
}

void Landmarks::allocate() {
    ++version_;
    row_shift_ = get_row_shift();
    layout_ = {grid_->topology(), grid_->terrain().window().width};
    Row unreached;
    unreached.distances.fill(max_distance);
    const std::size_t row_count = (grid_->terrain().get_cell_count() << row_shift_) + 1;
    storage_.reserve(row_count);
    request_huge_pages(storage_.data(), row_count * sizeof(Row));
    storage_.assign(row_count, unreached);
    rows_ = std::span(storage_).subspan(reinterpret_cast<std::uintptr_t>(storage_.data()) / sizeof(Row) % 2,
                                        storage_.size() - 1);
    units_per_cost_ = units_per_min_cost / std::max(grid_->terrain().min_cost(), min_scaled_cost);
}

std::size_t Landmarks::advance(std::size_t max_cell_count, Point origin) {
    std::size_t count = 0;
    while (count < max_cell_count && !is_complete()) {
        if (rows_.empty())
            allocate();
        count += active_field_ ? call_multiversioned([&] { return propagate(max_cell_count - count); })
                               : start_next_field(origin);
    }
    return count;
}

/// Starts to repair the first field that is out of date, or else to build a new one.
std::size_t Landmarks::start_next_field(Point origin) {
    queue_.reset(units_per_min_cost, 32);
    for (int field = 0; field < started_field_count_; ++field) {
        std::vector<Point>& cells = dirty_cells_[field];
        if (cells.empty())
            continue;
        active_field_ = field;
        for (const Point cell : cells)
            if (const Distance distance = get_distance(field, grid_->terrain().get_index(cell));
                distance < max_distance && grid_->static_open().test(cell))
                queue_.push({static_cast<double>(distance), grid_->terrain().get_index(cell)});
        return std::exchange(cells, {}).size();
    }
    has_dirty_cells_ = false;
    if (started_field_count_ == get_field_count())
        return 0;
    const bool is_new_landmark = (static_cast<std::size_t>(started_field_count_) & row_shift_) == 0;
    if (is_new_landmark)
        last_landmark_ = select_farthest_cell(origin);
    active_field_ = started_field_count_++;
    get_distance(*active_field_, grid_->terrain().get_index(last_landmark_)) = 0;
    queue_.push({0, grid_->terrain().get_index(last_landmark_)});
    return is_new_landmark ? grid_->terrain().get_cell_count() / 8 : 0;
}

/// Returns the cell with the largest distance from its nearest landmark. The first landmark is the cell of
/// the component of `origin` that takes the most steps to reach.
Point Landmarks::select_farthest_cell(Point origin) {
    const Terrain& terrain = grid_->terrain();
    Point farthest = origin;
    if (started_field_count_ == 0) {
        std::vector<bool> is_visited(terrain.get_cell_count());
        std::vector<Point> next;
        for (std::vector<Point> wavefront{origin}; !wavefront.empty(); wavefront.swap(next)) {
            farthest = wavefront.front();
            next.clear();
            for (const Point cell : wavefront)
                for_each_bit(grid_->get_undirected_steps(grid_->static_open(), cell), [&](int step) {
                    const Point neighbor = cell + grid_->topology().get_steps(cell)[step].offset;
                    if (!is_visited[terrain.get_index(neighbor)])
                        next.push_back(neighbor);
                    is_visited[terrain.get_index(neighbor)] = true;
                });
        }
        return farthest;
    }
    Distance max_nearest = -1;
    for_each_point(terrain.get_local_area(), [&](Point cell) {
        const Distance nearest = std::ranges::min(rows_[terrain.get_index(cell) << row_shift_].distances);
        if (nearest > max_nearest && nearest < max_distance && grid_->static_open().test(cell)) {
            max_nearest = nearest;
            farthest = cell;
        }
    });
    return farthest;
}

std::size_t Landmarks::propagate(std::size_t max_cell_count) {
    const int field = *active_field_;
    std::array<BucketQueue::Entry, 64> batch;

    std::size_t count = 0;
    while (count < max_cell_count) {
        const std::span<const BucketQueue::Entry> entries = queue_.pop(batch);
        if (entries.empty()) {
            active_field_.reset();
            break;
        }
        count += entries.size();
        for (const auto& [key, index] : entries)
            if (get_distance(field, index) == key)
                relax_neighbors(field, index, [&](double distance, std::size_t neighbor) {
                    queue_.push({distance, neighbor});
                });
    }
    return count;
}

} // namespace tz::path
