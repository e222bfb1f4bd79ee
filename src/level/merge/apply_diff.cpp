#include "base/text.hpp"
#include "level/merge/field_diff.hpp"
#include "level/merge/reference_resolver.hpp"
#include "model/interface/formatters.hpp"

#include <unordered_set>

namespace tz::level {
namespace {

/// Every traversal of the layers is recursive.
constexpr int max_group_depth = 1000;

int compute_group_depth(const std::vector<Layer>& layers) {
    int depth = 0;
    for (const Layer& layer : layers)
        if (layer.group())
            depth = std::max(depth, 1 + compute_group_depth(layer.group()->layers));
    return depth;
}

bool is_valid_layout(const Layout& layout) {
    const auto is_in_range = [](int value) { return value >= 0 && value <= TileLayer::max_cell; };
    return std::ranges::all_of(std::array{layout.size.width, layout.size.height, layout.tile_size.width,
                                          layout.tile_size.height},
                               is_in_range) &&
           !layout.tile_size.empty();
}

class DiffApplier {
public:
    DiffApplier(const MapDiff& diff, Map& target, const MergeContext& context)
        : diff_(diff), map_(target), context_(context), references_(diff, context),
          result_{.unapplied = {diff.outline, diff.valid_cells, diff.tilesets, diff.templates}} {}

    /// Moved items are detached before anything is removed, so they survive the removal of their old parents.
    MergeResult apply() {
        map_.next_layer_id = std::max(map_.next_layer_id, diff_.next_layer_id);
        map_.next_object_id = std::max(map_.next_object_id, diff_.next_object_id);
        assign_added_ids();
        patch_tilesets();
        patch_map();
        if (context_.pass == MergePass::PendingRetry)
            recover_moved_items(*context_.removed_layers);
        detach_moved_objects();
        detach_moved_layers();
        remove_items();
        for (const LayerDiff& layer : diff_.layers)
            if (!apply_layer(layer))
                return std::move(result_);
        for (const ObjectDiff& object : diff_.objects)
            apply_object(object);
        remove_tilesets();
        return std::move(result_);
    }

private:
    using MovedLayers = std::unordered_map<LayerId, const LayerDiff*>;

    /// Reports each cause once per location.
    void report_conflict(Diagnostic conflict) {
        conflict.file = map_.path;
        conflict.location = location_;
        if (result_.conflicts.empty() || result_.conflicts.back().location != location_ ||
            conflict.code == ErrorCode::CorruptData)
            result_.conflicts.push_back(std::move(conflict));
    }

    void report_conflict(std::string message, Severity severity = Severity::Error) {
        Diagnostic conflict = make_error(ErrorCode::Conflict, std::move(message));
        conflict.severity = severity;
        report_conflict(std::move(conflict));
    }

    /// Object positions are in pixels, so they are meaningless on a different grid.
    bool has_same_grid() const {
        return diff_.outline->orientation == context_.base.layout.orientation &&
               diff_.outline->tile_size == context_.base.layout.tile_size;
    }

    /// Returns the patches that do not fit.
    template <class T>
    std::vector<Patch> apply_patches(const std::vector<Patch>& patches, T& target) {
        std::vector<Patch> unapplied;
        for (const Patch& patch : patches) {
            if (std::same_as<T, Object> && patch.name == "position" && !has_same_grid())
                report_conflict(
                    std::format("the object's position was saved for another orientation or tile size ({})",
                                diff_.outline->tile_size));
            else if (apply_field_patch(patch, target, references_))
                continue;
            else
                report_conflict(references_.take_failure());
            unapplied.push_back(patch);
        }
        return unapplied;
    }

    /// The map can already have an added item's id, either because it was saved with that item or because
    /// the designer has used the id for something else.
    void assign_added_ids() {
        IdMapping& ids = references_.ids;
        for (const LayerId id : diff_.removed_layers)
            removed_layer_ids_.push_back(ids.translate(id));
        // Format 1 also records a moved object as added, so there an id always denotes the same item.
        if (diff_.outline->is_partial)
            return;
        for (const LayerDiff& added : diff_.layers) {
            if (!added.is_added ||
                (ids.translate(added.id) == added.id && std::ranges::contains(removed_layer_ids_, added.id)))
                continue;
            const Layer* existing = map_.find_layer(added.id);
            if (ids.layers.contains(added.id) ||
                (existing && (existing->name != added.name || get_layer_kind(*existing) != added.kind)))
                result_.renumbered.layers[added.id] = LayerId{map_.next_layer_id++};
        }
        for (const ObjectDiff& added : diff_.objects) {
            const FoundObject existing = added.is_added ? map_.find_object(added.id) : FoundObject{};
            if (added.is_added &&
                (ids.objects.contains(added.id) || (existing && !is_same_object(added, *existing))))
                result_.renumbered.objects[added.id] = ObjectId{map_.next_object_id++};
        }
        ids.overlay(result_.renumbered);
    }

    static bool is_same_object(const ObjectDiff& added, const Object& existing) {
        const auto get_text = [&](std::string_view field) {
            const auto patch = std::ranges::find(added.patches, field, &Patch::name);
            const std::string* text =
                patch == added.patches.end() ? nullptr : patch->value.get_if<std::string>();
            return text ? *text : std::string();
        };
        return get_text("name") == existing.name && get_text("class_name") == existing.class_name;
    }

    void patch_tilesets() {
        for (std::size_t i = 0; i < diff_.tilesets.size(); ++i) {
            const TilesetDiff& tileset = diff_.tilesets[i];
            const bool is_added = tileset.origin == TilesetDiff::Origin::Added;
            if (!is_added && (tileset.origin != TilesetDiff::Origin::Base || tileset.patches.empty()))
                continue;
            location_ = "tileset " + quote_text(tileset.key.name);
            const std::shared_ptr<const Tileset> resolved = references_.resolve_tileset(i);
            if (!resolved) {
                report_conflict(references_.take_failure().message, Severity::Warning);
                continue;
            }
            const std::shared_ptr<const Tileset>& unpatched = references_.find_base_tileset(i);
            if (std::ranges::contains(map_.tilesets(), unpatched) &&
                !std::ranges::contains(map_.tilesets(), resolved))
                map_.replace_tileset(*unpatched, resolved);
            map_.add_tileset(resolved);
            mark_tileset_applied(i);
        }
    }

    void remove_tilesets() {
        for (std::size_t i = 0; i < diff_.tilesets.size(); ++i)
            if (const auto& tileset = references_.find_base_tileset(i);
                tileset && diff_.tilesets[i].origin == TilesetDiff::Origin::Removed) {
                map_.remove_tileset(*tileset);
                mark_tileset_applied(i);
            }
    }

    /// The entry stays in the table of the unapplied diff, whose tiles may refer to it.
    void mark_tileset_applied(std::size_t index) {
        TilesetDiff& tileset = result_.unapplied.tilesets[index];
        if (tileset.origin == TilesetDiff::Origin::Added) {
            tileset.origin = TilesetDiff::Origin::Referenced;
        } else {
            tileset.origin = TilesetDiff::Origin::Base;
            tileset.patches.clear();
        }
    }

    void patch_map() {
        location_.clear();
        const Layout unpatched = map_.layout;
        result_.unapplied.patches = apply_patches(diff_.patches, map_);
        if (map_.layout != unpatched && !is_valid_layout(map_.layout)) {
            map_.layout = unpatched;
            report_conflict(references_.take_failure());
        }
    }

    ObjectLayer* find_object_layer(LayerId old_id) {
        Layer* layer = map_.find_layer(references_.ids.translate(old_id));
        return layer ? layer->objects() : nullptr;
    }

    template <class Id>
    bool applies_in_parent(const Insertion<Id>& insertion, LayerId current_parent) const {
        return insertion.changes_parent || references_.ids.translate(insertion.parent) == current_parent;
    }

    /// `find_index(id)` returns the index of a sibling, or `sibling_count` if there is none with that id.
    template <class Id, class FindIndex>
    std::size_t find_insertion_index(const Insertion<Id>& insertion, std::size_t sibling_count,
                                     FindIndex find_index) const {
        for (const Id predecessor : insertion.predecessors)
            if (const std::size_t index = find_index(references_.ids.translate(predecessor));
                index < sibling_count)
                return index + 1;
        return std::min<std::size_t>(std::max(insertion.index, 0), sibling_count);
    }

    /// Puts back the items that this diff moves out of a layer that another diff has removed.
    void recover_moved_items(Map& removed) {
        for (const LayerDiff& diff : diff_.layers) {
            const Layer* layer = removed.find_layer(references_.ids.translate(diff.id));
            if (layer && diff.insertion && diff.insertion->changes_parent &&
                !std::ranges::contains(removed.layers, layer->id, &Layer::id))
                map_.layers.push_back(removed.remove_layer(*layer));
        }
        for (const ObjectDiff& diff : diff_.objects) {
            const FoundObject found = removed.find_object(references_.ids.translate(diff.id));
            if (found && diff.insertion && find_object_layer(diff.insertion->parent)) {
                detached_objects_.emplace(found.object_id, *found);
                removed.remove_object(found.object_id);
            }
        }
    }

    void detach_moved_objects() {
        std::unordered_set<LayerId> added_layers;
        for (const LayerDiff& layer : diff_.layers)
            if (layer.is_added)
                added_layers.insert(layer.id);
        for (const ObjectDiff& object : diff_.objects) {
            const FoundObject found = map_.find_object(references_.ids.translate(object.id));
            if (!found || !object.insertion || !applies_in_parent(*object.insertion, found.layer_id))
                continue;
            if (added_layers.contains(object.insertion->parent) ||
                find_object_layer(object.insertion->parent)) {
                detached_objects_.emplace(found.object_id, *found);
                map_.remove_object(found.object_id);
            } else {
                result_.unmoved_objects.push_back(found.object_id);
            }
        }
    }

    void detach_moved_layers() {
        MovedLayers moved;
        for (const LayerDiff& layer : diff_.layers)
            if (layer.insertion && context_.pass != MergePass::PendingFirst)
                moved.emplace(references_.ids.translate(layer.id), &layer);
        detach_layers(map_.layers, LayerId::None, moved);
    }

    void detach_layers(std::vector<Layer>& siblings, LayerId parent, const MovedLayers& moved) {
        for (std::size_t i = siblings.size(); i-- > 0;) {
            if (siblings[i].group())
                detach_layers(siblings[i].group()->layers, siblings[i].id, moved);
            if (const auto entry = moved.find(siblings[i].id);
                entry != moved.end() && entry->second->kind == get_layer_kind(siblings[i]) &&
                applies_in_parent(*entry->second->insertion, parent)) {
                detached_layers_.push_back(std::move(siblings[i]));
                siblings.erase(siblings.begin() + static_cast<std::ptrdiff_t>(i));
            }
        }
    }

    /// An item that is already absent stays in the unapplied diff, in case a later version has it again.
    void remove_items() {
        // The items in a detached group are removed too.
        const LayerId temporary_id{-1};
        map_.layers.push_back({.content = GroupLayer{std::move(detached_layers_)}, .id = temporary_id});
        for (const ObjectId id : diff_.removed_objects)
            if (map_.remove_object(references_.ids.translate(id)))
                result_.removed_objects.push_back(references_.ids.translate(id));
            else
                result_.unapplied.removed_objects.push_back(id);
        // The newer edits may add the destination of a pending move, so its source must remain until the
        // retry.
        const bool defers_layers = context_.pass == MergePass::PendingFirst &&
                                   (!result_.unmoved_objects.empty() || !diff_.layers.empty());
        for (std::size_t i = removed_layer_ids_.size(); i-- > 0;) {
            const Layer* layer = map_.find_layer(removed_layer_ids_[i]);
            if (!layer || layer == &map_.layers.back() || defers_layers)
                result_.unapplied.removed_layers.insert(result_.unapplied.removed_layers.begin(),
                                                        diff_.removed_layers[i]);
            else if (Layer removed = map_.remove_layer(*layer); context_.removed_layers)
                context_.removed_layers->layers.push_back(std::move(removed));
        }
        detached_layers_ = std::move(map_.layers.back().group()->layers);
        map_.layers.pop_back();
    }

    /// Also searches the detached groups, into which the designer may have moved the layer.
    Layer* find_layer(LayerId id) {
        Layer* found = map_.find_layer(id);
        for_each_layer(detached_layers_, [&](Layer& layer, const LayerStyle&) {
            if (!found && layer.id == id)
                found = &layer;
        });
        return found;
    }

    /// Returns null if the map does not have the layer.
    Layer* attach_layer(const LayerDiff& diff) {
        const LayerId id = references_.ids.translate(diff.id);
        const auto detached = std::ranges::find(detached_layers_, id, &Layer::id);
        if (!diff.insertion || (detached == detached_layers_.end() && !diff.is_added)) {
            Layer* layer = find_layer(id);
            return layer && get_layer_kind(*layer) == diff.kind ? layer : nullptr;
        }
        Layer layer = make_empty_layer(diff.kind);
        layer.id = id;
        if (detached != detached_layers_.end()) {
            layer = std::move(*detached);
            detached_layers_.erase(detached);
        }
        Layer* parent = diff.insertion->parent == LayerId::None
                            ? nullptr
                            : find_layer(references_.ids.translate(diff.insertion->parent));
        std::vector<Layer>& siblings = parent && parent->group() ? parent->group()->layers : map_.layers;
        const std::size_t index =
            find_insertion_index(*diff.insertion, siblings.size(), [&](LayerId sibling) {
                return static_cast<std::size_t>(std::ranges::find(siblings, sibling, &Layer::id) -
                                                siblings.begin());
            });
        return &*siblings.insert(siblings.begin() + static_cast<std::ptrdiff_t>(index), std::move(layer));
    }

    /// Returns false if the diff must be abandoned.
    bool apply_layer(const LayerDiff& diff) {
        location_ = "layer " + quote_text(diff.name);
        Layer* layer = attach_layer(diff);
        if (!layer) {
            report_conflict("the layer was edited in the game, but the map no longer has it",
                            diff.chunks.empty() ? Severity::Warning : Severity::Error);
            result_.unapplied.layers.push_back(diff);
            return true;
        }
        LayerDiff unapplied{diff.is_added ? layer->id : diff.id, diff.name, diff.kind};
        if (context_.pass == MergePass::PendingFirst && !diff.is_added)
            unapplied.insertion = diff.insertion;
        unapplied.patches = apply_patches(diff.patches, *layer);
        for (std::size_t i = 0; layer->tiles() && i < diff.chunks.size(); ++i)
            if (auto runs = apply_cells(diff.chunks[i], *layer->tiles()); !runs.empty())
                unapplied.chunks.push_back({diff.chunks[i].position, std::move(runs)});
        if (!unapplied.empty())
            result_.unapplied.layers.push_back(std::move(unapplied));
        if (!diff.insertion || !layer->group() || compute_group_depth(map_.layers) <= max_group_depth)
            return true;
        report_conflict(make_error(ErrorCode::CorruptData,
                                   std::format("groups are nested more than {} deep", max_group_depth)));
        return false;
    }

    /// Returns the runs that do not fit.
    std::vector<CellRunDiff> apply_cells(const ChunkDiff& chunk, TileLayer& layer) {
        if (diff_.outline->orientation != context_.base.layout.orientation) {
            report_conflict("the cells were saved for another orientation");
            return chunk.runs;
        }
        std::vector<CellRunDiff> unapplied;
        for (const CellRunDiff& run : chunk.runs) {
            const std::optional<TileRef> tile = references_.resolve_tile(run.tile);
            if (!tile) {
                report_conflict(references_.take_failure());
                unapplied.push_back(run);
                continue;
            }
            const Cell cell = map_.cell(*tile, run.flips);
            for (int i = run.offset; i < run.offset + run.length; ++i) {
                const Point position = chunk.get_cell_position(i);
                // A layer may have cells outside its map, so only those that were cropped are conflicts.
                if (diff_.valid_cells.contains(position) && !map_.layout.valid_cells().contains(position)) {
                    report_conflict(
                        std::format("cell {} was edited in the game, but is now outside the map bounds {}",
                                    position, map_.layout.valid_cells()));
                    unapplied.push_back({i, 1, run.tile, run.flips});
                } else if (context_.pass != MergePass::PendingRetry || layer.at(position).empty()) {
                    layer.set(position, cell);
                }
            }
        }
        return unapplied;
    }

    /// Returns the patches that do not fit.
    std::vector<Patch> patch_object(const ObjectDiff& diff, Object& object) {
        std::vector<Patch> unapplied = apply_patches(diff.patches, object);
        if (object.tile && !object.from_template)
            map_.add_tileset(object.tile.tileset);
        return unapplied;
    }

    void insert_object(Object object, const Insertion<ObjectId>& insertion, ObjectLayer& layer) {
        const std::size_t index = find_insertion_index(insertion, layer.size(), [&](ObjectId sibling) {
            const Object* found = layer.find(sibling);
            return found ? layer.get_index(layer.get_slot(*found)) : layer.size();
        });
        layer.insert(index, std::move(object));
    }

    void apply_object(const ObjectDiff& diff) {
        location_ = std::format("object {}", diff.id);
        const ObjectId id = references_.ids.translate(diff.id);
        auto detached = detached_objects_.extract(id);
        ObjectLayer* destination = diff.insertion ? find_object_layer(diff.insertion->parent) : nullptr;
        ObjectDiff unapplied = {diff.id};
        if (diff.is_added) {
            Object object{.id = id};
            if (!destination)
                report_conflict("the object was added in the game, but the map no longer has its layer");
            if (destination && patch_object(diff, object).empty()) {
                references_.update_inherited_fields(object);
                insert_object(std::move(object), *diff.insertion, *destination);
                return;
            }
            if (detached && destination)
                insert_object(std::move(detached.mapped()), *diff.insertion, *destination);
            unapplied = diff;
        } else {
            if (detached && destination)
                insert_object(std::move(detached.mapped()), *diff.insertion, *destination);
            else if (diff.insertion && diff.insertion->changes_parent)
                unapplied.insertion = diff.insertion;
            if (!map_.edit_object(id,
                                  [&](Object& object) { unapplied.patches = patch_object(diff, object); })) {
                report_conflict("the object was edited in the game, but the map no longer has it",
                                Severity::Warning);
                unapplied = diff;
            } else if (unapplied.insertion) {
                report_conflict("the object was moved in the game to a layer that the map no longer has",
                                Severity::Warning);
            }
        }
        if (!unapplied.empty())
            result_.unapplied.objects.push_back(std::move(unapplied));
    }

    const MapDiff& diff_;
    Map& map_;
    const MergeContext& context_;
    ReferenceResolver references_;
    MergeResult result_;
    std::vector<LayerId> removed_layer_ids_; ///< `diff_.removed_layers`, translated.
    std::vector<Layer> detached_layers_;
    std::unordered_map<ObjectId, Object> detached_objects_;
    std::string location_;
};

} // namespace

MergeResult apply_diff(const MapDiff& diff, Map& target, const MergeContext& context) {
    return DiffApplier(diff, target, context).apply();
}

} // namespace tz::level
