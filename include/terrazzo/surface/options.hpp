#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/layer_choice.hpp>
#include <terrazzo/surface/collision_type.hpp>

namespace tz {

/// A set of the game's own collision categories, one bit each.
using Categories = std::uint32_t;
inline constexpr Categories all_categories = ~Categories{};

/// How a shape collides. Shapes are merged only if their surfaces are equal.
struct Surface {
    CollisionType type = CollisionType::Solid;
    Categories category = 1;
    Categories collides_with = all_categories; ///< The categories of the bodies that it interacts with.
    double friction = 0.2;                     ///< For physics engines.
    double restitution = 0;                    ///< For physics engines.

    friend bool operator==(const Surface&, const Surface&) = default;
};

/// What in a layer collides.
enum class Solids : std::uint8_t {
    /// A tile's collision shapes or, if it has none, as `MarkedCells`. As `Objects` on an object layer that
    /// the rule selects by its own name, class or property.
    ShapesOrMarkedCells,
    TileShapes,  ///< The tiles' own collision shapes.
    MarkedCells, ///< The whole cell of each tile that has the collision property.
    EveryCell,   ///< The whole cell of every tile.
    /// An object layer's shapes. A tile object gives its tile's collision shapes, or else its image's box.
    Objects,
};

struct CollisionRule {
    LayerChoice layers;
    Solids solids = Solids::ShapesOrMarkedCells;
    /// Properties of the layer, then of the tile or object, then of the shape override it: the collision
    /// property, and `category`, `collides_with`, `friction` and `restitution`.
    Surface surface;
    std::string class_name; ///< If set, only tiles or objects of this class.
};

struct CollisionOptions {
    /// Each rule adds its shapes, so several may select one layer.
    std::vector<CollisionRule> rules{CollisionRule{}};
    std::string property = "collision"; ///< See `parse_collision_type` for its values.
    int curve_segments = 32;            ///< Sides of an ellipse or capsule.
    /// An object or layer that moves by more pixels than this at once neither carries nor pushes anything.
    double teleport_distance = 128;
};

/// Returns the indices of the rules whose `layers.name` is the name of no layer of `map`.
TERRAZZO_API std::vector<std::size_t> find_unmatched_rules(const Map& map, const CollisionOptions& options);

} // namespace tz
