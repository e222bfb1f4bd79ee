#pragma once

#include "collide/build/shape_set.hpp"

#include <terrazzo/collide/colliders.hpp>

#include <memory>
#include <unordered_set>

namespace tz::collide {

/// A translation of an object, or of a tile layer if `object_id` is `None`.
struct MapMotion {
    LayerId layer_id = LayerId::None;
    ObjectId object_id = ObjectId::None;
    Vec2 displacement;
    Aabb bounds;                         ///< After the translation, in map space.
    const CollisionRule* rule = nullptr; ///< Each rule that selects the layer reports the motion.
};

/// The state that all sources of one store share.
struct SourceContext {
    CollisionOptions options;
    std::unordered_set<ObjectId> disabled_objects;
    std::uint64_t last_serial = 0;
    std::uint64_t frame = 0; ///< The number of frames that have ended.
    /// The outputs of `LayerSource::sync`.
    std::vector<Aabb> dirty_areas;
    std::vector<MapMotion> motions;
    bool is_oversized_dirty = false;
};

/// The total displacement of an object or a layer during the last frame in which it moved.
class FrameMotion {
public:
    void add(Vec2 displacement, std::uint64_t frame) {
        displacement_ = displacement + (frame_ == frame ? displacement_ : Vec2{});
        frame_ = frame;
    }
    /// Returns zero unless the motion occurred in `frame` or the one before, and frames are being counted.
    Vec2 get_displacement(std::uint64_t frame) const {
        return frame > 0 && frame_ + 1 >= frame ? displacement_ : Vec2{};
    }
    /// Returns zero unless the motion occurred in `frame`.
    Vec2 get_current_displacement(std::uint64_t frame) const {
        return frame_ == frame ? displacement_ : Vec2{};
    }

private:
    Vec2 displacement_;
    std::uint64_t frame_ = 0;
};

/// The shape sets that one rule gives to one layer.
class LayerSource {
public:
    LayerSource(const Map& map, const Layer& layer, const CollisionRule& rule, SourceContext& context)
        : context_(&context), reader_(map, layer, context.options, rule), rule_(&rule), id_(layer.id),
          kind_index_(layer.content.index()), class_name_(layer.class_name), properties_(layer.properties) {}
    LayerSource(const LayerSource&) = delete;
    LayerSource& operator=(const LayerSource&) = delete;
    virtual ~LayerSource() = default;

    /// Returns whether its cached shapes are valid for `layer` under `rule`.
    bool is_reusable_for(const Layer& layer, const CollisionRule& rule) const {
        return &rule == rule_ && layer.id == id_ && layer.content.index() == kind_index_ &&
               layer.class_name == class_name_ &&
               ((layer.properties.empty() && properties_.empty()) || layer.properties == properties_);
    }
    /// A tile that is new to the palette matters only once a cell has it, which changes the revision.
    bool is_synchronized(const Layer& layer, Vec2 offset) const {
        return &layer == layer_ && offset == offset_ &&
               (layer.tiles() ? layer.tiles()->revision() : layer.objects()->revision()) == revision_;
    }
    /// Applies the layer's changes, and reports them in the context. Returns false if any area may have
    /// changed.
    virtual bool sync(const Map& map, const Layer& layer, Vec2 offset) = 0;
    /// Does the work that the first `gather` would.
    virtual void prepare() {}
    /// Reports the area of an object as dirty, if the layer has it.
    virtual void invalidate_object(ObjectId) {}

    /// Appends the instances that overlap `area`, except oversized ones.
    virtual void gather(const Aabb& area, std::vector<ShapeSetInstance>& instances) = 0;
    virtual void gather_oversized(std::vector<ShapeSetInstance>& instances) = 0;
    /// Appends boxes that together contain every instance that `gather` finds in `area`.
    virtual void list_occupied_areas(const Aabb& area, std::vector<Aabb>& occupied) const = 0;
    virtual CollisionType get_cell_type(Point) { return CollisionType::None; }
    virtual std::size_t count_invalid_shapes() const = 0;
    /// Returns the displacement of `shape_set`, one of its own, in the current or the previous frame.
    virtual Vec2 get_displacement(const ShapeSet& shape_set) const = 0;

    LayerId layer_id() const { return id_; }
    const Layer& layer() const { return *layer_; }
    Vec2 offset() const { return offset_; }
    /// Contains every instance that is not oversized.
    const Aabb& bounds() const { return bounds_; }

protected:
    bool is_oversized(const Aabb& shape_bounds) const {
        const Vec2 size = shape_bounds.size();
        const Vec2 chunk_size = to_vec2(reader_.grid().cell_size()) * Chunk::side;
        return shape_bounds != empty_aabb &&
               (size.x / chunk_size.x + 1) * (size.y / chunk_size.y + 1) > Colliders::max_chunks_per_shape;
    }
    /// Logs `motion` and adds it to `total`, unless it is zero or a teleport.
    void record_motion(MapMotion motion, FrameMotion& total) {
        if (motion.displacement == Vec2{} ||
            !(length(motion.displacement) <= context_->options.teleport_distance))
            return;
        motion.rule = rule_;
        context_->motions.push_back(motion);
        total.add(motion.displacement, context_->frame);
    }

    SourceContext* context_;
    surface::ShapeReader reader_;
    const Layer* layer_ = nullptr;
    Vec2 offset_;
    Revision revision_;
    Aabb bounds_ = empty_aabb;

private:
    const CollisionRule* rule_;
    LayerId id_;
    std::size_t kind_index_;
    std::string class_name_;
    Properties properties_;
};

std::unique_ptr<LayerSource> make_tile_source(const Map& map, const Layer& layer, const CollisionRule& rule,
                                              SourceContext& context);
std::unique_ptr<LayerSource> make_object_source(const Map& map, const Layer& layer, const CollisionRule& rule,
                                                SourceContext& context);

} // namespace tz::collide
