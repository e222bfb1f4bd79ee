#include <terrazzo/draw/tile_appearance.hpp>

#include "draw/tile_quad.hpp"

namespace tz {

using std::chrono::milliseconds;

ActiveFrame find_active_frame(std::span<const Frame> frames, milliseconds time) {
    assert(!frames.empty());
    milliseconds cycle{};
    bool loops = true;
    for (const Frame& frame : frames) {
        cycle += frame.duration;
        loops = loops && frame.duration.count() > 0;
    }
    milliseconds end = loops && time.count() > 0 ? (time - milliseconds(1)) / cycle * cycle : milliseconds();
    for (std::size_t index = 0;; ++index) {
        if (frames[index].duration.count() <= 0)
            return {index, milliseconds::max()};
        end += frames[index].duration;
        if (time <= end)
            return {index, end};
    }
}

void Animations::set_frames(const TileRef& tile, std::vector<Frame> frames) {
    overrides_[{tile.id, tile.tileset->path, tile.tileset->name}] = std::move(frames);
}

std::span<const Frame> Animations::get_frames(const TileRef& tile) const {
    if (!tile)
        return {};
    if (const auto entry_override =
            overrides_.find(std::tie(tile.id, tile.tileset->path, tile.tileset->name));
        entry_override != overrides_.end())
        return entry_override->second;
    return tile.data() ? tile.data()->animation : std::span<const Frame>();
}

std::uint32_t TileAppearanceTable::add(const TileRef& tile, const TileBox& box, Flips flips, float opacity,
                                       const Animations& animations) {
    const auto appearance = static_cast<std::uint32_t>(entries_.size());
    const std::span<const Frame> frames = animations.get_frames(tile);
    Entry& entry = entries_.emplace_back(Entry{tile, box, flips, opacity, {frames.begin(), frames.end()}});
    const auto frame_is_missing = [&](const Frame& frame) {
        return draw::is_tile_missing(*tile.tileset, frame.tile);
    };
    if (tile &&
        (draw::is_tile_missing(*tile.tileset, tile.id) || std::ranges::any_of(frames, frame_is_missing)))
        entry.marker = std::make_unique<const ImageRef>(draw::make_missing_tile_marker(box));
    if (frames.size() > 1) {
        animated_.push_back(appearance);
        unchanged_until_ = milliseconds::min();
    }
    quads_.push_back(flipped(appearance, flips));
    revision_counter_.increment();
    return appearance;
}

void TileAppearanceTable::animate(milliseconds time) {
    const milliseconds previous_time = std::exchange(time_, time);
    if (time >= previous_time && time <= unchanged_until_)
        return;
    unchanged_until_ = milliseconds::max();
    for (const std::uint32_t appearance : animated_) {
        Entry& entry = entries_[appearance];
        const ActiveFrame active = find_active_frame(entry.frames, time);
        unchanged_until_ = std::min(unchanged_until_, active.until);
        if (std::exchange(entry.frame, active.index) != active.index)
            quads_[appearance] = flipped(appearance, entry.flips);
    }
}

Quad TileAppearanceTable::flipped(std::uint32_t appearance, Flips flips, std::size_t frame) const {
    const Entry& entry = entries_[appearance];
    if (!entry.tile)
        return {};
    // A non-owning alias avoids contention on the reference count between threads that draw one tileset.
    const TileRef frame_tile{{std::shared_ptr<void>(), entry.tile.tileset.get()},
                             entry.frames.empty() ? entry.tile.id : entry.frames[frame].tile};
    Quad quad = draw::make_tile_quad(grid_, entry.box, frame_tile, flips, entry.marker.get());
    quad.opacity = entry.opacity;
    return quad;
}

void TileAppearanceTable::extend_bounds(std::uint32_t appearance) {
    // Mirroring does not change a tile's box, so only the rotations are enumerated.
    const bool is_hexagonal = grid_.layout().orientation == Orientation::Hexagonal;
    for (std::size_t frame = 0; frame < std::max<std::size_t>(1, entries_[appearance].frames.size()); ++frame)
        for (const Flips rotation : {Flips::None, Flips::Diagonal, Flips::Rotate120})
            if (is_hexagonal || rotation != Flips::Rotate120)
                bounds_ = united(bounds_, flipped(appearance, rotation, frame).bounds());
}

} // namespace tz
