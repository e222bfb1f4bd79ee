#pragma once

#include <terrazzo/rules/terrain.hpp>

#include <unordered_map>

namespace tz::rules {

constexpr std::size_t wang_index_count = 8;

/// One bit for each index of a `WangId`.
using WangIndexMask = std::uint8_t;

constexpr WangIndexMask edge_indices = 0x55;
constexpr WangIndexMask corner_indices = 0xAA;

constexpr WangIndexMask get_index_bit(std::size_t wang_index) {
    return static_cast<WangIndexMask>(1U << wang_index);
}

/// The constraints on a cell. An index that is neither fixed nor preferred is unconstrained.
struct WangConstraint {
    WangId colors{};
    WangIndexMask fixed = 0;
    WangIndexMask preferred = 0;

    void fix(std::size_t wang_index, std::uint8_t color);
    /// Has no effect on a fixed index.
    void prefer(std::size_t wang_index, std::uint8_t color);
    bool allows(const WangId& id) const;
    friend bool operator==(const WangConstraint&, const WangConstraint&) = default;
};

struct WangCandidate {
    WangId colors{};
    std::optional<TileId> tile; ///< Empty for the empty cell.
    Flips flips = Flips::None;
    double weight = 1;
};

/// The candidate tiles of a Wang set, and the transition distances between its colors.
struct WangTable {
    static constexpr int unreachable = -1;

    WangTable(std::shared_ptr<const Tileset> owner, std::size_t index);

    int distance(std::size_t from, std::size_t to) const { return distances[from * color_count + to]; }
    WangId get_colors(TileId tile, Flips flips) const;

    std::shared_ptr<const Tileset> tileset;
    const WangSet& set;
    WangIndexMask used_indices; ///< The indices that the set's type uses.
    std::size_t color_count;    ///< Includes color 0.
    std::vector<WangCandidate> candidates;
    std::unordered_map<TileId, WangId> listed;
    std::vector<WangIndexMask> indices_by_color;
    std::vector<int> distances;
    int max_distance = 1;

private:
    void add_candidates();
    void compute_distances();
};

/// Returns the neighboring cell at each Wang index.
std::array<Point, wang_index_count> get_wang_neighbors(const Grid& grid, Point cell);

/// Calls `visit(k, neighbor_index)` for each neighbor k that shares `wang_index`, with the index of that
/// corner or edge in the neighbor.
template <class Visit>
void for_each_sharing_neighbor(std::size_t wang_index, Visit visit) {
    visit(wang_index, (wang_index + 4) % wang_index_count);
    if (wang_index % 2 == 1) {
        visit(wang_index - 1, (wang_index + 2) % wang_index_count);
        visit((wang_index + 1) % wang_index_count, (wang_index + 6) % wang_index_count);
    }
}

} // namespace tz::rules
