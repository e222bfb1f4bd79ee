terrazzo_add_module(level LINK Threads::Threads SOURCES
    baseline.cpp id_guard.cpp level.cpp level_load.cpp level_state.cpp object_changes.cpp pick.cpp scene_painter.cpp
    shared_map.cpp streamed_world.cpp
    spawn/entity_tracker.cpp spawn/spawn.cpp spawn/spawn_registry.cpp spawn/spawn_scanner.cpp spawn/spawn_state.cpp
    stream/asset_store.cpp stream/async_loader.cpp stream/delta_store.cpp stream/streamer.cpp stream/watched_files.cpp
    stream/world_areas.cpp stream/world_index.cpp stream/world_versions.cpp)

terrazzo_add_module(level_snapshot LINK terrazzo_deps::deflate SOURCES
    merge/apply_diff.cpp merge/compute_diff.cpp merge/field_diff.cpp merge/map_edits.cpp merge/map_outline.cpp
    merge/reference_encoder.cpp merge/reference_resolver.cpp
    snapshot/format_1.cpp snapshot/map_identity.cpp snapshot/snapshot.cpp)

terrazzo_add_module(level_versions SOURCES
    versions/align_map.cpp versions/compare_maps.cpp versions/field_text.cpp versions/find_conflicts.cpp
    versions/merge_maps.cpp versions/mergeability.cpp)
