/// Visits every cell that the line crosses. All lengths are multiples of half a pixel, so the tests
/// for a corner that lies on the line are exact.

#include "path/sight/opacity.hpp"

namespace tz::path {
namespace {

/// Converts a difference of axial coordinates to the offset between the two centers.
Vec2 to_center_offset(const Few<CellEdge>& edges, Point direction) {
    const Transform to_axial{to_vec2(edges[0].step), to_vec2(edges[1].step), {}};
    const Transform to_plane{edges[0].neighbor_center, edges[1].neighbor_center, {}};
    return to_plane(to_axial.inverse()(to_vec2(direction)));
}

} // namespace

bool has_line_of_sight(const GridTopology& topology, const BitBoard& passable, Point from, Point to) {
    const Point start = topology.to_axial(from);
    const Point goal = topology.to_axial(to);
    const Few<CellEdge>& edges = topology.edges();
    const Vec2 direction = to_center_offset(edges, goal - start);
    const auto is_open = [&](Point axial) { return passable.test(topology.to_cell(axial)); };

    double lateral_offset =
        0; // The signed distance of the cell's center from the line, times the line's length.
    for (Point cell = start; cell != goal;) {
        if (cell != start && !is_open(cell))
            return false;
        const auto cross_edge = [&](const CellEdge& edge) {
            cell = cell + edge.step;
            lateral_offset += cross(direction, edge.neighbor_center);
        };
        const auto get_end_side = [&](std::size_t k) {
            return lateral_offset + cross(direction, edges[k % edges.size()].end);
        };
        std::size_t k = 1;
        while (k < edges.size() && (get_end_side(k - 1) >= 0 || get_end_side(k) < 0))
            ++k;
        const CellEdge& left = edges[k % edges.size()];
        const CellEdge& right = edges[(k + 1) % edges.size()];
        if (get_end_side(k) != 0) {
            cross_edge(left);
            continue;
        }
        // Through a corner: into one of two hexagons, or between two cells to the one behind them.
        const double bias = edges.size() == 6 ? cross(direction, right.end - edges[(k + 2) % 6].end) : 0;
        if (bias == 0 && !is_open(cell + left.step) && !is_open(cell + right.step))
            return false;
        if (bias >= 0)
            cross_edge(left);
        if (bias <= 0)
            cross_edge(right);
    }
    return true;
}

} // namespace tz::path
