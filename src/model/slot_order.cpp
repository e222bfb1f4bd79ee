#include <terrazzo/model/slot_order.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

namespace tz::detail {
namespace {

constexpr std::size_t max_block_size = 1024;

} // namespace

void SlotOrder::store_identity() {
    const std::size_t count = std::exchange(identity_size_, 0);
    keys_.resize(std::max(keys_.size(), count));
    for (std::size_t slot = 0; slot < count; ++slot)
        keys_[slot] = (slot + 1) * key_spacing;
    for (std::size_t first = 0; first < count; first += max_block_size) {
        blocks_.push_back({first, std::vector<std::uint32_t>(std::min(max_block_size, count - first))});
        std::iota(blocks_.back().slots.begin(), blocks_.back().slots.end(),
                  static_cast<std::uint32_t>(first));
    }
}

SlotOrder::Position SlotOrder::locate_index(std::size_t index) const {
    if (is_identity())
        return {0, index};
    const auto block = std::ranges::upper_bound(blocks_, index, {}, &Block::first_index) - 1;
    return {static_cast<std::size_t>(block - blocks_.begin()), index - block->first_index};
}

SlotOrder::Position SlotOrder::locate_slot(std::uint32_t slot) const {
    const auto block = std::ranges::partition_point(
        blocks_, [&](const Block& candidate) { return keys_[candidate.slots.back()] < keys_[slot]; });
    return {static_cast<std::size_t>(block - blocks_.begin()),
            static_cast<std::size_t>(std::ranges::find(block->slots, slot) - block->slots.begin())};
}

std::size_t SlotOrder::get_index(std::uint32_t slot) const {
    if (is_identity())
        return slot;
    const Position position = locate_slot(slot);
    return blocks_[position.block].first_index + position.offset;
}

/// Returns a key between those at `index` - 1 and `index`.
std::uint64_t SlotOrder::allocate_key(std::size_t index) {
    const auto get_key_at = [&](std::size_t i) { return keys_[get_slot(locate_index(i))]; };
    const std::uint64_t lower = index == 0 ? 0 : get_key_at(index - 1);
    if (index == size())
        return lower + key_spacing;
    if (const std::uint64_t upper = get_key_at(index); upper - lower > 1)
        return std::midpoint(lower, upper);
    std::uint64_t key = 0;
    for (const Block& block : blocks_)
        for (const std::uint32_t slot : block.slots)
            keys_[slot] = key += key_spacing;
    return get_key_at(index) - key_spacing / 2;
}

void SlotOrder::insert(std::size_t index, std::uint32_t slot) {
    store_identity();
    keys_.resize(std::max<std::size_t>(keys_.size(), slot + 1));
    keys_[slot] = allocate_key(index);
    if (blocks_.empty())
        blocks_.emplace_back();
    const Position position = locate_index(index);
    std::vector<std::uint32_t>& slots = blocks_[position.block].slots;
    slots.insert(slots.begin() + position.offset, slot);
    if (slots.size() > max_block_size) {
        Block upper_half{0, {slots.begin() + max_block_size / 2, slots.end()}};
        slots.resize(max_block_size / 2);
        blocks_.insert(blocks_.begin() + position.block + 1, std::move(upper_half));
    }
    update_first_indices(position.block + 1);
}

void SlotOrder::erase(std::uint32_t slot) {
    store_identity();
    const Position position = locate_slot(slot);
    keys_[slot] = 0;
    const auto block = blocks_.begin() + position.block;
    block->slots.erase(block->slots.begin() + position.offset);
    if (block != blocks_.begin() && block[-1].slots.size() + block->slots.size() <= max_block_size / 2) {
        block[-1].slots.append_range(block->slots);
        block->slots.clear();
    }
    if (block->slots.empty())
        blocks_.erase(block);
    update_first_indices(position.block);
}

void SlotOrder::update_first_indices(std::size_t first_block) {
    std::size_t index = first_block == 0 ? 0 : blocks_[first_block - 1].get_end_index();
    for (std::size_t i = first_block; i < blocks_.size(); ++i) {
        blocks_[i].first_index = index;
        index += blocks_[i].slots.size();
    }
}

} // namespace tz::detail
