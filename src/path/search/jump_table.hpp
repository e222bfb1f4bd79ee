#pragma once

#include "path/graph/agent_grid.hpp"

namespace tz::path {

/// The cells at which a straight jump stops, as one bit board for each direction. It needs an octile grid.
/// Cells are local.
class JumpTable {
public:
    /// The lines of one axis. For columns, x and y are swapped.
    struct Lines {
        BitBoard open;
        /// The open cells with a nonuniform cell among their 3×3 neighborhood, where no step can be pruned.
        BitBoard irregular;
        /// Toward greater x, then toward smaller x: the cells that are closed, irregular or just past a
        /// corner.
        std::array<BitBoard, 2> stops;

        /// Returns the x of the first stop after `from`.
        template <int Direction>
        int scan(Point from) const {
            const std::uint64_t* line = stops[Direction > 0 ? 0 : 1].line(from.y);
            const int first = from.x + Direction;
            int word = first >> 6;
            if constexpr (Direction > 0) {
                if (const std::uint64_t bits = line[word] >> (first & 63))
                    return first + std::countr_zero(bits);
                while (line[++word] == 0) {
                }
                return word * 64 + std::countr_zero(line[word]);
            } else {
                if (const std::uint64_t bits = line[word] << (63 - (first & 63)))
                    return first - std::countl_zero(bits);
                while (line[--word] == 0) {
                }
                return word * 64 + 63 - std::countl_zero(line[word]);
            }
        }
        void update_stops(int y, int word);
        void update_stops_around(Point cell);
        void update_all_stops(int line_count);
    };

    explicit JumpTable(const AgentGrid& grid);

    const Lines& rows() const { return rows_; }
    const Lines& columns() const { return columns_; }
    /// Call after the grid has applied `changes`.
    void update(std::span<const CellChange> changes);

private:
    /// Updates `open` and `irregular`, and returns whether either has changed.
    bool update_cell(Point cell);
    void update_all_stops();

    const AgentGrid* grid_;
    Lines rows_;
    Lines columns_;
};

} // namespace tz::path
