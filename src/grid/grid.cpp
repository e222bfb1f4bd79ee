#include <terrazzo/grid/grid.hpp>

#include <limits>

namespace tz {
namespace {

Vec2 floor_components(Vec2 v) {
    return {std::floor(v.x), std::floor(v.y)};
}

Point floor_to_point(Vec2 v) {
    return {floor_to_int(v.x), floor_to_int(v.y)};
}

/// Divides rather than multiplies by an inverse, so that a point on a cell's edge stays on it.
Vec2 solve_inverse(const Transform& transform, Vec2 point) {
    const Vec2 from_origin = point - transform.origin;
    const double scale = transform.determinant();
    if (scale == 0)
        return from_origin;
    return Vec2{cross(from_origin, transform.y_axis), cross(transform.x_axis, from_origin)} / scale;
}

} // namespace

Grid::Grid(const Layout& layout) : layout_(layout) {
    cell_size_ = {std::max(1, layout.tile_size.width), std::max(1, layout.tile_size.height)};
    const auto [w, h] = to_vec2(cell_size_);
    switch (layout.orientation) {
    case Orientation::Orthogonal:
    case Orientation::Oblique: {
        const Vec2 skew = layout.orientation == Orientation::Oblique ? to_vec2(layout.skew) : Vec2{};
        cell_to_corner_ = {{w, skew.y}, {skew.x, h}, {}};
        object_to_map_ = {{1, skew.y / w}, {skew.x / h, 1}, {}};
        corner_to_anchor_ = cell_to_corner_.y_axis;
        corner_to_center_ = cell_to_corner_.direction({0.5, 0.5});
        break;
    }
    case Orientation::Isometric:
        cell_to_corner_ = {{w / 2, h / 2}, {-w / 2, h / 2}, {std::trunc(layout.size.height * w / 2), 0}};
        object_to_map_ = {cell_to_corner_.x_axis / h, cell_to_corner_.y_axis / h, cell_to_corner_.origin};
        corner_to_anchor_ = {-w / 2, h};
        corner_to_center_ = {0, h / 2};
        break;
    case Orientation::Staggered:
    case Orientation::Hexagonal: {
        side_ = layout.orientation == Orientation::Hexagonal ? layout.hex_side : 0;
        const bool columns = layout.stagger_axis == StaggerAxis::X;
        const Vec2 side = to_vec2(to_stagger_axes({0, side_}));
        const Vec2 slant{std::trunc((w - side.x) / 2), std::trunc((h - side.y) / 2)};
        const Vec2 pitch{std::max(1.0, slant.x + side.x), std::max(1.0, slant.y + side.y)};
        const Vec2 box{std::max(1.0, pitch.x + slant.x), std::max(1.0, pitch.y + slant.y)};
        cell_size_ = {floor_to_int(box.x), floor_to_int(box.y)};
        cell_to_corner_ = Transform::scaling(columns ? Vec2{pitch.x, box.y} : Vec2{box.x, pitch.y});
        shift_ = columns ? Vec2{0, pitch.y} : Vec2{pitch.x, 0};
        corner_to_anchor_ = {0, box.y};
        corner_to_center_ = box / 2;
        break;
    }
    }
}

/// Swaps x and y if the stagger axis is X, so the formulas for staggered rows apply. It is its own inverse.
Point Grid::to_stagger_axes(Point p) const {
    return layout_.stagger_axis == StaggerAxis::X ? Point{p.y, p.x} : p;
}

Few<Vec2> Grid::outline(Point cell) const {
    const Vec2 base = corner(cell);
    if (!is_staggered())
        return {base, base + cell_to_corner_.x_axis, base + cell_to_corner_.direction({1, 1}),
                base + cell_to_corner_.y_axis};
    const auto [w, h] = to_vec2(cell_size_);
    if (!has_hexagons())
        return {base + Vec2{w / 2, 0}, base + Vec2{w, h / 2}, base + Vec2{w / 2, h}, base + Vec2{0, h / 2}};
    if (layout_.stagger_axis == StaggerAxis::X) {
        const double slant_end = cell_to_corner_.x_axis.x;
        return {base + Vec2{slant_end, 0},     base + Vec2{w, h / 2}, base + Vec2{slant_end, h},
                base + Vec2{w - slant_end, h}, base + Vec2{0, h / 2}, base + Vec2{w - slant_end, 0}};
    }
    const double slant_end = cell_to_corner_.y_axis.y;
    return {base + Vec2{w / 2, 0}, base + Vec2{w, h - slant_end}, base + Vec2{w, slant_end},
            base + Vec2{w / 2, h}, base + Vec2{0, slant_end},     base + Vec2{0, h - slant_end}};
}

Point Grid::cell_at(Vec2 point) const {
    return is_staggered() ? find_staggered_cell(point)
                          : floor_to_point(solve_inverse(cell_to_corner_, point));
}

Point Grid::find_staggered_cell(Vec2 point) const {
    const bool columns = layout_.stagger_axis == StaggerAxis::X;
    const auto swap_axes = [&](Vec2 v) { return columns ? Vec2{v.y, v.x} : v; };
    const Vec2 p = swap_axes(point);
    const Vec2 pitch = swap_axes(cell_to_corner_.direction({1, 1}));
    const double slant = swap_axes(to_vec2(cell_size_)).y - pitch.y;
    const auto shifted = [&](int row) { return is_shifted(to_stagger_axes({0, row})); };
    const auto along = [&](int row) { return p.x / pitch.x - (shifted(row) ? 0.5 : 0); };

    // A band of one row's pitch contains that row's cells and, above their top edges, the bottom tips of the
    // previous row.
    int row = floor_to_int(p.y / pitch.y);
    const double fraction = along(row) - std::floor(along(row));
    const double depth_below_edge = p.y - row * pitch.y - slant * std::abs(2 * fraction - 1);
    if (depth_below_edge < 0 || (depth_below_edge == 0 && slant > 0 && shifted(row)))
        --row;
    return to_stagger_axes({floor_to_int(along(row)), row});
}

Point Grid::find_nearest_hexagon(Vec2 point) const {
    const bool columns = layout_.stagger_axis == StaggerAxis::X;
    const Vec2 pitch =
        columns ? Vec2{cell_to_corner_.x_axis.x, shift_.y} : Vec2{shift_.x, cell_to_corner_.y_axis.y};
    const Vec2 slant = to_vec2(cell_size_) - pitch;
    const int even = layout_.stagger_index == StaggerIndex::Even ? 1 : 0;
    const Vec2 from_first = point - (slant + pitch * even) * to_vec2(to_stagger_axes({0, 1}));
    const Point pair =
        to_stagger_axes(floor_to_point({from_first.x / (2 * pitch.x), from_first.y / (2 * pitch.y)}));
    const Point first{pair.x, 2 * std::clamp(pair.y, -max_coordinate / 2, max_coordinate / 2) + even};

    Point nearest;
    double min_squared_distance = std::numeric_limits<double>::infinity();
    for (const Point step : {Point{0, 0}, Point{-1, 1}, Point{0, 1}, Point{0, 2}}) {
        const Point candidate = to_stagger_axes(first + step);
        const Vec2 displacement = corner(candidate) + floor_components(corner_to_center_) - point;
        if (dot(displacement, displacement) < min_squared_distance) {
            min_squared_distance = dot(displacement, displacement);
            nearest = candidate;
        }
    }
    return nearest;
}

Few<Point> Grid::neighbors(Point cell) const {
    const auto [x, y] = cell;
    if (!is_staggered())
        return {{x, y - 1}, {x + 1, y}, {x, y + 1}, {x - 1, y}};
    const int s = is_shifted(cell) ? 1 : 0;
    if (layout_.stagger_axis == StaggerAxis::X) {
        if (has_hexagons())
            return {{x + 1, y - 1 + s}, {x + 1, y + s},     {x, y + 1},
                    {x - 1, y + s},     {x - 1, y - 1 + s}, {x, y - 1}};
        return {{x + 1, y - 1 + s}, {x + 1, y + s}, {x - 1, y + s}, {x - 1, y - 1 + s}};
    }
    if (has_hexagons())
        return {{x + s, y - 1},     {x + 1, y}, {x + s, y + 1},
                {x - 1 + s, y + 1}, {x - 1, y}, {x - 1 + s, y - 1}};
    return {{x + s, y - 1}, {x + s, y + 1}, {x - 1 + s, y + 1}, {x - 1 + s, y - 1}};
}

Few<Point> Grid::corner_neighbors(Point cell) const {
    const auto [x, y] = cell;
    if (!is_staggered())
        return {{x + 1, y - 1}, {x + 1, y + 1}, {x - 1, y + 1}, {x - 1, y - 1}};
    if (has_hexagons())
        return {};
    const auto [dx, dy] = to_stagger_axes({1, 2});
    return {{x + dx, y}, {x, y + dy}, {x - dx, y}, {x, y - dy}};
}

Vec2 Grid::cell_to_map(Vec2 cell) const {
    return is_staggered() ? corner(floor_to_point(cell)) : cell_to_corner_(cell);
}

Vec2 Grid::map_to_cell(Vec2 point) const {
    if (layout_.orientation != Orientation::Staggered)
        return is_staggered() ? to_vec2(find_nearest_hexagon(point)) : solve_inverse(cell_to_corner_, point);
    const Point cell = cell_at(point);
    const auto [w, h] = to_vec2(cell_size_);
    const Vec2 from_tip = point - corner(cell) - Vec2{w / 2, 0};
    return to_vec2(cell) + Vec2{from_tip.y / h + from_tip.x / w, from_tip.y / h - from_tip.x / w};
}

Vec2 Grid::cell_to_object(Vec2 cell) const {
    if (is_staggered())
        return cell_to_map(cell);
    const Vec2 size = to_vec2(cell_size_);
    return cell * (layout_.orientation == Orientation::Isometric ? Vec2{size.y, size.y} : size);
}

Vec2 Grid::object_to_cell(Vec2 point) const {
    if (is_staggered())
        return to_vec2(find_nearest_hexagon(point));
    const Vec2 size = cell_to_object({1, 1});
    return {point.x / size.x, point.y / size.y};
}

IntRect Grid::bounds(const IntRect& cells) const {
    Rect box = cell_to_corner_.bounds(to_rect(cells));
    if (layout_.orientation == Orientation::Isometric) {
        const double left = std::trunc(box.x - cell_to_corner_.origin.x) + cell_to_corner_.origin.x;
        box = {left, std::trunc(box.y), std::trunc(box.width), std::trunc(box.height)};
    } else if (is_staggered()) {
        const bool has_shifted_lines = to_stagger_axes({cells.width, cells.height}).y > 1;
        const Vec2 overhang =
            to_vec2(cell_size_) - cell_to_corner_.direction({1, 1}) + (has_shifted_lines ? shift_ : Vec2{});
        const Vec2 start = has_shifted_lines ? box.position() : corner(cells.position());
        box = {start.x, start.y, box.width + overhang.x, box.height + overhang.y};
    }
    return rounded_outward(box);
}

IntRect Grid::cells_anchored_in(const Rect& area) const {
    constexpr IntRect addressable = IntRect{}.grown(TileLayer::max_cell + Chunk::side);
    if (cell_to_corner_.determinant() == 0)
        return addressable;
    const Rect corners = area.moved(-corner_to_anchor_);
    const Rect cells = cell_to_corner_.inverse().bounds(united(corners, corners.moved(-shift_))).grown(1e-6);
    return intersection(addressable, IntRect::from_edges(ceil_to_int(cells.x), ceil_to_int(cells.y),
                                                         floor_to_int(cells.right()) + 1,
                                                         floor_to_int(cells.bottom()) + 1));
}

IntRect Grid::cells_touching(const Rect& area) const {
    const Vec2 size = to_vec2(cell_size_);
    const Rect cell_bounds_at_anchor =
        (is_staggered() ? Rect{0, 0, size.x, size.y}
                        : cell_to_corner_.bounds({0, 0, 1, 1}).moved(-cell_to_corner_.origin))
            .moved(-corner_to_anchor_);
    return cells_anchored_in({area.x - cell_bounds_at_anchor.right(), area.y - cell_bounds_at_anchor.bottom(),
                              area.width + cell_bounds_at_anchor.width,
                              area.height + cell_bounds_at_anchor.height});
}

} // namespace tz
