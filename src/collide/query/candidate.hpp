#pragma once

#include "collide/build/collider_chunk.hpp"

#include <terrazzo/collide/shapes.hpp>

namespace tz::collide {

enum class PartOrigin : std::uint8_t { Map, Body, BlockedArea };

/// A convex part that the broad phase has found, in the coordinates of the query.
struct Candidate {
    Aabb bounds;
    const ConvexPart* part = nullptr; ///< Set for a map's parts and for polygon bodies.
    const PartProxy* proxy = nullptr; ///< Set for a map's parts.
    std::uint32_t index = 0;          ///< The map's index in the space, or the body's slot.
    PartOrigin origin = PartOrigin::Map;
    PartKind kind = PartKind::Solid;
    PartForm form = PartForm::Box;
    /// Copies member by member. GCC 16 copies a whole `Candidate` through the stack, and stalls on the
    /// reload: see collide.ray.
    void assign(const Candidate& other) {
        bounds.min.x = other.bounds.min.x;
        bounds.min.y = other.bounds.min.y;
        bounds.max.x = other.bounds.max.x;
        bounds.max.y = other.bounds.max.y;
        part = other.part;
        proxy = other.proxy;
        index = other.index;
        origin = other.origin;
        kind = other.kind;
        form = other.form;
    }
    bool is_blocked_area() const { return origin == PartOrigin::BlockedArea; }
    /// The translation from the space of `part` to that of the query.
    Vec2 get_part_offset() const { return bounds.min - part->bounds.min; }
};

/// `offset` is that of the map at `map_index`.
inline Candidate make_candidate(const PartProxy& proxy, std::uint32_t map_index, Vec2 offset) {
    return {
        proxy.bounds.moved(offset), proxy.part, &proxy, map_index, PartOrigin::Map, proxy.kind, proxy.form};
}

/// The body, object or tile layer that a part belongs to.
struct PartOwner {
    PartOrigin origin = PartOrigin::Map;
    std::uint32_t index = 0; ///< As `Candidate::index`.
    LayerId layer_id = LayerId::None;
    ObjectId object_id = ObjectId::None;

    friend auto operator<=>(const PartOwner&, const PartOwner&) = default;
};

/// A box, or the circle or capsule inscribed in it: the set of points within `get_radius()` of `get_core()`.
struct QueryShape {
    Aabb bounds;
    bool is_round = false;

    QueryShape moved(Vec2 offset) const { return {bounds.moved(offset), is_round}; }
    double get_radius() const { return is_round ? std::min(bounds.size().x, bounds.size().y) / 2 : 0; }
    Aabb get_core() const {
        return is_round ? Aabb{bounds.center(), bounds.center()}.grown(bounds.size() / 2 -
                                                                       Vec2{1, 1} * get_radius())
                        : bounds;
    }
};

/// A straight part of a move, as positions of the top-left corner of the shape's bounds.
struct MoveSegment {
    Vec2 start;
    Vec2 end;
};

/// Returns a size of at least 16 tolerances on each axis, since a thinner shape could not tell a seam from a
/// gap.
inline Vec2 to_sweepable_size(Vec2 size) {
    return {std::max(size.x, 16 * linear_tolerance), std::max(size.y, 16 * linear_tolerance)};
}

inline bool is_round(const ActorShape& shape) {
    return !std::holds_alternative<Rect>(shape);
}

/// Returns `shape` with the top-left corner of its bounds at `position`.
inline ActorShape move_shape_to(const ActorShape& shape, Vec2 position) {
    if (const Circle* circle = std::get_if<Circle>(&shape))
        return Circle{position + Vec2{circle->radius, circle->radius}, circle->radius};
    const Vec2 size = get_shape_bounds(shape).size();
    const Rect box{position.x, position.y, size.x, size.y};
    return is_round(shape) ? ActorShape(Capsule{box}) : box;
}

inline bool is_oblique(Vec2 normal) {
    return normal.x != 0 && normal.y != 0;
}

} // namespace tz::collide
