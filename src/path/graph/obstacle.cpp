#include "path/graph/obstacle.hpp"

#include <terrazzo/grid/outline.hpp>

namespace tz::path {
namespace {

/// In pixels. A smaller penetration counts as touching. The mover tolerates more.
constexpr double contact_tolerance = 1e-7;

} // namespace

Few<Vec2> get_vertices(const SolidPart& part) {
    const std::array<Vec2, 4> corners = part.bounds.corners();
    return part.points.size() > 0 ? part.points : Few<Vec2>{corners[0], corners[1], corners[2], corners[3]};
}

SolidPart translate_part(SolidPart part, Vec2 offset) {
    part.bounds = part.bounds.moved(offset);
    for (const Vec2 point : std::exchange(part.points, {}))
        part.points.push_back(point + offset);
    return part;
}

SolidPart make_cell_part(const Grid& grid, Point cell) {
    const Few<Vec2> outline = grid.outline(cell);
    return {
        .bounds = compute_bounds(outline), .points = outline, .cells = {cell.x, cell.y, 1, 1}, .cell = cell};
}

Obstacle::Obstacle(const SolidPart& part, Vec2 half_size)
    : min_(part.bounds.position() - half_size + Vec2{contact_tolerance, contact_tolerance}),
      max_(part.bounds.position() + part.bounds.size() + half_size -
           Vec2{contact_tolerance, contact_tolerance}),
      half_size_(half_size), origin_(part.bounds.position()), vertices_(get_vertices(part)),
      is_one_way_(part.type == CollisionType::Platform) {
    for (std::size_t i = 0; i < part.points.size(); ++i) {
        const Vec2 edge = part.points[(i + 1) % part.points.size()] - part.points[i];
        if (edge.x == 0 || edge.y == 0)
            continue;
        const Vec2 normal = Vec2{edge.y, -edge.x} / length(edge);
        double distance = -HUGE_VAL;
        for (const Vec2 vertex : part.points)
            distance = std::max(distance, dot(normal, vertex - origin_));
        oblique_planes_.push_back({normal, distance + std::abs(normal.x) * half_size.x +
                                               std::abs(normal.y) * half_size.y - contact_tolerance});
    }
}

bool Obstacle::has_separating_plane(Vec2 start, Vec2 end) const {
    for (const auto& [normal, distance] : oblique_planes_)
        if (std::min(dot(normal, start - origin_), dot(normal, end - origin_)) >= distance)
            return true;
    if (start == end)
        return false;
    // The only other candidate axis is the segment's normal. Lengths along it are scaled by the segment's.
    const Vec2 direction = end - start;
    const double margin = std::abs(direction.y) * half_size_.x + std::abs(direction.x) * half_size_.y -
                          contact_tolerance * (std::abs(direction.x) + std::abs(direction.y)) / 2;
    double min_side = HUGE_VAL;
    double max_side = -HUGE_VAL;
    for (const Vec2 vertex : vertices_) {
        const double side = cross(direction, vertex - start);
        min_side = std::min(min_side, side);
        max_side = std::max(max_side, side);
    }
    return min_side >= margin || max_side <= -margin;
}

void Obstacle::append_vertices(std::vector<Vec2>& vertices) const {
    for (const Vec2 corner : Rect::from_corners(-half_size_, half_size_).corners()) {
        // Only the vertices that are extreme in some direction of the corner's quadrant lie on the sum.
        for (const Vec2 vertex : vertices_) {
            const auto dominates = [&](Vec2 other) {
                const Vec2 gain = (other - vertex) * corner;
                return other != vertex && gain.x >= 0 && gain.y >= 0;
            };
            if (std::ranges::none_of(vertices_, dominates))
                vertices.push_back(vertex + corner);
        }
    }
}

} // namespace tz::path
