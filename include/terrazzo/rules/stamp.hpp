#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/map.hpp>

namespace tz {

enum class Mirror { None, Horizontal, Vertical, Both };

struct StampOptions {
    /// Along the grid's own axes, which on an isometric map are the diagonals of the screen.
    Mirror mirror = Mirror::None;
    /// Whether the empty cells of the stamp's layers clear the cells under them.
    bool erase = false;
};

/// Returns a map of the cells in `area`, translated to (0, 0), and of the objects centered on them. Groups
/// are flattened and image layers omitted. `area` must lie within ±`TileLayer::max_cell`.
TERRAZZO_API Map copy_region(const Map& map, const IntRect& area);

/// Copies the stamp's tiles and objects to the layers of `map` that have the same names and kinds, with its
/// first cell at `at`. Missing layers are added on top, and tilesets are matched or added. Objects get new
/// ids and keep their references to each other. Cells outside a finite map are discarded. On staggered and
/// hexagonal maps the stamp keeps its screen shape at any position.
TERRAZZO_API void place_stamp(Map& map, const Map& stamp, Point at, const StampOptions& options = {});

} // namespace tz
