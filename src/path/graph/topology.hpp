#pragma once

#include "path/graph/bit_board.hpp"

#include <terrazzo/path/options.hpp>

#include <numbers>

namespace tz::path {

/// Bit k stands for step k of `GridTopology::get_steps`.
using StepMask = unsigned;

struct Step {
    Point offset;
    double length = 1;
    StepMask sides = 0; ///< For a diagonal step, the two steps beside it, which must be passable.
};

/// One edge of a cell, relative to the cell's center.
struct CellEdge {
    Vec2 end; ///< Clockwise.
    Vec2 neighbor_center;
    Point step; ///< In axial coordinates.
};

/// The connectivity of a grid. Axial coordinates run along two step directions, so distances and lines are
/// simple in them. They differ from cell coordinates only on staggered and hexagonal grids.
class GridTopology {
public:
    GridTopology(const Layout& layout, Diagonals diagonals);

    const Grid& grid() const { return grid_; }
    bool is_staggered() const { return is_staggered_; }
    bool is_hexagonal() const { return is_hexagonal_; }
    /// True for rows and columns with diagonal steps.
    bool is_octile() const { return has_diagonals_ && !is_staggered_; }
    /// Clockwise, on a cell that is scaled to a regular shape.
    const Few<CellEdge>& edges() const { return edges_; }

    /// Returns 1 for a shifted cell, and otherwise 0.
    std::size_t get_parity(Point cell) const { return is_staggered_ && grid_.is_shifted(cell) ? 1 : 0; }
    /// The steps across edges, clockwise, and then those across corners.
    const Few<Step>& get_steps(Point cell) const { return steps_[get_parity(cell)]; }
    int get_opposite_step(int step) const { return opposite_steps_[step]; }
    /// Returns the steps from `cell` that lead to a set bit of `passable` without cutting a corner.
    StepMask find_open_steps(const BitBoard& passable, Point cell) const {
        return is_staggered_ ? find_staggered_steps(passable, cell) : find_square_steps(passable, cell);
    }
    /// As `find_open_steps`, for a grid that is not staggered.
    StepMask find_square_steps(const BitBoard& passable, Point cell) const {
        return steps_by_neighborhood[passable.get_neighborhood(cell)] & step_mask_;
    }

    Point to_axial(Point cell) const {
        if (!is_staggered_)
            return cell;
        const auto [index, line] = to_stagger_axes(cell);
        const int first = index - ((line + parity_) >> 1);
        return {first, is_hexagonal_ ? line : first + line};
    }
    Point to_cell(Point axial) const {
        if (!is_staggered_)
            return axial;
        const int line = is_hexagonal_ ? axial.y : axial.y - axial.x;
        return to_stagger_axes({axial.x + ((line + parity_) >> 1), line});
    }

    /// Returns the length of the shortest unobstructed path, for a difference of axial coordinates.
    double get_path_length(Point difference) const {
        const double x = std::abs(difference.x);
        const double y = std::abs(difference.y);
        if (is_hexagonal_)
            return (x + y + std::abs(difference.x + difference.y)) / 2;
        return has_diagonals_ ? std::max(x, y) + (std::numbers::sqrt2 - 1) * std::min(x, y) : x + y;
    }
    /// Returns the squared Euclidean length in cells of a difference of axial coordinates.
    double get_squared_distance(Vec2 difference) const {
        return dot(difference, difference) + (is_hexagonal_ ? difference.x * difference.y : 0);
    }
    /// Returns a bound on the change of either cell coordinate over `step_count` steps.
    int get_cell_radius(double step_count) const {
        return ceil_to_int(std::min<double>((is_staggered_ ? 2 : 1) * step_count, TileLayer::max_cell));
    }

private:
    static const std::array<std::uint8_t, 512> steps_by_neighborhood;

    [[gnu::noinline]] StepMask find_staggered_steps(const BitBoard& passable, Point cell) const;
    Point to_stagger_axes(Point cell) const {
        return grid_.layout().stagger_axis == StaggerAxis::X ? Point{cell.y, cell.x} : cell;
    }

    Grid grid_;
    bool is_staggered_;
    bool is_hexagonal_;
    bool has_diagonals_;
    int parity_;
    StepMask step_mask_;
    std::array<int, 8> opposite_steps_ =
        is_hexagonal_ ? std::array{3, 4, 5, 0, 1, 2, 0, 0} : std::array{2, 3, 0, 1, 6, 7, 4, 5};
    Few<CellEdge> edges_;
    std::array<Few<Step>, 2> steps_; ///< From unshifted cells, then from shifted ones.
};

} // namespace tz::path
