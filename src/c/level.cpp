#include "c/handles.hpp"

using namespace tz;
using namespace tz::c;

struct tz_level_load {
    std::optional<LevelLoad> value; ///< Empty once the level has been taken.

    tz_status check() const { return value ? TZ_OK : TZ_ERROR_STALE; }
};

namespace tz::c {
namespace {

Result<tz_level*> make_level_handle(Result<Level> loaded) {
    if (!loaded)
        return loaded.error();
    auto level = std::make_unique<tz_level>();
    level->bind(level->owned.emplace(std::move(*loaded)));
    level->map.warnings.assign(loaded.warnings());
    return level.release();
}
} // namespace

tz_level* Host::get_handle(Level& hosted_level) const {
    return level ? level : world->get_handle(hosted_level);
}

void Host::store_events(std::span<const LevelEvent> new_events) {
    events.clear();
    std::vector<Diagnostic> diagnostics;
    for (const LevelEvent& event : new_events)
        if (event.problem)
            diagnostics.push_back(*event.problem);
    problems.assign(diagnostics);
    const tz_diagnostic* next_problem = problems.get_items().data();
    convert_all(new_events, events, [&](const LevelEvent& event) {
        return tz_level_event{std::to_underlying(event.kind), event.map, to_c(event.source),
                              std::to_underlying(event.entity), event.problem ? next_problem++ : nullptr};
    });
}

tz_pose to_c(const Pose& pose) {
    return {to_c(pose.origin), to_c(pose.center), to_c(pose.size), pose.angle};
}

tz_spawn_source to_c(const SpawnSource& source) {
    return {std::to_underlying(source.object), std::to_underlying(source.layer), to_c(source.cell)};
}

tz_pick to_c(tz_level* level, const Pick& pick) {
    return {level,           std::to_underlying(pick.layer_id), std::to_underlying(pick.object_id),
            to_c(pick.cell), to_c(level->map.get(), pick.tile), to_c(pick.shift)};
}
} // namespace tz::c

tz_level* tz_load_level(const char* path, const tz_level_options* options, tz_error* error) {
    return create<tz_level>(TZ_CHECK(path, validate(options)), error, [&] {
        return make_level_handle(load_level(native_path(path), from_c(options)));
    });
}

tz_level* tz_create_level(const tz_map* map, const tz_level_options* options, tz_error* error) {
    return create<tz_level>(TZ_CHECK(map, validate(options)), error,
                            [&] { return make_level_handle(Level(map->get(), from_c(options))); });
}

tz_level* tz_level_create_instance(const tz_level* level, const tz_placement* placement, tz_error* error) {
    return create<tz_level>(TZ_CHECK(level, validate(placement)), error, [&] {
        tz_level* instance = *make_level_handle(level->value->instance(from_c(placement)));
        instance->owned_host.guard = (level->world ? level->world->host : level->owned_host).guard;
        return instance;
    });
}

tz_status tz_level_detach(tz_level* level) {
    return run(TZ_CHECK(is_idle(level), is_owned(level)), [&] {
        level->edit().detach();
        level->owned_host.guard = std::make_shared<Guard>();
    });
}

tz_status tz_level_destroy(tz_level* level) {
    return run(level ? TZ_CHECK(is_owned(level), is_idle(level)) : Check(), [&] {
        const std::unique_ptr<tz_level> owner(level);
        if (!level)
            return;
        // The handle is stale for the destroy callbacks.
        level->liveness.reset();
        level->owned_host.dispatch([&] { level->owned.reset(); });
    });
}

tz_level_load* tz_start_level_load(const char* path, const tz_level_options* options, tz_error* error) {
    return create<tz_level_load>(TZ_CHECK(path, validate(options)), error, [&] {
        return new tz_level_load{LevelLoad(native_path(path), from_c(options))};
    });
}

tz_status tz_level_load_get_progress(const tz_level_load* load, double* fraction, bool* is_ready) {
    return run(TZ_CHECK(load, fraction, is_ready), [&] {
        *is_ready = load->value->ready();
        *fraction = load->value->progress();
    });
}

tz_level* tz_level_load_take(tz_level_load* load, tz_error* error) {
    return create<tz_level>(TZ_CHECK(load), error, [&] {
        return make_level_handle(std::exchange(load->value, std::nullopt)->take());
    });
}

void tz_level_load_destroy(tz_level_load* load) {
    delete load;
}

tz_map* tz_level_get_map(tz_level* level) {
    return level ? &level->map : nullptr;
}

tz_space* tz_level_get_space(tz_level* level) {
    return level ? &level->space : nullptr;
}

tz_status tz_level_update(tz_level* level, double seconds) {
    return run(TZ_CHECK(is_idle(level), is_owned(level), std::isfinite(seconds)), [&] {
        Host& host = level->owned_host;
        host.store_events(host.dispatch([&] { return level->value->update(Seconds(seconds)); }));
    });
}

tz_status tz_level_get_events(const tz_level* level, const tz_level_event** events, size_t* count) {
    return run(TZ_CHECK(level, is_owned(level), events, count),
               [&] { export_array(level->owned_host.events, events, count); });
}

tz_status tz_level_set_placement(tz_level* level, const tz_placement* placement) {
    return run(TZ_CHECK(is_editable(level), is_owned(level), validate(placement)),
               [&] { level->value->place(from_c(placement)); });
}

tz_status tz_level_get_transform(const tz_level* level, tz_transform* map_to_game) {
    return run(TZ_CHECK(level, map_to_game), [&] { *map_to_game = to_c(level->value->space().to_game()); });
}

tz_status tz_level_get_bounds(const tz_level* level, tz_rect* bounds) {
    return run(TZ_CHECK(level, bounds), [&] { *bounds = to_c(level->value->bounds()); });
}

tz_status tz_level_set_focus(tz_level* level, const tz_rect* areas, size_t count) {
    return run(TZ_CHECK(is_editable(level), is_array(areas, count)),
               [&] { level->value->set_focus(from_c(areas, count)); });
}

tz_status tz_level_set_object_collision(tz_level* level, tz_object_id object, bool is_enabled) {
    return run(TZ_CHECK(is_editable(level)), [&]() -> Check {
        TZ_REQUIRE(require_found(level->map.get().find_object(ObjectId{object}).object));
        level->value->colliders().set_object_collision(
            ObjectId{object}, is_enabled ? ObjectCollision::Enabled : ObjectCollision::Disabled);
        return {};
    });
}

tz_status tz_level_get_cell_at(const tz_level* level, tz_vec2 point, tz_point* cell) {
    return run(TZ_CHECK(level, is_finite(point), cell),
               [&] { *cell = to_c(level->value->cell_at(from_c(point))); });
}

tz_status tz_level_get_cell_pose(const tz_level* level, tz_point cell, tz_pose* pose) {
    return run(TZ_CHECK(level, is_cell(cell), pose),
               [&] { *pose = to_c(level->value->pose_of(from_c(cell))); });
}

tz_status tz_level_get_object_pose(const tz_level* level, tz_object_id object, tz_pose* pose) {
    return run(TZ_CHECK(level, pose), [&] {
        const FoundObject found = level->map.get().find_object(ObjectId{object});
        if (found)
            *pose = to_c(level->value->pose_of(found));
        return require_found(found.object);
    });
}

tz_status tz_level_pick(tz_level* level, tz_vec2 point, const tz_vec2* eye, tz_pick* pick) {
    return run(TZ_CHECK(level, is_finite(point), pick), [&] {
        const std::optional<Pick> found = level->value->pick(from_c(point), to_optional(eye));
        if (found)
            *pick = to_c(level, *found);
        return require_found(found.has_value());
    });
}

tz_restore_options tz_default_restore_options() {
    return {};
}

tz_buffer* tz_level_save_snapshot(const tz_level* level, const void* game_data, size_t size,
                                  tz_error* error) {
    return create<tz_buffer>(TZ_CHECK(is_idle(level), is_array(game_data, size)), error,
                             [&] { return to_buffer(level->value->snapshot(to_bytes(game_data, size))); });
}

tz_buffer* tz_level_restore_snapshot(tz_level* level, const void* snapshot, size_t size,
                                     const tz_restore_options* options, tz_error* error) {
    return create<tz_buffer>(TZ_CHECK(is_idle(level), is_array(snapshot, size)), error, [&] {
        const Entities entities = options && options->keep_entities ? Entities::Keep : Entities::Respawn;
        Result<std::string> game_data = level->get_host().dispatch([&] {
            return level->value->restore(to_bytes(snapshot, size), entities, get_conflicts(options));
        });
        level->map.warnings.assign(game_data.warnings());
        return to_buffer(std::move(game_data));
    });
}
