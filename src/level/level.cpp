#include "level/level_state.hpp"

namespace tz {

Level::Level(std::unique_ptr<detail::LevelState> state) : state_(std::move(state)) {}
Level::Level(Level&&) noexcept = default;
Level& Level::operator=(Level&&) noexcept = default;
Level::~Level() = default;

Map& Level::map() {
    return state_->shared_map->map;
}

const Map& Level::map() const {
    return state_->shared_map->map;
}

const Limits& Level::limits() const {
    return state_->loader->store->options.load.limits;
}

Level Level::instance(const Placement& placement) const {
    Level copy =
        detail::LevelState::make_level(state_->shared_map, state_->loader->store->options, placement);
    copy.state_->loader = state_->loader;
    return copy;
}

void Level::detach() {
    if (state_->shared_map.use_count() == 1)
        return;
    state_->shared_map->repair_ids();
    state_->shared_map = std::make_shared<level::SharedMap>(*state_->shared_map);
    state_->scene.set_map(map());
    state_->colliders.set_map(map());
}

const GameSpace& Level::space() const {
    return state_->space;
}

void Level::place(const Placement& placement) {
    assert(!state_->is_in_world && "a world determines the placement of its levels");
    state_->placement = placement;
    state_->space = GameSpace(placement, state_->baseline->bounds);
}

Rect Level::bounds() const {
    return space().to_game().bounds(state_->baseline->bounds);
}

Scene& Level::scene() {
    return state_->scene;
}

std::weak_ptr<Scene> Level::get_scene_handle() {
    if (!state_->scene_handle)
        state_->scene_handle = {&state_->scene, [](Scene*) {}};
    return state_->scene_handle;
}

Colliders& Level::colliders() {
    return state_->colliders;
}

Bodies& Level::bodies() {
    return state_->bodies;
}

Pathfinder& Level::paths() {
    return state_->paths;
}

void Level::set_focus(std::span<const Rect> areas) {
    level::convert_areas_to_map(space(), areas, state_->focus);
    state_->colliders.set_focus(state_->focus);
}

std::span<const LevelEvent> Level::update(std::chrono::duration<double> elapsed) {
    if (!std::isfinite(elapsed.count()))
        elapsed = {};
    scene().advance(elapsed);
    state_->update(*this, elapsed, level::no_deadline);
    state_->events.report_all(scene().take_warnings());
    state_->entities.rethrow_exception();
    return state_->events.deliver();
}

void Level::draw(DrawList& list, const View& view, const DrawOptions& options) {
    const PlacedScene placed{&scene()};
    state_->painter.draw(list, {&placed, 1}, space(), view, options);
}

const DrawList& Level::frame(const Camera& camera, const DrawOptions& options) {
    const PlacedScene placed{&scene()};
    return state_->painter.draw_frame({&placed, 1}, space(), state_->placement.y_axis, camera, options);
}

std::optional<Sprite> Level::sprite_of(const Object& object, Vec2 position) const {
    return state_->scene.make_sprite(object, position);
}

Point Level::cell_at(Vec2 point) const {
    return space().cell_at(Grid(map().layout), point);
}

Pose Level::pose_of(Point cell) const {
    return space().pose(Grid(map().layout), cell);
}

Pose Level::pose_of(const FoundObject& object) const {
    assert(object);
    return space()
        .shifted(level::compute_layer_offset(*object.layer, map()))
        .pose(Grid(map().layout), *object);
}

void Level::spawn(Spawner& spawner) {
    state_->spawn(*this, spawner, level::no_deadline);
    state_->entities.rethrow_exception();
}

void Level::despawn() {
    state_->entities.despawn();
    state_->invalidate_object_filter();
    state_->entities.rethrow_exception();
}

bool Level::remove(Entity entity) {
    const bool is_removed = state_->entities.remove(entity);
    state_->entities.rethrow_exception();
    return is_removed;
}

void Level::respawn(ObjectId object) {
    state_->shared_map->repair_ids();
    state_->synchronize_with_baseline();
    state_->entities.reset_object(object);
    state_->entities.synchronize(*this);
    scene().invalidate_object(object);
    state_->entities.rethrow_exception();
}

Entity Level::entity_of(ObjectId object) const {
    return object == ObjectId::None ? Entity::None : state_->entities.find_entity({object});
}

Entity Level::entity_of(LayerId layer, Point cell) const {
    return state_->entities.find_entity({ObjectId::None, layer, cell});
}

Entity Level::map_entity() const {
    return state_->entities.get_map_entity();
}

std::optional<SpawnSource> Level::source_of(Entity entity) const {
    return state_->entities.find_source(entity);
}

std::string Level::snapshot(std::string_view game_data) const {
    return serialize(level::LevelSnapshot{state_->scene.time().count(),
                                          state_->compute_delta(*state_->loader->store),
                                          std::string(game_data)},
                     state_->baseline->map.path);
}

Result<std::string> Level::restore(std::string_view snapshot, Entities entities, Conflicts conflicts) {
    Result<level::LevelSnapshot> saved =
        level::deserialize_level(snapshot, state_->baseline->map.path, limits());
    if (!saved)
        return saved.error();
    if (entities == Entities::Respawn)
        saved->delta.spawns.current.erase_live_records();
    return prepare_restore(saved->delta, *state_->shared_map, *state_->loader->store, conflicts)
        .transform([&](level::RestoredState restored) {
            state_->synchronize_with_baseline();
            // Destroy hooks run first, so that their edits are replaced along with the rest of the map.
            const bool respawns = entities == Entities::Respawn;
            const std::weak_ptr<Spawner> spawner = state_->entities.get_spawner_handle();
            if (respawns)
                state_->entities.despawn();
            state_->assign(std::move(restored));
            scene().set_time(std::chrono::duration<double>(saved->seconds));
            if (respawns && !spawner.expired())
                state_->spawn(*this, *spawner.lock(), level::no_deadline);
            state_->entities.rethrow_exception();
            return std::move(saved->game_data);
        });
}

} // namespace tz
