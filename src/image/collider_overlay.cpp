#include <terrazzo/image/collider_overlay.hpp>

#include <terrazzo/grid/outline.hpp>

namespace tz {
namespace {

Color get_outline_color(CollisionType type) {
    switch (type) {
    case CollisionType::Platform: return {255, 224, 0, 255};
    case CollisionType::Sensor: return {0, 224, 255, 255};
    default: return {255, 32, 64, 255};
    }
}

} // namespace

void draw_outlines(DrawList& list, const View& view, std::span<const Outline> outlines) {
    constexpr float width = 2;
    const Rect visible_area = to_rect(view.viewport).grown(width);
    for (const Outline& outline : outlines) {
        if (!view.to_screen.bounds(compute_bounds(outline.points)).overlaps(visible_area))
            continue;
        const std::span<Vec2> points = list.make_points(outline.points.size());
        std::ranges::copy(outline.points, points.begin());
        const DrawOutline line{points, get_outline_color(outline.surface.type), transparent, width,
                               outline.closed ? Closure::Closed : Closure::Open};
        list.add({line, view.to_screen, view.viewport});
    }
}

void overlay_colliders(Picture& picture, const CollisionOptions& options) {
    std::vector<Colliders> colliders;
    std::vector<PlacedColliders> placed;
    colliders.reserve(picture.maps.size());
    placed.reserve(picture.maps.size());
    for (const auto& [map, offset] : picture.maps)
        placed.push_back({&colliders.emplace_back(*map, options), offset});
    picture.overlay = [outlines = outlines_in(placed, to_rect(picture.area))](
                          DrawList& list, const View& view) { draw_outlines(list, view, outlines); };
}

} // namespace tz
