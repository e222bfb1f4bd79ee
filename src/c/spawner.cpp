#include "c/handles.hpp"

#include <terrazzo/level/spawner.hpp>

using namespace tz;
using namespace tz::c;

struct tz_spawner {
    Spawner value;
    std::shared_ptr<Host*> caller = std::make_shared<Host*>(); ///< Points to null outside callbacks.

    tz_status check() const { return *caller ? TZ_ERROR_BUSY : TZ_OK; }
};

namespace {

Factory wrap_factory(const tz_spawner* spawner, tz_factory factory, void* user_data) {
    return [=](const Spawn& spawn) {
        tz_level* level = (*spawner->caller)->get_handle(spawn.level);
        const tz_object_id object = spawn.object ? std::to_underlying(spawn.object->id) : 0;
        const tz_tile tile = to_c(spawn.level.map(), spawn.tile);
        const tz_spawn argument{level,
                                std::to_underlying(spawn.entity),
                                std::to_underlying(spawn.parent),
                                {object, std::to_underlying(spawn.layer.id), to_c(spawn.cell)},
                                tile,
                                to_c(spawn.pose),
                                {&level->map, spawn.object ? TZ_OWNER_OBJECT : TZ_OWNER_TILE, object, tile}};
        factory(user_data, &argument);
    };
}

void connect_callbacks(tz_spawner& spawner, const tz_spawner_options& options) {
    spawner.value.hidden = options.spawn_hidden ? Hidden::Spawn : Hidden::Skip;
    if (options.create)
        spawner.value.create = [options](std::span<Entity> entities) {
            options.create(options.user_data, reinterpret_cast<tz_entity*>(entities.data()), entities.size());
        };
    if (options.destroy)
        spawner.value.destroy = [options](Entity entity) {
            options.destroy(options.user_data, std::to_underlying(entity));
        };
    if (options.is_alive)
        spawner.value.alive = [options](Entity entity) {
            return options.is_alive(options.user_data, std::to_underlying(entity));
        };
    if (options.on_map)
        spawner.value.on_map = [options, &spawner](Entity entity, Level& level) {
            options.on_map(options.user_data, std::to_underlying(entity),
                           (*spawner.caller)->get_handle(level));
        };
}

/// A factory may spawn another level, such as an instance of a room, with the same spawner.
template <class Target>
void attach_spawner(Host& host, Target& target, tz_spawner& spawner) {
    host.spawner_caller = spawner.caller;
    host.dispatch([&] { target.spawn(spawner.value); });
}
} // namespace

tz_spawner_options tz_default_spawner_options() {
    return {};
}

tz_spawner* tz_create_spawner(const tz_spawner_options* options, tz_error* error) {
    return create<tz_spawner>({}, error, [&] {
        auto spawner = std::make_unique<tz_spawner>();
        connect_callbacks(*spawner, get_or_default(options, tz_default_spawner_options));
        return spawner.release();
    });
}

tz_status tz_spawner_set_object_factory(tz_spawner* spawner, const char* class_name, tz_factory factory,
                                        void* user_data) {
    return run(TZ_CHECK(spawner, class_name, factory),
               [&] { spawner->value.on(class_name, wrap_factory(spawner, factory, user_data)); });
}

tz_status tz_spawner_set_tile_factory(tz_spawner* spawner, const char* class_name, tz_factory factory,
                                      void* user_data) {
    return run(TZ_CHECK(spawner, class_name, factory),
               [&] { spawner->value.on_tile(class_name, wrap_factory(spawner, factory, user_data)); });
}

tz_status tz_spawner_destroy(tz_spawner* spawner) {
    return destroy_handle(spawner);
}

tz_status tz_level_spawn(tz_level* level, tz_spawner* spawner) {
    return run(TZ_CHECK(is_idle(level), is_owned(level), spawner != nullptr),
               [&] { attach_spawner(level->owned_host, *level->value, *spawner); });
}

tz_status tz_world_spawn(tz_world* world, tz_spawner* spawner) {
    return run(TZ_CHECK(is_idle(world), spawner != nullptr),
               [&] { attach_spawner(world->host, *world->value, *spawner); });
}

tz_status tz_level_despawn(tz_level* level) {
    return run(TZ_CHECK(is_idle(level)),
               [&] { level->get_host().dispatch([&] { level->value->despawn(); }); });
}

tz_status tz_level_remove_entity(tz_level* level, tz_entity entity) {
    return run(TZ_CHECK(is_editable(level)), [&] {
        return require_found(
            level->get_host().dispatch([&] { return level->value->remove(Entity{entity}); }));
    });
}

tz_status tz_level_respawn(tz_level* level, tz_object_id object) {
    return run(TZ_CHECK(is_idle(level)), [&]() -> Check {
        TZ_REQUIRE(require_found(level->map.get().find_object(ObjectId{object}).object));
        level->get_host().dispatch([&] { level->value->respawn(ObjectId{object}); });
        return {};
    });
}

tz_entity tz_level_get_entity(const tz_level* level, tz_spawn_source source) {
    return std::to_underlying(get_or(Entity::None, TZ_CHECK(level), [&] {
        if (source.object != 0)
            return level->value->entity_of(ObjectId{source.object});
        return source.layer != 0 ? level->value->entity_of(LayerId{source.layer}, from_c(source.cell))
                                 : level->value->map_entity();
    }));
}

tz_status tz_level_get_entity_source(const tz_level* level, tz_entity entity, tz_spawn_source* source) {
    return run(TZ_CHECK(level, source), [&] {
        const std::optional<SpawnSource> found = level->value->source_of(Entity{entity});
        if (found)
            *source = to_c(*found);
        return require_found(found.has_value());
    });
}
