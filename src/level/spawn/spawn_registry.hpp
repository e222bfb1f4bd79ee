#pragma once

#include "level/spawn/spawn_state.hpp"

#include <terrazzo/level/level.hpp>

#include <map>

namespace tz::level {

inline SpawnSource get_source(const ObjectRecord& record) {
    return {record.id, record.layer};
}
inline SpawnSource get_source(const CellRecord& record) {
    return {ObjectId::None, record.key.layer, record.key.to_cell()};
}

/// Spawn records with lookup by source and by entity. Each index is built by its first lookup, so spawning a
/// map does not pay for it.
class SpawnRegistry {
public:
    using CellRecords = std::map<CellKey, CellRecord>;

    SpawnRegistry() = default;
    /// Of several records for one source, the last is kept.
    explicit SpawnRegistry(const SpawnState& state);

    std::span<const ObjectRecord> objects() const { return objects_; }
    const CellRecords& cells() const { return cells_; }

    /// Returns no value if `source` has no record, and `Entity::None` if it was removed.
    std::optional<Entity> find_entity(const SpawnSource& source) const;
    const ObjectRecord* find_object(ObjectId id) const;
    std::optional<SpawnSource> find_source(Entity entity) const;

    void reserve_objects(std::size_t count) { objects_.reserve(count); }
    /// The source must have no record.
    void add(const ObjectRecord& record);
    void add(CellRecord record);
    /// These require a record.
    void set_layer(ObjectId id, LayerId layer);
    void mark_removed(const SpawnSource& source);
    void erase(const SpawnSource& source);

private:
    std::uint32_t find_object_index(ObjectId id) const;

    std::vector<ObjectRecord> objects_;
    CellRecords cells_;
    mutable HashIndex object_indices_;
    mutable std::size_t indexed_object_count_ = 0;
    mutable std::optional<std::unordered_map<Entity, SpawnSource>> sources_;
};

} // namespace tz::level
