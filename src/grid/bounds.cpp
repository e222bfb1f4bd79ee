#include <terrazzo/grid/bounds.hpp>

#include <terrazzo/grid/grid.hpp>

namespace tz {

IntRect compute_block_bounds(const Layer& layer) {
    const IntRect tight = layer.tiles() ? layer.tiles()->bounds() : IntRect{};
    if (tight.empty())
        return {};
    constexpr int block_mask = 15;
    const IntRect local = tight.moved(Point{} - layer.position);
    return IntRect::from_edges(local.x & ~block_mask, local.y & ~block_mask,
                               (local.right() + block_mask) & ~block_mask,
                               (local.bottom() + block_mask) & ~block_mask)
        .moved(layer.position);
}

IntRect cell_bounds(const Map& map) {
    if (!map.layout.infinite)
        return {0, 0, map.layout.size.width, map.layout.size.height};
    IntRect cells;
    for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle&) {
        cells = united(cells, compute_block_bounds(layer));
    });
    return cells.empty() ? IntRect{0, 0, 1, 1} : cells;
}

IntRect picture_bounds(const Map& map) {
    Rect box = to_rect(Grid(map.layout).bounds(cell_bounds(map)));
    Rect offsets;
    for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle& style) {
        const Rect at_offset = Rect{}.moved(style.offset);
        if (layer.tiles())
            offsets = united(offsets, to_rect(rounded_outward(at_offset)));
        if (const ImageLayer* image = layer.image()) {
            const Vec2 size = to_vec2(image->image.size);
            const Rect covered{image->repeat_x ? box.x : at_offset.x, image->repeat_y ? box.y : at_offset.y,
                               image->repeat_x ? 0 : size.x, image->repeat_y ? 0 : size.y};
            box = united(box, to_rect(rounded_outward(covered)));
        }
    });
    return rounded_outward(
        {box.x + offsets.x, box.y + offsets.y, box.width + offsets.width, box.height + offsets.height});
}

} // namespace tz
