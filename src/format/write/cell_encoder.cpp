#include "format/write/cell_encoder.hpp"

#include "base/text.hpp"
#include "format/interface/base64.hpp"

#include <set>

namespace tz::format {

CellEncoder::CellEncoder(Writer& out, const Map& map, const GidNumbering& gids)
    : out_(out), map_(map), encoding_(out.options().encoding.value_or(map.storage.encoding)),
      compressor_(encoding_, map.storage.compression_level) {
    if (const SourceData* source = out.source_data();
        source && source->compression_level == map.storage.compression_level)
        for (const CompressedBlock& block : source->compressed_blocks)
            if (block.encoding == encoding_)
                source_blocks_.emplace(BlockKey{block.layer, block.position.x, block.position.y},
                                       block.bytes);
    gid_of_index_.reserve(map.palette().size());
    for (const TileRef& tile : map.palette())
        gid_of_index_.push_back(gids.gid(tile, Flips::None));
}

bool CellEncoder::needs_chunks(const Layer& layer) const {
    const IntRect area = get_declared_area(layer);
    return map_.layout.infinite || united(area, layer.tiles()->bounds()) != area;
}

std::vector<IntRect> CellEncoder::list_chunks(const Layer& layer) const {
    const int width = std::clamp(map_.storage.chunk_size.width, 4, TileLayer::max_cell);
    const int height = std::clamp(map_.storage.chunk_size.height, 4, TileLayer::max_cell);
    std::set<std::pair<int, int>> origins;
    IntRect last;
    layer.tiles()->for_each_cell([&](Point cell, Cell) {
        cell = cell - layer.position;
        if (last.contains(cell))
            return;
        last = {cell.x - floor_mod(cell.x, width), cell.y - floor_mod(cell.y, height), width, height};
        origins.emplace(last.y, last.x);
    });
    // Chunks are clipped to the coordinate range that the reader accepts.
    const IntRect readable =
        intersection(IntRect{}.grown(TileLayer::max_cell).moved(Point{} - layer.position),
                     IntRect{}.grown(max_coordinate));
    std::vector<IntRect> chunks;
    chunks.reserve(origins.size());
    for (const auto& [y, x] : origins)
        chunks.push_back(intersection(readable, {x, y, width, height}));
    return chunks;
}

std::vector<std::uint32_t> CellEncoder::collect_gids(const Layer& layer, const IntRect& area) {
    if (area.empty() || out_.failed())
        return {};
    written_cell_count_ += area.size().area();
    if (const std::int64_t limit = out_.limits().cells; written_cell_count_ > limit)
        out_.fail(ErrorCode::LimitExceeded,
                  format_limit_error("the file would have too many cells", "cells", limit));
    else if (encoding_ <= Encoding::Base64)
        out_.count_bytes(static_cast<std::uint64_t>(area.size().area()) *
                         (encoding_ == Encoding::Xml && out_.is_xml() ? 7 : 2));
    std::vector<std::uint32_t> gids(out_.failed() ? 0 : static_cast<std::size_t>(area.size().area()));
    const auto to_gid = [&](Cell cell) {
        assert(cell.index() < gid_of_index_.size() && "this cell belongs to another map");
        return gid_of_index_[cell.index()] | static_cast<std::uint32_t>(cell.flips()) << Cell::index_bits;
    };
    auto next = gids.begin();
    for (int y = area.y; next != gids.end(); y += Chunk::side) {
        const IntRect band = intersection(area, {area.x, y, area.width, Chunk::side});
        band_.resize(static_cast<std::size_t>(band.size().area()));
        layer.tiles()->read(band, band_);
        next = std::ranges::transform(band_, next, to_gid).out;
    }
    return gids;
}

std::optional<std::string> CellEncoder::compress_block(std::string_view bytes, const BlockKey& key) {
    const auto loaded = source_blocks_.find(key);
    if (loaded != source_blocks_.end() &&
        loaded->second.starts_with("\x1F\x8B") == (encoding_ == Encoding::Gzip)) {
        std::string decoded(bytes.size(), '\0');
        const DecompressStatus status =
            decompressor_.decompress(encoding_, loaded->second, std::as_writable_bytes(std::span(decoded)));
        if (status == DecompressStatus::Complete && decoded == bytes)
            return std::string(loaded->second);
    }
    return compressor_.compress(bytes);
}

std::string CellEncoder::encode_gids(const Layer& layer, const IntRect& area) {
    const std::vector<std::uint32_t> gids = collect_gids(layer, area);
    const auto compressed =
        compress_block({reinterpret_cast<const char*>(gids.data()), gids.size() * sizeof(std::uint32_t)},
                       {layer.id, area.x, area.y});
    if (!compressed)
        out_.fail(ErrorCode::LimitExceeded, "there is not enough memory to compress the cells");
    return compressed ? encode_base64(*compressed) : std::string();
}

} // namespace tz::format
