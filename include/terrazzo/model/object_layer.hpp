#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/base/hash_index.hpp>
#include <terrazzo/base/lazy_cache.hpp>
#include <terrazzo/model/change_log.hpp>
#include <terrazzo/model/object.hpp>
#include <terrazzo/model/slot_order.hpp>

#include <cassert>
#include <iterator>
#include <optional>
#include <vector>

namespace tz {

enum class DrawOrder { TopDown, Index };

/// An object's storage location in its layer, below `ObjectLayer::slot_count`. It does not change when other
/// objects are added or removed, so caches index their arrays by it. A removed object's slot is reused.
enum class ObjectSlot : std::uint32_t {};

/// Objects in file order, with constant-time lookup by id and a log of changes. References and pointers to
/// objects are valid until the next `add` or `insert`, or until that object is removed.
class TERRAZZO_API ObjectLayer {
public:
    class Iterator {
    public:
        using value_type = Object;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        Iterator(const ObjectLayer& layer, detail::SlotOrder::Position position)
            : layer_(&layer), position_(position) {}

        const Object& operator*() const { return layer_->objects_[layer_->order_.get_slot(position_)]; }
        const Object* operator->() const { return &**this; }
        Iterator& operator++() {
            position_ = layer_->order_.get_next(position_);
            return *this;
        }
        Iterator operator++(int) { return std::exchange(*this, ++Iterator(*this)); }
        friend bool operator==(const Iterator&, const Iterator&) = default;

    private:
        const ObjectLayer* layer_ = nullptr;
        detail::SlotOrder::Position position_;
    };

    std::optional<Color> color; ///< The color of shapes in the editor.
    DrawOrder draw_order = DrawOrder::TopDown;

    ObjectLayer() = default;
    explicit ObjectLayer(std::vector<Object> objects);

    Iterator begin() const { return {*this, {}}; }
    Iterator end() const { return {*this, order_.get_end()}; }
    std::size_t size() const { return order_.size(); }
    bool empty() const { return size() == 0; }
    /// `index` counts in file order.
    const Object& operator[](std::size_t index) const { return (*this)[get_slot(index)]; }
    /// `slot` must be occupied.
    const Object& operator[](ObjectSlot slot) const { return objects_[std::to_underlying(slot)]; }
    /// Returns null if no object has `id`, and any one of them if several do.
    const Object* find(ObjectId id) const;

    /// True if `object`, which is in this layer, has an id that no other object here has or had first.
    bool owns_id(const Object& object) const;

    /// Keeps the object's id; `Map::add_object` assigns a new one.
    const Object& add(Object object) { return insert(size(), std::move(object)); }
    const Object& insert(std::size_t index, Object object);
    Object remove(ObjectSlot slot);
    Object remove(std::size_t index) { return remove(get_slot(index)); }
    /// Calls `change(Object&)`, which must not keep the reference or add or remove objects.
    template <class Change>
    void edit(ObjectSlot slot, Change&& change) {
        assert(is_occupied(slot));
        const EditScope scope{*this, slot, (*this)[slot].id};
        change(objects_[std::to_underlying(slot)]);
    }
    template <class Change>
    void edit(std::size_t index, Change&& change) {
        edit(get_slot(index), change);
    }

    std::size_t slot_count() const { return objects_.size(); }
    bool is_occupied(ObjectSlot slot) const { return order_.contains(std::to_underlying(slot)); }
    ObjectSlot get_slot(std::size_t index) const {
        assert(index < size());
        return ObjectSlot{order_.get_slot(order_.locate_index(index))};
    }
    /// `object` must be a reference into this layer.
    ObjectSlot get_slot(const Object& object) const {
        return static_cast<ObjectSlot>(&object - objects_.data());
    }
    std::size_t get_index(ObjectSlot slot) const { return order_.get_index(std::to_underlying(slot)); }
    /// A number that ascends in file order, in constant time. Valid until the next `insert`.
    std::uint64_t get_order_key(ObjectSlot slot) const { return order_.get_key(std::to_underlying(slot)); }

    const Revision& revision() const { return log_.revision(); }
    /// Calls `visit(ObjectSlot)` once for each slot whose object was added, edited or removed after `seen`,
    /// in time proportional to their number. If `seen` does not share this layer's log, it visits every
    /// object in file order, and the caller must discard what it derived earlier.
    template <class Visit>
    void for_each_change(const Revision& seen, Visit&& visit) const {
        if (seen.shares_log(revision()))
            return log_.for_each_after(seen.count(), [&](std::uint32_t slot) { visit(ObjectSlot{slot}); });
        for (const Object& object : *this)
            visit(get_slot(object));
    }

private:
    friend class ObjectIndex;

    /// Records an edit even if the callback throws.
    struct EditScope {
        ObjectLayer& layer;
        ObjectSlot slot;
        ObjectId old_id;

        ~EditScope() { layer.finish_edit(slot, old_id); }
    };

    bool has_id_index() const;
    void build_id_index();
    void index_id(ObjectId id, ObjectSlot slot);
    void unindex_id(ObjectId id, ObjectSlot slot);
    void finish_edit(ObjectSlot slot, ObjectId old_id);

    std::vector<Object> objects_; ///< By slot. A free slot holds a default object.
    std::vector<ObjectSlot> free_slots_;
    detail::SlotOrder order_;
    HashIndex slot_by_id_;
    std::size_t duplicate_id_count_ = 0; ///< The objects whose id is indexed under another slot.
    ChangeLog log_;
    detail::LazyCache spatial_index_;
};

} // namespace tz
