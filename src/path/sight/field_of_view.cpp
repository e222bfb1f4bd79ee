/// Symmetric shadowcasting (Ford, 2020) in axial coordinates: four quadrants around a square or a diamond,
/// and six sextants around a hexagon. An opaque cell blocks its full width along the center line of its row,
/// and a transparent cell is visible if its center is.

#include "base/multiversion.hpp"
#include "path/sight/opacity.hpp"

namespace tz {

/// Fills a `FieldOfView`.
struct FieldOfViewAccess {
    /// The exact ratio of a column to a depth.
    struct Slope {
        int numerator;
        int denominator; ///< Positive.
    };
    /// The part of a sector's row between two slopes.
    struct Beam {
        int depth;
        Slope start;
        Slope end;
    };

    const path::OpacityGrid& grid;
    FieldOfView& view;
    Point axial_viewer;
    std::int64_t max_squared_distance;
    Point depth_step; ///< Of the current sector, in axial coordinates.
    Point column_step;

    static void reset(FieldOfView& view, const IntRect& area) {
        view.area_ = area;
        view.flags_.assign(static_cast<std::size_t>(area.size().area()), FieldOfView::Flag::Hidden);
        view.cells_.clear();
    }

    void reveal(Point cell) const {
        if (std::exchange(view.flags_[view.get_index(cell)], FieldOfView::Flag::Visible) ==
            FieldOfView::Flag::Hidden)
            view.cells_.emplace_back(cell.x, cell.y);
    }

    /// Returns `floor(slope * depth + 1/2)`. The slope is at least -1.
    static int round_half_up(Slope slope, int depth) {
        return static_cast<int>(
                   (std::int64_t{2} * depth * (slope.numerator + slope.denominator) + slope.denominator) /
                   (2 * slope.denominator)) -
               depth;
    }

    template <bool IsStaggered>
    void scan_sectors(double max_depth) {
        const path::GridTopology& topology = grid.terrain().topology();
        const Few<path::CellEdge>& edges = topology.edges();
        std::vector<Beam> pending;
        pending.reserve(16);
        for (std::size_t sector = 0; sector < edges.size(); ++sector) {
            const Point next_step = edges[(sector + 1) % edges.size()].step;
            depth_step = edges[sector].step;
            column_step = topology.is_hexagonal() ? next_step - depth_step : next_step;
            pending.push_back({1, {topology.is_hexagonal() ? 0 : -1, 1}, {1, 1}});
            while (!pending.empty()) {
                const Beam beam = pending.back();
                pending.pop_back();
                if (beam.depth <= max_depth)
                    scan_row<IsStaggered>(beam, pending);
            }
        }
    }

    /// Scans one row, and appends the beams that continue beyond it to `pending`.
    template <bool IsStaggered>
    void scan_row(Beam beam, std::vector<Beam>& pending) const {
        const path::Terrain& terrain = grid.terrain();
        const path::GridTopology& topology = terrain.topology();
        const IntRect area = view.area_;
        const bool is_hexagonal = IsStaggered && topology.is_hexagonal();
        const Point origin = terrain.window().position();
        const int first = round_half_up(beam.start, beam.depth);
        const int last = -round_half_up({-beam.end.numerator, beam.end.denominator}, beam.depth);
        // Only the outermost cells can have their centers outside the beam.
        const int first_center = first + (std::int64_t{first} * beam.start.denominator <
                                                  std::int64_t{beam.depth} * beam.start.numerator
                                              ? 1
                                              : 0);
        const int last_center =
            last - (std::int64_t{last} * beam.end.denominator > std::int64_t{beam.depth} * beam.end.numerator
                        ? 1
                        : 0);
        const Point step = column_step;
        Point offset{depth_step.x * beam.depth + column_step.x * first,
                     depth_step.y * beam.depth + column_step.y * first};
        Beam next{beam.depth + 1, beam.start, beam.end};
        bool was_transparent = false;
        for (int column = first; column <= last; ++column, offset = offset + step) {
            const Point cell = IsStaggered ? topology.to_cell(axial_viewer + offset) : axial_viewer + offset;
            const std::int64_t x = offset.x;
            const std::int64_t y = offset.y;
            // A cell beyond the radius counts as opaque, since it hides no cell within it.
            const bool is_inside =
                x * x + y * y + (is_hexagonal ? x * y : 0) <= max_squared_distance && area.contains(cell);
            const bool is_transparent = is_inside && grid.transparent().test(cell - origin);
            if (is_transparent ? column >= first_center && column <= last_center
                               : is_inside && terrain.covered().test(cell - origin))
                reveal(cell);
            if (std::exchange(was_transparent, is_transparent) == is_transparent || column == first)
                continue;
            const Slope left_edge{2 * column - 1, 2 * beam.depth};
            if (is_transparent)
                next.start = left_edge;
            else
                pending.push_back({next.depth, next.start, left_edge});
        }
        if (was_transparent)
            pending.push_back(next);
    }
};

namespace path {

void clear_field_of_view(FieldOfView& view) {
    FieldOfViewAccess::reset(view, {});
}

void fill_field_of_view(const OpacityGrid& grid, Point viewer, double radius, FieldOfView& view) {
    const GridTopology& topology = grid.terrain().topology();
    // A sextant's rows are √3/2 cells apart.
    const double max_depth = topology.is_hexagonal() ? radius * 2 / std::numbers::sqrt3 : radius;
    FieldOfViewAccess::reset(
        view, intersection(IntRect{viewer.x, viewer.y, 1, 1}.grown(topology.get_cell_radius(max_depth)),
                           grid.terrain().window()));
    FieldOfViewAccess caster{grid, view, topology.to_axial(viewer),
                             static_cast<std::int64_t>(std::min(radius * radius, 1e18))};
    caster.reveal(viewer);

    call_multiversioned([&] {
        topology.is_staggered() ? caster.scan_sectors<true>(max_depth)
                                : caster.scan_sectors<false>(max_depth);
    });
}

} // namespace path
} // namespace tz
