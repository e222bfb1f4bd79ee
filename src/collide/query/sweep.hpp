#pragma once

#include "collide/query/query_context.hpp"

namespace tz::collide {

/// Values of `min_platform_normal_up`.
inline constexpr double all_platforms = 1e-9;
inline constexpr double no_platforms = 2;

/// A list of candidates that allocates only if it outgrows its inline storage.
class CandidateList {
public:
    CandidateList() {} // NOLINT(modernize-use-equals-default): leaves `storage_` uninitialized

    void push_back(const Candidate& candidate) {
        if (size_ < inline_capacity)
            std::construct_at(&storage_[size_], candidate.bounds, candidate.part, candidate.proxy,
                              candidate.index, candidate.origin, candidate.kind, candidate.form);
        else
            append_to_heap().assign(candidate);
        ++size_;
    }
    void clear() { size_ = 0; }
    std::span<const Candidate> items() const {
        return {size_ > inline_capacity ? heap_.data() : storage_, size_};
    }

private:
    static constexpr std::size_t inline_capacity = 32;

    TZ_NEVER_INLINE Candidate& append_to_heap();

    union {
        Candidate storage_[inline_capacity]; // NOLINT(modernize-avoid-c-arrays): elements start their
                                             // lifetime one by one
    };
    std::vector<Candidate> heap_;
    std::size_t size_ = 0;
};

/// Sweeps shapes through a space. It caches the obstacles of one area, which serves all sweeps of a typical
/// move.
class Sweeper {
public:
    explicit Sweeper(const QueryContext& context) : context_(context) {}

    const QueryContext& context() const { return context_; }
    /// Call these two before the first search. They limit the obstacles to the parts of `owner`, or to all
    /// others.
    void include_only(const PartOwner& owner) { included_owner_ = owner; }
    void exclude_owner(const PartOwner& owner) { excluded_owner_ = owner; }
    /// Excludes the solids that `parts` belong to: each a body, an object, a tile, or a merged block of
    /// cells.
    void exclude_solids(std::vector<Candidate> parts);
    /// True if a search has found a sensor.
    bool has_found_sensor() const { return has_found_sensor_; }
    /// Makes `has_found_sensor` true, for a filter that may reject sensors.
    void assume_sensor() { has_found_sensor_ = true; }

    /// Searches `area`, and caches the result. Unlike `find_obstacles` it may be inlined.
    void list_obstacles(const Aabb& area);
    /// True if `find_obstacles` needs no search for `area`.
    bool has_listed(const Aabb& area) const { return cached_area_.contains(area); }
    /// The result of the last search.
    std::span<const Candidate> obstacles() const { return obstacles_.items(); }
    /// Returns a superset of the solid parts and one-way edges that overlap `area`. It is valid until the
    /// next search.
    std::span<const Candidate> find_obstacles(const Aabb& area) {
        if (!cached_area_.contains(area))
            list_obstacles_out_of_line(area);
        return obstacles_.items();
    }
    /// Returns a solid part that `shape` penetrates and that passes `test(const Candidate&)`, or null.
    template <class Test>
    const Candidate* find_penetrated(const QueryShape& shape, Test&& test) {
        for (const Candidate& candidate : find_obstacles(shape.bounds))
            if (candidate.kind == PartKind::Solid && penetrates(candidate, shape) &&
                std::invoke(test, candidate))
                return &candidate;
        return nullptr;
    }
    const Candidate* find_penetrated(const QueryShape& shape) {
        return find_penetrated(shape, [](const Candidate&) { return true; });
    }

    /// Returns the first part that blocks `shape`, among those that it does not penetrate already. A one-way
    /// edge blocks only if the upward component of the contact normal is at least `min_platform_normal_up`.
    SweepHit sweep(const QueryShape& shape, Vec2 displacement, double min_platform_normal_up);

private:
    TZ_NEVER_INLINE TZ_INLINE_CALLS void list_obstacles_out_of_line(const Aabb& area) {
        list_obstacles(area);
    }
    TZ_NEVER_INLINE void list_filtered_obstacles(const Aabb& area);
    TZ_NEVER_INLINE bool is_crossing_platform(const Candidate& edge, const QueryShape& shape) const;
    void add_obstacle(const Candidate& candidate);

    const QueryContext& context_;
    std::optional<PartOwner> included_owner_;
    std::optional<PartOwner> excluded_owner_;
    std::vector<Candidate> excluded_parts_;
    bool has_found_sensor_ = false;
    Aabb cached_area_ = empty_aabb;
    CandidateList obstacles_;
};

/// Returns the shortest translation, up to `max_distance`, that takes `shape` out of all solids without
/// entering another. It is zero if `shape` penetrates none.
std::optional<Vec2> find_depenetration(Sweeper& sweeper, const QueryShape& shape, double max_distance);
/// The default `max_distance`: the size of the shape.
inline double get_max_depenetration(const QueryShape& shape) {
    return std::max({shape.bounds.size().x, shape.bounds.size().y, 1.0});
}

} // namespace tz::collide
