#pragma once

/// Copies tiles and objects from one map to another.

#include <terrazzo/grid/grid.hpp>

namespace tz::rules {

/// Returns the map's tileset that matches `tileset`, or `tileset` itself if there is none.
std::shared_ptr<const Tileset> find_matching_tileset(const Map& map,
                                                     const std::shared_ptr<const Tileset>& tileset);

/// Converts the cells of another palette to those of a map, adding missing tilesets.
class CellImporter {
public:
    CellImporter(const std::deque<TileRef>& palette, Map& map) : palette_(palette), map_(map) {}

    Cell operator()(Cell source_cell);

private:
    const std::deque<TileRef>& palette_;
    Map& map_;
    std::vector<Cell> imported_;
};

/// Calls `visit(IntRect)` with the part of `area` in each stored chunk of `layer`, in time proportional to
/// the smaller of the two. `visit` must not edit `layer`.
template <class Visit>
void for_each_stored_part(const TileLayer& layer, const IntRect& area, Visit visit) {
    const IntRect chunks = Chunk::covering(intersection(area, layer.extent()));
    const auto visit_chunk = [&](Point position) { visit(intersection(area, Chunk::area(position))); };
    if (std::cmp_greater(chunks.size().area(), layer.chunk_count()))
        return layer.for_each_chunk([&](Point position, const Chunk&) {
            if (chunks.contains(position))
                visit_chunk(position);
        });
    for (int y = chunks.y; y < chunks.bottom(); ++y)
        for (int x = chunks.x; x < chunks.right(); ++x)
            if (layer.chunk({x, y}))
                visit_chunk({x, y});
}

/// Calls `visit(Point)` for each cell of `area`, row by row.
template <class Visit>
void for_each_position(const IntRect& area, Visit visit) {
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); ++x)
            visit(Point{x, y});
}

/// Returns the positions at which `box`, relative to the position, overlaps `area`.
inline IntRect get_overlapping_positions(const IntRect& area, const IntRect& box) {
    return IntRect::from_edges(area.x - box.right() + 1, area.y - box.bottom() + 1, area.right() - box.x,
                               area.bottom() - box.y);
}

struct ObjectCopy {
    Object object; ///< Has the id of the original object.
    ObjectLayer* layer = nullptr;
};

/// Adds the objects with new ids, and remaps their references to each other.
void add_copies(Map& map, std::vector<ObjectCopy> copies);

/// A tile object's position within its own box, from the top-left corner.
Vec2 get_origin_in_box(const Grid& grid, const Object& object);
/// An object's rectangle before rotation, in object space.
Rect get_unrotated_box(const Grid& grid, const Object& object);
IntRect get_covered_cells(const Grid& grid, const Object& object);

} // namespace tz::rules
