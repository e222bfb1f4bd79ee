#include <terrazzo/grid/grid.hpp>

namespace tz {
namespace {

bool runs_leftward(RenderOrder order) {
    return order == RenderOrder::LeftDown || order == RenderOrder::LeftUp;
}

bool runs_upward(RenderOrder order) {
    return order == RenderOrder::RightUp || order == RenderOrder::LeftUp;
}

std::uint64_t make_draw_key(int line, int index) {
    constexpr std::uint64_t sign_bits = 0x8000'0000'8000'0000;
    return to_hash_key({index, line}) ^ sign_bits;
}

} // namespace

std::uint64_t Grid::draw_key(Point cell) const {
    if (layout_.orientation == Orientation::Isometric)
        return make_draw_key(cell.x + cell.y, cell.x);
    if (is_staggered())
        return make_draw_key(
            2 * cell.y + (layout_.stagger_axis == StaggerAxis::X && is_shifted(cell) ? 1 : 0), cell.x);
    return make_draw_key(runs_upward(layout_.render_order) ? -cell.y : cell.y,
                         runs_leftward(layout_.render_order) ? -cell.x : cell.x);
}

int Grid::line_count(const IntRect& cells) const {
    if (layout_.orientation == Orientation::Isometric)
        return cells.width + cells.height - 1;
    return is_staggered() && layout_.stagger_axis == StaggerAxis::X ? 2 * cells.height : cells.height;
}

CellRun Grid::get_run(int line, const IntRect& cells, const Rect& area) const {
    if (layout_.orientation == Orientation::Isometric) {
        // A line is horizontal in map space. Half of the box of cells lies outside the area, so trim to it.
        const int sum = cells.x + cells.y + line;
        const Vec2 start = anchor({0, sum});
        if (start.y < area.y || start.y > area.bottom())
            return {};
        const int first = std::max(
            {cells.x, sum - cells.bottom() + 1, floor_to_int((area.x - start.x) / cell_size_.width)});
        const int last = std::min(
            {cells.right() - 1, sum - cells.y, ceil_to_int((area.right() - start.x) / cell_size_.width)});
        return {{first, sum - first}, {1, -1}, last - first + 1};
    }
    if (is_staggered() && layout_.stagger_axis == StaggerAxis::X) {
        const int skipped = is_shifted(cells.position()) == (line % 2 == 1) ? 0 : 1;
        return {{cells.x + skipped, cells.y + line / 2}, {2, 0}, (cells.width - skipped + 1) / 2};
    }
    const RenderOrder order = is_staggered() ? RenderOrder::RightDown : layout_.render_order;
    const int row = runs_upward(order) ? cells.bottom() - 1 - line : cells.y + line;
    return runs_leftward(order) ? CellRun{{cells.right() - 1, row}, {-1, 0}, cells.width}
                                : CellRun{{cells.x, row}, {1, 0}, cells.width};
}

} // namespace tz
