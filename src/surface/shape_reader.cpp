#include "surface/interface/shape_reader.hpp"

#include <terrazzo/grid/outline.hpp>
#include <terrazzo/grid/placement.hpp>

namespace tz::surface {

ShapeReader::ShapeReader(const Map& map, const Layer& layer, const CollisionOptions& options,
                         const CollisionRule& rule)
    : grid_(map.layout), project_(map.project.get()), options_(&options), rule_(&rule),
      layer_surface_(apply_overrides(rule.surface, properties_of(layer, project_))) {
    for (const Vec2 corner : grid_.outline({}))
        cell_corners_.push_back(corner - grid_.anchor({}));
    // `collision=true` selects a layer; it must not turn a rule's sensors or platforms into solids.
    if (properties_of(layer, project_).get_or(options.property, false))
        layer_surface_.type = rule.surface.type;
}

Surface ShapeReader::apply_overrides(Surface surface, const PropertyView& properties) const {
    const auto read_bits = [&](std::string_view name, Categories fallback) {
        return static_cast<Categories>(properties.get_or(name, static_cast<int>(fallback)));
    };
    const auto read_coefficient = [&](std::string_view name, double fallback) {
        const double value = properties.get_or(name, fallback);
        return value >= 0 && std::isfinite(value) ? value : fallback;
    };
    return {parse_collision_type(properties.find(options_->property)).value_or(surface.type),
            read_bits("category", surface.category), read_bits("collides_with", surface.collides_with),
            read_coefficient("friction", surface.friction),
            read_coefficient("restitution", surface.restitution)};
}

bool ShapeReader::uses_tile_shapes(const TileRef& tile) const {
    return rule_->solids != Solids::MarkedCells && rule_->solids != Solids::EveryCell &&
           find_collision_layer(find_collision_tile(tile));
}

Transform ShapeReader::compute_image_to_anchor(const TileRef& tile, Flips flips) const {
    return compute_tile_transform(grid_, compute_cell_tile_box(grid_, tile, {}), find_collision_tile(tile),
                                  flips)
        .moved(-grid_.anchor({}));
}

void ShapeReader::add_shape(std::vector<CollisionShape>& shapes, const Object& shape,
                            const Transform& transform, const Surface& surface,
                            const Object* tile_shape) const {
    if (surface.type == CollisionType::None || shape.shape == Shape::Text)
        return;
    std::vector<Vec2> points = compute_outline(shape, options_->curve_segments);
    std::ranges::transform(points, points.begin(), transform);
    points.erase(std::unique(points.begin(), points.end()), points.end());
    const bool closed = shape.shape != Shape::Polyline;
    if (closed && points.size() > 1 && points.front() == points.back())
        points.pop_back();
    // A rectangle without width or height is a line.
    if (const bool has_interior = closed && points.size() > 2; points.size() > 1)
        shapes.push_back({std::move(points), has_interior, surface, tile_shape});
}

std::vector<CollisionShape> ShapeReader::read_tile_shapes(const TileRef& tile,
                                                          const Transform& image_transform,
                                                          const Surface& surface) const {
    const TileRef collision_tile = find_collision_tile(tile);
    std::vector<CollisionShape> shapes;
    for (const Object& shape : *find_collision_layer(collision_tile))
        add_shape(shapes, shape, image_transform * compute_collision_shape_transform(collision_tile, shape),
                  apply_overrides(surface, properties_of(shape, project_)), &shape);
    return shapes;
}

std::vector<CollisionShape> ShapeReader::read_shapes(const TileRef& tile, Flips flips) const {
    const Tile* data = tile.data();
    if (!tile || (!rule_->class_name.empty() && (!data || data->class_name != rule_->class_name)))
        return {};
    const PropertyView properties = properties_of(tile, project_);
    if (uses_tile_shapes(tile))
        return read_tile_shapes(tile, compute_image_to_anchor(tile, flips),
                                apply_overrides(layer_surface_, properties));

    const bool is_marked = parse_collision_type(properties.find(options_->property)).has_value();
    if (rule_->solids == Solids::TileShapes || (rule_->solids != Solids::EveryCell && !is_marked))
        return {};
    const Surface surface = apply_overrides(layer_surface_, properties);
    std::vector<CollisionShape> shapes;
    if (surface.type != CollisionType::None)
        shapes.push_back({{cell_corners_.begin(), cell_corners_.end()}, true, surface});
    return shapes;
}

std::vector<CollisionShape> ShapeReader::read_shapes(const Object& object) const {
    if (!rule_->class_name.empty() && class_of(object) != rule_->class_name)
        return {};
    const Surface surface = apply_overrides(layer_surface_, properties_of(object, project_));
    std::vector<CollisionShape> shapes;
    if (!object.tile)
        add_shape(shapes, object, compute_shape_transform(grid_, object), surface, nullptr);
    else if (uses_tile_shapes(object.tile))
        shapes = read_tile_shapes(object.tile,
                                  compute_tile_transform(grid_, compute_object_tile_box(grid_, object),
                                                         find_collision_tile(object.tile), object.flips),
                                  surface);
    else if (surface.type != CollisionType::None)
        shapes.push_back({compute_map_outline(grid_, object), true, surface});
    return shapes;
}

Rect ShapeReader::compute_flipped_bounds(const TileRef& tile, const Rect& unflipped_bounds) const {
    if (!uses_tile_shapes(tile))
        return unflipped_bounds;
    const Transform image_to_anchor = compute_image_to_anchor(tile, Flips::None);
    if (!image_to_anchor.is_invertible())
        return united(unflipped_bounds, Rect{}).grown(length(unflipped_bounds.size()));
    const Rect image_bounds = image_to_anchor.inverse().bounds(unflipped_bounds);
    const int step = grid_.layout().orientation == Orientation::Hexagonal ? 1 : 2;
    Rect bounds = unflipped_bounds;
    for (int flips = step; flips < 16; flips += step)
        bounds =
            united(bounds, compute_image_to_anchor(tile, static_cast<Flips>(flips)).bounds(image_bounds));
    return bounds;
}

} // namespace tz::surface
