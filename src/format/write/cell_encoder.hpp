#pragma once

#include "format/interface/compression.hpp"
#include "format/write/writer.hpp"

namespace tz::format {

/// Converts the tile layers of one map to gids and to base64.
class CellEncoder {
public:
    CellEncoder(Writer& out, const Map& map, const GidNumbering& gids);

    Encoding encoding() const { return encoding_; }
    /// Returns the area of a tile layer's declared size.
    static IntRect get_declared_area(const Layer& layer) {
        return {layer.position.x, layer.position.y, layer.tiles()->size.width, layer.tiles()->size.height};
    }
    /// Returns true if a tile layer is infinite or has cells outside its declared area.
    bool needs_chunks(const Layer& layer) const;
    /// Returns the non-empty chunks of a tile layer, relative to its position, in row-major order.
    std::vector<IntRect> list_chunks(const Layer& layer) const;
    /// Returns the gids of `area` row by row, or none if the writer has failed.
    std::vector<std::uint32_t> collect_gids(const Layer& layer, const IntRect& area);
    /// Returns the gids of `area` in base64, compressed if the encoding is.
    std::string encode_gids(const Layer& layer, const IntRect& area);

private:
    using BlockKey = std::tuple<LayerId, int, int>;

    /// Reuses the loaded file's compressed bytes for the block if they still decode to `bytes`.
    std::optional<std::string> compress_block(std::string_view bytes, const BlockKey& key);

    Writer& out_;
    const Map& map_;
    Encoding encoding_;
    Compressor compressor_;
    Decompressor decompressor_;
    std::map<BlockKey, std::string_view> source_blocks_;
    std::vector<std::uint32_t> gid_of_index_;
    std::vector<Cell> band_;
    std::int64_t written_cell_count_ = 0;
};

} // namespace tz::format
