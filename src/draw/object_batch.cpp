#include "draw/object_batch.hpp"

#include <terrazzo/grid/object_index.hpp>

#include <bit>

namespace tz::draw {
namespace {

/// Each update shifts the batch's arrays, so more than this many cost more than one refill.
constexpr std::size_t max_incremental_update_count = 64;
constexpr std::size_t max_unused_appearance_count = 256;

bool is_drawn(const Object& object, const BatchOptions& options) {
    const ObjectKinds kind = object.tile                   ? ObjectKinds::Tiles
                             : object.shape == Shape::Text ? ObjectKinds::TilesAndText
                                                           : ObjectKinds::All;
    const auto& [game, owner] = *options.filters;
    return object.visible && kind <= options.objects && !(owner && owner(object)) && !(game && game(object));
}

double compute_sort_key(const Object& object, const LayerDrawState& state, const BatchOptions& options) {
    if (options.sorting == Sorting::AsInTiled)
        return options.order == DrawOrder::TopDown ? object.position.y : 0;
    const double offset = get_sort_offset(properties_of(object, state.map->project.get()));
    if (!object.tile)
        return compute_shape_bounds(*state.grid, object).bottom() + offset;
    const TileBox box = compute_object_tile_box(*state.grid, object);
    return box.to_map.bounds({0, 0, box.size.x, box.size.y}).bottom() + offset;
}

/// Objects with equal sort keys are drawn in file order.
std::size_t find_insertion_index(const Batch& batch, const ObjectLayer& layer, double sort_key,
                                 ObjectSlot slot) {
    const auto [first, last] = std::ranges::equal_range(batch.sort_keys, sort_key);
    const auto slots = batch.slots.begin() + (first - batch.sort_keys.begin());
    const auto position =
        std::ranges::lower_bound(slots, slots + (last - first), layer.get_order_key(slot), {},
                                 [&](ObjectSlot other) { return layer.get_order_key(other); });
    return static_cast<std::size_t>(position - batch.slots.begin());
}

} // namespace

std::uint64_t ObjectBatchBuilder::AppearanceKey::compute_hash() const {
    auto hash = reinterpret_cast<std::uintptr_t>(tileset) + std::uint64_t{tile};
    for (const double field : {size.x, size.y, rotation, opacity, static_cast<double>(flips)})
        hash = std::rotl(hash * 0x9E3779B97F4A7C15, 29) ^ std::bit_cast<std::uint64_t>(field);
    return hash;
}

void ObjectBatchBuilder::fill(Batch& batch, const LayerDrawState& state, const BatchOptions& options) {
    const ObjectLayer& layer = *state.layer->objects();
    std::vector<ObjectSlot> slots;
    ObjectIndex::get_synchronized(layer, *state.grid).query(batch.area, slots);

    std::vector<std::tuple<double, std::uint64_t, ObjectSlot>> sorted;
    sorted.reserve(slots.size());
    for (const ObjectSlot slot : slots)
        if (is_drawn(layer[slot], options))
            sorted.emplace_back(compute_sort_key(layer[slot], state, options), layer.get_order_key(slot),
                                slot);
    std::ranges::sort(sorted);
    member_by_slot_.reserve(sorted.size());
    for (const auto& [sort_key, order_key, slot] : sorted)
        insert(batch, batch.slots.size(), sort_key, slot, layer[slot], options);
}

bool ObjectBatchBuilder::try_update(Batch& batch, std::span<const ObjectSlot> slots,
                                    const LayerDrawState& state, const BatchOptions& options) {
    const ObjectLayer& layer = *state.layer->objects();
    const ObjectIndex& index = ObjectIndex::get_synchronized(layer, *state.grid);
    const auto is_member = [&](ObjectSlot slot) {
        return member_by_slot_.find(std::to_underlying(slot)) != HashIndex::npos;
    };
    const auto is_in_area = [&](ObjectSlot slot) {
        return layer.is_occupied(slot) && index.intersects(slot, batch.area);
    };
    const auto is_affected = [&](ObjectSlot slot) { return is_member(slot) || is_in_area(slot); };
    if (std::cmp_greater(std::ranges::count_if(slots, is_affected), max_incremental_update_count) ||
        appearance_keys_.size() > batch.slots.size() + max_unused_appearance_count)
        return false;

    // Insertion compares order keys, which removed objects lack, so all erasures come first.
    for (const ObjectSlot slot : slots)
        if (is_member(slot))
            erase(batch, slot);
    for (const ObjectSlot slot : slots) {
        if (!is_in_area(slot) || !is_drawn(layer[slot], options))
            continue;
        const double sort_key = compute_sort_key(layer[slot], state, options);
        insert(batch, find_insertion_index(batch, layer, sort_key, slot), sort_key, slot, layer[slot],
               options);
    }
    return true;
}

std::uint32_t ObjectBatchBuilder::find_or_add_appearance(Batch& batch, const Object& object,
                                                         const BatchOptions& options) {
    const AppearanceKey key{object.tile.tileset.get(), object.tile.id, object.flips, object.size,
                            object.rotation,           object.opacity};
    const std::uint64_t hash = key.compute_hash();
    if (const std::uint32_t cached = appearance_by_hash_.find(hash);
        cached != HashIndex::npos && appearance_keys_[cached] == key)
        return cached;
    const std::uint32_t appearance =
        batch.appearances.add(object.tile, compute_relative_box(batch.appearances.grid(), object),
                              object.flips, static_cast<float>(object.opacity), *options.animations);
    appearance_keys_.push_back(key);
    appearance_by_hash_.set(hash, appearance);
    return appearance;
}

void ObjectBatchBuilder::insert(Batch& batch, std::size_t index, double sort_key, ObjectSlot slot,
                                const Object& object, const BatchOptions& options) {
    const std::uint32_t quad = object.tile ? find_or_add_appearance(batch, object, options) : Batch::no_quad;
    const auto offset = static_cast<std::ptrdiff_t>(index);
    batch.instances.insert(batch.instances.begin() + offset,
                           {batch.appearances.grid().object_to_map(object.position), quad});
    batch.sort_keys.insert(batch.sort_keys.begin() + offset, sort_key);
    batch.slots.insert(batch.slots.begin() + offset, slot);
    batch.shape_count += quad == Batch::no_quad ? 1 : 0;

    if (free_members_.empty()) {
        free_members_.push_back(static_cast<std::uint32_t>(member_sort_keys_.size()));
        member_sort_keys_.emplace_back();
    }
    member_sort_keys_[free_members_.back()] = sort_key;
    member_by_slot_.set(std::to_underlying(slot), free_members_.back());
    free_members_.pop_back();
}

void ObjectBatchBuilder::erase(Batch& batch, ObjectSlot slot) {
    const std::uint32_t member = member_by_slot_.find(std::to_underlying(slot));
    member_by_slot_.erase(std::to_underlying(slot));
    free_members_.push_back(member);

    const auto first = std::ranges::lower_bound(batch.sort_keys, member_sort_keys_[member]);
    const auto position =
        std::find(batch.slots.begin() + (first - batch.sort_keys.begin()), batch.slots.end(), slot);
    const std::ptrdiff_t offset = position - batch.slots.begin();
    batch.shape_count -= batch.instances[static_cast<std::size_t>(offset)].quad == Batch::no_quad ? 1 : 0;
    batch.instances.erase(batch.instances.begin() + offset);
    batch.sort_keys.erase(batch.sort_keys.begin() + offset);
    batch.slots.erase(position);
}

} // namespace tz::draw
