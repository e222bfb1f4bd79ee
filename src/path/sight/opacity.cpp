#include "path/sight/opacity.hpp"

namespace tz::path {

void collect_opaque_parts(const PlacedColliders& map, const Rect& area, const VisibilityOptions& options,
                          std::vector<SolidPart>& parts) {
    const Map& source = map.colliders->map();
    const Grid grid(source.layout);
    const auto is_opaque = [&](const auto& owner) {
        return properties_of(owner, source.project.get()).get_or(options.opacity_property, true);
    };
    std::vector<SolidPart> solids;
    map.colliders->collect_solids(area.moved(-map.offset), solids);
    const Layer* layer = nullptr;
    for (const SolidPart& part : solids) {
        if ((part.category & options.categories) == 0)
            continue;
        layer = layer && layer->id == part.layer_id ? layer : source.find_layer(part.layer_id);
        const Object* object = layer && layer->objects() ? layer->objects()->find(part.object_id) : nullptr;
        const auto is_cell_opaque = [&](Point cell) {
            return !layer || !layer->tiles() || is_opaque(source.tile(layer->tiles()->at(cell)));
        };
        // A block merges cells of any tiles with the same surface, such as a wall and its window.
        bool is_uniform = true;
        for_each_point(part.cells, [&](Point cell) { is_uniform = is_uniform && is_cell_opaque(cell); });
        if (!is_uniform)
            for_each_point(part.cells, [&](Point cell) {
                if (is_cell_opaque(cell))
                    parts.push_back(translate_part(make_cell_part(grid, cell), map.offset));
            });
        else if (object ? is_opaque(*object) : is_cell_opaque(part.cell))
            parts.push_back(translate_part(part, map.offset));
    }
}

OpacityGrid::OpacityGrid(const Terrain& terrain) : terrain_(&terrain) {
    transparent_.reset(terrain.window().size());
    for_each_point(Chunk::covering(terrain.window()), [&](Point chunk) { load_chunk(chunk); });
}

void OpacityGrid::update(const TerrainChanges& changes) {
    for (const AreaChange& change : changes.areas)
        for_each_point(Chunk::covering(intersection(change.cells, terrain_->window())),
                       [&](Point chunk) { load_chunk(chunk); });
}

void OpacityGrid::load_chunk(Point chunk) {
    const Grid& grid = terrain_->topology().grid();
    const IntRect area = Chunk::area(chunk);
    ChunkBits opaque{};
    scratch_parts_.clear();
    for (const MapReader& map : terrain_->maps()) {
        map.read_opaque_cells(chunk, opaque);
        if (map.has_free_geometry())
            collect_opaque_parts(map.placed(), to_rect(grid.bounds(area)),
                                 {.opacity_property = terrain_->options().opacity_property}, scratch_parts_);
    }
    for (const SolidPart& part : scratch_parts_) {
        const Obstacle obstacle(part, get_half_size({}));
        for_each_point(intersection(area, grid.cells_touching(part.bounds)), [&](Point cell) {
            if (obstacle.contains(grid.center(cell)))
                opaque[cell.y - area.y] |= 1U << (cell.x - area.x);
        });
    }
    const Point corner = area.position() - terrain_->window().position();
    ChunkBits transparent = terrain_->covered().read_chunk(corner);
    for (int y = 0; y < Chunk::side; ++y)
        transparent[y] &= ~opaque[y];
    transparent_.write_chunk(corner, transparent);
}

} // namespace tz::path
