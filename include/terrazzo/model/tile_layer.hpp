#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/base/hash_index.hpp>
#include <terrazzo/model/cell.hpp>
#include <terrazzo/model/change_log.hpp>
#include <terrazzo/model/geometry.hpp>

#include <array>
#include <memory>
#include <span>
#include <vector>

namespace tz {

/// A square of cells: the unit of storage and of change tracking. Chunk (0, 0) starts at cell (0, 0).
struct Chunk {
    static constexpr int side_bits = 5;
    static constexpr int side = 1 << side_bits;

    std::array<Cell, std::size_t{side} * side> cells; ///< Row by row.

    /// The chunk that holds a cell.
    static constexpr Point of(Point cell) { return {cell.x >> side_bits, cell.y >> side_bits}; }
    /// The chunks that hold these cells.
    static constexpr IntRect covering(const IntRect& cells) {
        const Point first = of(cells.position());
        const Point last = of({cells.right() - 1, cells.bottom() - 1});
        return cells.empty() ? IntRect{} : IntRect::from_edges(first.x, first.y, last.x + 1, last.y + 1);
    }
    /// The cells that a chunk holds.
    static constexpr IntRect area(Point chunk) { return {chunk.x * side, chunk.y * side, side, side}; }
    /// The index of a layer cell in the `cells` of its chunk.
    static constexpr std::size_t offset(Point cell) {
        return static_cast<std::size_t>((cell.y & (side - 1)) * side + (cell.x & (side - 1)));
    }
};

/// The cells of a layer, finite or infinite. Empty chunks are not stored, and a copy shares each chunk with
/// the original until one of them edits it. Coordinates must lie within ±`max_cell`.
class TERRAZZO_API TileLayer {
public:
    static constexpr int max_cell = 1 << 28;

    /// The size in the file. Cells are not confined to it: a layer with some outside is saved as chunks.
    Size size;

    TileLayer() = default;
    explicit TileLayer(Size declared_size) : size(declared_size) {}

    Cell at(Point cell) const {
        const Chunk* owner = chunk(Chunk::of(cell));
        return owner ? owner->cells[Chunk::offset(cell)] : Cell{};
    }
    /// Setting a cell to what it holds is not a change. `Cell{}` clears it.
    void set(Point cell, Cell value);
    void fill(const IntRect& area, Cell value);
    /// Copies the cells of `area`, row by row, to or from a buffer of exactly that many.
    void read(const IntRect& area, std::span<Cell> cells) const;
    void write(const IntRect& area, std::span<const Cell> cells);

    /// The bounding box of the non-empty cells. Reads the outer chunks.
    IntRect bounds() const;
    /// A chunk-aligned superset of `bounds`, in cells, in constant time.
    IntRect extent() const { return extent_; }

    /// Returns null if the chunk has no tile. The pointer is valid until the layer is next edited.
    const Chunk* chunk(Point position) const {
        const std::uint32_t slot = index_.find(to_hash_key(position));
        return slot == HashIndex::npos ? nullptr : slots_[slot].chunk.get();
    }
    std::size_t chunk_count() const { return chunk_count_; }
    /// Calls `visit(Point position, const Chunk&)` for every chunk that has a tile, in unspecified order.
    template <class Visit>
    void for_each_chunk(Visit&& visit) const {
        for (const Slot& slot : slots_)
            if (slot.chunk)
                visit(slot.position, std::as_const(*slot.chunk));
    }
    /// Calls `visit(Point, Cell)` for every cell that is not empty, chunk by chunk.
    template <class Visit>
    void for_each_cell(Visit&& visit) const {
        for_each_chunk([&](Point position, const Chunk& source) {
            const Point corner = Chunk::area(position).position();
            for (int i = 0; i < Chunk::side * Chunk::side; ++i)
                if (const Cell cell = source.cells[static_cast<std::size_t>(i)]; !cell.empty())
                    visit(corner + Point{i % Chunk::side, i / Chunk::side}, cell);
        });
    }

    const Revision& revision() const { return log_.revision(); }
    /// Calls `visit(Point position)` once for each chunk that was edited or cleared after `seen`, in time
    /// proportional to their number. If `seen` does not share this layer's log, it visits every chunk, and
    /// the caller must discard what it derived earlier.
    template <class Visit>
    void for_each_change(const Revision& seen, Visit&& visit) const {
        if (seen.shares_log(revision()))
            log_.for_each_after(seen.count(), [&](std::uint32_t slot) { visit(slots_[slot].position); });
        else
            for_each_chunk([&](Point position, const Chunk&) { visit(position); });
    }

private:
    /// The slot of a cleared chunk is a tombstone: it keeps its position for the change log.
    struct Slot {
        Point position;
        std::shared_ptr<Chunk> chunk; ///< Null in a tombstone and in a free slot.
    };

    Chunk& edit_chunk(Point position);
    void free_chunk_if_empty(Point position);
    void purge_tombstones();
    template <class RowSource>
    void write_rows(const IntRect& area, RowSource get_row);

    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_slots_;
    HashIndex index_; ///< From a chunk's position to its slot.
    std::size_t chunk_count_ = 0;
    IntRect extent_;
    std::size_t chunks_freed_since_extent_ = 0;
    ChangeLog log_;
};

} // namespace tz
