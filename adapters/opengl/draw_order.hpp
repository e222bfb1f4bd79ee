#pragma once

#include <terrazzo/draw/draw_list.hpp>

#include <array>
#include <optional>

namespace tz::gl {

/// The drawing order of any orientation as a linear function, so the shaders are independent of the
/// orientation. Cell `first[line] + step * index + pair_step * pair` is drawn in order of `pair`, then `line`
/// (0 or 1), then `index`.
struct CellDrawOrder {
    std::array<Point, 2> first;
    Point step;
    Point pair_step;
    std::array<Vec2, 2> first_anchor;
    Transform advance; ///< From (index, pair) to the offset from the first anchor.
    Size count;        ///< The number of indices and of pairs.

    /// Covers the command's visible cells. Returns nothing for a degenerate grid.
    static std::optional<CellDrawOrder> compute(const DrawCells& cells);
};

} // namespace tz::gl
