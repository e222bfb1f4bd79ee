#include <terrazzo/draw/for_each_quad.hpp>

namespace tz {

Quad DrawCells::get_quad(Cell cell) const {
    if (playback == Playback::FirstFrame)
        return appearances->flipped(cell.index(), cell.flips(), 0);
    return cell.flips() == Flips::None ? appearances->quads()[cell.index()]
                                       : appearances->flipped(cell.index(), cell.flips());
}

Rect DrawCells::get_bounds(const IntRect& area) const {
    const Grid& grid = appearances->grid();
    const Rect box =
        to_rect(grid.bounds(area)).grown(std::max(grid.cell_size().width, grid.cell_size().height));
    return {box.x + tile_bounds.x, box.y + tile_bounds.y, box.width + tile_bounds.width,
            box.height + tile_bounds.height};
}

DrawCells DrawCells::select_area(const Rect& area) const {
    const Grid& grid = appearances->grid();
    DrawCells selected = *this;
    selected.anchors = {area.x - tile_bounds.right(), area.y - tile_bounds.bottom(),
                        area.width + tile_bounds.width, area.height + tile_bounds.height};
    selected.cells = intersection(grid.cells_anchored_in(selected.anchors), layer->extent());
    if (grid.layout().orientation == Orientation::Oblique)
        selected.cells = intersection(selected.cells, grid.layout().valid_cells());
    return selected;
}

void DrawList::clear() {
    commands_.clear();
    points_.clear();
    quads_.clear();
    instances_.clear();
    images_.clear();
    retained_.clear();
    dependencies_.clear();
}

bool DrawList::is_current() const {
    return std::ranges::all_of(
        dependencies_, [](const auto& dependency) { return dependency.first->count() == dependency.second; });
}

bool detail::is_sparse(const DrawCells& cells) {
    // Skipping an absent chunk is estimated at 1/1024 of the cost of sorting the cells of a present one.
    const std::int64_t rows = std::int64_t{cells.cells.width} + cells.cells.height;
    const std::int64_t chunk_count = Chunk::covering(cells.cells).size().area() + rows / Chunk::side;
    return chunk_count / 1024 > static_cast<std::int64_t>(cells.layer->chunk_count());
}

std::vector<Point> detail::collect_sorted_cells(const DrawCells& cells) {
    std::vector<Point> filled;
    cells.layer->for_each_cell([&](Point position, Cell) {
        if (cells.cells.contains(position))
            filled.push_back(position);
    });
    std::ranges::sort(filled, {},
                      [&](Point position) { return cells.appearances->grid().draw_key(position); });
    return filled;
}

} // namespace tz
