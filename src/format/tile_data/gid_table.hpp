#pragma once

#include "format/interface/reader.hpp"

namespace tz::format {

/// The gids from `first` up to the next range's.
struct GidRange {
    std::uint32_t first = 0;
    std::shared_ptr<const Tileset> tileset;
};

constexpr Flips get_gid_flips(std::uint32_t gid) {
    return static_cast<Flips>(gid >> Cell::index_bits);
}

/// Maps the gids of one file to tiles.
class GidTable {
public:
    /// If two ranges have the same `first`, the later one is used.
    explicit GidTable(std::vector<GidRange> ranges);

    /// Ignores the flip bits. Reports at `node` the first gid that has no tileset, and the first tile id that
    /// each tileset lacks.
    TileRef tile(Reader& in, Node node, std::uint32_t gid);

private:
    struct Range : GidRange {
        std::int64_t valid_id_count = 0; ///< Ids below this are valid without a lookup.
    };

    std::vector<Range> ranges_;
    bool reported_orphan_gid_ = false;
};

} // namespace tz::format
