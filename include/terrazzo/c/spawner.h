/// \file
/// Creates the game's entities from objects and tiles. In a callback, a call that would update, restore,
/// spawn or destroy the level, or add or remove its objects or layers, is `TZ_ERROR_BUSY`.
#ifndef TERRAZZO_C_SPAWNER_H
#define TERRAZZO_C_SPAWNER_H

#include <terrazzo/c/level.h>

TZ_BEGIN_DECLARATIONS

/// The factories for classes of objects and tiles. One serves any number of levels, on one thread.
typedef struct tz_spawner tz_spawner;

/// The argument of a factory, valid during the call.
typedef struct tz_spawn {
    tz_level* level; ///< Borrowed.
    tz_entity entity;
    tz_entity parent; ///< The map's own entity, if the spawner has `on_map`.
    tz_spawn_source source;
    tz_tile tile; ///< The cell's or the object's, if any.
    tz_pose pose;
    tz_properties properties; ///< The object's or else the tile's.
} tz_spawn;

/// Every entity exists before any factory runs, so `tz_level_get_entity` resolves references between objects.
typedef void (*tz_factory)(void* user_data, const tz_spawn* spawn);

/// All zero by default. Every function is optional.
typedef struct tz_spawner_options {
    void* user_data;
    /// Stores a new entity in each element. Without it, entities are numbered from 1.
    void (*create)(void* user_data, tz_entity* entities, size_t count);
    /// Called for each live entity that a level despawns.
    void (*destroy)(void* user_data, tz_entity entity);
    /// Lets the game destroy entities by itself: one that is not alive counts as removed.
    bool (*is_alive)(void* user_data, tz_entity entity);
    /// If set, each map has an entity too. Called before any factory, with the borrowed level.
    void (*on_map)(void* user_data, tz_entity entity, tz_level* level);
    bool spawn_hidden; ///< Hidden objects, and those of hidden layers, spawn too.
} tz_spawner_options;

/// Returns the default options, by value.
TZ_API tz_spawner_options tz_default_spawner_options(void);
/// Returns an owned spawner without factories.
TZ_API tz_spawner* tz_create_spawner(const tz_spawner_options* options, tz_error* error);
/// Sets the factory for the objects of a class, which the level then no longer draws.
TZ_API tz_status tz_spawner_set_object_factory(tz_spawner* spawner, const char* class_name,
                                               tz_factory factory, void* user_data);
/// Sets the factory for each cell whose tile is of a class. Removing the tile despawns the entity.
TZ_API tz_status tz_spawner_set_tile_factory(tz_spawner* spawner, const char* class_name, tz_factory factory,
                                             void* user_data);
/// Frees `spawner`. Levels that used it no longer create or destroy entities.
TZ_API tz_status tz_spawner_destroy(tz_spawner* spawner);

/// Spawns everything in an owned level that has a factory. Updates then keep the entities consistent with the
/// map. The level does not own `spawner`.
TZ_API tz_status tz_level_spawn(tz_level* level, tz_spawner* spawner);
/// Destroys every entity of the level.
TZ_API tz_status tz_level_despawn(tz_level* level);
/// Destroys an entity permanently, in snapshots too. Its object is no longer drawn or solid.
TZ_API tz_status tz_level_remove_entity(tz_level* level, tz_entity entity);
/// Destroys an object's entity, if it has one, and spawns it again, even if it was removed.
TZ_API tz_status tz_level_respawn(tz_level* level, tz_object_id object);
/// Returns the entity of an object or a cell, or with all zero the map's own; `TZ_NO_ENTITY` if there is
/// none.
TZ_API tz_entity tz_level_get_entity(const tz_level* level, tz_spawn_source source);
/// Gets what `entity` was spawned from.
TZ_API tz_status tz_level_get_entity_source(const tz_level* level, tz_entity entity, tz_spawn_source* source);

TZ_END_DECLARATIONS

#endif
