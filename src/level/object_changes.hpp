#pragma once

#include "level/baseline.hpp"

#include <terrazzo/level/level.hpp>

namespace tz::level {

struct ObjectChange {
    LevelEvent::Kind kind; ///< `ObjectAdded`, `ObjectChanged` or `ObjectRemoved`.
    SpawnSource source;    ///< In the old version for a removed object, and otherwise in the merged map.
    bool has_new_class = false;
};

/// Returns the objects that differ between two versions of a map's file, including in what they inherit.
/// `merged` is `new_version` with the game's edits. Added and changed objects are listed only if it has them.
std::vector<ObjectChange> list_object_changes(const Baseline& old_version, const Baseline& new_version,
                                              const Map& merged);

} // namespace tz::level
