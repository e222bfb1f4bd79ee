#include "path/graph/agent_grid.hpp"

namespace tz::path {

AgentGrid::AgentGrid(const Terrain& terrain, const Agent& agent)
    : terrain_(&terrain), shape_(agent, terrain.topology()) {
    for (BitBoard* board : {&free_, &static_open_, &open_, &nonuniform_})
        board->reset(terrain.window().size());
    const IntRect chunks = Chunk::covering(terrain.get_local_area());
    for_each_point(chunks, [&](Point chunk) { load_free_cells(chunk); });
    for_each_point(chunks, [&](Point chunk) { load_area(Chunk::area(chunk), nullptr); });
}

void AgentGrid::update(const TerrainChanges& changes, std::vector<CellChange>& affected) {
    const auto to_local = [&](const IntRect& cells) {
        return intersection(cells, terrain_->window()).moved(Point{} - terrain_->window().position());
    };
    for (const AreaChange& change : changes.areas)
        if (!change.is_geometry)
            for_each_point(Chunk::covering(to_local(change.cells)),
                           [&](Point chunk) { load_free_cells(chunk); });
    for (const auto& [cells, is_geometry] : changes.areas) {
        const IntRect area =
            to_local(cells.grown(is_geometry || !shape_.fits_in_cell() ? shape_.cell_margin() : 0));
        for_each_point(Chunk::covering(area),
                       [&](Point chunk) { load_area(intersection(area, Chunk::area(chunk)), &affected); });
    }
    for (const CostChange& change : changes.costs)
        shape_.for_each_footprint_cell(change.cell, -1, [&](Point cell) {
            if (terrain_->get_local_area().contains(cell))
                update_cell(cell, {cell, false, change.is_static_decrease}, affected);
        });
}

double AgentGrid::compute_footprint_cost(Point cell, const CostAdjustment& adjust) const {
    double cost = 0;
    // The footprint of a flow field's goal may extend beyond the window.
    shape_.for_each_footprint_cell(cell, 1, [&](Point occupied) {
        if (terrain_->get_local_area().contains(occupied))
            cost = std::max(cost, terrain_->get_adjusted_cost(occupied, adjust));
    });
    return cost;
}

void AgentGrid::load_free_cells(Point chunk) {
    const Point corner = Chunk::area(chunk).position();
    ChunkBits solid{};
    for (const MapReader& map : terrain_->maps())
        map.read_solid_cells(Chunk::of(corner + terrain_->window().position()), shape_.agent().categories,
                             solid);
    ChunkBits bits = terrain_->passable().read_chunk(corner);
    for (int y = 0; y < Chunk::side; ++y)
        bits[y] &= ~solid[y];
    free_.write_chunk(corner, bits);
}

ChunkBits AgentGrid::test_footprints(const BitBoard& board, Point corner, bool expected) const {
    ChunkBits bits = board.read_chunk(corner);
    for (std::uint32_t& row : bits)
        row = expected ? row : ~row;
    for (int y = 0; has_large_footprint_ && y < Chunk::side; ++y) {
        for_each_bit(bits[y], [&](int x) {
            shape_.for_each_footprint_cell(corner + Point{x, y}, 1, [&](Point cell) {
                if (!terrain_->get_local_area().contains(cell) || board.test(cell) != expected)
                    bits[y] &= ~(1U << x);
            });
        });
    }
    return bits;
}

/// Removes the cells that colliders block from `passable`, stores the barriers of `area`, and returns the
/// cells whose barriers changed.
ChunkBits AgentGrid::load_obstruction(const IntRect& area, ChunkBits& passable) {
    ChunkBits changed{};
    if (shape_.fits_in_cell() && !terrain_->has_free_geometry() && barriers_.empty())
        return changed;
    const ChunkObstruction obstruction =
        rasterize_obstacles(*terrain_, shape_, area.moved(terrain_->window().position()), scratch_parts_);
    for (int y = 0; y < Chunk::side; ++y)
        passable[y] &= ~obstruction.blocked[y];
    if (barriers_.empty() && obstruction.has_barriers == ChunkBits{})
        return changed;
    barriers_.resize(terrain_->get_cell_count());
    for_each_point(area, [&](Point cell) {
        const Barriers barriers = obstruction.barriers[Chunk::offset(cell)];
        if (std::exchange(barriers_[terrain_->get_index(cell)], barriers) != barriers)
            changed[cell.y % Chunk::side] |= 1U << cell.x % Chunk::side;
    });
    return changed;
}

void AgentGrid::load_area(const IntRect& area, std::vector<CellChange>* affected) {
    const Point corner = Chunk::area(Chunk::of(area.position())).position();
    ChunkBits passable = test_footprints(free_, corner, true);
    const ChunkBits changed_barriers = load_obstruction(area, passable);
    if (affected) {
        const ChunkBits previous = static_open_.read_chunk(corner);
        const ChunkBits mask = make_chunk_mask(area.moved(Point{} - corner));
        for (int y = 0; y < Chunk::side; ++y)
            for_each_bit(((previous[y] ^ passable[y]) | changed_barriers[y]) & mask[y], [&](int x) {
                const Point cell = corner + Point{x, y};
                const bool is_passable = (passable[y] >> x & 1) != 0;
                static_open_.set(cell, is_passable);
                update_cell(cell, {cell, is_passable, is_passable}, *affected);
            });
        return;
    }
    ChunkBits open = test_footprints(terrain_->occupied(), corner, false);
    const ChunkBits unweighted = test_footprints(terrain_->weighted(), corner, false);
    ChunkBits nonuniform;
    for (int y = 0; y < Chunk::side; ++y) {
        open[y] &= passable[y];
        nonuniform[y] = (~unweighted[y] | changed_barriers[y]) & open[y];
        nonuniform_count_ += nonuniform[y] == 0 ? 0 : static_cast<std::size_t>(std::popcount(nonuniform[y]));
    }
    static_open_.write_chunk(corner, passable);
    open_.write_chunk(corner, open);
    nonuniform_.write_chunk(corner, nonuniform);
}

void AgentGrid::update_cell(Point cell, CellChange change, std::vector<CellChange>& affected) {
    bool is_open = static_open_.test(cell);
    bool is_weighted = false;
    // The footprint of a statically open cell lies inside the window.
    if (is_open)
        shape_.for_each_footprint_cell(cell, 1, [&](Point occupied) {
            is_open = is_open && !terrain_->occupied().test(occupied);
            is_weighted = is_weighted || terrain_->weighted().test(occupied);
        });
    const bool is_nonuniform = is_open && (is_weighted || get_barriers(cell) != Barriers{});
    nonuniform_count_ = nonuniform_count_ + (is_nonuniform ? 1 : 0) - (nonuniform_.test(cell) ? 1 : 0);
    change.adds_steps = is_open && (change.adds_steps || !open_.test(cell));
    open_.set(cell, is_open);
    nonuniform_.set(cell, is_nonuniform);
    affected.push_back(change);
}

} // namespace tz::path
