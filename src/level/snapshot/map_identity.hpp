#pragma once

#include <terrazzo/format/file_system.hpp>
#include <terrazzo/model/map.hpp>

namespace tz::level {

/// One cell of a map as loaded.
struct CellSample {
    std::uint32_t layer_name_hash = 0;
    Point cell;
    TileId tile = 0;
};

/// Tells a map from others of the same file name, even after its game's directory has moved.
struct MapIdentity {
    std::string path; ///< As it was passed to the loader. Format 1 stores only the stem of the file name.
    /// How many directories lie between the map and the closest one that also contains all its dependencies.
    /// -1 for format 1.
    int relative_depth = -1;
    std::vector<CellSample> cells;
    std::vector<std::uint32_t> object_hashes;
};

MapIdentity make_identity(const Map& map);

/// True if `saved` identifies `map`, which is as loaded and has the identity `current`, or an earlier
/// version.
bool is_same_map(const MapIdentity& saved, const MapIdentity& current, const Map& map,
                 const FileSystem& files);

} // namespace tz::level
