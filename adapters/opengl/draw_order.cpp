#include "draw_order.hpp"

#include <terrazzo/grid/outline.hpp>

namespace tz::gl {
namespace {

Point scale_step(Point step, int count) {
    return {step.x * count, step.y * count};
}

/// The box around the anchors of these cells.
Rect compute_anchor_bounds(const Grid& grid, const IntRect& cells) {
    const std::array corners{grid.anchor(cells.position()), grid.anchor({cells.right(), cells.y}),
                             grid.anchor({cells.x, cells.bottom()}),
                             grid.anchor({cells.right(), cells.bottom()})};
    return compute_bounds(corners).grown(std::max(grid.cell_size().width, grid.cell_size().height));
}

} // namespace

std::optional<CellDrawOrder> CellDrawOrder::compute(const DrawCells& cells) {
    const Grid& grid = cells.appearances->grid();
    constexpr IntRect sample{0, 0, 4, 4};
    Few<CellRun> lines;
    grid.for_each_run(compute_anchor_bounds(grid, sample), sample,
                      [&](const CellRun& run) { lines.push_back(run); });

    CellDrawOrder order{{lines[0].first, lines[1].first}, lines[0].step, lines[2].first - lines[0].first};
    const auto get_displacement = [&](Point step) {
        return grid.anchor(order.first[0] + step) - grid.anchor(order.first[0]);
    };
    // Shift each pair along its lines to make the basis nearly orthogonal, which minimizes unused indices.
    const Vec2 line_direction = get_displacement(order.step);
    order.pair_step =
        order.pair_step -
        scale_step(order.step, floor_to_int(dot(get_displacement(order.pair_step), line_direction) /
                                                dot(line_direction, line_direction) +
                                            0.5));
    order.advance = {line_direction, get_displacement(order.pair_step), {}};
    if (!order.advance.is_invertible())
        return {};

    const Rect anchor_bounds = compute_anchor_bounds(grid, cells.cells);
    const Rect area = Rect::from_corners(
        {std::max(anchor_bounds.x, cells.anchors.x), std::max(anchor_bounds.y, cells.anchors.y)},
        {std::min(anchor_bounds.right(), cells.anchors.right()),
         std::min(anchor_bounds.bottom(), cells.anchors.bottom())});
    const auto to_index_bounds = [&](Point first) {
        return order.advance.inverse().bounds(area.moved(-grid.anchor(first)));
    };
    const IntRect range =
        rounded_outward(united(to_index_bounds(order.first[0]), to_index_bounds(order.first[1])).grown(0.01));
    order.count = range.size();
    for (std::size_t line = 0; line < 2; ++line) {
        order.first[line] =
            order.first[line] + scale_step(order.step, range.x) + scale_step(order.pair_step, range.y);
        order.first_anchor[line] = cells.get_anchor(order.first[line]);
    }
    return order;
}

} // namespace tz::gl
