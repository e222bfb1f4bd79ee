#pragma once

#include "collide/bodies/body_store.hpp"
#include "collide/build/store.hpp"
#include "collide/query/separation.hpp"

namespace tz::collide {

struct QueryFilter {
    Categories categories = all_categories;
    std::span<const BodyId> ignored_bodies;
    /// Of the querying actor; shapes whose `collides_with` lacks it are skipped. Zero for other queries.
    Categories own_category = 0;
    std::uint32_t own_slot = no_slot;
    bool ignores_solid_actors = false;
};

/// Where a sweep is stopped. Converts to false if it is not.
struct SweepHit {
    double fraction = 1;
    Vec2 normal;
    Candidate candidate;
    bool is_hit = false;

    explicit operator bool() const { return is_hit; }
    void assign(double hit_fraction, Vec2 hit_normal, const Candidate& hit_candidate) {
        fraction = hit_fraction;
        normal = hit_normal;
        candidate.assign(hit_candidate);
        is_hit = true;
    }
};

/// The broad phase of one query: finds the candidates in a space, and converts them to results.
class QueryContext {
public:
    /// Synchronizes the maps of `space`, unless it is a view.
    QueryContext(const CollisionSpace& space, const QueryFilter& filter);
    /// The maps of `space` must be synchronized.
    QueryContext(const CollisionSpace& space, const BodyStore& bodies, const QueryFilter& filter)
        : maps_(space.maps()), blocked_areas_(space.blocked_areas()), bodies_(&bodies), filter_(filter) {}

    /// Calls `visit(const Candidate&)`, possibly more than once, for each part near `area` whose bounds pass
    /// `test(const Aabb&)`.
    template <class Test, class Visit>
    void for_each_candidate(const Aabb& area, Test&& test, Visit&& visit) const {
        for (std::uint32_t index = 0; index < maps_.size(); ++index)
            for_each_map_candidate(index, area, test, visit);
        for_each_candidate_outside_maps(area, test, visit);
    }
    template <class Test, class Visit>
    void for_each_candidate_outside_maps(const Aabb& area, Test&& test, Visit&& visit) const {
        if (bodies_)
            bodies_->grid().for_each_entry(
                area, [&](std::uint32_t slot) { for_each_body_candidate(slot, test, visit); });
        if (blocked_areas_)
            for (const Rect& rectangle : find_blocked_areas(area))
                if (const Aabb bounds = Aabb::from(rectangle); test(bounds))
                    visit(Candidate{.bounds = bounds, .origin = PartOrigin::BlockedArea});
    }
    template <class Test, class Visit>
    void for_each_map_candidate(std::uint32_t index, const Aabb& area, Test&& test, Visit&& visit) const {
        for_each_map_proxy(index, area, [&](const PartProxy& proxy) {
            if (const Candidate candidate = make_candidate(proxy, index, maps_[index].offset);
                test(candidate.bounds) && accepts(proxy))
                visit(candidate);
        });
    }
    /// Calls `visit(const PartProxy&)` for the parts near `area`, without applying the filter.
    template <class Visit>
    void for_each_map_proxy(std::uint32_t index, const Aabb& area, Visit&& visit) const {
        const Aabb local_area = area.moved(-maps_[index].offset);
        ColliderStore& store = get_store(*maps_[index].colliders);
        store.for_each_proxy(local_area, access_, visit);
        if (const ColliderChunk* oversized = store.find_oversized_chunk()) [[unlikely]]
            oversized->for_each_proxy(local_area, visit);
    }
    template <class Test, class Visit>
    void for_each_body_candidate(std::uint32_t slot, Test&& test, Visit&& visit) const {
        if (accepts_body(slot))
            bodies_->for_each_part(slot, [&](const Candidate& candidate) {
                if (test(candidate.bounds))
                    visit(candidate);
            });
    }

    /// Calls `search(const Aabb& area, double end_fraction)` for successive segments of the path of `box`,
    /// until it returns true. The segments are short, so that an early hit skips the rest.
    template <class Search>
    void for_each_segment(const Aabb& box, Vec2 displacement, Search&& search) const {
        constexpr int max_segment_count = 4096;
        const double distance = std::max(std::abs(displacement.x), std::abs(displacement.y));
        const double segment_length = get_segment_length();
        Interval path;
        double step = 1;
        if (distance > segment_length) {
            if (distance > 10 * segment_length)
                path = clip_to_contents(box, displacement);
            step = std::max(segment_length / distance, (path.to - path.from) / max_segment_count);
        }
        double from = path.from;
        for (int i = 1; i <= max_segment_count + 1 && from <= path.to; ++i) {
            const double to = std::min(path.from + i * step, path.to);
            if (search(box.moved(displacement * from)
                           .merged(box.moved(displacement * to))
                           .grown(linear_tolerance),
                       to) ||
                to == path.to)
                return;
            from = to;
        }
    }

    const Surface& get_surface(const Candidate& candidate) const;
    static PartOwner get_owner(const Candidate& candidate);
    bool is_actor(const Candidate& candidate) const {
        return candidate.origin == PartOrigin::Body && bodies_->grid().get_entry(candidate.index).is_actor;
    }
    bool may_have_motion() const {
        return bodies_ || std::ranges::any_of(maps_, [](const PlacedColliders& map) {
                   return get_store(*map.colliders).has_recent_motions();
               });
    }
    /// Returns how far the candidate has moved in the current or the previous frame.
    Vec2 get_displacement(const Candidate& candidate) const;
    /// Returns the cell of `candidate` that is nearest to `point`.
    static Point find_cell(const Candidate& candidate, Vec2 point);
    /// Converts `point` to cell coordinates relative to the first cell of a block of filled cells.
    static Vec2 to_block_coordinates(const Candidate& block, Vec2 point);
    Collider make_collider(const Candidate& candidate, Point cell) const;
    Contact make_contact(const Candidate& candidate, Vec2 point, Vec2 normal) const;
    /// `shape` must touch the candidate of `hit`.
    Contact make_contact(const SweepHit& hit, const QueryShape& shape) const;
    std::span<const PlacedColliders> maps() const { return maps_; }

private:
    bool accepts(const PartProxy& proxy) const {
        return (proxy.category & filter_.categories) != 0 &&
               (!proxy.has_mask || accepts_own_category(proxy.shape().surface.collides_with));
    }
    bool accepts_own_category(Categories mask) const {
        return filter_.own_category == 0 || (mask & filter_.own_category) != 0;
    }
    bool accepts_body(std::uint32_t slot) const {
        const BodyGrid::Entry& entry = bodies_->grid().get_entry(slot);
        return slot != filter_.own_slot && (entry.category & filter_.categories) != 0 &&
               accepts_own_category(entry.collides_with) &&
               (!filter_.ignores_solid_actors || !entry.is_actor || entry.type == CollisionType::Sensor) &&
               (filter_.ignored_bodies.empty() ||
                !std::ranges::contains(filter_.ignored_bodies, bodies_->get_id(slot)));
    }
    double get_segment_length() const {
        const Vec2 cell_size = maps_.empty() ? Vec2{16, 16} : get_store(*maps_.front().colliders).cell_size();
        return 3 * std::max(cell_size.x + cell_size.y, 2.0);
    }
    /// Returns the fractions of `displacement` between which `box` may meet anything.
    TZ_NEVER_INLINE Interval clip_to_contents(const Aabb& box, Vec2 displacement) const;
    TZ_NEVER_INLINE std::vector<Rect> find_blocked_areas(const Aabb& area) const;

    std::span<const PlacedColliders> maps_;
    const BlockedAreas* blocked_areas_;
    const BodyStore* bodies_;
    QueryFilter filter_;
    Access access_ = Access::Exclusive;
};

/// Calls `visit(const Candidate&, Point cell)` for `candidate` or, if it is a block of filled cells, for each
/// of its cells near `area`.
template <class Visit>
void for_each_cell_part(const Candidate& candidate, const Aabb& area, Visit&& visit) {
    const ShapeSet* filler = candidate.proxy ? candidate.part->shape_set->cell_filler : nullptr;
    const Point first_cell = candidate.proxy ? candidate.proxy->cell : Point{};
    if (!filler)
        return visit(candidate, first_cell);
    Aabb cell_bounds = empty_aabb;
    for (const Vec2 corner : area.intersection(candidate.bounds).corners()) {
        const Vec2 cell = QueryContext::to_block_coordinates(candidate, corner);
        cell_bounds = cell_bounds.merged({cell, cell});
    }
    const IntRect cells = intersection(rounded_outward(cell_bounds.rect().grown(linear_tolerance)),
                                       candidate.proxy->instance->cells.moved(Point{} - first_cell));
    Candidate cell_part = candidate;
    cell_part.part = &filler->parts.front();
    for (int y = cells.y; y < cells.bottom(); ++y)
        for (int x = cells.x; x < cells.right(); ++x) {
            const Vec2 offset = filler->get_cell_transform().direction(to_vec2(Point{x, y}));
            cell_part.bounds = filler->bounds.moved(candidate.get_part_offset() + offset);
            visit(cell_part, first_cell + Point{x, y});
        }
}

} // namespace tz::collide
