#include "collide/query/separation.hpp"

#include "collide/build/store.hpp"

namespace tz::collide {
namespace {

/// A displacement that approaches a face by less than this many pixels is parallel to it.
constexpr double min_approach = linear_tolerance / 1000;

/// Returns the face of `candidate` that is farthest from `box`. It is a `Corner` if another is almost as far.
Separation find_farthest_face(const Candidate& candidate, const Aabb& box) {
    constexpr double corner_tolerance = 100 * linear_tolerance;
    Separation farthest{-HUGE_VAL};
    double second_gap = -HUGE_VAL;
    for_each_face(candidate, box, [&](Vec2 normal, double gap) {
        second_gap = std::max(second_gap, std::min(gap, farthest.gap));
        if (gap > farthest.gap)
            farthest = {gap, normal};
        return true;
    });
    farthest.feature =
        second_gap > farthest.gap - corner_tolerance ? ContactFeature::Corner : ContactFeature::Face;
    return farthest;
}

/// Returns the shortest vector from `obstacle` to `box`; zero if they overlap.
Vec2 compute_box_offset(const Aabb& obstacle, const Aabb& box) {
    return Aabb{box.min - obstacle.max, box.max - obstacle.min}.clamp_point({});
}

/// Returns the shortest vector from a polygon to `core`, a point or an axis-aligned segment outside it.
Vec2 compute_polygon_offset(const Few<Vec2>& points, const Aabb& core) {
    Vec2 shortest{HUGE_VAL, 0};
    const auto keep_shorter = [&](Vec2 offset) {
        shortest = dot(offset, offset) < dot(shortest, shortest) ? offset : shortest;
    };
    for (std::size_t i = 0; i < points.size(); ++i) {
        keep_shorter(core.clamp_point(points[i]) - points[i]);
        const Vec2 edge = points[(i + 1) % points.size()] - points[i];
        for (const Vec2 end : {core.min, core.max})
            keep_shorter(end - points[i] -
                         edge * std::clamp(dot(end - points[i], edge) / dot(edge, edge), 0.0, 1.0));
    }
    return shortest;
}

std::optional<SweepEntry> find_box_entry(const Candidate& candidate, const Aabb& box, Vec2 displacement,
                                         double fraction_tolerance) {
    SweepEntry entry;
    double exit_fraction = 1;
    const bool is_reached = for_each_face(candidate, box, [&](Vec2 normal, double gap) {
        const double rate = dot(normal, displacement);
        if (gap <= -2 * linear_tolerance) {
            if (gap + rate > -linear_tolerance)
                exit_fraction = std::min(exit_fraction, (-linear_tolerance - gap) / rate);
            return true;
        }
        if (gap + rate >= -linear_tolerance || rate > -min_approach)
            return false;
        const double fraction = std::max(gap, 0.0) / -rate;
        if (entry.fraction < 0 || fraction > entry.fraction + fraction_tolerance) {
            entry = {fraction, normal};
        } else if (fraction >= entry.fraction - fraction_tolerance) {
            if (rate > dot(entry.normal, displacement)) // Prefer the face that opposes `displacement` least.
                entry.normal = normal;
            entry.feature = is_oblique(entry.normal) ? ContactFeature::ObliqueCorner : ContactFeature::Corner;
        }
        return true;
    });
    return is_reached && entry.fraction >= 0 && entry.fraction < exit_fraction ? std::optional(entry)
                                                                               : std::nullopt;
}

/// Newton's method on the gap, which is a convex function of the fraction, so that no step overshoots. It
/// converges to the first contact, then continues to the tolerated depth to distinguish an entry from a
/// tangent pass.
TZ_NEVER_INLINE std::optional<SweepEntry> find_round_entry(const Candidate& candidate,
                                                           const QueryShape& shape, Vec2 displacement) {
    constexpr int max_iterations = 64;
    Separation separation = compute_separation(candidate, shape);
    if (separation.gap <= -2 * linear_tolerance)
        return {};
    std::optional<SweepEntry> entry;
    double fraction = 0;
    for (int i = 0; i < max_iterations; ++i) {
        const double rate = dot(separation.normal, displacement);
        if (rate > -min_approach || separation.gap + rate * (1 - fraction) >= -linear_tolerance)
            return {};
        if (!entry && separation.gap <= linear_tolerance / 100)
            entry = {fraction, separation.normal, separation.feature};
        if (separation.gap <= -linear_tolerance)
            return entry;
        const double target_gap = entry ? -1.5 * linear_tolerance : 0;
        fraction = std::min(1.0, fraction + (separation.gap - target_gap) / -rate);
        separation = compute_separation(candidate, shape.moved(displacement * fraction));
    }
    return entry.value_or(SweepEntry{fraction, separation.normal, separation.feature});
}

} // namespace

TZ_NEVER_INLINE Separation compute_separation(const Candidate& candidate, const QueryShape& shape) {
    if (!involves_round_shape(candidate, shape))
        return find_farthest_face(candidate, shape.bounds);
    const QueryShape obstacle{candidate.bounds, candidate.form == PartForm::Round};
    Candidate obstacle_core = candidate;
    obstacle_core.bounds = obstacle.get_core();
    const Aabb core = shape.get_core();
    Separation separation = find_farthest_face(obstacle_core, core);
    separation.feature = ContactFeature::Face;
    if (separation.gap > 0) {
        const Vec2 offset =
            candidate.form == PartForm::Polygon
                ? compute_polygon_offset(candidate.part->points, core.moved(-candidate.get_part_offset()))
                : compute_box_offset(obstacle_core.bounds, core);
        if (const double distance = length(offset); distance > separation.gap + min_approach)
            separation = {distance, offset / distance, ContactFeature::ObliqueCorner};
    }
    separation.gap -= shape.get_radius() + obstacle.get_radius();
    return separation;
}

std::optional<SweepEntry> find_entry(const Candidate& candidate, const QueryShape& shape, Vec2 displacement,
                                     double fraction_tolerance) {
    return involves_round_shape(candidate, shape)
               ? find_round_entry(candidate, shape, displacement)
               : find_box_entry(candidate, shape.bounds, displacement, fraction_tolerance);
}

} // namespace tz::collide
