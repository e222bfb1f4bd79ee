#include "draw/shapes.hpp"

#include <terrazzo/grid/outline.hpp>

namespace tz::draw {
namespace {

constexpr Color shadow_color{0, 0, 0};
constexpr Color default_shape_color{0xa0, 0xa0, 0xa4};
constexpr std::uint8_t fill_alpha = 50;
constexpr Vec2 pin_head{0, -20};
constexpr double pin_radius = 10;

std::vector<Vec2> make_arc(Vec2 center, double radius, double from_degrees, double to_degrees) {
    constexpr int steps = 24;
    std::vector<Vec2> points;
    for (int step = 0; step <= steps; ++step)
        points.push_back(center +
                         Transform::rotation(std::lerp(from_degrees, to_degrees, 1.0 * step / steps)).x_axis *
                             radius);
    return points;
}

/// Returns the outline that the editor draws: a marker for a point or a shape without size.
std::vector<Vec2> compute_editor_outline(const Grid& grid, const Object& object) {
    if (object.shape == Shape::Point) {
        std::vector<Vec2> pin = make_arc(pin_head, pin_radius, -90 - 235.0 / 2, -90 + 235.0 / 2);
        pin.emplace_back();
        return pin;
    }
    const int segments = std::clamp(floor_to_int(4 * std::sqrt(length(object.size))), 24, 256);
    const bool has_box =
        object.shape == Shape::Rectangle || object.shape == Shape::Ellipse || object.shape == Shape::Capsule;
    if (!has_box || object.size != Vec2{} || grid.layout().orientation == Orientation::Isometric)
        return compute_outline(object, segments);
    std::vector<Vec2> points = compute_outline({.shape = object.shape, .size = {20, 20}}, segments);
    for (Vec2& point : points)
        point -= {10, 10};
    return points;
}

std::span<const Vec2> store_points(DrawList& list, const std::vector<Vec2>& points) {
    const std::span<Vec2> storage = list.make_points(points.size());
    std::ranges::copy(points, storage.begin());
    return storage;
}

void add_shape(DrawList& list, DrawCommand command, const LayerDrawState& state, const Object& object) {
    const Project* project = state.map->project.get();
    const ClassType* type = project ? project->find_class(class_of(object), ClassUse::Object) : nullptr;
    const Color color = type ? type->color : state.layer->objects()->color.value_or(default_shape_color);
    const bool open = object.shape == Shape::Polyline;
    const Color fill =
        open || (type && !type->draw_fill) ? transparent : Color{color.r, color.g, color.b, fill_alpha};
    const std::span<const Vec2> outline = store_points(list, compute_editor_outline(*state.grid, object));

    Few<DrawOutline> parts{{outline, color, fill, 2, open ? Closure::Open : Closure::Closed}};
    const Orientation orientation = state.grid->layout().orientation;
    if (object.shape == Shape::Point)
        parts.push_back({store_points(list, make_arc(pin_head, pin_radius / 3, 0, 360)), color, color});
    else if ((open || object.shape == Shape::Polygon) && !outline.empty())
        parts.push_back({outline.first(1), color, transparent, 8});
    else if (orientation == Orientation::Isometric && object.shape != Shape::Rectangle)
        parts.push_back({store_points(list, compute_outline({.size = object.size})), color});

    const bool projected = orientation == Orientation::Isometric || orientation == Orientation::Oblique;
    DrawCommand shadow = command;
    shadow.to_screen.origin += projected && object.shape != Shape::Point ? Vec2{0, 2} : Vec2{1, 1};
    for (const DrawOutline& part : parts) {
        shadow.payload = DrawOutline{part.points, shadow_color, transparent, part.width, part.closure};
        list.add(shadow);
    }
    for (const DrawOutline& part : parts) {
        command.payload = part;
        list.add(command);
    }
}

} // namespace

Rect compute_shape_bounds(const Grid& grid, const Object& object) {
    const Rect local =
        object.shape == Shape::Point
            ? Rect{-pin_radius, pin_head.y - pin_radius, 2 * pin_radius, pin_radius - pin_head.y}
            : united(compute_bounds(object.points), Transform{}.bounds({0, 0, object.size.x, object.size.y}));
    return compute_shape_transform(grid, object).bounds(local.grown(object.size == Vec2{} ? 10 : 0));
}

void add_shape_or_text(DrawList& list, const LayerDrawState& state, const Object& object) {
    DrawCommand command{DrawTextBox{object.text.get(), object.size},
                        state.to_screen * compute_shape_transform(*state.grid, object), state.clip};
    command.paint.flash = state.paint.flash;
    command.paint.opacity = state.paint.opacity * static_cast<float>(object.opacity);
    if (object.shape != Shape::Text)
        add_shape(list, command, state, object);
    else if (object.text)
        list.add(command);
}

} // namespace tz::draw
