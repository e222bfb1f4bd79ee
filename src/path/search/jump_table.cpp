#include "path/search/jump_table.hpp"

namespace tz::path {
namespace {

/// Swaps successively smaller blocks across the diagonal (Warren, Hacker's Delight, 7-3).
ChunkBits transpose(ChunkBits lines) {
    std::uint32_t mask = 0xFFFF;
    for (int half = 16; half != 0; half >>= 1, mask ^= mask << half)
        for (int i = 0; i < 32; i = (i + half + 1) & ~half) {
            const std::uint32_t differing = (lines[i] >> half ^ lines[i + half]) & mask;
            lines[i] ^= differing << half;
            lines[i + half] ^= differing;
        }
    return lines;
}

/// Returns the bits of the cells to the left of those in `*word`.
std::uint64_t get_left_bits(const std::uint64_t* word) {
    return word[0] << 1 | word[-1] >> 63;
}

std::uint64_t get_right_bits(const std::uint64_t* word) {
    return word[0] >> 1 | word[1] << 63;
}

} // namespace

inline void JumpTable::Lines::update_stops(int y, int word) {
    const std::uint64_t* above = open.line(y - 1) + word;
    const std::uint64_t* below = open.line(y + 1) + word;
    const std::uint64_t common = ~open.line(y)[word] | irregular.line(y)[word];
    stops[0].line(y)[word] = common | (*above & ~get_left_bits(above)) | (*below & ~get_left_bits(below));
    stops[1].line(y)[word] = common | (*above & ~get_right_bits(above)) | (*below & ~get_right_bits(below));
}

void JumpTable::Lines::update_stops_around(Point cell) {
    for (int word = std::max(cell.x - 1, 0) >> 6; word <= std::min((cell.x + 1) >> 6, open.word_count() - 1);
         ++word)
        for (int y = cell.y - 1; y <= cell.y + 1; ++y)
            update_stops(y, word);
}

void JumpTable::Lines::update_all_stops(int line_count) {
    for_each_point({0, 0, open.word_count(), line_count}, [&](Point word) { update_stops(word.y, word.x); });
}

JumpTable::JumpTable(const AgentGrid& grid) : grid_(&grid) {
    const auto [width, height] = grid.terrain().window().size();
    rows_.open = grid.open();
    rows_.irregular.reset({width, height});
    for (int y = 0; y < height && grid.nonuniform_count() > 0; ++y)
        for (int word = 0; word < rows_.open.word_count(); ++word)
            for (const int row : {y - 1, y, y + 1}) {
                const std::uint64_t* bits = grid.nonuniform().line(row) + word;
                rows_.irregular.line(y)[word] |=
                    (*bits | get_left_bits(bits) | get_right_bits(bits)) & rows_.open.line(y)[word];
            }
    columns_.open.reset({height, width});
    columns_.irregular.reset({height, width});
    for_each_point(Chunk::covering({0, 0, width, height}), [&](Point chunk) {
        const Point corner = Chunk::area(chunk).position();
        columns_.open.write_chunk({corner.y, corner.x}, transpose(rows_.open.read_chunk(corner)));
        if (grid.nonuniform_count() > 0)
            columns_.irregular.write_chunk({corner.y, corner.x},
                                           transpose(rows_.irregular.read_chunk(corner)));
    });
    for (BitBoard& stops : rows_.stops)
        stops.reset({width, height}, UINT64_MAX);
    for (BitBoard& stops : columns_.stops)
        stops.reset({height, width}, UINT64_MAX);
    update_all_stops();
}

void JumpTable::update_all_stops() {
    rows_.update_all_stops(grid_->terrain().window().height);
    columns_.update_all_stops(grid_->terrain().window().width);
}

void JumpTable::update(std::span<const CellChange> changes) {
    // A cell affects three words of 64 cells.
    const bool is_dense = changes.size() * 3 * 64 > grid_->terrain().get_cell_count();
    const auto update_cell_and_stops = [&](Point cell) {
        if (update_cell(cell) && !is_dense) {
            rows_.update_stops_around(cell);
            columns_.update_stops_around({cell.y, cell.x});
        }
    };
    for (const CellChange& change : changes) {
        const Point cell = change.cell;
        // The cell's neighbors can change only if it is nonuniform, or was, in which case they are irregular.
        if (grid_->nonuniform().test(cell) || rows_.irregular.get_neighborhood(cell) != 0)
            for_each_point(intersection({cell.x - 1, cell.y - 1, 3, 3}, grid_->terrain().get_local_area()),
                           update_cell_and_stops);
        else
            update_cell_and_stops(cell);
    }
    if (is_dense)
        update_all_stops();
}

bool JumpTable::update_cell(Point cell) {
    const bool is_open = grid_->open().test(cell);
    const bool is_irregular =
        is_open && grid_->nonuniform_count() > 0 && grid_->nonuniform().get_neighborhood(cell) != 0;
    const bool was_open = rows_.open.test(cell);
    const bool was_irregular = rows_.irregular.test(cell);
    rows_.open.set(cell, is_open);
    columns_.open.set({cell.y, cell.x}, is_open);
    if (is_irregular != was_irregular) {
        rows_.irregular.set(cell, is_irregular);
        columns_.irregular.set({cell.y, cell.x}, is_irregular);
    }
    return is_open != was_open || is_irregular != was_irregular;
}

} // namespace tz::path
