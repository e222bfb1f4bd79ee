#include "collide/query/sweep.hpp"

namespace tz::collide {
namespace {

bool is_same_solid(const Candidate& a, const Candidate& b) {
    if (QueryContext::get_owner(a) != QueryContext::get_owner(b))
        return false;
    if (!a.proxy)
        return true;
    const ShapeSet& first = *a.part->shape_set;
    const ShapeSet& second = *b.part->shape_set;
    const IntRect& first_cells = a.proxy->instance->cells;
    const IntRect& second_cells = b.proxy->instance->cells;
    if (!first.cell_filler)
        return &first == &second && first_cells == second_cells;
    // A block of cells is split at chunk borders, and each chunk has its own clipped copy of it.
    const int margin = Chunk::of(first_cells.position()) == Chunk::of(second_cells.position()) ? 0 : 1;
    return first.cell_filler == second.cell_filler &&
           !intersection(first_cells.grown(margin), second_cells).empty();
}

} // namespace

Candidate& CandidateList::append_to_heap() {
    if (size_ == inline_capacity)
        heap_.assign(std::begin(storage_), std::end(storage_));
    return heap_.emplace_back();
}

void Sweeper::exclude_solids(std::vector<Candidate> parts) {
    excluded_parts_ = std::move(parts);
    cached_area_ = empty_aabb;
}

void Sweeper::add_obstacle(const Candidate& candidate) {
    if (candidate.kind != PartKind::NonBlocking)
        obstacles_.push_back(candidate);
    else
        has_found_sensor_ |= context_.get_surface(candidate).type == CollisionType::Sensor;
}

void Sweeper::list_obstacles(const Aabb& area) {
    obstacles_.clear();
    cached_area_ = area;
    if (included_owner_ || excluded_owner_ || !excluded_parts_.empty())
        return list_filtered_obstacles(area);
    context_.for_each_candidate(
        area, [&](const Aabb& bounds) { return bounds.overlaps(area); },
        [&](const Candidate& candidate) { add_obstacle(candidate); });
}

void Sweeper::list_filtered_obstacles(const Aabb& area) {
    const auto overlaps_area = [&](const Aabb& bounds) { return bounds.overlaps(area); };
    const auto add_if_included = [&](const Candidate& candidate) {
        const PartOwner owner = QueryContext::get_owner(candidate);
        if (owner == included_owner_.value_or(owner) && owner != excluded_owner_ &&
            std::ranges::none_of(excluded_parts_,
                                 [&](const Candidate& part) { return is_same_solid(part, candidate); }))
            add_obstacle(candidate);
    };
    if (!included_owner_)
        context_.for_each_candidate(area, overlaps_area, add_if_included);
    else if (included_owner_->origin == PartOrigin::Body)
        context_.for_each_body_candidate(included_owner_->index, overlaps_area, add_if_included);
    else
        context_.for_each_map_candidate(included_owner_->index, area, overlaps_area, add_if_included);
}

/// Returns whether `shape` is passing through a one-way edge that connects to `edge`, whose end must then not
/// catch it.
bool Sweeper::is_crossing_platform(const Candidate& edge, const QueryShape& shape) const {
    return std::ranges::any_of(obstacles_.items(), [&](const Candidate& other) {
        return other.kind == PartKind::OneWayEdge &&
               other.bounds.overlaps(edge.bounds.grown(linear_tolerance)) && penetrates(other, shape);
    });
}

TZ_NEVER_INLINE TZ_INLINE_CALLS SweepHit Sweeper::sweep(const QueryShape& shape, Vec2 displacement,
                                                        double min_platform_normal_up) {
    SweepHit first;
    ContactFeature feature = ContactFeature::Face;
    const double tolerance =
        linear_tolerance / std::max({std::abs(displacement.x), std::abs(displacement.y), linear_tolerance});
    const auto test_candidate = [&](const Candidate& candidate) {
        const std::optional<SweepEntry> entry = find_entry(candidate, shape, displacement, tolerance);
        if (!entry)
            return;
        if (candidate.kind == PartKind::OneWayEdge &&
            (-entry->normal.y < min_platform_normal_up ||
             (shape.is_round && entry->feature != ContactFeature::Face &&
              is_crossing_platform(candidate, shape.moved(displacement * entry->fraction)))))
            return;
        const bool is_simultaneous = std::abs(entry->fraction - first.fraction) <= tolerance;
        if (!first || (is_simultaneous && entry->feature != feature ? entry->feature < feature
                                                                    : entry->fraction < first.fraction)) {
            first.assign(entry->fraction, entry->normal, candidate);
            feature = entry->feature;
        }
    };
    const auto search_area = [&](const Aabb& area, double end_fraction) {
        for (const Candidate& candidate : find_obstacles(area))
            if (candidate.bounds.overlaps(area))
                test_candidate(candidate);
        return first && first.fraction < end_fraction;
    };
    if (const Aabb area = shape.bounds.swept(displacement).grown(linear_tolerance);
        cached_area_.contains(area))
        search_area(area, 1);
    else
        context_.for_each_segment(shape.bounds, displacement, search_area);
    return first;
}

} // namespace tz::collide
