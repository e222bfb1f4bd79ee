#pragma once

#include <terrazzo/image/blit.hpp>

#include <bit>

namespace tz {

/// Enumerates the blits of a tile layer, with per-renderer data prepared once for each distinct cell value.
/// It does not allocate when reused between frames.
template <class Prepared>
class CellBlits {
public:
    /// Calls `prepare(const Blit&)` for the first cell of each value, and then for every cell in order
    /// `emit(const Prepared&, Vec2 shift)`, where `shift` is the screen offset from that first cell. The
    /// command must hold `DrawCells`.
    template <class Prepare, class Emit>
    void for_each(const DrawCommand& command, FrameImages& images, Sampling sampling, Prepare&& prepare,
                  Emit&& emit) {
        const auto& cells = std::get<DrawCells>(command.payload);
        index_.clear();
        entries_.clear();
        for_each_cell(cells, [&](Cell cell, Vec2 anchor) {
            std::uint32_t cached_index = index_.find(std::bit_cast<std::uint32_t>(cell));
            if (cached_index == HashIndex::npos) {
                cached_index = static_cast<std::uint32_t>(entries_.size());
                index_.set(std::bit_cast<std::uint32_t>(cell), cached_index);
                Entry& added = entries_.emplace_back(Entry{anchor, {}});
                visit_blit(command, cells.get_quad(cell), anchor, images, sampling,
                           [&](const Blit& blit) { added.prepared = prepare(blit); });
            }
            if (const Entry& entry = entries_[cached_index]; entry.prepared)
                emit(*entry.prepared, command.to_screen.direction(anchor - entry.anchor));
        });
    }

private:
    struct Entry {
        Vec2 anchor;
        std::optional<Prepared> prepared;
    };

    HashIndex index_;
    std::vector<Entry> entries_;
};

} // namespace tz
