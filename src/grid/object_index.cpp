#include <terrazzo/grid/object_index.hpp>

#include <terrazzo/grid/outline.hpp>
#include <terrazzo/grid/placement.hpp>

#include <mutex>

namespace tz {
namespace {

/// The editor's pin for a point, and its square for a shape without a size, relative to the position.
constexpr Rect editor_marker_bounds{-20, -40, 40, 50};

constexpr double get_index_cell_size(int level) {
    return static_cast<double>(std::uint64_t{64} << 2 * level);
}

Rect to_normalized_rect(Vec2 size) {
    return Transform{}.bounds({0, 0, size.x, size.y});
}

/// The box around `compute_outline(shape)`.
Rect compute_local_bounds(const Object& shape) {
    return united(compute_bounds(shape.points), to_normalized_rect(shape.size));
}

Rect compute_tile_object_bounds(const Grid& grid, const Object& object) {
    const TileBox box = compute_object_tile_box(grid, object);
    const Tileset& tileset = *object.tile.tileset;
    // Under any flip and frame, the image stays within half a diagonal of its offset center.
    const Rect unflipped = to_normalized_rect(box.size);
    const Size image_size = tileset.get_image(object.tile.id).area.size();
    const double max_side = std::max(unflipped.width, unflipped.height);
    const double offset = length(to_vec2(tileset.tile_offset)) * max_side /
                          std::max(1, std::min(image_size.width, image_size.height));
    const bool is_rotated = has(object.flips, Flips::Diagonal | Flips::Rotate120);
    Rect bounds = box.to_map.bounds(unflipped.grown(2 * offset + (is_rotated ? max_side : 0)));

    const TileRef collision_tile = find_collision_tile(object.tile);
    if (const ObjectLayer* shapes = find_collision_layer(collision_tile)) {
        const Transform image_to_map = compute_tile_transform(grid, box, collision_tile, object.flips);
        for (const Object& shape : *shapes) {
            const Transform to_map = image_to_map * compute_collision_shape_transform(collision_tile, shape);
            if (const Rect shape_bounds = to_map.bounds(compute_local_bounds(shape)); is_finite(shape_bounds))
                bounds = united(bounds, shape_bounds);
        }
    }
    return bounds;
}

} // namespace

Rect compute_object_bounds(const Grid& grid, const Object& object) {
    if (object.tile)
        return compute_tile_object_bounds(grid, object);
    const bool has_marker = object.shape == Shape::Point || object.size == Vec2{};
    const Rect local = compute_local_bounds(object);
    return compute_shape_transform(grid, object)
        .bounds(has_marker ? united(local, editor_marker_bounds) : local);
}

struct ObjectIndex::Cache : detail::LazyCache::Data {
    std::mutex mutex;
    Revision revision;
    Layout layout;
    ObjectIndex index;
};

const ObjectIndex& ObjectIndex::get_synchronized(const ObjectLayer& layer, const Grid& grid) {
    Cache& cache = layer.spatial_index_.get_or_create<Cache>();
    ObjectIndex& index = cache.index;
    const std::lock_guard lock(cache.mutex);
    if (cache.layout != grid.layout() || !cache.revision.shares_log(layer.revision())) {
        cache.layout = grid.layout();
        cache.revision = {};
        index = {};
    }
    if (cache.revision == layer.revision())
        return index;
    index.entries_.resize(layer.slot_count());
    layer.for_each_change(cache.revision, [&](ObjectSlot slot) {
        index.unlink(std::to_underlying(slot));
        if (layer.is_occupied(slot))
            index.link(std::to_underlying(slot), compute_object_bounds(grid, layer[slot]));
    });
    cache.revision = layer.revision();
    return index;
}

Point ObjectIndex::get_cell(Vec2 point, int level) {
    const Vec2 cell = level == level_count - 1 ? Vec2{} : point / get_index_cell_size(level);
    return {floor_to_int(cell.x), floor_to_int(cell.y)};
}

void ObjectIndex::link(std::uint32_t slot, const Rect& bounds) {
    Entry& entry = entries_[slot] = {bounds};
    if (!is_finite(bounds))
        return;
    extent_ = extent_ ? united(*extent_, bounds) : bounds;
    entry.level = 0;
    while (entry.level < level_count - 1 &&
           std::max(bounds.width, bounds.height) > get_index_cell_size(entry.level))
        ++entry.level;
    GridLevel& level = levels_[entry.level];
    const std::uint64_t key = to_hash_key(get_cell(bounds.position(), entry.level));
    entry.next = level.first_entry_by_cell.find(key);
    if (entry.next != HashIndex::npos)
        entries_[entry.next].previous = slot;
    level.first_entry_by_cell.set(key, slot);
    ++level.entry_count;
}

void ObjectIndex::unlink(std::uint32_t slot) {
    const Entry entry = std::exchange(entries_[slot], {});
    if (entry.level < 0)
        return;
    GridLevel& level = levels_[entry.level];
    const std::uint64_t key = to_hash_key(get_cell(entry.bounds.position(), entry.level));
    if (entry.next != HashIndex::npos)
        entries_[entry.next].previous = entry.previous;
    if (entry.previous != HashIndex::npos)
        entries_[entry.previous].next = entry.next;
    else if (entry.next != HashIndex::npos)
        level.first_entry_by_cell.set(key, entry.next);
    else
        level.first_entry_by_cell.erase(key);
    --level.entry_count;
}

void ObjectIndex::query(const Rect& area, std::vector<ObjectSlot>& slots) const {
    const auto test_entry = [&](std::uint32_t slot) {
        if (intersects(ObjectSlot{slot}, area))
            slots.push_back(ObjectSlot{slot});
    };
    for (int level = 0; level < level_count; ++level) {
        if (levels_[level].entry_count == 0)
            continue;
        // An entry extends at most one cell to the right of and below the cell that lists it.
        const Point first = get_cell(area.position() - Vec2{1, 1} * get_index_cell_size(level), level);
        const Point last = get_cell({area.right(), area.bottom()}, level);
        const IntRect cells = IntRect::from_edges(first.x, first.y, last.x + 1, last.y + 1);
        if (std::cmp_greater(cells.size().area(), entries_.size())) {
            for (std::uint32_t slot = 0; slot < entries_.size(); ++slot)
                if (entries_[slot].level == level)
                    test_entry(slot);
            continue;
        }
        for (int y = cells.y; y < cells.bottom(); ++y)
            for (int x = cells.x; x < cells.right(); ++x)
                for (std::uint32_t slot = levels_[level].first_entry_by_cell.find(to_hash_key({x, y}));
                     slot != HashIndex::npos; slot = entries_[slot].next)
                    test_entry(slot);
    }
}

} // namespace tz
