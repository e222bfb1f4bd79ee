#pragma once

#include "draw/object_batch.hpp"

namespace tz::draw {

/// Caches the most recently used batches of one layer, enough for a few cameras.
class LayerBatches {
public:
    explicit LayerBatches(Revision layer_revision) : revision_(std::move(layer_revision)) {}

    bool belongs_to(const Revision& layer_revision) const { return revision_.shares_log(layer_revision); }
    /// Treats the object as edited at the next `get_batch`.
    void invalidate_object(ObjectSlot slot);
    /// Returns an up-to-date batch that covers `area`. `palette` holds the appearances of the map's cells.
    std::shared_ptr<Batch> get_batch(const Rect& area, const LayerDrawState& state,
                                     const BatchOptions& options, const TileAppearanceTable& palette);

private:
    struct Entry {
        std::shared_ptr<Batch> batch;
        ObjectBatchBuilder builder;
    };

    void sync_tiles(const TileLayer& layer, const TileAppearanceTable& palette);
    void sync_objects(const LayerDrawState& state);

    Revision revision_;
    BatchOptions options_;
    std::vector<ObjectSlot> dirty_slots_;
    std::vector<Entry> entries_; ///< Most recently used first.
};

} // namespace tz::draw
