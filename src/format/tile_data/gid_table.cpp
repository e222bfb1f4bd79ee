#include "format/tile_data/gid_table.hpp"

#include <format>

namespace tz::format {

GidTable::GidTable(std::vector<GidRange> ranges) {
    ranges_.reserve(ranges.size());
    for (GidRange& range : ranges) {
        const Tileset& tileset = *range.tileset;
        // The valid ids are unknown if the tileset or its atlas is missing, which has already been reported.
        const bool has_unknown_tiles = tileset.placeholder || (tileset.image && tileset.image.size.empty());
        const std::int64_t valid_id_count = has_unknown_tiles ? INT64_MAX : tileset.atlas_size().area();
        ranges_.push_back({std::move(range), valid_id_count});
    }
    if (!std::ranges::is_sorted(ranges_, {}, &Range::first))
        std::ranges::stable_sort(ranges_, {}, &Range::first);
}

TileRef GidTable::tile(Reader& in, Node node, std::uint32_t gid) {
    gid &= Cell::max_index;
    if (gid == 0)
        return {};
    const auto after = std::ranges::upper_bound(ranges_, gid, {}, &Range::first);
    if (after == ranges_.begin()) {
        if (std::exchange(reported_orphan_gid_, true))
            return {};
        const std::string message = std::format("gid {} belongs to no tileset", gid);
        if (in.is_xml())
            in.fail(node, message, ErrorCode::NotFound);
        else
            in.report_content_error(node, message + "; such tiles are ignored, as in Tiled",
                                    ErrorCode::NotFound);
        return {};
    }
    Range& range = after[-1];
    const TileId id = gid - range.first;
    if (id >= range.valid_id_count && !range.tileset->tiles.find(id)) {
        in.report_content_error(node,
                                std::format("tile {} is beyond the tileset {}, which has {} tiles", id,
                                            quote_text(range.tileset->name), range.tileset->tile_count()),
                                ErrorCode::NotFound);
        range.valid_id_count = INT64_MAX;
    }
    return {range.tileset, id};
}

} // namespace tz::format
