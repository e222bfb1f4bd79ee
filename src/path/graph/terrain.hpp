#pragma once

#include "path/graph/map_reader.hpp"
#include "path/graph/topology.hpp"

namespace tz::path {

/// A cell of the window whose cost or extra cost changed.
struct CostChange {
    Point cell;
    bool is_static_decrease = false;
};

/// The changes that a cache derived from the terrain has yet to apply.
struct TerrainChanges {
    std::vector<AreaChange> areas; ///< In the grid's cells.
    std::vector<CostChange> costs;

    bool empty() const { return areas.empty() && costs.empty(); }
    void clear() {
        areas.clear();
        costs.clear();
    }
};

/// Whether the grid is that of a single map, or a world's.
enum class GridOrigin : std::uint8_t { Map, World };

/// The data that all agents share: the maps, and the costs of a rectangular window of cells. A local cell is
/// relative to the window's corner, which is a chunk's corner, so local cells stagger as the grid's do.
class Terrain {
public:
    explicit Terrain(PathOptions options);
    Terrain(const Terrain&) = delete;
    Terrain& operator=(const Terrain&) = delete;

    const PathOptions& options() const { return options_; }
    void set_space(const CollisionSpace& space, GridOrigin origin);
    void set_extra_cost(Point cell, double cost);
    void clear_extra_costs();

    /// Applies the edits of the maps. The members below are valid only afterwards.
    void sync();
    /// The changes since the caller last cleared them.
    TerrainChanges& changes() { return changes_; }
    std::span<const MapReader> maps() const { return maps_; }
    /// The blocked areas of the space that overlap a map's cells in the window.
    std::span<const Rect> blocked_rectangles() const { return blocked_rectangles_; }
    /// True if some obstacle may block cells other than that of its own tile.
    bool has_free_geometry() const {
        return !blocked_rectangles_.empty() || std::ranges::any_of(maps_, &MapReader::has_free_geometry);
    }
    GridOrigin origin() const { return origin_; }
    const GridTopology& topology() const { return topology_; }
    /// A superset of the cells that belong to a map.
    const IntRect& valid_cells() const { return valid_cells_; }

    /// Selects a window for searches between cells of `endpoints`, for an agent that extends `margin` cells.
    /// Returns false if it would exceed `max_cells`.
    bool open_window(const IntRect& endpoints, int margin);
    /// Selects a window with all cells within `radius` of `center`, or else within `max_detour`.
    bool open_window_around(const IntRect& center, int radius);
    /// True if no path gains by leaving the window.
    bool is_window_complete() const { return is_window_complete_; }
    bool has_all_cells() const { return has_all_cells_; }
    const IntRect& window() const { return window_; }
    /// Changes whenever the window is reloaded.
    std::uint64_t window_version() const { return window_version_; }
    IntRect get_local_area() const { return {0, 0, window_.width, window_.height}; }
    std::size_t get_cell_count() const { return static_cast<std::size_t>(window_.size().area()); }
    std::size_t get_index(Point local) const {
        return static_cast<std::size_t>(local.y) * window_.width + local.x;
    }

    const BitBoard& covered() const { return covered_; }
    const BitBoard& walls() const { return walls_; }
    /// The covered cells that have a finite cost and no wall. Colliders and extra costs are not included.
    const BitBoard& passable() const { return passable_; }
    /// The cells whose extra cost is `impassable`.
    const BitBoard& occupied() const { return occupied_; }
    /// The cells whose `get_cost` is not 1.
    const BitBoard& weighted() const { return weighted_; }
    bool has_static_costs() const { return !static_costs_.empty(); }
    /// Of a passable cell, without its extra cost.
    double get_static_cost(std::size_t index) const {
        return static_costs_.empty() ? 1 : static_costs_[index];
    }
    /// Of a passable cell, with its extra cost if that is finite.
    double get_cost(std::size_t index) const {
        return total_costs_.empty() ? get_static_cost(index) : total_costs_[index];
    }
    /// The values of `get_cost`, or null if all are 1.
    const double* get_cost_array() const {
        return !total_costs_.empty() ? total_costs_.data()
                                     : (static_costs_.empty() ? nullptr : static_costs_.data());
    }
    /// Returns the cost of the passable cell `local` under `adjust`, which may be empty.
    double get_adjusted_cost(Point local, const CostAdjustment& adjust) const {
        const double cost = get_cost(get_index(local));
        const double adjusted = adjust ? adjust(local + window_.position(), cost) : cost;
        return std::isnan(adjusted) ? impassable : std::max(cost, adjusted);
    }
    /// A lower bound of the costs in the window.
    double min_cost() const { return min_cost_; }
    /// Calls `visit(Point local)` for each occupied cell of the window.
    template <class Visit>
    void for_each_occupied_cell(Visit&& visit) const {
        for (const auto& [cell, cost] : extra_costs_)
            if (cost == impassable && window_.contains(cell))
                visit(cell - window_.position());
    }

private:
    struct ExtraCost {
        Point cell;
        double cost = 0;
    };
    enum class WindowKind : std::uint8_t { Complete, Bounded };
    enum class LoadKind : std::uint8_t { Initial, Update };

    void sync_topology();
    void sync_blocked_areas();
    void close_window();
    bool try_window(const IntRect& cells, WindowKind kind);
    void load_window(const IntRect& cells);
    void load_chunk(Point chunk, LoadKind kind);
    void load_costs(Point corner, const ChunkTerrain& terrain, ChunkBits& passable, LoadKind kind);
    [[gnu::noinline]] void update_total_cost(Point local);

    PathOptions options_;
    std::vector<MapReader> maps_;
    const BlockedAreas* blocked_areas_ = nullptr;
    std::vector<Rect> blocked_rectangles_;
    std::vector<Rect> previous_blocked_rectangles_;
    GridOrigin origin_ = GridOrigin::Map;
    bool has_layout_ = false;
    GridTopology topology_;
    IntRect valid_cells_;
    std::vector<ExtraCost> extra_costs_;
    HashIndex extra_cost_by_cell_;
    TerrainChanges changes_;

    IntRect window_; ///< Whole chunks. Empty if nothing is loaded.
    std::uint64_t window_version_ = 0;
    bool is_window_complete_ = false;
    bool has_all_cells_ = false;
    BitBoard covered_;
    BitBoard walls_;
    BitBoard passable_;
    BitBoard occupied_;
    BitBoard weighted_;
    std::vector<double> static_costs_; ///< Empty while all are 1.
    std::vector<double> total_costs_;  ///< Empty until a finite extra cost is set.
    double min_cost_ = 1;
};

} // namespace tz::path
