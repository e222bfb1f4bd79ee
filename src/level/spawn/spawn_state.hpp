#pragma once

#include "level/merge/map_outline.hpp"

#include <compare>

namespace tz::level {

/// A cell of a layer, ordered so that the cells of one chunk are adjacent.
struct CellKey {
    LayerId layer = LayerId::None;
    int chunk_y = 0;
    int chunk_x = 0;
    int offset = 0;

    static CellKey from_cell(LayerId layer, Point cell) {
        return {layer, Chunk::of(cell).y, Chunk::of(cell).x, static_cast<int>(Chunk::offset(cell))};
    }
    Point to_cell() const {
        return Chunk::area({chunk_x, chunk_y}).position() + Point{offset % Chunk::side, offset / Chunk::side};
    }
    friend auto operator<=>(const CellKey&, const CellKey&) = default;
};

struct ObjectRecord {
    ObjectId id = ObjectId::None;
    LayerId layer = LayerId::None; ///< Not saved.
    Entity entity = Entity::None;
};

struct CellRecord {
    CellKey key;
    std::string class_name;
    Entity entity = Entity::None;
};

/// The objects and cells that have spawned. A record without an entity was removed and does not spawn again.
struct SpawnState {
    Entity map_entity = Entity::None;
    std::vector<ObjectRecord> objects;
    std::vector<CellRecord> cells;

    bool empty() const { return objects.empty() && cells.empty(); }
    /// Keeps only the records of what was removed.
    void erase_live_records();
};

/// The removal records of objects and layers that the map's file no longer has.
struct PendingRemovals {
    std::shared_ptr<const MapOutline> outline; ///< Of the version to which the ids refer. Never null.
    SpawnState records;
};

struct SpawnHistory {
    SpawnState current;
    std::vector<PendingRemovals> pending;
};

/// A history's counterpart for another version of the map.
struct TranslatedHistory {
    SpawnHistory history;
    SpawnState orphans; ///< The live entities whose object or layer no longer exists, under their old ids.
};

/// `outline` describes the version of `history`. `base` is the new version as loaded, `map` is that with the
/// game's edits, and `renumbered` comes from merging those.
TranslatedHistory translate_history(const SpawnHistory& history,
                                    const std::shared_ptr<const MapOutline>& outline, const Map& base,
                                    const Map& map, const IdMapping& renumbered);

} // namespace tz::level
