#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/geometry.hpp>

#include <span>
#include <vector>

namespace tz {

class Bodies;
class Colliders;
class CollisionView;

/// One map of a world.
struct PlacedColliders {
    Colliders* colliders = nullptr;
    Vec2 offset; ///< The origin of its map space within the world.
    /// Identifies the map in query results and trigger events. If it is 0, triggers use the map's index
    /// instead.
    std::uint64_t map_id = 0;
};

/// Areas that nothing may enter, such as the maps of a world that are still loading. They stop the mover and
/// casts in every category, and a shape that starts inside one does not move. Overlap queries ignore them.
class BlockedAreas {
public:
    virtual ~BlockedAreas() = default;
    /// Appends the blocked rectangles that overlap or touch `area` to `rectangles`. Threads may call it
    /// concurrently.
    virtual void query(const Rect& area, std::vector<Rect>& rectangles) const = 0;
};

/// What a query searches: the colliders of one map or of several, and optionally bodies and blocked areas. It
/// owns none of them.
class TERRAZZO_API CollisionSpace {
public:
    CollisionSpace() = default;
    inline CollisionSpace(Colliders& colliders);
    CollisionSpace(std::span<const PlacedColliders> maps) : maps_(maps) {}
    CollisionSpace(const std::vector<PlacedColliders>& maps) : maps_(maps) {}

    /// Returns a copy that contains `areas`, or no blocked areas if it is null.
    CollisionSpace with_blocked_areas(const BlockedAreas* areas) const {
        CollisionSpace space = *this;
        space.blocked_areas_ = areas;
        return space;
    }
    /// Returns a copy that contains `bodies`, or no bodies if it is null.
    CollisionSpace with_bodies(const Bodies* bodies) const {
        CollisionSpace space = *this;
        space.bodies_ = bodies;
        return space;
    }

    /// Synchronizes with the maps and builds all their chunks.
    CollisionView sync() const;
    /// Builds only the chunks that overlap `areas`. A query on the view elsewhere is still answered, under a
    /// lock.
    CollisionView sync(std::span<const Rect> areas) const;

    std::span<const PlacedColliders> maps() const {
        return single_map_.colliders ? std::span(&single_map_, 1) : maps_;
    }
    const BlockedAreas* blocked_areas() const { return blocked_areas_; }
    const Bodies* bodies() const { return bodies_; }
    /// True for a `CollisionView` and its copies.
    bool is_synchronized() const { return is_synchronized_; }

private:
    friend class CollisionView;

    PlacedColliders single_map_;
    std::span<const PlacedColliders> maps_;
    const BlockedAreas* blocked_areas_ = nullptr;
    const Bodies* bodies_ = nullptr;
    bool is_synchronized_ = false;
};

/// A space whose queries do not synchronize, so that any number of threads may run them concurrently. It is
/// valid until one of its maps is edited. While threads use it, nothing else may use its colliders or change
/// its bodies.
class CollisionView : public CollisionSpace {
private:
    friend class CollisionSpace;
    explicit CollisionView(const CollisionSpace& space) : CollisionSpace(space) { is_synchronized_ = true; }
};

} // namespace tz
