#include "level/object_changes.hpp"

#include "level/level_state.hpp"
#include "level/merge/field_diff.hpp"
#include "level/merge/reference_encoder.hpp"
#include "model/interface/tileset_identity.hpp"

#include <unordered_set>

namespace tz::level {
namespace {

/// The two objects belong to different loads, so they share no pointers.
bool is_same_tile(const TileRef& a, const TileRef& b) {
    return a && b
               ? a.id == b.id && model::is_same_tileset(*a.tileset, *b.tileset, model::TilesetMatch::Origin)
               : !a && !b;
}

bool has_same_effective_fields(const Object& a, const Map& map_a, const Object& b, const Map& map_b,
                               ReferenceEncoder& references) {
    const auto is_compared_separately = [](const Patch& patch) {
        return patch.name == "tile" || patch.name == "from_template" || patch.name == "properties" ||
               patch.name == "overrides";
    };
    return is_same_tile(a.tile, b.tile) &&
           std::ranges::all_of(diff_fields(a, b, references), is_compared_separately) &&
           properties_of(a, map_a.project.get()).resolved() ==
               properties_of(b, map_b.project.get()).resolved();
}

} // namespace

std::vector<ObjectChange> list_object_changes(const Baseline& old_version, const Baseline& new_version,
                                              const Map& merged) {
    const Map& old_map = old_version.map;
    const Map& new_map = new_version.map;
    const IdMapping ids = match_outline(*old_version.get_outline(), new_map);
    MapDiff tables;
    ReferenceEncoder references(Map(), Map(), tables);
    std::vector<ObjectChange> changes;
    std::unordered_set<ObjectId> matched_ids;
    for_each_object(old_map, [&](const Object& old_object, const Layer& old_layer) {
        const FoundObject found = new_map.find_object(ids.translate(old_object.id));
        if (!found) {
            changes.push_back({LevelEvent::Kind::ObjectRemoved, {old_object.id, old_layer.id}});
            return;
        }
        matched_ids.insert(found.object_id);
        const FoundObject current = merged.find_object(found.object_id);
        if (!current)
            return;
        const bool has_new_class = class_of(old_object) != class_of(*found);
        if (has_new_class || found.object_id != old_object.id ||
            compute_layer_offset(old_layer, old_map) != compute_layer_offset(*found.layer, new_map) ||
            !has_same_effective_fields(old_object, old_map, *found, new_map, references))
            changes.push_back(
                {LevelEvent::Kind::ObjectChanged, {found.object_id, current.layer_id}, has_new_class});
    });
    for_each_object(new_map, [&](const Object& object, const Layer& layer) {
        if (!matched_ids.contains(object.id) && merged.find_object(object.id))
            changes.push_back({LevelEvent::Kind::ObjectAdded, {object.id, layer.id}});
    });
    return changes;
}

} // namespace tz::level
