#include "collide/query/lanes.hpp"
#include "collide/query/query_context.hpp"

namespace tz::collide {
namespace {

/// These two keep rounding errors from opening a gap between adjacent parts.
constexpr double seam_tolerance = linear_tolerance / 1000;
constexpr double exit_fraction_scale = 1 + 1e-11;

/// Where a ray enters a part.
struct RayEntry {
    double fraction = 0;
    double tolerance = 0; ///< The fraction that covers `linear_tolerance` along `normal`.
    Vec2 normal;
};

/// Where a ray crosses an axis-aligned box.
struct SlabCrossing {
    Lanes entry_fractions{};
    Lanes exit_fractions{};
    double entry_fraction = 0; ///< Infinite if the ray misses the box, or only leaves its surface.
};

/// The fractions at which a ray crosses each of several planes, or infinities that exclude nothing.
struct PlaneCrossings {
    static constexpr std::size_t lane_count = 4;

    std::array<double, lane_count> entries;
    std::array<double, lane_count> exits;
    std::array<double, lane_count> inner_exits; ///< Of the part shrunk by `linear_tolerance`.
    std::array<double, lane_count> fractions_per_pixel;

    /// The loops are written to be vectorized. A plane of zeros excludes nothing.
    PlaneCrossings(const HalfPlane* planes, Vec2 from, Vec2 displacement) {
        std::array<double, lane_count> gaps;
        std::array<double, lane_count> rates;
#pragma GCC unroll 1
        for (std::size_t i = 0; i < lane_count; ++i) {
            gaps[i] = dot(planes[i].normal, from) - planes[i].distance;
            rates[i] = dot(planes[i].normal, displacement);
            fractions_per_pixel[i] = 1 / (std::abs(rates[i]) + 1e-200);
        }
#pragma GCC unroll 1
        for (std::size_t i = 0; i < lane_count; ++i) {
            // A plane that the ray is parallel to counts as one that it leaves, arbitrarily early or late.
            const double infinity_if_entering = std::copysign(HUGE_VAL, -seam_tolerance - rates[i]);
            const double infinity_unless_leaving = std::copysign(HUGE_VAL, seam_tolerance - rates[i]);
            entries[i] = std::min(gaps[i] * fractions_per_pixel[i], infinity_if_entering);
            exits[i] = std::max((seam_tolerance - gaps[i]) * fractions_per_pixel[i], infinity_if_entering);
            inner_exits[i] =
                std::max((-linear_tolerance - gaps[i]) * fractions_per_pixel[i], infinity_unless_leaving);
        }
    }
};

/// Intersects one ray with parts.
class Ray {
public:
    Ray(Vec2 from, Vec2 displacement) : from_(from), displacement_(displacement) {
        constexpr Lanes zero{};
        const Lanes direction{displacement.x, displacement.y};
        const Lanes speed = max_lanes(direction, -direction);
        const Lanes parallel_speed = fill_lanes(seam_tolerance);
        inverse_ = max_lanes(min_lanes(fill_lanes(1) / direction, fill_lanes(1e200)), fill_lanes(-1e200));
        // Bounds are padded across an axis that the ray is parallel to.
        const Lanes padding = select_if_less(speed, parallel_speed, fill_lanes(seam_tolerance), zero);
        from_for_min_ = Lanes{from.x, from.y} + padding;
        from_for_max_ = Lanes{from.x, from.y} - padding;
        fraction_tolerances_ = select_if_less(speed, parallel_speed, zero,
                                              fill_lanes(linear_tolerance) * max_lanes(inverse_, -inverse_));
    }

    /// Whether the ray enters or leaves through a face is unpredictable, so this has no branches.
    SlabCrossing cross_bounds(const Aabb& bounds) const {
        const Lanes low = (to_lanes(bounds.min) - from_for_min_) * inverse_;
        const Lanes high = (to_lanes(bounds.max) - from_for_max_) * inverse_;
        const Lanes entries = min_lanes(low, high);
        const Lanes exits = max_lanes(low, high);
        const Lanes last_entry = max_lanes(entries, swap_lanes(entries));
        const Lanes slack =
            min_lanes(exits * fill_lanes(exit_fraction_scale) - last_entry, exits - fraction_tolerances_);
        return {entries, exits,
                select_if_at_most(Lanes{}, min_lanes(slack, swap_lanes(slack)), last_entry,
                                  fill_lanes(HUGE_VAL))[0]};
    }

    /// Replaces `hit` if the ray enters `candidate` no later. `crossing` is that of the candidate's bounds.
    void trace(const Candidate& candidate, const SlabCrossing& crossing, SweepHit& hit) const {
        RayEntry entry{crossing.entry_fraction};
        if (candidate.form == PartForm::Polygon &&
            !cross_oblique_planes(
                candidate, std::min({crossing.exit_fractions[0], crossing.exit_fractions[1], hit.fraction}),
                entry))
            return;
        if (candidate.form == PartForm::Round) {
            const std::optional<RayEntry> round_entry =
                find_round_entry(candidate.bounds, from_, displacement_);
            if (!round_entry)
                return;
            entry = *round_entry;
        } else if (entry.tolerance == 0) {
            entry = get_face_entry(crossing);
        }
        const Vec2 normal = entry.fraction >= -entry.tolerance ? entry.normal : Vec2{};
        const double fraction = std::max(entry.fraction, 0.0);
        if (fraction <= hit.fraction && (candidate.kind == PartKind::Solid || normal.y < 0))
            hit.assign(fraction, normal, candidate);
    }

private:
    RayEntry get_face_entry(const SlabCrossing& crossing) const {
        static constexpr std::array<Vec2, 4> normals{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
        const std::size_t axis = crossing.entry_fractions[1] >= crossing.entry_fractions[0] ? 1 : 0;
        return {crossing.entry_fraction, fraction_tolerances_[axis],
                normals[2 * axis + (inverse_[axis] < 0 ? 1 : 0)]};
    }

    /// Advances `entry` to the last plane that the ray enters. Returns false if it misses, or only leaves the
    /// surface.
    bool cross_oblique_planes(const Candidate& candidate, double exit_fraction, RayEntry& entry) const {
        const Few<HalfPlane>& planes = candidate.part->oblique_planes;
        for (std::size_t first = 0; first < planes.size(); first += PlaneCrossings::lane_count) {
            const PlaneCrossings crossings(&planes[first], from_ - candidate.get_part_offset(),
                                           displacement_);
            const double last_entry = std::ranges::max(crossings.entries);
            exit_fraction = std::min(exit_fraction, std::ranges::min(crossings.exits));
            if (std::min(exit_fraction * exit_fraction_scale - std::max(entry.fraction, last_entry),
                         std::ranges::min(crossings.inner_exits)) < 0)
                return false;
            if (last_entry < entry.fraction)
                continue;
            unsigned last_lanes = 0;
            for (std::size_t i = 0; i < PlaneCrossings::lane_count; ++i)
                last_lanes |= unsigned{crossings.entries[i] >= last_entry} << i;
            const auto lane = static_cast<std::size_t>(std::bit_width(last_lanes >> 1));
            entry = {last_entry, linear_tolerance * crossings.fractions_per_pixel[lane],
                     planes[first + lane].normal};
        }
        return true;
    }

    /// Takes values, so that the ray's address does not escape and its members stay in registers.
    TZ_NEVER_INLINE static std::optional<RayEntry> find_round_entry(Aabb bounds, Vec2 from,
                                                                    Vec2 displacement) {
        const Candidate candidate{.bounds = bounds, .form = PartForm::Round};
        const QueryShape point{{from, from}};
        if (penetrates(candidate, point))
            return RayEntry{.fraction = -1};
        return find_entry(candidate, point, displacement, 0).transform([](const SweepEntry& entry) {
            return RayEntry{entry.fraction, 0, entry.normal};
        });
    }

    Vec2 from_;
    Vec2 displacement_;
    Lanes inverse_;
    Lanes from_for_min_;
    Lanes from_for_max_;
    Lanes fraction_tolerances_;
};

bool is_blocking(PartKind kind, const CastFilter& filter) {
    return kind == PartKind::Solid || (kind == PartKind::OneWayEdge && filter.platforms == Platforms::Block);
}

/// Replaces `hit` if the ray enters a part of one map no later.
void trace_map(const QueryContext& context, std::uint32_t index, Vec2 from, Vec2 displacement,
               const CastFilter& filter, SweepHit& hit) {
    const Categories categories = filter.categories;
    const Vec2 offset = context.maps()[index].offset;
    const Vec2 local_from = from - offset;
    const Ray ray(local_from, displacement);
    const auto trace_proxy = [&](const PartProxy& proxy, const SlabCrossing& crossing) {
        ray.trace(make_candidate(proxy, index, {}), crossing, hit);
    };
    // Most parts are solid boxes. The nearest is selected without a branch, and traced at the end.
    const PartProxy* nearest_box = nullptr;
    double box_fraction = hit.fraction;
    context.for_each_segment({from, from}, displacement, [&](const Aabb& area, double end_fraction) {
        context.for_each_map_proxy(index, area, [&](const PartProxy& proxy) {
            if ((proxy.category & categories) == 0)
                return;
            const SlabCrossing crossing = ray.cross_bounds(proxy.bounds);
            if (proxy.kind == PartKind::Solid && proxy.form == PartForm::Box) {
                nearest_box =
                    std::array{nearest_box, &proxy}[crossing.entry_fraction <= box_fraction ? 1 : 0];
                box_fraction = std::min(crossing.entry_fraction, box_fraction);
            } else if (crossing.entry_fraction <= hit.fraction && is_blocking(proxy.kind, filter)) {
                trace_proxy(proxy, crossing);
            }
        });
        return std::min(box_fraction, hit.fraction) < end_fraction;
    });
    if (nearest_box)
        trace_proxy(*nearest_box, ray.cross_bounds(nearest_box->bounds));
    if (hit && hit.candidate.index == index)
        hit.candidate.bounds = hit.candidate.bounds.moved(offset);
}

/// Replaces `hit` if the ray enters a body or a blocked area no later.
TZ_NEVER_INLINE TZ_INLINE_CALLS void trace_bodies(const QueryContext& context, Vec2 from, Vec2 displacement,
                                                  const CastFilter& filter, SweepHit& hit) {
    const Ray ray(from, displacement);
    SlabCrossing crossing;
    const auto crosses_bounds = [&](const Aabb& bounds) {
        crossing = ray.cross_bounds(bounds);
        return crossing.entry_fraction <= hit.fraction;
    };
    context.for_each_segment({from, from}, displacement, [&](const Aabb& area, double end_fraction) {
        context.for_each_candidate_outside_maps(area, crosses_bounds, [&](const Candidate& candidate) {
            if (is_blocking(candidate.kind, filter))
                ray.trace(candidate, crossing, hit);
        });
        return hit.fraction < end_fraction;
    });
}

} // namespace
} // namespace tz::collide

namespace tz {

std::optional<Hit> cast_ray(const CollisionSpace& space, Vec2 from, Vec2 displacement,
                            const CastFilter& filter) {
    using namespace collide;
    if (!is_finite(from + displacement))
        return {};
    return call_multiversioned([&]() -> std::optional<Hit> {
        const QueryContext context(space, {filter.categories, filter.ignored_bodies});

        SweepHit hit;
        for (std::uint32_t index = 0; index < context.maps().size(); ++index)
            trace_map(context, index, from, displacement, filter, hit);
        if (space.bodies() || space.blocked_areas())
            trace_bodies(context, from, displacement, filter, hit);
        if (!hit)
            return {};
        const Vec2 point = hit.candidate.bounds.clamp_point(from + displacement * hit.fraction);
        return Hit{context.make_contact(hit.candidate, point, hit.normal), hit.fraction};
    });
}

} // namespace tz
