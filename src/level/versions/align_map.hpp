#pragma once

#include "level/merge/map_diff.hpp"

namespace tz::level {

/// A separately loaded version of a map, rewritten as if it had been edited from the base. It uses the base's
/// ids, templates and palette indices, as `compute_diff` requires.
struct AlignedMap {
    Map map;
    IdMapping new_ids; ///< From the ids in the version's file to those in `map`.
    /// This version of each of the base's tilesets; null if it was removed.
    std::vector<std::shared_ptr<const Tileset>> base_tilesets;
    MapDiff diff; ///< From the base to `map`.
};

/// The common ancestor of the versions that are compared or merged.
class BaseMap {
public:
    explicit BaseMap(Map loaded);

    const Map& map() const { return map_; }

    AlignedMap align(Map version) const;
    /// Recomputes `version.diff`, after an edit of `version.map`.
    void update_diff(AlignedMap& version) const;

private:
    Map map_;                                   ///< All of its ids count as stable.
    std::shared_ptr<const MapOutline> outline_; ///< Of `map_`.
    MapDiff identity_; ///< An empty diff, which recognizes the items of the loaded map in another version.
};

/// Replaces the ids of layers and objects, and the references to those objects.
void renumber_items(AlignedMap& version, const IdMapping& new_ids);

/// Returns the group that contains the layer, or null at the top level.
const Layer* find_parent_layer(const Map& map, LayerId id);

inline LayerId get_layer_id(const Layer* layer) {
    return layer ? layer->id : LayerId::None;
}

/// Returns the positions of the cells that `diff` sets, in row-major order.
std::vector<Point> list_changed_cells(const LayerDiff& diff);

} // namespace tz::level
