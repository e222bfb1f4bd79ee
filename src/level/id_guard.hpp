#pragma once

#include "level/layer_states.hpp"

#include <terrazzo/model/map.hpp>

namespace tz::level {

/// Keeps the ids of a map unique while a game edits it in any way, in time proportional to the edits.
class IdGuard {
public:
    /// The ids of `map` must be unique.
    explicit IdGuard(const Map& map);

    /// Gives a new id to each layer and object that has gained an unset or repeated id since the last call.
    void repair_ids(Map& map);

private:
    struct LayerState {
        std::string name;
        Revision revision;
    };

    /// A fast test for most frames. `index` counts the layers in drawing order.
    bool is_unchanged(const std::vector<Layer>& layers, std::size_t& index) const;
    bool is_known_layer(const Layer& layer) const;
    void repair_layer_ids(Map& map);

    LayerStates<LayerState> layers_;
    int next_layer_id_;
    int next_object_id_;
    std::vector<Layer*> scratch_layers_;
};

} // namespace tz::level
