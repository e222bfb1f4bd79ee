#pragma once

#include <terrazzo/model/world.hpp>

#include <span>

namespace tz::level {

/// An index into `World::maps`.
using MapIndex = std::uint32_t;

/// Returns the gap between two boxes on the axis where it is wider: 0 if they touch, NaN if `a` is not a
/// number.
double compute_gap(const Rect& a, const Rect& b);

/// The areas of a world's maps, in a bounding volume hierarchy that is split along its longer sides.
class WorldIndex {
public:
    WorldIndex() = default;
    explicit WorldIndex(std::span<const WorldMap> maps);

    const Rect& get_area(MapIndex map) const { return nodes_[node_by_map_[map]].area; }
    /// Takes logarithmic time. The boxes of the hierarchy only grow.
    void set_area(MapIndex map, const Rect& area);
    /// Contains every area.
    Rect get_bounds() const { return nodes_.empty() ? Rect{} : nodes_[nodes_.size() / 2].subtree_bounds; }

    /// Calls `visit(MapIndex)` for each map within `margin` of `area`.
    template <class Visit>
    void for_each_near(const Rect& area, double margin, Visit&& visit) const {
        traverse(nodes_, area, margin, visit);
    }
    /// Returns the `count` maps that are nearest to `area`, or all maps if there are fewer.
    std::vector<MapIndex> find_nearest(const Rect& area, std::size_t count) const;

private:
    /// The middle node of a range is the root of that range's subtree.
    struct Node {
        Rect area;
        Rect subtree_bounds;
        MapIndex map = 0;
    };

    static void build(std::span<Node> nodes);

    template <class Visit>
    static void traverse(std::span<const Node> nodes, const Rect& area, double margin, Visit& visit) {
        const std::size_t middle = nodes.size() / 2;
        if (nodes.empty() || !(compute_gap(area, nodes[middle].subtree_bounds) <= margin))
            return;
        if (compute_gap(area, nodes[middle].area) <= margin)
            visit(nodes[middle].map);
        traverse(nodes.first(middle), area, margin, visit);
        traverse(nodes.subspan(middle + 1), area, margin, visit);
    }

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> node_by_map_;
};

} // namespace tz::level
