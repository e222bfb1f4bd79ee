#include "collide/build/collider_chunk.hpp"

namespace tz::collide {

Few<Vec2> PartProxy::get_points() const {
    if (!is_oblique() && part->shape_set->cell_filler)
        return bounds.corners();
    Few<Vec2> points;
    for (const Vec2 point : part->points)
        points.push_back(point + instance->position);
    return points;
}

void ColliderChunk::build(Point position, Vec2 strips_per_pixel, const Aabb& area,
                          std::span<const ShapeSetInstance> instances, std::uint64_t serial) {
    area_ = area;
    serial_ = serial;
    position_ = position;
    strips_per_pixel_ = strips_per_pixel;
    instances_.assign(instances.begin(), instances.end());
    proxies_.clear();
    proxies_.reserve(instances_.size());
    const Aabb padded_area = area.grown(area.size() / Chunk::side);
    for (const ShapeSetInstance& instance : instances_)
        for_each_part(instance, padded_area, [&](const PartProxy& proxy) { proxies_.push_back(proxy); });
    groups_.assign((proxies_.size() + StripGroup::size - 1) / StripGroup::size, {});
    for (std::size_t i = 0; i < proxies_.size(); ++i)
        groups_[i / StripGroup::size].set(
            i % StripGroup::size, StripRange(proxies_[i].bounds, strips_per_pixel).clamp_to_chunk(position));
}

} // namespace tz::collide
