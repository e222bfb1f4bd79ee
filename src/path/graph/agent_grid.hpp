#pragma once

#include "path/graph/solid_raster.hpp"

namespace tz::path {

/// A local cell whose passability, barriers or cost changed for one agent.
struct CellChange {
    Point cell;
    bool adds_steps = false;     ///< Some step may have become possible.
    bool shortens_paths = false; ///< A path that ignores extra costs may have become cheaper.
};

/// The graph of one agent over the terrain's window: which cells it fits in, and which steps it can take. All
/// cells are local.
class AgentGrid {
public:
    /// `terrain` must have a window, and must outlive the grid. The grid is invalid once the window is
    /// reloaded.
    AgentGrid(const Terrain& terrain, const Agent& agent);

    const Terrain& terrain() const { return *terrain_; }
    const GridTopology& topology() const { return terrain_->topology(); }
    const AgentShape& shape() const { return shape_; }
    /// Applies `changes`, and appends the cells that they affect to `affected`.
    void update(const TerrainChanges& changes, std::vector<CellChange>& affected);

    /// The passable cells without a solid tile, before the footprint is applied.
    const BitBoard& free_cells() const { return free_; }
    /// The cells that the agent can enter.
    const BitBoard& open() const { return open_; }
    /// As `open`, ignoring extra costs.
    const BitBoard& static_open() const { return static_open_; }
    /// The open cells that have a barrier, or a cost other than 1 in their footprint.
    const BitBoard& nonuniform() const { return nonuniform_; }
    std::size_t nonuniform_count() const { return nonuniform_count_; }
    bool has_barriers() const { return !barriers_.empty(); }
    /// True if the agent occupies several cells, and pays the highest of their costs.
    bool has_large_footprint() const { return has_large_footprint_; }
    /// Returns the cost of entering the passable `cell`, with finite extra costs.
    double get_cost(Point cell) const {
        return has_large_footprint_ ? compute_footprint_cost(cell, {})
                                    : terrain_->get_cost(terrain_->get_index(cell));
    }
    /// As `get_cost`, with `adjust` applied to each cell of the footprint unless it is empty.
    [[gnu::noinline]] double compute_footprint_cost(Point cell, const CostAdjustment& adjust) const;

    /// Returns the steps that can be taken from `cell`, which need not be open.
    StepMask get_outgoing_steps(Point cell) const {
        const StepMask steps = topology().find_open_steps(open_, cell);
        return has_barriers() ? steps & ~get_barriers(cell).outgoing : steps;
    }
    /// Returns the steps to the open neighbors from which `cell` can be entered.
    StepMask get_incoming_steps(Point cell) const {
        const StepMask steps = topology().find_open_steps(open_, cell);
        return has_barriers() ? steps & ~get_barriers(cell).incoming : steps;
    }
    /// Returns the steps to the cells of `passable` that can be taken in at least one direction.
    StepMask get_undirected_steps(const BitBoard& passable, Point cell) const {
        const Barriers barriers = get_barriers(cell);
        return topology().find_open_steps(passable, cell) & ~(barriers.outgoing & barriers.incoming);
    }

private:
    Barriers get_barriers(Point cell) const {
        return barriers_.empty() ? Barriers{} : barriers_[terrain_->get_index(cell)];
    }
    void load_free_cells(Point chunk);
    /// Returns the cells of the chunk at `corner` whose footprint has only set bits of `board`, or only clear
    /// ones.
    ChunkBits test_footprints(const BitBoard& board, Point corner, bool expected) const;
    /// Loads `area`, which lies in one chunk. `affected` is null while the grid is being built.
    void load_area(const IntRect& area, std::vector<CellChange>* affected);
    ChunkBits load_obstruction(const IntRect& area, ChunkBits& passable);
    void update_cell(Point cell, CellChange change, std::vector<CellChange>& affected);

    const Terrain* terrain_;
    AgentShape shape_;
    bool has_large_footprint_ = shape_.agent().footprint.area() > 1;
    BitBoard free_;
    BitBoard static_open_;
    BitBoard open_;
    BitBoard nonuniform_;
    std::size_t nonuniform_count_ = 0;
    std::vector<Barriers> barriers_; ///< Empty until some cell has one.
    std::vector<SolidPart> scratch_parts_;
};

} // namespace tz::path
