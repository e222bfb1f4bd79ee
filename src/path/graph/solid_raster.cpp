#include "path/graph/solid_raster.hpp"

namespace tz::path {
namespace {

Agent sanitize_agent(Agent agent) {
    constexpr double max_size = 1e9;
    for (double* side : {&agent.size.x, &agent.size.y})
        *side = *side > 0 ? std::min(*side, max_size) : 0;
    for (int* side : {&agent.footprint.width, &agent.footprint.height})
        *side = std::clamp(*side, 1, Agent::max_footprint_side);
    return agent;
}

/// Rasterizes one convex part.
class PartRasterizer {
public:
    PartRasterizer(const GridTopology& topology, const AgentShape& shape, const SolidPart& part)
        : topology_(topology), shape_(shape), part_(part), obstacle_(part, shape.half_size()) {}

    void rasterize_cell(Point cell, ChunkObstruction& result) const {
        const std::uint32_t bit = 1U << (cell.x & (Chunk::side - 1));
        const int row = cell.y & (Chunk::side - 1);
        const bool is_blocked = is_occupied(cell);
        const Barriers barriers = is_blocked ? find_escape_barriers(cell) : find_barriers(cell);
        result.blocked[row] |= is_blocked ? bit : 0;
        result.has_barriers[row] |= barriers != Barriers{} ? bit : 0;
        result.barriers[Chunk::offset(cell)].outgoing |= barriers.outgoing;
        result.barriers[Chunk::offset(cell)].incoming |= barriers.incoming;
    }

private:
    bool is_occupied(Point cell) const {
        return part_.type == CollisionType::Solid && obstacle_.contains(shape_.get_position(cell));
    }

    Barriers find_barriers(Point cell) const {
        const Vec2 position = shape_.get_position(cell);
        Barriers barriers;
        StepMask occupied = 0;
        StepMask bit = 1;
        for (const Step& step : topology_.get_steps(cell)) {
            // A step into or beside a cell that this part blocks is impossible without a barrier.
            const Vec2 target = shape_.get_position(cell + step.offset);
            if (is_occupied(cell + step.offset)) {
                occupied |= bit;
            } else if ((occupied & step.sides) == 0) {
                barriers.outgoing |= obstacle_.blocks(position, target) ? bit : 0;
                barriers.incoming |= obstacle_.blocks(target, position) ? bit : 0;
            }
            bit <<= 1;
        }
        return barriers;
    }

    /// A path may start where the agent overlaps the part, but must not take its center across the part.
    Barriers find_escape_barriers(Point cell) const {
        const Obstacle core(part_, get_half_size({}));
        const Vec2 position = shape_.get_position(cell);
        if (core.contains(position))
            return {};
        std::uint8_t mask = 0;
        StepMask bit = 1;
        for (const Step& step : topology_.get_steps(cell)) {
            mask |= core.intersects(position, shape_.get_position(cell + step.offset)) ? bit : 0;
            bit <<= 1;
        }
        return {mask, mask};
    }

    const GridTopology& topology_;
    const AgentShape& shape_;
    const SolidPart& part_;
    Obstacle obstacle_;
};

/// Appends the cells of `area` that border on a map but belong to none. In a world, a map that is not loaded
/// may lie there, and it blocks the mover.
void collect_border_cells(const Terrain& terrain, const IntRect& area, std::vector<SolidPart>& parts) {
    const Grid& grid = terrain.topology().grid();
    const IntRect& window = terrain.window();
    const auto is_covered = [&](Point cell) {
        return window.contains(cell) ? terrain.covered().test(cell - window.position())
                                     : terrain.valid_cells().contains(cell);
    };
    for_each_point(intersection(area, window.grown(2)), [&](Point cell) {
        if (!is_covered(cell) && std::ranges::any_of(grid.neighbors(cell), is_covered))
            parts.push_back(make_cell_part(grid, cell));
    });
}

} // namespace

AgentShape::AgentShape(const Agent& agent, const GridTopology& topology)
    : agent_(sanitize_agent(agent)), topology_(&topology), half_size_(get_half_size(agent_.size)) {
    const Grid& grid = topology.grid();
    const auto [width, height] = agent_.footprint;
    center_offset_ = (grid.center(topology.to_cell(topology.to_axial({}) + Point{width - 1, height - 1})) -
                      grid.center({})) /
                     2;
    const Vec2 cell_size = to_vec2(grid.cell_size());
    fits_in_cell_ = agent_.footprint.area() == 1 &&
                    (agent_.size == Vec2{} || (grid.layout().orientation == Orientation::Orthogonal &&
                                               agent_.size.x <= cell_size.x && agent_.size.y <= cell_size.y));
    const auto get_max_norm = [](Vec2 v) { return std::max(std::abs(v.x), std::abs(v.y)); };
    double max_step = 0;
    for (const Step& step : topology.get_steps({}))
        max_step = std::max(max_step, get_max_norm(grid.center(step.offset) - grid.center({})));
    pixel_margin_ = get_max_norm(half_size_) + get_max_norm(center_offset_) + max_step;
    const IntRect affected = grid.cells_touching(Rect{}.moved(grid.center({})).grown(pixel_margin_));
    cell_margin_ = std::min(std::max({-affected.x, -affected.y, affected.right(), affected.bottom(),
                                      topology.get_cell_radius(std::max(width, height))}),
                            1 << 16);
}

void collect_obstacles(const MapReader& map, const Rect& area, const Agent& agent, FullCells full_cells,
                       std::vector<SolidPart>& parts) {
    const auto [colliders, offset, map_id] = map.placed();
    const auto first = static_cast<std::ptrdiff_t>(parts.size());
    colliders->collect_solids(area.moved(-offset), parts,
                              agent.platforms == Platforms::Block ? CollisionType::Platform
                                                                  : CollisionType::Solid);
    const auto is_ignored = [&](const SolidPart& part) {
        return (part.category & agent.categories) == 0 ||
               (full_cells == FullCells::Exclude && map.is_aligned() && !part.cells.empty() &&
                part.type == CollisionType::Solid);
    };
    parts.erase(std::remove_if(parts.begin() + first, parts.end(), is_ignored), parts.end());
    for (SolidPart& part : std::span(parts).subspan(static_cast<std::size_t>(first)))
        part = translate_part(part, offset);
}

void collect_blocked_areas(const Terrain& terrain, const Rect& area, std::vector<SolidPart>& parts) {
    for (const Rect& rectangle : terrain.blocked_rectangles())
        if (rectangle.overlaps(area))
            parts.push_back({.bounds = rectangle});
}

ChunkObstruction rasterize_obstacles(const Terrain& terrain, const AgentShape& shape, const IntRect& cells,
                                     std::vector<SolidPart>& parts) {
    const Grid& grid = terrain.topology().grid();
    const Rect area = to_rect(grid.bounds(cells)).grown(shape.pixel_margin() + 1);
    parts.clear();
    for (const MapReader& map : terrain.maps())
        if (map.has_free_geometry() || !shape.fits_in_cell())
            collect_obstacles(map, area, shape.agent(),
                              shape.fits_in_cell() ? FullCells::Exclude : FullCells::Include, parts);
    collect_blocked_areas(terrain, area, parts);
    if (terrain.options().walls && !shape.fits_in_cell())
        for_each_point(intersection(cells.grown(shape.cell_margin()), terrain.window()), [&](Point cell) {
            if (terrain.walls().test(cell - terrain.window().position()))
                parts.push_back(make_cell_part(grid, cell));
        });
    if (terrain.origin() == GridOrigin::World && !shape.fits_in_cell())
        collect_border_cells(terrain, cells.grown(shape.cell_margin()), parts);

    ChunkObstruction result;
    for (const SolidPart& part : parts) {
        const PartRasterizer rasterizer(terrain.topology(), shape, part);
        const Rect affected = part.bounds.grown(shape.pixel_margin());
        const Vec2 center_to_anchor = grid.anchor({}) - grid.center({});
        for_each_point(intersection(cells, grid.cells_anchored_in(affected.moved(center_to_anchor))),
                       [&](Point cell) { rasterizer.rasterize_cell(cell, result); });
    }
    return result;
}

} // namespace tz::path
