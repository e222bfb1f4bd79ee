#pragma once

#include "collide/build/shape_set.hpp"
#include "collide/build/strip_index.hpp"

namespace tz::collide {

/// How a part fills its bounds.
enum class PartForm : std::uint8_t {
    Box,
    Polygon, ///< Clipped by `ConvexPart::oblique_planes`.
    Round,   ///< The inscribed circle or capsule. Only bodies have this form.
};

inline PartForm get_form(const ConvexPart& part) {
    return part.oblique_planes.size() == 0 ? PartForm::Box : PartForm::Polygon;
}

/// A part of a shape set instance, in map space. It fills one cache line, and most queries read nothing else.
struct alignas(64) PartProxy {
    Aabb bounds;
    const ConvexPart* part = nullptr;
    const ShapeSetInstance* instance = nullptr;
    Point cell; ///< The first of its instance.
    Categories category = 0;
    PartKind kind = PartKind::Solid;
    PartForm form = PartForm::Box;
    bool has_mask = false; ///< `Surface::collides_with` excludes a category.

    bool is_oblique() const { return form == PartForm::Polygon; }
    const CollisionShape& shape() const { return part->shape_set->shapes[part->shape_index]; }
    Few<Vec2> get_points() const;
};

/// Calls `visit(const PartProxy&)` for each part of `instance` whose bounds overlap `area`.
template <class Visit>
void for_each_part(const ShapeSetInstance& instance, const Aabb& area, Visit&& visit) {
    const ShapeSet& shape_set = *instance.shape_set;
    const auto visit_parts = [&](std::span<const ConvexPart> parts) {
        for (const ConvexPart& part : parts) {
            const PartForm form = get_form(part);
            Aabb bounds = part.bounds.moved(instance.position);
            if (shape_set.cell_filler && form == PartForm::Box)
                bounds.max += part.bounds.size() * (to_vec2(instance.cells.size()) - Vec2{1, 1});
            const Surface& surface = shape_set.shapes[part.shape_index].surface;
            if (bounds.overlaps(area))
                visit(PartProxy{bounds, &part, &instance, instance.cells.position(), surface.category,
                                part.kind, form, surface.collides_with != all_categories});
        }
    };
    if (shape_set.group_bounds.empty())
        visit_parts(shape_set.parts);
    for (std::size_t group = 0; group < shape_set.group_bounds.size(); ++group) {
        const auto remaining = std::span(shape_set.parts).subspan(group * ShapeSet::group_size);
        if (shape_set.group_bounds[group].moved(instance.position).overlaps(area))
            visit_parts(remaining.first(std::min(remaining.size(), ShapeSet::group_size)));
    }
}

/// The parts of all layers in and directly around a rectangle of map space, with a spatial index.
class alignas(64) ColliderChunk {
public:
    std::uint64_t validated_epoch = 0; ///< The store's epoch when the chunk was last compared with the map.

    ColliderChunk() = default;
    ColliderChunk(const ColliderChunk&) = delete;
    ColliderChunk& operator=(const ColliderChunk&) = delete;

    void build(Point position, Vec2 strips_per_pixel, const Aabb& area,
               std::span<const ShapeSetInstance> instances, std::uint64_t serial);

    const Aabb& area() const { return area_; }
    /// Differs after each build.
    std::uint64_t serial() const { return serial_; }
    std::span<const ShapeSetInstance> instances() const { return instances_; }
    std::span<const PartProxy> proxies() const { return proxies_; }

    /// Calls `visit(const PartProxy&)` once for each part whose bounds share a strip with `query` on both
    /// axes.
    template <class Visit>
    void for_each_proxy(const Aabb& query, Visit&& visit) const {
        for_each_proxy(StripRange(query, strips_per_pixel_), position_, visit);
    }
    /// `position` is this chunk's. Passing it lets the address computation overlap the load of the chunk.
    template <class Visit>
    void for_each_proxy(const StripRange& query, Point position, Visit&& visit) const {
        const LocalStrips strips = query.clamp_to_chunk(position);

        for (std::size_t index = 0; index < groups_.size(); ++index)
            for (std::uint64_t bits = groups_[index].find_overlaps(strips); bits != 0; bits &= bits - 1)
                visit(proxies_[index * StripGroup::size + std::countr_zero(bits)]);
    }

private:
    std::vector<StripGroup> groups_;
    std::vector<PartProxy> proxies_;
    std::vector<ShapeSetInstance> instances_;
    Point position_;
    Vec2 strips_per_pixel_;
    Aabb area_;
    std::uint64_t serial_ = 0;
};

} // namespace tz::collide
