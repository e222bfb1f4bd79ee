#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/draw/draw_list.hpp>

namespace tz {
namespace detail {

/// True if so few chunks of `cells.cells` exist that sorting their cells is faster than traversing the box.
TERRAZZO_API bool is_sparse(const DrawCells& cells);
TERRAZZO_API std::vector<Point> collect_sorted_cells(const DrawCells& cells);

/// Returns how many cells of `run` lie in the chunk of its first one.
inline int count_cells_in_chunk(const CellRun& run) {
    const auto count_along_axis = [&](int start, int step) {
        const int local = start & (Chunk::side - 1);
        return step == 0 ? run.count : step > 0 ? (Chunk::side - 1 - local) / step + 1 : local / -step + 1;
    };
    return (std::min)({run.count, count_along_axis(run.first.x, run.step.x),
                       count_along_axis(run.first.y, run.step.y)});
}

} // namespace detail

/// Calls `visit(Cell, Vec2 anchor)` for the cells that are not empty, in drawing order.
template <class Visit>
void for_each_cell(const DrawCells& cells, Visit&& visit) {
    const Grid& grid = cells.appearances->grid();
    if (detail::is_sparse(cells)) {
        for (const Point position : detail::collect_sorted_cells(cells))
            visit(cells.layer->at(position), cells.get_anchor(position));
        return;
    }
    grid.for_each_run(cells.anchors, cells.cells, [&](CellRun run) {
        const Vec2 advance = grid.anchor(run.first + run.step) - grid.anchor(run.first);
        const std::ptrdiff_t stride = run.step.y * Chunk::side + run.step.x;
        while (run.count > 0) {
            const int count = detail::count_cells_in_chunk(run);
            if (const Chunk* chunk = cells.layer->chunk(Chunk::of(run.first))) {
                const Cell* first = &chunk->cells[Chunk::offset(run.first)];
                const Vec2 anchor = cells.get_anchor(run.first);
                for (int i = 0; i < count; ++i)
                    if (const Cell cell = first[i * stride]; !cell.empty())
                        visit(cell, anchor + advance * i);
            }
            run = {run.first + Point{run.step.x * count, run.step.y * count}, run.step, run.count - count};
        }
    });
}

/// Calls `visit(const Quad&, Vec2 position)` for each quad of a command, in order; text, outlines, fills and
/// custom sprites have none. A quad's pixels map to the screen by `command.to_screen *
/// quad.transform.moved(position)`. Some may lie outside the clip rectangle.
template <class Visit>
void for_each_quad(const DrawCommand& command, Visit&& visit) {
    if (const auto* cells = std::get_if<DrawCells>(&command.payload)) {
        const std::span<const Quad> unflipped = cells->appearances->quads();
        const bool is_current = cells->playback == Playback::CurrentFrame;
        for_each_cell(*cells, [&](Cell cell, Vec2 anchor) {
            if (cell.flips() == Flips::None && is_current) [[likely]] {
                if (const Quad& quad = unflipped[cell.index()]; quad.image)
                    visit(quad, anchor);
            } else if (const Quad quad = cells->get_quad(cell); quad.image) {
                visit(quad, anchor);
            }
        });
    } else if (const auto* batch = std::get_if<DrawQuads>(&command.payload)) {
        for (const QuadInstance& instance : batch->instances)
            if (const Quad& quad = batch->quads[instance.quad]; quad.image)
                visit(quad, instance.position);
    } else if (const auto* pattern = std::get_if<DrawPattern>(&command.payload)) {
        for (int y = pattern->copies.y; y < pattern->copies.bottom(); ++y)
            for (int x = pattern->copies.x; x < pattern->copies.right(); ++x)
                visit(*pattern->quad, pattern->step * to_vec2(Point{x, y}));
    }
}

} // namespace tz
