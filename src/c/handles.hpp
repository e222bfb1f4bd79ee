#pragma once

#include "c/guard.hpp"
#include "c/loading.hpp"

#include <terrazzo/collide/geometry.hpp>
#include <terrazzo/level/level.hpp>
#include <terrazzo/level/streamed_world.hpp>
#include <terrazzo/terrazzo.h>

#include <map>
#include <optional>
#include <tuple>

// A handle holds a C++ object, and the storage of the arrays that it returns. Its `check` function, which
// `TZ_CHECK` calls, reports whether it is stale.

namespace tz::c {

/// What an owned level and a world have in common.
struct Host {
    tz_level* level = nullptr;
    tz_world* world = nullptr;
    std::shared_ptr<Guard> guard = std::make_shared<Guard>();
    /// Shared with the spawner, whose callbacks read from it which host is calling them.
    std::shared_ptr<Host*> spawner_caller = std::make_shared<Host*>();
    std::vector<tz_level_event> events;
    DiagnosticList problems;

    tz_level* get_handle(Level& hosted_level) const;
    void store_events(std::span<const LevelEvent> new_events);

    /// Calls `function`, which may change the maps and run the spawner's callbacks.
    template <class Function>
    auto dispatch(Function&& function) {
        ++guard->version;
        const auto phase = enter_phase(*guard, Phase::Spawning);
        const ScopedValue caller(*spawner_caller, this);
        return function();
    }
};

} // namespace tz::c

struct tz_map {
    tz_level* level = nullptr;
    std::optional<tz::Map> owned; ///< Set unless the map belongs to `level`.
    tz::Limits owned_limits;

    tz::c::DiagnosticList warnings;
    std::vector<tz_layer> layers;
    std::vector<tz_frame> frames;
    std::vector<tz_object> objects;
    std::vector<tz::Vec2> outline;
    std::deque<tz::Properties> property_values;
    std::deque<std::vector<tz_property>> property_arrays;

    tz_status check(tz::c::Phase max_phase = tz::c::Phase::Searching) const;
    const tz::Map& get() const;
    /// Invalidates the draw lists that show the map.
    tz::Map& edit();
    const tz::Limits& get_limits() const;
};

struct tz_space {
    tz_level* level = nullptr; ///< Either this or `world` is set.
    tz_world* world = nullptr;

    std::vector<tz::Collider> overlaps;
    std::vector<tz_collider> colliders;
    std::vector<tz_contact> contacts;
    std::vector<tz::Outline> outline_values;
    std::vector<tz_outline> outlines;
    std::vector<tz::Vec2> points;
    std::vector<tz_body_event> body_events;
    std::vector<tz::Point> cells;
    std::vector<tz::PathRequest> path_requests;
    std::vector<tz_reached_cell> reached_cells;
    tz::FieldOfView field_of_view;

    tz_status check() const;
    tz::c::Guard& get_guard() const;
    tz::CollisionSpace get_colliders() const;
    tz::Bodies& get_bodies() const;
    tz::Pathfinder& get_pathfinder() const;
    /// Returns the loaded level of `map`, or null.
    tz_level* find_level(const tz::Map* map) const;
};

struct tz_level {
    tz_world* world = nullptr; ///< Set if the level is borrowed.
    std::optional<tz::Level> owned;
    tz::c::Host owned_host{this};
    tz::Level* value = nullptr;
    std::weak_ptr<tz::Scene> liveness; ///< Expired unless `value` is valid.
    tz_map map{this};
    tz_space space{this};

    void bind(tz::Level& level) {
        value = &level;
        liveness = level.get_scene_handle();
    }

    tz_status check(tz::c::Phase max_phase = tz::c::Phase::Searching) const {
        return liveness.expired() ? tz_status{TZ_ERROR_STALE} : get_guard().check_phase(max_phase);
    }
    tz::c::Host& get_host();
    tz::c::Guard& get_guard() const;

    /// Invalidates the draw lists that show the level.
    tz::Level& edit() const {
        ++get_guard().version;
        return *value;
    }
};

struct tz_world {
    std::optional<tz::StreamedWorld> value;
    bool is_being_destroyed = false;
    tz::c::Host host{nullptr, this};
    tz_space space{nullptr, this};
    /// By the origin and the path of the map, so that a handle is reused when its map is loaded again.
    std::map<std::tuple<double, double, std::string>, tz_level, std::less<>> levels;
    tz::c::DiagnosticList warnings;
    std::vector<tz_world_map> maps;

    tz_status check(tz::c::Phase max_phase = tz::c::Phase::Searching) const {
        return is_being_destroyed ? tz_status{TZ_ERROR_STALE} : host.guard->check_phase(max_phase);
    }
    tz_level* get_handle(tz::Level& level);
};

inline tz::c::Host& tz_level::get_host() {
    return world ? world->host : owned_host;
}

inline tz::c::Guard& tz_level::get_guard() const {
    return *(world ? world->host : owned_host).guard;
}

inline tz_status tz_map::check(tz::c::Phase max_phase) const {
    return level ? level->check(max_phase) : tz_status{TZ_OK};
}

inline const tz::Map& tz_map::get() const {
    return level ? level->value->map() : *owned;
}

inline tz::Map& tz_map::edit() {
    return level ? level->edit().map() : *owned;
}

inline const tz::Limits& tz_map::get_limits() const {
    return level ? level->value->limits() : owned_limits;
}

namespace tz::c {

inline Check make_null_handle_failure() {
    return {TZ_ERROR_INVALID_ARGUMENT, "the map, level or world must not be null"};
}

/// Passes unless a drawing or search callback is running.
template <class Handle>
Check is_editable(const Handle* handle) {
    return handle ? Check(handle->check(Phase::Spawning)) : make_null_handle_failure();
}

/// Passes unless any callback is running.
template <class Handle>
Check is_idle(const Handle* handle) {
    return handle ? Check(handle->check(Phase::Idle)) : make_null_handle_failure();
}

inline bool is_owned(const tz_level* level) {
    return level && !level->world;
}

inline bool is_flips(tz_flips flips) {
    return is_enumerator(flips, 15);
}

inline Check require_found(bool is_found, const char* message = "a name, id or index matches nothing") {
    return {is_found ? TZ_OK : TZ_ERROR_NOT_FOUND, message};
}

Check require_layer(const Layer* layer, tz_layer_kind kind);
/// Passes for a tile of one of the map's tilesets, and for no tile.
Check require_tileset(const Map& map, tz_tile tile);
/// Passes for a tile that exists.
Check require_tile(const Map& map, tz_tile tile);

tz_map* make_map_handle(Map map, const Limits& limits);
tz_tile to_c(const Map& map, const TileRef& tile);
/// `tile` must pass `require_tileset`.
TileRef from_c(const Map& map, tz_tile tile);

Check validate(const tz_text& text);
Text from_c(const tz_text& text);
Check validate(const tz_object* object);
/// Copies the fields of `source`, except its id, into `object`.
void assign_object(const Map& map, const tz_object& source, Object& object);

Check validate(const tz_surface& surface);
tz_surface to_c(const Surface& surface);
Surface from_c(const tz_surface& surface);
Check validate(const tz_shape* shape, tz_shape_kind last_kind);
ActorShape to_actor_shape(const tz_shape& shape);
Check validate(const tz_move_options* options);
MoveOptions from_c(const tz_move_options& options);
/// Stores the contacts in `space`.
tz_move_result to_c(tz_space& space, const MoveResult& result);

Check validate(const tz_agent& agent);
Agent from_c(const tz_agent& agent);

Check validate(const tz_placement* placement);
Placement from_c(const tz_placement* placement);
Check validate(const tz_level_options* options);
LevelOptions from_c(const tz_level_options* options);

tz_pose to_c(const Pose& pose);
tz_spawn_source to_c(const SpawnSource& source);
tz_pick to_c(tz_level* level, const Pick& pick);

inline std::optional<Vec2> to_optional(const tz_vec2* point) {
    return point ? std::optional(from_c(*point)) : std::nullopt;
}

inline Conflicts get_conflicts(const tz_restore_options* options) {
    return options && options->defer_conflicts ? Conflicts::Defer : Conflicts::Refuse;
}
} // namespace tz::c
