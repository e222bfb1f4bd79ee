#include "draw/batch.hpp"

namespace tz::draw {

void Batch::append_commands(DrawList& list, const LayerDrawState& state, std::size_t first,
                            std::size_t end) const {
    const auto append_quads_until = [&](std::size_t stop) {
        if (first < stop)
            list.add(state.make_command(
                DrawQuads{std::span(instances).subspan(first, stop - first), appearances.quads().data()}));
        first = stop + 1;
    };
    for (std::size_t index = first; shape_count > 0 && index < end; ++index) {
        if (instances[index].quad != no_quad)
            continue;
        append_quads_until(index);
        add_shape_or_text(list, state, (*state.layer->objects())[slots[index]]);
    }
    append_quads_until(end);
}

double get_sort_offset(const PropertyView& properties) {
    const double offset = properties.get_or("ysort_offset", 0.0);
    return std::isfinite(offset) ? offset : 0;
}

TileBox compute_relative_box(const Grid& grid, const TileRef& tile) {
    TileBox box = compute_cell_tile_box(grid, tile, {});
    box.to_map.origin -= grid.anchor({});
    return box;
}

TileBox compute_relative_box(const Grid& grid, const Object& object) {
    TileBox box = compute_object_tile_box(grid, object);
    box.to_map.origin -= grid.object_to_map(object.position);
    return box;
}

} // namespace tz::draw
