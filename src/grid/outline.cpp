#include <terrazzo/grid/outline.hpp>

#include <terrazzo/grid/placement.hpp>

namespace tz {
namespace {

std::vector<Vec2> make_box_corners(Vec2 size) {
    return {{0, 0}, {size.x, 0}, size, {0, size.y}};
}

/// A box with rounded corners: an ellipse if the radii are half its size.
std::vector<Vec2> make_rounded_box(Vec2 size, Vec2 radii, int curve_segments) {
    if (radii.x == 0 || radii.y == 0)
        return make_box_corners(size);
    const int steps = (std::clamp(curve_segments, 4, 4096) + 3) / 4;
    const Vec2 straight = Vec2{std::abs(size.x), std::abs(size.y)} / 2 - radii;
    std::vector<Vec2> points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Vec2 pivot = size / 2 + straight * Transform::rotation(90.0 * quarter).direction({1, 1});
        for (int step = 0; step <= steps; ++step) {
            const Vec2 point =
                pivot + radii * Transform::rotation(90.0 * quarter + 90.0 * step / steps).x_axis;
            if (points.empty() || (point != points.back() && point != points.front()))
                points.push_back(point);
        }
    }
    return points;
}

} // namespace

std::vector<Vec2> compute_outline(const Object& object, int curve_segments) {
    const Vec2 half{std::abs(object.size.x) / 2, std::abs(object.size.y) / 2};
    switch (object.shape) {
    case Shape::Ellipse: return make_rounded_box(object.size, half, curve_segments);
    case Shape::Capsule:
        return make_rounded_box(object.size, Vec2{1, 1} * std::min(half.x, half.y), curve_segments);
    case Shape::Point: return {Vec2{}};
    case Shape::Polygon:
    case Shape::Polyline: return object.points;
    default: return make_box_corners(object.size);
    }
}

std::vector<Vec2> compute_map_outline(const Grid& grid, const Object& object, int curve_segments) {
    std::vector<Vec2> points;
    Transform to_map;
    if (object.tile) {
        const TileBox box = compute_object_tile_box(grid, object);
        const Size image_size = object.tile.tileset->get_image(object.tile.id).area.size();
        points = make_box_corners(image_size.empty() ? box.size : to_vec2(image_size));
        to_map =
            image_size.empty() ? box.to_map : compute_tile_transform(grid, box, object.tile, object.flips);
    } else {
        points = compute_outline(object, curve_segments);
        to_map = compute_shape_transform(grid, object);
    }
    std::ranges::transform(points, points.begin(), to_map);
    return points;
}

Rect compute_bounds(std::span<const Vec2> points) {
    if (points.empty())
        return {};
    Vec2 min = points.front();
    Vec2 max = min;
    for (const Vec2 point : points) {
        min = {std::min(min.x, point.x), std::min(min.y, point.y)};
        max = {std::max(max.x, point.x), std::max(max.y, point.y)};
    }
    return Rect::from_corners(min, max);
}

bool polygon_contains(std::span<const Vec2> outline, Vec2 point) {
    bool inside = false;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 from = outline[i];
        const Vec2 to = outline[(i + 1) % outline.size()];
        if ((from.y > point.y) != (to.y > point.y) && (cross(to - from, point - from) > 0) == (to.y > from.y))
            inside = !inside;
    }
    return inside;
}

} // namespace tz
