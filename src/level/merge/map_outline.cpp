#include "level/merge/map_outline.hpp"

#include "level/merge/matcher.hpp"
#include "level/merge/stable_hash.hpp"

#include <unordered_set>

namespace tz::level {
namespace {

constexpr std::size_t hashed_chunk_count = 16;

/// Whether content hashes and object outlines cover the items with stable ids too.
enum class OutlineScope { GeneratedIds, AllItems };

template <class Id>
std::unordered_set<Id> make_id_set(const std::vector<Id>& first, const std::vector<Id>& second) {
    std::unordered_set<Id> ids(first.begin(), first.end());
    ids.insert(second.begin(), second.end());
    return ids;
}

std::unordered_set<ObjectId> list_generated_object_ids(const Map& map) {
    return make_id_set(map.generated_ids.objects, map.generated_ids.reassigned_objects);
}

/// Independent of the order of tilesets, which decides the palette.
std::uint64_t hash_layer_content(const Layer& layer, const Map& map) {
    StableHash hash;
    if (const TileLayer* tiles = layer.tiles())
        for (const Point position : sample_chunks(*tiles, hashed_chunk_count))
            for (const Cell cell : tiles->chunk(position)->cells)
                hash.add(cell.empty() ? 0 : map.tile(cell).id + 1);
    if (layer.objects())
        for (const Object& object : *layer.objects())
            hash.add(hash_values(object.name, object.position));
    if (layer.group())
        for (const Layer& child : layer.group()->layers)
            hash.add(child.name);
    if (layer.image() && layer.image()->image)
        hash.add(to_hash_key({layer.image()->image.size.width, layer.image()->image.size.height}));
    return hash.value() == StableHash().value() ? 0 : hash.value();
}

std::vector<LayerOutline> list_layer_outlines(const Map& map, OutlineScope scope) {
    const auto generated = make_id_set(map.generated_ids.layers, map.generated_ids.reassigned_layers);
    std::vector<LayerOutline> outlines;
    const auto add_layers = [&](const auto& recurse, const std::vector<Layer>& layers,
                                std::uint64_t parent_hash) -> void {
        for (const Layer& layer : layers) {
            const bool is_stable = !generated.contains(layer.id);
            const std::uint64_t path_hash = hash_values(parent_hash, layer.name);
            outlines.push_back(
                {layer.id, is_stable, get_layer_kind(layer), layer.name, path_hash,
                 is_stable && scope == OutlineScope::GeneratedIds ? 0 : hash_layer_content(layer, map)});
            if (layer.group())
                recurse(recurse, layer.group()->layers, path_hash);
        }
    };
    add_layers(add_layers, map.layers, 0);
    return outlines;
}

std::vector<ObjectOutline> list_object_outlines(const Map& map, OutlineScope scope) {
    const std::unordered_set<ObjectId> generated = list_generated_object_ids(map);
    std::vector<ObjectOutline> outlines;
    if (generated.empty() && scope == OutlineScope::GeneratedIds)
        return outlines;
    std::unordered_map<std::uint32_t, int> unnamed_counts;
    for_each_object(map, [&](const Object& object, const Layer& layer) {
        if (scope == OutlineScope::GeneratedIds && !generated.contains(object.id))
            return;
        const auto label =
            static_cast<std::uint32_t>(hash_values(object.name, class_of(object), object.tile.id));
        outlines.push_back(
            {object.id,
             static_cast<std::uint32_t>(hash_values(layer.name, label, object.position, object.size)), label,
             static_cast<std::uint32_t>(hash_values(class_of(object), object.position))});
        unnamed_counts[label] += object.name.empty() ? 1 : 0;
    });
    for (ObjectOutline& outline : outlines)
        if (unnamed_counts[outline.label_hash] > 1)
            outline.label_hash = 0;
    return outlines;
}

void match_layers(const MapOutline& outline, const Map& map, IdMapping& mapping) {
    const bool has_generated_id = !std::ranges::all_of(outline.layers, &LayerOutline::has_stable_id);
    const auto layers =
        list_layer_outlines(map, has_generated_id ? OutlineScope::AllItems : OutlineScope::GeneratedIds);
    Matcher<LayerOutline> matcher(outline.layers, layers);
    using Item = const LayerOutline&;
    if (outline.is_partial)
        matcher.match_by([](Item layer) { return hash_values(layer.kind, layer.id, layer.name); });
    matcher.match_by([](Item layer) { return layer.has_stable_id ? hash_values(layer.kind, layer.id) : 0; });
    matcher.match_by([](Item layer) { return hash_values(layer.kind, layer.path_hash, layer.content_hash); });
    matcher.match_by([](Item layer) { return hash_values(layer.kind, layer.path_hash); });
    matcher.match_by([](Item layer) { return hash_values(layer.kind, layer.name); });
    matcher.match_by(
        [](Item layer) { return layer.content_hash ? hash_values(layer.kind, layer.content_hash) : 0; });
    // Saving a map that had no ids writes the generated ones to its file.
    matcher.match_by_keys(
        [](Item layer) { return hash_values(layer.kind, layer.id); },
        [](Item layer) { return layer.has_stable_id ? hash_values(layer.kind, layer.id) : 0; });
    for (std::size_t i = 0; i < outline.layers.size(); ++i)
        mapping.layers[outline.layers[i].id] =
            matcher.find_match(i) ? matcher.find_match(i)->id : LayerId::None;
}

void match_objects(const MapOutline& outline, const Map& map, IdMapping& mapping) {
    // A stable id of the old version must not select an object whose id is generated.
    const std::unordered_set<ObjectId> generated = list_generated_object_ids(map);
    for (const ObjectId id : generated)
        mapping.objects[id] = ObjectId::None;
    if (outline.objects.empty())
        return;
    const std::vector<ObjectOutline> objects = list_object_outlines(map, OutlineScope::AllItems);
    Matcher<ObjectOutline> matcher(outline.objects, objects);
    matcher.match_by([](const ObjectOutline& object) { return object.exact_hash; },
                     UnequalCounts::PairInOrder);
    matcher.match_by([](const ObjectOutline& object) { return object.label_hash; });
    matcher.match_by([](const ObjectOutline& object) { return object.position_hash; });
    matcher.match_by_keys([](const ObjectOutline& object) { return hash_values(object.id); },
                          [&](const ObjectOutline& object) {
                              return generated.contains(object.id) ? 0 : hash_values(object.id);
                          });
    for (std::size_t i = 0; i < outline.objects.size(); ++i)
        mapping.objects[outline.objects[i].id] =
            matcher.find_match(i) ? matcher.find_match(i)->id : ObjectId::None;
}

/// Format 1 numbered the items with repeated ids from `first_runtime_id`, in drawing order.
template <class Id>
void map_reassigned_ids(const std::vector<Id>& reassigned, std::unordered_map<Id, Id>& mapping) {
    for (int i = 0; i < std::ssize(reassigned); ++i)
        mapping[Id{first_runtime_id + i}] = reassigned[i];
}

template <class Id>
Id translate_id(const std::unordered_map<Id, Id>& mapping, Id id) {
    const auto entry = mapping.find(id);
    return entry == mapping.end() ? id : entry->second;
}

} // namespace

MapOutline make_outline(const Map& map) {
    return {map.layout.orientation, map.layout.tile_size,
            list_layer_outlines(map, OutlineScope::GeneratedIds),
            list_object_outlines(map, OutlineScope::GeneratedIds)};
}

LayerId IdMapping::translate(LayerId id) const {
    return translate_id(layers, id);
}

ObjectId IdMapping::translate(ObjectId id) const {
    return translate_id(objects, id);
}

void IdMapping::overlay(const IdMapping& other) {
    for (const auto& [old_id, new_id] : other.layers)
        layers[old_id] = new_id;
    for (const auto& [old_id, new_id] : other.objects)
        objects[old_id] = new_id;
}

IdMapping match_outline(const MapOutline& outline, const Map& map) {
    IdMapping mapping;
    match_layers(outline, map, mapping);
    if (outline.is_partial) {
        map_reassigned_ids(map.generated_ids.reassigned_layers, mapping.layers);
        map_reassigned_ids(map.generated_ids.reassigned_objects, mapping.objects);
    } else {
        match_objects(outline, map, mapping);
    }
    return mapping;
}

std::vector<Point> sample_chunks(const TileLayer& layer, std::size_t max_count) {
    std::vector<Point> chunks;
    layer.for_each_chunk([&](Point position, const Chunk&) { chunks.push_back(position); });
    std::ranges::sort(chunks, {}, to_hash_key);
    return sample_evenly(chunks, max_count);
}

} // namespace tz::level
