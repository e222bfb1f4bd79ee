#pragma once

#include "level/event_queue.hpp"
#include "level/spawn/spawn_scanner.hpp"

#include <exception>

namespace tz::level {

using Deadline = std::chrono::steady_clock::time_point;
inline constexpr Deadline no_deadline = Deadline::max();

/// Keeps a level's entities consistent with its map. An exception from one of the game's callbacks does not
/// interrupt an operation: the first one is stored, and `rethrow_exception` throws it.
class EntityTracker {
public:
    EntityTracker(EventQueue& events, Colliders& colliders) : events_(events), colliders_(colliders) {}

    /// Null unless the level is spawned and its spawner exists.
    Spawner* get_spawner() const { return spawner_.lock().get(); }
    const std::weak_ptr<Spawner>& get_spawner_handle() const { return spawner_; }
    void attach(Level& level, Spawner& spawner);
    /// Spawns and despawns for the edits since the last call. Factories that have not run by `deadline` run
    /// in later calls.
    void synchronize(Level& level, Deadline deadline = no_deadline);
    bool has_queued_factories() const { return next_request_ < requests_.size() && get_spawner(); }
    /// Runs the queued factories.
    void flush_factories(Level& level);
    void despawn();
    bool remove(Entity entity);
    /// Destroys the object's entity and erases its record, so that it spawns again.
    void reset_object(ObjectId id);
    void rethrow_exception();

    /// True if the level must not draw the object, because the game does or it was removed.
    bool is_spawn_managed(const Object& object) const;
    Entity find_entity(const SpawnSource& source) const;
    Entity get_map_entity() const { return filter_alive(map_entity_); }
    std::optional<SpawnSource> find_source(Entity entity) const;

    /// Entities that the game has destroyed count as removed.
    SpawnHistory get_history() const;
    /// Creates and destroys nothing. The orphans are destroyed by the next `synchronize` or `despawn`.
    void set_history(TranslatedHistory translated);

private:
    template <class Callback>
    bool call_guarded(Callback callback);
    Entity filter_alive(Entity entity) const;
    void reserve_entity_numbers();
    void update_collision();
    void poll_destroyed_entities();
    void destroy_entity(const RetiredEntity& retired);
    void destroy_orphans();
    void create_entities(std::span<Entity> entities);
    void enqueue_requests(const Map& map, std::vector<SpawnRequest> requests);
    void run_factories(Level& level, Deadline deadline);
    void abandon_request(std::size_t index);

    EventQueue& events_;
    Colliders& colliders_;
    std::weak_ptr<Spawner> spawner_;
    Entity map_entity_ = Entity::None;
    SpawnRegistry registry_;
    std::vector<PendingRemovals> pending_removals_;
    std::vector<RetiredEntity> orphans_;
    SpawnScanner scanner_;
    std::vector<SpawnRequest> requests_;
    std::vector<Entity> request_entities_; ///< Parallel to `requests_`.
    std::size_t next_request_ = 0;
    bool requests_may_be_stale_ = false; ///< A record may have changed since the requests were queued.
    std::size_t next_polled_record_ = 0;
    std::exception_ptr exception_;
};

} // namespace tz::level
