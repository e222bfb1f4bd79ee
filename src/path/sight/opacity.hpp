#pragma once

#include "path/graph/obstacle.hpp"
#include "path/graph/terrain.hpp"

#include <terrazzo/path/visibility.hpp>

namespace tz::path {

/// Appends the solid parts of `map` in `area` to `parts`, except those whose tile or object is transparent.
/// `area` and the parts are in the world's space.
void collect_opaque_parts(const PlacedColliders& map, const Rect& area, const VisibilityOptions& options,
                          std::vector<SolidPart>& parts);

/// The cells of the terrain's window that light passes through.
class OpacityGrid {
public:
    /// `terrain` must have a window. The grid is invalid once the window is reloaded.
    explicit OpacityGrid(const Terrain& terrain);

    const Terrain& terrain() const { return *terrain_; }
    const BitBoard& transparent() const { return transparent_; }
    void update(const TerrainChanges& changes);

private:
    void load_chunk(Point chunk);

    const Terrain* terrain_;
    BitBoard transparent_;
    std::vector<SolidPart> scratch_parts_;
};

/// `viewer` must be inside the window.
void fill_field_of_view(const OpacityGrid& grid, Point viewer, double radius, FieldOfView& view);
void clear_field_of_view(FieldOfView& view);

/// True if the line between the centers of two local cells crosses only set bits of `passable`.
bool has_line_of_sight(const GridTopology& topology, const BitBoard& passable, Point from, Point to);

} // namespace tz::path
