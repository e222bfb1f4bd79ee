#pragma once

#include "path/search/steps.hpp"

#include <vector>

namespace tz::path {

/// The nodes of a best-first search, and the queue of those that are not yet expanded.
class Frontier {
public:
    using NodeId = std::uint32_t;
    static constexpr NodeId no_node = UINT32_MAX;

    struct Node {
        Point cell; ///< Local.
        double cost = 0;
        NodeId parent = no_node;
        std::uint32_t heap_index = 0; ///< `no_node` once the node is expanded.
    };

    /// Takes constant time. The node of `cell` has id 0.
    void start(Point cell) {
        first_slot_ += static_cast<std::uint32_t>(nodes_.size());
        nodes_.clear();
        if (slots_.empty() || first_slot_ > INT32_MAX)
            rehash(std::max<std::size_t>(slots_.size(), 1024));
        heap_.clear();
        relax(cell, 0, no_node, [] { return 0.0; });
    }

    const Node& operator[](NodeId id) const { return nodes_[id]; }
    std::size_t node_count() const { return nodes_.size(); }
    /// Returns `no_node` if `cell` has no node.
    NodeId find(Point cell) const {
        const std::uint32_t slot = slots_[find_slot(cell)];
        return slot < first_slot_ ? no_node : slot - first_slot_;
    }

    /// Queues `cell` if `cost` is its lowest so far. `estimate()` returns a lower bound of the remaining
    /// cost.
    template <class Estimate>
    void relax(Point cell, double cost, NodeId parent, Estimate&& estimate) {
        if (nodes_.size() * min_slots_per_node >= slots_.size())
            rehash(2 * slots_.size());
        std::uint32_t& slot = slots_[find_slot(cell)];
        if (slot < first_slot_) {
            const auto id = static_cast<NodeId>(nodes_.size());
            slot = first_slot_ + id;
            Node& added = nodes_.emplace_back();
            added.cell = cell;
            added.cost = cost;
            added.parent = parent;
            heap_.emplace_back();
            // Among equal keys, `tie_factor` favors the node that is nearest to the goal.
            sift_up(heap_.size() - 1, cost * tie_factor + estimate(), id);
        } else if (Node& node = nodes_[slot - first_slot_];
                   cost * limit_tolerance < node.cost && node.heap_index != no_node) {
            const double key = heap_[node.heap_index].key - (node.cost - cost) * tie_factor;
            node.cost = cost;
            node.parent = parent;
            sift_up(node.heap_index, key, slot - first_slot_);
        }
    }

    /// Removes and returns the node with the lowest key, or `no_node` if the queue is empty.
    NodeId pop() {
        if (heap_.empty())
            return no_node;
        const NodeId id = heap_.front().node;
        nodes_[id].heap_index = no_node;

        const std::size_t size = heap_.size() - 1;
        // Moving the gap down to a leaf needs no unpredictable branch. The last entry serves as the final
        // sibling.
        std::size_t gap = 0;
        for (std::size_t child = 1; child < size; child = 2 * gap + 1) {
            child += heap_[child + 1].key < heap_[child].key ? 1 : 0;
            if (child == size)
                break;
            store(std::exchange(gap, child), heap_[child].key, heap_[child].node);
        }
        if (size > 0)
            sift_up(gap, heap_.back().key, heap_.back().node);
        heap_.pop_back();
        return id;
    }

private:
    static constexpr std::size_t min_slots_per_node = 4;

    struct HeapEntry {
        double key = 0;
        NodeId node = no_node;
    };

    /// Returns the index of the slot of `cell`, or of the free slot where it belongs.
    std::size_t find_slot(Point cell) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t index =
            static_cast<std::size_t>(to_hash_key(cell) * 0x9E37'79B9'7F4A'7C15 >> hash_shift_);
        while (slots_[index] >= first_slot_ && nodes_[slots_[index] - first_slot_].cell != cell)
            index = (index + 1) & mask;
        return index;
    }
    /// `slot_count` is a power of two.
    [[gnu::noinline]] void rehash(std::size_t slot_count) {
        slots_.assign(slot_count, 0);
        hash_shift_ = 64 - std::countr_zero(slot_count);
        first_slot_ = 1;
        for (NodeId id = 0; id < nodes_.size(); ++id)
            slots_[find_slot(nodes_[id].cell)] = first_slot_ + id;
    }
    void store(std::size_t index, double key, NodeId node) {
        heap_[index].key = key;
        heap_[index].node = node;
        nodes_[node].heap_index = static_cast<std::uint32_t>(index);
    }
    void sift_up(std::size_t index, double key, NodeId node) {
        for (; index > 0 && key < heap_[(index - 1) / 2].key; index = (index - 1) / 2)
            store(index, heap_[(index - 1) / 2].key, heap_[(index - 1) / 2].node);
        store(index, key, node);
    }

    int hash_shift_ = 0;
    /// A hash table by cell, of `first_slot_` plus the node's id. Smaller values are left over from earlier
    /// searches, and mark free slots.
    std::vector<std::uint32_t> slots_;
    std::uint32_t first_slot_ = 1;
    std::vector<Node> nodes_;
    std::vector<HeapEntry> heap_;
};

} // namespace tz::path
