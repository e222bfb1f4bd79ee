#pragma once

/// Game space: the game's own axes and units, into which a map is placed.

#include <terrazzo/base/export.hpp>
#include <terrazzo/grid/grid.hpp>

#include <optional>
#include <vector>

namespace tz {

enum class YAxis { Down, Up };

/// Points of a box as displayed, for `Placement::anchor`.
namespace anchor {
inline constexpr Vec2 top_left{0, 0};
inline constexpr Vec2 top{0.5, 0};
inline constexpr Vec2 top_right{1, 0};
inline constexpr Vec2 left{0, 0.5};
inline constexpr Vec2 center{0.5, 0.5};
inline constexpr Vec2 right{1, 0.5};
inline constexpr Vec2 bottom_left{0, 1};
inline constexpr Vec2 bottom{0.5, 1};
inline constexpr Vec2 bottom_right{1, 1};
} // namespace anchor

/// Where a map or a world lies in the game. By default game space is map space.
struct Placement {
    Vec2 position;       ///< Of the anchor, in game space.
    double rotation = 0; ///< About the anchor, in degrees from the game's x axis towards its y axis.
    Vec2 scale{1, 1};
    YAxis y_axis = YAxis::Down; ///< The game's. The map stays upright either way.
    double units_per_pixel = 1;
    /// The anchor's position in the map's box, from 0 to 1 on each axis. Empty for Tiled's origin.
    std::optional<Vec2> anchor;

    friend bool operator==(const Placement&, const Placement&) = default;
};

/// Where an object or a cell is in game space.
struct Pose {
    Vec2 origin; ///< An object's position in Tiled, which is its rotation center; a cell's anchor.
    Vec2 center; ///< Of its box, after rotation.
    Vec2 size;   ///< Of its box before rotation. An isometric or oblique shape's is that of its projection.
    double angle = 0; ///< In degrees from the game's x axis towards its y axis, from -180 to 180.

    /// The unrotated box, centered on `center`.
    constexpr Rect box() const { return {center.x - size.x / 2, center.y - size.y / 2, size.x, size.y}; }
    friend bool operator==(const Pose&, const Pose&) = default;
};

/// Converts between map space and game space. A small value.
class TERRAZZO_API GameSpace {
public:
    GameSpace() = default;
    /// `box` is what the anchor refers to: `compute_anchor_box` of a map or of a world.
    GameSpace(const Placement& placement, const Rect& box);

    const Transform& to_game() const { return to_game_; }
    const Transform& to_map() const { return to_map_; }
    /// The space of what lies at an offset in map space: a layer, or one map of a world.
    GameSpace shifted(Vec2 offset) const;

    Point cell_at(const Grid& grid, Vec2 in_game) const { return grid.cell_at(to_map_(in_game)); }
    Pose pose(const Grid& grid, Point cell) const;
    /// For an object of a layer with an offset, use `shifted` first.
    Pose pose(const Grid& grid, const Object& object) const;
    /// `compute_map_outline`, in game space.
    std::vector<Vec2> outline(const Grid& grid, const Object& object, int curve_segments = 32) const;

private:
    double to_game_angle(double rotation) const;

    Transform to_game_;
    Transform to_map_;
    Vec2 axis_scale_{1, 1}; ///< The lengths of `to_game_`'s axes.
    double angle_ = 0;      ///< Of its x axis.
};

struct World;

/// The box around a map's cells, in map space, or around a world's maps.
TERRAZZO_API Rect compute_anchor_box(const Map& map);
TERRAZZO_API Rect compute_anchor_box(const World& world);

/// Cell indices for an engine that has no negative indices and may count rows upward.
class TERRAZZO_API EngineCells {
public:
    /// Spans `cell_bounds(map)` as it is now.
    EngineCells(const Map& map, YAxis y_axis);

    Size size() const { return cells_.size(); }
    Point index_of(Point cell) const { return flipped(cell - cells_.position()); }
    Point cell_of(Point index) const { return flipped(index) + cells_.position(); }
    /// By index, which rows or columns lie half a cell further along the engine's positive axis. The stagger
    /// axis stays the map's.
    StaggerIndex stagger_index() const { return stagger_index_; }

private:
    Point flipped(Point p) const { return {p.x, y_axis_ == YAxis::Up ? cells_.height - 1 - p.y : p.y}; }

    IntRect cells_;
    YAxis y_axis_;
    StaggerIndex stagger_index_;
};

} // namespace tz
