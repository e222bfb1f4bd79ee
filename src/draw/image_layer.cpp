#include "draw/image_layer.hpp"

namespace tz::draw {

void add_image_layer(DrawList& list, const LayerDrawState& state, const Rect& area) {
    const ImageLayer& layer = *state.layer->image();
    const Size size = layer.image.size;
    if (size.empty())
        return;
    // Each copy is scaled to at least one screen pixel, which bounds their number. An image one pixel thick
    // is unchanged by scaling, so its copies are 256 pixels long.
    const auto compute_scale = [](bool repeats, Vec2 axis, int pixel_count) {
        return repeats ? std::max(1.0, (pixel_count == 1 ? 256 : 1) / (length(axis) * pixel_count)) : 1.0;
    };
    const Vec2 scale{compute_scale(layer.repeat_x, state.to_screen.x_axis, size.width),
                     compute_scale(layer.repeat_y, state.to_screen.y_axis, size.height)};
    const Vec2 step = to_vec2(size) * scale;
    const IntRect visible =
        rounded_outward({area.x / step.x, area.y / step.y, area.width / step.x, area.height / step.y});
    const IntRect copies =
        intersection(visible, {layer.repeat_x ? visible.x : 0, layer.repeat_y ? visible.y : 0,
                               layer.repeat_x ? visible.width : 1, layer.repeat_y ? visible.height : 1});
    if (copies.empty())
        return;
    Quad& quad = list.make_quads(1).front();
    quad = {&layer.image, {0, 0, size.width, size.height}, Transform::scaling(scale)};
    list.add(state.make_command(DrawPattern{&quad, step, copies}));
}

} // namespace tz::draw
