#include "level/spawn/spawn_scanner.hpp"

#include <climits>

namespace tz::level {

std::string_view get_tile_class(const TileRef& tile) {
    const Tile* data = tile.data();
    return data ? data->class_name : std::string_view();
}

class SpawnScanner::Pass {
public:
    ScanResult result;

    Pass(SpawnScanner& scanner, const Map& map, const Spawner& spawner, SpawnRegistry& registry)
        : scanner_(scanner), map_(map), spawner_(spawner), registry_(registry) {}

    void run() {
        if (!std::exchange(scanner_.has_scanned_, true))
            for (const ObjectRecord& record : registry_.objects())
                displaced_ids_.push_back(record.id);
        const bool tiles_changed = scanner_.observer_.poll_change(map_);
        if (tiles_changed)
            scanner_.factory_by_tile_.clear();
        scanner_.layers_.update(
            map_.layers,
            [&](const Layer& layer, const LayerStyle& style, LayerState& state) {
                const bool is_active = style.visible || spawner_.hidden == Hidden::Spawn;
                if (std::exchange(state.is_active, is_active) != is_active || tiles_changed)
                    state.revision = {};
                if (layer.objects())
                    scan_objects(layer, state);
                else
                    displaced_ids_.append_range(std::exchange(state.id_by_slot, {}));
                if (layer.tiles())
                    scan_tiles(layer, state);
            },
            [&](LayerId, const LayerState& state) { displaced_ids_.append_range(state.id_by_slot); });
        scan_requested_objects();
        retire_objects();
        retire_cells_of_missing_layers();
    }

private:
    void retire(const SpawnSource& source, Entity entity) {
        result.retired.push_back({source, entity});
        registry_.erase(source);
    }

    /// A layer mixes few classes, and comparing a few names is faster than a search for each object.
    const Factory* find_factory(std::string_view class_name) {
        CachedFactory& cached = factory_cache_[class_name.empty() ? 0
                                                                  : (class_name.size() + class_name.front()) %
                                                                        factory_cache_.size()];
        if (cached.class_name != class_name)
            cached = {class_name, SpawnerAccess::find_object_factory(spawner_, class_name)};
        return cached.factory;
    }

    void scan_object(const Object& object, const Layer& layer, const LayerState& state) {
        if (!registry_.objects().empty() && registry_.find_object(object.id))
            registry_.set_layer(object.id, layer.id);
        else if (state.is_active && (object.visible || spawner_.hidden == Hidden::Spawn))
            if (const Factory* factory = find_factory(class_of(object)))
                result.requests.push_back(
                    {factory, {object.id, layer.id}, layer.objects()->get_slot(object)});
    }

    void scan_requested_objects() {
        for (const ObjectId id : std::exchange(scanner_.requested_ids_, {})) {
            const auto is_for_object = [&](const SpawnRequest& request) {
                return request.source.object == id;
            };
            if (const FoundObject found = map_.find_object(id);
                found && std::ranges::none_of(result.requests, is_for_object))
                scan_object(*found, *found.layer, *scanner_.layers_.find(found.layer_id));
        }
    }

    void scan_objects(const Layer& layer, LayerState& state) {
        const ObjectLayer& objects = *layer.objects();
        const Revision seen = std::exchange(state.revision, objects.revision());
        if (seen == objects.revision())
            return;
        const bool is_incremental = seen.shares_log(objects.revision());
        if (!is_incremental) {
            displaced_ids_.append_range(std::exchange(state.id_by_slot, {}));
            if (result.requests.empty())
                result.requests.reserve(objects.size());
        }
        state.id_by_slot.resize(objects.slot_count());
        const std::size_t first_request = result.requests.size();
        objects.for_each_change(seen, [&](ObjectSlot slot) {
            const Object* object = !is_incremental || objects.is_occupied(slot) ? &objects[slot] : nullptr;
            const ObjectId id = object ? object->id : ObjectId::None;
            if (const ObjectId old_id = std::exchange(state.id_by_slot[std::to_underlying(slot)], id);
                old_id != id && old_id != ObjectId::None)
                displaced_ids_.push_back(old_id);
            if (object)
                scan_object(*object, layer, state);
        });
        if (is_incremental)
            std::ranges::sort(
                std::span(result.requests).subspan(first_request), {},
                [&](const SpawnRequest& request) { return objects.get_order_key(request.slot); });
    }

    /// An object that left its slot may have moved to another slot or layer.
    void retire_objects() {
        for (const ObjectId id : displaced_ids_)
            if (const ObjectRecord* record = registry_.find_object(id); record && !map_.find_object(id))
                retire(get_source(*record), record->entity);
    }

    /// Retires the records from `first` to `last` whose cells no longer have their class. `tiles` may be
    /// null.
    void retire_cells(const TileLayer* tiles, const CellKey& first, const CellKey& last) {
        for (auto next = registry_.cells().lower_bound(first);
             next != registry_.cells().end() && next->first <= last;) {
            const CellRecord& record = (next++)->second;
            const Cell cell = tiles ? tiles->at(record.key.to_cell()) : Cell{};
            if (cell.empty() || get_tile_class(map_.tile(cell)) != record.class_name)
                retire(get_source(record), record.entity);
        }
    }

    void retire_all_cells(const TileLayer* tiles, LayerId layer) {
        retire_cells(tiles, {layer, INT_MIN}, {layer, INT_MAX});
    }

    void retire_cells_of_missing_layers() {
        for (auto next = registry_.cells().begin(); next != registry_.cells().end();) {
            const LayerId id = next->first.layer;
            next = registry_.cells().upper_bound({id, INT_MAX});
            if (const Layer* layer = map_.find_layer(id); !layer || !layer->tiles())
                retire_all_cells(nullptr, id);
        }
    }

    void scan_tiles(const Layer& layer, LayerState& state) {
        const TileLayer& tiles = *layer.tiles();
        const Revision seen = std::exchange(state.revision, tiles.revision());
        const bool spawns = state.is_active && SpawnerAccess::has_tile_factories(spawner_);
        if (seen == tiles.revision() || (!spawns && registry_.cells().empty()))
            return;
        if (!seen.shares_log(tiles.revision()))
            retire_all_cells(&tiles, layer.id);
        std::vector<Point> chunks;
        tiles.for_each_change(seen, [&](Point chunk) { chunks.push_back(chunk); });
        std::ranges::sort(chunks, {}, [](Point chunk) { return std::pair(chunk.y, chunk.x); });
        for (const Point position : chunks) {
            retire_cells(&tiles, {layer.id, position.y, position.x},
                         {layer.id, position.y, position.x, INT_MAX});
            if (const Chunk* chunk = spawns ? tiles.chunk(position) : nullptr)
                request_cells(*chunk, {layer.id, position.y, position.x});
        }
    }

    void request_cells(const Chunk& chunk, CellKey key) {
        std::vector<const Factory*>& factories = scanner_.factory_by_tile_;
        while (factories.size() < map_.palette().size()) {
            const TileRef& tile = map_.palette()[factories.size()];
            factories.push_back(tile ? SpawnerAccess::find_tile_factory(spawner_, get_tile_class(tile))
                                     : nullptr);
        }
        for (; key.offset < std::ssize(chunk.cells); ++key.offset)
            if (const Factory* factory = factories[chunk.cells[key.offset].index()];
                factory && !registry_.cells().contains(key))
                result.requests.push_back({factory, {ObjectId::None, key.layer, key.to_cell()}});
    }

    struct CachedFactory {
        std::optional<std::string_view> class_name;
        const Factory* factory = nullptr;
    };

    SpawnScanner& scanner_;
    const Map& map_;
    const Spawner& spawner_;
    SpawnRegistry& registry_;
    std::vector<ObjectId> displaced_ids_;
    std::array<CachedFactory, 8> factory_cache_;
};

ScanResult SpawnScanner::scan(const Map& map, const Spawner& spawner, SpawnRegistry& registry) {
    Pass pass(*this, map, spawner, registry);
    pass.run();
    return std::move(pass.result);
}

} // namespace tz::level
