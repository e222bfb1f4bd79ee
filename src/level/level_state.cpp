#include "level/level_state.hpp"

#include "base/text.hpp"
#include "level/object_changes.hpp"

#include <terrazzo/grid/bounds.hpp>

#include <set>

namespace tz::level {

void convert_areas_to_map(const GameSpace& space, std::span<const Rect> in_game, std::vector<Rect>& in_map) {
    in_map.clear();
    for (const Rect& area : in_game)
        in_map.push_back(space.to_map().bounds(area));
}

Vec2 compute_layer_offset(const Layer& layer, const Map& map) {
    Vec2 offset;
    for_each_layer(map.layers, [&](const Layer& other, const LayerStyle& style) {
        if (&other == &layer)
            offset = style.offset;
    });
    return offset;
}

std::vector<std::string> list_missing_layer_names(const Map& map, const LevelOptions& options) {
    std::set<std::string> names{options.paths.layers.name,
                                options.paths.walls ? options.paths.walls->name : ""};
    for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle&) { names.erase(layer.name); });
    for (const std::size_t rule : find_unmatched_rules(map, options.collision))
        names.insert(options.collision.rules[rule].layers.name);
    names.erase("");
    return {names.begin(), names.end()};
}

Result<RestoredState> prepare_restore(const LevelDelta& delta, const SharedMap& shared_map, AssetStore& store,
                                      Conflicts conflicts) {
    const Baseline& baseline = *shared_map.baseline;
    if (!is_same_map(delta.identity, baseline.get_identity(), baseline.map, *store.options.load.files))
        return make_error(ErrorCode::WrongFileKind,
                          "the snapshot is of another map, " + quote_text(delta.identity.path),
                          {baseline.map.path});
    MergedMap merged = shared_map.merge(delta.edits, store);
    for (Diagnostic conflict : merged.conflicts)
        if (conflict.code == ErrorCode::CorruptData ||
            (conflict.severity == Severity::Error && conflicts == Conflicts::Refuse)) {
            conflict.message.insert(0, "the snapshot does not fit: ");
            return conflict;
        }
    TranslatedHistory spawns = translate_history(delta.spawns, delta.edits.current.outline, baseline.map,
                                                 merged.map, merged.renumbered);
    std::vector<Diagnostic> warnings = to_pending_edit_warnings(std::move(merged.conflicts));
    return {RestoredState{std::move(merged), std::move(spawns)}, std::move(warnings)};
}

} // namespace tz::level

namespace tz::detail {
namespace {

/// A predicate is the game's code, which must not run on a loading thread.
bool has_layer_predicate(const CollisionOptions& options) {
    return std::ranges::any_of(
        options.rules, [](const CollisionRule& rule) { return static_cast<bool>(rule.layers.predicate); });
}

} // namespace

LevelState::LevelState(std::shared_ptr<level::SharedMap> map, const LevelOptions& options,
                       const Placement& initial_placement)
    : shared_map(std::move(map)), baseline(shared_map->baseline), placement(initial_placement),
      space(placement, baseline->bounds), scene(shared_map->map),
      colliders(shared_map->map, options.collision), paths(colliders, options.paths) {
    colliders.attach_bodies(&bodies);
}

/// An exception from a destroy hook has no caller to reach here, so it is discarded.
LevelState::~LevelState() {
    if (entities.get_spawner())
        entities.despawn();
}

void LevelState::prepare_caches() {
    scene.prepare();
    if (!has_layer_predicate(colliders.options()))
        colliders.prepare();
}

void LevelState::prepare_small_map() {
    constexpr std::int64_t max_chunk_count = 16;
    if (!has_layer_predicate(colliders.options()) &&
        Chunk::covering(cell_bounds(shared_map->map)).size().area() <= max_chunk_count) {
        // A shape on the border also needs the chunks beyond it.
        const std::array areas{baseline->bounds.grown(1)};
        colliders.sync(areas);
    }
}

void LevelState::invalidate_object_filter() {
    scene.set_owner_filter([this](const Object& object) { return entities.is_spawn_managed(object); });
}

void LevelState::synchronize_with_baseline() {
    while (seen_reused_id_count < shared_map->reused_ids.size())
        entities.reset_object(shared_map->reused_ids[seen_reused_id_count++]);
    if (baseline == shared_map->baseline)
        return;
    const std::shared_ptr<const level::Baseline> old_baseline = std::exchange(baseline, shared_map->baseline);
    if (!is_in_world)
        space = GameSpace(placement, baseline->bounds);
    const std::vector<level::ObjectChange> changes =
        list_object_changes(*old_baseline, *baseline, shared_map->map);
    const auto add_events = [&](auto is_selected) {
        for (const level::ObjectChange& change : changes)
            if (is_selected(change.kind))
                events.add(change.kind, change.source, entities.find_entity(change.source));
    };
    events.add(LevelEvent::Kind::Reloaded);
    add_events([](LevelEvent::Kind kind) { return kind == LevelEvent::Kind::ObjectRemoved; });
    entities.set_history(translate_history(entities.get_history(), old_baseline->get_outline(), baseline->map,
                                           shared_map->map, shared_map->renumbered));
    add_events([](LevelEvent::Kind kind) { return kind != LevelEvent::Kind::ObjectRemoved; });
    for (const level::ObjectChange& change : changes)
        if (change.has_new_class && entities.find_entity(change.source) != Entity::None)
            entities.reset_object(change.source.object);
    invalidate_object_filter();
}

void LevelState::update(Level& level, std::chrono::duration<double> elapsed, level::Deadline deadline) {
    shared_map->repair_ids();
    // Queued factories refer to the present version of the map.
    if (!entities.has_queued_factories())
        shared_map->synchronize_with_files(*loader, events);
    synchronize_with_baseline();
    entities.synchronize(level, deadline);
    bodies.update(elapsed);
}

void LevelState::spawn(Level& level, Spawner& spawner, level::Deadline deadline) {
    shared_map->repair_ids();
    synchronize_with_baseline();
    entities.attach(level, spawner);
    invalidate_object_filter();
    entities.synchronize(level, deadline);
}

level::LevelDelta LevelState::compute_delta(level::AssetStore& store) {
    level::LevelDelta delta{{}, shared_map->compute_edits(store), entities.get_history()};
    if (baseline != shared_map->baseline)
        delta.spawns = translate_history(delta.spawns, baseline->get_outline(), shared_map->baseline->map,
                                         shared_map->map, shared_map->renumbered)
                           .history;
    delta.identity = shared_map->baseline->get_identity();
    std::ranges::sort(delta.spawns.current.objects, {}, &level::ObjectRecord::id);
    return delta;
}

void LevelState::assign(level::RestoredState restored) {
    // Another instance may still have entities under the discarded ids, so they must not be reused.
    if (shared_map.use_count() > 1) {
        Map& map = restored.merged.map;
        map.next_layer_id = std::max(map.next_layer_id, shared_map->map.next_layer_id);
        map.next_object_id = std::max(map.next_object_id, shared_map->map.next_object_id);
        level::for_each_object(map, [&](const Object& object, const Layer&) {
            if (const FoundObject old = shared_map->map.find_object(object.id);
                old && class_of(*old) != class_of(object))
                shared_map->reused_ids.push_back(object.id);
        });
    }
    seen_reused_id_count = shared_map->reused_ids.size();
    shared_map->assign(std::move(restored.merged));
    entities.set_history(std::move(restored.spawns));
    invalidate_object_filter();
}

} // namespace tz::detail
