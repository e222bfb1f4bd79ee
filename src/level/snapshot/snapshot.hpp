#pragma once

/// The content of snapshots. docs/snapshots.md specifies their encoding.

#include "level/merge/map_edits.hpp"
#include "level/snapshot/map_identity.hpp"
#include "level/spawn/spawn_state.hpp"

namespace tz::level {

/// Everything that distinguishes a level from its map's file.
struct LevelDelta {
    MapIdentity identity;
    MapEdits edits;
    SpawnHistory spawns;

    bool empty() const {
        return edits.current.empty() && edits.pending.empty() && spawns.current.empty() &&
               spawns.pending.empty();
    }
};

struct LevelSnapshot {
    double seconds = 0;
    LevelDelta delta;
    std::string game_data;
};

/// Identifies a map of a world whatever its index.
struct WorldMapKey {
    std::string path;
    int occurrence = 0; ///< The number of earlier maps of the world that have the same path.

    friend auto operator<=>(const WorldMapKey&, const WorldMapKey&) = default;
};

struct WorldMapRecord {
    WorldMapKey key;
    bool is_in_world = true;         ///< False if the world's file had already lost the map.
    std::optional<Rect> cell_bounds; ///< Of an infinite map, in its map space.
    std::optional<LevelDelta> delta;
};

struct WorldSnapshot {
    double seconds = 0;
    std::vector<WorldMapRecord> maps;
    std::string game_data;
};

/// Paths are stored relative to `owner`, the file of the map or the world.
std::string serialize(const LevelSnapshot& snapshot, const std::string& owner);
std::string serialize(const WorldSnapshot& snapshot, const std::string& owner);
/// These read every format version.
Result<LevelSnapshot> deserialize_level(std::string_view bytes, const std::string& owner,
                                        const Limits& limits);
Result<WorldSnapshot> deserialize_world(std::string_view bytes, const std::string& owner,
                                        const Limits& limits);

} // namespace tz::level
