#pragma once

#include "format/interface/base64.hpp"
#include "format/interface/compression.hpp"
#include "format/tile_data/csv.hpp"
#include "format/tile_data/gid_kernels.hpp"
#include "format/tile_data/gid_table.hpp"

namespace tz::format {

/// A reusable uninitialized buffer, so that pages for cells that a file only declares are never committed.
template <class T>
class ScratchBuffer {
public:
    std::span<T> acquire(std::size_t count) {
        if (count > capacity_) {
            items_ = std::make_unique_for_overwrite<T[]>(count);
            capacity_ = count;
        }
        return {items_.get(), count};
    }

private:
    std::unique_ptr<T[]> items_;
    std::size_t capacity_ = 0;
};

/// Decodes the tile layers of one map, a row of chunks at a time so that the cells stay in the CPU's cache.
class CellReader {
public:
    CellReader(Reader& in, Map& map, GidTable& gids)
        : in_(in), map_(map), gids_(gids), buffer_charge_(in.context()) {}

    /// Also stores the layer's encoding in `Map::storage`.
    TileLayer read_layer(Node layer, const Layer& owner);

private:
    Encoding read_encoding(Node data_owner);
    void read_block(Node data, const IntRect& area, TileLayer& tiles);
    bool check_cell_limits(Node data, const IntRect& area);
    void read_numbers(Node data, const IntRect& area, TileLayer& tiles);
    void read_base64(Node data, const IntRect& area, TileLayer& tiles);
    void read_items(Node data, const IntRect& area, TileLayer& tiles);
    void read_unparsed_elements(Node data, const IntRect& area, TileLayer& tiles);
    /// `actual` describes the number of cells in the data, such as "3" or "more than 4".
    void fail_cell_count(Node data, const IntRect& area, std::string_view actual);
    /// Returns a buffer of `count` gids, or an empty one after failing if it exceeds the memory budget.
    std::span<std::uint32_t> acquire_gids(Node data, std::size_t count);
    void store_band(Node data, const IntRect& band, std::span<const std::uint32_t> gids, TileLayer& tiles);
    std::uint32_t resolve_gid(Node data, std::uint32_t gid);

    Reader& in_;
    Map& map_;
    GidTable& gids_;
    LayerId layer_id_ = LayerId::None;
    TemporaryCharge buffer_charge_;
    /// Filled on demand. The last entry is always `unknown_index`, and represents all higher gids.
    std::vector<std::uint32_t> palette_index_of_gid_{0, unknown_index};
    ScratchBuffer<std::uint32_t> gid_buffer_;
    std::vector<Cell> band_;
    Decompressor decompressor_;
    std::int64_t declared_cells_ = 0;
    std::int64_t stored_cells_ = 0;
};

} // namespace tz::format
