#pragma once

#include <terrazzo/collide/colliders.hpp>

namespace tz::path {

/// In pixels. A point agent gets this half size, so that a line blocks it and it cannot slip between two
/// shapes that touch.
inline constexpr double min_half_size = 1e-3;

inline Vec2 get_half_size(Vec2 agent_size) {
    return {std::max(agent_size.x / 2, min_half_size), std::max(agent_size.y / 2, min_half_size)};
}

/// Returns the vertices of `part`, also if it is stored as a box.
Few<Vec2> get_vertices(const SolidPart& part);
SolidPart translate_part(SolidPart part, Vec2 offset);
SolidPart make_cell_part(const Grid& grid, Point cell);

/// The positions at which the center of a box overlaps a convex part: their Minkowski sum. Touching it is not
/// a collision.
class Obstacle {
public:
    Obstacle(const SolidPart& part, Vec2 half_size);

    Rect bounds() const { return Rect::from_corners(min_, max_); }
    bool contains(Vec2 point) const { return intersects(point, point); }
    /// True if the segment enters the interior.
    bool intersects(Vec2 start, Vec2 end) const {
        return std::max(start.x, end.x) > min_.x && std::min(start.x, end.x) < max_.x &&
               std::max(start.y, end.y) > min_.y && std::min(start.y, end.y) < max_.y &&
               !has_separating_plane(start, end);
    }
    /// True if the obstacle stops a box that moves along the segment.
    bool blocks(Vec2 start, Vec2 end) const {
        return intersects(start, end) && (!is_one_way_ || (end.y > start.y && !contains(start)));
    }
    /// Appends points whose convex hull is the obstacle.
    void append_vertices(std::vector<Vec2>& vertices) const;

private:
    /// The points p with `dot(normal, p - origin_) < distance`.
    struct HalfPlane {
        Vec2 normal;
        double distance = 0;
    };

    bool has_separating_plane(Vec2 start, Vec2 end) const;

    Vec2 min_;
    Vec2 max_;
    Vec2 half_size_;
    Vec2 origin_;
    Few<Vec2> vertices_;
    Few<HalfPlane> oblique_planes_;
    bool is_one_way_;
};

} // namespace tz::path
