#include "wang_table.hpp"

#include <set>

namespace tz::rules {
namespace {

WangId apply_flips(const WangId& id, Flips flips) {
    WangId result{};
    for (std::size_t from = 0; from < wang_index_count; ++from) {
        std::size_t to = has(flips, Flips::Diagonal) ? 14 - from : from;
        to = has(flips, Flips::Horizontal) ? 16 - to : to;
        to = has(flips, Flips::Vertical) ? 20 - to : to;
        result[to % wang_index_count] = id[from];
    }
    return result;
}

std::vector<Flips> list_allowed_flips(const Transformations& allowed) {
    using enum Flips;
    if (allowed.rotate && (allowed.flip_horizontally || allowed.flip_vertically))
        return {Horizontal | Diagonal,
                Horizontal | Vertical,
                Vertical | Diagonal,
                Horizontal,
                Vertical,
                Diagonal,
                Horizontal | Vertical | Diagonal};
    if (allowed.rotate)
        return {Horizontal | Diagonal, Horizontal | Vertical, Vertical | Diagonal};
    if (allowed.flip_horizontally && allowed.flip_vertically)
        return {Horizontal, Vertical, Horizontal | Vertical};
    if (allowed.flip_horizontally || allowed.flip_vertically)
        return {allowed.flip_horizontally ? Horizontal : Vertical};
    return {};
}

} // namespace

void WangConstraint::fix(std::size_t wang_index, std::uint8_t color) {
    colors[wang_index] = color;
    fixed |= get_index_bit(wang_index);
    preferred &= static_cast<WangIndexMask>(~fixed);
}

void WangConstraint::prefer(std::size_t wang_index, std::uint8_t color) {
    if (fixed & get_index_bit(wang_index))
        return;
    colors[wang_index] = color;
    preferred |= get_index_bit(wang_index);
}

bool WangConstraint::allows(const WangId& id) const {
    for (std::size_t wang_index = 0; wang_index < wang_index_count; ++wang_index)
        if ((fixed & get_index_bit(wang_index)) && id[wang_index] != colors[wang_index])
            return false;
    return true;
}

WangTable::WangTable(std::shared_ptr<const Tileset> owner, std::size_t index)
    : tileset(std::move(owner)), set(tileset->wang_sets[index]),
      used_indices(set.type == WangType::Corner ? corner_indices
                   : set.type == WangType::Edge ? edge_indices
                                                : WangIndexMask{corner_indices | edge_indices}),
      color_count(std::min<std::size_t>(set.colors.size() + 1, 256)), indices_by_color(color_count) {
    add_candidates();
    compute_distances();
}

void WangTable::add_candidates() {
    std::set<WangId> existing_colors;
    for (auto [id, colors] : set.tiles) {
        const Tile* tile = tileset->tiles.find(id);
        double weight = tile ? tile->probability : 1;
        for (std::size_t wang_index = 0; wang_index < wang_index_count; ++wang_index) {
            if (!(used_indices & get_index_bit(wang_index)) || colors[wang_index] >= color_count)
                colors[wang_index] = 0;
            if (colors[wang_index] != 0)
                weight *= set.colors[colors[wang_index] - 1U].probability;
            indices_by_color[colors[wang_index]] |= get_index_bit(wang_index) & used_indices;
        }
        if (colors == WangId{})
            continue;
        listed[id] = colors;
        existing_colors.insert(colors);
        candidates.push_back({colors, id, Flips::None, weight});
    }
    const std::vector<Flips> variants = list_allowed_flips(tileset->transformations);
    for (const WangCandidate& original : std::vector(candidates))
        for (const Flips flips : variants) {
            const WangId colors = apply_flips(original.colors, flips);
            if (existing_colors.insert(colors).second || !tileset->transformations.prefer_untransformed)
                candidates.push_back({colors, original.tile, flips, original.weight});
        }
}

void WangTable::compute_distances() {
    const std::size_t n = color_count;
    distances.assign(n * n, unreachable);
    for (const auto& [id, colors] : listed)
        for (std::size_t a = 0; a < wang_index_count; ++a)
            for (std::size_t b = a % 2; b < wang_index_count && (used_indices & get_index_bit(a)); b += 2)
                distances[colors[a] * n + colors[b]] = 1;
    for (std::size_t color = 0; color < n; ++color)
        distances[color * n + color] = 0;
    // Floyd and Warshall's shortest paths. They may pass through 0, but not start or end there.
    for (std::size_t via = 0; via < n; ++via)
        for (std::size_t from = 1; from < n; ++from)
            for (std::size_t to = 1; to < n && distance(from, via) != unreachable; ++to) {
                const int indirect_distance = distance(from, via) + distance(via, to);
                int& known = distances[from * n + to];
                if (distance(via, to) != unreachable && (known == unreachable || indirect_distance < known))
                    known = indirect_distance;
            }
    max_distance = std::max(1, std::ranges::max(distances));
}

WangId WangTable::get_colors(TileId tile, Flips flips) const {
    const auto found = listed.find(tile);
    return found == listed.end() ? WangId{} : apply_flips(found->second, flips);
}

std::array<Point, wang_index_count> get_wang_neighbors(const Grid& grid, Point cell) {
    const auto [x, y] = cell;
    if (!grid.is_staggered())
        return {{{x, y - 1},
                 {x + 1, y - 1},
                 {x + 1, y},
                 {x + 1, y + 1},
                 {x, y + 1},
                 {x - 1, y + 1},
                 {x - 1, y},
                 {x - 1, y - 1}}};
    Layout diamonds = grid.layout();
    diamonds.orientation = Orientation::Staggered;
    const Grid diamond_grid(diamonds);
    const Few<Point> edges = diamond_grid.neighbors(cell);
    const Few<Point> corners = diamond_grid.corner_neighbors(cell);
    return {edges[0], corners[0], edges[1], corners[1], edges[2], corners[2], edges[3], corners[3]};
}

} // namespace tz::rules
