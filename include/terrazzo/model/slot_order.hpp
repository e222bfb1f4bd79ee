#pragma once

#include <terrazzo/base/export.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace tz::detail {

/// A sequence of distinct array slots, stored in blocks so that inserting or erasing one moves at most a
/// block. Each slot has a key that ascends along the sequence, so two compare in constant time.
class TERRAZZO_API SlotOrder {
public:
    struct Position {
        std::size_t block = 0;
        std::size_t offset = 0;

        friend bool operator==(const Position&, const Position&) = default;
    };

    /// The sequence 0 to `count` - 1. It allocates nothing until it is changed.
    explicit SlotOrder(std::size_t count = 0) : identity_size_(count) {}

    std::size_t size() const { return is_identity() ? identity_size_ : blocks_.back().get_end_index(); }
    bool contains(std::uint32_t slot) const {
        return slot < identity_size_ || (slot < keys_.size() && keys_[slot] != 0);
    }
    Position locate_index(std::size_t index) const;
    Position get_end() const { return {blocks_.size(), identity_size_}; }
    Position get_next(Position position) const {
        return is_identity() || position.offset + 1 < blocks_[position.block].slots.size()
                   ? Position{position.block, position.offset + 1}
                   : Position{position.block + 1, 0};
    }
    std::uint32_t get_slot(Position position) const {
        return is_identity() ? static_cast<std::uint32_t>(position.offset)
                             : blocks_[position.block].slots[position.offset];
    }
    std::size_t get_index(std::uint32_t slot) const;
    std::uint64_t get_key(std::uint32_t slot) const {
        return is_identity() ? (slot + std::uint64_t{1}) * key_spacing : keys_[slot];
    }

    /// May change the keys of other slots, but not their order.
    void insert(std::size_t index, std::uint32_t slot);
    void erase(std::uint32_t slot);

private:
    struct Block {
        std::size_t first_index = 0;
        std::vector<std::uint32_t> slots; ///< Never empty.

        std::size_t get_end_index() const { return first_index + slots.size(); }
    };

    /// The difference between the keys of appended slots. It allows 24 insertions at one index before all
    /// keys are reassigned, and 2^40 appends.
    static constexpr std::uint64_t key_spacing = 1 << 24;

    bool is_identity() const { return blocks_.empty(); }
    void store_identity();
    Position locate_slot(std::uint32_t slot) const;
    std::uint64_t allocate_key(std::size_t index);
    void update_first_indices(std::size_t first_block);

    std::size_t identity_size_ = 0; ///< 0 once the sequence is stored in `blocks_`.
    std::vector<Block> blocks_;
    std::vector<std::uint64_t> keys_; ///< By slot; 0 for a slot that is not in the sequence.
};

} // namespace tz::detail
