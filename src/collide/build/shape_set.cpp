#include "collide/build/shape_set.hpp"

namespace tz::collide {
namespace {

/// Points are clamped to this range, so that products of coordinates do not overflow.
constexpr Aabb coordinate_range{{-1e100, -1e100}, {1e100, 1e100}};

ConvexPart make_part(const Few<Vec2>& points, PartKind kind, std::size_t shape_index) {
    ConvexPart part{Aabb::from(points), points, {}, kind, shape_index};
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 direction = points[(i + 1) % points.size()] - points[i];
        if (std::min(std::abs(direction.x), std::abs(direction.y)) > linear_tolerance / 100) {
            const Vec2 normal = compute_outward_normal(direction);
            part.oblique_planes.push_back({normal, dot(normal, points[i])});
        }
    }
    return part;
}

/// Orients a closed shape clockwise, and an open one from left to right so that mirrored neighbors connect.
void normalize_shape(CollisionShape& shape) {
    for (Vec2& point : shape.points)
        point = coordinate_range.clamp_point(point);
    const Vec2 chord = shape.points.back() - shape.points.front();
    if (shape.closed ? twice_signed_area(shape.points) < 0
                     : std::pair(chord.x, chord.y) < std::pair(0.0, 0.0))
        std::ranges::reverse(shape.points);
}

void add_lines(std::vector<ConvexPart>& parts, const CollisionShape& shape, std::size_t shape_index,
               PartKind kind) {
    for (std::size_t i = shape.closed ? 0 : 1; i < shape.points.size(); ++i) {
        Vec2 from = shape.points[(i + shape.points.size() - 1) % shape.points.size()];
        Vec2 to = shape.points[i];
        if (kind == PartKind::OneWayEdge && !shape.closed && to.x < from.x)
            std::swap(from, to);
        if ((kind == PartKind::OneWayEdge ? to.x - from.x : length(to - from)) > linear_tolerance)
            parts.push_back(make_part({from, to}, kind, shape_index));
    }
}

} // namespace

std::optional<Aabb> compute_shape_bounds(std::span<const CollisionShape> shapes) {
    Aabb bounds = empty_aabb;
    for (const CollisionShape& shape : shapes)
        for (const Vec2 point : shape.points) {
            if (!is_finite(point))
                return {};
            const Vec2 clamped = coordinate_range.clamp_point(point);
            bounds = bounds.merged({clamped, clamped});
        }
    return bounds;
}

ShapeSet::ShapeSet(const LayerSource* owner, std::uint64_t serial_number,
                   std::vector<CollisionShape> outlines)
    : source(owner), shapes(std::move(outlines)), serial(serial_number) {
    if (const std::optional<Aabb> shape_bounds = compute_shape_bounds(shapes)) {
        bounds = *shape_bounds;
    } else {
        shapes.clear();
        is_incomplete = true;
    }
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        CollisionShape& shape = shapes[i];
        normalize_shape(shape);
        const PartKind kind = get_interior_kind(shape.surface);
        const auto polygons = shape.closed ? decompose_convex(shape.points) : std::vector<Few<Vec2>>();
        is_incomplete = is_incomplete || !polygons;
        if (polygons)
            for (const Few<Vec2>& polygon : *polygons)
                parts.push_back(make_part(polygon, kind, i));
        if (shape.surface.type == CollisionType::Platform)
            add_lines(parts, shape, i, PartKind::OneWayEdge);
        else if (!shape.closed)
            add_lines(parts, shape, i, kind);
    }
    for (ConvexPart& part : parts)
        part.shape_set = this;
    if (parts.size() <= group_size)
        return;
    group_bounds.assign((parts.size() - 1) / group_size + 1, empty_aabb);
    for (std::size_t i = 0; i < parts.size(); ++i)
        group_bounds[i / group_size] = group_bounds[i / group_size].merged(parts[i].bounds);
}

ShapeSet::ShapeSet(const LayerSource* owner, std::uint64_t serial_number, const Few<Vec2>& corners,
                   const Surface& surface)
    : source(owner), shapes{{{corners.begin(), corners.end()}, true, surface}},
      parts{make_part(corners, get_interior_kind(surface), 0)}, bounds(Aabb::from(corners)),
      cell_filler(this), serial(serial_number), is_cell_outline(true) {
    parts.front().shape_set = this;
}

} // namespace tz::collide
