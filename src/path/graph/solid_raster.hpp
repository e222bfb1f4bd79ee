#pragma once

#include "path/graph/obstacle.hpp"
#include "path/graph/terrain.hpp"

namespace tz::path {

/// The steps of one cell that a collider blocks although both of their cells may be passable.
struct Barriers {
    std::uint8_t outgoing = 0;
    std::uint8_t incoming = 0; ///< Bit k: the step from neighbor k to this cell.

    friend bool operator==(Barriers, Barriers) = default;
};

/// An agent's geometry on one grid.
class AgentShape {
public:
    AgentShape(const Agent& agent, const GridTopology& topology);

    const Agent& agent() const { return agent_; }
    Vec2 half_size() const { return half_size_; }
    Vec2 get_position(Point cell) const { return topology_->grid().center(cell) + center_offset_; }
    /// True if the agent has one cell, and moving between passable cells keeps it out of all other cells.
    bool fits_in_cell() const { return fits_in_cell_; }
    /// A bound on the distance from the agent's cell to any cell that affects its steps.
    int cell_margin() const { return cell_margin_; }
    /// A bound on the distance from the center of the agent's cell to a collider that affects its steps.
    double pixel_margin() const { return pixel_margin_; }

    /// Calls `visit(Point)` for each cell that the agent occupies at `cell`, or, if `sign` is -1, for each
    /// cell at which it occupies `cell`.
    template <class Visit>
    void for_each_footprint_cell(Point cell, int sign, Visit&& visit) const {
        const Point axial = topology_->to_axial(cell);
        for_each_point({0, 0, agent_.footprint.width, agent_.footprint.height}, [&](Point offset) {
            visit(topology_->to_cell(axial + Point{sign * offset.x, sign * offset.y}));
        });
    }

private:
    Agent agent_;
    const GridTopology* topology_;
    Vec2 half_size_;
    Vec2 center_offset_;
    bool fits_in_cell_;
    double pixel_margin_;
    int cell_margin_;
};

/// Whether `collect_obstacles` includes the parts that coincide with cells.
enum class FullCells : std::uint8_t { Include, Exclude };

/// Appends the parts of `map` that can block `agent` in `area` to `parts`, in the space of the grid.
void collect_obstacles(const MapReader& map, const Rect& area, const Agent& agent, FullCells full_cells,
                       std::vector<SolidPart>& parts);

/// Appends the blocked areas of `terrain` that overlap `area` to `parts`.
void collect_blocked_areas(const Terrain& terrain, const Rect& area, std::vector<SolidPart>& parts);

/// The effect of colliders on the cells of one chunk.
struct ChunkObstruction {
    ChunkBits blocked{};
    ChunkBits has_barriers{};
    std::array<Barriers, std::size_t{Chunk::side} * Chunk::side> barriers;
};

/// Tests the agent at each cell of `cells`, which lie in one chunk, and along each step from it, against the
/// colliders and walls. `parts` is scratch storage.
ChunkObstruction rasterize_obstacles(const Terrain& terrain, const AgentShape& shape, const IntRect& cells,
                                     std::vector<SolidPart>& parts);

} // namespace tz::path
