#include "collide/build/layer_source.hpp"

#include <cstring>
#include <ranges>
#include <unordered_map>

namespace tz::collide {
namespace {

constexpr std::array<Cell, Chunk::side> empty_row{};

bool has_oblique_cells(const Grid& grid) {
    return !grid.is_staggered() &&
           !std::ranges::equal(Aabb::from(grid.outline({})).corners(), grid.outline({}));
}

bool is_cell_outline(std::span<const CollisionShape> shapes, const Few<Vec2>& corners) {
    return shapes.size() == 1 && shapes[0].closed && std::ranges::is_permutation(shapes[0].points, corners) &&
           std::abs(twice_signed_area(shapes[0].points)) == twice_signed_area(corners);
}

/// Returns whether a shape that fills its cell can be merged with its neighbors without losing information.
bool is_mergeable(const CollisionShape& shape, const Grid& grid) {
    const Object* object = shape.tile_shape;
    return !grid.is_staggered() && shape.surface.type != CollisionType::Platform &&
           (!object || (object->properties.empty() && object->name.empty() && class_of(*object).empty()));
}

/// Appends the runs of filled cells of one chunk, row by row, and merges each into an equal run directly
/// above it.
class BlockMerger {
public:
    explicit BlockMerger(std::vector<ShapeSetInstance>& instances) : instances_(instances) {
        last_block_.fill(SIZE_MAX);
    }

    void add_run(const ShapeSetInstance& run) {
        std::size_t& index = last_block_[Chunk::offset({run.cells.x, 0})];
        ShapeSetInstance* above = index == SIZE_MAX ? nullptr : &instances_[index];
        if (above && above->shape_set == run.shape_set && above->cells.bottom() == run.cells.y &&
            above->cells.width == run.cells.width) {
            ++above->cells.height;
        } else {
            index = instances_.size();
            instances_.push_back(run);
        }
    }

private:
    std::vector<ShapeSetInstance>& instances_;
    std::array<std::size_t, Chunk::side>
        last_block_; ///< The index of the last block that starts in each column.
};

/// Keeps one shape set for each tile and flip in use, and instances them in the cells of a tile layer.
class TileSource final : public LayerSource {
public:
    using LayerSource::LayerSource;

    bool sync(const Map& map, const Layer& layer, Vec2 offset) override {
        layer_ = &layer;
        // A tile that is new to the palette occurs only in edited chunks, so only those need its bounds.
        read_palette(map);
        const TileLayer& tiles = *layer.tiles();
        const bool is_incremental = revision_.shares_log(tiles.revision()) && !has_oversized_tiles_;
        const Vec2 displacement = offset - std::exchange(offset_, offset);
        const bool has_shapes = tile_bounds_ != empty_aabb;
        const Aabb old_bounds = std::exchange(
            bounds_, has_shapes && !tiles.extent().empty() ? compute_area(tiles.extent()) : empty_aabb);
        std::vector<Aabb>& dirty_areas = context_->dirty_areas;
        if (is_incremental && displacement != Vec2{}) {
            std::ranges::remove_copy(std::array{old_bounds, bounds_}, std::back_inserter(dirty_areas),
                                     empty_aabb);
            record_motion({layer.id, ObjectId::None, displacement, bounds_}, motion_);
        } else if (is_incremental && has_shapes) {
            tiles.for_each_change(
                revision_, [&](Point chunk) { dirty_areas.push_back(compute_area(Chunk::area(chunk))); });
        }
        revision_ = tiles.revision();
        return is_incremental;
    }

    void gather(const Aabb& area, std::vector<ShapeSetInstance>& instances) override {
        for_each_chunk_in(area, [&](const Chunk& chunk, const IntRect& cells) {
            gather_cells(chunk, cells, area, instances);
        });
    }

    void gather_oversized(std::vector<ShapeSetInstance>& instances) override {
        if (!has_oversized_tiles_)
            return;
        layer_->tiles()->for_each_cell([&](Point position, Cell cell) {
            if (!entries_[cell.index()].is_oversized)
                return;
            const ShapeSet& shape_set = get_shape_set(cell);
            instances.push_back({&shape_set,
                                 shape_set.serial,
                                 {position.x, position.y, 1, 1},
                                 reader_.grid().anchor(position) + offset_});
        });
    }

    void list_occupied_areas(const Aabb& area, std::vector<Aabb>& occupied) const override {
        for_each_chunk_in(
            area, [&](const Chunk&, const IntRect& cells) { occupied.push_back(compute_area(cells)); });
    }

    CollisionType get_cell_type(Point cell) override {
        return entries_[layer_->tiles()->at(cell).index()].type;
    }
    std::size_t count_invalid_shapes() const override {
        return std::ranges::count_if(entries_, &Entry::is_invalid);
    }
    Vec2 get_displacement(const ShapeSet&) const override {
        return motion_.get_displacement(context_->frame);
    }

private:
    struct Entry {
        TileRef tile;
        CollisionType type = CollisionType::None;
        bool is_invalid = false;
        bool is_oversized = false;
        /// By flips, each built on first use. Null until the tile is first used.
        std::unique_ptr<std::array<const ShapeSet*, 16>> shape_sets;
    };

    void read_palette(const Map& map) {
        if (entries_.empty())
            entries_.reserve(map.palette().size());
        for (const TileRef& tile : map.palette() | std::views::drop(entries_.size())) {
            const std::vector<CollisionShape> shapes = reader_.read_shapes(tile, Flips::None);
            const std::optional<Aabb> unflipped = compute_shape_bounds(shapes);
            Entry& entry = entries_.emplace_back(Entry{.tile = tile, .is_invalid = !unflipped});
            if (!unflipped || *unflipped == empty_aabb)
                continue;
            const Aabb bounds =
                unflipped->merged(Aabb::from(reader_.compute_flipped_bounds(tile, unflipped->rect())));
            entry.type = surface::get_most_obstructive_type(shapes);

            entry.is_oversized = is_oversized(bounds);
            has_oversized_tiles_ |= entry.is_oversized;
            if (!entry.is_oversized)
                tile_bounds_ = tile_bounds_.merged(bounds);
        }
    }

    /// The tile of `cell` must collide.
    const ShapeSet& get_shape_set(Cell cell) {
        auto& shape_sets = entries_[cell.index()].shape_sets;
        if (!shape_sets)
            shape_sets = std::make_unique<std::array<const ShapeSet*, 16>>();
        const ShapeSet*& shape_set = (*shape_sets)[std::to_underlying(cell.flips())];
        if (!shape_set)
            shape_set = make_shape_set(cell);
        return *shape_set;
    }

    /// Returns null if the tile of `cell` does not collide or is oversized.
    const ShapeSet* find_shape_set(Cell cell) {
        assert(cell.index() < entries_.size() && "this cell belongs to another map");
        const Entry& entry = entries_[cell.index()];
        return entry.type != CollisionType::None && !entry.is_oversized ? &get_shape_set(cell) : nullptr;
    }

    const ShapeSet* make_shape_set(Cell cell) {
        const Grid& grid = reader_.grid();
        Entry& entry = entries_[cell.index()];
        std::vector<CollisionShape> shapes = reader_.read_shapes(entry.tile, cell.flips());
        const bool fills_cell = is_cell_outline(shapes, reader_.cell_corners());
        if (!fills_cell || !is_mergeable(shapes.front(), grid)) {
            ShapeSet& shape_set = shape_sets_.emplace_back(this, ++context_->last_serial, std::move(shapes));
            shape_set.is_cell_outline = fills_cell;
            entry.is_invalid |= shape_set.is_incomplete;
            return &shape_set;
        }
        const Surface& surface = shapes.front().surface;
        for (const ShapeSet* filler : cell_fillers_)
            if (filler->shapes.front().surface == surface)
                return filler;
        return cell_fillers_.emplace_back(
            &shape_sets_.emplace_back(this, ++context_->last_serial, reader_.cell_corners(), surface));
    }

    const ShapeSet* get_oblique_block(const ShapeSet& filler, Size size) {
        const ShapeSet*& cached = oblique_blocks_[filler.serial << 16 | size.width << 8 | size.height];
        if (!cached) {
            const auto [width, height] = to_vec2(size);
            const Transform to_block = filler.get_cell_transform();
            const Few<Vec2> corners{to_block({0, 0}), to_block({width, 0}), to_block({width, height}),
                                    to_block({0, height})};
            ShapeSet& block = shape_sets_.emplace_back(this, ++context_->last_serial, corners,
                                                       filler.shapes.front().surface);
            block.cell_filler = &filler;
            cached = &block;
        }
        return cached;
    }

    /// Returns a box that contains the shapes of any tiles in `cells`.
    Aabb compute_area(const IntRect& cells) const {
        const Grid& grid = reader_.grid();
        const std::array corners{grid.anchor(cells.position()), grid.anchor({cells.right() - 1, cells.y}),
                                 grid.anchor({cells.x, cells.bottom() - 1}),
                                 grid.anchor({cells.right() - 1, cells.bottom() - 1})};
        const Aabb anchors =
            Aabb::from(corners).grown(grid.is_staggered() ? to_vec2(grid.cell_size()) : Vec2{});
        return Aabb{anchors.min + tile_bounds_.min, anchors.max + tile_bounds_.max}.moved(offset_);
    }

    /// Calls `visit(const Chunk&, const IntRect& cells)` with the cells of each chunk whose shapes may
    /// overlap `area`.
    template <class Visit>
    void for_each_chunk_in(const Aabb& area, Visit visit) const {
        if (!bounds_.overlaps(area))
            return;
        const TileLayer& tiles = *layer_->tiles();
        const Aabb local_area = area.intersection(bounds_).moved(-offset_);
        const Rect anchors =
            Rect::from_corners(local_area.min - tile_bounds_.max, local_area.max - tile_bounds_.min);
        const IntRect cells = intersection(reader_.grid().cells_anchored_in(anchors), tiles.extent());
        const auto visit_chunk = [&](Point position, const Chunk& chunk) {
            if (const IntRect shared_cells = intersection(cells, Chunk::area(position));
                !shared_cells.empty())
                visit(chunk, shared_cells);
        };
        const IntRect chunks = Chunk::covering(cells);
        if (std::cmp_greater(chunks.size().area(), std::max<std::size_t>(tiles.chunk_count(), 256)))
            return tiles.for_each_chunk(visit_chunk);
        for (int y = chunks.y; y < chunks.bottom(); ++y)
            for (int x = chunks.x; x < chunks.right(); ++x)
                if (const Chunk* chunk = tiles.chunk({x, y}))
                    visit_chunk({x, y}, *chunk);
    }

    void gather_cells(const Chunk& chunk, IntRect cells, const Aabb& area,
                      std::vector<ShapeSetInstance>& instances) {
        const std::size_t first_index = instances.size();
        BlockMerger merger(instances);
        // Blocks must not depend on the bounds of other tiles. Axis-aligned blocks are clipped to `area`.
        // Oblique blocks cannot be, so they are merged over the whole chunk and are the same for every
        // `area`.
        const IntRect touched_cells =
            intersection(cells, reader_.grid().cells_touching(area.moved(-offset_).rect()));
        const bool is_oblique = has_oblique_cells(reader_.grid());
        cells = is_oblique ? Chunk::area(Chunk::of(cells.position())) : cells;
        const IntRect merged_cells = is_oblique ? cells : touched_cells;
        for (int y = cells.y; y < cells.bottom(); ++y) {
            const Cell* row = &chunk.cells[Chunk::offset({cells.x, y})];
            if (std::memcmp(row, empty_row.data(), cells.width * sizeof(Cell)) == 0)
                continue;
            for (int x = 0, end = 1; x < cells.width; x = end++) {
                const ShapeSet* shape_set = row[x].empty() ? nullptr : find_shape_set(row[x]);
                if (!shape_set)
                    continue;
                const Point cell{cells.x + x, y};
                const Vec2 position = reader_.grid().anchor(cell) + offset_;
                if (!shape_set->cell_filler && shape_set->bounds.moved(position).overlaps(area))
                    instances.push_back({shape_set, shape_set->serial, {cell.x, y, 1, 1}, position});
                if (!shape_set->cell_filler || !merged_cells.contains(cell))
                    continue;
                while (cells.x + end < merged_cells.right() &&
                       (row[end] == row[end - 1] || find_shape_set(row[end]) == shape_set))
                    ++end;
                merger.add_run({shape_set, shape_set->serial, {cell.x, y, end - x, 1}, position});
            }
        }
        if (is_oblique)
            finish_oblique_blocks(instances, first_index, touched_cells, area);
    }

    /// Gives each block from `first_index` on a shape set of its size, and removes those that do not overlap
    /// `area`.
    void finish_oblique_blocks(std::vector<ShapeSetInstance>& instances, std::size_t first_index,
                               const IntRect& touched_cells, const Aabb& area) {
        std::size_t kept_count = first_index;
        for (ShapeSetInstance instance : std::span(instances).subspan(first_index)) {
            if (instance.shape_set->cell_filler) {
                if (intersection(instance.cells, touched_cells).empty())
                    continue;
                instance.shape_set = get_oblique_block(*instance.shape_set, instance.cells.size());
            }
            if (instance.shape_set->bounds.moved(instance.position).overlaps(area))
                instances[kept_count++] = instance;
        }
        instances.resize(kept_count);
    }

    std::vector<Entry> entries_; ///< By `Cell::index`.
    std::deque<ShapeSet> shape_sets_;
    std::vector<const ShapeSet*> cell_fillers_;                         ///< One for each surface.
    std::unordered_map<std::uint64_t, const ShapeSet*> oblique_blocks_; ///< By cell filler and size.
    Aabb tile_bounds_ = empty_aabb; ///< Of all tiles that are not oversized, relative to the anchor.
    bool has_oversized_tiles_ = false;
    FrameMotion motion_;
};

} // namespace

std::unique_ptr<LayerSource> make_tile_source(const Map& map, const Layer& layer, const CollisionRule& rule,
                                              SourceContext& context) {
    return std::make_unique<TileSource>(map, layer, rule, context);
}

} // namespace tz::collide
