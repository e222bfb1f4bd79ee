#include "overlays.hpp"

#include <terrazzo/grid/outline.hpp>

namespace tz::view {
namespace {

void add_line(DrawList& list, const View& view, std::span<const Vec2> points, DrawOutline style) {
    const std::span<Vec2> stored = list.make_points(points.size());
    std::ranges::copy(points, stored.begin());
    style.points = stored;
    list.add({style, view.to_screen, view.viewport});
}

/// For an unstaggered grid: one line per row and column boundary.
void add_grid_lines(DrawList& list, const View& view, const Grid& grid, const IntRect& cells,
                    const DrawOutline& style) {
    const auto line = [&](Point from, Point to) {
        add_line(list, view, std::array{grid.cell_to_map(to_vec2(from)), grid.cell_to_map(to_vec2(to))},
                 style);
    };
    for (int x = cells.x; x <= cells.right(); ++x)
        line({x, cells.y}, {x, cells.bottom()});
    for (int y = cells.y; y <= cells.bottom(); ++y)
        line({cells.x, y}, {cells.right(), y});
}

} // namespace

void draw_grid(DrawList& list, const View& view, const Level& level) {
    constexpr double min_cell_pixels = 6;
    const Layout& layout = level.map().layout;
    const Grid grid(layout);
    const View in_map = to_map_view(view, level.space().to_game());
    const IntRect cells = intersection(grid.cells_touching(in_map.visible_area()), layout.valid_cells());
    const double on_screen =
        length(in_map.to_screen.x_axis) * std::min(layout.tile_size.width, layout.tile_size.height);
    if (cells.empty() || on_screen < (grid.is_staggered() ? 2 : 1) * min_cell_pixels)
        return;
    const Color line{0, 0, 0, 120};
    if (!grid.is_staggered())
        return add_grid_lines(list, in_map, grid, cells, {{}, line, transparent, 1, Closure::Open});
    for (int y = cells.y; y < cells.bottom(); ++y)
        for (int x = cells.x; x < cells.right(); ++x)
            add_line(list, in_map, grid.outline({x, y}), {{}, line, transparent, 1});
}

void draw_highlight(DrawList& list, const View& view, const WorldPick& pick) {
    const Grid grid(pick.level->map().layout);
    const View in_map = to_map_view(view, pick.level->space().shifted(pick.shift).to_game());
    DrawOutline style{{}, white, {255, 255, 255, 48}};
    if (!pick.object)
        return add_line(list, in_map, grid.outline(pick.cell), style);
    if (pick.object->shape == Shape::Polyline)
        style = {{}, white, transparent, 2, Closure::Open};
    add_line(list, in_map, compute_map_outline(grid, *pick.object), style);
}

IntRect draw_panel(DrawList& list, const IntRect& screen, Vec2 anchor, std::span<const std::string> lines,
                   Color color) {
    constexpr int padding = 6;
    constexpr int glyph_width = 8;
    const IntRect available = screen.grown(-2 * padding);
    lines =
        lines.first(std::min<std::size_t>(lines.size(), std::max(0, available.height / panel_line_height)));
    if (lines.empty())
        return {};
    std::size_t max_length = 0;
    for (const std::string& line : lines)
        max_length = std::max(max_length, line.size());
    const Size size{std::min(available.width, floor_to_int(static_cast<double>(max_length) * glyph_width)),
                    static_cast<int>(lines.size()) * panel_line_height};
    const Vec2 margin = (to_vec2(available.size()) - to_vec2(size)) * anchor;
    const IntRect box{available.x + floor_to_int(margin.x), available.y + floor_to_int(margin.y), size.width,
                      size.height};

    list.add({DrawFill{{16, 18, 24, 208}}, {}, intersection(screen, box.grown(padding))});
    Vec2 position = to_vec2(box.position());
    for (const std::string& line : lines) {
        const auto text =
            std::make_shared<const Text>(Text{escape_control_characters(line), "monospace", 13, color});
        list.add({DrawTextBox{text.get(), to_vec2(Size{size.width, panel_line_height})},
                  Transform::translation(position), screen});
        list.keep_alive(text);
        position.y += panel_line_height;
    }
    return box;
}

} // namespace tz::view
