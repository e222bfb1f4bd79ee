#include "terrain_filler.hpp"

#include "transfer.hpp"

namespace tz::rules {

TileChooser::TileChooser(const WangTable& table, Map& map, const TerrainOptions& options)
    : table_(table), map_(map), tile_{find_matching_tileset(map, table.tileset)}, options_(options),
      random_(options.seed) {}

std::optional<int> TileChooser::compute_cost(const WangConstraint& constraint, const WangId& colors) const {
    if (!constraint.allows(colors))
        return std::nullopt;
    int total = 0;
    for (std::size_t wang_index = 0; wang_index < wang_index_count; ++wang_index) {
        const int distance = constraint.preferred & get_index_bit(wang_index)
                                 ? table_.distance(constraint.colors[wang_index], colors[wang_index])
                                 : 0;
        if (distance == WangTable::unreachable && options_.corrections)
            return std::nullopt;
        total += distance == WangTable::unreachable ? table_.max_distance + 1 : distance;
    }
    return total;
}

const std::vector<WangCandidate>& TileChooser::find_best_candidates(const WangConstraint& constraint) {
    const auto [entry, is_new] = cache_.try_emplace(constraint);
    std::vector<WangCandidate>& best_candidates = entry->second;
    if (!is_new)
        return best_candidates;
    int min_cost = std::numeric_limits<int>::max();
    const auto consider = [&](const WangCandidate& candidate) {
        const std::optional<int> candidate_cost = compute_cost(constraint, candidate.colors);
        if (!candidate_cost || *candidate_cost > min_cost)
            return;
        if (*candidate_cost < std::exchange(min_cost, *candidate_cost))
            best_candidates.clear();
        if (candidate.weight > 0)
            best_candidates.push_back(candidate);
    };
    std::ranges::for_each(table_.candidates, consider);
    // An unconstrained cell is filled rather than left empty.
    if (options_.erasing && (constraint.fixed | constraint.preferred) != 0)
        consider({});
    return best_candidates;
}

Cell TileChooser::make_cell(const WangCandidate& candidate) {
    if (!candidate.tile)
        return {};
    tile_.id = *candidate.tile;
    return map_.cell(tile_, candidate.flips);
}

WangId TileChooser::get_colors(Cell cell) const {
    const TileRef& tile = map_.tile(cell);
    return tile.tileset == tile_.tileset ? table_.get_colors(tile.id, cell.flips()) : WangId{};
}

TerrainFiller::TerrainFiller(const WangTable& table, Map& map, TileLayer& layer,
                             const TerrainOptions& options)
    : table_(table), grid_(map.layout), layer_(layer), options_(options), chooser_(table, map, options),
      writable_(map.layout.valid_cells()) {}

void TerrainFiller::include(Point cell) {
    if (writable_.contains(cell) && !std::exchange(get_state(cell).listed, true))
        queue_.push_back(cell);
}

void TerrainFiller::fix(Point cell, std::size_t wang_index, Terrain terrain) {
    if (!(table_.used_indices & get_index_bit(wang_index)))
        return;
    include(cell);
    get_state(cell).constraint.fix(wang_index, static_cast<std::uint8_t>(terrain));
    get_state(cell).prefers_current = true;
}

bool TerrainFiller::is_listed(Point cell) const {
    const auto found = states_.find(to_hash_key(cell));
    return found != states_.end() && found->second.listed;
}

void TerrainFiller::prefer_current_colors(Point cell, WangConstraint& constraint) const {
    WangId colors = get_current_colors(cell);
    // If the set has no transition to empty, the first stroke on an empty cell fills the whole cell.
    if (!is_terrain_cell(colors))
        colors.fill(std::ranges::max(constraint.colors));
    for (std::size_t wang_index = 0; wang_index < wang_index_count; ++wang_index)
        if (table_.used_indices & get_index_bit(wang_index))
            constraint.prefer(wang_index, colors[wang_index]);
}

void TerrainFiller::prefer_neighbor_colors(Point cell, WangConstraint& constraint) const {
    const auto neighbors = get_wang_neighbors(grid_, cell);
    for (std::size_t wang_index = 0; wang_index < wang_index_count; ++wang_index) {
        std::optional<std::uint8_t> color;
        for_each_sharing_neighbor(wang_index, [&](std::size_t neighbor, std::size_t neighbor_index) {
            const Point other = neighbors[neighbor];
            if (color.value_or(0) == 0 && !layer_.at(other).empty() && !is_listed(other))
                color = get_current_colors(other)[neighbor_index];
        });
        if (color && (table_.used_indices & get_index_bit(wang_index)) &&
            (*color != 0 || is_terrain_cell({})))
            constraint.prefer(wang_index, *color);
    }
}

void TerrainFiller::propagate_colors(const WangId& colors, std::size_t neighbor,
                                     WangConstraint& constraint) const {
    const auto copy_color = [&](std::size_t own_index, std::size_t neighbor_index) {
        if (table_.used_indices & get_index_bit(own_index % wang_index_count))
            constraint.fix(neighbor_index % wang_index_count, colors[own_index % wang_index_count]);
    };
    copy_color(neighbor, neighbor + 4);
    if (neighbor % 2 == 0) {
        copy_color(neighbor + 7, neighbor + 5);
        copy_color(neighbor + 1, neighbor + 3);
    }
}

bool TerrainFiller::leaves_neighbor_unsatisfiable(Point cell, const WangId& colors) {
    const auto neighbors = get_wang_neighbors(grid_, cell);
    for (std::size_t k = 0; k < wang_index_count; ++k) {
        const State& other = get_state(neighbors[k]);
        WangConstraint constraint = other.constraint;
        propagate_colors(colors, k, constraint);
        if (!other.decided && constraint.colors != WangId{} &&
            chooser_.find_best_candidates(constraint).empty())
            return true;
    }
    return false;
}

std::optional<WangCandidate> TerrainFiller::choose_tile(Point cell, const WangConstraint& constraint) {
    const std::vector<WangCandidate>& candidates = chooser_.find_best_candidates(constraint);
    const WangCandidate* selected = chooser_.choose_random(candidates, cell);
    std::vector<WangCandidate> satisfiable;
    if (selected && !options_.corrections && leaves_neighbor_unsatisfiable(cell, selected->colors)) {
        std::ranges::copy_if(candidates, std::back_inserter(satisfiable), [&](const WangCandidate& other) {
            return !leaves_neighbor_unsatisfiable(cell, other.colors);
        });
        selected = chooser_.choose_random(satisfiable, cell + Point{max_coordinate, 0});
    }
    return selected ? std::optional(*selected) : std::nullopt;
}

void TerrainFiller::assign_tile(Point cell) {
    State& state = get_state(cell);
    state.decided = true;
    const std::optional<WangCandidate> chosen = choose_tile(cell, state.constraint);
    if (!chosen)
        return painted_.unfit.push_back(cell);
    layer_.set(cell, chooser_.make_cell(*chosen));
    painted_.changed = united(painted_.changed, {cell.x, cell.y, 1, 1});

    const auto neighbors = get_wang_neighbors(grid_, cell);
    for (std::size_t k = 0; k < wang_index_count; ++k) {
        State& other = get_state(neighbors[k]);
        if (other.decided)
            continue;
        propagate_colors(chosen->colors, k, other.constraint);
        if (!options_.corrections || other.listed || k % 2 == 1 || !writable_.contains(neighbors[k]))
            continue;
        if (const WangId current_colors = get_current_colors(neighbors[k]);
            other.constraint.allows(current_colors) || !is_terrain_cell(current_colors))
            continue;
        other.listed = true;
        prefer_current_colors(neighbors[k], other.constraint);
        (correctable_.contains(neighbors[k]) ? queue_ : painted_.unfit).push_back(neighbors[k]);
    }
}

Painted TerrainFiller::run() {
    std::ranges::sort(queue_, {}, [](Point cell) { return std::pair(cell.y, cell.x); });
    for (const Point cell : queue_) {
        State& state = get_state(cell);
        if (state.prefers_current)
            prefer_current_colors(cell, state.constraint);
        if (!options_.corrections || !state.prefers_current)
            prefer_neighbor_colors(cell, state.constraint);
        correctable_ = united(correctable_, {cell.x, cell.y, 1, 1});
    }
    // On a staggered grid a step to the next corner crosses two rows or columns.
    correctable_ = correctable_.grown(table_.max_distance * (grid_.is_staggered() ? 2 : 1));
    // `assign_tile` appends to the queue.
    for (std::size_t next = 0; next < queue_.size();)
        assign_tile(queue_[next++]);
    return std::move(painted_);
}

} // namespace tz::rules
