#include <terrazzo/model/tile_layer.hpp>

#include <cstring>

namespace tz {
namespace {

/// A cache that falls at most this many cleared chunks behind is always updated rather than rebuilt.
constexpr std::size_t min_tombstone_count = 1024;
constexpr Chunk empty_chunk{};

/// Calls `visit(chunk position, the part of area in it)`.
template <class Visit>
void for_each_chunk_part(const IntRect& area, Visit visit) {
    const IntRect chunks = Chunk::covering(area);
    for (int y = chunks.y; y < chunks.bottom(); ++y)
        for (int x = chunks.x; x < chunks.right(); ++x)
            visit(Point{x, y}, intersection(area, Chunk::area({x, y})));
}

std::size_t get_offset_in(const IntRect& area, Point cell) {
    return static_cast<std::size_t>(std::int64_t{cell.y - area.y} * area.width + (cell.x - area.x));
}

/// Full rows are the common case, and a constant length lets the compiler inline the copy.
void copy_row(const Cell* from, int count, Cell* to) {
    if (count == Chunk::side)
        std::memcpy(to, from, Chunk::side * sizeof(Cell));
    else
        std::copy_n(from, count, to);
}

} // namespace

void TileLayer::set(Point cell, Cell value) {
    if (at(cell) == value)
        return;
    edit_chunk(Chunk::of(cell)).cells[Chunk::offset(cell)] = value;
    if (value.empty())
        free_chunk_if_empty(Chunk::of(cell));
}

template <class RowSource>
void TileLayer::write_rows(const IntRect& area, RowSource get_row) {
    for_each_chunk_part(area, [&](Point position, const IntRect& part) {
        const Chunk* present = chunk(position);
        const Chunk& before = present ? *present : empty_chunk;
        Point start = part.position();
        while (start.y < part.bottom() && std::memcmp(get_row(start), &before.cells[Chunk::offset(start)],
                                                      part.width * sizeof(Cell)) == 0)
            ++start.y;
        if (start.y == part.bottom())
            return;
        for (Chunk& target = edit_chunk(position); start.y < part.bottom(); ++start.y)
            copy_row(get_row(start), part.width, &target.cells[Chunk::offset(start)]);
        if (present)
            free_chunk_if_empty(position);
    });
}

void TileLayer::fill(const IntRect& area, Cell value) {
    std::array<Cell, Chunk::side> row;
    row.fill(value);
    const auto get_row = [&](Point) { return row.data(); };
    if (!value.empty() || std::cmp_less_equal(Chunk::covering(area).size().area(), slots_.size()))
        return write_rows(area, get_row);
    // Clearing never adds a slot, so the loop's iterators stay valid.
    for (const Slot& slot : slots_)
        write_rows(intersection(area, Chunk::area(slot.position)), get_row);
}

void TileLayer::write(const IntRect& area, std::span<const Cell> cells) {
    assert(std::cmp_equal(cells.size(), area.size().area()));
    write_rows(area, [&](Point start) { return cells.data() + get_offset_in(area, start); });
}

void TileLayer::read(const IntRect& area, std::span<Cell> cells) const {
    assert(std::cmp_equal(cells.size(), area.size().area()));
    for_each_chunk_part(area, [&](Point position, const IntRect& part) {
        const Chunk* present = chunk(position);
        const Chunk& source = present ? *present : empty_chunk;
        for (Point start = part.position(); start.y < part.bottom(); ++start.y)
            copy_row(&source.cells[Chunk::offset(start)], part.width,
                     cells.data() + get_offset_in(area, start));
    });
}

IntRect TileLayer::bounds() const {
    IntRect box;
    for (const Slot& slot : slots_) {
        const IntRect area = Chunk::area(slot.position);
        if (!slot.chunk || intersection(box, area) == area)
            continue;
        for (int y = area.y; y < area.bottom(); ++y) {
            const Cell* row = &slot.chunk->cells[Chunk::offset({0, y})];
            int first = 0;
            int end = Chunk::side;
            while (first < end && row[first].empty())
                ++first;
            while (first < end && row[end - 1].empty())
                --end;
            box = first < end ? united(box, {area.x + first, y, end - first, 1}) : box;
        }
    }
    return box;
}

Chunk& TileLayer::edit_chunk(Point position) {
    std::uint32_t slot = index_.find(to_hash_key(position));
    if (slot == HashIndex::npos) {
        assert(std::max(std::abs(position.x), std::abs(position.y)) <= max_cell / Chunk::side);
        if (free_slots_.empty()) {
            slot = static_cast<std::uint32_t>(slots_.size());
            slots_.emplace_back();
        } else {
            slot = free_slots_.back();
            free_slots_.pop_back();
        }
        slots_[slot].position = position;
        index_.set(to_hash_key(position), slot);
    }
    std::shared_ptr<Chunk>& target = slots_[slot].chunk;
    if (!target) {
        target = std::make_shared<Chunk>();
        ++chunk_count_;
        extent_ = united(extent_, Chunk::area(position));
    } else if (std::shared_ptr(target).use_count() > 2) {
        // Reading the count from a copy synchronizes with a thread that has just released the chunk.
        target = std::make_shared<Chunk>(*target);
    }
    log_.record(slot);
    return *target;
}

void TileLayer::free_chunk_if_empty(Point position) {
    std::shared_ptr<Chunk>& target = slots_[index_.find(to_hash_key(position))].chunk;
    if (std::memcmp(target.get(), &empty_chunk, sizeof(Chunk)) != 0)
        return;
    target.reset();
    --chunk_count_;
    // Both passes take linear time, so each waits for a proportional number of freed chunks.
    if (++chunks_freed_since_extent_ > chunk_count_ / 4) {
        chunks_freed_since_extent_ = 0;
        extent_ = {};
        for_each_chunk([&](Point other, const Chunk&) { extent_ = united(extent_, Chunk::area(other)); });
    }
    if (slots_.size() - free_slots_.size() > 2 * (chunk_count_ + min_tombstone_count))
        purge_tombstones();
}

void TileLayer::purge_tombstones() {
    std::vector<std::uint32_t> tombstones;
    log_.for_each_after(0, [&](std::uint32_t slot) {
        if (!slots_[slot].chunk)
            tombstones.push_back(slot);
    });
    for (const std::uint32_t slot : std::span(tombstones).subspan(min_tombstone_count)) {
        log_.erase(slot);
        index_.erase(to_hash_key(slots_[slot].position));
        free_slots_.push_back(slot);
    }
}

} // namespace tz
