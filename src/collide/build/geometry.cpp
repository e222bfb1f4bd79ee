#include "collide/build/merge.hpp"
#include "collide/build/store.hpp"

namespace tz {
namespace collide {
namespace {

/// Builds the geometry of one chunk, surface by surface.
class GeometryBuilder {
public:
    GeometryBuilder(ColliderStore& store, Point chunk)
        : chunk_(store.get_chunk(chunk)), margin_(store.cell_size() / 2),
          geometry_{chunk, chunk_.area().rect()} {}

    ChunkGeometry build(const GeometryForms& forms) && {
        std::vector<Surface> surfaces;
        for (const PartProxy& proxy : chunk_.proxies())
            if (!std::ranges::contains(surfaces, proxy.shape().surface))
                surfaces.push_back(proxy.shape().surface);
        for (const Surface& surface : surfaces) {
            const GeometryForm non_solid_form =
                surface.type == CollisionType::Platform ? forms.platforms : forms.sensors;
            add(surface, surface.type == CollisionType::Solid ? forms.solids : non_solid_form);
        }
        return std::move(geometry_);
    }

private:
    bool owns(const Aabb& bounds) const { return geometry_.area.contains(bounds.center()); }

    void add(const Surface& surface, GeometryForm form) {
        if (form == GeometryForm::Shapes)
            return add_shapes(surface);
        const bool platform = surface.type == CollisionType::Platform;
        if (form != GeometryForm::Outlines)
            add_filled(surface, form);
        else if (!platform)
            trace_polygons(chunk_, surface, margin_, geometry_.outlines);
        const auto is_selected_line = [&](const PartProxy& proxy) {
            return proxy.part->is_line() && (form == GeometryForm::Outlines || !proxy.shape().closed) &&
                   proxy.shape().surface == surface;
        };
        if (std::ranges::any_of(chunk_.proxies(), is_selected_line))
            trace_lines(chunk_, surface, margin_, geometry_.outlines);
    }

    void add_filled(const Surface& surface, GeometryForm form) {
        std::vector<Aabb> boxes;
        for (const PartProxy& proxy : chunk_.proxies()) {
            if (proxy.part->is_line() || proxy.shape().surface != surface)
                continue;
            if (proxy.is_oblique() && owns(proxy.bounds))
                geometry_.pieces.push_back({proxy.get_points(), surface});
            else if (const Aabb box = proxy.bounds.intersection(chunk_.area());
                     !proxy.is_oblique() && box.max.x - box.min.x > linear_tolerance &&
                     box.max.y - box.min.y > linear_tolerance)
                boxes.push_back(box);
        }
        const auto merge = surface.type == CollisionType::Platform ? merge_boxes_horizontally : merge_boxes;
        for (const Aabb& box : merge(std::move(boxes)))
            if (form == GeometryForm::Convex)
                geometry_.pieces.push_back({box.corners(), surface});
            else
                geometry_.rectangles.push_back({box.rect(), surface});
    }

    void add_shapes(const Surface& surface) {
        for (const ShapeSetInstance& instance : chunk_.instances())
            for (const CollisionShape& shape :
                 (instance.shape_set->cell_filler ? instance.shape_set->cell_filler : instance.shape_set)
                     ->shapes)
                if (shape.surface == surface)
                    add_each_cell(instance, shape);
    }

    void add_each_cell(const ShapeSetInstance& instance, const CollisionShape& shape) {
        const Layer& layer = instance.shape_set->source->layer();
        const ObjectId object = instance.shape_set->object_id;
        const Aabb bounds = Aabb::from(shape.points);
        const Transform steps =
            instance.shape_set->cell_filler ? instance.shape_set->get_cell_transform() : Transform{};
        for (int y = 0; y < std::max(1, instance.cells.height); ++y)
            for (int x = 0; x < std::max(1, instance.cells.width); ++x) {
                const Vec2 position = instance.position + steps.direction(to_vec2(Point{x, y}));
                if (!owns(bounds.moved(position)))
                    continue;
                geometry_.shapes.push_back({shape.points, shape.closed, shape.surface, layer.id, object,
                                            instance.cells.position() + Point{x, y}});
                for (Vec2& point : geometry_.shapes.back().points)
                    point += position;
            }
    }

    const ColliderChunk& chunk_;
    Vec2 margin_;
    ChunkGeometry geometry_;
};

void move_outline(Outline& outline, Vec2 offset) {
    for (Vec2& point : outline.points)
        point += offset;
    for (std::optional<Vec2>* neighbor : {&outline.before, &outline.after})
        if (*neighbor)
            **neighbor += offset;
}

} // namespace
} // namespace collide

GeometryChanges CollisionGeometry::update(Colliders& colliders) {
    detail::ColliderState& store = collide::get_store(colliders);
    store.sync();
    std::optional<std::vector<Point>> dirty_chunks;
    if (focus_revision_ == store.focus_revision())
        dirty_chunks = store.find_changed_chunks(revision_);
    GeometryChanges changes;
    if (!dirty_chunks) {
        // Serial numbers are unique only within one store.
        const bool same_colliders = focus_revision_.shares_log(store.focus_revision());
        dirty_chunks = store.list_occupied_chunks_in_focus();
        for (auto& [key, cached] : chunks_) {
            cached.serial = same_colliders ? cached.serial : 0;
            dirty_chunks->push_back(cached.geometry.chunk);
        }
        collide::sort_chunks(*dirty_chunks);
    }
    for (const Point chunk : *dirty_chunks)
        update_chunk(store, chunk, changes);
    revision_ = store.revision();
    focus_revision_ = store.focus_revision();
    return changes;
}

void CollisionGeometry::update_chunk(detail::ColliderState& store, Point chunk, GeometryChanges& changes) {
    const auto old = chunks_.find(to_hash_key(chunk));
    CachedChunk rebuilt;
    if (store.is_in_focus(chunk)) {
        rebuilt.serial = store.get_chunk(chunk).serial();
        if (old != chunks_.end() && old->second.serial == rebuilt.serial)
            return;
        rebuilt.geometry = collide::GeometryBuilder(store, chunk).build(forms_);
    }
    if (old != chunks_.end()) {
        old->second.serial = rebuilt.serial;
        if (old->second.geometry == rebuilt.geometry)
            return;
        changes.removed.push_back(std::move(old->second.geometry));
        chunks_.erase(old);
    }
    if (!rebuilt.geometry.empty())
        changes.added.push_back(&(chunks_[to_hash_key(chunk)] = std::move(rebuilt)).geometry);
}

std::vector<const ChunkGeometry*> CollisionGeometry::chunks() const {
    std::vector<const ChunkGeometry*> all;
    all.reserve(chunks_.size());
    for (const auto& [key, cached] : chunks_)
        all.push_back(&cached.geometry);
    std::ranges::sort(all, {}, [](const ChunkGeometry* geometry) {
        return std::pair(geometry->chunk.y, geometry->chunk.x);
    });
    return all;
}

std::vector<Outline> outlines_in(const CollisionSpace& space, const Rect& area) {
    std::vector<Outline> outlines;
    if (!is_finite(area.position() + area.size()))
        return outlines;
    for (const PlacedColliders& map : space.maps()) {
        collide::ColliderStore& store = collide::get_store(*map.colliders);
        store.sync();
        for (const Point chunk : store.list_geometry_chunks(collide::Aabb::from(area).moved(-map.offset)))
            for (Outline& outline : collide::GeometryBuilder(store, chunk).build({}).outlines)
                collide::move_outline(outlines.emplace_back(std::move(outline)), map.offset);
    }
    return outlines;
}

} // namespace tz
