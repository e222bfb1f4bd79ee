#include "collide/query/sweep.hpp"

#include <tuple>

namespace tz::collide {
namespace {

bool contains_point(const Candidate& candidate, Vec2 point) {
    return compute_separation(candidate, {{point, point}}).gap <= linear_tolerance;
}

/// Appends the colliders that have a part in `area` which passes `test(const Candidate&)`, each once.
template <class Test>
void collect_colliders(const CollisionSpace& space, const Aabb& area, const OverlapFilter& filter,
                       std::vector<Collider>& colliders, Test test) {
    if (!is_finite(area.min) || !is_finite(area.max) || !area.overlaps(area))
        return;
    // The key contains no address, so the order of the results is reproducible.
    using SortKey = std::tuple<PartOrigin, std::uint32_t, std::size_t, std::uint64_t, int, int, std::size_t>;
    std::vector<std::pair<SortKey, Collider>> found;
    const CollisionSpace unblocked_space = space.with_blocked_areas(nullptr);
    const QueryContext context(unblocked_space, {filter.categories, filter.ignored_bodies});
    const auto add_part = [&](const Candidate& part, Point cell) {
        if (!test(part))
            return;
        const Collider collider = context.make_collider(part, cell);
        SortKey key{part.origin, part.index, 0, 0, 0, 0, 0};
        if (part.proxy) {
            const ShapeSet& shape_set = *part.part->shape_set;
            const auto sources = get_store(*context.maps()[part.index].colliders).sources();
            const auto source =
                std::ranges::find(sources, shape_set.source, &std::unique_ptr<LayerSource>::get);
            const std::uint64_t order =
                collider.object ? collider.layer->objects()->get_order_key(shape_set.object_slot) : 0;
            key = {part.origin, part.index, source - sources.begin(), order,
                   cell.y,      cell.x,     part.part->shape_index};
        }
        found.emplace_back(key, collider);
    };
    const Aabb padded_area = area.grown(linear_tolerance);
    context.for_each_candidate(
        padded_area, [&](const Aabb& bounds) { return bounds.overlaps(padded_area); },
        [&](const Candidate& candidate) { for_each_cell_part(candidate, padded_area, add_part); });
    std::ranges::sort(found, {}, &std::pair<SortKey, Collider>::first);
    for (std::size_t i = 0; i < found.size(); ++i)
        if (i == 0 || found[i].first != found[i - 1].first)
            colliders.push_back(found[i].second);
}

std::vector<Collider> list_overlaps(const CollisionSpace& space, const ActorShape& shape,
                                    const OverlapFilter& filter) {
    std::vector<Collider> colliders;
    collect_overlaps(space, shape, colliders, filter);
    return colliders;
}

} // namespace
} // namespace tz::collide

namespace tz {

TileRef Collider::tile() const {
    if (!layer)
        return {};
    return object ? object->tile : map->tile(layer->tiles()->at(cell));
}

PropertyView Collider::properties() const {
    const Project* project = map ? map->project.get() : nullptr;
    return object ? properties_of(*object, project) : properties_of(tile(), project);
}

std::optional<Hit> cast_shape(const CollisionSpace& space, const ActorShape& shape, Vec2 displacement,
                              const CastFilter& filter) {
    using namespace collide;
    const Rect box = get_shape_bounds(shape);
    const QueryShape start{{box.position(), box.position() + to_sweepable_size(box.size())}, is_round(shape)};
    if (!is_finite(start.bounds.max + displacement))
        return {};
    const QueryContext context(space, {filter.categories, filter.ignored_bodies});
    Sweeper sweeper(context);
    if (const Candidate* penetrated = sweeper.find_penetrated(start))
        return Hit{context.make_contact({0, {}, *penetrated, true}, start), 0};
    const SweepHit hit = sweeper.sweep(start, displacement,
                                       filter.platforms == Platforms::Block ? all_platforms : no_platforms);
    if (!hit)
        return {};
    return Hit{context.make_contact(hit, start.moved(displacement * hit.fraction)), hit.fraction};
}

std::optional<Hit> cast_box(const CollisionSpace& space, const Rect& box, Vec2 displacement,
                            const CastFilter& filter) {
    return cast_shape(space, box, displacement, filter);
}

void collect_overlaps(const CollisionSpace& space, const ActorShape& shape, std::vector<Collider>& colliders,
                      const OverlapFilter& filter) {
    using namespace collide;
    const QueryShape query{Aabb::from(get_shape_bounds(shape)), is_round(shape)};
    collect_colliders(space, query.bounds, filter, colliders, [&](const Candidate& part) {
        return penetrates(part, query) || (query.is_round && contains_point(part, query.bounds.center()));
    });
}

std::vector<Collider> overlaps(const CollisionSpace& space, Vec2 point, const OverlapFilter& filter) {
    std::vector<Collider> colliders;
    collide::collect_colliders(space, {point, point}, filter, colliders, [&](const collide::Candidate& part) {
        return collide::contains_point(part, point);
    });
    return colliders;
}

std::vector<Collider> overlaps(const CollisionSpace& space, const Rect& box, const OverlapFilter& filter) {
    return collide::list_overlaps(space, box, filter);
}

std::vector<Collider> overlaps(const CollisionSpace& space, const Circle& circle,
                               const OverlapFilter& filter) {
    return collide::list_overlaps(space, circle, filter);
}

std::vector<Collider> overlaps(const CollisionSpace& space, const Capsule& capsule,
                               const OverlapFilter& filter) {
    return collide::list_overlaps(space, capsule, filter);
}

} // namespace tz
