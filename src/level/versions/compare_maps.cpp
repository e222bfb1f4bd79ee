#include <terrazzo/level/map_versions.hpp>

#include "level/versions/align_map.hpp"
#include "level/versions/field_text.hpp"
#include "model/interface/formatters.hpp"

namespace tz {
namespace level {
namespace {

template <class Id>
std::unordered_map<Id, Id> invert_id_map(const std::unordered_map<Id, Id>& ids) {
    std::unordered_map<Id, Id> inverse;
    for (const auto& [from, to] : ids)
        inverse[to] = from;
    return inverse;
}

/// Lists the changes in the diff of two versions.
class ChangeLister {
public:
    ChangeLister(const Map& before, const AlignedMap& after, const CompareOptions& options)
        : before_(before), after_(after), options_(options),
          original_ids_{invert_id_map(after.new_ids.layers), invert_id_map(after.new_ids.objects)} {}

    MapComparison list() {
        add_field_changes({.item = "map"}, after_.diff.patches, before_, after_.map);
        add_tileset_changes();
        for (const LayerId id : after_.diff.removed_layers)
            add({MapChange::Kind::Removed, describe_item(before_, before_.find_layer(id)), {}, {}, {}, id});
        for (const LayerDiff& layer : after_.diff.layers)
            add_layer_changes(layer);
        for (const ObjectId id : after_.diff.removed_objects)
            add({.kind = MapChange::Kind::Removed,
                 .item = describe_item(*before_.find_object(id)),
                 .old_value = describe_item(before_, before_.find_object(id).layer),
                 .old_object = id});
        for (const ObjectDiff& object : after_.diff.objects)
            add_object_changes(object);
        return std::move(result_);
    }

private:
    static std::string describe_change(const MapChange& change, bool changes_parent) {
        switch (change.kind) {
        case MapChange::Kind::Added:
            return change.new_value.empty() ? "added" : "added to " + change.new_value;
        case MapChange::Kind::Removed:
            return change.old_value.empty() ? "removed" : "removed from " + change.old_value;
        case MapChange::Kind::Moved:
            return !changes_parent ? "reordered in " + change.new_value
                                   : std::format("moved from {} to {}", change.old_value, change.new_value);
        case MapChange::Kind::Field:
            return std::format("{}: {} -> {}", change.field, change.old_value, change.new_value);
        case MapChange::Kind::Cells: break;
        }
        return std::format("{} {} changed", change.cells.size(), change.cells.size() == 1 ? "cell" : "cells");
    }

    void add(MapChange change, bool changes_parent = false) {
        result_.text += std::format("{}: {}\n", change.item, describe_change(change, changes_parent));
        result_.changes.push_back(std::move(change));
    }

    template <class T>
    void add_field_changes(MapChange change, const std::vector<Patch>& patches, const T& old_item,
                           const T& new_item) {
        change.kind = MapChange::Kind::Field;
        for (const FieldPath& path : list_changed_fields(patches)) {
            change.field = format_field_path(path);
            change.old_value = format_field(old_item, path);
            change.new_value = format_field(new_item, path);
            if (change.old_value != change.new_value)
                add(change);
        }
    }

    /// Adds the changes that layers and objects have in common. `old_item` is null for an added item.
    template <class ItemDiff, class T>
    void add_item_changes(MapChange change, const ItemDiff& diff, const T* old_item, const T& new_item) {
        change.kind = old_item ? MapChange::Kind::Moved : MapChange::Kind::Added;
        if (diff.insertion)
            add(change, diff.insertion->changes_parent);
        if (old_item)
            return add_field_changes(std::move(change), diff.patches, *old_item, new_item);
        for (const FieldPath& path : list_changed_fields(diff.patches))
            if (path.front() != "name")
                result_.text +=
                    std::format("  {}: {}\n", format_field_path(path), format_field(new_item, path));
    }

    void add_tileset_changes() {
        for (std::size_t i = 0; i < before_.tilesets().size(); ++i) {
            const Tileset& tileset = *before_.tilesets()[i];
            if (after_.base_tilesets[i])
                add_field_changes({.item = describe_item(tileset)}, after_.diff.tilesets[i].patches, tileset,
                                  *after_.base_tilesets[i]);
            else
                add({MapChange::Kind::Removed, describe_item(tileset)});
        }
        for (const auto& tileset : after_.map.tilesets())
            if (!std::ranges::contains(after_.base_tilesets, tileset))
                add({MapChange::Kind::Added, describe_item(*tileset)});
    }

    void add_layer_changes(const LayerDiff& diff) {
        const Layer* old_layer = diff.is_added ? nullptr : before_.find_layer(diff.id);
        const Layer& new_layer = *after_.map.find_layer(diff.id);
        MapChange change{.item = describe_item(after_.map, &new_layer),
                         .old_value =
                             old_layer ? describe_item(before_, find_parent_layer(before_, diff.id)) : "",
                         .new_value = describe_item(after_.map, find_parent_layer(after_.map, diff.id)),
                         .old_layer = get_layer_id(old_layer),
                         .new_layer = original_ids_.translate(diff.id)};
        add_item_changes(change, diff, old_layer, new_layer);
        if (diff.chunks.empty())
            return;
        add({MapChange::Kind::Cells,
             change.item,
             {},
             {},
             {},
             change.old_layer,
             change.new_layer,
             {},
             {},
             list_changed_cells(diff)});
        add_cell_lines(result_.changes.back().cells, old_layer ? *old_layer->tiles() : TileLayer(),
                       *new_layer.tiles());
    }

    void add_cell_lines(std::span<const Point> cells, const TileLayer& old_tiles,
                        const TileLayer& new_tiles) {
        for (std::size_t line_count = 0; !cells.empty() && line_count < options_.max_cell_lines;
             ++line_count) {
            const Point first = cells.front();
            const auto run_end = std::ranges::adjacent_find(cells, [&](Point a, Point b) {
                return b != a + Point{1, 0} || old_tiles.at(a) != old_tiles.at(b) ||
                       new_tiles.at(a) != new_tiles.at(b);
            });
            const Point last = run_end == cells.end() ? cells.back() : *run_end;
            result_.text += std::format(
                "  {}{}: {} -> {}\n", first, last == first ? "" : std::format(" to {}", last),
                format_cell(before_, old_tiles.at(first)), format_cell(after_.map, new_tiles.at(first)));
            cells = cells.subspan(static_cast<std::size_t>(last.x - first.x) + 1);
        }
        if (!cells.empty())
            result_.text += std::format("  and {} more\n", cells.size());
    }

    void add_object_changes(const ObjectDiff& diff) {
        const FoundObject old_object = before_.find_object(diff.id);
        const FoundObject new_object = after_.map.find_object(diff.id);
        add_item_changes({.item = describe_item(*new_object),
                          .old_value = old_object ? describe_item(before_, old_object.layer) : "",
                          .new_value = describe_item(after_.map, new_object.layer),
                          .old_object = old_object.object_id,
                          .new_object = original_ids_.translate(diff.id)},
                         diff, old_object.object, *new_object);
    }

    const Map& before_;
    const AlignedMap& after_;
    const CompareOptions& options_;
    IdMapping original_ids_; ///< From the ids in `after_.map` to those in its file.
    MapComparison result_;
};

} // namespace
} // namespace level

MapComparison compare_maps(const Map& before, const Map& after, const CompareOptions& options) {
    const level::BaseMap base(before);
    const level::AlignedMap aligned = base.align(after);
    return level::ChangeLister(base.map(), aligned, options).list();
}

} // namespace tz
