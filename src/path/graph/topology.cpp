#include "path/graph/topology.hpp"

namespace tz::path {
namespace {

/// Returns a layout with the same lines of sight, whose cells are convex and clockwise.
Layout make_regular_layout(const Grid& grid, bool is_hexagonal) {
    Layout layout = grid.layout();
    layout.tile_size = {2, 2};
    if (!grid.is_staggered())
        layout.orientation = Orientation::Orthogonal;
    if (is_hexagonal) {
        const bool has_columns = layout.stagger_axis == StaggerAxis::X;
        const int span = has_columns ? grid.cell_size().width : grid.cell_size().height;
        layout.hex_side = std::clamp(layout.hex_side, 1, span);
        (has_columns ? layout.tile_size.width : layout.tile_size.height) = span;
    }
    return layout;
}

} // namespace

constinit const std::array<std::uint8_t, 512> GridTopology::steps_by_neighborhood = [] {
    // For each step of an unstaggered grid, the cells of the 3×3 neighborhood that must be passable.
    constexpr std::array<unsigned, 8> required{0b000'000'010, 0b000'100'000, 0b010'000'000, 0b000'001'000,
                                               0b000'100'110, 0b110'100'000, 0b011'001'000, 0b000'001'011};
    std::array<std::uint8_t, 512> table{};
    for (unsigned neighborhood = 0; neighborhood < table.size(); ++neighborhood)
        for (std::size_t step = 0; step < required.size(); ++step)
            if ((neighborhood & required[step]) == required[step])
                table[neighborhood] |= 1U << step;
    return table;
}();

GridTopology::GridTopology(const Layout& layout, Diagonals diagonals)
    : grid_(layout), is_staggered_(grid_.is_staggered()), is_hexagonal_(grid_.neighbors({}).size() == 6),
      has_diagonals_(!is_hexagonal_ && diagonals != Diagonals::Never),
      parity_(layout.stagger_index == StaggerIndex::Even ? 1 : 0), step_mask_(has_diagonals_ ? 0xFF : 0x0F) {
    for (const Point cell : {Point{0, 0}, Point{1, 1}}) {
        const Few<Point> corners = has_diagonals_ ? grid_.corner_neighbors(cell) : Few<Point>{};
        Few<Step> steps;
        for (const Point side : grid_.neighbors(cell))
            steps.push_back({side - cell});
        for (std::size_t i = 0; i < corners.size(); ++i)
            steps.push_back({corners[i] - cell, std::numbers::sqrt2, 1U << i | 1U << (i + 1) % 4});
        steps_[grid_.is_shifted(cell) ? 1 : 0] = steps;
    }
    const Grid regular(make_regular_layout(grid_, is_hexagonal_));
    const Few<Vec2> corners = regular.outline({});
    for (const Point neighbor : regular.neighbors({}))
        edges_.push_back({corners[(edges_.size() + 1) % corners.size()] - regular.center({}),
                          regular.center(neighbor) - regular.center({}), to_axial(neighbor) - to_axial({})});
}

StepMask GridTopology::find_staggered_steps(const BitBoard& passable, Point cell) const {
    StepMask mask = 0;
    StepMask bit = 1;
    for (const Step& step : get_steps(cell)) {
        mask |= (mask & step.sides) == step.sides && passable.test(cell + step.offset) ? bit : 0;
        bit <<= 1;
    }
    return mask;
}

} // namespace tz::path
