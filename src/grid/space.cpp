#include <terrazzo/grid/space.hpp>

#include <terrazzo/base/math.hpp>
#include <terrazzo/grid/bounds.hpp>
#include <terrazzo/grid/outline.hpp>
#include <terrazzo/grid/placement.hpp>
#include <terrazzo/model/world.hpp>

namespace tz {
namespace {

double to_degrees(Vec2 direction) {
    return compute_atan2_degrees(direction.y, direction.x);
}

/// The box of an object that is not a tile object, in the space of `compute_outline`.
Rect compute_shape_box(const Object& object) {
    if (object.shape == Shape::Polygon || object.shape == Shape::Polyline)
        return compute_bounds(object.points);
    return object.shape == Shape::Point ? Rect{} : Rect{0, 0, object.size.x, object.size.y};
}

} // namespace

GameSpace::GameSpace(const Placement& placement, const Rect& box) {
    const Vec2 pivot = placement.anchor ? box.position() + box.size() * *placement.anchor : Vec2{};
    const Vec2 flip{1, placement.y_axis == YAxis::Up ? -1.0 : 1.0};
    to_game_ = Transform::rotation(placement.rotation).moved(placement.position) *
               Transform::scaling(placement.scale * flip * placement.units_per_pixel) *
               Transform::translation(-pivot);
    to_map_ = to_game_.inverse();
    axis_scale_ = {length(to_game_.x_axis), length(to_game_.y_axis)};
    angle_ = to_degrees(to_game_.x_axis);
}

GameSpace GameSpace::shifted(Vec2 offset) const {
    GameSpace space = *this;
    space.to_game_.origin = to_game_(offset);
    space.to_map_.origin -= offset;
    return space;
}

double GameSpace::to_game_angle(double rotation) const {
    return rotation == 0 ? angle_ : to_degrees(to_game_.direction(Transform::rotation(rotation).x_axis));
}

Pose GameSpace::pose(const Grid& grid, Point cell) const {
    return {to_game_(grid.anchor(cell)), to_game_(grid.center(cell)), to_vec2(grid.cell_size()) * axis_scale_,
            angle_};
}

Pose GameSpace::pose(const Grid& grid, const Object& object) const {
    const auto make_pose = [&](Vec2 center, Vec2 size) {
        return Pose{to_game_(grid.object_to_map(object.position)), to_game_(center), size * axis_scale_,
                    to_game_angle(object.rotation)};
    };
    if (object.tile) {
        const TileBox box = compute_object_tile_box(grid, object);
        return make_pose(box.to_map(box.size / 2), box.size);
    }
    const Rect box = compute_shape_box(object);
    if (object.rotation == 0 && grid.object_projection() == Transform{})
        return make_pose(object.position + box.center(), {std::abs(box.width), std::abs(box.height)});
    const Transform& projection = object.shape == Shape::Text ? Transform{} : grid.object_projection();
    const auto extent = [&](double x_component, double y_component) {
        return std::abs(x_component * box.width) + std::abs(y_component * box.height);
    };
    return make_pose(
        compute_shape_transform(grid, object)(box.center()),
        {extent(projection.x_axis.x, projection.y_axis.x), extent(projection.x_axis.y, projection.y_axis.y)});
}

std::vector<Vec2> GameSpace::outline(const Grid& grid, const Object& object, int curve_segments) const {
    std::vector<Vec2> points = compute_map_outline(grid, object, curve_segments);
    std::ranges::transform(points, points.begin(), to_game_);
    return points;
}

Rect compute_anchor_box(const Map& map) {
    return to_rect(Grid(map.layout).bounds(cell_bounds(map)));
}

Rect compute_anchor_box(const World& world) {
    Rect box = world.maps.empty() ? Rect{} : to_rect(world.maps.front().area);
    for (const WorldMap& map : world.maps)
        box = united(box, to_rect(map.area));
    return box;
}

EngineCells::EngineCells(const Map& map, YAxis y_axis) : cells_(cell_bounds(map)), y_axis_(y_axis) {
    // Shifted columns are offset down the screen, so with y up the unshifted ones have the positive offset.
    const bool reversed = y_axis == YAxis::Up && map.layout.stagger_axis == StaggerAxis::X;
    stagger_index_ =
        Grid(map.layout).is_shifted(cell_of({0, 0})) != reversed ? StaggerIndex::Even : StaggerIndex::Odd;
}

} // namespace tz
