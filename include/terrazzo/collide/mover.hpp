#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/collide/queries.hpp>

namespace tz {

enum class Perspective : std::uint8_t {
    Side,    ///< Gravity points down: the shape stands on slopes, follows them and climbs steps.
    TopDown, ///< The shape slides along every surface.
};

struct MoveOptions {
    Perspective perspective = Perspective::Side;
    double max_slope = 50;  ///< The steepest floor, in degrees below 90. Anything steeper is a wall.
    double step_height = 1; ///< The highest ledge, in pixels, that a walking shape steps up or down.
    Platforms platforms = Platforms::Block; ///< `Ignore` for one downward move drops through a platform.
    Categories categories = all_categories;
    /// The longest sideways shift, in pixels, that takes the shape around a corner that would stop it: a
    /// ceiling's edge in a jump, a ledge in the air, or a door frame from the top down.
    double corner_correction = 0;
    std::span<const BodyId> ignored_bodies;
};

struct TERRAZZO_API MoveResult {
    Vec2 position; ///< The top-left corner of `box`.
    /// What the shape stands on at the end; from the top down, what stopped it or touches it from below.
    std::optional<Contact> floor;
    /// What stopped the shape on each other side, or else touches it there at the end.
    std::optional<Contact> ceiling;
    std::optional<Contact> left_wall;
    std::optional<Contact> right_wall;
    /// The shape started too deep in a solid to be pushed out. It ignores that solid and no other, and from
    /// the side it does not sink.
    bool buried = false;
    /// The shape overlaps one of the `BlockedAreas` and has not moved. `floor` is set, so that no fall speed
    /// accumulates.
    bool suspended = false;
    Rect box;         ///< The bounds of `shape`.
    ActorShape shape; ///< The shape after the move.
    /// The velocity of the floor that an actor has left in this move, or zero. Only `Bodies::move` sets it.
    Vec2 inherited_velocity;
    /// Further contacts on the same sides, with another normal, surface, layer, object or body.
    std::vector<Contact> other_contacts;

    /// Returns the contacts of the four sides, followed by `other_contacts`.
    std::vector<Contact> get_contacts() const;
};

/// Moves a shape as far along `displacement` as possible, sliding where it is blocked. The whole path is
/// swept and nothing is rounded. A shape that starts in a solid is first pushed out the shortest way, by at
/// most its own size. If a number is not finite, the shape does not move.
TERRAZZO_API MoveResult move_shape(const CollisionSpace& space, const ActorShape& shape, Vec2 displacement,
                                   const MoveOptions& options = {});
TERRAZZO_API MoveResult move_box(const CollisionSpace& space, const Rect& box, Vec2 displacement,
                                 const MoveOptions& options = {});

} // namespace tz
