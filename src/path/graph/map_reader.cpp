#include "path/graph/map_reader.hpp"

#include "surface/interface/shape_reader.hpp"

#include <terrazzo/grid/object_index.hpp>
#include <terrazzo/grid/outline.hpp>

namespace tz::path {
namespace {

/// Returns the offset from the cells of `map_grid`, placed at `offset`, to those of `grid` if they coincide.
std::optional<Point> find_cell_offset(const Grid& grid, const Grid& map_grid, Vec2 offset) {
    if (offset == Vec2{} && grid.layout() == map_grid.layout())
        return Point{};
    const Point cell_offset = grid.cell_at(map_grid.center({}) + offset);
    const auto coincides = [&](Point cell) {
        return std::ranges::equal(grid.outline(cell + cell_offset), map_grid.outline(cell),
                                  [&](Vec2 a, Vec2 b) { return length(a - b - offset) < 1e-9; });
    };
    const bool is_in_range = IntRect{}.grown(TileLayer::max_cell).contains(cell_offset);
    return is_in_range && coincides({0, 0}) && coincides({1, 1}) ? std::optional(cell_offset) : std::nullopt;
}

/// `point` is relative to the cell's anchor.
bool is_inside_cell(const Grid& grid, Vec2 point) {
    const Few<Vec2> outline = grid.outline({});
    for (std::size_t i = 0; i < outline.size(); ++i)
        if (cross(outline[(i + 1) % outline.size()] - outline[i], point + grid.anchor({}) - outline[i]) <
            -1e-9)
            return false;
    return true;
}

/// True if every flip of the tile maps its cell onto itself.
bool is_flip_symmetric(const Grid& grid, const TileRef& tile) {
    const Size cell_size = grid.cell_size();
    return grid.layout().orientation == Orientation::Orthogonal && cell_size.width == cell_size.height &&
           tile.tileset->tile_offset == Point{} && tile.tileset->get_image(tile.id).area.size() == cell_size;
}

std::optional<double> find_tile_cost(const TileRef& tile, const PropertyView& properties,
                                     const PathOptions& options) {
    if (options.tile_cost)
        return options.tile_cost(tile);
    const Value* cost = properties.find(options.cost_property);
    if (!cost || (!cost->get_if<int>() && !cost->get_if<double>()))
        return {};
    return properties.get_or(options.cost_property, 1.0);
}

} // namespace

bool MapReader::sync(const Grid& grid, std::vector<AreaChange>& changes) {
    const Map& source = map();
    const bool had_free_geometry = has_free_geometry_;
    bool is_incremental = sync_colliders(changes);
    if (observer_.poll_change(source) || !is_incremental) {
        reset(grid);
        is_incremental = false;
    }
    if (tile_costs_.size() != source.palette().size())
        read_palette();

    std::size_t count = 0;
    const auto sync_next_layer = [&](const SelectedLayer& current) {
        is_incremental = sync_layer(count++, current, changes) && is_incremental;
    };
    const auto sync_tile_layers = [&](const LayerChoice& choice, LayerRole role) {
        choice.for_each(source, [&](const Layer& layer, Vec2) {
            if (layer.tiles())
                sync_next_layer({&layer, nullptr, role});
        });
    };
    sync_tile_layers(options_->layers, LayerRole::Cost);
    if (options_->walls)
        sync_tile_layers(*options_->walls, LayerRole::Wall);
    surface::for_each_selected_layer(source, placed_.colliders->options(),
                                     [&](const CollisionRule& rule, const Layer& layer, Vec2 offset) {
                                         sync_next_layer({&layer, &rule, LayerRole::Solid, offset});
                                     });
    is_incremental = is_incremental && count == layers_.size() && had_free_geometry == has_free_geometry_;
    layers_.resize(count);
    return is_incremental;
}

void MapReader::reset(const Grid& grid) {
    grid_ = grid;
    map_grid_ = Grid(map().layout);
    cell_offset_ = find_cell_offset(grid_, map_grid_, placed_.offset);
    valid_cells_ = to_grid_cells(map().layout.valid_cells());
    layers_.clear();
    tile_costs_.clear();
    tile_opacities_.clear();
    has_costs_ = options_->empty_cost != 1;
    has_free_geometry_ = !cell_offset_;
    max_overhang_ = 0;
    min_tile_cost_ = impassable;
}

bool MapReader::sync_colliders(std::vector<AreaChange>& changes) {
    const Revision& revision = placed_.colliders->get_revision();
    if (revision == collider_revision_)
        return true;
    const std::optional<std::vector<Rect>> areas = placed_.colliders->find_changed_areas(collider_revision_);
    collider_revision_ = revision;
    // Without free geometry, the changed chunks of the tile layers already cover these areas.
    if (areas && has_free_geometry_)
        for (const Rect& area : *areas)
            changes.push_back({grid_.cells_touching(area.moved(placed_.offset)), true});
    return areas.has_value();
}

void MapReader::read_palette() {
    while (tile_costs_.size() < map().palette().size()) {
        const TileRef& tile = map().palette()[tile_costs_.size()];
        const PropertyView properties = properties_of(tile, map().project.get());
        const std::optional<double> cost = tile ? find_tile_cost(tile, properties, *options_) : std::nullopt;
        has_costs_ = has_costs_ || (cost && *cost != 1);
        const double placeholder = tile ? ChunkTerrain::cost_unspecified : ChunkTerrain::no_tile;
        tile_costs_.push_back(!cost ? placeholder : *cost >= 0 ? *cost : impassable);
        min_tile_cost_ = cost ? std::min(min_tile_cost_, tile_costs_.back()) : min_tile_cost_;
        const Value* value = properties.find(options_->opacity_property);
        const bool* is_opaque = value ? value->get_if<bool>() : nullptr;
        tile_opacities_.push_back(!is_opaque   ? Opacity::Default
                                  : *is_opaque ? Opacity::Opaque
                                               : Opacity::Transparent);
    }
}

bool MapReader::sync_layer(std::size_t index, const SelectedLayer& current,
                           std::vector<AreaChange>& changes) {
    const TileLayer* tiles = current.layer->tiles();
    const Revision& revision = tiles ? tiles->revision() : current.layer->objects()->revision();
    if (index == layers_.size())
        layers_.emplace_back();
    TrackedLayer& tracked = layers_[index];
    const bool is_incremental =
        tracked.role == current.role && tracked.rule == current.rule && tracked.revision.shares_log(revision);
    if (!is_incremental)
        tracked = {current, revision};
    tracked.layer = current.layer;
    tracked.offset = current.offset;
    if (tracked.revision != revision) {
        if (tiles)
            tiles->for_each_change(tracked.revision, [&](Point chunk) {
                changes.push_back({to_grid_cells(Chunk::area(chunk))});
            });
        tracked.revision = revision;
    }
    if (tracked.role == LayerRole::Solid) {
        if (tiles && tracked.solid_categories.size() != tile_costs_.size())
            read_solid_tiles(tracked);
        has_free_geometry_ =
            has_free_geometry_ || (tiles ? tracked.offset != Vec2{} : !current.layer->objects()->empty());
    }
    return is_incremental;
}

void MapReader::read_solid_tiles(TrackedLayer& tracked) {
    const surface::ShapeReader reader(map(), *tracked.layer, placed_.colliders->options(), *tracked.rule);
    const auto read_categories = [&](const TileRef& tile, Flips flips) {
        Categories categories = 0;
        for (const surface::CollisionShape& shape : reader.read_shapes(tile, flips)) {
            if (shape.surface.type < CollisionType::Platform)
                continue;
            categories |= shape.surface.type == CollisionType::Solid ? shape.surface.category : 0;
            has_free_geometry_ = has_free_geometry_ || shape.surface.type == CollisionType::Platform ||
                                 !std::ranges::all_of(shape.points, [&](Vec2 point) {
                                     return is_inside_cell(map_grid_, point);
                                 });
            const Rect bounds = reader.compute_flipped_bounds(tile, compute_bounds(shape.points));
            if (is_finite(bounds))
                max_overhang_ = std::max(max_overhang_, length(united(bounds, Rect{}).size()));
        }
        return categories;
    };
    while (tracked.solid_categories.size() < map().palette().size()) {
        const TileRef& tile = map().palette()[tracked.solid_categories.size()];
        const Categories categories = tile ? read_categories(tile, Flips::None) : 0;
        tracked.solid_categories.push_back(categories);
        if (categories != 0 && reader.uses_tile_shapes(tile) && !is_flip_symmetric(map_grid_, tile))
            for (int flips = 1; flips < 16 && !has_free_geometry_; ++flips)
                read_categories(tile, static_cast<Flips>(flips));
    }
}

IntRect MapReader::to_grid_cells(const IntRect& map_cells) const {
    if (cell_offset_ || map_cells.empty())
        return map_cells.moved(cell_offset_.value_or(Point{}));
    return grid_.cells_touching(to_rect(map_grid_.bounds(map_cells)).moved(placed_.offset));
}

IntRect MapReader::compute_extent() const {
    IntRect extent;
    for (const TrackedLayer& tracked : layers_) {
        std::optional<Rect> geometry;
        if (const TileLayer* tiles = tracked.layer->tiles()) {
            extent = united(extent, to_grid_cells(tiles->extent()));
            if (has_free_geometry_ && !tiles->extent().empty())
                geometry = to_rect(map_grid_.bounds(tiles->extent())).grown(max_overhang_);
        } else {
            geometry = ObjectIndex::get_synchronized(*tracked.layer->objects(), map_grid_).extent();
        }
        if (geometry)
            extent = united(extent, grid_.cells_touching(geometry->moved(tracked.offset + placed_.offset)));
    }
    return extent;
}

const Chunk* MapReader::read_cells(const TrackedLayer& tracked, Point chunk,
                                   std::optional<Chunk>& buffer) const {
    const TileLayer* tiles = tracked.layer->tiles();
    const IntRect area = Chunk::area(chunk);
    if (!tiles || intersection(area, to_grid_cells(tiles->extent())).empty())
        return nullptr;
    if (cell_offset_ && Chunk::offset(*cell_offset_) == 0)
        return tiles->chunk(chunk - Chunk::of(*cell_offset_));
    buffer.emplace();
    if (cell_offset_)
        tiles->read(area.moved(Point{} - *cell_offset_), buffer->cells);
    else
        for_each_point(area, [&](Point cell) {
            buffer->cells[Chunk::offset(cell)] =
                tiles->at(map_grid_.cell_at(grid_.center(cell) - placed_.offset));
        });
    return &*buffer;
}

template <class Predicate>
void MapReader::mark_cells(const TrackedLayer& tracked, Point chunk, ChunkBits& bits,
                           const Predicate& predicate) const {
    std::optional<Chunk> buffer;
    const Chunk* source = read_cells(tracked, chunk, buffer);
    for (int y = 0; source && y < Chunk::side; ++y) {
        const Cell* row = &source->cells[Chunk::offset({0, y})];
        std::uint32_t word = 0;
#pragma GCC unroll 32
        for (int x = Chunk::side; x-- > 0;)
            word = 2 * word + (predicate(row[x].index()) ? 1 : 0);
        bits[y] |= word;
    }
}

void MapReader::read_terrain(Point chunk, ChunkTerrain& terrain) const {
    const IntRect area = Chunk::area(chunk);
    const IntRect covered = intersection(valid_cells_, area);
    if (cell_offset_)
        std::ranges::transform(terrain.covered, make_chunk_mask(covered.moved(Point{} - area.position())),
                               terrain.covered.begin(), std::bit_or());
    else
        for_each_point(covered, [&](Point cell) {
            if (map().layout.valid_cells().contains(map_grid_.cell_at(grid_.center(cell) - placed_.offset)))
                terrain.covered[cell.y - area.y] |= 1U << (cell.x - area.x);
        });
    if (covered.empty())
        return;
    bool is_first_layer = has_costs_ && !std::exchange(terrain.has_costs, true);

    for (const TrackedLayer& tracked : layers_) {
        if (tracked.role == LayerRole::Wall)
            mark_cells(tracked, chunk, terrain.walls, [](std::uint32_t tile) { return tile != 0; });
        std::optional<Chunk> buffer;
        const Chunk* source =
            tracked.role == LayerRole::Cost && has_costs_ ? read_cells(tracked, chunk, buffer) : nullptr;
        if (!source)
            continue;
        if (std::exchange(is_first_layer, false)) {
#pragma GCC unroll 8
            for (std::size_t i = 0; i < terrain.costs.size(); ++i)
                terrain.costs[i] = tile_costs_[source->cells[i].index()];
            continue;
        }
        for (std::size_t i = 0; i < terrain.costs.size(); ++i) {
            const double cost = tile_costs_[source->cells[i].index()];
            double& total = terrain.costs[i];
            total = cost < 0 || total == impassable ? std::max(total, cost) : cost;
        }
    }
    if (is_first_layer)
        terrain.costs.fill(ChunkTerrain::no_tile);
}

void MapReader::read_solid_cells(Point chunk, Categories categories, ChunkBits& solid) const {
    for (const TrackedLayer& tracked : layers_)
        if (tracked.role == LayerRole::Solid)
            mark_cells(tracked, chunk, solid,
                       [table = tracked.solid_categories.data(), categories](std::uint32_t tile) {
                           return (table[tile] & categories) != 0;
                       });
}

void MapReader::read_opaque_cells(Point chunk, ChunkBits& opaque) const {
    for (const TrackedLayer& tracked : layers_)
        mark_cells(tracked, chunk, opaque, [&](std::uint32_t tile) {
            if (tile_opacities_[tile] != Opacity::Default)
                return tile_opacities_[tile] == Opacity::Opaque;
            return tracked.role == LayerRole::Solid ? tracked.solid_categories[tile] != 0
                                                    : tracked.role == LayerRole::Wall && tile != 0;
        });
}

} // namespace tz::path
