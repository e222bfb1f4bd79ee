#include "cell_window.hpp"

namespace tz::gl {

Point CellWindow::wrap_cell(Point cell) const {
    return {floor_mod(cell.x, size().width), floor_mod(cell.y, size().height)};
}

CellWindow::Slot& CellWindow::get_slot(Point chunk) {
    const Point slot = Chunk::of(wrap_cell(Chunk::area(chunk).position()));
    return slots_[static_cast<std::size_t>(slot.y) * slot_counts_.width + slot.x];
}

void CellWindow::bind(const TileLayer& layer, const IntRect& cells, int max_texture_side) {
    const IntRect required = Chunk::covering(cells);
    if (required.width > slot_counts_.width || required.height > slot_counts_.height) {
        const Size layer_chunks = Chunk::covering(layer.extent()).size();
        const auto grow = [&](int required_count, int current, int max_count) {
            return std::min({std::max(current, required_count + required_count / 2 + 1), max_count,
                             max_texture_side / Chunk::side});
        };
        slot_counts_ = {grow(required.width, slot_counts_.width, layer_chunks.width),
                        grow(required.height, slot_counts_.height, layer_chunks.height)};
        slots_.assign(static_cast<std::size_t>(slot_counts_.area()), {});
        loaded_ = {};
        texture_.allocate(size(), 1, nullptr);
    }
    texture_.bind();
    api_.glPixelStorei(UnpackRowLength, 0);

    layer.for_each_change(revision_, [&](Point chunk) {
        if (Slot& slot = get_slot(chunk); slot.chunk == chunk)
            slot.chunk.reset();
        if (loaded_.contains(chunk))
            upload_chunk(layer, chunk);
    });
    revision_ = layer.revision();
    if (intersection(required, loaded_) == required)
        return;
    for (int y = required.y; y < required.bottom(); ++y)
        for (int x = required.x; x < required.right(); ++x)
            upload_chunk(layer, {x, y});
    loaded_ = required;
}

void CellWindow::upload_chunk(const TileLayer& layer, Point chunk) {
    static constexpr Chunk blank{};
    Slot& slot = get_slot(chunk);
    if (std::exchange(slot.chunk, chunk) == chunk)
        return;
    const Chunk* current = layer.chunk(chunk);
    if (std::exchange(slot.is_blank, !current) && !current)
        return;
    const Point texel = wrap_cell(Chunk::area(chunk).position());
    api_.glTexSubImage2D(Texture2D, 0, texel.x, texel.y, Chunk::side, Chunk::side, RedInteger, UnsignedInt,
                         (current ? *current : blank).cells.data());
}

} // namespace tz::gl
