#pragma once

/// The narrow phase: how one candidate and one shape are separated, and when a moving shape enters a
/// candidate.

#include "collide/query/candidate.hpp"

namespace tz::collide {

/// Ranks parts that are hit simultaneously, best first: the normal of a corner is wrong at a seam between two
/// parts.
enum class ContactFeature : std::uint8_t { Face, ObliqueCorner, Corner };

struct Separation {
    double gap = 0; ///< The signed distance; negative if the shapes overlap.
    Vec2 normal;    ///< Out of the candidate.
    ContactFeature feature = ContactFeature::Face;
};

/// Where a sweep enters a candidate.
struct SweepEntry {
    double fraction = -1;
    Vec2 normal;
    ContactFeature feature = ContactFeature::Face;
};

inline bool involves_round_shape(const Candidate& candidate, const QueryShape& shape) {
    return shape.is_round || candidate.form == PartForm::Round;
}

/// Calls `visit(Vec2 normal, double gap)` for each face of the candidate's bounds and each of its oblique
/// planes, until it returns false. `gap` is the distance from that face to `box`. Returns whether every call
/// returned true.
template <class Visit>
bool for_each_face(const Candidate& candidate, const Aabb& box, Visit&& visit) {
    const Aabb& bounds = candidate.bounds;
    if (!visit(Vec2{0, -1}, bounds.min.y - box.max.y) || !visit(Vec2{-1, 0}, bounds.min.x - box.max.x) ||
        !visit(Vec2{1, 0}, box.min.x - bounds.max.x) || !visit(Vec2{0, 1}, box.min.y - bounds.max.y))
        return false;
    if (candidate.form != PartForm::Polygon)
        return true;
    const Aabb local_box = box.moved(-candidate.get_part_offset());
    return std::ranges::all_of(candidate.part->oblique_planes, [&](const HalfPlane& plane) {
        const Vec2 corner{plane.normal.x > 0 ? local_box.min.x : local_box.max.x,
                          plane.normal.y > 0 ? local_box.min.y : local_box.max.y};
        return visit(plane.normal, dot(plane.normal, corner) - plane.distance);
    });
}

/// Exact, except that two polygons which are closest at their corners get the larger gap of a face.
Separation compute_separation(const Candidate& candidate, const QueryShape& shape);

/// Calls `visit(Vec2 normal, double gap)` for each direction that could separate `shape` from `candidate`,
/// until it returns false. The two overlap if every gap is negative.
template <class Visit>
bool for_each_separating_axis(const Candidate& candidate, const QueryShape& shape, Visit&& visit) {
    if (!involves_round_shape(candidate, shape))
        return for_each_face(candidate, shape.bounds, visit);
    const Separation separation = compute_separation(candidate, shape);
    const double radius = shape.get_radius();
    return visit(separation.normal, separation.gap) &&
           for_each_face(candidate, shape.get_core(),
                         [&](Vec2 normal, double gap) { return visit(normal, gap - radius); });
}

/// A sweep may sink in by `linear_tolerance`, so only twice that depth counts as a penetration.
inline bool penetrates(const Candidate& candidate, const QueryShape& shape) {
    const auto is_deep = [](Vec2, double gap) { return gap <= -2 * linear_tolerance; };
    return for_each_face(candidate, shape.bounds, is_deep) &&
           (!involves_round_shape(candidate, shape) || is_deep({}, compute_separation(candidate, shape).gap));
}

/// Returns where `shape` first touches `candidate`, if `displacement` would make it penetrate and it does not
/// already. Fractions that differ by less than `fraction_tolerance` are simultaneous.
std::optional<SweepEntry> find_entry(const Candidate& candidate, const QueryShape& shape, Vec2 displacement,
                                     double fraction_tolerance);

} // namespace tz::collide
