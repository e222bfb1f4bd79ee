#include "path/search/components.hpp"

namespace tz::path {
namespace {

constexpr std::uint32_t no_label = UINT32_MAX;

} // namespace

template <class Visit>
void Components::for_each_neighbor(Point cell, Visit&& visit) const {
    const Few<Step>& steps = grid_->topology().get_steps(cell);
    for_each_bit(grid_->get_undirected_steps(grid_->open(), cell),
                 [&](int step) { visit(cell + steps[step].offset); });
}

Components::Label Components::add_label() {
    return parents_.emplace_back(static_cast<Label>(parents_.size()));
}

Components::Label Components::find_root(Label label) {
    while (parents_[label] != label)
        label = parents_[label] = parents_[parents_[label]];
    return label;
}

void Components::reset_labels() {
    labels_.assign(grid_->terrain().get_cell_count(), 0);
    parents_.assign(1, 0);
}

/// Returns `start` if it is open, or else the open cells that it has a step to.
Few<Point> Components::get_entry_cells(Point start) const {
    Few<Point> cells;
    if (grid_->open().test(start))
        cells.push_back(start);
    else
        for_each_neighbor(start, [&](Point neighbor) { cells.push_back(neighbor); });
    return cells;
}

bool Components::may_connect(Point start, Point goal) {
    if (labels_.empty())
        return true;
    const Label root = find_root(get_label(goal));
    if (grid_->open().test(start))
        return find_root(get_label(start)) == root;
    return std::ranges::any_of(get_entry_cells(start),
                               [&](Point cell) { return find_root(get_label(cell)) == root; });
}

void Components::start_flood(Flood& flood, const Few<Point>& cells) {
    flood.label = add_label();
    flood.cells.assign(cells.begin(), cells.end());
    flood.cursor = 0;
    flood.replaced_labels = {};
    for (const Point cell : cells)
        flood.replaced_labels.push_back(std::exchange(get_label(cell), flood.label));
}

bool Components::advance_flood(Flood& flood, Label other_label) {
    // Discarding the processed cells keeps the queue proportional to the wavefront.
    if (constexpr std::size_t min_discard_count = 4096;
        flood.cursor > std::max(min_discard_count, flood.cells.size() / 2))
        flood.cells.erase(flood.cells.begin(),
                          flood.cells.begin() + static_cast<std::ptrdiff_t>(std::exchange(flood.cursor, 0)));
    bool is_separate = true;
    for_each_neighbor(flood.cells[flood.cursor++], [&](Point neighbor) {
        const Label previous = std::exchange(get_label(neighbor), flood.label);
        is_separate = is_separate && previous != other_label;
        if (previous != flood.label)
            flood.cells.push_back(neighbor);
    });
    return is_separate;
}

std::optional<Point> Components::label_all() {
    std::optional<Point> largest;
    std::size_t max_size = 0;
    reset_labels();
    Flood& flood = floods_[0];
    for_each_point(grid_->terrain().get_local_area(), [&](Point cell) {
        if (get_label(cell) != 0 || !grid_->open().test(cell))
            return;
        std::size_t size = 0;
        for (start_flood(flood, {cell}); flood.cursor < flood.cells.size(); ++size)
            advance_flood(flood, no_label);
        largest = size > max_size ? cell : largest;
        max_size = std::max(max_size, size);
    });
    return largest;
}

void Components::separate(Point start, Point goal) {
    const Few<Point> entry_cells = get_entry_cells(start);
    if (std::ranges::contains(entry_cells, goal))
        return;
    if (labels_.empty() || parents_.size() > labels_.size())
        reset_labels();
    auto& [first, second] = floods_;
    start_flood(first, entry_cells);
    start_flood(second, {goal});
    const auto is_finished = [](const Flood& flood) { return flood.cursor == flood.cells.size(); };
    bool is_separate = true;
    while (is_separate && !is_finished(first) && !is_finished(second))
        is_separate = advance_flood(first, second.label) && advance_flood(second, first.label);
    if (!is_separate)
        merge(first.label, second.label);
    for (const Flood& flood : floods_)
        if (!is_separate || !is_finished(flood))
            for (const Label replaced : flood.replaced_labels)
                merge(flood.label, replaced);
}

void Components::update(std::span<const CellChange> changes) {
    if (parents_.size() > 2 * labels_.size())
        labels_.clear();
    if (labels_.empty())
        return;
    // A reopened cell has a stale label, which could merge components that are no longer adjacent to it.
    for (const CellChange& change : changes)
        if (change.adds_steps)
            get_label(change.cell) = no_label;
    for (const CellChange& change : changes) {
        Label& label = get_label(change.cell);
        if (label == no_label)
            for_each_neighbor(change.cell,
                              [&](Point neighbor) { label = std::min(label, get_label(neighbor)); });
        if (label == no_label)
            label = add_label();
    }
    const auto merge_neighbors = [&](Point cell) {
        if (grid_->open().test(cell))
            for_each_neighbor(cell, [&](Point neighbor) {
                if (get_label(cell) != get_label(neighbor))
                    merge(get_label(cell), get_label(neighbor));
            });
    };
    for (const CellChange& change : changes) {
        if (!change.adds_steps)
            continue;
        merge_neighbors(change.cell);
        // The cell also enables diagonal steps between neighbors that barriers may separate from it.
        if (grid_->has_barriers())
            for (const Step& step : grid_->topology().get_steps(change.cell))
                merge_neighbors(change.cell + step.offset);
    }
}

} // namespace tz::path
