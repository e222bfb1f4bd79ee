#include "level/spawn/spawn_registry.hpp"

namespace tz::level {

SpawnRegistry::SpawnRegistry(const SpawnState& state) {
    for (const ObjectRecord& record : state.objects) {
        if (const std::uint32_t index = find_object_index(record.id); index != HashIndex::npos)
            objects_[index] = record;
        else
            objects_.push_back(record);
    }
    for (const CellRecord& record : state.cells)
        cells_[record.key] = record;
}

std::uint32_t SpawnRegistry::find_object_index(ObjectId id) const {
    if (indexed_object_count_ < objects_.size())
        object_indices_.reserve(objects_.size());
    for (; indexed_object_count_ < objects_.size(); ++indexed_object_count_)
        object_indices_.set(static_cast<std::uint32_t>(objects_[indexed_object_count_].id),
                            static_cast<std::uint32_t>(indexed_object_count_));
    return object_indices_.find(static_cast<std::uint32_t>(id));
}

const ObjectRecord* SpawnRegistry::find_object(ObjectId id) const {
    const std::uint32_t index = find_object_index(id);
    return index == HashIndex::npos ? nullptr : &objects_[index];
}

std::optional<Entity> SpawnRegistry::find_entity(const SpawnSource& source) const {
    if (source.object != ObjectId::None) {
        const ObjectRecord* record = find_object(source.object);
        return record ? std::optional(record->entity) : std::nullopt;
    }
    const auto cell = cells_.find(CellKey::from_cell(source.layer, source.cell));
    return cell == cells_.end() ? std::nullopt : std::optional(cell->second.entity);
}

std::optional<SpawnSource> SpawnRegistry::find_source(Entity entity) const {
    if (!sources_) {
        sources_.emplace();
        for (const ObjectRecord& record : objects_)
            (*sources_)[record.entity] = get_source(record);
        for (const auto& [key, record] : cells_)
            (*sources_)[record.entity] = get_source(record);
    }
    const auto found = sources_->find(entity);
    return entity == Entity::None || found == sources_->end() ? std::nullopt : std::optional(found->second);
}

void SpawnRegistry::add(const ObjectRecord& record) {
    objects_.push_back(record);
    if (sources_)
        (*sources_)[record.entity] = get_source(record);
}

void SpawnRegistry::add(CellRecord record) {
    if (sources_)
        (*sources_)[record.entity] = get_source(record);
    cells_[record.key] = std::move(record);
}

void SpawnRegistry::set_layer(ObjectId id, LayerId layer) {
    ObjectRecord& record = objects_[find_object_index(id)];
    if (std::exchange(record.layer, layer) != layer && sources_)
        (*sources_)[record.entity] = get_source(record);
}

void SpawnRegistry::mark_removed(const SpawnSource& source) {
    Entity& entity = source.object != ObjectId::None
                         ? objects_[find_object_index(source.object)].entity
                         : cells_.at(CellKey::from_cell(source.layer, source.cell)).entity;
    // The game may have reused the number of a destroyed entity.
    if (sources_ && find_source(entity) == source)
        sources_->erase(entity);
    entity = Entity::None;
}

void SpawnRegistry::erase(const SpawnSource& source) {
    mark_removed(source);
    if (source.object == ObjectId::None) {
        cells_.erase(CellKey::from_cell(source.layer, source.cell));
        return;
    }
    const std::uint32_t index = find_object_index(source.object);
    objects_[index] = objects_.back();
    object_indices_.set(static_cast<std::uint32_t>(objects_[index].id), index);
    object_indices_.erase(static_cast<std::uint32_t>(source.object));
    objects_.pop_back();
    --indexed_object_count_;
}

} // namespace tz::level
