#include "level/versions/find_conflicts.hpp"

#include "level/versions/field_text.hpp"
#include "model/interface/formatters.hpp"
#include "model/interface/tileset_identity.hpp"

#include <map>
#include <set>

namespace tz::level {
namespace {

template <class ItemDiff>
bool is_edit(const ItemDiff& diff) {
    return (diff.insertion && diff.insertion->changes_parent) || !list_changed_fields(diff.patches).empty();
}

using ReferenceCounts = std::map<ObjectId, int>;

void count_references(const Value& value, ReferenceCounts& counts) {
    if (const ObjectId* id = value.get_if<ObjectId>())
        ++counts[*id];
    else if (const Properties* members = value.get_if<Properties>())
        for (const Property& member : *members)
            count_references(member.value, counts);
    else if (const ValueList* items = value.get_if<ValueList>())
        for (const Value& item : *items)
            count_references(item, counts);
}

/// Returns the ids to which the properties of `version` have more references than those of `base`.
std::vector<ObjectId> list_newly_referenced_objects(const Map& base, const Map& version) {
    const auto count_map_references = [](const Map& map) {
        ReferenceCounts counts;
        const auto add_properties = [&](const Properties& properties) {
            for (const Property& property : properties)
                count_references(property.value, counts);
        };
        add_properties(map.properties);
        for_each_layer(map.layers,
                       [&](const Layer& layer, const LayerStyle&) { add_properties(layer.properties); });
        for_each_object(map, [&](const Object& object, const Layer&) { add_properties(object.properties); });
        return counts;
    };
    ReferenceCounts base_counts = count_map_references(base);
    std::vector<ObjectId> ids;
    for (const auto& [id, count] : count_map_references(version))
        if (count > base_counts[id] && base.find_object(id) && version.find_object(id))
            ids.push_back(id);
    return ids;
}

/// The edits of one side that a removal by the other side would discard.
struct EndangeredEdits {
    std::set<LayerId> layers; ///< With their ancestors.
    std::set<ObjectId> objects;
    std::vector<ObjectId> referenced_objects; ///< Not edited, but the target of a new reference.

    EndangeredEdits(const Map& base, const AlignedMap& editor, const AlignedMap& remover) {
        const auto add_layer = [&](const Layer* layer) {
            while (layer && !remover.map.find_layer(layer->id) && layers.insert(layer->id).second)
                layer = find_parent_layer(editor.map, layer->id);
        };
        for (const LayerDiff& diff : editor.diff.layers)
            if (is_edit(diff) || !diff.chunks.empty()) {
                add_layer(editor.map.find_layer(diff.id));
                if (diff.insertion && diff.insertion->changes_parent)
                    add_layer(editor.map.find_layer(diff.insertion->parent));
            }
        for (const ObjectDiff& diff : editor.diff.objects) {
            const bool is_removed = !diff.is_added && !remover.map.find_object(diff.id);
            if (is_removed && is_edit(diff))
                objects.insert(diff.id);
            if (is_removed ? is_edit(diff) : diff.insertion && diff.insertion->changes_parent)
                add_layer(editor.map.find_object(diff.id).layer);
        }
        if (!remover.diff.removed_objects.empty() || !remover.diff.removed_layers.empty())
            referenced_objects = list_newly_referenced_objects(base, editor.map);
        std::erase_if(referenced_objects,
                      [&](ObjectId id) { return objects.contains(id) || remover.map.find_object(id); });
        for (const ObjectId id : referenced_objects)
            add_layer(editor.map.find_object(id).layer);
    }
};

/// Returns the path of a class value that both sides edit but give different types, or `path`.
template <class T>
FieldPath widen_to_retyped_class(FieldPath path, const T& ours, const T& theirs) {
    // The text of a class value starts with its type.
    const auto get_type = [](const std::string& text) { return text.substr(0, text.find('{')); };
    for (FieldPath prefix; prefix.size() + 1 < path.size();) {
        prefix.push_back(path[prefix.size()]);
        if (std::ranges::contains(prefix, "properties") &&
            get_type(format_field(ours, prefix)) != get_type(format_field(theirs, prefix)))
            return prefix;
    }
    return path;
}

class ConflictFinder {
public:
    explicit ConflictFinder(const MergeVersions& versions)
        : versions_(versions), base_(versions.base), ours_(versions.ours), theirs_(versions.theirs) {}

    std::vector<MergeConflict> find() {
        compare_fields({"map"}, ours_.diff.patches, theirs_.diff.patches, base_, ours_.map, theirs_.map);
        for (std::size_t i = 0; i < base_.tilesets().size(); ++i)
            compare_tileset(i);
        for_each_common_diff(ours_.diff.layers, theirs_.diff.layers,
                             [&](const auto& ours, const auto& theirs) { compare_layer(ours, theirs); });
        for_each_common_diff(ours_.diff.objects, theirs_.diff.objects,
                             [&](const auto& ours, const auto& theirs) { compare_object(ours, theirs); });
        find_group_cycles();
        find_removals(ours_, theirs_);
        find_removals(theirs_, ours_);
        return std::move(conflicts_);
    }

private:
    /// An item that both sides added is equal on both, so it is skipped.
    template <class ItemDiff, class Visit>
    static void for_each_common_diff(const std::vector<ItemDiff>& ours, const std::vector<ItemDiff>& theirs,
                                     Visit visit) {
        std::unordered_map<decltype(ItemDiff::id), const ItemDiff*> their_diffs;
        for (const ItemDiff& diff : theirs)
            their_diffs.emplace(diff.id, &diff);
        for (const ItemDiff& diff : ours)
            if (const auto entry = their_diffs.find(diff.id); entry != their_diffs.end() && !diff.is_added)
                visit(diff, *entry->second);
    }

    void add(MergeConflict conflict, std::string field, std::array<std::string, 3> values) {
        conflict.field = std::move(field);
        conflict.base_value = std::move(values[0]);
        conflict.our_value = std::move(values[1]);
        conflict.their_value = std::move(values[2]);
        conflicts_.push_back(std::move(conflict));
    }

    template <class T>
    void compare_fields(const MergeConflict& item, const std::vector<Patch>& our_patches,
                        const std::vector<Patch>& their_patches, const T& base, const T& ours,
                        const T& theirs) {
        const std::vector<FieldPath> their_paths = list_changed_fields(their_patches);
        std::set<FieldPath> paths;
        for (const FieldPath& our_path : list_changed_fields(our_patches))
            for (const FieldPath& their_path : their_paths) {
                const auto [our_end, their_end] = std::ranges::mismatch(our_path, their_path);
                const FieldPath common(our_path.begin(), our_end);
                if (our_end == our_path.end() || their_end == their_path.end())
                    paths.insert(widen_to_retyped_class(common, ours, theirs));
                else if (FieldPath widened = widen_to_retyped_class(our_path, ours, theirs);
                         widened.size() <= common.size())
                    paths.insert(std::move(widened));
            }
        for (const FieldPath& path : paths)
            if (format_field(ours, path) != format_field(theirs, path))
                add(item, format_field_path(path),
                    {format_field(base, path), format_field(ours, path), format_field(theirs, path)});
    }

    /// `describe_predecessor(map, id)` names a sibling.
    template <class Id, class Describe>
    void compare_positions(const MergeConflict& item, const Layer* base_parent,
                           const std::optional<Insertion<Id>>& ours,
                           const std::optional<Insertion<Id>>& theirs, Describe describe_predecessor) {
        if (!ours || !theirs || ours->changes_parent != theirs->changes_parent)
            return;
        const auto get_key = [](const Insertion<Id>& insertion) {
            const bool has_predecessor = !insertion.changes_parent && !insertion.predecessors.empty();
            return std::tuple(insertion.parent, has_predecessor ? insertion.predecessors.front() : Id::None,
                              !insertion.changes_parent && insertion.index == Insertion<Id>::top);
        };
        const auto describe = [&](const Map& map, const Insertion<Id>& insertion) {
            const std::string parent = describe_item(map, map.find_layer(insertion.parent));
            if (!insertion.predecessors.empty())
                return std::format("above {} in {}",
                                   describe_predecessor(map, insertion.predecessors.front()), parent);
            return (insertion.index == Insertion<Id>::top ? "at the top of " : "at the bottom of ") + parent;
        };
        if (get_key(*ours) != get_key(*theirs))
            add(item, "order",
                {"in " + describe_item(base_, base_parent), describe(ours_.map, *ours),
                 describe(theirs_.map, *theirs)});
    }

    void compare_tileset(std::size_t index) {
        const Tileset& base = *base_.tilesets()[index];
        const std::vector<Patch>& our_patches = ours_.diff.tilesets[index].patches;
        const std::vector<Patch>& their_patches = theirs_.diff.tilesets[index].patches;
        if (ours_.base_tilesets[index] && theirs_.base_tilesets[index])
            compare_fields({describe_item(base)}, our_patches, their_patches, base,
                           *ours_.base_tilesets[index], *theirs_.base_tilesets[index]);
        else if (!list_changed_fields(our_patches).empty() || !list_changed_fields(their_patches).empty())
            add_removal({describe_item(base)}, ours_.base_tilesets[index] ? theirs_ : ours_);
    }

    void compare_layer(const LayerDiff& our_diff, const LayerDiff& their_diff) {
        const Layer& base = *base_.find_layer(our_diff.id);
        const Layer& ours = *ours_.map.find_layer(base.id);
        const Layer& theirs = *theirs_.map.find_layer(base.id);
        MergeConflict item{.item = describe_item(base_, &base), .layer = base.id};
        compare_fields(item, our_diff.patches, their_diff.patches, base, ours, theirs);
        compare_positions(item, find_parent_layer(base_, base.id), our_diff.insertion, their_diff.insertion,
                          [](const Map& map, LayerId id) { return describe_item(map, map.find_layer(id)); });
        for (const Point cell : list_changed_cells(our_diff))
            if (theirs.tiles()->at(cell) != base.tiles()->at(cell) &&
                !is_same_cell(versions_, ours.tiles()->at(cell), theirs.tiles()->at(cell)))
                item.cells.push_back(cell);
        if (item.cells.empty())
            return;
        const Point first = item.cells.front();
        add(item,
            item.cells.size() == 1 ? std::format("cell {}", first)
                                   : std::format("{} cells, the first at {}", item.cells.size(), first),
            {format_cell(base_, base.tiles()->at(first)), format_cell(ours_.map, ours.tiles()->at(first)),
             format_cell(theirs_.map, theirs.tiles()->at(first))});
    }

    void compare_object(const ObjectDiff& our_diff, const ObjectDiff& their_diff) {
        const FoundObject base = base_.find_object(our_diff.id);
        const MergeConflict item{.item = describe_item(*base), .object = base->id};
        compare_fields(item, our_diff.patches, their_diff.patches, *base, *ours_.map.find_object(base->id),
                       *theirs_.map.find_object(base->id));
        compare_positions(item, base.layer, our_diff.insertion, their_diff.insertion,
                          [](const Map& map, ObjectId id) { return describe_item(*map.find_object(id)); });
    }

    /// Finds the groups that we move into a layer which their side has moved into that group.
    void find_group_cycles() {
        for (const LayerDiff& diff : ours_.diff.layers) {
            if (diff.is_added || !diff.insertion || !diff.insertion->changes_parent)
                continue;
            const Layer* destination = theirs_.map.find_layer(diff.insertion->parent);
            for (const Layer* layer = destination; layer; layer = find_parent_layer(theirs_.map, layer->id))
                if (layer->id == diff.id)
                    add({.item = describe_item(base_, base_.find_layer(diff.id)), .layer = diff.id}, "order",
                        {"in " + describe_item(base_, find_parent_layer(base_, diff.id)),
                         "in " + describe_item(ours_.map, ours_.map.find_layer(destination->id)),
                         "contains " + describe_item(theirs_.map, destination)});
        }
    }

    void add_removal(MergeConflict item, const AlignedMap& remover, const char* edit = "edited") {
        const bool is_ours = &remover == &ours_;
        add(std::move(item), {}, {"", is_ours ? "removed" : edit, is_ours ? edit : "removed"});
    }

    void find_removals(const AlignedMap& remover, const AlignedMap& editor) {
        const EndangeredEdits edits(base_, editor, remover);
        for (const LayerId id : remover.diff.removed_layers)
            if (edits.layers.contains(id))
                add_removal({.item = describe_item(base_, base_.find_layer(id)), .layer = id}, remover);
        for (const ObjectId id : edits.objects)
            add_removal({.item = describe_item(*base_.find_object(id)), .object = id}, remover);
        for (const ObjectId id : edits.referenced_objects)
            add_removal({.item = describe_item(*base_.find_object(id)), .object = id}, remover, "referenced");
    }

    const MergeVersions& versions_;
    const Map& base_;
    const AlignedMap& ours_;
    const AlignedMap& theirs_;
    std::vector<MergeConflict> conflicts_;
};

} // namespace

std::vector<MergeConflict> find_conflicts(const MergeVersions& versions) {
    return ConflictFinder(versions).find();
}

bool uses_base_tileset(const AlignedMap& side, std::size_t index) {
    for (const LayerDiff& layer : side.diff.layers)
        for (const ChunkDiff& chunk : layer.chunks)
            for (const CellRunDiff& run : chunk.runs)
                if (run.tile.tileset_number == index + 1)
                    return true;
    return side.base_tilesets[index] && std::ranges::any_of(side.diff.objects, [&](const ObjectDiff& diff) {
               return side.map.find_object(diff.id)->tile.tileset == side.base_tilesets[index];
           });
}

bool is_same_cell(const MergeVersions& versions, Cell our_cell, Cell their_cell) {
    const TileRef& ours = versions.ours.map.tile(our_cell);
    const TileRef& theirs = versions.theirs.map.tile(their_cell);
    if (!ours || !theirs || ours.id != theirs.id || our_cell.flips() != their_cell.flips())
        return !ours && !theirs;
    const auto find_base_index = [](const AlignedMap& side, const TileRef& tile) {
        return std::ranges::find(side.base_tilesets, tile.tileset) - side.base_tilesets.begin();
    };
    const auto index = find_base_index(versions.ours, ours);
    return index == find_base_index(versions.theirs, theirs) &&
           (index < std::ssize(versions.base.tilesets()) ||
            model::is_same_tileset(*ours.tileset, *theirs.tileset, model::TilesetMatch::Origin));
}

} // namespace tz::level
