#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/level/level.hpp>
#include <terrazzo/level/spawner.hpp>

#include <entt/entity/registry.hpp>

namespace tz {

constexpr entt::entity to_entt(Entity entity) {
    return entity == Entity::None ? entt::entity{entt::null} : static_cast<entt::entity>(entity);
}
constexpr Entity from_entt(entt::entity entity) {
    return entity == entt::null ? Entity::None : static_cast<Entity>(entity);
}

/// Members of type `entt::entity` are read from object properties.
template <>
struct EntityHandle<entt::entity> {
    static constexpr entt::entity from(Entity entity) { return to_entt(entity); }
};

/// Every spawned entity has this, and a `Pose`.
struct MapChild {
    entt::entity parent = entt::null; ///< The map's entity.
    ObjectId object = ObjectId::None; ///< `None` for a cell.
};

/// A map's entity has this, and the `Transform` from map space to game space. Remove it, and `draw_maps`
/// skips the map while its entities stay. Do not save it: `Level::spawn` adds it again.
struct MapVisuals {
    std::weak_ptr<Scene> scene; ///< Expired if the level no longer exists.
};

/// Spawns into a registry, which must outlive it. The game may destroy entities itself: an object's then
/// counts as removed, and destroying a map's despawns the level in its next `update`. Entities beyond the
/// number that EnTT can identify are not spawned, and give a `Problem` event.
class TERRAZZO_API EnttSpawner : public Spawner {
public:
    using Blueprint = std::function<void(entt::registry&, entt::entity, const Spawn&)>;

    explicit EnttSpawner(entt::registry& registry);

    /// Objects of the class get these components. A described one is read from the object's properties, and
    /// omitted on a mismatch; any other has its default value.
    template <class... Components>
    void blueprint(std::string class_name) {
        blueprint(std::move(class_name),
                  []([[maybe_unused]] entt::registry& registry, [[maybe_unused]] entt::entity entity,
                     [[maybe_unused]] const Spawn& spawn) {
                      [[maybe_unused]] const PropertyView properties = spawn.properties();
                      (add<Components>(registry, entity, spawn, properties), ...);
                  });
    }
    /// Objects of the class get copies of `components`.
    template <class... Components>
    void blueprint(std::string class_name, std::tuple<Components...> components) {
        blueprint(std::move(class_name),
                  [components](entt::registry& registry, entt::entity entity, const Spawn&) {
                      (add_copy(registry, entity, std::get<Components>(components)), ...);
                  });
    }
    /// Objects of the class get copies of the components that `prototype` has when they spawn. A component
    /// that cannot be copied, or a destroyed prototype, gives a `Problem` event.
    void blueprint(std::string class_name, entt::entity prototype);
    /// Objects of the class are passed to `build`, after their other components have been added.
    void blueprint(std::string class_name, Blueprint build) {
        on(std::move(class_name), make_factory(std::move(build)));
    }
    /// Each cell whose tile is of the class is passed to `build`.
    void tile_blueprint(std::string class_name, Blueprint build) {
        on_tile(std::move(class_name), make_factory(std::move(build)));
    }

    /// For every spawned entity, a property of one of these described classes becomes a component.
    template <Described... Components>
    void components() {
        ((readers_[std::string(describe(Tag<Components>{}).name)] = &add<Components>), ...);
    }

    /// Calls `Level::place`, and updates the map's entity and the poses of its children.
    void place(Level& level, const Placement& placement);

private:
    using Reader = void (*)(entt::registry&, entt::entity, const Spawn&, const PropertyView&);

    template <class Component>
    static void add(entt::registry& registry, entt::entity entity, [[maybe_unused]] const Spawn& spawn,
                    [[maybe_unused]] const PropertyView& from) {
        if constexpr (!Described<Component> || std::is_empty_v<Component>)
            registry.emplace_or_replace<Component>(entity);
        else if (auto value = spawn.read<Component>(from))
            registry.emplace_or_replace<Component>(entity, std::move(*value));
    }

    template <class Component>
    static void add_copy(entt::registry& registry, entt::entity entity,
                         [[maybe_unused]] const Component& value) {
        if constexpr (std::is_empty_v<Component>)
            registry.emplace_or_replace<Component>(entity);
        else
            registry.emplace_or_replace<Component>(entity, value);
    }

    Factory make_factory(Blueprint build);

    entt::registry& registry_;
    std::map<std::string, Reader, std::less<>> readers_;
};

/// Draws each map that has its `MapVisuals`. The view is in game space.
TERRAZZO_API void draw_maps(const entt::registry& registry, DrawList& list, const View& view);

} // namespace tz
