#include "level/stream/world_index.hpp"

#include <limits>

namespace tz::level {

double compute_gap(const Rect& a, const Rect& b) {
    if (std::isnan(a.right() + a.bottom()))
        return std::numeric_limits<double>::quiet_NaN();
    return std::max({0.0, a.x - b.right(), b.x - a.right(), a.y - b.bottom(), b.y - a.bottom()});
}

WorldIndex::WorldIndex(std::span<const WorldMap> maps) : node_by_map_(maps.size()) {
    for (MapIndex map = 0; map < maps.size(); ++map) {
        const IntRect& area = maps[map].area;
        nodes_.push_back({to_rect(area.empty() ? IntRect{area.x, area.y} : area), {}, map});
    }
    build(nodes_);
    for (std::uint32_t node = 0; node < nodes_.size(); ++node)
        node_by_map_[nodes_[node].map] = node;
}

void WorldIndex::build(std::span<Node> nodes) {
    if (nodes.empty())
        return;
    Rect bounds = nodes.front().area;
    for (const Node& node : nodes)
        bounds = united(bounds, node.area);
    const std::size_t middle = nodes.size() / 2;
    std::ranges::nth_element(nodes, nodes.begin() + std::ssize(nodes) / 2, {}, [&](const Node& node) {
        return std::pair(bounds.width > bounds.height ? node.area.x : node.area.y, node.map);
    });
    nodes[middle].subtree_bounds = bounds;
    build(nodes.first(middle));
    build(nodes.subspan(middle + 1));
}

void WorldIndex::set_area(MapIndex map, const Rect& area) {
    Node* target = &nodes_[node_by_map_[map]];
    target->area = area;
    for (std::span nodes(nodes_); !nodes.empty();) {
        const std::size_t middle = nodes.size() / 2;
        nodes[middle].subtree_bounds = united(nodes[middle].subtree_bounds, area);
        if (target == &nodes[middle])
            break;
        nodes = target < &nodes[middle] ? nodes.first(middle) : nodes.subspan(middle + 1);
    }
}

std::vector<MapIndex> WorldIndex::find_nearest(const Rect& area, std::size_t count) const {
    std::vector<MapIndex> maps;
    if (!is_finite(area))
        return maps;
    count = std::min(count, nodes_.size());
    const double gap_to_world = compute_gap(area, get_bounds());
    for (double extra_margin = 256; maps.size() < count; extra_margin *= 2) {
        maps.clear();
        for_each_near(area, gap_to_world + extra_margin, [&](MapIndex map) { maps.push_back(map); });
    }
    std::ranges::partial_sort(maps, maps.begin() + static_cast<std::ptrdiff_t>(count), {},
                              [&](MapIndex map) { return std::pair(compute_gap(area, get_area(map)), map); });
    maps.resize(count);
    return maps;
}

} // namespace tz::level
