#pragma once

#include <terrazzo/collide/queries.hpp>

#include <limits>

namespace tz {

/// The cost of a cell that cannot be entered.
inline constexpr double impassable = std::numeric_limits<double>::infinity();

/// Steps between cells that share only a corner. Hexagons have none.
enum class Diagonals : std::uint8_t {
    Never,
    WhenClear, ///< Only if both cells beside the step are passable. The step costs √2 times as much.
};

/// The unit that follows a path. `move_box` with `Perspective::TopDown` and the same size, categories and
/// platforms never stops it.
struct Agent {
    static constexpr int max_footprint_side = 16;

    Vec2 size; ///< Of its box in pixels, centered on `Pathfinder::get_position`. Zero is a point.
    /// The cells that it occupies, which must all be passable. A path lists the first of them, and pays the
    /// highest cost. On staggered and hexagonal maps the two axes are directions of steps.
    Size footprint{1, 1};
    Categories categories = all_categories; ///< Colliders of other categories do not block it.
    Platforms platforms = Platforms::Block; ///< Whether one-way platforms block its downward steps.

    friend bool operator==(const Agent&, const Agent&) = default;
};

/// A step costs as much as the cell that it enters: `impassable` if any tile of the cell is solid or
/// impassable, else the cost of the topmost tile that has one, else 1. A negative or NaN cost is impassable.
struct PathOptions {
    LayerChoice layers;               ///< The tile layers whose tiles give costs and opacity.
    std::optional<LayerChoice> walls; ///< Every tile on these layers is impassable.
    std::string cost_property = "cost";
    std::string collision_property = "collision"; ///< See `collision`.
    /// Replaces `cost_property`. It returns no value for a tile without a cost, and is called once for each
    /// distinct tile.
    std::function<std::optional<double>(const TileRef&)> tile_cost;
    double empty_cost = 1; ///< Of a cell that has no tile.
    Diagonals diagonals = Diagonals::WhenClear;

    /// If the map's tiles span more cells than this, a search stays within `max_detour` cells of the box
    /// around its endpoints, and gives up at once if even that is more. Both areas are rounded to chunks.
    std::int64_t max_cells = 1 << 24;
    int max_detour = 128;

    /// The colliders of a pathfinder that is constructed from a `Map`; any other is given its colliders. If
    /// unset, they are the default rule on `layers` with `collision_property`, or none if `tile_cost` is set.
    std::optional<CollisionOptions> collision;
    Agent agent; ///< For queries that name none.
    /// A bool property of tiles and objects. If absent, solids and `walls` are opaque and nothing else is.
    std::string opacity_property = "opaque";
    /// The memory limit of each agent's landmark index, which needs 32 bytes per cell, or 64 with varied
    /// costs. A larger map is searched without the index.
    std::size_t max_index_bytes = std::size_t{64} << 20;
};

/// Changes the cost of a passable cell for one query. It may raise the cost, up to `impassable`; a lower
/// result is ignored. `Pathfinder::set_extra_cost` is faster.
using CostAdjustment = std::function<double(Point cell, double cost)>;

/// The result of a search whose goal cannot be reached.
enum class Fallback : std::uint8_t {
    None,
    NearestCell, ///< A path to the reachable cell that is nearest to the goal in a straight line.
};

struct PathQuery {
    std::optional<Agent> agent; ///< Defaults to `PathOptions::agent`.
    CostAdjustment adjust;
    Fallback fallback = Fallback::None;
};

} // namespace tz
