#pragma once

#include "level/merge/map_diff.hpp"

#include <set>

namespace tz::level {

/// Everything that a game has changed in a map.
struct MapEdits {
    MapDiff current;
    /// Edits that have not fitted the map's file since it changed, oldest first.
    std::vector<MapDiff> pending;
};

struct MergedMap {
    Map map;
    std::vector<MapDiff> pending;
    IdMapping renumbered;
    /// Objects that are absent only because their move is pending and their old layer was removed.
    std::set<ObjectId> deferred_objects;
    /// Those of `MapEdits::current`. Edits that were already pending are not reported again.
    std::vector<Diagnostic> conflicts;
};

/// The three-way merge behind snapshots, hot reload and streaming: applies `edits` to a copy of
/// `context.base`.
MergedMap merge_edits(const MapEdits& edits, MergeContext context);

} // namespace tz::level
