#include <terrazzo/adapters/entt.hpp>

#include <terrazzo/base/math.hpp>

#include <format>

namespace tz {
namespace {

/// Returns `pose` after its map has moved from one space to another.
Pose transform_pose(const Pose& pose, const GameSpace& from, const GameSpace& to) {
    const Transform move = to.to_game() * from.to_map();
    const Transform axes = move * Transform::rotation(pose.angle);
    return {move(pose.origin), move(pose.center), pose.size * Vec2{length(axes.x_axis), length(axes.y_axis)},
            compute_atan2_degrees(axes.x_axis.y, axes.x_axis.x)};
}

/// EnTT reserves its highest index for `entt::null`, and checks for exhaustion only by an assertion.
std::size_t count_available_entities(entt::registry& registry) {
    return entt::entt_traits<entt::entity>::entity_mask - registry.storage<entt::entity>().free_list();
}

void copy_components(entt::registry& registry, entt::entity prototype, entt::entity entity,
                     const Spawn& spawn) {
    if (!registry.valid(prototype))
        return spawn.report(
            make_error(ErrorCode::InvalidArgument, std::format("the prototype, entity {}, does not exist",
                                                               entt::to_integral(prototype))));
    // A listener may create storage while a component is added, which would invalidate the iteration.
    std::vector<entt::sparse_set*> storages;
    for (auto [id, storage] : registry.storage())
        if (storage.contains(prototype) && !storage.contains(entity))
            storages.push_back(&storage);
    for (entt::sparse_set* storage : storages) {
        storage->push(entity, storage->value(prototype));
        if (!storage->contains(entity))
            spawn.report(make_error(ErrorCode::Unsupported,
                                    std::format("the prototype's component {} is not copy constructible",
                                                storage->info().name())));
    }
}

} // namespace

EnttSpawner::EnttSpawner(entt::registry& registry) : registry_(registry) {
    create = [&registry](std::span<Entity> entities) {
        std::ranges::generate(entities.first(std::min(entities.size(), count_available_entities(registry))),
                              [&] { return from_entt(registry.create()); });
    };
    destroy = [&registry](Entity entity) { registry.destroy(to_entt(entity)); };
    alive = [&registry](Entity entity) { return registry.valid(to_entt(entity)); };
    on_map = [&registry](Entity entity, Level& level) {
        registry.emplace_or_replace<MapVisuals>(to_entt(entity), level.get_scene_handle());
        registry.emplace_or_replace<Transform>(to_entt(entity), level.space().to_game());
    };
}

void EnttSpawner::blueprint(std::string class_name, entt::entity prototype) {
    blueprint(std::move(class_name),
              [prototype](entt::registry& registry, entt::entity entity, const Spawn& spawn) {
                  copy_components(registry, prototype, entity, spawn);
              });
}

Factory EnttSpawner::make_factory(Blueprint build) {
    return [this, build = std::move(build)](const Spawn& spawn) {
        const entt::entity entity = to_entt(spawn.entity);
        if (!registry_.valid(entity))
            return;
        registry_.emplace<Pose>(entity, spawn.pose);
        registry_.emplace<MapChild>(entity, to_entt(spawn.parent),
                                    spawn.object ? spawn.object->id : ObjectId::None);
        if (!readers_.empty()) {
            const PropertyView properties = spawn.properties();
            for (const Property& property : properties.resolved())
                if (const auto reader = readers_.find(property.value.custom_type); reader != readers_.end())
                    reader->second(registry_, entity, spawn,
                                   properties_of(property.value, properties.project()));
        }
        build(registry_, entity, spawn);
    };
}

void EnttSpawner::place(Level& level, const Placement& placement) {
    const GameSpace old_space = level.space();
    level.place(placement);
    const entt::entity map = to_entt(level.map_entity());
    if (map == entt::null)
        return;
    registry_.emplace_or_replace<Transform>(map, level.space().to_game());
    for (auto [entity, child, pose] : registry_.view<MapChild, Pose>().each())
        if (child.parent == map)
            pose = transform_pose(pose, old_space, level.space());
}

void draw_maps(const entt::registry& registry, DrawList& list, const View& view) {
    for (const auto [entity, visuals, to_game] : registry.view<const MapVisuals, const Transform>().each())
        if (const std::shared_ptr<Scene> scene = visuals.scene.lock())
            scene->draw(list, to_map_view(view, to_game));
}

} // namespace tz
