#include "format/interface/merge_extras.hpp"
#include "level/versions/field_text.hpp"
#include "level/versions/mergeability.hpp"

#include <terrazzo/grid/grid.hpp>

#include <format>
#include <unordered_set>

namespace tz {
namespace level {
namespace {

/// Object layers and groups may still differ in their children, which are then combined.
bool is_same_added_layer(const MergeVersions& versions, const Layer& ours, const Layer& theirs) {
    const auto get_fields = [](const Map& map, Layer layer) {
        if (!layer.image())
            layer.content = make_empty_layer(get_layer_kind(layer)).content;
        return std::tuple(get_layer_kind(layer), get_layer_id(find_parent_layer(map, layer.id)),
                          format_field(layer, {}));
    };
    bool is_same = get_fields(versions.ours.map, ours) == get_fields(versions.theirs.map, theirs);
    const auto compare_cell = [&](Point position, Cell) {
        is_same = is_same && is_same_cell(versions, ours.tiles()->at(position), theirs.tiles()->at(position));
    };
    if (is_same && ours.tiles()) {
        ours.tiles()->for_each_cell(compare_cell);
        theirs.tiles()->for_each_cell(compare_cell);
    }
    return is_same;
}

/// Gives new ids to the items of `theirs` that differ from those that `ours` added with the same ids. Returns
/// false if there are none.
bool renumber_clashing_items(const Map& base, const AlignedMap& ours, AlignedMap& theirs) {
    IdMapping new_ids;
    for_each_layer(theirs.map.layers, [&](const Layer& layer, const LayerStyle&) {
        const Layer* other = base.find_layer(layer.id) ? nullptr : ours.map.find_layer(layer.id);
        if (other && !is_same_added_layer({base, ours, theirs}, *other, layer))
            new_ids.layers[layer.id] = LayerId{theirs.map.next_layer_id++};
    });
    for_each_object(theirs.map, [&](const Object& object, const Layer& layer) {
        const FoundObject other =
            base.find_object(object.id) ? FoundObject{} : ours.map.find_object(object.id);
        if (other && (other.layer_id != layer.id || format_field(*other, {}) != format_field(object, {})))
            new_ids.objects[object.id] = ObjectId{theirs.map.next_object_id++};
    });
    renumber_items(theirs, new_ids);
    return !new_ids.layers.empty() || !new_ids.objects.empty();
}

Object make_conflict_marker(const MergeConflict& conflict, const MergeVersions& versions) {
    Object marker{.shape = Shape::Point,
                  .name = conflict.field.empty() ? conflict.item : conflict.item + ": " + conflict.field,
                  .properties = {{"base", {conflict.base_value}},
                                 {"ours", {conflict.our_value}},
                                 {"theirs", {conflict.their_value}}}};
    for (const Map* map : {&versions.theirs.map, &versions.ours.map})
        if (const FoundObject object = map->find_object(conflict.object))
            marker.position = object->position;
    if (!conflict.cells.empty()) {
        const Grid grid(versions.ours.map.layout);
        marker.position = grid.map_to_object(grid.center(conflict.cells.front()));
    }
    return marker;
}

Layer make_conflict_group(std::span<const MergeConflict> conflicts, const MergeVersions& versions) {
    GroupLayer group;
    ObjectLayer markers;
    markers.color = Color{255, 0, 0, 255};
    for (const MergeConflict& conflict : conflicts) {
        markers.add(make_conflict_marker(conflict, versions));
        if (conflict.cells.empty())
            continue;
        const Layer& theirs = *versions.theirs.map.find_layer(conflict.layer);
        Layer& copy = group.layers.emplace_back(theirs.name + " (theirs)", theirs.content);
        copy.style = theirs.style;
        copy.style.visible = false;
    }
    group.layers.push_back({"Conflicts", std::move(markers)});
    return {"Merge conflicts", std::move(group)};
}

/// Cancels the removal of the items in `conflicts`, with their content, and of the tilesets that `editor`
/// needs.
void cancel_removals(AlignedMap& remover, const AlignedMap& editor,
                     std::span<const MergeConflict> conflicts) {
    std::unordered_set<LayerId> layers;
    std::unordered_set<ObjectId> objects;
    for (const MergeConflict& conflict : conflicts) {
        objects.insert(conflict.object);
        const Layer* kept =
            remover.map.find_layer(conflict.layer) ? nullptr : editor.map.find_layer(conflict.layer);
        const std::span roots(kept, kept ? 1 : 0);
        for_each_layer(roots, [&](const Layer& layer, const LayerStyle&) {
            layers.insert(layer.id);
            if (layer.objects())
                for (const Object& object : *layer.objects())
                    objects.insert(object.id);
        });
    }
    std::erase_if(remover.diff.removed_layers, [&](LayerId id) { return layers.contains(id); });
    std::erase_if(remover.diff.removed_objects, [&](ObjectId id) { return objects.contains(id); });
    for (std::size_t i = 0; i < remover.base_tilesets.size(); ++i)
        if (!remover.base_tilesets[i] && editor.base_tilesets[i] &&
            (uses_base_tileset(editor, i) || !editor.diff.tilesets[i].patches.empty() || !layers.empty()))
            remover.diff.tilesets[i].origin = TilesetDiff::Origin::Base;
}

/// A conflict that is only a warning concerns the order of an item that the other side removed.
Result<Map> apply_side(const AlignedMap& side, const Map& base, const Loader& loader) {
    Map merged = base;
    for (const Diagnostic& conflict : apply_diff(side.diff, merged, {base, loader, &side.map}).conflicts)
        if (conflict.severity == Severity::Error)
            return conflict;
    return merged;
}

/// A layer that one side added still has that side's map size.
void resize_tile_layers(Map& merged, const MergeVersions& versions) {
    for_each_layer(merged.layers, [&](Layer& layer, const LayerStyle&) {
        for (const Map* side : {&versions.ours.map, &versions.theirs.map})
            if (layer.tiles() && layer.tiles()->size == side->layout.size)
                layer.tiles()->size = merged.layout.size;
    });
}

/// Editing or embedding a tileset replaces it in all objects. An instance that inherits its tile on both
/// sides must keep the template's tileset, or the tile would be saved as an override.
void restore_inherited_tiles(Map& merged, const Map& ours, const Map& theirs) {
    const auto inherits_tile = [](const FoundObject& object) {
        return !object || (object->from_template && object->tile == object->from_template->object.tile);
    };
    for_each_layer(merged.layers, [&](Layer& layer, const LayerStyle&) {
        ObjectLayer* objects = layer.objects();
        for (std::size_t i = 0; objects && i < objects->size(); ++i) {
            const Object& object = (*objects)[i];
            if (object.from_template && inherits_tile(ours.find_object(object.id)) &&
                inherits_tile(theirs.find_object(object.id)))
                objects->edit(i,
                              [](Object& instance) { instance.tile = instance.from_template->object.tile; });
        }
    });
}

} // namespace
} // namespace level

std::string MergeConflict::text() const {
    return field.empty() ? std::format("{}: {} in ours, {} in theirs", item, our_value, their_value)
                         : std::format("{}: {}: base {}, ours {}, theirs {}", item, field, base_value,
                                       our_value, their_value);
}

Result<MapMerge> merge_maps(const Map& base, const Map& ours, const Map& theirs, const Loader& loader) {
    const level::BaseMap ancestor(base);
    level::AlignedMap our_side = ancestor.align(ours);
    level::AlignedMap their_side = ancestor.align(theirs);
    const level::MergeVersions versions{ancestor.map(), our_side, their_side};
    their_side.map.next_layer_id = std::max(their_side.map.next_layer_id, our_side.map.next_layer_id);
    their_side.map.next_object_id = std::max(their_side.map.next_object_id, our_side.map.next_object_id);
    // A new id can make an equal item differ, through its parent or a reference.
    while (level::renumber_clashing_items(versions.base, our_side, their_side)) {
    }
    ancestor.update_diff(their_side);
    if (const Result<> mergeable = level::check_mergeability(versions); !mergeable)
        return mergeable.error();

    std::vector<MergeConflict> conflicts = level::find_conflicts(versions);
    const format::MergedExtras extras =
        format::merge_extras(base.source_details, ours.source_details,
                             {theirs.source_details, their_side.new_ids.layers, their_side.new_ids.objects});
    for (const auto& [record, field, our_value, their_value] : extras.conflicts)
        conflicts.push_back({record, field, "unknown", our_value, their_value});
    if (!conflicts.empty()) {
        their_side.map.add_layer(level::make_conflict_group(conflicts, versions));
        ancestor.update_diff(their_side);
    }
    level::cancel_removals(our_side, their_side, conflicts);
    level::cancel_removals(their_side, our_side, conflicts);

    // A layer is removed only after both sides have moved items out of it.
    our_side.diff.removed_layers.append_range(std::exchange(their_side.diff.removed_layers, {}));
    // The diff that is applied last wins the conflicts.
    return level::apply_side(their_side, versions.base, loader)
        .and_then([&](const Map& with_theirs) { return level::apply_side(our_side, with_theirs, loader); })
        .transform([&](Map merged) {
            level::resize_tile_layers(merged, versions);
            level::restore_inherited_tiles(merged, our_side.map, their_side.map);
            merged.path = ours.path;
            merged.project = ours.project;
            merged.source_details = extras.details;
            return MapMerge{std::move(merged), std::move(conflicts)};
        });
}

} // namespace tz
