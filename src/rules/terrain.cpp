#include <terrazzo/rules/terrain.hpp>

#include "terrain_filler.hpp"
#include "transfer.hpp"

namespace tz {
namespace {

/// One terrain for each cell of an area. Coordinates outside the area are clamped.
struct TerrainField {
    IntRect area;
    std::span<const Terrain> terrains;

    std::uint8_t at(Point cell) const {
        const std::int64_t x = std::clamp(cell.x - area.x, 0, area.width - 1);
        const std::int64_t y = std::clamp(cell.y - area.y, 0, area.height - 1);
        return static_cast<std::uint8_t>(terrains[static_cast<std::size_t>(y * area.width + x)]);
    }

    rules::WangConstraint make_constraint(const rules::WangTable& table, const Grid& grid, Point cell) const {
        const auto neighbors = rules::get_wang_neighbors(grid, cell);
        rules::WangConstraint result{.fixed = table.used_indices};
        if (table.set.type == WangType::Corner) {
            result.colors = {0, at(neighbors[2]), 0, at(neighbors[3]), 0, at(neighbors[4]), 0, at(cell)};
            return result;
        }
        for (std::size_t wang_index = 0; wang_index < rules::wang_index_count;
             wang_index += table.set.type == WangType::Edge ? 2 : 1) {
            std::uint8_t& minimum = result.colors[wang_index] = at(cell);
            rules::for_each_sharing_neighbor(wang_index, [&](std::size_t k, std::size_t) {
                minimum = std::min(minimum, at(neighbors[k]));
            });
        }
        return result;
    }
};

} // namespace

TerrainSet::TerrainSet(std::shared_ptr<const Tileset> tileset, std::size_t index) {
    assert(tileset && index < tileset->wang_sets.size());
    table_ = std::make_shared<rules::WangTable>(std::move(tileset), index);
}

std::optional<TerrainSet> TerrainSet::find(const Map& map, std::string_view name) {
    for (const auto& tileset : map.tilesets())
        for (std::size_t i = 0; i < tileset->wang_sets.size(); ++i)
            if (tileset->wang_sets[i].name == name)
                return TerrainSet(tileset, i);
    return std::nullopt;
}

const WangSet& TerrainSet::wang_set() const {
    return table_->set;
}

std::optional<Terrain> TerrainSet::terrain(std::string_view name) const {
    for (std::size_t color = 1; color < table_->color_count; ++color)
        if (wang_set().colors[color - 1].name == name)
            return static_cast<Terrain>(color);
    return std::nullopt;
}

WangType TerrainSet::type_of(Terrain terrain) const {
    assert(static_cast<std::size_t>(terrain) < table_->color_count);
    const rules::WangIndexMask used = table_->indices_by_color[static_cast<std::size_t>(terrain)];
    const bool on_corners = used & rules::corner_indices;
    const bool on_edges = used & rules::edge_indices;
    if (terrain == Terrain::None || on_corners == on_edges)
        return wang_set().type;
    return on_corners ? WangType::Corner : WangType::Edge;
}

WangId TerrainSet::terrains_of(const Map& map, Cell cell) const {
    const TileRef& tile = map.tile(cell);
    const bool is_same_set = tile.tileset == rules::find_matching_tileset(map, table_->tileset);
    return is_same_set ? table_->get_colors(tile.id, cell.flips()) : WangId{};
}

TerrainBrush::TerrainBrush(TerrainSet set, const Layout& layout) : set_(std::move(set)), grid_(layout) {}

void TerrainBrush::paint_cell(Point cell, Terrain terrain) {
    const WangType type = set_.type_of(terrain);
    for (std::size_t wang_index = 0; wang_index < rules::wang_index_count; ++wang_index)
        if (type != (wang_index % 2 == 0 ? WangType::Corner : WangType::Edge))
            paint(cell, static_cast<WangPlace>(wang_index), terrain);
}

void TerrainBrush::paint(Point cell, WangPlace wang_index, Terrain terrain) {
    paint_inside(cell, wang_index, terrain);
    const auto neighbors = rules::get_wang_neighbors(grid_, cell);
    rules::for_each_sharing_neighbor(
        static_cast<std::size_t>(wang_index), [&](std::size_t k, std::size_t neighbor_index) {
            paint_inside(neighbors[k], static_cast<WangPlace>(neighbor_index), terrain);
        });
}

void TerrainBrush::paint_inside(Point cell, WangPlace wang_index, Terrain terrain) {
    assert(static_cast<std::size_t>(terrain) < set_.table().color_count && "the set has no such terrain");
    strokes_.push_back({cell, wang_index, terrain});
}

void TerrainBrush::scatter(const IntRect& cells) {
    const IntRect area = intersection(cells, grid_.layout().valid_cells());
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); ++x)
            strokes_.push_back({{x, y}});
}

Painted TerrainBrush::apply(Map& map, TileLayer& layer, const TerrainOptions& options) {
    rules::TerrainFiller filler(set_.table(), map, layer, options);
    for (const auto& [cell, wang_index, terrain] : strokes_) {
        if (terrain)
            filler.fix(cell, static_cast<std::size_t>(wang_index), *terrain);
        else
            filler.include(cell);
    }
    strokes_.clear();
    return filler.run();
}

Painted fill_terrain(Map& map, TileLayer& layer, const TerrainSet& set, const IntRect& area,
                     std::span<const Terrain> terrains, const TerrainOptions& options) {
    assert(std::cmp_equal(terrains.size(), area.size().area()));
    const TerrainField field{area, terrains};
    const Grid grid(map.layout);
    rules::TileChooser chooser(set.table(), map, options);
    const IntRect valid_area = intersection(area, map.layout.valid_cells());
    Painted painted;
    std::vector<Cell> cells(static_cast<std::size_t>(valid_area.width));
    for (int y = valid_area.y; y < valid_area.bottom(); ++y) {
        const IntRect row{valid_area.x, y, valid_area.width, 1};
        layer.read(row, cells);
        for (Point cell = row.position(); cell.x < row.right(); ++cell.x) {
            if (const auto* tile = chooser.choose_random(
                    chooser.find_best_candidates(field.make_constraint(set.table(), grid, cell)), cell)) {
                cells[static_cast<std::size_t>(cell.x - row.x)] = chooser.make_cell(*tile);
                painted.changed = united(painted.changed, {cell.x, y, 1, 1});
            } else {
                painted.unfit.push_back(cell);
            }
        }
        layer.write(row, cells);
    }
    return painted;
}

} // namespace tz
