#pragma once

#include "collide/build/convex.hpp"
#include "surface/interface/shape_reader.hpp"

namespace tz::collide {

using surface::CollisionShape;

class LayerSource;
struct ShapeSet;

/// The points p with `dot(normal, p) <= distance`.
struct HalfPlane {
    Vec2 normal;
    double distance = 0;
};

enum class PartKind : std::uint8_t {
    Solid,
    OneWayEdge,  ///< A line along the top of a platform, from left to right.
    NonBlocking, ///< A sensor, or the interior of a platform.
};

inline PartKind get_interior_kind(const Surface& surface) {
    return surface.type == CollisionType::Solid ? PartKind::Solid : PartKind::NonBlocking;
}

/// A convex polygon, or a line if it has two points.
struct ConvexPart {
    Aabb bounds;
    Few<Vec2> points;
    Few<HalfPlane> oblique_planes; ///< The part is their intersection with `bounds`.
    PartKind kind = PartKind::Solid;
    std::size_t shape_index = 0;
    const ShapeSet* shape_set = nullptr;

    bool is_line() const { return points.size() == 2; }
};

/// The colliders of an object, of a polygon body, or of one tile with its flips relative to the cell's
/// anchor.
struct ShapeSet {
    static constexpr std::size_t group_size = 64;

    const LayerSource* source; ///< Null for a body.
    std::vector<CollisionShape> shapes;
    std::vector<ConvexPart> parts;
    /// The bounds of each `group_size` consecutive parts. Empty if there is only one group.
    std::vector<Aabb> group_bounds;
    Aabb bounds = empty_aabb;
    /// If the set only fills cells of a non-staggered grid, so that one instance can cover a block of them:
    /// the set of one such cell. An axis-aligned block uses that same set, scaled.
    const ShapeSet* cell_filler = nullptr;
    std::uint64_t serial = 0; ///< Distinguishes it from a later set at the same address.
    ObjectSlot object_slot{};
    ObjectId object_id = ObjectId::None;
    bool is_cell_outline = false; ///< Its only shape is the outline of its cells, on any grid.
    bool is_incomplete = false;   ///< `decompose_convex` failed for one of its shapes.

    ShapeSet(const LayerSource* owner, std::uint64_t serial_number, std::vector<CollisionShape> outlines);
    /// Fills cells. `corners` are clockwise, and start where the outline of the first cell does.
    ShapeSet(const LayerSource* owner, std::uint64_t serial_number, const Few<Vec2>& corners,
             const Surface& surface);
    ShapeSet(const ShapeSet&) = delete;
    ShapeSet& operator=(const ShapeSet&) = delete;

    /// For a set with a `cell_filler`: maps cell coordinates, relative to its first cell, to its own space.
    Transform get_cell_transform() const {
        const Few<Vec2>& corners = cell_filler->parts.front().points;
        return {corners[1] - corners[0], corners[3] - corners[0], corners[0]};
    }
};

/// A shape set at a position in map space.
struct ShapeSetInstance {
    const ShapeSet* shape_set = nullptr;
    std::uint64_t serial = 0;
    IntRect cells; ///< One cell, a block of them if the set has a `cell_filler`, or none for an object.
    Vec2 position;

    friend bool operator==(const ShapeSetInstance&, const ShapeSetInstance&) = default;
};

/// Returns `empty_aabb` for no shapes, and no value if a point is not finite. Coordinates are clamped as in a
/// `ShapeSet`.
std::optional<Aabb> compute_shape_bounds(std::span<const CollisionShape> shapes);

} // namespace tz::collide
