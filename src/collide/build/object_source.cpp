#include "collide/build/layer_source.hpp"

#include <terrazzo/grid/object_index.hpp>

#include <set>

namespace tz::collide {
namespace {

/// Keeps one shape set for each slot of an object layer, and finds them through the layer's `ObjectIndex`.
class ObjectSource final : public LayerSource {
public:
    using LayerSource::LayerSource;

    bool sync(const Map&, const Layer& layer, Vec2 offset) override {
        layer_ = &layer;
        const ObjectLayer& objects = *layer.objects();
        const bool is_incremental = revision_.shares_log(objects.revision());
        if (!is_incremental) {
            entries_.clear();
            oversized_slots_.clear();
            local_bounds_ = empty_aabb;
            offset_ = offset;
        }
        entries_.resize(objects.slot_count());
        objects.for_each_change(revision_, [&](ObjectSlot slot) { sync_slot(slot, is_incremental); });
        revision_ = objects.revision();
        if (offset != offset_)
            move_layer(offset);
        bounds_ = local_bounds_ == empty_aabb ? empty_aabb : local_bounds_.moved(offset_);
        return is_incremental;
    }

    void prepare() override { ObjectIndex::get_synchronized(*layer_->objects(), reader_.grid()); }

    void invalidate_object(ObjectId id) override {
        if (const Object* object = layer_->objects()->find(id))
            invalidate_entry(get_entry(layer_->objects()->get_slot(*object)));
    }

    void gather(const Aabb& area, std::vector<ShapeSetInstance>& instances) override {
        add_instances(find_slots(area), instances);
    }

    void gather_oversized(std::vector<ShapeSetInstance>& instances) override {
        add_instances({oversized_slots_.begin(), oversized_slots_.end()}, instances);
    }

    void list_occupied_areas(const Aabb& area, std::vector<Aabb>& occupied) const override {
        for (const ObjectSlot slot : find_slots(area))
            occupied.push_back(get_entry(slot).shape_set->bounds.moved(offset_));
    }

    std::size_t count_invalid_shapes() const override {
        return std::ranges::count_if(
            entries_, [](const Entry& entry) { return entry.shape_set && entry.shape_set->is_incomplete; });
    }

    Vec2 get_displacement(const ShapeSet& shape_set) const override {
        return get_entry(shape_set.object_slot).motion.get_displacement(context_->frame);
    }

private:
    struct Entry {
        std::unique_ptr<ShapeSet> shape_set; ///< Null if the slot is free or its object does not collide.
        Vec2 position;                       ///< In map space, before the layer's offset.
        FrameMotion motion;
    };

    const Entry& get_entry(ObjectSlot slot) const { return entries_[std::to_underlying(slot)]; }

    void invalidate_entry(const Entry& entry) {
        if (!entry.shape_set || entry.shape_set->bounds == empty_aabb)
            return;
        context_->dirty_areas.push_back(entry.shape_set->bounds.moved(offset_));
        context_->is_oversized_dirty |= is_oversized(entry.shape_set->bounds);
    }

    void record_object_motion(Entry& entry, Vec2 displacement) {
        const ShapeSet& shape_set = *entry.shape_set;
        if (shape_set.object_id != ObjectId::None)
            record_motion({layer_->id, shape_set.object_id, displacement, shape_set.bounds.moved(offset_)},
                          entry.motion);
    }

    Entry read_entry(ObjectSlot slot) {
        const Object& object = (*layer_->objects())[slot];
        std::vector<CollisionShape> shapes = reader_.read_shapes(object);
        if (shapes.empty())
            return {};
        auto shape_set = std::make_unique<ShapeSet>(this, ++context_->last_serial, std::move(shapes));
        shape_set->object_slot = slot;
        shape_set->object_id = object.id;
        return {std::move(shape_set), reader_.grid().object_to_map(object.position)};
    }

    void sync_slot(ObjectSlot slot, bool reports_changes) {
        Entry& entry = entries_[std::to_underlying(slot)];
        const Entry old =
            std::exchange(entry, layer_->objects()->is_occupied(slot) ? read_entry(slot) : Entry{});
        if (reports_changes) {
            invalidate_entry(old);
            invalidate_entry(entry);
        }
        oversized_slots_.erase(slot);
        if (!entry.shape_set)
            return;
        if (is_oversized(entry.shape_set->bounds))
            oversized_slots_.insert(slot);
        else
            local_bounds_ = local_bounds_.merged(entry.shape_set->bounds);
        if (old.shape_set && old.shape_set->object_id == entry.shape_set->object_id) {
            entry.motion = old.motion;
            record_object_motion(entry, entry.position - old.position);
        }
    }

    void move_layer(Vec2 offset) {
        const Vec2 old_offset = std::exchange(offset_, offset);
        if (local_bounds_ != empty_aabb)
            context_->dirty_areas.insert(context_->dirty_areas.end(),
                                         {local_bounds_.moved(old_offset), local_bounds_.moved(offset)});
        for (const ObjectSlot slot : oversized_slots_) {
            context_->dirty_areas.push_back(get_entry(slot).shape_set->bounds.moved(old_offset));
            invalidate_entry(get_entry(slot));
        }
        for (Entry& entry : entries_)
            if (entry.shape_set)
                record_object_motion(entry, offset - old_offset);
    }

    /// Returns the slots whose shapes overlap `area` and are not oversized.
    std::vector<ObjectSlot> find_slots(const Aabb& area) const {
        std::vector<ObjectSlot> slots;
        if (!bounds_.overlaps(area))
            return slots;
        const Aabb local_area = area.intersection(bounds_).moved(-offset_).grown(linear_tolerance);
        ObjectIndex::get_synchronized(*layer_->objects(), reader_.grid()).query(local_area.rect(), slots);
        std::erase_if(slots, [&](ObjectSlot slot) {
            const ShapeSet* shape_set = get_entry(slot).shape_set.get();
            return !shape_set || !shape_set->bounds.overlaps(local_area) || is_oversized(shape_set->bounds);
        });
        return slots;
    }

    /// Appends the enabled objects in file order, so that results do not depend on the edit history.
    void add_instances(std::vector<ObjectSlot> slots, std::vector<ShapeSetInstance>& instances) const {
        std::ranges::sort(slots, {}, [&](ObjectSlot slot) { return layer_->objects()->get_order_key(slot); });
        for (const ObjectSlot slot : slots)
            if (const ShapeSet& shape_set = *get_entry(slot).shape_set;
                !context_->disabled_objects.contains(shape_set.object_id))
                instances.push_back({&shape_set, shape_set.serial, {}, offset_});
    }

    std::vector<Entry> entries_; ///< By slot.
    std::set<ObjectSlot> oversized_slots_;
    Aabb local_bounds_ = empty_aabb; ///< Before the layer's offset. It does not shrink when objects move.
};

} // namespace

std::unique_ptr<LayerSource> make_object_source(const Map& map, const Layer& layer, const CollisionRule& rule,
                                                SourceContext& context) {
    return std::make_unique<ObjectSource>(map, layer, rule, context);
}

} // namespace tz::collide
