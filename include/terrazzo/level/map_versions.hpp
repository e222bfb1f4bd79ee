#pragma once

/// Comparing and merging versions of a map that were loaded separately. Layers, objects and tilesets are
/// recognized as they are when a snapshot is restored, so the files need no ids and may differ in syntax.

#include <terrazzo/base/export.hpp>
#include <terrazzo/format/load.hpp>

namespace tz {

/// One difference between two versions of a map.
struct MapChange {
    enum class Kind {
        Added,
        Removed,
        Moved, ///< To another layer or group, or to another index among its siblings.
        Field,
        Cells,
    };

    Kind kind = Kind::Field;
    std::string item;  ///< `map`, `tileset "terrain"`, `layer "Town/Roofs"` or `object 7 "chest"`.
    std::string field; ///< For `Field`: a path of the model's member names, such as `properties.health`.
    std::string old_value;
    std::string new_value;
    /// The item's id in each version; `None` if that lacks it, or if it is another kind of item.
    LayerId old_layer = LayerId::None;
    LayerId new_layer = LayerId::None;
    ObjectId old_object = ObjectId::None;
    ObjectId new_object = ObjectId::None;
    std::vector<Point> cells; ///< For `Cells`, in row-major order.
};

struct CompareOptions {
    std::size_t max_cell_lines = 20; ///< In `MapComparison::text`, for each layer.
};

struct MapComparison {
    std::vector<MapChange> changes;
    std::string text; ///< A line for each change, and for each run of changed cells in a row.
};

/// Ignores how the files are stored: syntax, encoding, first gids, id counters and comments.
TERRAZZO_API MapComparison compare_maps(const Map& before, const Map& after,
                                        const CompareOptions& options = {});

/// A value or an item that both sides changed in different ways.
struct TERRAZZO_API MergeConflict {
    std::string item;  ///< As in `MapChange`.
    std::string field; ///< Empty if one side removed the item.
    std::string base_value;
    std::string our_value;
    std::string their_value;
    LayerId layer = LayerId::None; ///< The item's id in the merged map, if it is a layer.
    ObjectId object = ObjectId::None;
    std::vector<Point> cells;

    /// One line that names the item, the field and the three values.
    std::string text() const;
};

struct MapMerge {
    /// In a conflict it has our value, or keeps an item that one side removed. A group named "Merge
    /// conflicts" then holds an object for each conflict, and their version of each layer with conflicting
    /// cells.
    Map map;
    std::vector<MergeConflict> conflicts;
};

/// Applies the changes from `base` to `ours` and to `theirs`. New ids that both sides use for different items
/// are renumbered on their side, with the references to them. Fails with `ErrorCode::Conflict` if one side
/// has invalidated the positions or tile ids of the other's edits, for example by resizing the map with an
/// offset.
TERRAZZO_API Result<MapMerge> merge_maps(const Map& base, const Map& ours, const Map& theirs,
                                         const Loader& loader = Loader());

} // namespace tz
