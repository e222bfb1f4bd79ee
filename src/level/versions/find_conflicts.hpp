#pragma once

#include "level/versions/align_map.hpp"

#include <terrazzo/level/map_versions.hpp>

namespace tz::level {

/// The three versions of a merge. An id denotes the same item in each.
struct MergeVersions {
    const Map& base;
    const AlignedMap& ours;
    const AlignedMap& theirs;
};

/// Returns the values and positions that both sides changed differently, and the items that one side removed
/// and the other edited.
std::vector<MergeConflict> find_conflicts(const MergeVersions& versions);

/// Returns true if the side has placed a tile of the base's tileset at `index`.
bool uses_base_tileset(const AlignedMap& side, std::size_t index);

/// Returns true if the cells show the same tile, although their maps have different palettes.
bool is_same_cell(const MergeVersions& versions, Cell our_cell, Cell their_cell);

} // namespace tz::level
