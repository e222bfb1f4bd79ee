#pragma once

#include "path/graph/agent_grid.hpp"

namespace tz::path {

/// Labels that prove two cells disconnected, at 4 bytes per cell. They are conservative: an added step merges
/// labels at once, but a removed one splits them only after a search has failed. Cells are local.
class Components {
public:
    explicit Components(const AgentGrid& grid) : grid_(&grid) {}

    /// False if there is certainly no path from `start` to the open cell `goal`.
    bool may_connect(Point start, Point goal);
    /// Makes the labels exact. Returns a cell of the largest component, if any cell is open.
    std::optional<Point> label_all();
    /// Relabels the smaller of the components of `start` and `goal`, unless they are the same.
    void separate(Point start, Point goal);
    /// Call after the grid has applied `changes`.
    void update(std::span<const CellChange> changes);

private:
    using Label = std::uint32_t;

    /// A breadth-first traversal that assigns a new label.
    struct Flood {
        Label label = 0;
        std::vector<Point> cells;
        std::size_t cursor = 0;
        Few<Label> replaced_labels; ///< The previous labels of its first cells.
    };

    Label add_label();
    Label find_root(Label label);
    Label& get_label(Point cell) { return labels_[grid_->terrain().get_index(cell)]; }
    void merge(Label a, Label b) { parents_[find_root(a)] = find_root(b); }
    void reset_labels();
    Few<Point> get_entry_cells(Point start) const;
    template <class Visit>
    void for_each_neighbor(Point cell, Visit&& visit) const;
    void start_flood(Flood& flood, const Few<Point>& cells);
    /// Expands one cell. Returns false if it is adjacent to a cell with `other_label`.
    bool advance_flood(Flood& flood, Label other_label);

    const AgentGrid* grid_;
    std::vector<Label> labels_;  ///< By cell. Empty until the first labeling.
    std::vector<Label> parents_; ///< By label: a disjoint-set forest.
    std::array<Flood, 2> floods_;
};

} // namespace tz::path
