#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/map.hpp>

#include <array>
#include <initializer_list>

namespace tz {

/// A vector with inline storage for up to eight values.
template <class T>
class Few {
public:
    Few() = default;
    Few(std::initializer_list<T> items) {
        for (const T& item : items)
            push_back(item);
    }

    void push_back(const T& item) {
        assert(size_ < items_.size());
        items_[size_++] = item;
    }
    const T& operator[](std::size_t index) const { return items_[index]; }
    const T* begin() const { return items_.data(); }
    const T* end() const { return items_.data() + size_; }
    std::size_t size() const { return size_; }

private:
    std::array<T, 8> items_{};
    std::size_t size_ = 0;
};

/// Cells that are drawn one after another: `first`, `first + step`, and so on. Their anchors are evenly
/// spaced.
struct CellRun {
    Point first;
    Point step;
    int count = 0;
};

/// The geometry of a layout, in all five orientations. It converts between three spaces:
///  - cells;
///  - object space, in which objects store their positions (Tiled's "pixel" coordinates);
///  - map space, the pixels of the map's picture at scale 1 (Tiled's "screen" coordinates).
/// The last two differ only on isometric and oblique maps. A grid is a small value that does not reference
/// its map.
class TERRAZZO_API Grid {
public:
    explicit Grid(const Layout& layout);

    const Layout& layout() const { return layout_; }
    /// The size of a cell's bounding box: the tile size, minus one pixel where staggered cells would not
    /// tessellate.
    Size cell_size() const { return cell_size_; }
    /// True on staggered and hexagonal maps.
    bool is_staggered() const {
        return layout_.orientation == Orientation::Staggered || layout_.orientation == Orientation::Hexagonal;
    }
    /// True if the cell is in one of the rows, or columns, that are offset by half a cell.
    bool is_shifted(Point cell) const {
        const int line = layout_.stagger_axis == StaggerAxis::X ? cell.x : cell.y;
        return is_staggered() && (line & 1) == (layout_.stagger_index == StaggerIndex::Odd ? 1 : 0);
    }

    /// The position of the bottom-left corner of the cell's tile, in map space.
    Vec2 anchor(Point cell) const { return corner(cell) + corner_to_anchor_; }
    Vec2 center(Point cell) const { return corner(cell) + corner_to_center_; }
    /// Clockwise, in map space: four points, or six for a hexagon. Outlines meet without gap or overlap.
    Few<Vec2> outline(Point cell) const;
    /// The cell whose outline contains `point`, in map space.
    Point cell_at(Vec2 point) const;

    /// The cells that share an edge with this one, clockwise: four, or six around a hexagon. The k-th lies
    /// across the edge from point k of `outline` to the next.
    Few<Point> neighbors(Point cell) const;
    /// The cells that share only a corner: four, or none around a hexagon. The k-th lies between
    /// `neighbors` k and k + 1.
    Few<Point> corner_neighbors(Point cell) const;

    Vec2 object_to_map(Vec2 point) const { return object_to_map_(point); }
    Vec2 map_to_object(Vec2 point) const { return object_to_map_.inverse()(point); }
    const Transform& object_projection() const { return object_to_map_; }

    /// Tiled's conversions of fractional cells. Integers give the top-left of a cell's box, or the top
    /// tip of an isometric one; staggered and hexagonal maps drop the fraction. To pick a cell use `cell_at`,
    /// since Tiled approximates with the nearest center on hexagons.
    Vec2 cell_to_map(Vec2 cell) const;
    Vec2 map_to_cell(Vec2 point) const;
    Vec2 cell_to_object(Vec2 cell) const;
    Vec2 object_to_cell(Vec2 point) const;

    /// The box around these cells, in map space.
    IntRect bounds(const IntRect& cells) const;
    /// A box of cells that includes every one whose anchor is in `area`, edges included.
    IntRect cells_anchored_in(const Rect& area) const;
    /// A box of cells that includes every one whose outline intersects `area`.
    IntRect cells_touching(const Rect& area) const;

    /// Cells are drawn by ascending key.
    std::uint64_t draw_key(Point cell) const;
    /// Calls `visit(CellRun)`, in drawing order, for the cells of `limit` whose anchors are in `area`. Some
    /// cells adjacent to `area` may be included.
    template <class Visit>
    void for_each_run(const Rect& area, const IntRect& limit, Visit&& visit) const {
        const IntRect cells = intersection(cells_anchored_in(area), limit);
        for (int line = 0, lines = line_count(cells); line < lines; ++line)
            if (const CellRun run = get_run(line, cells, area); run.count > 0)
                visit(run);
    }

private:
    Vec2 corner(Point cell) const {
        return cell_to_corner_(to_vec2(cell)) + (is_shifted(cell) ? shift_ : Vec2{});
    }
    Point find_staggered_cell(Vec2 point) const;
    Point find_nearest_hexagon(Vec2 point) const;
    bool has_hexagons() const { return side_ != 0; }
    Point to_stagger_axes(Point p) const;
    int line_count(const IntRect& cells) const;
    CellRun get_run(int line, const IntRect& cells, const Rect& area) const;

    Layout layout_;
    Size cell_size_;
    int side_ = 0;
    Transform cell_to_corner_; ///< From a cell to its corner, excluding `shift_`.
    Vec2 shift_;
    Vec2 corner_to_anchor_;
    Vec2 corner_to_center_;
    Transform object_to_map_;
};

} // namespace tz
