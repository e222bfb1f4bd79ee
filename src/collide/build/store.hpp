#pragma once

#include "base/multiversion.hpp"
#include "collide/build/collider_chunk.hpp"
#include "collide/build/layer_source.hpp"

#include <terrazzo/model/map_observer.hpp>

#include <mutex>
#include <unordered_map>

// Calls are a large part of a short query with GCC 16 (see collide.ray), so queries inline all but their cold
// paths.
#if __has_cpp_attribute(gnu::flatten)
#define TZ_INLINE_CALLS [[gnu::flatten]]
#define TZ_NEVER_INLINE [[gnu::noinline]]
#else
#define TZ_INLINE_CALLS
#define TZ_NEVER_INLINE
#endif

namespace tz::collide {

/// Sorts `chunks` row by row, and removes duplicates.
void sort_chunks(std::vector<Point>& chunks);

/// `Shared` queries may run concurrently. They leave the chunk cache unchanged, and build missing chunks
/// under a lock.
enum class Access : std::uint8_t { Exclusive, Shared };

/// The implementation of `Colliders`. An edit marks chunks dirty. A dirty chunk is compared with the map on
/// its next query, and rebuilt only if its shape instances differ.
class ColliderStore {
public:
    ColliderStore(const Map& map, CollisionOptions options) : map_(&map), context_{std::move(options)} {}

    const Map& map() const { return *map_; }
    const CollisionOptions& options() const { return context_.options; }
    void set_map(const Map& map) { map_ = &map; }
    void set_object_collision(ObjectId id, ObjectCollision collision);
    void enable_all_objects();
    void clear_focus();
    std::size_t chunk_count() const { return chunks_.size(); }

    /// Synchronizes, and builds the chunks that overlap `areas` translated by `-offset`, for shared queries.
    void build_chunks(std::span<const Rect> areas, Vec2 offset);
    /// Ends a frame of `seconds`: motions from before it expire. Synchronizes only if the store has been
    /// used.
    void end_frame(double seconds);
    std::uint64_t frame() const { return context_.frame; }
    double frame_seconds() const { return frame_seconds_; }
    bool has_recent_motions() const { return !context_.motions.empty(); }
    /// The number of motions ever logged.
    std::uint64_t motion_count() const { return first_motion_ + context_.motions.size(); }
    /// Returns the motions after the first `count`, as far as they have not expired.
    std::span<const MapMotion> get_motions_after(std::uint64_t count) const {
        return std::span(context_.motions)
            .last(std::min<std::uint64_t>(motion_count() - count, context_.motions.size()));
    }

    /// Applies the map's changes. The functions below require it.
    void sync();

    void set_focus(std::span<const Rect> areas);
    std::span<const std::unique_ptr<LayerSource>> sources() const { return sources_; }
    /// Contains every shape that is not oversized.
    const Aabb& bounds() const { return bounds_; }
    Vec2 cell_size() const { return chunk_size_ / Chunk::side; }
    /// Null if no shape is oversized.
    const ColliderChunk* find_oversized_chunk() const {
        return oversized_.proxies().empty() ? nullptr : &oversized_;
    }

    /// The proxies of the result are valid until the next `sync` or `set_focus`.
    const ColliderChunk& get_chunk(Point position, Access access = Access::Exclusive) {
        const CacheEntry& entry = chunk_cache_[get_cache_index(position)];
        if (entry.chunk && entry.position == position && entry.chunk->validated_epoch == epoch_)
            return *entry.chunk;
        return access == Access::Shared ? get_shared_chunk(position) : validate_chunk(position);
    }
    /// Calls `visit(const PartProxy&)` at least once for each part that overlaps `area` and is not oversized,
    /// and for some nearby parts.
    template <class Visit>
    void for_each_proxy(const Aabb& area, Access access, Visit&& visit) {
        if (!area.overlaps(bounds_))
            return;
        const StripRange strips(area, strips_per_pixel_);
        const IntRect chunks = strips.get_chunks();

        if (chunks.size().area() > 16) {
            for (const Point position : list_occupied_chunks(area))
                get_chunk(position, access).for_each_proxy(area, visit);
            return;
        }
        for (Point position = chunks.position(); position.y < chunks.bottom();) {
            get_chunk(position, access).for_each_proxy(strips, position, visit);
            position = position.x + 1 < chunks.right() ? Point{position.x + 1, position.y}
                                                       : Point{chunks.x, position.y + 1};
        }
    }
    /// Returns the instances that overlap `area` and are not oversized. The result is valid until the next
    /// call.
    std::span<const ShapeSetInstance> gather_instances(const Aabb& area);
    /// Returns every chunk that overlaps `area` and may contain a shape, row by row.
    TZ_NEVER_INLINE std::vector<Point> list_occupied_chunks(const Aabb& area) const;
    /// As `list_occupied_chunks`, with `Colliders::oversized_chunk` if it overlaps `area`.
    std::vector<Point> list_geometry_chunks(const Aabb& area) const;
    std::vector<Point> list_occupied_chunks_in_focus() const;
    bool is_in_focus(Point position) const;

    /// Changes when the focus covers other chunks. Its counter identifies the store.
    const Revision& focus_revision() const { return focus_counter_.current(); }
    const Revision& revision() const { return change_counter_.current(); }
    /// Return what may have changed after `seen`, or no value if anything may have.
    std::optional<std::span<const Aabb>> find_changes(const Revision& seen) const;
    std::optional<std::vector<Point>> find_changed_chunks(const Revision& seen) const;

private:
    using ChunkTable = std::unordered_map<std::uint64_t, ColliderChunk>;

    struct CacheEntry {
        Point position;
        const ColliderChunk* chunk = nullptr;
    };

    static std::size_t get_cache_index(Point position) { return (position.x & 31) | (position.y & 31) << 5; }
    /// A chunk also contains the shapes within this distance, so that its outlines know their neighboring
    /// points.
    Vec2 get_margin() const { return cell_size() * 0.75; }
    IntRect get_chunks_in(const Aabb& area) const { return StripRange(area, strips_per_pixel_).get_chunks(); }
    Aabb get_area(const IntRect& chunks) const;
    TZ_NEVER_INLINE void reset_caches();
    TZ_NEVER_INLINE void sync_source(std::size_t index, const CollisionRule& rule, const Layer& layer,
                                     Vec2 offset);
    TZ_NEVER_INLINE void finish_sync(std::size_t source_count);
    void invalidate_area(const Aabb& area);
    void invalidate_all();
    void evict_unused_chunks();
    void rebuild_oversized_chunk();
    const ColliderChunk& update_chunk(ChunkTable& table, Point position);
    TZ_NEVER_INLINE const ColliderChunk& validate_chunk(Point position);
    TZ_NEVER_INLINE const ColliderChunk& get_shared_chunk(Point position);
    const Map* map_;
    MapObserver map_observer_;
    SourceContext context_;
    std::vector<std::unique_ptr<LayerSource>> sources_;
    std::vector<ObjectId> toggled_objects_; ///< Enabled or disabled since the last `sync`.
    bool has_pending_work_ = false;         ///< The next `sync` must call `finish_sync`.
    Aabb bounds_ = empty_aabb;
    Vec2 chunk_size_;
    Vec2 strips_per_pixel_;

    ChunkTable chunks_;
    ColliderChunk oversized_;
    std::array<CacheEntry, 1024> chunk_cache_{}; ///< Direct-mapped.
    std::size_t eviction_threshold_ = 0;         ///< The size of `chunks_` that triggers the next eviction.
    std::uint64_t epoch_ = 1;
    std::vector<ShapeSetInstance> gathered_;

    std::vector<IntRect>
        built_areas_;          ///< In chunks. Within them, a chunk that is absent from `chunks_` is empty.
    std::mutex shared_mutex_;  ///< Guards `shared_chunks_` and the lazy state of the sources.
    ChunkTable shared_chunks_; ///< Built by shared queries outside `built_areas_`.
    ColliderChunk empty_chunk_;

    std::optional<std::vector<Rect>> focus_;
    std::vector<IntRect> focus_chunks_;
    RevisionCounter focus_counter_;
    RevisionCounter
        change_counter_; ///< Counts the entries of `changes_`, and is replaced by `invalidate_all`.
    std::vector<Aabb> changes_;

    std::uint64_t first_motion_ = 0;     ///< The number of motions that have expired.
    std::size_t ended_motion_count_ = 0; ///< The logged motions of the previous frame.
    double frame_seconds_ = 0;
};

} // namespace tz::collide

namespace tz::detail {

class ColliderState : public collide::ColliderStore {
public:
    using ColliderStore::ColliderStore;
    static ColliderState& get(Colliders& colliders) { return *colliders.state_; }
};

} // namespace tz::detail

namespace tz::collide {

inline detail::ColliderState& get_store(Colliders& colliders) {
    return detail::ColliderState::get(colliders);
}

} // namespace tz::collide
