#include "level/id_guard.hpp"

namespace tz::level {
namespace {

Revision get_content_revision(const Layer& layer) {
    if (layer.tiles())
        return layer.tiles()->revision();
    return layer.objects() ? layer.objects()->revision() : Revision();
}

} // namespace

IdGuard::IdGuard(const Map& map) : next_layer_id_(map.next_layer_id), next_object_id_(map.next_object_id) {
    layers_.update(
        map.layers,
        [](const Layer& layer, const LayerStyle&, LayerState& state) {
            state = {layer.name, get_content_revision(layer)};
        },
        [](LayerId, LayerState&) {});
}

/// Tells a layer from its copies, which have new revision counters.
bool IdGuard::is_known_layer(const Layer& layer) const {
    const LayerState* state = layers_.find(layer.id);
    return state &&
           (layer.tiles() || layer.objects() ? state->revision.shares_log(get_content_revision(layer))
                                             : state->name == layer.name);
}

void IdGuard::repair_layer_ids(Map& map) {
    scratch_layers_.clear();
    for_each_layer(map.layers, [&](Layer& layer, const LayerStyle&) { scratch_layers_.push_back(&layer); });
    const auto has_valid_ids = [&] {
        std::ranges::sort(scratch_layers_, {}, &Layer::id);
        return !std::ranges::contains(scratch_layers_, LayerId::None, &Layer::id) &&
               std::ranges::adjacent_find(scratch_layers_, {}, &Layer::id) == scratch_layers_.end();
    };
    if (has_valid_ids())
        return;
    // Of the layers that share an id, the known one keeps it, or else the first in drawing order.
    scratch_layers_.clear();
    for_each_layer(map.layers, [&](Layer& layer, const LayerStyle&) { scratch_layers_.push_back(&layer); });
    std::ranges::stable_partition(scratch_layers_,
                                  [&](const Layer* layer) { return is_known_layer(*layer); });
    HashIndex used_ids;
    for (Layer* layer : scratch_layers_) {
        if (layer->id == LayerId::None ||
            used_ids.find(static_cast<std::uint32_t>(layer->id)) != HashIndex::npos)
            layer->id = LayerId{map.next_layer_id++};
        used_ids.set(static_cast<std::uint32_t>(layer->id), 0);
    }
}

bool IdGuard::is_unchanged(const std::vector<Layer>& layers, std::size_t& index) const {
    return std::ranges::all_of(layers, [&](const Layer& layer) {
        const LayerState* state = layers_.find_at(index++, layer.id);
        return state && state->name == layer.name &&
               (layer.group() ? is_unchanged(layer.group()->layers, index)
                              : !layer.objects() || state->revision == layer.objects()->revision()) &&
               (!layer.tiles() || state->revision.shares_log(layer.tiles()->revision()));
    });
}

void IdGuard::repair_ids(Map& map) {
    map.next_layer_id = std::max(map.next_layer_id, next_layer_id_);
    map.next_object_id = std::max(map.next_object_id, next_object_id_);
    next_layer_id_ = map.next_layer_id;
    next_object_id_ = map.next_object_id;
    if (std::size_t index = 0; is_unchanged(map.layers, index))
        return;
    repair_layer_ids(map);
    const auto is_unique = [&](const Object& object, const ObjectLayer& owner) {
        return owner.owns_id(object) && std::ranges::none_of(scratch_layers_, [&](const Layer* other) {
                   return other->objects() && other->objects() != &owner && other->objects()->find(object.id);
               });
    };
    const auto repair_objects = [&](Layer& layer, const LayerStyle&, LayerState& state) {
        if (ObjectLayer* objects = layer.objects(); objects && state.revision != objects->revision()) {
            std::vector<ObjectSlot> changed;
            objects->for_each_change(state.revision, [&](ObjectSlot slot) { changed.push_back(slot); });
            for (const ObjectSlot slot : changed)
                if (objects->is_occupied(slot) && !is_unique((*objects)[slot], *objects))
                    objects->edit(slot, [&](Object& object) { object.id = ObjectId{map.next_object_id++}; });
        }
        if (const Revision revision = get_content_revision(layer);
            state.revision != revision || state.name != layer.name)
            state = {layer.name, revision};
    };
    layers_.update(map.layers, repair_objects, [](LayerId, LayerState&) {});
    next_layer_id_ = map.next_layer_id;
    next_object_id_ = map.next_object_id;
}

} // namespace tz::level
