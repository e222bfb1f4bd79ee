#pragma once

/// The one definition of solid: which layers a rule selects, and which shapes and surfaces it gives them.

#include <terrazzo/grid/grid.hpp>
#include <terrazzo/surface/options.hpp>

namespace tz::surface {

/// An outline and how it collides.
struct CollisionShape {
    std::vector<Vec2> points;
    bool closed = true;
    Surface surface;
    const Object* tile_shape = nullptr; ///< The object in the tile's collision layer, if it comes from one.
};

inline CollisionType get_most_obstructive_type(std::span<const CollisionShape> shapes) {
    CollisionType type = CollisionType::None;
    for (const CollisionShape& shape : shapes)
        type = std::max(type, shape.surface.type);
    return type;
}

/// Returns whether `rule` applies to `layer`, which `rule.layers` has selected.
inline bool applies_to_layer(const CollisionRule& rule, const Layer& layer, const Project* project) {
    if (rule.solids == Solids::Objects)
        return layer.objects() != nullptr;
    if (!layer.objects())
        return layer.tiles() != nullptr;
    // A catch-all, a group or a predicate would also select layers of spawn points and decorations.
    const LayerChoice& choice = rule.layers;
    const bool is_explicit = !choice.name.empty() || !choice.class_name.empty() || !choice.property.empty();
    return rule.solids == Solids::ShapesOrMarkedCells && is_explicit && choice.matches(layer, project);
}

/// Calls `visit(const CollisionRule&, const Layer&, Vec2 offset)` for each rule and each layer that it
/// applies to.
template <class Visit>
void for_each_selected_layer(const Map& map, const CollisionOptions& options, Visit&& visit) {
    for (const CollisionRule& rule : options.rules)
        rule.layers.for_each(map, [&](const Layer& layer, Vec2 offset) {
            if (applies_to_layer(rule, layer, map.project.get()) && is_finite(offset))
                visit(rule, layer, offset);
        });
}

/// Reads the shapes that one rule gives to the tiles or objects of one layer. It refers to `options` and
/// `rule`.
class ShapeReader {
public:
    ShapeReader(const Map& map, const Layer& layer, const CollisionOptions& options,
                const CollisionRule& rule);

    /// The points are relative to the cell's anchor.
    std::vector<CollisionShape> read_shapes(const TileRef& tile, Flips flips) const;
    /// The points are in map space, before the layer's offset.
    std::vector<CollisionShape> read_shapes(const Object& object) const;

    /// Returns a superset of the tile's `unflipped_bounds` under all flips.
    Rect compute_flipped_bounds(const TileRef& tile, const Rect& unflipped_bounds) const;
    const Grid& grid() const { return grid_; }
    /// The outline of a cell, relative to its anchor.
    /// If false, the only shape that `tile` can have is its cell, whatever its flips.
    bool uses_tile_shapes(const TileRef& tile) const;
    const Few<Vec2>& cell_corners() const { return cell_corners_; }

private:
    Surface apply_overrides(Surface surface, const PropertyView& properties) const;
    Transform compute_image_to_anchor(const TileRef& tile, Flips flips) const;
    void add_shape(std::vector<CollisionShape>& shapes, const Object& shape, const Transform& transform,
                   const Surface& surface, const Object* tile_shape) const;
    std::vector<CollisionShape> read_tile_shapes(const TileRef& tile, const Transform& image_transform,
                                                 const Surface& surface) const;

    Grid grid_;
    const Project* project_;
    const CollisionOptions* options_;
    const CollisionRule* rule_;
    Surface layer_surface_;
    Few<Vec2> cell_corners_;
};

} // namespace tz::surface
