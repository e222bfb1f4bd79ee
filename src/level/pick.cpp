#include <terrazzo/level/level.hpp>

#include <terrazzo/grid/object_index.hpp>
#include <terrazzo/grid/outline.hpp>

namespace tz {
namespace {

/// The distance, in map pixels, within which a point or a line is picked.
constexpr double pick_radius = 4;

bool is_near_polyline(std::span<const Vec2> points, Vec2 point) {
    for (std::size_t i = 0; i < points.size(); ++i)
        if (distance_to_segment(point, points[i == 0 ? 0 : i - 1], points[i]) <= pick_radius)
            return true;
    return false;
}

bool covers_point(const Grid& grid, const Object& object, Vec2 point) {
    const std::vector<Vec2> outline = compute_map_outline(grid, object);
    const Rect bounds = compute_bounds(outline);
    const bool has_no_area =
        bounds.width == 0 || bounds.height == 0 || (!object.tile && object.shape == Shape::Polyline);
    return has_no_area ? is_near_polyline(outline, point) : polygon_contains(outline, point);
}

const Object* find_topmost_object(const Grid& grid, const ObjectLayer& layer, Vec2 point) {
    std::vector<ObjectSlot> candidates;
    ObjectIndex::get_synchronized(layer, grid)
        .query(Rect{point.x, point.y, 0, 0}.grown(pick_radius), candidates);
    std::ranges::sort(candidates, std::greater(), [&](ObjectSlot slot) {
        return std::pair(layer.draw_order == DrawOrder::TopDown ? layer[slot].position.y : 0,
                         layer.get_order_key(slot));
    });
    for (const ObjectSlot slot : candidates)
        if (layer[slot].visible && covers_point(grid, layer[slot], point))
            return &layer[slot];
    return nullptr;
}

} // namespace

std::optional<Pick> Level::pick(Vec2 point, std::optional<Vec2> eye) const {
    const Grid grid(map().layout);
    const Vec2 parallax_eye = eye ? space().to_map()(*eye) + map().parallax_origin : Vec2{};
    std::optional<Pick> topmost;
    for_each_layer(map().layers, [&](const Layer& layer, const LayerStyle& style) {
        if (!style.visible)
            return;
        const Vec2 shift = style.offset + style.parallax_shift(parallax_eye);
        const Vec2 in_layer = space().to_map()(point) - shift;
        const Point cell = grid.cell_at(in_layer);
        if (const Cell value = layer.tiles() ? layer.tiles()->at(cell) : Cell{}; !value.empty())
            topmost = {&layer, nullptr, cell, map().tile(value), shift, layer.id};
        if (const Object* object =
                layer.objects() ? find_topmost_object(grid, *layer.objects(), in_layer) : nullptr)
            topmost = {&layer, object, cell, object->tile, shift, layer.id, object->id};
    });
    return topmost;
}

} // namespace tz
