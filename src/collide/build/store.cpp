#include "collide/build/store.hpp"

namespace tz::collide {
namespace {

/// Beyond this many entries, a log costs more than validating every chunk again.
constexpr std::size_t max_log_size = 1 << 16;
constexpr std::size_t min_eviction_threshold = 1 << 12;

void append_chunks(std::vector<Point>& list, const IntRect& chunks) {
    for (int y = chunks.y; y < chunks.bottom(); ++y)
        for (int x = chunks.x; x < chunks.right(); ++x)
            list.push_back({x, y});
}

bool is_valid_area(const Rect& area) {
    return is_finite(area.position()) && area.width >= 0 && area.height >= 0;
}

bool contains_chunk(std::span<const IntRect> areas, Point position) {
    return std::ranges::any_of(areas, [&](const IntRect& area) { return area.contains(position); });
}

} // namespace

void sort_chunks(std::vector<Point>& chunks) {
    std::ranges::sort(chunks, {}, [](Point chunk) { return std::pair(chunk.y, chunk.x); });
    chunks.erase(std::unique(chunks.begin(), chunks.end()), chunks.end());
}

void ColliderStore::set_object_collision(ObjectId id, ObjectCollision collision) {
    std::unordered_set<ObjectId>& disabled = context_.disabled_objects;
    if (collision == ObjectCollision::Disabled ? !disabled.insert(id).second : disabled.erase(id) == 0)
        return;
    if (toggled_objects_.size() == max_log_size)
        invalidate_all();
    toggled_objects_.push_back(id);
    has_pending_work_ = true;
}

void ColliderStore::enable_all_objects() {
    if (!std::exchange(context_.disabled_objects, {}).empty())
        invalidate_all();
}

void ColliderStore::end_frame(double seconds) {
    if (!sources_.empty())
        sync();
    std::vector<MapMotion>& motions = context_.motions;
    motions.erase(motions.begin(), motions.begin() + static_cast<std::ptrdiff_t>(ended_motion_count_));
    first_motion_ += std::exchange(ended_motion_count_, motions.size());
    frame_seconds_ = seconds;
    ++context_.frame;
}

TZ_NEVER_INLINE TZ_INLINE_CALLS void ColliderStore::sync() {
    if (map_observer_.poll_change(*map_))
        reset_caches();
    std::size_t count = 0;
    surface::for_each_selected_layer(
        *map_, options(), [&](const CollisionRule& rule, const Layer& layer, Vec2 offset) {
            const std::size_t index = count++;
            if (index >= sources_.size() || !sources_[index]->is_reusable_for(layer, rule) ||
                !sources_[index]->is_synchronized(layer, offset))
                sync_source(index, rule, layer, offset);
        });
    if (has_pending_work_ || count < sources_.size())
        finish_sync(count);
}

/// Called when the palette, the layout or the project has changed: every shape set depends on them.
void ColliderStore::reset_caches() {
    chunk_size_ = to_vec2(Grid(map_->layout).cell_size()) * Chunk::side;
    strips_per_pixel_ = {strips_per_chunk / chunk_size_.x, strips_per_chunk / chunk_size_.y};
    sources_.clear();
    chunks_.clear();
    chunk_cache_ = {};
    invalidate_all();
    if (focus_)
        set_focus(std::vector(*focus_));
}

void ColliderStore::sync_source(std::size_t index, const CollisionRule& rule, const Layer& layer,
                                Vec2 offset) {
    // If nothing ends frames, nothing reads the motions either.
    if (!has_pending_work_ && context_.motions.size() > ended_motion_count_ + max_log_size) {
        first_motion_ += std::exchange(context_.motions, {}).size();
        ended_motion_count_ = 0;
    }
    has_pending_work_ = true;
    if (index < sources_.size() && sources_[index]->is_reusable_for(layer, rule)) {
        if (!sources_[index]->sync(*map_, layer, offset))
            invalidate_all();
        return;
    }
    invalidate_all();
    auto source = (layer.tiles() ? make_tile_source : make_object_source)(*map_, layer, rule, context_);
    source->sync(*map_, layer, offset);
    sources_.resize(std::max(sources_.size(), index + 1));
    sources_[index] = std::move(source);
}

void ColliderStore::finish_sync(std::size_t source_count) {
    if (source_count < sources_.size()) {
        sources_.resize(source_count);
        invalidate_all();
    }
    bounds_ = empty_aabb;
    for (const auto& source : sources_) {
        bounds_ = bounds_.merged(source->bounds());
        for (const ObjectId id : toggled_objects_)
            source->invalidate_object(id);
    }
    toggled_objects_.clear();
    if (context_.is_oversized_dirty) {
        invalidate_all();
        rebuild_oversized_chunk();
    }
    for (const Aabb& area : context_.dirty_areas)
        invalidate_area(area);
    if (!context_.dirty_areas.empty() || context_.is_oversized_dirty) {
        built_areas_.clear();
        shared_chunks_.clear();
    }
    context_.dirty_areas.clear();
    context_.is_oversized_dirty = false;
    if (chunks_.size() > std::max(eviction_threshold_, min_eviction_threshold))
        evict_unused_chunks();
    has_pending_work_ = false;
}

void ColliderStore::invalidate_area(const Aabb& area) {
    const IntRect chunks = get_chunks_in(area.grown(cell_size()));
    if (std::cmp_greater(chunks.size().area(), chunks_.size())) {
        for (auto& [key, chunk] : chunks_)
            if (chunk.area().overlaps(area.grown(cell_size())))
                chunk.validated_epoch = 0;
    } else {
        for (int y = chunks.y; y < chunks.bottom(); ++y)
            for (int x = chunks.x; x < chunks.right(); ++x)
                if (const auto entry = chunks_.find(to_hash_key({x, y})); entry != chunks_.end())
                    entry->second.validated_epoch = 0;
    }
    // Only the older half is discarded, so a reader that keeps up never has to validate everything.
    if (changes_.size() == max_log_size)
        changes_.erase(changes_.begin(), changes_.begin() + max_log_size / 2);
    changes_.push_back(area);
    change_counter_.increment();
}

void ColliderStore::invalidate_all() {
    ++epoch_;
    change_counter_ = {};
    changes_.clear();
    toggled_objects_.clear();
    context_.is_oversized_dirty = true;
    has_pending_work_ = true;
}

/// Frees the empty and the dirty chunks, so that memory follows the cells in use.
void ColliderStore::evict_unused_chunks() {
    std::erase_if(chunks_, [&](const auto& entry) {
        return entry.second.instances().empty() || entry.second.validated_epoch != epoch_;
    });
    chunk_cache_ = {};
    eviction_threshold_ = 2 * chunks_.size();
}

void ColliderStore::rebuild_oversized_chunk() {
    gathered_.clear();
    for (const auto& source : sources_)
        source->gather_oversized(gathered_);
    Aabb area = empty_aabb;
    for (const ShapeSetInstance& instance : gathered_)
        area = area.merged(instance.shape_set->bounds.moved(instance.position));
    area = gathered_.empty() ? Aabb{} : area.grown(cell_size());
    // The strips of chunk (0, 0) are scaled to end at `area.max`. Negative coordinates share the first strip.
    const Vec2 strips_per_pixel{strips_per_chunk / std::max(area.max.x, 1.0),
                                strips_per_chunk / std::max(area.max.y, 1.0)};
    oversized_.build({}, strips_per_pixel, area, gathered_, ++context_.last_serial);
}

std::optional<std::span<const Aabb>> ColliderStore::find_changes(const Revision& seen) const {
    if (!seen.shares_log(revision()) || revision().count() - seen.count() > changes_.size())
        return {};
    return std::span(changes_).last(revision().count() - seen.count());
}

std::optional<std::vector<Point>> ColliderStore::find_changed_chunks(const Revision& seen) const {
    const auto changes = find_changes(seen);
    if (!changes)
        return {};
    std::vector<Point> positions;
    for (const Aabb& area : *changes) {
        const IntRect chunks = get_chunks_in(area.grown(cell_size()));
        if (std::cmp_greater(chunks.size().area(), max_log_size) || positions.size() > 16 * max_log_size)
            return {};
        append_chunks(positions, chunks);
    }
    sort_chunks(positions);
    return positions;
}

Aabb ColliderStore::get_area(const IntRect& chunks) const {
    const Aabb area = Aabb::from(to_rect(chunks));
    return {area.min * chunk_size_, area.max * chunk_size_};
}

std::span<const ShapeSetInstance> ColliderStore::gather_instances(const Aabb& area) {
    gathered_.clear();
    for (const auto& source : sources_)
        source->gather(area, gathered_);
    return gathered_;
}

const ColliderChunk& ColliderStore::update_chunk(ChunkTable& table, Point position) {
    ColliderChunk& chunk = table[to_hash_key(position)];
    if (chunk.validated_epoch != epoch_) {
        const Aabb area = get_area({position.x, position.y, 1, 1});
        const auto instances = gather_instances(area.grown(get_margin()));
        if (chunk.serial() == 0 || !std::ranges::equal(instances, chunk.instances()))
            chunk.build(position, strips_per_pixel_, area, instances, ++context_.last_serial);
        chunk.validated_epoch = epoch_;
    }
    return chunk;
}

const ColliderChunk& ColliderStore::validate_chunk(Point position) {
    if (position == Colliders::oversized_chunk)
        return oversized_;
    if (chunks_.size() > std::max(eviction_threshold_, min_eviction_threshold))
        evict_unused_chunks();
    const ColliderChunk& chunk = update_chunk(chunks_, position);
    chunk_cache_[get_cache_index(position)] = {position, &chunk};
    return chunk;
}

const ColliderChunk& ColliderStore::get_shared_chunk(Point position) {
    const auto entry = std::as_const(chunks_).find(to_hash_key(position));
    if (entry != chunks_.cend() && entry->second.validated_epoch == epoch_)
        return entry->second;
    if (contains_chunk(built_areas_, position))
        return empty_chunk_;
    const std::lock_guard lock(shared_mutex_);
    return update_chunk(shared_chunks_, position);
}

void ColliderStore::build_chunks(std::span<const Rect> areas, Vec2 offset) {
    sync();
    shared_chunks_.clear();
    std::vector<IntRect> built_areas;
    for (const Rect& area : areas) {
        if (!is_valid_area(area))
            continue;
        const IntRect chunks = built_areas.emplace_back(get_chunks_in(Aabb::from(area).moved(-offset)));
        if (!std::ranges::contains(built_areas_, chunks))
            for (const Point position : list_occupied_chunks(get_area(chunks).grown(-get_margin())))
                get_chunk(position);
    }
    built_areas_ = std::move(built_areas);
}

std::vector<Point> ColliderStore::list_occupied_chunks(const Aabb& area) const {
    std::vector<Aabb> occupied;
    for (const auto& source : sources_)
        source->list_occupied_areas(area.grown(chunk_size_), occupied);
    std::vector<Point> positions;
    std::size_t unique_count = 0;
    for (const Aabb& occupied_area : occupied) {
        append_chunks(positions, intersection(get_chunks_in(occupied_area.grown(linear_tolerance)),
                                              get_chunks_in(area)));
        if (positions.size() > 2 * unique_count + max_log_size) {
            sort_chunks(positions);
            unique_count = positions.size();
        }
    }
    sort_chunks(positions);
    return positions;
}

std::vector<Point> ColliderStore::list_geometry_chunks(const Aabb& area) const {
    std::vector<Point> positions = list_occupied_chunks(area);
    if (find_oversized_chunk() && oversized_.area().overlaps(area))
        positions.push_back(Colliders::oversized_chunk);
    return positions;
}

std::vector<Point> ColliderStore::list_occupied_chunks_in_focus() const {
    std::vector<Point> positions;
    if (!focus_)
        positions = list_occupied_chunks(bounds_.grown(linear_tolerance));
    else
        for (const IntRect& chunks : focus_chunks_)
            std::ranges::copy(list_occupied_chunks(get_area(chunks).grown(-get_margin())),
                              std::back_inserter(positions));
    if (find_oversized_chunk())
        positions.push_back(Colliders::oversized_chunk);
    return positions;
}

bool ColliderStore::is_in_focus(Point position) const {
    return !focus_ || position == Colliders::oversized_chunk || contains_chunk(focus_chunks_, position);
}

void ColliderStore::set_focus(std::span<const Rect> areas) {
    std::vector<IntRect> chunks;
    for (const Rect& area : areas)
        if (is_valid_area(area))
            chunks.push_back(get_chunks_in(Aabb::from(area)));
    if (!focus_ || chunks != focus_chunks_)
        focus_counter_.increment();
    focus_.emplace(areas.begin(), areas.end());
    focus_chunks_ = std::move(chunks);
    const auto is_outside_focus = [&](const auto& entry) {
        return !is_in_focus(get_chunks_in(entry.second.area().grown(-get_margin())).position());
    };
    if (std::erase_if(chunks_, is_outside_focus) > 0) {
        chunk_cache_ = {};
        built_areas_.clear();
    }
}

void ColliderStore::clear_focus() {
    if (std::exchange(focus_, {}))
        focus_counter_.increment();
}

} // namespace tz::collide
