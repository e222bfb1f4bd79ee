#include "collide/build/store.hpp"

namespace tz {
namespace {

SolidPart make_solid_part(const collide::PartProxy& proxy) {
    const collide::ShapeSet& shape_set = *proxy.instance->shape_set;
    const bool is_on_grid =
        shape_set.is_cell_outline && !proxy.part->is_line() && shape_set.source->offset() == Vec2{};
    return {proxy.bounds.rect(),
            proxy.is_oblique() || proxy.part->is_line() ? proxy.get_points() : Few<Vec2>{},
            is_on_grid ? proxy.instance->cells : IntRect{},
            proxy.cell,
            proxy.category,
            shape_set.source->layer().id,
            shape_set.object_id,
            proxy.shape().surface.type};
}

} // namespace

Colliders::Colliders(const Map& map, CollisionOptions options)
    : state_(std::make_unique<detail::ColliderState>(map, std::move(options))) {}
Colliders::Colliders(Colliders&&) noexcept = default;
Colliders& Colliders::operator=(Colliders&&) noexcept = default;
Colliders::~Colliders() = default;

const Map& Colliders::map() const {
    return state_->map();
}

const CollisionOptions& Colliders::options() const {
    return state_->options();
}

void Colliders::set_map(const Map& map) {
    state_->set_map(map);
}

void Colliders::set_object_collision(ObjectId id, ObjectCollision collision) {
    state_->set_object_collision(id, collision);
}

void Colliders::enable_all_objects() {
    state_->enable_all_objects();
}

void Colliders::prepare() {
    state_->sync();
    for (const auto& source : state_->sources())
        source->prepare();
}

void Colliders::set_focus(std::span<const Rect> areas) {
    state_->sync();
    state_->set_focus(areas);
}

void Colliders::clear_focus() {
    state_->clear_focus();
}

std::size_t Colliders::built_chunk_count() const {
    return state_->chunk_count();
}

CollisionType Colliders::type_at(Point cell) {
    state_->sync();
    CollisionType type = CollisionType::None;
    for (const auto& source : state_->sources())
        type = std::max(type, source->get_cell_type(cell));
    return type;
}

std::size_t Colliders::left_out_count() {
    state_->sync();
    std::size_t count = 0;
    for (const auto& source : state_->sources())
        count += source->count_invalid_shapes();
    return count;
}

const Revision& Colliders::get_revision() {
    state_->sync();
    return state_->revision();
}

std::optional<std::vector<Rect>> Colliders::find_changed_areas(const Revision& seen) {
    state_->sync();
    return state_->find_changes(seen).transform([](std::span<const collide::Aabb> changes) {
        std::vector<Rect> areas(changes.size());
        std::ranges::transform(changes, areas.begin(), &collide::Aabb::rect);
        return areas;
    });
}

void Colliders::collect_solids(const Rect& area, std::vector<SolidPart>& parts, CollisionType min_type) {
    if (!is_finite(area))
        return;
    state_->sync();
    const collide::Aabb bounds = collide::Aabb::from(area);
    const auto add_solids = [&](const collide::ShapeSetInstance& instance) {
        collide::for_each_part(instance, bounds, [&](const collide::PartProxy& proxy) {
            if (proxy.kind != collide::PartKind::NonBlocking && proxy.shape().surface.type >= min_type)
                parts.push_back(make_solid_part(proxy));
        });
    };
    std::ranges::for_each(state_->gather_instances(bounds), add_solids);
    std::ranges::for_each(state_->get_chunk(oversized_chunk).instances(), add_solids);
}

CollisionView CollisionSpace::sync() const {
    const Rect everywhere = Rect{}.grown(collide::empty_aabb.min.x);
    return sync({&everywhere, 1});
}

CollisionView CollisionSpace::sync(std::span<const Rect> areas) const {
    for (const PlacedColliders& map : maps())
        collide::get_store(*map.colliders).build_chunks(areas, map.offset);
    return CollisionView(*this);
}

} // namespace tz
