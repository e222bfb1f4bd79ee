#include "level/versions/align_map.hpp"

#include "level/merge/reference_resolver.hpp"
#include "model/interface/fields.hpp"

#include <unordered_set>

namespace tz::level {
namespace {

MapDiff compute_version_diff(const Map& base, std::shared_ptr<const MapOutline> outline, const Map& version) {
    return compute_diff(base, std::move(outline), version, [](const auto&) { return nullptr; });
}

/// Calls `change(Object&)` for every object. The layers are rebuilt, so ids may be exchanged freely.
template <class Change>
void rewrite_objects(Map& map, Change change) {
    for_each_layer(map.layers, [&](Layer& layer, const LayerStyle&) {
        if (!layer.objects())
            return;
        std::vector<Object> objects(layer.objects()->begin(), layer.objects()->end());
        std::ranges::for_each(objects, change);
        ObjectLayer rewritten(std::move(objects));
        rewritten.color = layer.objects()->color;
        rewritten.draw_order = layer.objects()->draw_order;
        layer.content = std::move(rewritten);
    });
}

/// `matches` maps the base's ids to the version's. Returns the inverse, with new ids for the version's items
/// that have no counterpart but use an id of the base.
IdMapping invert_matches(const IdMapping& matches, const Map& base, Map& version) {
    IdMapping inverse;
    for_each_layer(base.layers, [&](const Layer& layer, const LayerStyle&) {
        inverse.layers[matches.translate(layer.id)] = layer.id;
    });
    for_each_object(base, [&](const Object& object, const Layer&) {
        // A match by id takes precedence over a match by content.
        const ObjectId match = matches.translate(object.id);
        if (match == object.id || !inverse.objects.contains(match))
            inverse.objects[match] = object.id;
    });
    inverse.layers.erase(LayerId::None);
    inverse.objects.erase(ObjectId::None);
    for_each_layer(version.layers, [&](const Layer& layer, const LayerStyle&) {
        if (!inverse.layers.contains(layer.id) && base.find_layer(layer.id))
            inverse.layers[layer.id] = LayerId{version.next_layer_id++};
    });
    for_each_object(version, [&](const Object& object, const Layer&) {
        if (!inverse.objects.contains(object.id) && base.find_object(object.id))
            inverse.objects[object.id] = ObjectId{version.next_object_id++};
    });
    std::erase_if(inverse.objects, [](const auto& entry) { return entry.first == entry.second; });
    return inverse;
}

/// Returns `version` with a palette that starts with that of `base`.
Map adopt_palette(const Map& base, std::span<const std::shared_ptr<const Tileset>> base_tilesets,
                  const Map& version) {
    Map adopted = base;
    adopted.layers.clear();
    for (std::size_t i = 0; i < base_tilesets.size(); ++i) {
        if (!base_tilesets[i])
            adopted.remove_tileset(*base.tilesets()[i]);
        else if (base_tilesets[i] != base.tilesets()[i])
            adopted.replace_tileset(*base.tilesets()[i], base_tilesets[i]);
    }
    for (const auto& tileset : version.tilesets())
        adopted.add_tileset(tileset);
    model::for_each_field<Map>([&](auto field) { adopted.*field.member = version.*field.member; });

    std::vector<Cell> cells;
    cells.reserve(version.palette().size());
    for (const TileRef& tile : version.palette())
        cells.push_back(adopted.cell(tile));
    for_each_layer(adopted.layers, [&](Layer& layer, const LayerStyle&) {
        if (!layer.tiles())
            return;
        TileLayer translated(layer.tiles()->size);
        layer.tiles()->for_each_chunk([&](Point position, Chunk chunk) {
            for (Cell& cell : chunk.cells)
                cell = Cell(cells[cell.index()].index(), cell.flips());
            translated.write(Chunk::area(position), chunk.cells);
        });
        layer.content = std::move(translated);
    });
    return adopted;
}

/// Two loads give different pointers for one template, unless they share a loader and the file exists.
void adopt_templates(const Map& base, Map& version) {
    std::unordered_map<std::string_view, std::shared_ptr<const Template>> templates;
    for_each_object(base, [&](const Object& object, const Layer&) {
        if (object.from_template)
            templates.try_emplace(object.from_template->path, object.from_template);
    });
    if (templates.empty())
        return;
    rewrite_objects(version, [&](Object& object) {
        const auto entry =
            object.from_template ? templates.find(object.from_template->path) : templates.end();
        if (entry == templates.end())
            return;
        if (object.tile == object.from_template->object.tile && !object.overrides.tile)
            object.tile = entry->second->object.tile;
        object.from_template = entry->second;
    });
}

/// Returns the outline of `base` in which the objects whose ids are not stored in the file of `version` count
/// as having generated ids, so that they are matched by content.
MapOutline make_outline_for_version(Map base, const MapOutline& loaded_outline, const Map& version) {
    std::unordered_set<ObjectId> unstable_ids;
    for (const ObjectOutline& object : loaded_outline.objects)
        unstable_ids.insert(object.id);
    unstable_ids.insert(version.generated_ids.objects.begin(), version.generated_ids.objects.end());
    unstable_ids.insert(version.generated_ids.reassigned_objects.begin(),
                        version.generated_ids.reassigned_objects.end());
    for_each_object(base, [&](const Object& object, const Layer&) {
        if (unstable_ids.contains(object.id) || !version.find_object(object.id))
            base.generated_ids.objects.push_back(object.id);
    });
    MapOutline outline = loaded_outline;
    outline.objects = make_outline(base).objects;
    return outline;
}

} // namespace

BaseMap::BaseMap(Map loaded) : map_(std::move(loaded)) {
    map_.ensure_unique_ids();
    // A diff pairs the versions of a tileset by their entries in the palette.
    for (const auto& tileset : map_.tilesets())
        map_.cell({tileset, 0});
    identity_ = compute_version_diff(map_, std::make_shared<const MapOutline>(make_outline(map_)), map_);
    map_.generated_ids = {};
    outline_ = std::make_shared<const MapOutline>(make_outline(map_));
}

AlignedMap BaseMap::align(Map version) const {
    version.ensure_unique_ids();
    version.next_layer_id = std::max(version.next_layer_id, map_.next_layer_id);
    version.next_object_id = std::max(version.next_object_id, map_.next_object_id);
    const Loader unused_loader;
    const MergeContext context{version, unused_loader};
    MapDiff identity = identity_;
    if (!version.generated_ids.objects.empty() || !version.generated_ids.reassigned_objects.empty())
        identity.outline =
            std::make_shared<const MapOutline>(make_outline_for_version(map_, *identity_.outline, version));
    const ReferenceResolver matches(identity, context);
    AlignedMap aligned;
    for (std::size_t i = 0; i < map_.tilesets().size(); ++i)
        aligned.base_tilesets.push_back(matches.find_base_tileset(i));
    aligned.map = adopt_palette(map_, aligned.base_tilesets, version);
    aligned.map.generated_ids = {};
    adopt_templates(map_, aligned.map);
    renumber_items(aligned, invert_matches(matches.ids, map_, aligned.map));
    update_diff(aligned);
    return aligned;
}

void BaseMap::update_diff(AlignedMap& version) const {
    version.diff = compute_version_diff(map_, outline_, version.map);
}

void renumber_items(AlignedMap& version, const IdMapping& new_ids) {
    const auto append = [&](auto& previous_ids, const auto& next_ids) {
        auto composed = next_ids;
        for (const auto& [original, previous] : previous_ids)
            composed.erase(previous);
        for (const auto& [original, previous] : previous_ids)
            composed[original] = new_ids.translate(previous);
        previous_ids = std::move(composed);
    };
    append(version.new_ids.layers, new_ids.layers);
    append(version.new_ids.objects, new_ids.objects);
    model::remap_object_references(version.map.properties, new_ids.objects);
    for_each_layer(version.map.layers, [&](Layer& layer, const LayerStyle&) {
        layer.id = new_ids.translate(layer.id);
        model::remap_object_references(layer.properties, new_ids.objects);
    });
    if (!new_ids.objects.empty())
        rewrite_objects(version.map, [&](Object& object) {
            object.id = new_ids.translate(object.id);
            model::remap_object_references(object.properties, new_ids.objects);
        });
}

const Layer* find_parent_layer(const Map& map, LayerId id) {
    const Layer* parent = nullptr;
    for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle&) {
        if (layer.group() && std::ranges::contains(layer.group()->layers, id, &Layer::id))
            parent = &layer;
    });
    return parent;
}

std::vector<Point> list_changed_cells(const LayerDiff& diff) {
    std::vector<Point> cells;
    for (const ChunkDiff& chunk : diff.chunks)
        for (const CellRunDiff& run : chunk.runs)
            for (int offset = run.offset; offset < run.offset + run.length; ++offset)
                cells.push_back(chunk.get_cell_position(offset));
    std::ranges::sort(cells, {}, [](Point cell) { return std::pair(cell.y, cell.x); });
    return cells;
}

} // namespace tz::level
