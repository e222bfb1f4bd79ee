#pragma once

#include "level/merge/map_diff.hpp"

namespace tz::level {

TilesetKey make_tileset_key(const Tileset& tileset);

/// Builds a diff's tables of tilesets and templates, and turns pointers into references to them.
class ReferenceEncoder {
public:
    /// Adds the tilesets of both maps to `diff`. The two versions of one tileset share an entry.
    ReferenceEncoder(const Map& base, const Map& edited, MapDiff& diff,
                     const FindOriginalTileset& find_original = {});

    TileReference encode_tile(const TileRef& tile);
    /// Returns the index in `MapDiff::templates`.
    int encode_template(const Template& object_template);

private:
    std::uint32_t add_tileset(const Tileset& tileset, TilesetDiff::Origin origin);

    MapDiff& diff_;
    std::unordered_map<const Tileset*, std::uint32_t> tileset_numbers_;
    std::unordered_map<const Template*, int> template_indices_;
};

} // namespace tz::level
