#include "collide/bodies/simulation.hpp"

namespace tz {

Bodies::Bodies(const CollisionSpace& space) : state_(std::make_unique<detail::BodiesState>()) {
    set_space(space);
}
Bodies::Bodies(Bodies&&) noexcept = default;
Bodies& Bodies::operator=(Bodies&&) noexcept = default;
Bodies::~Bodies() = default;

void Bodies::set_space(const CollisionSpace& space) {
    state_->set_space(space);
}

CollisionSpace Bodies::space() const {
    return state_->space().with_bodies(this);
}

BodyId Bodies::add_actor(const ActorShape& shape, const ActorOptions& options) {
    state_->apply_map_motions();
    collide::BodyStore& store = state_->store();
    const std::uint32_t slot =
        store.add(collide::convert_shape<BodyShape>(shape), BodyKind::Actor, options.surface);
    if (slot == collide::no_slot)
        return BodyId::None;
    collide::Body& body = store[slot];
    body.ignored_bodies.assign(options.movement.ignored_bodies.begin(),
                               options.movement.ignored_bodies.end());
    body.movement = options.movement;
    body.movement.ignored_bodies = body.ignored_bodies;
    body.tile_triggers = options.tile_triggers;
    body.entity = options.entity;
    body.crushers = options.crushers;
    state_->mark_body_changed(slot);
    return store.get_id(slot);
}

BodyId Bodies::add_kinematic(const BodyShape& shape, const KinematicOptions& options) {
    collide::BodyStore& store = state_->store();
    const std::uint32_t slot = is_finite(options.velocity)
                                   ? store.add(shape, BodyKind::Kinematic, options.surface)
                                   : collide::no_slot;
    if (slot == collide::no_slot)
        return BodyId::None;
    store[slot].velocity = options.velocity;
    store[slot].entity = options.entity;
    state_->kinematic_slots.push_back(slot);
    state_->mark_body_changed(slot);
    return store.get_id(slot);
}

bool Bodies::remove(BodyId id) {
    const std::uint32_t slot = state_->store().find_slot(id);
    if (slot != collide::no_slot)
        state_->remove(slot);
    return slot != collide::no_slot;
}

void Bodies::clear() {
    state_->kinematic_slots.clear();
    for (std::uint32_t slot = 0; slot < state_->store().slot_count(); ++slot)
        remove(state_->store().get_id(slot));
}

std::size_t Bodies::size() const {
    return state_->store().size();
}

bool Bodies::contains(BodyId id) const {
    return state_->store().find_slot(id) != collide::no_slot;
}

std::optional<BodyState> Bodies::find(BodyId id) const {
    const collide::BodyStore& store = state_->store();
    const std::uint32_t slot = store.find_slot(id);
    if (slot == collide::no_slot)
        return {};
    return BodyState{store.get_kind(slot),     store.get_shape(slot), store.get_box(slot),
                     store.get_velocity(slot), store[slot].surface,   store[slot].entity};
}

/// Discards the motion that led to the body's previous position.
static void finish_teleport(detail::BodiesState& state, std::uint32_t slot) {
    collide::BodyStore& store = state.store();
    store[slot].motion = {};
    store[slot].target.reset();
    store[slot].segments.clear();
    if (store.get_kind(slot) == BodyKind::Actor)
        store[slot].velocity = {};
    state.mark_body_changed(slot);
}

bool Bodies::set_position(BodyId id, Vec2 position) {
    collide::BodyStore& store = state_->store();
    const std::uint32_t slot = store.find_slot(id);
    if (slot == collide::no_slot || !is_finite(position + store[slot].size))
        return false;
    if (store.get_kind(slot) == BodyKind::Actor)
        state_->apply_map_motions();
    store.set_position(slot, position);
    finish_teleport(*state_, slot);
    return true;
}

bool Bodies::set_shape(BodyId id, const BodyShape& shape) {
    collide::BodyStore& store = state_->store();
    const std::uint32_t slot = store.find_slot(id);
    if (slot == collide::no_slot)
        return false;
    if (store.get_kind(slot) == BodyKind::Actor)
        state_->apply_map_motions();
    if (!store.set_shape(slot, shape, store.get_kind(slot), store[slot].surface))
        return false;
    finish_teleport(*state_, slot);
    return true;
}

bool Bodies::set_surface(BodyId id, const Surface& surface) {
    collide::BodyStore& store = state_->store();
    const std::uint32_t slot = store.find_slot(id);
    if (slot == collide::no_slot)
        return false;
    const Vec2 position = store.get_bounds(slot).min;
    store.set_shape(slot, store.get_shape(slot), store.get_kind(slot), surface);
    store.set_position(slot, position); // A circle's corner does not round-trip exactly through its center.
    state_->mark_body_changed(slot);
    return true;
}

std::optional<MoveResult> Bodies::move(BodyId id, Vec2 displacement) {
    const std::uint32_t slot = state_->store().find_slot(id);
    if (slot == collide::no_slot)
        return {};
    return move(id, displacement, state_->store()[slot].movement);
}

std::optional<MoveResult> Bodies::move(BodyId id, Vec2 displacement, const MoveOptions& options) {
    /// Default-initializes the result: `emplace()` would also zero the storage of its empty contacts.
    struct EmptyResult {
        operator MoveResult() const {
            MoveResult empty;
            return empty;
        }
    };
    std::optional<MoveResult> result;
    const std::uint32_t slot = state_->store().find_slot(id, BodyKind::Actor);
    if (slot != collide::no_slot && is_finite(state_->store().get_bounds(slot).max + displacement))
        call_multiversioned(
            [&] { state_->move_actor(slot, displacement, options, result.emplace(EmptyResult{})); });
    return result;
}

bool Bodies::set_velocity(BodyId id, Vec2 velocity) {
    const std::uint32_t slot = state_->store().find_slot(id, BodyKind::Kinematic);
    if (slot == collide::no_slot || !is_finite(velocity))
        return false;
    collide::Body& body = state_->store()[slot];
    body.velocity = velocity;
    body.target.reset();
    body.stops_next_update = false;
    return true;
}

bool Bodies::set_target(BodyId id, Vec2 position) {
    const std::uint32_t slot = state_->store().find_slot(id, BodyKind::Kinematic);
    if (slot == collide::no_slot || !is_finite(position))
        return false;
    state_->store()[slot].target = position;
    return true;
}

std::span<const BodyEvent> Bodies::update(std::chrono::duration<double> elapsed) {
    state_->update(elapsed.count() > 0 && std::isfinite(elapsed.count()) ? elapsed.count() : 0);
    return events();
}

std::span<const BodyEvent> Bodies::events() const {
    return state_->events();
}

} // namespace tz
