#pragma once

#include "cell_random.hpp"
#include "wang_table.hpp"

#include <bit>

namespace tz::rules {

/// Finds and caches the tiles that best satisfy a constraint.
class TileChooser {
public:
    TileChooser(const WangTable& table, Map& map, const TerrainOptions& options);

    const std::vector<WangCandidate>& find_best_candidates(const WangConstraint& constraint);
    /// Null if there are no candidates.
    const WangCandidate* choose_random(const std::vector<WangCandidate>& candidates, Point cell) const {
        return choose_weighted(candidates, random_.at(cell));
    }
    Cell make_cell(const WangCandidate& candidate);
    WangId get_colors(Cell cell) const;

private:
    struct ConstraintHash {
        std::size_t operator()(const WangConstraint& constraint) const {
            return std::hash<std::uint64_t>()(std::bit_cast<std::uint64_t>(constraint.colors) * 31 +
                                              constraint.fixed);
        }
    };

    std::optional<int> compute_cost(const WangConstraint& constraint, const WangId& colors) const;

    const WangTable& table_;
    Map& map_;
    TileRef tile_; ///< Its tileset is the map's match for the table's tileset.
    TerrainOptions options_;
    CellRandom random_;
    std::unordered_map<WangConstraint, std::vector<WangCandidate>, ConstraintHash> cache_;
};

/// Tiled's terrain algorithm: each cell is decided once, and then fixes the corners and edges that it shares
/// with undecided cells.
class TerrainFiller {
public:
    TerrainFiller(const WangTable& table, Map& map, TileLayer& layer, const TerrainOptions& options);

    /// Adds `cell` to the region with the color at `wang_index` fixed. Its other indices prefer their current
    /// colors.
    void fix(Point cell, std::size_t wang_index, Terrain terrain);
    /// Adds `cell` to the region without constraints.
    void include(Point cell);
    Painted run();

private:
    struct State {
        WangConstraint constraint;
        bool listed = false; ///< In the region, or queued as a correction.
        bool prefers_current = false;
        bool decided = false;
    };

    State& get_state(Point cell) { return states_[to_hash_key(cell)]; }
    bool is_listed(Point cell) const;
    WangId get_current_colors(Point cell) const { return chooser_.get_colors(layer_.at(cell)); }
    /// Returns false for a cell without terrain, unless the set has transitions to empty.
    bool is_terrain_cell(const WangId& colors) const {
        return colors != WangId{} || table_.indices_by_color[0] != 0;
    }
    void prefer_current_colors(Point cell, WangConstraint& constraint) const;
    void prefer_neighbor_colors(Point cell, WangConstraint& constraint) const;
    void propagate_colors(const WangId& colors, std::size_t neighbor, WangConstraint& constraint) const;
    bool leaves_neighbor_unsatisfiable(Point cell, const WangId& colors);
    std::optional<WangCandidate> choose_tile(Point cell, const WangConstraint& constraint);
    void assign_tile(Point cell);

    const WangTable& table_;
    Grid grid_;
    TileLayer& layer_;
    TerrainOptions options_;
    TileChooser chooser_;
    IntRect writable_;
    IntRect correctable_;
    std::unordered_map<std::uint64_t, State> states_;
    std::vector<Point> queue_;
    Painted painted_;
};

} // namespace tz::rules
