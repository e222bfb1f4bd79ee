#include <terrazzo/draw/primitives.hpp>

namespace tz {
namespace {

void add_quad(DrawList& list, const View& view, const Quad& quad, const Paint& paint,
              std::optional<Sampling> sampling = {}) {
    if (!view.is_drawable() || !is_finite(quad.bounds()))
        return;
    const Quad& stored = list.make_quads(1).front() = quad;
    list.add({DrawQuads{list.make_instances(1), &stored}, view.to_screen, view.viewport, paint, sampling});
}

Quad make_stretched_quad(const ImageRef& image, const Rect& area) {
    const auto [width, height] = image.size;
    return {&image,
            {0, 0, width, height},
            Transform::scaling({area.width / width, area.height / height}).moved(area.position())};
}

} // namespace

void draw_rectangle(DrawList& list, const View& view, const Rect& area, Color color, BlendMode blend) {
    add_quad(list, view, make_stretched_quad(white_pixel(), area), {.tint = color, .blend = blend});
}

void draw_line(DrawList& list, const View& view, Vec2 from, Vec2 to, Color color, double width) {
    const Vec2 along = view.to_screen.direction(to - from);
    if (along == Vec2{})
        return;
    const Vec2 across = Vec2{-along.y, along.x} * (width / length(along));
    add_quad(list, {.viewport = view.viewport},
             {&white_pixel(), {0, 0, 1, 1}, {along, across, view.to_screen(from) - across / 2}},
             {.tint = color});
}

void draw_image(DrawList& list, const View& view, const ImageRef& image, const Rect& area, const Paint& paint,
                std::optional<Sampling> sampling) {
    if (!image.size.empty())
        add_quad(list, view, make_stretched_quad(list.store_image(image), area), paint, sampling);
}

} // namespace tz
