#pragma once

#include "draw/batch.hpp"

namespace tz::draw {

/// Fills a batch from an object layer, and updates it one object at a time.
class ObjectBatchBuilder {
public:
    /// `batch` must be empty, and must be the one that is passed to `try_update`.
    void fill(Batch& batch, const LayerDrawState& state, const BatchOptions& options);
    /// Applies the changes of `slots`, which are distinct. Returns false if refilling the batch is cheaper,
    /// in which case it must be discarded.
    bool try_update(Batch& batch, std::span<const ObjectSlot> slots, const LayerDrawState& state,
                    const BatchOptions& options);

private:
    /// The fields of a tile object that determine its quad.
    struct AppearanceKey {
        const Tileset* tileset;
        TileId tile;
        Flips flips;
        Vec2 size;
        double rotation;
        double opacity;

        std::uint64_t compute_hash() const;
        friend bool operator==(const AppearanceKey&, const AppearanceKey&) = default;
    };

    std::uint32_t find_or_add_appearance(Batch& batch, const Object& object, const BatchOptions& options);
    void insert(Batch& batch, std::size_t index, double sort_key, ObjectSlot slot, const Object& object,
                const BatchOptions& options);
    void erase(Batch& batch, ObjectSlot slot);

    std::vector<AppearanceKey> appearance_keys_; ///< By appearance.
    HashIndex appearance_by_hash_;
    /// For each object in the batch, the index of its sort key in `member_sort_keys_`.
    HashIndex member_by_slot_;
    std::vector<double> member_sort_keys_;
    std::vector<std::uint32_t> free_members_;
};

} // namespace tz::draw
