#include "level/spawn/entity_tracker.hpp"

#include "base/exceptions.hpp"
#include "level/level_state.hpp"

#include <format>

namespace tz::level {
namespace {

/// Bounds the calls of `Spawner::alive` in one update.
constexpr std::size_t max_polled_records = 256;
constexpr std::size_t factories_per_clock_check = 32;

std::vector<RetiredEntity> list_entities(const SpawnState& state) {
    std::vector<RetiredEntity> entities;
    entities.reserve(state.objects.size() + state.cells.size());
    for (const ObjectRecord& record : state.objects)
        entities.push_back({get_source(record), record.entity});
    for (const CellRecord& record : state.cells)
        entities.push_back({get_source(record), record.entity});
    return entities;
}

TileRef find_tile(const Map& map, const SpawnSource& source) {
    const Layer* layer = map.find_layer(source.layer);
    return layer && layer->tiles() ? map.tile(layer->tiles()->at(source.cell)) : TileRef{};
}

/// Builds the argument of a factory. It caches the last layer, since requests are grouped by layer.
class SpawnBuilder {
public:
    explicit SpawnBuilder(Level& level) : level_(level), map_(level.map()), grid_(map_.layout) {}

    /// Returns no value if the request's source no longer exists.
    std::optional<Spawn> build(const SpawnRequest& request, Entity entity, Entity parent) {
        const SpawnSource& source = request.source;
        select_layer(source.layer);
        if (source.object == ObjectId::None) {
            const Cell cell = layer_ && layer_->tiles() ? layer_->tiles()->at(source.cell) : Cell{};
            if (cell.empty())
                return {};
            return Spawn{level_,  entity,      parent,          *layer_,
                         nullptr, source.cell, map_.tile(cell), space_.pose(grid_, source.cell)};
        }
        const ObjectLayer* objects = layer_ ? layer_->objects() : nullptr;
        const Object* object =
            objects && objects->is_occupied(request.slot) ? &(*objects)[request.slot] : nullptr;
        if (!object || object->id != source.object) {
            const FoundObject found = map_.find_object(source.object);
            if (!found)
                return {};
            select_layer(found.layer_id);
            object = found.object;
        }
        return Spawn{level_, entity, parent, *layer_, object, {}, object->tile, space_.pose(grid_, *object)};
    }

private:
    void select_layer(LayerId id) {
        if (std::exchange(layer_id_, id) == id)
            return;
        layer_ = map_.find_layer(id);
        if (layer_)
            space_ = level_.space().shifted(compute_layer_offset(*layer_, map_));
    }

    Level& level_;
    const Map& map_;
    Grid grid_;
    LayerId layer_id_ = LayerId::None;
    const Layer* layer_ = nullptr;
    GameSpace space_;
};

} // namespace

template <class Callback>
bool EntityTracker::call_guarded(Callback callback) {
    const std::exception_ptr exception = capture_exception(callback);
    if (exception && !exception_)
        exception_ = exception;
    return !exception;
}

void EntityTracker::rethrow_exception() {
    rethrow_if_set(std::exchange(exception_, {}));
}

void EntityTracker::flush_factories(Level& level) {
    if (!get_spawner())
        next_request_ = requests_.size();
    run_factories(level, no_deadline);
}

void EntityTracker::attach(Level& level, Spawner& spawner) {
    flush_factories(level);
    spawner_ = SpawnerAccess::get_handle(spawner);
    if (get_map_entity() != map_entity_) {
        // Entities that the game destroyed together with the map's entity do not count as removed.
        for (const RetiredEntity& record : list_entities(get_history().current))
            if (filter_alive(record.entity) != record.entity)
                registry_.erase(record.source);
        map_entity_ = Entity::None;
    }
    scanner_.reset();
    reserve_entity_numbers();
    update_collision();
    if (!spawner.on_map)
        return;
    if (map_entity_ == Entity::None)
        create_entities({&map_entity_, 1});
    if (map_entity_ != Entity::None)
        call_guarded([&] { spawner.on_map(map_entity_, level); });
}

void EntityTracker::synchronize(Level& level, Deadline deadline) {
    if (!get_spawner())
        return;
    if (get_map_entity() != map_entity_) {
        despawn();
        return detail::LevelState::from(level).invalidate_object_filter();
    }
    destroy_orphans();
    poll_destroyed_entities();
    if (!get_spawner())
        return;
    ScanResult changes = scanner_.scan(level.map(), *get_spawner(), registry_);
    for (const RetiredEntity& retired : changes.retired) {
        if (retired.source.object != ObjectId::None)
            colliders_.set_object_collision(retired.source.object, ObjectCollision::Enabled);
        destroy_entity(retired);
    }
    if (!get_spawner())
        return;
    // A destroy hook may have spawned some of the requests by calling back into the level.
    if (!changes.retired.empty())
        std::erase_if(changes.requests, [&](const SpawnRequest& request) {
            return registry_.find_entity(request.source).has_value();
        });
    enqueue_requests(level.map(), std::move(changes.requests));
    run_factories(level, deadline);
}

void EntityTracker::despawn() {
    while (next_request_ < requests_.size())
        abandon_request(next_request_++);
    SpawnHistory history = get_history();
    const Entity map_entity = map_entity_;
    std::vector<RetiredEntity> entities = std::exchange(orphans_, {});
    entities.append_range(list_entities(history.current));
    history.current.erase_live_records();
    set_history({std::move(history)});
    for (const RetiredEntity& retired : entities)
        destroy_entity(retired);
    if (const Spawner* spawner = get_spawner();
        spawner && spawner->destroy && filter_alive(map_entity) != Entity::None)
        call_guarded([&] { spawner->destroy(map_entity); });
    spawner_.reset();
}

bool EntityTracker::remove(Entity entity) {
    const std::optional<SpawnSource> source = find_source(entity);
    if (!source)
        return false;
    registry_.mark_removed(*source);
    if (source->object != ObjectId::None)
        colliders_.set_object_collision(source->object, ObjectCollision::Disabled);
    destroy_entity({*source, entity});
    return true;
}

void EntityTracker::reset_object(ObjectId id) {
    scanner_.request_object(id);
    if (const ObjectRecord* record = registry_.find_object(id)) {
        const RetiredEntity retired{get_source(*record), record->entity};
        registry_.erase(retired.source);
        colliders_.set_object_collision(id, ObjectCollision::Enabled);
        destroy_entity(retired);
    }
}

bool EntityTracker::is_spawn_managed(const Object& object) const {
    const Spawner* spawner = get_spawner();
    return (spawner && SpawnerAccess::find_object_factory(*spawner, class_of(object))) ||
           registry_.find_object(object.id);
}

Entity EntityTracker::find_entity(const SpawnSource& source) const {
    return filter_alive(registry_.find_entity(source).value_or(Entity::None));
}

std::optional<SpawnSource> EntityTracker::find_source(Entity entity) const {
    return filter_alive(entity) == Entity::None ? std::nullopt : registry_.find_source(entity);
}

SpawnHistory EntityTracker::get_history() const {
    SpawnState state{map_entity_, {registry_.objects().begin(), registry_.objects().end()}};
    for (const auto& [key, record] : registry_.cells())
        state.cells.push_back(record);
    // If the map's entity is destroyed too, the game has cleared the level rather than removed each entity.
    if (get_map_entity() == map_entity_) {
        for (ObjectRecord& record : state.objects)
            record.entity = filter_alive(record.entity);
        for (CellRecord& record : state.cells)
            record.entity = filter_alive(record.entity);
    }
    return {std::move(state), pending_removals_};
}

void EntityTracker::set_history(TranslatedHistory translated) {
    map_entity_ = translated.history.current.map_entity;
    registry_ = SpawnRegistry(translated.history.current);
    pending_removals_ = std::move(translated.history.pending);
    orphans_.append_range(list_entities(translated.orphans));
    requests_may_be_stale_ = true;
    scanner_.reset();
    reserve_entity_numbers();
    update_collision();
}

Entity EntityTracker::filter_alive(Entity entity) const {
    const Spawner* spawner = entity == Entity::None ? nullptr : get_spawner();
    return spawner && spawner->alive && !spawner->alive(entity) ? Entity::None : entity;
}

/// Keeps the spawner's own numbering above the entities that a snapshot has restored.
void EntityTracker::reserve_entity_numbers() {
    Spawner* spawner = get_spawner();
    if (!spawner)
        return;
    const auto reserve = [&last = SpawnerAccess::get_last_entity(*spawner)](Entity entity) {
        if (entity != Entity::None)
            last = std::max(last, std::to_underlying(entity));
    };
    reserve(map_entity_);
    for (const ObjectRecord& record : registry_.objects())
        reserve(record.entity);
    for (const auto& [key, record] : registry_.cells())
        reserve(record.entity);
    for (const RetiredEntity& orphan : orphans_)
        reserve(orphan.entity);
}

void EntityTracker::update_collision() {
    colliders_.enable_all_objects();
    for (const ObjectRecord& record : registry_.objects())
        if (record.entity == Entity::None)
            colliders_.set_object_collision(record.id, ObjectCollision::Disabled);
}

/// The object of an entity that the game has destroyed itself stops colliding, as after `remove`.
void EntityTracker::poll_destroyed_entities() {
    const Spawner* spawner = get_spawner();
    const std::span<const ObjectRecord> records = registry_.objects();
    if (!spawner || !spawner->alive)
        return;
    for (std::size_t i = 0; i < std::min(records.size(), max_polled_records); ++i) {
        next_polled_record_ = next_polled_record_ + 1 < records.size() ? next_polled_record_ + 1 : 0;
        if (const ObjectRecord& record = records[next_polled_record_];
            record.entity != Entity::None && !spawner->alive(record.entity))
            colliders_.set_object_collision(record.id, ObjectCollision::Disabled);
    }
}

void EntityTracker::destroy_entity(const RetiredEntity& retired) {
    requests_may_be_stale_ = true;
    if (filter_alive(retired.entity) == Entity::None)
        return;
    events_.add(LevelEvent::Kind::Despawned, retired.source, retired.entity);
    if (const Spawner* spawner = get_spawner(); spawner && spawner->destroy)
        call_guarded([&] { spawner->destroy(retired.entity); });
}

void EntityTracker::destroy_orphans() {
    for (const RetiredEntity& orphan : std::exchange(orphans_, {}))
        destroy_entity(orphan);
}

/// The elements must be `Entity::None`. Those that cannot be created stay so.
void EntityTracker::create_entities(std::span<Entity> entities) {
    Spawner& spawner = *get_spawner();
    if (!spawner.create) {
        std::ranges::generate(entities, [&] { return Entity{++SpawnerAccess::get_last_entity(spawner)}; });
        return;
    }
    const bool succeeded = call_guarded([&] { spawner.create(entities); });
    if (const auto missing_count = std::ranges::count(entities, Entity::None); succeeded && missing_count > 0)
        events_.report(
            make_error(ErrorCode::LimitExceeded,
                       std::format("the spawner has run out of entities: {} of {} could not be created",
                                   missing_count, entities.size()),
                       {colliders_.map().path}));
}

/// Creates the entities of all requests first, so that factories can refer to each other's.
void EntityTracker::enqueue_requests(const Map& map, std::vector<SpawnRequest> requests) {
    if (requests.empty())
        return;
    std::vector<Entity> entities(requests.size(), Entity::None);
    create_entities(entities);
    if (registry_.objects().empty())
        registry_.reserve_objects(requests.size());
    for (std::size_t i = 0; i < requests.size(); ++i) {
        const SpawnSource& source = requests[i].source;
        if (entities[i] == Entity::None)
            continue;
        if (source.object != ObjectId::None)
            registry_.add({source.object, source.layer, entities[i]});
        else
            registry_.add({CellKey::from_cell(source.layer, source.cell),
                           std::string(get_tile_class(find_tile(map, source))), entities[i]});
    }
    if (requests_.empty()) {
        requests_ = std::move(requests);
        request_entities_ = std::move(entities);
        requests_may_be_stale_ = false;
    } else {
        requests_.append_range(requests);
        request_entities_.append_range(entities);
    }
}

void EntityTracker::run_factories(Level& level, Deadline deadline) {
    if (requests_.empty())
        return;
    events_.reserve(requests_.size() - next_request_);
    SpawnBuilder builder(level);
    // A factory may call back into the level, which then continues this loop.
    for (std::size_t run_count = 1; next_request_ < requests_.size(); ++run_count) {
        if (run_count % factories_per_clock_check == 0 && deadline != no_deadline &&
            std::chrono::steady_clock::now() > deadline)
            return;
        const SpawnRequest request = requests_[next_request_];
        const Entity entity = request_entities_[next_request_++];
        if (entity == Entity::None ||
            (requests_may_be_stale_ && registry_.find_entity(request.source) != entity))
            continue;
        const std::optional<Spawn> spawn = builder.build(request, entity, map_entity_);
        if (!spawn) {
            abandon_request(next_request_ - 1);
            continue;
        }
        events_.add(LevelEvent::Kind::Spawned, request.source, entity);
        if (!call_guarded([&] { (*request.factory)(*spawn); }) &&
            registry_.find_entity(request.source) == entity) {
            registry_.erase(request.source);
            destroy_entity({request.source, entity});
        }
    }
    requests_ = std::vector<SpawnRequest>();
    request_entities_ = std::vector<Entity>();
    next_request_ = 0;
}

/// Destroys an entity whose factory has not run, without an event.
void EntityTracker::abandon_request(std::size_t index) {
    const Entity entity = request_entities_[index];
    if (entity == Entity::None || registry_.find_entity(requests_[index].source) != entity)
        return;
    registry_.erase(requests_[index].source);
    if (const Spawner* spawner = get_spawner();
        spawner && spawner->destroy && filter_alive(entity) != Entity::None)
        call_guarded([&] { spawner->destroy(entity); });
}

} // namespace tz::level
