#include "format/tile_data/cell_reader.hpp"

#include "format/tile_data/tile_elements.hpp"
#include "model/interface/formatters.hpp"

#include <bit>

namespace tz::format {
namespace {

constexpr std::int64_t cells_in_chunk = std::int64_t{Chunk::side} * Chunk::side;

/// Saturates, so that a count beyond the address space exceeds the memory budget.
std::size_t get_cell_count(const IntRect& area) {
    return static_cast<std::size_t>(std::min<std::uint64_t>(area.size().area(), SIZE_MAX));
}

std::uint64_t get_max_compression_ratio(Encoding encoding) {
    return encoding == Encoding::Base64 ? 1 : encoding == Encoding::Zstd ? 1 << 16 : 1032;
}

/// Calls `visit(band)` for the part of `area` in each row of chunks, until it returns false.
template <class Visit>
void for_each_band(const IntRect& area, Visit visit) {
    for (int top = area.y; top < area.bottom();) {
        const int bottom = std::min(area.bottom(), Chunk::area(Chunk::of({0, top})).bottom());
        if (!visit(IntRect{area.x, top, area.width, bottom - top}))
            return;
        top = bottom;
    }
}

} // namespace

TileLayer CellReader::read_layer(Node layer, const Layer& owner) {
    const Point position = owner.position;
    layer_id_ = owner.id;
    const Size map_size = map_.layout.size;
    TileLayer tiles(
        {in_.read_extent(layer["width"], map_size.width), in_.read_extent(layer["height"], map_size.height)});
    const Node data = layer["data"];
    if (in_.is_xml() && !data)
        return tiles;
    map_.storage.encoding = read_encoding(in_.is_xml() ? data : layer);

    const NodeRange chunks = in_.get_records(in_.is_xml() ? data : layer["chunks"], "chunk");
    const bool has_data = data.has_children() || !data.text().empty();
    // The size of an infinite layer without cells is ignored, however large it is.
    const bool is_blank = map_.layout.infinite &&
                          (in_.is_xml() ? trim_whitespace(data.text()).empty() && !data["tile"] : !data);
    if ((chunks == chunks.end() && !is_blank) || (!in_.is_xml() && has_data)) {
        const Point start = position + in_.read_point(layer["startx"], layer["starty"]);
        read_block(data, {start.x, start.y, tiles.size.width, tiles.size.height}, tiles);
    } else {
        for (const Node chunk : chunks) {
            const Point start = position + in_.read_point(chunk["x"], chunk["y"]);
            const Size size = in_.read_size(chunk["width"], chunk["height"]);
            read_block(in_.is_xml() ? chunk : chunk["data"], {start.x, start.y, size.width, size.height},
                       tiles);
        }
    }
    // JSON gives the bounds of the chunks instead of a size.
    if (map_.layout.infinite && !in_.is_xml()) {
        const Point start = position + in_.read_point(layer["startx"], layer["starty"]);
        in_.source_data.block_bounds.emplace(owner.id,
                                             IntRect{start.x, start.y, tiles.size.width, tiles.size.height});
        tiles.size = map_size;
    }
    return tiles;
}

Encoding CellReader::read_encoding(Node data_owner) {
    const std::string_view encoding = in_.read_string(data_owner["encoding"]);
    const std::string_view compression = in_.read_string(data_owner["compression"]);
    if (encoding.empty() || encoding == "csv")
        return encoding.empty() && in_.is_xml() ? Encoding::Xml : Encoding::Csv;
    if (encoding != "base64")
        in_.fail(data_owner["encoding"],
                 describe_field(data_owner["encoding"]) + ", which is not one of csv, base64");
    for (const Encoding candidate : {Encoding::Gzip, Encoding::Zlib, Encoding::Zstd})
        if (compression == get_keyword(candidate))
            return candidate;
    if (!compression.empty())
        in_.fail(data_owner["compression"],
                 describe_field(data_owner["compression"]) + ", which is not one of gzip, zlib, zstd");
    return Encoding::Base64;
}

void CellReader::read_block(Node data, const IntRect& area, TileLayer& tiles) {
    if (!check_cell_limits(data, area))
        return;
    const Encoding encoding = map_.storage.encoding;
    const std::size_t chunks_before = tiles.chunk_count();
    if (const std::string_view text = trim_whitespace(data.text()); text.empty())
        read_items(data, area, tiles);
    else if (in_.is_xml() && text.starts_with("<tile"))
        read_unparsed_elements(data, area, tiles);
    else if (encoding == Encoding::Csv || data.kind() == NodeKind::Numbers)
        read_numbers(data, area, tiles);
    else if (encoding == Encoding::Xml)
        in_.fail(data, "tile data is text, but has no encoding attribute");
    else
        read_base64(data, area, tiles);
    stored_cells_ += static_cast<std::int64_t>(tiles.chunk_count() - chunks_before) * cells_in_chunk;
}

bool CellReader::check_cell_limits(Node data, const IntRect& area) {
    const auto is_addressable = [](std::int64_t start, std::int64_t length) {
        return start >= -TileLayer::max_cell && start + length <= TileLayer::max_cell;
    };
    const std::int64_t limit = in_.limits().cells;
    if (in_.failed())
        return false;
    declared_cells_ += area.size().area();
    if (declared_cells_ > limit)
        in_.fail_limit(data, std::format("the map has too many cells: at least {}", declared_cells_), "cells",
                       limit);
    else if (!is_addressable(area.x, area.width) || !is_addressable(area.y, area.height))
        in_.fail(
            data,
            std::format("the cells {} are beyond the limit of {} from the origin", area, TileLayer::max_cell),
            ErrorCode::LimitExceeded);
    // Sparse cells allocate full chunks. The margin keeps a low limit from rejecting a small map.
    else if ((stored_cells_ + Chunk::covering(area).size().area() * cells_in_chunk) / 2 - (1 << 20) > limit)
        in_.fail_limit(data, "the map's cells are spread over too many chunks", "cells", limit);
    return !in_.failed();
}

void CellReader::read_numbers(Node data, const IntRect& area, TileLayer& tiles) {
    const auto fail_count = [&] {
        const std::string_view text = trim_whitespace(data.text());
        fail_cell_count(data, area,
                        std::to_string(std::ranges::count(text, ',') + (text.ends_with(',') ? 0 : 1)));
    };
    if (get_cell_count(area) > data.text().size())
        return fail_count();
    NumberScanner scanner(data.text(), in_.is_xml() ? EmptyField::Zero : EmptyField::Error);
    for_each_band(area.empty() ? IntRect{} : area, [&](const IntRect& band) {
        const std::span<std::uint32_t> gids = acquire_gids(data, get_cell_count(band));
        if (scanner.read(gids) == gids.size())
            store_band(data, band, gids, tiles);
        else if (scanner.bad_field())
            in_.fail(data, "tile data contains " + quote_text(*scanner.bad_field()) +
                               ", expected a gid and a comma");
        else
            fail_count();
        return !in_.failed();
    });
    if (!scanner.at_end() && !in_.failed())
        fail_count();
}

void CellReader::read_base64(Node data, const IntRect& area, TileLayer& tiles) {
    std::string bytes = decode_base64(data.text());
    const Encoding encoding = map_.storage.encoding;
    // These sizes need 64 bits even where std::size_t has 32.
    const std::uint64_t expected_bytes =
        static_cast<std::uint64_t>(area.size().area()) * sizeof(std::uint32_t);
    const std::uint64_t max_bytes = bytes.size() * get_max_compression_ratio(encoding);
    const auto format_count = [](std::uint64_t byte_count) {
        return std::format("{}", static_cast<double>(byte_count) / sizeof(std::uint32_t));
    };
    if (encoding == Encoding::Base64 && bytes.size() != expected_bytes)
        return fail_cell_count(data, area, format_count(bytes.size()));
    // A stream that is too short is rejected before the output is allocated.
    if (max_bytes < expected_bytes)
        return fail_cell_count(data, area, "at most " + format_count(max_bytes));
    std::span<std::uint32_t> gids = acquire_gids(data, get_cell_count(area));
    if (in_.failed())
        return;
    if (encoding == Encoding::Base64) {
        std::ranges::copy(std::as_bytes(std::span(bytes)), std::as_writable_bytes(gids).begin());
    } else {
        const DecompressStatus status =
            decompressor_.decompress(encoding, bytes, std::as_writable_bytes(gids));
        if (status == DecompressStatus::Corrupt)
            return in_.fail(data, std::format("tile data is not a valid {} stream", get_keyword(encoding)),
                            ErrorCode::CorruptData);
        if (status != DecompressStatus::Complete)
            return fail_cell_count(data, area,
                                   status == DecompressStatus::OutputTooLong
                                       ? std::format("more than {}", gids.size())
                                       : format_count(decompressor_.output_size()));
        if (in_.charge_memory(data, 2 * sizeof(CompressedBlock) + bytes.size()))
            in_.source_data.compressed_blocks.push_back(
                {layer_id_, area.position(), encoding, std::move(bytes)});
    }
    for_each_band(area.empty() ? IntRect{} : area, [&](const IntRect& band) {
        store_band(data, band, gids.first(get_cell_count(band)), tiles);
        gids = gids.subspan(get_cell_count(band));
        return !in_.failed();
    });
}

void CellReader::read_items(Node data, const IntRect& area, TileLayer& tiles) {
    NodeRange items = data.items("tile");
    const std::size_t count = items.count();
    if (count > get_cell_count(area) || (count < get_cell_count(area) && data.kind() == NodeKind::Array))
        return fail_cell_count(data, area, std::to_string(count));
    if (!in_.is_xml() && data.kind() != NodeKind::Array && data.has_children())
        return in_.fail(data, "data must be an array or a string");
    for_each_band(count == 0 ? IntRect{} : area, [&](const IntRect& band) {
        const std::span<std::uint32_t> gids = acquire_gids(data, get_cell_count(band));
        std::ranges::fill(gids, 0);
        for (std::size_t i = 0; i < gids.size() && items != items.end(); ++i, ++items)
            gids[i] = in_.read_gid(in_.is_xml() ? (*items)["gid"] : *items);
        store_band(data, band, gids, tiles);
        return items != items.end() && !in_.failed();
    });
}

void CellReader::read_unparsed_elements(Node data, const IntRect& area, TileLayer& tiles) {
    TileElementScanner scanner(data.text());
    for_each_band(area.empty() ? IntRect{} : area, [&](const IntRect& band) {
        const std::span<std::uint32_t> gids = acquire_gids(data, get_cell_count(band));
        std::ranges::fill(gids.subspan(scanner.read(gids)), 0);
        store_band(data, band, gids, tiles);
        return !scanner.get_rest().empty() && !in_.failed();
    });
    if (const std::size_t excess_count = scanner.skip_remaining(); excess_count > 0)
        fail_cell_count(data, area, std::to_string(get_cell_count(area) + excess_count));
    else if (!scanner.get_rest().empty())
        in_.fail(data, "tile data contains " + quote_text(scanner.get_rest()) + " as text");
}

void CellReader::fail_cell_count(Node data, const IntRect& area, std::string_view actual) {
    in_.fail(data, std::format("tile data has {} cells, expected {} (width {}, height {})", actual,
                               area.size().area(), area.width, area.height));
}

std::span<std::uint32_t> CellReader::acquire_gids(Node data, std::size_t count) {
    const bool is_charged = buffer_charge_.reserve(std::uint64_t{count} * sizeof(std::uint32_t));
    return is_charged || in_.charge_memory(data, 0) ? gid_buffer_.acquire(count) : std::span<std::uint32_t>();
}

void CellReader::store_band(Node data, const IntRect& band, std::span<const std::uint32_t> gids,
                            TileLayer& tiles) {
    if (in_.failed() ||
        (gids.size() > band_.size() && !in_.charge_memory(data, (gids.size() - band_.size()) * sizeof(Cell))))
        return;
    band_.resize(std::max(band_.size(), gids.size()));
    const std::span cells = std::span(band_).first(gids.size());
    bool has_any_tile = false;
    for (std::size_t offset = 0; offset < gids.size() && !in_.failed();) {
        const TranslateResult translated =
            translate_gids(gids.subspan(offset), palette_index_of_gid_, cells.subspan(offset));
        has_any_tile = has_any_tile || translated.has_tile;
        offset += translated.count;
        if (offset < gids.size()) {
            cells[offset] =
                Cell(resolve_gid(data, gids[offset] & Cell::max_index), get_gid_flips(gids[offset]));
            has_any_tile = true;
            ++offset;
        }
    }
    if (!has_any_tile && intersection(tiles.extent(), band).empty())
        return;
    // Charges for every chunk that the band covers, and then refunds those that were not created.
    const auto max_new_chunks = static_cast<std::uint64_t>(Chunk::covering(band).size().area());
    const std::size_t chunks_before = tiles.chunk_count();
    if (!in_.charge_memory(data, max_new_chunks * sizeof(Chunk)))
        return;
    tiles.write(band, cells);
    in_.context().release((max_new_chunks + chunks_before - tiles.chunk_count()) * sizeof(Chunk));
}

std::uint32_t CellReader::resolve_gid(Node data, std::uint32_t gid) {
    // Higher gids are rare, and are resolved on every use so that one of them cannot force a huge table.
    constexpr std::uint32_t table_limit = 1 << 20;
    // A palette entry, and its share of the palette's hash index.
    constexpr std::size_t bytes_per_palette_entry = sizeof(TileRef) + 64;
    const std::size_t palette_size = map_.palette().size();
    const std::uint32_t index = map_.cell(gids_.tile(in_, data, gid)).index();
    if (index == palette_size)
        in_.charge_memory(data, bytes_per_palette_entry);
    if (gid < table_limit) {
        if (gid + 1 >= palette_index_of_gid_.size())
            palette_index_of_gid_.resize(std::max(std::bit_ceil(gid + 2), 256U), unknown_index);
        palette_index_of_gid_[gid] = index;
    }
    return index;
}

} // namespace tz::format
