#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/collide/colliders.hpp>

#include <vector>

namespace tz {

/// The cells that are visible from one cell, filled by `Pathfinder::compute_field_of_view`.
class FieldOfView {
public:
    bool contains(Point cell) const {
        return area_.contains(cell) && flags_[get_index(cell)] == Flag::Visible;
    }
    /// Each visible cell once, the viewer's first.
    std::span<const Point> cells() const { return cells_; }

private:
    friend struct FieldOfViewAccess;
    enum class Flag : std::uint8_t { Hidden, Visible };

    std::size_t get_index(Point cell) const {
        return static_cast<std::size_t>(cell.y - area_.y) * area_.width + (cell.x - area_.x);
    }

    IntRect area_;
    std::vector<Flag> flags_;
    std::vector<Point> cells_;
};

struct VisibilityOptions {
    Categories categories = all_categories;
    std::string opacity_property = "opaque"; ///< A solid tile or object is ignored if this property is false.
};

/// Returns the region that is visible from `origin` among the solid colliders, as a clockwise polygon within
/// the square that extends `radius` pixels each way. It is empty if `origin` is inside a solid.
TERRAZZO_API std::vector<Vec2> compute_visibility_polygon(const CollisionSpace& space, Vec2 origin,
                                                          double radius,
                                                          const VisibilityOptions& options = {});

} // namespace tz
