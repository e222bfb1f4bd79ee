#pragma once

#include <terrazzo/model/layer.hpp>

#include <algorithm>

namespace tz::level {

/// Keeps one `State` for each layer of a map, by id, as layers are added, moved and removed.
template <class State>
class LayerStates {
public:
    /// Calls `visit(layer, style, State&)` for each layer in drawing order, with a default state for a new
    /// one, and then `on_removed(LayerId, State&)` for each layer that the previous call visited and this one
    /// did not.
    template <class Layers, class Visit, class OnRemoved>
    void update(Layers& layers, Visit visit, OnRemoved on_removed) {
        std::size_t count = 0;
        for_each_layer(layers, [&](auto& layer, const LayerStyle& style) {
            auto entry = std::ranges::find(entries_.begin() + count, entries_.end(), layer.id, &Entry::id);
            if (entry == entries_.end())
                entry = entries_.insert(entry, {layer.id});
            if (entry != entries_.begin() + count)
                std::swap(*entry, entries_[count]);
            visit(layer, style, entries_[count++].state);
        });
        for (; entries_.size() > count; entries_.pop_back())
            on_removed(entries_.back().id, entries_.back().state);
    }

    /// Returns null if the last `update` did not visit the layer.
    const State* find(LayerId id) const {
        const auto entry = std::ranges::find(entries_, id, &Entry::id);
        return entry == entries_.end() ? nullptr : &entry->state;
    }
    /// Returns null unless the last `update` visited the layer at that `index` in drawing order.
    const State* find_at(std::size_t index, LayerId id) const {
        return index < entries_.size() && entries_[index].id == id ? &entries_[index].state : nullptr;
    }
    void clear() { entries_.clear(); }

private:
    struct Entry {
        LayerId id;
        State state{};
    };

    std::vector<Entry> entries_;
};

} // namespace tz::level
