#pragma once

/// The identity of layers and objects across two versions of a map's file. Ids that the file contains are
/// stable. Generated ones are not, so those items are recognized by name and content.

#include "model/interface/object_references.hpp"

#include <terrazzo/model/map.hpp>

namespace tz::level {

/// The first id of the layers and objects that a game adds to a level.
inline constexpr int first_runtime_id = 500'000'000;

/// In the order of `Layer::content`.
enum class LayerKind : std::uint8_t { Tiles, Objects, Image, Group };

inline LayerKind get_layer_kind(const Layer& layer) {
    return static_cast<LayerKind>(layer.content.index());
}

inline Layer make_empty_layer(LayerKind kind) {
    switch (kind) {
    case LayerKind::Objects: return {.content = ObjectLayer()};
    case LayerKind::Image: return {.content = ImageLayer()};
    case LayerKind::Group: return {.content = GroupLayer()};
    default: return {};
    }
}

/// Calls `visit(const Object&, const Layer&)` for every object, layer by layer.
template <class Visit>
void for_each_object(const Map& map, Visit visit) {
    for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle&) {
        if (layer.objects())
            for (const Object& object : *layer.objects())
                visit(object, layer);
    });
}

struct LayerOutline {
    LayerId id = LayerId::None;
    bool has_stable_id = true;
    LayerKind kind = LayerKind::Tiles;
    std::string name;
    std::uint64_t path_hash = 0;    ///< Of its name and its groups' names.
    std::uint64_t content_hash = 0; ///< Of a sample of its content; 0 if it has none, or a stable id.
};

struct ObjectOutline {
    ObjectId id = ObjectId::None;
    std::uint32_t exact_hash = 0; ///< Of its layer's name, its label and its geometry.
    std::uint32_t label_hash = 0; ///< Of its name, class and tile; 0 if it has no name and that is ambiguous.
    std::uint32_t position_hash = 0; ///< Of its class and position.
};

/// What a diff records about the map that it was computed against.
struct MapOutline {
    Orientation orientation = Orientation::Orthogonal;
    Size tile_size;
    std::vector<LayerOutline> layers;
    std::vector<ObjectOutline> objects; ///< Only those with generated ids.
    /// From a snapshot of format 1, which lists only edited layers and does not tell which ids are generated.
    bool is_partial = false;
};

MapOutline make_outline(const Map& map);

/// Translates the ids of an older version of a map. Ids without an entry are unchanged, and an entry of
/// `None` means that the item has no counterpart.
struct IdMapping {
    std::unordered_map<LayerId, LayerId> layers;
    model::ObjectIdMap objects;

    LayerId translate(LayerId id) const;
    ObjectId translate(ObjectId id) const;
    /// Adds the entries of `other`, which take precedence.
    void overlay(const IdMapping& other);
};

/// Finds the counterpart in `map`, as loaded, of each item of `outline`.
IdMapping match_outline(const MapOutline& outline, const Map& map);

/// Returns up to `max_count` evenly spaced elements.
template <class T>
std::vector<T> sample_evenly(const std::vector<T>& items, std::size_t max_count) {
    std::vector<T> samples(std::min(items.size(), max_count));
    for (std::size_t i = 0; i < samples.size(); ++i)
        samples[i] = items[i * items.size() / samples.size()];
    return samples;
}

/// Returns the positions of up to `max_count` chunks, evenly spread in row-major order.
std::vector<Point> sample_chunks(const TileLayer& layer, std::size_t max_count);

} // namespace tz::level
