#pragma once

#include "path/graph/bit_board.hpp"

#include <terrazzo/model/map_observer.hpp>
#include <terrazzo/path/options.hpp>

namespace tz::path {

/// Cells whose tiles changed, or that a changed collider overlaps.
struct AreaChange {
    IntRect cells;
    bool is_geometry = false;
};

/// The agent-independent data of one chunk, accumulated over maps and layers.
struct ChunkTerrain {
    /// Placeholders in `costs`. Every real cost is greater.
    static constexpr double no_tile = -2;
    static constexpr double cost_unspecified = -1;

    ChunkBits covered{}; ///< The cells that belong to a map.
    ChunkBits walls{};
    bool has_costs = false; ///< If false, `costs` is uninitialized and every cell costs 1.
    std::array<double, std::size_t{Chunk::side} * Chunk::side> costs;
};

/// Reads one map and its colliders in the cells of the pathfinder's grid.
class MapReader {
public:
    /// `options` must outlive the reader.
    MapReader(const PlacedColliders& map, const PathOptions& options) : placed_(map), options_(&options) {}

    const PlacedColliders& placed() const { return placed_; }
    const Map& map() const { return placed_.colliders->map(); }
    /// Appends the edits since the last call to `changes`. Returns false if any cell may have changed.
    bool sync(const Grid& grid, std::vector<AreaChange>& changes);

    /// A superset of the map's cells.
    const IntRect& valid_cells() const { return valid_cells_; }
    /// Returns a superset of the cells that have a tile or overlap a collider.
    IntRect compute_extent() const;
    /// True if some collider extends beyond the cell of its tile, or has no cell.
    bool has_free_geometry() const { return has_free_geometry_; }
    /// True if the map's cells coincide with cells of the pathfinder's grid.
    bool is_aligned() const { return cell_offset_.has_value(); }

    /// True if some cell may cost other than 1.
    bool has_costs() const { return has_costs_; }
    double min_tile_cost() const { return min_tile_cost_; }

    void read_terrain(Point chunk, ChunkTerrain& terrain) const;
    /// Sets the bits of the cells that have a solid tile in one of `categories`.
    void read_solid_cells(Point chunk, Categories categories, ChunkBits& solid) const;
    /// Sets the bits of the cells that have an opaque tile.
    void read_opaque_cells(Point chunk, ChunkBits& opaque) const;

private:
    enum class LayerRole : std::uint8_t { Cost, Wall, Solid };
    enum class Opacity : std::uint8_t { Default, Opaque, Transparent };

    struct SelectedLayer {
        const Layer* layer = nullptr;
        const CollisionRule* rule = nullptr; ///< Set for `LayerRole::Solid`.
        LayerRole role = LayerRole::Cost;
        Vec2 offset;
    };
    struct TrackedLayer : SelectedLayer {
        Revision revision;
        std::vector<Categories> solid_categories; ///< By `Cell::index`, for `LayerRole::Solid`.
    };

    void reset(const Grid& grid);
    bool sync_colliders(std::vector<AreaChange>& changes);
    void read_palette();
    bool sync_layer(std::size_t index, const SelectedLayer& current, std::vector<AreaChange>& changes);
    void read_solid_tiles(TrackedLayer& tracked);
    IntRect to_grid_cells(const IntRect& map_cells) const;
    /// Returns the layer's cells under `chunk`, or null if all are empty. They may be stored in `buffer`.
    const Chunk* read_cells(const TrackedLayer& tracked, Point chunk, std::optional<Chunk>& buffer) const;
    template <class Predicate>
    void mark_cells(const TrackedLayer& tracked, Point chunk, ChunkBits& bits,
                    const Predicate& predicate) const;

    PlacedColliders placed_;
    const PathOptions* options_;
    MapObserver observer_;
    Revision collider_revision_;
    Grid grid_{Layout{}};
    Grid map_grid_{Layout{}};
    std::optional<Point> cell_offset_; ///< From the map's cells to the grid's.
    IntRect valid_cells_;
    std::vector<TrackedLayer> layers_;
    std::vector<double> tile_costs_; ///< By `Cell::index`.
    std::vector<Opacity> tile_opacities_;
    double min_tile_cost_ = impassable;
    bool has_costs_ = false;
    bool has_free_geometry_ = false;
    double max_overhang_ = 0; ///< In pixels: a bound on the distance of a tile's shapes from its anchor.
};

} // namespace tz::path
