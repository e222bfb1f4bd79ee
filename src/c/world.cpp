#include "c/handles.hpp"

using namespace tz;
using namespace tz::c;

tz_level* tz_world::get_handle(Level& level) {
    const Vec2 origin = level.space().to_game().origin;
    auto found = levels.find(std::tuple(origin.x, origin.y, std::string_view(level.map().path)));
    if (found == levels.end())
        found = levels.try_emplace({origin.x, origin.y, level.map().path}).first;
    tz_level& handle = found->second;
    handle.world = this;
    if (handle.value != &level || handle.liveness.expired())
        handle.bind(level);
    return &handle;
}

namespace {

/// Makes the handles of maps that were loaded again valid.
void refresh_level_handles(tz_world& world) {
    for (const WorldLevel& loaded : world.value->levels())
        world.get_handle(*loaded.level);
}
} // namespace

tz_stream_options tz_default_stream_options() {
    const StreamOptions options;
    return {options.load_margin, options.unload_margin, options.changes_per_update,
            static_cast<int32_t>(options.time_budget.count())};
}

tz_world* tz_load_world(const char* path, const tz_level_options* options, const tz_stream_options* streaming,
                        tz_error* error) {
    const tz_stream_options stream = get_or_default(streaming, tz_default_stream_options);
    return create<tz_world>(
        TZ_CHECK(path, validate(options), stream.load_margin >= 0, stream.unload_margin >= 0,
                 stream.changes_per_update > 0, stream.budget_microseconds >= 0),
        error, [&]() -> Result<tz_world*> {
            Result<StreamedWorld> loaded =
                stream_world(native_path(path), from_c(options),
                             {stream.load_margin, stream.unload_margin, stream.changes_per_update,
                              std::chrono::microseconds(stream.budget_microseconds)});
            if (!loaded)
                return loaded.error();
            auto world = std::make_unique<tz_world>();
            world->value.emplace(std::move(*loaded));
            world->warnings.assign(loaded.warnings());
            return world.release();
        });
}

tz_status tz_world_destroy(tz_world* world) {
    return run(world ? is_idle(world) : Check(), [&] {
        const std::unique_ptr<tz_world> owner(world);
        if (!world)
            return;
        // All handles are stale for the destroy callbacks.
        world->is_being_destroyed = true;
        for (auto& [key, level] : world->levels)
            level.liveness.reset();
        world->host.dispatch([&] { world->value.reset(); });
    });
}

tz_status tz_world_get_warnings(const tz_world* world, const tz_diagnostic** warnings, size_t* count) {
    return run(TZ_CHECK(world, warnings, count),
               [&] { export_array(world->warnings.get_items(), warnings, count); });
}

tz_status tz_world_set_focus(tz_world* world, const tz_rect* areas, size_t count) {
    return run(TZ_CHECK(is_idle(world), is_array(areas, count)),
               [&] { world->value->set_focus(from_c(areas, count)); });
}

tz_status tz_world_update(tz_world* world, double seconds) {
    return run(TZ_CHECK(is_idle(world), std::isfinite(seconds)), [&] {
        world->host.store_events(
            world->host.dispatch([&] { return world->value->update(Seconds(seconds)); }));
        refresh_level_handles(*world);
    });
}

tz_status tz_world_get_events(const tz_world* world, const tz_level_event** events, size_t* count) {
    return run(TZ_CHECK(world, events, count), [&] { export_array(world->host.events, events, count); });
}

bool tz_world_is_loading(const tz_world* world) {
    return get_or(false, TZ_CHECK(world), [&] { return world->value->loading(); });
}

tz_status tz_world_finish_loading(tz_world* world) {
    return run(TZ_CHECK(is_idle(world)), [&] {
        world->host.dispatch([&] { world->value->finish_loading(); });
        refresh_level_handles(*world);
    });
}

tz_status tz_world_get_maps(tz_world* world, const tz_world_map** maps, size_t* count) {
    return run(TZ_CHECK(world, maps, count), [&] {
        convert_all(world->value->world().maps, world->maps,
                    [](const WorldMap& map) { return tz_world_map{map.path.c_str(), to_c(map.area)}; });
        for (const WorldLevel& loaded : world->value->levels())
            if (loaded.map < world->maps.size())
                world->maps[loaded.map].level = world->get_handle(*loaded.level);
        export_array(world->maps, maps, count);
    });
}

tz_level* tz_world_get_level_at(tz_world* world, tz_vec2 point) {
    return get_or<tz_level*>(nullptr, TZ_CHECK(world), [&] {
        Level* level = world->value->level_at(from_c(point));
        return level ? world->get_handle(*level) : nullptr;
    });
}

tz_space* tz_world_get_space(tz_world* world) {
    return world ? &world->space : nullptr;
}

tz_status tz_world_get_transform(const tz_world* world, tz_transform* world_to_game) {
    return run(TZ_CHECK(world, world_to_game),
               [&] { *world_to_game = to_c(world->value->space().to_game()); });
}

tz_status tz_world_get_bounds(const tz_world* world, tz_rect* bounds) {
    return run(TZ_CHECK(world, bounds), [&] { *bounds = to_c(world->value->bounds()); });
}

tz_status tz_world_pick(tz_world* world, tz_vec2 point, const tz_vec2* eye, tz_pick* pick) {
    return run(TZ_CHECK(world, is_finite(point), pick), [&] {
        const std::optional<WorldPick> found = world->value->pick(from_c(point), to_optional(eye));
        if (found)
            *pick = to_c(world->get_handle(*found->level), *found);
        return require_found(found.has_value());
    });
}

tz_status tz_world_remove_entity(tz_world* world, tz_entity entity) {
    return run(TZ_CHECK(is_editable(world)), [&] {
        return require_found(world->host.dispatch([&] { return world->value->remove(Entity{entity}); }));
    });
}

tz_buffer* tz_world_save_snapshot(const tz_world* world, const void* game_data, size_t size,
                                  tz_error* error) {
    return create<tz_buffer>(TZ_CHECK(is_idle(world), is_array(game_data, size)), error,
                             [&] { return to_buffer(world->value->snapshot(to_bytes(game_data, size))); });
}

tz_buffer* tz_world_restore_snapshot(tz_world* world, const void* snapshot, size_t size,
                                     const tz_restore_options* options, tz_error* error) {
    return create<tz_buffer>(
        TZ_CHECK(is_idle(world), is_array(snapshot, size), !options || !options->keep_entities), error, [&] {
            Result<std::string> game_data = world->host.dispatch(
                [&] { return world->value->restore(to_bytes(snapshot, size), get_conflicts(options)); });
            world->warnings.assign(game_data.warnings());
            return to_buffer(std::move(game_data));
        });
}
