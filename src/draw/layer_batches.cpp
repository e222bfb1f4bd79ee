#include "draw/layer_batches.hpp"

#include "draw/tile_batch.hpp"

namespace tz::draw {
namespace {

constexpr std::size_t max_batch_count = 4;
/// Bounds the memory of a layer whose objects are invalidated while it is not drawn.
constexpr std::size_t max_invalidated_slot_count = 4096;

/// A batch more than twice as large as the view is rejected, since most of its quads would be off screen.
bool is_reusable(const Rect& batch, const Rect& view) {
    return batch.x <= view.x && batch.y <= view.y && batch.right() >= view.right() &&
           batch.bottom() >= view.bottom() && batch.width <= 2 * view.width &&
           batch.height <= 2 * view.height;
}

Rect add_scroll_margin(const Rect& view) {
    const Vec2 margin = view.size() / 8;
    return {view.x - margin.x, view.y - margin.y, view.width + 2 * margin.x, view.height + 2 * margin.y};
}

} // namespace

void LayerBatches::invalidate_object(ObjectSlot slot) {
    dirty_slots_.push_back(slot);
    if (dirty_slots_.size() > max_invalidated_slot_count) {
        dirty_slots_.clear();
        entries_.clear();
    }
}

std::shared_ptr<Batch> LayerBatches::get_batch(const Rect& area, const LayerDrawState& state,
                                               const BatchOptions& options,
                                               const TileAppearanceTable& palette) {
    if (std::exchange(options_, options) != options)
        entries_.clear();
    const TileLayer* tiles = state.layer->tiles();
    if (tiles)
        sync_tiles(*tiles, palette);
    else
        sync_objects(state);

    auto found = std::ranges::find_if(
        entries_, [&](const Entry& entry) { return is_reusable(entry.batch->area, area); });
    if (found == entries_.end()) {
        Entry entry{
            std::make_shared<Batch>(Batch{add_scroll_margin(area), TileAppearanceTable(*state.grid)})};
        if (tiles) {
            const DrawCells cells =
                find_visible_cells(entry.batch->area, *tiles, palette, options.anchor_shifts);
            fill_tile_batch(*entry.batch, {&cells, 1}, state, options);
        } else {
            entry.builder.fill(*entry.batch, state, options);
        }
        entries_.resize(std::min(entries_.size(), max_batch_count - 1));
        found = entries_.insert(entries_.end(), std::move(entry));
    }
    std::rotate(entries_.begin(), found, found + 1);
    entries_.front().batch->appearances.animate(palette.time());
    return entries_.front().batch;
}

void LayerBatches::sync_tiles(const TileLayer& layer, const TileAppearanceTable& palette) {
    if (revision_ == layer.revision())
        return;
    const DrawCells cells = find_visible_cells({}, layer, palette, options_.anchor_shifts);
    const int cell_margin = options_.sorting == Sorting::ByStructure ? max_structure_side : 0;
    layer.for_each_change(revision_, [&](Point chunk) {
        // The layer's extent no longer includes a cleared chunk, so compare in map space.
        const Rect changed = cells.get_bounds(Chunk::area(chunk).grown(cell_margin));
        std::erase_if(entries_, [&](const Entry& entry) { return entry.batch->area.overlaps(changed); });
    });
    revision_ = layer.revision();
}

void LayerBatches::sync_objects(const LayerDrawState& state) {
    const ObjectLayer& layer = *state.layer->objects();
    if (revision_ == layer.revision() && dirty_slots_.empty())
        return;
    layer.for_each_change(revision_, [&](ObjectSlot slot) { dirty_slots_.push_back(slot); });
    std::ranges::sort(dirty_slots_);
    dirty_slots_.erase(std::ranges::unique(dirty_slots_).begin(), dirty_slots_.end());
    for (Entry& entry : entries_) {
        // The batch is detached during the update, so that it is discarded if a filter throws. One that a
        // draw list still references must not be modified.
        std::shared_ptr<Batch> batch = std::exchange(entry.batch, nullptr);
        if (batch && batch.use_count() == 1 &&
            entry.builder.try_update(*batch, dirty_slots_, state, options_))
            entry.batch = std::move(batch);
    }
    std::erase_if(entries_, [](const Entry& entry) { return !entry.batch; });
    dirty_slots_.clear();
    revision_ = layer.revision();
}

} // namespace tz::draw
