#include "draw/anchor_shifts.hpp"

#include <terrazzo/grid/bounds.hpp>

namespace tz::draw {
namespace {

/// Returns the top-left corner of the area that Tiled scans for the tiles of `layer`.
Vec2 compute_scan_corner(const Map& map, const Grid& grid, const Layer& layer) {
    std::vector<bool> is_used(map.palette().size());
    layer.tiles()->for_each_cell([&](Point, Cell cell) { is_used[cell.index()] = true; });
    int max_side = 0;
    Point max_offset;
    for (std::size_t index = 0; index < is_used.size(); ++index) {
        const Tileset* tileset = is_used[index] ? map.palette()[index].tileset.get() : nullptr;
        if (!tileset)
            continue;
        if (tileset->render_size == RenderSize::Tile)
            max_side = std::max({max_side, tileset->tile_size.width, tileset->tile_size.height});
        max_offset = {std::max(max_offset.x, tileset->tile_offset.x),
                      std::max(max_offset.y, tileset->tile_offset.y)};
    }
    const double left_margin = std::max(0.0, 1.0 * max_side + max_offset.x - grid.cell_size().width);
    return to_vec2(grid.bounds(compute_block_bounds(layer)).position()) -
           Vec2{left_margin, 1.0 * max_offset.y};
}

/// Tiled steps from the first scanned cell in integer half tiles, which round differently from cell to cell.
AnchorShifts compute_anchor_shifts(const Map& map, const Layer& layer) {
    const Grid grid(map.layout);
    const auto [width, height] = grid.cell_size();
    const auto [half_width, half_height] = to_vec2(Size{width / 2, height / 2});
    const Vec2 corner = compute_scan_corner(map, grid, layer);
    const Point first_cell = grid.cell_at(corner);
    const Vec2 start = grid.cell_to_map(to_vec2(first_cell)) + Vec2{-half_width, 1.0 * height};
    const bool starts_high = start.y - corner.y > half_height;
    const bool starts_left = corner.x - start.x < half_width;

    AnchorShifts shifts{};
    for (const Point cell : {first_cell, first_cell + Point{1, 0}}) {
        Vec2& shift = shifts[static_cast<std::size_t>(cell.x + cell.y) & 1];
        shift.y = height % 2 == 1 && starts_high ? 0.5 : 0;
        if (width % 2 == 0)
            continue;
        const bool is_first = cell == first_cell;
        const double row_start = start.x + (is_first ? 0 : starts_left ? -half_width : half_width);
        const double anchor = grid.anchor(cell).x;
        const double shifted = anchor + (is_first ? 0.5 : starts_left ? 1 : 0);
        shift.x = (row_start < 0 ? std::ceil(shifted) : std::floor(shifted)) - anchor;
    }
    return shifts;
}

} // namespace

AnchorShifts AnchorShiftCache::get(const Map& map, const Layer& layer, std::size_t layer_count) {
    const auto [width, height] = map.layout.tile_size;
    if (map.layout.orientation != Orientation::Isometric || (width % 2 == 0 && height % 2 == 0) ||
        layer.tiles()->chunk_count() == 0)
        return {};
    // Edits keep the shifts, so that a game's tiles do not move when it adds one at the edge.
    const Revision& revision = layer.tiles()->revision();
    const auto found = std::ranges::find_if(
        entries_, [&](const Entry& entry) { return entry.revision.shares_log(revision); });
    if (found != entries_.end()) {
        found->revision = revision;
        return found->shifts;
    }
    if (entries_.size() >= 2 * layer_count)
        entries_.clear();
    return entries_.emplace_back(Entry{revision, compute_anchor_shifts(map, layer)}).shifts;
}

} // namespace tz::draw
