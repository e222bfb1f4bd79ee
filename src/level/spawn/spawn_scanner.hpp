#pragma once

#include "level/layer_states.hpp"
#include "level/spawn/spawn_registry.hpp"
#include "level/spawn/spawner_access.hpp"

#include <terrazzo/model/map_observer.hpp>

namespace tz::level {

using detail::SpawnerAccess;

/// An object or cell whose factory has yet to run.
struct SpawnRequest {
    const Factory* factory = nullptr;
    SpawnSource source;
    ObjectSlot slot{}; ///< Where the object was when it was found.
};

struct RetiredEntity {
    SpawnSource source;
    Entity entity = Entity::None; ///< `None` if it had been removed.
};

struct ScanResult {
    std::vector<RetiredEntity> retired; ///< Their sources no longer exist, and their records are erased.
    std::vector<SpawnRequest> requests; ///< In drawing order of layers, and file order within a layer.
};

std::string_view get_tile_class(const TileRef& tile);

/// Finds what must spawn and despawn, in time proportional to the map's edits since the previous scan.
class SpawnScanner {
public:
    ScanResult scan(const Map& map, const Spawner& spawner, SpawnRegistry& registry);
    /// Makes the next scan examine the whole map and every record.
    void reset() { *this = {}; }
    /// Makes the next scan examine an object even if it is unchanged.
    void request_object(ObjectId id) { requested_ids_.push_back(id); }

private:
    class Pass;

    struct LayerState {
        Revision revision;
        bool is_active = false;           ///< Whether its objects and cells spawn.
        std::vector<ObjectId> id_by_slot; ///< To identify a removed object from the change log.
    };

    LayerStates<LayerState> layers_;
    MapObserver observer_;
    std::vector<const Factory*> factory_by_tile_; ///< By `Cell::index`.
    std::vector<ObjectId> requested_ids_;
    bool has_scanned_ = false;
};

} // namespace tz::level
